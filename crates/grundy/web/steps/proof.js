// Step 6: prove it.

import { button, el, prose, row } from "../dom.js";
import { download } from "../download.js";
import { errorBox, show } from "../engine.js";
import { askGame, gameName } from "../game.js";
import { review } from "../parts/proof-draft.js";
import { OUTLINE } from "../parts/proof-outline.js";
import { ProofSheet, part } from "../parts/proof-sheet.js";
import { ownWords, verdict } from "../parts/writing.js";
import { markDone, save, state } from "../state.js";

export { handIn } from "../parts/proof-handin.js";

/** The same steps in the student's own words, where grundy cannot check them. */
function unchecked() {
  const parts = OUTLINE.map(({ title, why, alone }) => part(title, ownWords(alone, why, 3)));
  return el("ol", { class: "proof" }, ...parts);
}

/** @param {import("../parts/proof-draft.js").Review} first */
function introduction({ checkable, names, notes }) {
  const position = names.length > 1 ? `(${names.join(", ")})` : names[0];
  const how = checkable
    ? `Fill in the blanks, in words or symbols, and grundy checks each step. A position is called ${position}.`
    : "";
  return [
    el("p", {}, `Why is it so at every size? ${how}`),
    ...notes.map((note) => el("p", { class: "note" }, ...prose(note))),
  ];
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
  const [steps, own] = [
    el("div"),
    ownWords("Your proof", "proof", 6, "The whole argument, in your own words."),
  ];
  const page = el("div", { class: "proof-page" }, steps, own, ...extras());
  const noteProgress = () => {
    const texts = OUTLINE.map(({ why }) => state[why]?.trim());
    markDone("Proof", Boolean(state.proof?.trim()) || texts.every(Boolean));
  };
  // The student's own words stay on the page, whatever becomes of the engine.
  const draw = () =>
    show(steps, async () => {
      try {
        const first = await review([]);
        if (first.checkable) return [...introduction(first), new ProofSheet(first).element];
        page.addEventListener("input", noteProgress);
        return [...introduction(first), unchecked()];
      } catch (error) {
        return [errorBox(error), row(button("Try again", draw)), unchecked()];
      }
    });
  await draw();
  return [page];
}
