// The student's own words, and grundy's.

import { el, field, fromEngine, scroller } from "../dom.js";
import { save, state } from "../state.js";

/**
 * A box that grows with what it holds.
 * @param {string | undefined} text
 * @param {number} rows The fewest.
 * @param {(text: string) => void} change
 */
export function wordsBox(text, rows, change) {
  const look = { rows, class: "words", style: `--rows: ${rows}` };
  /** @type {HTMLTextAreaElement} */
  const box = el("textarea", { ...look, input: () => change(box.value) }, text);
  return box;
}

/**
 * A box for the student's own words.
 * @param {string} label
 * @param {string} name The field of the link.
 * @param {number} rows
 */
export function ownWords(label, name, rows, prompt = "") {
  const box = wordsBox(state[name], rows, (text) => save({ [name]: text }));
  box.placeholder = prompt;
  return field(label, box);
}

/** @param {import("../engine.js").Reply} reply */
export function verdict({ json, text }) {
  const page = fromEngine(text);
  page.classList.add(`is-${json.status}`);
  return scroller("grundy's answer", page);
}
