// The student's own words, and grundy's.

import { el, field, fromEngine, scroller } from "../dom.js";
import { discard, markDone, save, state } from "../state.js";

/**
 * Is told a box's new text, and how to keep it: what a click has replaced can be brought back.
 * @typedef {(text: string, keep: typeof save) => void} Change
 */

/** Stands for what the student is to fill in. */
export const BLANK = "___";

/**
 * @param {HTMLTextAreaElement} box
 * @param {Change} change
 */
export function watch(box, change) {
  box.addEventListener("input", (event) => {
    const replace = (/** @type {import("../state.js").State} */ changes) =>
      discard("Replaced your words", changes);
    change(box.value, event instanceof CustomEvent ? replace : save);
  });
  box.addEventListener("click", () => {
    const { selectionStart: from, selectionEnd: to, value } = box;
    const at = value.indexOf(BLANK, from - BLANK.length);
    if (from === to && at >= 0 && at <= from) box.setSelectionRange(at, at + BLANK.length);
  });
  return box;
}

/**
 * Puts `text` in a box that is watched, ready for its first blank to be typed over.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 */
export function replaceText(box, text) {
  box.value = text;
  box.dispatchEvent(new CustomEvent("input", { bubbles: true }));
  box.focus();
  const at = text.indexOf(BLANK);
  if (at >= 0) box.setSelectionRange(at, at + BLANK.length);
}

/**
 * Makes Enter in `box` submit its form. With Shift it starts a new line.
 * @param {HTMLTextAreaElement} box
 */
export function submitting(box) {
  box.enterKeyHint = "go";
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
    event.preventDefault();
    box.form?.requestSubmit();
  });
  return box;
}

/**
 * A box that grows with what it holds.
 * @param {string | undefined} text
 * @param {number} rows The fewest.
 * @param {Change} change
 */
export function wordsBox(text, rows, change) {
  return watch(el("textarea", { rows, class: "words", style: `--rows: ${rows}` }, text), change);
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

/**
 * The box of a step that grundy cannot test. The step is done once something is written.
 * @param {string} label
 * @param {string} name
 * @param {Parameters<typeof markDone>[0]} step
 */
export function onlyWords(label, name, step) {
  const box = ownWords(label, name, 4, "In your own words.");
  box.addEventListener("input", () => markDone(step, Boolean(state[name]?.trim())));
  return box;
}

/** Room for what grundy need not understand. @param {string} name */
export function notes(name) {
  return el(
    "details",
    { open: Boolean(state[name]) },
    el("summary", {}, "Add a note in your own words"),
    ownWords("For you and your teacher; grundy does not read it", name, 2),
  );
}

/**
 * What the student wrote elsewhere, if anything.
 * @param {string | undefined} text
 * @param {string} [lead]
 */
export function quoted(text, lead) {
  if (!text?.trim()) return undefined;
  return el("p", { class: "own-words" }, lead && el("b", {}, `${lead}: `), text.trim());
}

/** A name from the rules, such as `n`, stays as it is. @param {string} words */
export function capitalised(words) {
  const opening =
    /^(?:the|an?|if|it|this|that|there|in|no|try|write|give|say|take|move|leave|always|describe|with|both|only) /;
  return words.replace(opening, (word) => word[0].toUpperCase() + word.slice(1));
}

/** @param {import("../engine.js").Reply} reply */
export function verdict({ json, text }) {
  const page = fromEngine(text);
  page.classList.add(`is-${json.status}`);
  return scroller("grundy's answer", page);
}
