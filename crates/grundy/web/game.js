// The game that the link is about, and questions about it.

import { ask } from "./engine.js";
import { state } from "./state.js";

/** @typedef {"left" | "right"} Player */
/** @typedef {{move: string, to: string, part: number, cells: number[], leaves: (string[] | null)[]}} Move */
/** @typedef {{picture: {kind: string, of: any}, negated: boolean, first_part: number, parts: number}} Term */
/**
 * @typedef {object} Entry A game, as the `games` command gives it.
 * @property {string} name
 * @property {string} takes
 * @property {string} rules
 * @property {string} [example]
 * @property {string} [source]
 * @property {boolean} [impartial]
 * @property {"list" | "word" | "board"} [shape] Of a rule file that is not about a few numbers.
 * @property {string} [sample] The arguments of some position, if there is no example.
 * @property {boolean} [has_endings]
 */
/**
 * @typedef {object} Listing A position, as the `moves` command gives it.
 * @property {string} position
 * @property {boolean} impartial
 * @property {boolean} complete
 * @property {Term[]} figure
 * @property {(string[] | null)[]} numbers
 * @property {boolean[]} unordered For each part, whether it is piles in no order.
 * @property {Move[]} left
 * @property {Move[]} right
 * @property {boolean} may_draw
 * @property {boolean} endless
 * @property {string} goal
 * @property {Record<Player, Player | null>} winner_if_stuck Nobody, in a draw.
 * @property {Record<Player, string | null>} ending How a rule of the game's own has ended it.
 * @property {string} svg
 */

/** @type {Record<string, string>} */
export const MEANINGS = {
  P: "the previous player wins",
  N: "the next player wins",
  L: "Left wins, whoever starts",
  R: "Right wins, whoever starts",
  D: "it is a draw, whoever starts",
  NHat: "Left wins moving first, and it is a draw if Right starts",
  NCheck: "Right wins moving first, and it is a draw if Left starts",
  PHat: "Left wins moving second, and it is a draw if Left starts",
  PCheck: "Right wins moving second, and it is a draw if Right starts",
};

/**
 * The types that a game's positions can have.
 * @param {{impartial: boolean, may_draw: boolean}} game
 */
export function types({ impartial, may_draw }) {
  if (impartial) return may_draw ? ["P", "N", "D"] : ["P", "N"];
  return may_draw ? Object.keys(MEANINGS) : ["P", "N", "L", "R"];
}

/**
 * The same for every order of a sum's parts.
 * @param {string} position
 */
export function unordered(position) {
  return position.split(" + ").sort().join();
}

/**
 * @param {Player} player
 * @returns {Player}
 */
export function opponent(player) {
  return player === "left" ? "right" : "left";
}

/**
 * @param {string} command
 * @param {string} subject
 * @param {object} [options]
 * @param {number} [seconds]
 */
export function askAbout(command, subject, options = {}, seconds = undefined) {
  const request = { command, subject, misere: Boolean(state.misere), ...options };
  return ask({ request, rules: state.rules || undefined, seconds });
}

/**
 * A question about the game at every size.
 * @param {"chart" | "prove" | "worksheet"} command
 * @param {object} [options]
 */
export function askGame(command, options = {}) {
  const piles = state.piles === "any" && command === "prove" ? "any" : pileCount();
  return askAbout(command, state.game, { piles, ...options });
}

/** Where the theorem is for any number of piles, charts show three. */
function pileCount() {
  return state.piles === "any" ? 3 : Number(state.piles) || undefined;
}

/**
 * @param {string} position
 * @returns {Promise<Listing>}
 */
export async function listing(position) {
  const { json, text } = await askAbout("moves", position, { format: "svg" });
  return { ...json, svg: text };
}

/** The game's name, without its parameters. */
export function gameName(game = state.game) {
  return game.trim().split(/[\s(]/)[0];
}

/**
 * The position of the game that has these numbers.
 * @param {(string | number)[]} numbers
 */
export function positionOf(numbers, game = state.game) {
  const rest = game.trim().slice(gameName(game).length).trim();
  const parameters = rest.startsWith("(")
    ? rest.slice(1, -1)
    : rest.replace(/\s+(?=\w+\s*=)/g, ", ");
  return `${gameName(game)}(${[...numbers, parameters].filter((piece) => piece !== "").join(", ")})`;
}

/**
 * The fields of a link to a game from the catalogue or the editor.
 * @param {Entry} entry
 * @returns {import("./state.js").State}
 */
export function opening(entry) {
  const { name, takes, example, source, sample, shape } = entry;
  const isSet = (/** @type {string} */ word) =>
    RegExp(`in\\s+${word.slice(0, -1)}\\s*($|,|if)`, "m").test(source ?? "");
  const unset = takes.split(", ").filter((word) => word.endsWith("="));
  const guessed = unset.map((word) => word + (isSet(word) ? "{1, 3, 4}" : 3));
  const fields = fieldsOf(entry);
  const numbers = fields.length === 1 ? [10] : fields.map((_, index) => 3 + 2 * index);
  const start = example ?? `${name}(${[...(sample ? [sample] : numbers), ...guessed].join(", ")})`;
  const parameters = takes.includes("=") && start.match(/[\p{L}\w]+=(?<!"[^"]*).*(?=\))/u)?.[0];
  const game = parameters ? `${name}(${parameters})` : name;
  return { view: "study", game, start, ...(shape === "list" && { piles: "2" }) };
}

/**
 * The rules in words, with the value of each parameter that has a default.
 * @param {Entry} entry
 */
export function described({ rules, takes }, game = "") {
  const defaults = [...takes.matchAll(/, (\w+)=(\d+)/g)];
  return defaults.reduce((text, [, name, value]) => {
    const set = game.match(RegExp(`\\b${name} *= *(\\d+) *($|[,)])`))?.[1];
    const isUnread = !set && RegExp(`\\b${name} *=`).test(game);
    return isUnread ? text : text.replaceAll(`\`${name}\``, set ?? value);
  }, rules);
}

/**
 * The names of a position's numbers and lists.
 * @param {Entry} entry
 */
export function fieldsOf({ takes }) {
  return takes.replace(/, [^,]*=.*/, "").split(", ");
}

/**
 * The position that a cell of the game's chart has: its numbers, or else its letters.
 * @param {Entry} entry
 * @param {{ at: (number | string)[], word?: string }} cell
 */
export function positionAt(entry, { at, word }) {
  if (entry.shape !== "list") return positionOf(word === undefined ? at : [`"${word}"`]);
  const numbers = [...at];
  const take = (/** @type {string} */ field) =>
    /^[[{]/.test(field)
      ? `[${numbers.splice(0, pileCount()).join(", ")}]`
      : numbers.splice(0, 1)[0];
  return positionOf(fieldsOf(entry).map(take));
}
