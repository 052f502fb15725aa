// Step 5: say how to win, and try it.

import { button, el, row } from "../dom.js";
import { show } from "../engine.js";
import { askGame, positionAt } from "../game.js";
import { firstEnd } from "../parts/chart.js";
import { arena } from "../parts/arena.js";
import { judged, namesOf } from "../parts/judged.js";
import { ownWords } from "../parts/writing.js";
import { state } from "../state.js";

/** The types that a player wins by starting, with that player if it must be Right. */
const WINNERS = new Map(Object.entries({ N: "", L: "", NHat: "", R: "right", NCheck: "right" }));

/** @param {import("../game.js").Entry} entry */
export async function strategy(entry) {
  const [names, table, trouble] = [await namesOf(entry), arena("trial"), el("div")];
  /** @returns {Promise<import("../dom.js").Child[]>} */
  const deal = async () => {
    const axes = state.piles === "any" ? ["n1", "n2", "n3"] : names;
    const to = axes.length > 0 ? firstEnd(entry, axes) + (entry.shape === "board" ? 1 : 2) : 4;
    /** @type {import("../parts/chart.js").Cell[]} */
    const cells = await askGame("chart", { to }).then(
      ({ json }) => json.cells,
      () => [],
    );
    const winnable = cells.filter(
      ({ at, type }) => WINNERS.has(type) && Math.min(...at) > 0 && Math.max(...at) > to / 2,
    );
    const cell = winnable[Math.floor(Math.random() * winnable.length)];
    table.begin(cell ? positionAt(entry, cell) : state.start, cell && WINNERS.get(cell.type));
    return [
      !cell && el("p", {}, "No chart shows a position to win here, so this is the usual start."),
    ];
  };
  const example =
    names.length === 1 ? `${names[0]} - 1` : `(${names[0]} - 1, ${names.slice(1).join(", ")})`;
  const formula = () => [
    el(
      "p",
      { class: "quiet" },
      "Or give the position to move to, like ",
      el("code", {}, example),
      ", to test it at every size.",
    ),
    ...judged(entry, "strategy", "Move to", table),
  ];
  return [
    el(
      "p",
      {},
      "How would you tell a friend to win? Then follow your own advice: grundy punishes any slip.",
    ),
    ownWords("Your strategy", "advice", 3),
    row(button("Play from a winning position", () => show(trouble, deal), { class: "main" })),
    trouble,
    table.element,
    ...(names.length > 0 && !entry.shape ? formula() : []),
  ];
}
