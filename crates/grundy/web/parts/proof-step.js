// One step of the student's proof: its sentence, its verdict, its hints, and their reasons.

import { button, el, fill, prose, row } from "../dom.js";
import { errorBox, show } from "../engine.js";
import { hintsUsed, review, saveHints } from "./proof-draft.js";
import { MARKS } from "./proof-outline.js";
import { unread } from "./unread.js";
import { replaceText, submitting, watch } from "./writing.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("./proof-draft.js").Verdict} Verdict */

/** The letters that fit on a line of a phone. */
const NARROW = 28;

/**
 * A blank in a sentence, as large as what it holds.
 * @param {string} value
 * @param {string} label
 * @param {string} prompt
 * @param {import("./writing.js").Change} change
 */
export function blank(value, label, prompt, change) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const box = el("textarea", { ...plain, class: "blank", "aria-label": label }, value);
  // For browsers without `field-sizing`.
  const fit = () => {
    const letters = (box.value || prompt).length + 1;
    [box.cols, box.rows] = [Math.min(letters, NARROW), Math.ceil(letters / NARROW)];
  };
  box.placeholder = prompt;
  box.addEventListener("input", fit);
  fit();
  return submitting(watch(box, change));
}

/**
 * @param {Verdict} verdict
 * @param {HTMLElement} within Holds the boxes that it is about.
 * @param {Child} [action]
 */
export function verdictBox(
  { status, says, read_as, notes, position, unread: fault },
  within,
  action,
) {
  if (fault) {
    const boxes = [...within.querySelectorAll("textarea")];
    const box = boxes.find(({ value }) => value.trim() === fault.source.trim());
    return unread(fault, fault.source, box && ((text) => replaceText(box, text)));
  }
  return el(
    "div",
    { class: `verdict ${status}` },
    status !== "read" && el("p", {}, el("strong", {}, `${MARKS[status]}.`), " ", ...prose(says)),
    read_as && el("p", { class: "reading" }, `${MARKS.read}: `, el("i", {}, ...prose(read_as))),
    ...notes.map((note) => el("p", {}, ...prose(note))),
    position?.is_over && el("p", {}, "The game is over there, so there is nothing to play out."),
    action,
  );
}

export class ProofStep {
  /** Of the step as it now stands. @type {Verdict | undefined} */
  verdict;
  #hintsShown = 0;
  #place = el("div", { "aria-live": "polite" });
  #hints = el("div", { "aria-live": "polite" });
  sentence = el("p", { class: "sentence" });

  /**
   * @param {string} id
   * @param {object} parts
   * @param {string} parts.name
   * @param {Child} parts.reasons
   * @param {Child} [parts.action]
   * @param {() => unknown} parts.check
   * @param {(start: string) => unknown} parts.play
   */
  constructor(id, { name, reasons, action, check, play }) {
    this.id = id;
    this.play = play;
    this.hintButton = button("Hint", () => this.#nextHint(), { "data-key": `hint ${id}` });
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      check();
    };
    const controls = row(el("button", { class: "main" }, "Check"), this.hintButton, action);
    this.element = el(
      "div",
      { class: "proof-step", role: "group", "aria-label": name },
      el("div", {}, el("form", { submit }, this.sentence, controls), this.#place, this.#hints),
      reasons,
    );
  }

  /**
   * A verdict that comes after the step was edited is dropped.
   * @param {Promise<Verdict | undefined>} coming
   */
  async judge(coming) {
    const ticket = (this.coming = coming);
    this.verdict = undefined;
    this.element.classList.remove("stands");
    const told = async () => {
      const verdict = await coming;
      if (!verdict || this.coming !== ticket) return [];
      this.verdict = verdict;
      this.element.classList.toggle("stands", verdict.status === "accepted");
      const start = verdict.position?.is_over === false && verdict.position.text;
      const action = start && button("Play it out", () => this.play(start));
      return [verdictBox(verdict, this.sentence, action)];
    };
    await show(this.#place, () => told().catch((error) => [errorBox(error)]));
  }

  clear() {
    this.judge(Promise.resolve(undefined));
  }

  /** For when what they were about has changed. They come back at no cost. */
  hideHints() {
    this.hinting = undefined;
    this.#hintsShown = 0;
    this.hintButton.textContent = "Hint";
    this.hintButton.removeAttribute("aria-disabled");
    show(this.#hints, async () => []);
  }

  showUsedHints() {
    if (hintsUsed()[this.id]) this.#nextHint();
  }

  #nextHint() {
    const wanted = Math.max(this.#hintsShown + 1, hintsUsed()[this.id] ?? 0);
    show(this.#hints, async () => {
      const coming = (this.hinting = review([], [this.id]));
      const { hints = [], instead } = (await coming).hints.get(this.id) ?? {};
      if (this.hinting !== coming) return [];
      if (instead) return [verdictBox(instead, this.sentence)];
      this.#hintsShown = Math.min(wanted, hints.length);
      saveHints(this.id, this.#hintsShown);
      const isLast = this.#hintsShown === hints.length;
      fill(this.hintButton, isLast ? "No more hints" : "Next hint");
      this.hintButton.setAttribute("aria-disabled", String(isLast));
      const line = (/** @type {string} */ hint, /** @type {number} */ index) =>
        el("p", {}, el("strong", {}, `Hint ${index + 1} of ${hints.length}. `), ...prose(hint));
      return [el("div", { class: "hints" }, ...hints.slice(0, wanted).map(line))];
    });
  }
}
