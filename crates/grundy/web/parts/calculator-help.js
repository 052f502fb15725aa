// What can be typed into the calculator, as the engine lists it.

import { button, el } from "../dom.js";
import { ask, show } from "../engine.js";

const POSITIONS = [
  ["nim(3, 4, 5)", "piles, by their sizes"],
  ["domineering(2, 3)", "a board, by its rows and columns"],
  ['toads-and-frogs("TT.F")', "a row, by its letters"],
];

/** @param {(line: string) => void} enter Evaluates an example. */
export function help(enter) {
  /**
   * @param {string} heading
   * @param {string[][]} entries Each a line to try and its meaning, and perhaps another label.
   */
  const subject = (heading, entries) => {
    const entry = (/** @type {string[]} */ [line, meaning, label = line]) => {
      const trial = button(label, () => enter(line), { class: "code example" });
      return el("div", {}, el("dt", {}, trial), el("dd", {}, meaning));
    };
    return [el("h2", {}, heading), el("dl", { class: "guide" }, ...entries.map(entry))];
  };
  const content = async () => {
    /** @type {{notation: string[][], functions: string[][]}} */
    const { notation, functions } = (await ask({ request: { command: "eval" } })).json;
    return [
      el("p", { class: "quiet" }, "Press any of these to try it."),
      ...subject(
        "Values",
        notation.map(([line, , meaning]) => [line, meaning]),
      ),
      ...subject("Positions of the games", POSITIONS),
      ...subject(
        "Functions",
        functions.map(([usage, line, meaning]) => [line, meaning, usage]),
      ),
    ];
  };
  const place = el("div", { class: "card" });
  const toggle = () => details.open && show(place, content);
  const details = el("details", { toggle }, el("summary", {}, "Help: what can I type?"), place);
  return details;
}
