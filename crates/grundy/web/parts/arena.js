// Playing out a position that a step has brought up.

import { button, el, fill } from "../dom.js";
import { opponent } from "../game.js";
import { Game, turnsIn } from "../board/game.js";
import { record } from "../board/record.js";
import { discard, save, state } from "../state.js";
import { Match } from "./match.js";

/** @typedef {import("../game.js").Player} Player */
/**
 * @typedef {object} Seats
 * @property {Player} [first]
 * @property {Player} [computer] By default, the student starts.
 * @property {string} [note] What the game is to show.
 */

/** @param {string} name */
function seating(name) {
  /** @type {Player} */
  const first = state[`${name}First`] === "right" ? "right" : "left";
  const computer = state[`${name}Starter`] ? first : opponent(first);
  return { start: state[name], first, computer };
}

/**
 * A place for a game against grundy. One that is closed keeps its moves.
 * @param {string} name The field of the link that holds its start.
 */
export function arena(name) {
  const element = el("div");
  const context = ["", "First", "Starter", "Note", "Closed"].map((end) => name + end);
  const draw = () => {
    if (!state[name] || state[`${name}Closed`]) return fill(element);
    const heading = el("p", {}, state[`${name}Note`] || "Play it out against grundy.");
    fill(
      element,
      el(
        "div",
        { class: "arena", role: "group", "aria-label": "Playing it out" },
        el(
          "div",
          { class: "arena-heading" },
          heading,
          button("Close", close, { "aria-label": "Close the game" }),
        ),
        new Match({ field: `${name}Moves`, context, ...seating(name) }).element,
      ),
    );
  };
  const close = () => {
    if (state[name]) save({ [`${name}Closed`]: "yes" });
    draw();
  };
  /** The same game goes on from where it was left. @type {(start: string, seats?: Seats) => void} */
  const begin = (start, { first = "left", computer = opponent(first), note = "" } = {}) => {
    const isSame = JSON.stringify(seating(name)) === JSON.stringify({ start, first, computer });
    const changes = {
      [name]: start,
      [`${name}First`]: first === "right" ? first : "",
      [`${name}Starter`]: computer === first ? "grundy" : "",
      [`${name}Note`]: note,
      [`${name}Closed`]: "",
    };
    if (isSame || !state[`${name}Moves`]) save(changes);
    else discard("Began a new game", { ...changes, [`${name}Moves`]: "" });
    draw();
    element.scrollIntoView({ block: "nearest" });
  };
  draw();
  return { element, begin, close };
}

/** The game that was played there, for the hand-in. @param {string} name */
export async function played(name) {
  const turns = turnsIn(`${name}Moves`);
  if (!state[name] || turns.length === 0) return undefined;
  const moves = await record(new Game(seating(name), turns, "Student")).catch(() => undefined);
  return moves && el("div", {}, el("p", { class: "quiet" }, state[`${name}Note`]), moves);
}
