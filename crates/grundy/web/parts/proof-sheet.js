// The proof with blanks, which grundy checks step by step.

import { button, el, field, fill, form, prose, row } from "../dom.js";
import { errorBox, show } from "../engine.js";
import { markDone, save, state } from "../state.js";
import { arena } from "./arena.js";
import * as draft from "./proof-draft.js";
import { INDUCTION, OUTLINE, caseOpening } from "./proof-outline.js";
import { ProofStep, blank, verdictBox } from "./proof-step.js";
import { PAUSE_MS, forgetVerdict } from "./sentence.js";
import { ownWords, quoted, submitting, wordsBox } from "./writing.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("./proof-draft.js").Review} Review */

/**
 * @param {string} title
 * @param {...Child} children
 */
export function part(title, ...children) {
  return el("li", {}, el("h3", {}, title), ...children);
}

export class ProofSheet {
  /** @type {Map<string, ProofStep>} */
  #steps = new Map();
  /** The game in which a failure is played out. It stands under the step that failed. */
  #table = arena("proofTrial");
  #claimBox = el("div", { class: "proof-claim" });
  #fromStrategy = el("div");
  #reading = el("div", { "aria-live": "polite" });
  #cases = el("div");
  #conclusion = el("div", { "aria-live": "polite" });
  #addButton = button("Add a case", () => this.#addCase());
  /** Counts the edits, so that an answer about an older text is known. */
  #edits = 0;

  /**
   * @param {Review} first
   * @param {string} [strategy] The student's own, as grundy reads it.
   */
  constructor(first, strategy) {
    this.strategy = strategy;
    const tip = el("small", {}, "The last case may be “otherwise”.");
    const parts = OUTLINE.map((outline) => {
      const { element } = this.#fixedStep(outline);
      const before =
        outline.id === "cover" ? [this.#fromStrategy, this.#cases, row(this.#addButton, tip)] : [];
      return part(outline.title, ...before, element);
    });
    const checkAll = button("Check every step", () => this.#check(draft.stepIds()), {
      class: "main",
    });
    const end = part(
      "So the claim is true",
      el("p", {}, INDUCTION),
      row(checkAll),
      this.#conclusion,
    );
    this.element = el("div", {}, this.#claim(), el("ol", { class: "proof" }, ...parts, end));
    this.#drawCases();
    this.#steps.forEach((step) => step.showUsedHints());
    fill(this.#reading, ...this.#readingOf(first));
    if (draft.checked().length > 0) this.#check(draft.checked());
    else markDone("Proof", false);
  }

  /** What the steps are checked for depends on the claim. @param {Review} review */
  #readingOf({ claim, notes }) {
    return [
      state.claim?.trim() && verdictBox(claim, this.#claimBox),
      ...notes.map((note) => el("p", { class: "quiet" }, ...prose(note))),
    ];
  }

  #read() {
    show(this.#reading, async () => this.#readingOf(await draft.review([])));
  }

  #claim() {
    const work = state;
    let timer = 0;
    const box = wordsBox(state.claim, 2, (claim, keep) => {
      keep({ claim });
      forgetVerdict("claim");
      this.#reading.setAttribute("aria-busy", "true");
      clearTimeout(timer);
      timer = setTimeout(() => work === state && this.#read(), PAUSE_MS);
      this.#edited([...this.#steps.keys()]);
      for (const [id, step] of this.#steps) if (!["ends", "base"].includes(id)) step.hideHints();
    });
    box.placeholder = "Which positions are losing for the player to move?";
    const controls = form(() => this.#read(), field("Your claim", submitting(box)));
    fill(this.#claimBox, controls, this.#reading);
    return this.#claimBox;
  }

  /**
   * @param {string} id
   * @param {string} name
   * @param {Child} reasons
   * @param {Child} [action]
   */
  #step(id, name, reasons, action) {
    const play = (/** @type {string} */ start) => {
      save({ proofTrialAt: id });
      step.element.append(this.#table.element);
      this.#table.begin(start);
    };
    const step = new ProofStep(id, { name, reasons, action, play, check: () => this.#check([id]) });
    if (state.proofTrialAt === id) step.element.append(this.#table.element);
    this.#steps.set(id, step);
    return step;
  }

  /** @param {import("./proof-outline.js").Outline} outline */
  #fixedStep({ id, title, why, asks, sentence }) {
    const name = id === "cover" ? "All the cases" : title;
    const step = this.#step(id, name, ownWords("Your reasons", why, 2, asks));
    /** @type {import("./proof-outline.js").Blanks} */
    const blanks = {
      text: (name, label, prompt) =>
        blank(state[name] ?? "", label, prompt, (text, keep) => {
          keep({ [name]: text });
          this.#edited([id]);
        }),
      choice: (name, label, choices) => {
        const option = (/** @type {string} */ value) =>
          el("option", { value, selected: value === state[name] }, value || "wins or loses?");
        const change = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
          save({ [name]: target.value });
          this.#edited([id]);
          fill(step.sentence, ...sentence(blanks));
        };
        const look = { class: "blank", "aria-label": label, "data-key": name };
        return el("select", { ...look, change }, ...choices.map(option));
      },
    };
    fill(step.sentence, ...sentence(blanks));
    return step;
  }

  /** @param {import("./proof-draft.js").Case} it */
  #caseStep(it) {
    const [id, { key }] = [draft.idOf(it), it];
    const why = wordsBox(it.why, 2, (why) => draft.saveCase(key, { why }));
    why.placeholder = "Why is this move legal, and why is what it leaves losing?";
    const remove = button("Remove", () => {
      draft.removeCase(key);
      this.#edited([id, ...this.#aboutAllCases()]);
      this.#steps.delete(id);
      this.#drawCases();
      this.#addButton.focus();
    });
    const step = this.#step(id, "Case", field("Your reasons", why), remove);
    const opening = el("span", {}, caseOpening(it.when));
    const when = blank(it.when, "The case", "which positions?", (when, keep) => {
      opening.textContent = caseOpening(when);
      draft.saveCase(key, { when }, keep);
      this.#edited([id, ...this.#aboutAllCases()]);
      step.hideHints();
    });
    const move = blank(it.move, "The move", "which move?", (move, keep) => {
      draft.saveCase(key, { move }, keep);
      this.#edited([id]);
    });
    fill(step.sentence, el("strong"), " ", opening, when, ", ", move, ".");
    return step;
  }

  #drawCases() {
    const all = draft.cases().map((it, index) => {
      const step = this.#steps.get(draft.idOf(it)) ?? this.#caseStep(it);
      step.element.setAttribute("aria-label", `Case ${index + 1}`);
      step.sentence.firstElementChild?.replaceChildren(`Case ${index + 1}.`);
      return step.element;
    });
    this.#cases.replaceChildren(...all);
    this.#addButton.disabled = all.length >= draft.MOST_CASES;
    this.#offerStrategy();
  }

  /** A strategy is this part of the proof in outline. */
  #offerStrategy() {
    const { strategy } = this;
    if (!strategy || draft.cases().some(draft.isWritten)) return fill(this.#fromStrategy);
    const use = () => {
      draft.addStrategy(strategy);
      this.#edited(this.#aboutAllCases());
      this.#drawCases();
      this.#cases.querySelector("textarea")?.focus();
    };
    // As a single case, it would only repeat the claim.
    const start = /^move so that [^;]*$/.test(strategy)
      ? el("p", { class: "quiet" }, "That says where to go. Now say which move gets there.")
      : button("Start from your strategy", use);
    fill(
      this.#fromStrategy,
      el("div", { class: "from-strategy" }, quoted(state.strategy, "Your strategy"), start),
    );
  }

  #addCase() {
    const key = draft.addCase();
    this.#drawCases();
    this.#steps.get(`case${key}`)?.element.querySelector("textarea")?.focus();
  }

  /** The steps whose verdicts depend on every case's condition, or may yet. */
  #aboutAllCases() {
    const depends = (/** @type {ProofStep} */ { id, verdict }) =>
      id === "cover" || (id.startsWith("case") && (verdict?.is_otherwise ?? true));
    return [...this.#steps.values()].filter(depends).map((step) => step.id);
  }

  /** @param {string[]} ids */
  #edited(ids) {
    this.#edits += 1;
    this.#offerStrategy();
    draft.saveChecked(draft.checked().filter((id) => !ids.includes(id)));
    ids.forEach((id) => this.#steps.get(id)?.clear());
    show(this.#conclusion, async () => []);
    markDone("Proof", false);
  }

  /** @param {string[]} ids */
  async #check(ids) {
    draft.saveChecked([...draft.checked(), ...ids]);
    const [edits, coming] = [this.#edits, draft.review(ids)];
    // An error is shown once: at the only step, or else at the end.
    const quiet = coming.catch(() => undefined);
    const judged = ids.map((id) =>
      this.#steps
        .get(id)
        ?.judge((ids.length === 1 ? coming : quiet).then((it) => it?.steps.get(id))),
    );
    const isWhole = draft.stepIds().every((id) => ids.includes(id));
    const conclude = async () => {
      await Promise.all(judged);
      if (ids.length > 1) await coming;
      const all = draft.stepIds();
      const standing = all.filter((id) => this.#steps.get(id)?.verdict?.status === "accepted");
      if (standing.length < all.length) {
        markDone("Proof", false);
        return [
          el(
            "p",
            { class: "quiet" },
            `Accepted so far: ${standing.length} of ${all.length} steps.`,
          ),
        ];
      }
      const { complete, conclusion } = await (isWhole ? coming : draft.review(all));
      if (edits !== this.#edits) return [];
      markDone("Proof", complete);
      const headline = complete ? "✓ Your proof is complete. " : "";
      const words = el("p", {}, el("strong", {}, headline), ...prose(conclusion ?? ""));
      return [el("div", { class: `verdict ${complete ? "accepted complete" : "tested"}` }, words)];
    };
    // The way to try again is the button that is there already.
    await show(this.#conclusion, () => conclude().catch((error) => [errorBox(error)]));
  }
}
