// Step 1: play against grundy or a partner.

import { codeBox, el, field, fill, form } from "../dom.js";
import { askAbout, opponent } from "../game.js";
import { Match } from "../parts/match.js";
import { save, state } from "../state.js";

/**
 * @param {string} name The field of the link that it sets.
 * @param {[string, string][]} choices
 * @param {() => void} changed
 */
function choice(name, choices, changed) {
  const options = choices.map(([value, label]) =>
    el("option", { value, selected: value === (state[name] ?? "") }, label),
  );
  const change = () => {
    save({ [name]: select.value });
    changed();
  };
  const select = el("select", { change }, ...options);
  return select;
}

/**
 * Whose turn a position shows it to be, as a Hex board does. The match reports a bad position.
 * @param {string} position
 * @returns {Promise<string | undefined>}
 */
function toMove(position) {
  return askAbout("moves", position).then(
    ({ json }) => json.to_move,
    () => undefined,
  );
}

/** @param {{impartial?: boolean}} entry */
export async function play({ impartial }) {
  const place = el("div");
  const begin = () => {
    const first = state.first === "right" ? "right" : "left";
    const computer = state.against === "grundy-first" ? first : opponent(first);
    const setup = {
      field: "moves",
      start: state.start ?? "",
      first: /** @type {typeof computer} */ (first),
    };
    fill(
      place,
      new Match({ ...setup, computer: state.against === "partner" ? undefined : computer }).element,
    );
  };
  const start = codeBox("input", state.start ?? "");
  const followTurn = async () => {
    const position = state.start ?? "";
    const player = impartial ? undefined : await toMove(position);
    if (!player || state.start !== position) return;
    save({ first: player });
    firstMove.value = player;
  };
  const restart = async () => {
    const isNewPosition = start.value !== (state.start ?? "");
    save({ start: start.value, moves: "" });
    if (isNewPosition) {
      fill(place);
      await followTurn();
    }
    begin();
  };
  /** @type {[string, string][]} */
  const players = [
    ["left", "Left"],
    ["right", "Right"],
  ];
  const firstMove = choice("first", players, restart);
  /** @type {[string, string][]} */
  const opponents = [
    ["", "grundy; I start"],
    ["grundy-first", "grundy; it starts"],
    ["partner", "a partner"],
  ];
  // A game that is under way keeps the order in which it was begun.
  if (!state.first && !state.moves) await followTurn();
  begin();
  return [
    el(
      "p",
      {},
      "Play a few games. Would you rather move first or second? Click the picture to move.",
    ),
    place,
    form(
      restart,
      field("Position", start),
      field("Against", choice("against", opponents, restart)),
      !impartial && field("First move", firstMove),
      el("button", {}, "New game"),
    ),
  ];
}
