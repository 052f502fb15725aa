// Step 6: prove it.

import { button, el, prose, row } from "../dom.js";
import { download } from "../download.js";
import { errorBox, show } from "../engine.js";
import { askGame, gameName } from "../game.js";
import { review } from "../parts/proof-draft.js";
import { OUTLINE } from "../parts/proof-outline.js";
import { ProofSheet, part } from "../parts/proof-sheet.js";
import { ownWords, quoted, verdict } from "../parts/writing.js";
import { markDone, save, state } from "../state.js";
import { readStrategy } from "./strategy.js";

export { handIn } from "../parts/proof-handin.js";

/**
 * Where grundy checks nothing, the argument may be of any kind, so the steps of an induction are
 * only offered.
 * @param {HTMLElement} own The box for the whole argument.
 */
function unchecked(own) {
  const parts = OUTLINE.map(({ title, why, alone }) => part(title, ownWords(alone, why, 3)));
  return [
    quoted(state.claim || state.guess, "Your conjecture"),
    quoted(state.strategy || state.advice, "Your strategy"),
    own,
    el(
      "details",
      { open: OUTLINE.some(({ why }) => state[why]) },
      el("summary", {}, "An outline, for a proof that works back from the end of play"),
      el("ol", { class: "proof" }, ...parts),
    ),
  ];
}

/** @param {import("../parts/proof-draft.js").Review} first */
function introduction({ checkable, names, notes }) {
  const position = names.length > 1 ? `(${names.join(", ")})` : names[0];
  const how = checkable
    ? `Fill in the blanks, in words or symbols, and grundy checks each step. A position is called ${position}.`
    : notes.join(" ");
  return el("p", {}, ...prose(`Why is it so at every size? ${how}`));
}

/** grundy's own proof, which stays hidden until it is asked for, and the worksheet. */
function extras() {
  const [place, trouble] = [el("div", { "aria-live": "polite" }), el("div")];
  const draw = () =>
    show(place, async () => [
      state.proofShown && verdict(await askGame("prove", { format: "html" })),
    ]);
  const toggle = () => {
    save({ proofShown: state.proofShown ? "" : "yes", proofSeen: "yes" });
    draw();
  };
  const sheet = (/** @type {boolean} */ answers) => () =>
    show(trouble, async () => {
      const { json } = await askGame("worksheet", { answers });
      if (answers) save({ proofSeen: "yes" });
      download(`${gameName()}-${answers ? "answers" : "worksheet"}.html`, json.html);
      return [];
    });
  draw();
  return [
    row(
      button("Show or hide grundy's proof", toggle),
      button("Save a worksheet", sheet(false)),
      button("Save its answers", sheet(true)),
    ),
    trouble,
    place,
  ];
}

export async function proof() {
  const steps = el("div");
  const own = () => ownWords("Your proof", "proof", 6, "The whole argument, in your own words.");
  const page = el("div", { class: "proof-page" }, steps, ...extras());
  const noteProgress = () => {
    const texts = OUTLINE.map(({ why }) => state[why]?.trim());
    markDone("Proof", Boolean(state.proof?.trim()) || texts.every(Boolean));
  };
  // The student's own words stay on the page, whatever becomes of the engine.
  const draw = () =>
    show(steps, async () => {
      try {
        const first = await review([]);
        if (!first.checkable) {
          page.addEventListener("input", noteProgress);
          return [introduction(first), ...unchecked(own())];
        }
        const strategy = state.strategy && (await readStrategy(state.strategy).catch(() => ""));
        const sheet = new ProofSheet(first, strategy?.read_in_words);
        return [introduction(first), sheet.element, own()];
      } catch (error) {
        return [errorBox(error), row(button("Try again", draw)), ...unchecked(own())];
      }
    });
  await draw();
  return [page];
}
