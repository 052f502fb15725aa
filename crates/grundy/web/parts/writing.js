// The student's own words, and grundy's.

import { el, field, fromEngine, scroller } from "../dom.js";
import { save, state } from "../state.js";

/**
 * A box for the student's own words.
 * @param {string} label
 * @param {string} name The field of the link.
 * @param {number} rows
 */
export function ownWords(label, name, rows) {
  /** @type {HTMLTextAreaElement} */
  const box = el("textarea", { rows, input: () => save({ [name]: box.value }) }, state[name]);
  return field(label, box);
}

/** @param {import("../engine.js").Reply} reply */
export function verdict({ json, text }) {
  const page = fromEngine(text);
  page.classList.add(`is-${json.status}`);
  return scroller("grundy's answer", page);
}
