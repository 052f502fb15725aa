// The game that the link is about, and questions about it.

import { ask, Refusal } from "./engine.js";
import { state } from "./state.js";

/** @typedef {"left" | "right"} Player */
/** @typedef {import("./position.js").Move} Move */
/** @typedef {import("./position.js").Listing} Listing */
/** @typedef {{name: string, kind: "number" | "set" | "code", value: string}} Parameter */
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
 * @property {string} title
 * @property {{plain: string, misere: string}} words The rules. A name in backticks is a parameter.
 * @property {(Parameter & {default?: string})[]} parameters Each with a sample value.
 * @property {boolean} misere Whether the rule file itself says so.
 * @property {string} game With the sample values.
 * @property {string} [start] A legal position that has moves, if the engine found one.
 * @property {"piles" | "rows" | "boards" | "graphs" | "other"} group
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

/** @type {Record<string, string>} */
const TYPE_NAMES = { NHat: "N̂", NCheck: "Ň", PHat: "P̂", PCheck: "P̌" };

/**
 * A type as books print it, short enough for a cell. `MEANINGS` says it in words.
 * @param {string} type
 */
export function typeName(type) {
  return Object.hasOwn(TYPE_NAMES, type) ? TYPE_NAMES[type] : type;
}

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
function pileCount(piles = state.piles) {
  return piles === "any" ? 3 : Number(piles) || undefined;
}

/** The game's name, without its parameters. */
export function gameName(game = state.game) {
  return game.trim().split(/[\s(]/)[0];
}

/** Its parameters, as they are written. @param {string} game */
function afterName(game) {
  return game.trim().slice(gameName(game).length).trim();
}

/**
 * The position of the game that has these numbers.
 * @param {(string | number)[]} numbers
 */
export function positionOf(numbers, game = state.game) {
  const rest = afterName(game);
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
  const { game, start = "", shape, source, impartial } = entry;
  // A game of one pile that is played with several, as Nim is, is studied with several too.
  const isSum =
    source && impartial && !shape && fieldsOf(entry).length === 1 && /\(\d+, \d/.test(start);
  const piles = shape === "list" ? "3" : isSum && "any";
  return { view: "study", game, ...(start && { start }), ...(piles && { piles }) };
}

/**
 * Each parameter, with the value that `game` gives it, or else its default or a sample.
 * @param {Entry} entry
 * @returns {Parameter[]}
 */
export function parametersOf(entry, game = "") {
  const rest = afterName(game);
  const [, ...pieces] = rest.replace(/^\((.*)\)$/s, "$1").split(/([\p{L}\w]+)\s*=/u);
  return entry.parameters.map(({ name, kind, value, default: usual }) => {
    const at = pieces.findIndex((it, i) => i % 2 === 0 && it.toLowerCase() === name.toLowerCase());
    const given = at < 0 ? "" : pieces[at + 1].replace(/[\s,]+$/, "");
    return { name, kind, value: tidy(given, kind) || (game && usual) || value };
  });
}

/**
 * A value as people type it, in the engine's form: a set may be `1 3 4`, `1, 3 or 4` or `{1,3,4}`.
 * @param {string} typed
 * @param {Parameter["kind"]} kind
 */
function tidy(typed, kind) {
  const text = typed
    .normalize("NFKC")
    .replace(/["“”']/g, "")
    .trim();
  if (kind === "code") return text;
  const members = text.replace(/^[{[(]|[}\])]$|(?<=\d)\.$/g, "").split(/(?:[\s,;]|or|and)+/);
  const numerals = members.filter(Boolean);
  if (numerals.length === 0 || !numerals.every((it) => /^\d+$/.test(it))) return text;
  return kind === "set" || numerals.length > 1 ? `{${numerals.join(", ")}}` : numerals[0];
}

/**
 * The field `game`. A default is left out, so that one game has one name, and one store of work.
 * @param {Entry} entry
 * @param {Record<string, string> | {name: string, value: string}[]} values As they were typed.
 */
export function withParameters(entry, values) {
  const typed = new Map(
    Array.isArray(values) ? values.map(({ name, value }) => [name, value]) : Object.entries(values),
  );
  const named = entry.parameters.flatMap(({ name, kind, value: sample, default: usual }) => {
    const value = tidy(typed.get(name) ?? "", kind) || (usual ?? sample);
    return value === usual ? [] : [`${name}=${kind === "code" ? `"${value}"` : value}`];
  });
  return named.length > 0 ? `${entry.name}(${named.join(", ")})` : entry.name;
}

/**
 * The rules in a student's words, with the parameters' values. They always say who wins.
 * @param {Entry} entry
 * @param {string} [game]
 * @param {boolean} [isMisere] Whether misère play is chosen. A file that says `misere` always has it.
 */
export function described(entry, game = "", isMisere = false) {
  const values = new Map(parametersOf(entry, game).map(({ name, value }) => [name, value]));
  const words = isMisere ? entry.words.misere : entry.words.plain;
  return words.replace(/`([^`]*)`/g, (_, name) => values.get(name) ?? name);
}

/**
 * A legal start that has moves. It throws the engine's refusal if a parameter's value is bad.
 * @param {Entry} entry
 * @param {string} game
 * @param {string} [piles] As the field has it.
 * @returns {Promise<string>}
 */
export async function startFor(entry, game, piles = "") {
  const count = pileCount(piles);
  const isUsual = game === entry.game && (!count || entry.shape);
  const { start } = isUsual
    ? entry
    : (await askAbout("games", game, { piles: count })).json.games[0];
  if (start) return start;
  throw new Refusal({
    message: "No position with a move was found for these rules.",
    help: "Try other values, or name a position in the rules, on a first line that starts `# Example:`.",
  });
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
export function positionAt(entry, { at, word }, game = state.game) {
  if (entry.shape !== "list") return positionOf(word === undefined ? at : [`"${word}"`], game);
  const numbers = [...at];
  const take = (/** @type {string} */ field) =>
    /^[[{]/.test(field)
      ? `[${numbers.splice(0, pileCount()).join(", ")}]`
      : numbers.splice(0, 1)[0];
  return positionOf(fieldsOf(entry).map(take), game);
}
