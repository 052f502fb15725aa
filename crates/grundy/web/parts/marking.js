// A student's marks on a tree or a chart, and which of them have been checked.

import { button } from "../dom.js";
import { discard, list, marks, marksText, save, state } from "../state.js";

export class Marking {
  /**
   * @param {string} field The one that holds the marks.
   * @param {string} shown The one that says what is shown: "check", "answers" or neither.
   * @param {() => void} changed
   */
  constructor(field, shown, changed) {
    this.fields = { field, shown, fresh: `${field}Unchecked`, seen: `${field}AnswersSeen` };
    this.changed = changed;
    this.marks = marks(field);
    this.unchecked = new Set(list(this.fields.fresh));
  }

  get showsAnswers() {
    return state[this.fields.shown] === "answers";
  }

  get isChecking() {
    return state[this.fields.shown] === "check";
  }

  get hasSeenAnswers() {
    return this.showsAnswers || Boolean(state[this.fields.seen]);
  }

  /** @param {string} position */
  of(position) {
    return this.marks.get(position) ?? "";
  }

  /** A mark that has changed since the check has no verdict; the others keep theirs. @param {string} position */
  isChecked(position) {
    return this.isChecking && Boolean(this.of(position)) && !this.unchecked.has(position);
  }

  /**
   * @param {string} position
   * @param {string} mark
   */
  set(position, mark) {
    if (this.isChecking && mark !== this.of(position)) this.unchecked.add(position);
    this.marks.set(position, mark);
    this.#keep(this.isChecking ? "check" : "");
  }

  /** @param {string} shown */
  #keep(shown) {
    save({
      [this.fields.field]: marksText(this.marks),
      [this.fields.fresh]: this.unchecked.size > 0 ? JSON.stringify([...this.unchecked]) : "",
      [this.fields.seen]: this.hasSeenAnswers || shown === "answers" ? "yes" : "",
      [this.fields.shown]: shown,
    });
    this.changed();
  }

  /** @param {string} thing "tree" or "chart" */
  buttons(thing) {
    const check = () => {
      this.unchecked.clear();
      this.#keep("check");
    };
    const clear = () => {
      discard(`Cleared the ${thing}`, { [this.fields.field]: "" });
      this.marks.clear();
      this.#keep("");
    };
    const toggle = () => this.#keep(this.showsAnswers ? "" : "answers");
    const label = this.showsAnswers ? "Hide the answers" : "Show the answers";
    return [
      button("Check", check, { class: "main" }),
      button(label, toggle, { "data-key": "answers" }),
      button("Clear all", clear, { disabled: !state[this.fields.field] }),
    ];
  }

  /**
   * The counts after a check, and whether nothing is left to do. What was done stays so while
   * more is added, but not once it is cleared or a mark is found wrong.
   * @param {[string, string][]} truths Each position, with its right mark.
   * @param {boolean} wasDone
   */
  tally(truths, wasDone) {
    const checked = truths.filter(([position]) => this.isChecked(position));
    const right = checked.filter(([position, truth]) => this.of(position) === truth).length;
    const empty = truths.filter(([position]) => !this.of(position)).length;
    const waiting = truths.length - checked.length - empty;
    const rest = waiting > 0 ? `, ${waiting} to check again` : "";
    const isAllRight = right === truths.length && right > 0;
    const counts = `${right} right, ${checked.length - right} wrong, ${empty} empty${rest}.`;
    const isDone =
      isAllRight || (wasDone && right === checked.length && !!state[this.fields.field]);
    return { isAllRight, isDone, text: isAllRight ? `✓ All ${right} are right.` : counts };
  }
}
