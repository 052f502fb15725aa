// Step 6: prove it.

import { button, download, el, row } from "../dom.js";
import { show } from "../engine.js";
import { askGame, gameName } from "../game.js";
import { ownWords, verdict } from "../parts/writing.js";
import { save, state } from "../state.js";

export async function proof() {
  const [place, trouble] = [el("div", { "aria-live": "polite" }), el("div")];
  const draw = () =>
    show(place, async () => [
      state.proofShown && verdict(await askGame("prove", { format: "html" })),
    ]);
  const toggle = () => {
    save({ proofShown: state.proofShown ? "" : "yes" });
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
    el(
      "p",
      {},
      "Why is it so at every size? Show that the winner always has the move that the strategy asks for, and that play ends.",
    ),
    ownWords("Your proof", "proof", 6),
    row(
      button("Show or hide grundy's proof", toggle, { class: "main" }),
      button("Save a worksheet", sheet(false)),
      button("Save its answers", sheet(true)),
    ),
    trouble,
    place,
  ];
}
