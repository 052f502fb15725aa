// All state lives in the link, so a reload or a copied link loses nothing.

/** @typedef {Record<string, string>} State */

/** Safari refuses more than about three changes of the link a second. */
const WRITE_INTERVAL_MS = 350;

/** @type {State} */
export let state = {};
let [timer, lastWritten] = [0, -Infinity];

export function readLink() {
  clearTimeout(timer);
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  swapUnwritten([]);
}

/** @param {State} fields */
export function link(fields) {
  return `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
}

/**
 * Swaps the note of what a reload may find missing from the link. A browser may forbid storage.
 * @param {string[]} note The link as it is, and as it should be.
 * @returns {string[]}
 */
function swapUnwritten(note) {
  try {
    const old = JSON.parse(sessionStorage.getItem("unwritten") ?? "[]");
    sessionStorage.setItem("unwritten", JSON.stringify(note));
    return old;
  } catch {
    return [];
  }
}

/** The note outlasts the write, since a reload that is under way has read the old link. */
function noteForReload() {
  swapUnwritten([location.hash, link(state)]);
}

function write() {
  clearTimeout(timer);
  lastWritten = performance.now();
  history.replaceState(null, "", link(state));
  noteForReload();
}

/**
 * Keeps changes in the link, without drawing the page again.
 * @param {State} changes
 */
export function save(changes) {
  Object.assign(state, changes);
  const wait = lastWritten + WRITE_INTERVAL_MS - performance.now();
  if (wait <= 0) return write();
  clearTimeout(timer);
  timer = setTimeout(write, wait);
  noteForReload();
}

/** Takes up what a reload cut off before it reached the link. */
export function recover() {
  const [from, to] = swapUnwritten([]);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (to && (from === location.hash || visit?.type === "reload"))
    history.replaceState(null, "", to);
}

/**
 * Goes to another page; Back returns to this one.
 * @param {State} fields
 */
export function go(fields) {
  write();
  history.pushState(null, "", link(fields));
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * A field that holds a list of strings. A link may have been edited, so anything else is dropped.
 * @param {string} name
 * @returns {string[]}
 */
export function list(name) {
  try {
    return JSON.parse(state[name]).filter((/** @type {unknown} */ x) => typeof x === "string");
  } catch {
    return [];
  }
}

/**
 * A field that holds a letter for each position: `P5;N(1, 2)`.
 * @param {string} name
 * @returns {Map<string, string>}
 */
export function marks(name) {
  const entries = (state[name] ?? "").split(";").filter((entry) => /^[PNLR]./.test(entry));
  return new Map(entries.map((entry) => [entry.slice(1), entry[0]]));
}

/**
 * @param {string} name
 * @param {Map<string, string>} letters
 */
export function saveMarks(name, letters) {
  const entries = [...letters].filter(([, letter]) => letter);
  save({ [name]: entries.map(([position, letter]) => letter + position).join(";") });
}
