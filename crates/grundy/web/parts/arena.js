// Playing out a position that a step has brought up.

import { el, fill } from "../dom.js";
import { positionAt } from "../game.js";
import { discard, save, state } from "../state.js";
import { Match } from "./match.js";

/**
 * A place for a game against grundy in which the student starts.
 * @param {string} name The field of the link that holds its start.
 */
export function arena(name) {
  const element = el("div");
  const draw = () => {
    const first = state[`${name}First`] === "right" ? "right" : "left";
    const computer = first === "left" ? "right" : "left";
    fill(
      element,
      state[name] &&
        new Match({ field: `${name}Moves`, start: state[name], first, computer }).element,
    );
  };
  const begin = (/** @type {string} */ start, first = "") => {
    const changes = { [name]: start, [`${name}Moves`]: "", [`${name}First`]: first };
    if (state[`${name}Moves`]) discard(start ? "Began a new game" : "Put the game away", changes);
    else save(changes);
    draw();
    if (start) element.scrollIntoView({ block: "nearest" });
  };
  draw();
  return { element, begin };
}

/**
 * The position of a counterexample.
 * @param {import("../game.js").Entry} entry
 * @param {Record<string, string>} found
 */
export function startOf(entry, found) {
  const picture =
    entry.shape === "board" || entry.shape === "word" ? found[entry.shape] : undefined;
  return positionAt(entry, { at: Object.values(found), word: picture });
}
