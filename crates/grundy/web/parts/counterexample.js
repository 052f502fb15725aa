// Where a conjecture or a strategy fails: in words, and as a game that shows it.

import {
  MEANINGS,
  opponent,
  parametersOf,
  positionAt,
  positionOf,
  withParameters,
} from "../game.js";
import { listing } from "../position.js";
import { state } from "../state.js";

/** @typedef {import("../game.js").Entry} Entry */
/** @typedef {import("../game.js").Listing} Listing */
/** @typedef {import("../game.js").Player} Player */
/** @typedef {import("./arena.js").Seats} Seats */
/** @typedef {Record<string, string | string[]>} Found A position's parts and parameters, by name. */
/**
 * @typedef {object} Fault Of a claim about types, of one about values, or of a strategy.
 * @property {string} [type]
 * @property {string | null} [claimed_type] None, if the claim only denies the true type.
 * @property {string} [value]
 * @property {string} [claimed_value]
 * @property {"no_case" | "no_move" | "illegal" | "loses"} [move]
 * @property {string[][] | null} [to]
 */
/** @typedef {{why: string, seats?: Seats}} Showing Without seats, no game would show it. */

/** As the readings put them. @type {Record<string, string>} */
export const RESULTS = { ...MEANINGS, P: "the second player wins", N: "the first player wins" };

/** Who wins if Left starts, and if Right does. @type {Record<string, (Player | "")[]>} */
const WINNERS = {
  P: ["right", "left"],
  N: ["left", "right"],
  L: ["left", "left"],
  R: ["right", "right"],
  D: ["", ""],
  NHat: ["left", ""],
  NCheck: ["", "right"],
  PHat: ["", "left"],
  PCheck: ["right", ""],
};

/** @type {Player[]} */
const PLAYERS = ["left", "right"];

/** @type {(entry: Entry, parts: Found, game: string) => string} */
function startOf(entry, { board, word, ...rest }, game) {
  const [picture, at] = [board ?? word, Object.values(rest)];
  if (entry.shape && picture !== undefined) return positionOf([`"${picture}"`], game);
  const written = at.map((it) => (Array.isArray(it) ? `[${it.join(", ")}]` : it));
  return at.some(Array.isArray)
    ? positionOf(written, game)
    : positionAt(entry, { at: written }, game);
}

/** @param {Listing} here */
function overAlready({ winner_if_stuck: { left, right }, ending }) {
  const over = ending.left ? "The game is already over there" : "There is no move to make";
  if (left === right) return `${over}.`;
  const fate = left === "left" ? "won" : "lost";
  return `${over}, so the player whose turn it is has ${fate} without moving.`;
}

/** The student takes the side that their claim favours. @type {(fault: Fault, here: Listing) => Showing} */
function ofType({ type = "", claimed_type }, here) {
  const isTwoWay = here.impartial && !here.may_draw;
  const claimed = claimed_type ?? (isTwoWay ? { P: "N", N: "P" }[type] : undefined);
  const why = claimed
    ? `There your sentence says that ${RESULTS[claimed]}. In fact ${RESULTS[type]}.`
    : `There ${RESULTS[type]}, and your sentence says otherwise.`;
  const [truth, said] = [WINNERS[type], WINNERS[claimed ?? ""] ?? []];
  const at = [0, 1].find((at) => truth[at] !== said[at] && here[PLAYERS[at]].length > 0);
  if (at === undefined) {
    const stuck = PLAYERS.filter((player) => here[player].length === 0);
    const who = stuck[0] === "left" ? "Left" : "Right";
    return { why: `${why} ${stuck.length > 1 ? overAlready(here) : `${who} has no move.`}` };
  }
  const [first, computer] = [PLAYERS[at], truth[at] || opponent(said[at] || "left")];
  const starter = first === computer ? "grundy starts" : "You start";
  const hope = said[at] ? "you would win" : "you would not lose";
  const note = claimed
    ? `${starter}. Your sentence said that ${hope}.`
    : `${starter}. See how it turns out.`;
  // In an impartial game the student keeps the colour that they have in other steps.
  if (!here.impartial) return { why, seats: { first, computer, note } };
  return { why, seats: { first: first === computer ? "right" : "left", computer: "right", note } };
}

/** Play can only show whether a value is 0. @type {(fault: Fault, here: Listing) => Showing} */
function ofValue({ value, claimed_value }, here) {
  const why = `Your sentence gives it the value ${claimed_value}, but its value is ${value}.`;
  if (here.left.length === 0) return { why: `${why} It has no move to make.` };
  if (value !== "0" && claimed_value !== "0") {
    return { why: `${why} That is the least value that none of its moves leads to.` };
  }
  return { why, seats: ofType({ type: value === "0" ? "P" : "N" }, here).seats };
}

/** @type {(fault: Fault, here: Listing) => Showing} */
function ofMove({ move = "no_case", to }, here) {
  const part = (/** @type {string[]} */ it) => (it.length > 1 ? `(${it.join(", ")})` : it[0]);
  const target = to?.map(part).join(" and ").replaceAll("-", "−") || "nothing";
  const fault = {
    no_case: "none of your cases says what to do",
    no_move: "no legal move does what your strategy asks",
    illegal: `your strategy moves to ${target}, which the rules do not allow`,
    loses: `your strategy allows the move to ${target}, after which the opponent wins`,
  }[move];
  const note = move === "loses" ? "Follow your strategy, and see." : "Find a move that wins.";
  const seats = here.left.length > 0 ? { note: `You start. ${note}` } : undefined;
  return { why: `The player to move can win there, but ${fault}.`, seats };
}

/**
 * @param {Entry} entry
 * @param {{counterexample: Found, fault: Fault}} refutation
 * @returns {Promise<Showing & {start: string, where: string}>}
 */
export async function counterexample(entry, { counterexample: found, fault }) {
  const own = parametersOf(entry, state.game);
  const freed = own.filter(({ name }) => name in found).map(({ name }) => name);
  const values = own.map(({ name, value }) => ({ name, value: `${found[name] ?? value}` }));
  const parts = Object.entries(found).filter(([name]) => !freed.includes(name));
  const game = freed.length > 0 ? withParameters(entry, values) : state.game;
  const start = startOf(entry, Object.fromEntries(parts), game);
  const here = await listing(start);

  const isNumber = parts.length === 1 && !entry.shape && state.piles !== "any";
  const setting = freed.map((name) => `${name} is ${found[name]}`).join(" and ");
  // A row's empty cells are dots, which would run into the full stop.
  const words = here.words.replace(/(?<=^the row )\S+$/, "“$&”");
  const where = (isNumber ? parts[0].join(" = ") : words) + (setting && `, when ${setting}`);
  const { why, seats } = (fault.move ? ofMove : fault.type ? ofType : ofValue)(fault, here);
  if (seats && setting) seats.note = `In this game ${setting}. ${seats.note}`;
  return { start, where, why, seats };
}
