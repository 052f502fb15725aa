// Asking the engine, with a bar that shows long work and can cancel it.

import { button, el, fill, prose } from "./dom.js";
import { UNREACHABLE, send } from "./transport.js";

const QUIET_MS = 400;
const OUR_FAULT = {
  message: "This page could not show that.",
  help: "Your work is kept. Try another step, or reload the page.",
};

/**
 * @typedef {object} Fault
 * @property {string} message
 * @property {string} [help]
 * @property {number} [line]
 * @property {number} [column]
 * @property {number} [width]
 * @property {boolean} [limit]
 * @property {boolean} [isPassing] The question was not at fault, and may be asked again.
 */
/** @typedef {{json: any, text: string}} Reply */
/** @typedef {{request: object, rules?: string, before?: string[], seconds?: number}} Message */

/** What the engine says when it has no answer. */
export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

const bar = /** @type {HTMLElement} */ (document.getElementById("work"));
const line = /** @type {HTMLElement} */ (document.getElementById("work-line"));
let control = new AbortController();
let waiting = 0;
/** Counts the pages that have been left. */
let visit = 0;

/** Stops all work. */
export function cancel() {
  control.abort();
  control = new AbortController();
}
document.getElementById("cancel")?.addEventListener("click", cancel);

/** Stops all work, and tells nobody: what waited for it would go on in the next page's game. */
export function abandon() {
  visit += 1;
  cancel();
}

/**
 * @param {Message} message
 * @returns {Promise<Reply>}
 */
export function ask(message) {
  const own = visit;
  return answerTo(message).finally(() => own !== visit && new Promise(() => {}));
}

/** @param {Message} message */
async function answerTo(message) {
  const { signal } = control;
  if (waiting++ === 0) line.textContent = "Working…";
  const timer = setTimeout(() => (bar.hidden = false), QUIET_MS);
  try {
    const reply = await send(JSON.stringify(message), (text) => (line.textContent = text), signal);
    signal.throwIfAborted();
    if (reply.error) throw new Refusal(reply.error);
    return reply;
  } catch (error) {
    if (signal.aborted) throw new Refusal({ message: "Cancelled.", isPassing: true });
    throw error instanceof Refusal ? error : new Refusal({ ...UNREACHABLE, isPassing: true });
  } finally {
    clearTimeout(timer);
    if (--waiting === 0) bar.hidden = true;
  }
}

/**
 * An error, with its place marked if it has one in `source`.
 * @param {unknown} error
 * @param {string} [source]
 */
export function errorBox(error, source) {
  /** @type {Fault} */
  const fault = error instanceof Refusal ? error.fault : OUR_FAULT;
  if (fault === OUR_FAULT) console.error(error);
  const text = fault.line ? source?.split("\n")[fault.line - 1] : undefined;
  const [letters, start] = [[...(text ?? "")], (fault.column ?? 1) - 1];
  const end = start + Math.max(fault.width ?? 1, 1);
  const marked = el("mark", {}, letters.slice(start, end).join("") || " ");
  // Flags belong to the command line.
  const own = fault.help?.includes("--") ? undefined : fault.help;
  const help = own || (fault.limit && "That is too large for grundy here. Try something smaller.");
  const where = text !== undefined && source?.includes("\n") ? `Line ${fault.line}: ` : "";
  return el(
    "div",
    { class: "error", role: "alert" },
    el("strong", {}, where, ...prose(where ? fault.message : sentence(fault.message))),
    text !== undefined &&
      el("pre", {}, letters.slice(0, start).join(""), marked, letters.slice(end).join("")),
    help && el("p", {}, ...prose(sentence(help))),
  );
}

/**
 * The engine's messages begin in lower case. A name from the rules, such as `n`, stays as it is.
 * @param {string} text
 */
function sentence(text) {
  return text.replace(
    /^(?!grundy )(?:a|[a-z]{2,})(?=[ ,])/,
    (word) => word[0].toUpperCase() + word.slice(1),
  );
}

/** @type {WeakMap<HTMLElement, object>} */
const latest = new WeakMap();

/**
 * Fills `place` with what `make` gives, or with its error. Only the latest call counts.
 * @param {HTMLElement} place
 * @param {() => Promise<import("./dom.js").Child[]>} make
 * @param {string} [source] The text that an error's place would be in.
 */
export async function show(place, make, source) {
  const ticket = {};
  latest.set(place, ticket);
  place.setAttribute("aria-busy", "true");
  const content = await make().catch((error) => {
    const box = errorBox(error, source);
    if (error instanceof Refusal && error.fault.isPassing) {
      box.append(
        el(
          "p",
          {},
          button("Try again", () => show(place, make, source)),
        ),
      );
    }
    return [box];
  });
  if (latest.get(place) !== ticket) return;
  place.removeAttribute("aria-busy");
  fill(place, ...content);
}
