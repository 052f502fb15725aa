// The browser's storage: one record for each game, and one each for the editor and the calculator.

/** @typedef {Record<string, string>} Fields */
/** @typedef {{what: string, fields: Fields}} Earlier What some fields held before `what` happened. */
/**
 * @typedef {object} Saved
 * @property {Fields} place The link that opens it.
 * @property {Fields} work
 * @property {Earlier[]} earlier The latest is last.
 * @property {number} time Of the last change.
 */

/** The number is the version of the records' format. */
const PREFIX = "grundy 1 ";

/** What the browser would not take. It lasts as long as the page. @type {Map<string, Saved>} */
const refused = new Map();

/**
 * @param {string} key
 * @returns {Saved}
 */
export function load(key) {
  try {
    return refused.get(key) ?? checked(JSON.parse(localStorage.getItem(PREFIX + key) ?? ""));
  } catch {
    return { place: {}, work: {}, earlier: [], time: 0 };
  }
}

/**
 * It throws if the record has another shape.
 * @param {Saved} saved
 * @returns {Saved}
 */
function checked({ place, work, earlier, time }) {
  const texts = (/** @type {Fields} */ fields) =>
    Object.fromEntries(Object.entries(fields).filter(([, it]) => typeof it === "string"));
  return {
    place: texts(place),
    work: texts(work),
    earlier: earlier.map(({ what, fields }) => ({ what, fields: texts(fields) })),
    time,
  };
}

/**
 * A refusal is announced by the event `storing`, and so is its end.
 * @param {string} key
 * @param {Saved} saved
 */
export function store(key, saved) {
  const wasKept = isAllKept();
  refused.set(key, saved);
  for (const [name, record] of refused) {
    try {
      const isBlank = Object.keys(record.work).length + record.earlier.length === 0;
      if (isBlank) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, JSON.stringify(record));
      refused.delete(name);
    } catch {
      // It is offered again with the next change.
    }
  }
  if (wasKept !== isAllKept()) dispatchEvent(new Event("storing"));
}

export function isAllKept() {
  return refused.size === 0;
}

/** The key of every record. */
export function keys() {
  const found = new Set(refused.keys());
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX)) found.add(name.slice(PREFIX.length));
    }
  } catch {
    // Storage is forbidden, so there are no others.
  }
  return [...found];
}
