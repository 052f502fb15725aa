// How far a game's chart goes.

import { Refusal } from "../engine.js";
import { askGame } from "../game.js";
import { listing } from "../position.js";
import { state } from "../state.js";
import { firstEnd } from "./chart.js";

/** @typedef {import("./chart.js").Chart} Chart */
/** @typedef {import("../game.js").Entry} Entry */

const MOST_CELLS = 1000;
const LONGEST_ROW = 200;
const LONGEST_WORD = 6;

/** Whether every move from the start makes its numbers larger in all. @param {Entry} entry */
async function countsUp({ shape, source }) {
  if (shape || !source) return false;
  const here = await listing(state.start ?? "").catch(() => undefined);
  const sum = (/** @type {(string[] | null)[]} */ parts) =>
    parts.flat().reduce((all, it) => all + Number(it), 0);
  const moves = here ? [...here.left, ...here.right] : [];
  const isUp = (/** @type {import("../game.js").Move} */ { leaves, part }) =>
    leaves.length === 1 && sum(leaves) > sum([here?.numbers[part] ?? null]);
  return moves.length > 0 && moves.every(isUp);
}

/**
 * A game whose positions have no numbers has no chart. The first chart of one that counts up
 * reaches the game's end, since each cell follows from later ones.
 * @param {Entry} entry
 * @returns {Promise<Chart & {isUp: boolean, first: number, most: number} | undefined>}
 */
export async function outline(entry) {
  /** @type {Chart | undefined} */
  const small = await askGame("chart", { to: 1 }).then(
    ({ json }) => json,
    (error) => {
      if (!(error instanceof Refusal && error.message.includes("no chart"))) throw error;
    },
  );
  if (!small) return undefined;
  const { names, cells } = small;
  const [usual, isUp] = [firstEnd(entry, names), await countsUp(entry)];
  const side = Math.floor(MOST_CELLS ** (1 / names.length) - 0.999);
  const most = Math.max(names[0] === "word" ? LONGEST_WORD : Math.min(LONGEST_ROW, side), usual);
  const isFar = cells.length === 0 && names.length === 1 && !entry.shape;
  const all = isUp || isFar ? await askGame("chart", { to: most }).catch(() => {}) : undefined;
  /** @type {number[]} */
  const numbers = all?.json.cells.flatMap((/** @type {Chart["cells"][0]} */ it) => it.at) ?? [];
  const end = isUp ? Math.max(...numbers) : Math.min(...numbers) + usual;
  return { ...small, isUp, first: end > 0 && end < most ? end : usual, most };
}

/** Where the student's chart ends. @param {{first: number}} outline */
export function endOf({ first }) {
  const wanted = Math.floor(Number(state.to));
  return wanted > 0 ? Math.min(wanted, LONGEST_ROW) : first;
}
