// What grundy can tell of a game: who wins, a hint, and where it was lost.

import { el } from "../dom.js";
import { opponent } from "../game.js";
import { board } from "../parts/board.js";
import { turnAt } from "../position.js";
import { state } from "../state.js";
import { Hand } from "./hand.js";
import { legend } from "./spots.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("../position.js").Known} Known */
/** @typedef {import("../dom.js").Child} Child */

const REVIEW_SECONDS = 4;
const VERDICTS = ["loss", "draw", "win"];

/**
 * @param {Game} game
 * @param {number} count
 * @param {"best" | "all"} judge
 * @param {number} seconds
 */
export async function judged(game, count, judge, seconds) {
  const mover = game.mover(count);
  const listing = await turnAt(game.position(count), mover, { judge }, seconds);
  const [known, hand] = [/** @type {Known} */ (listing.known), new Hand(listing, listing[mover])];
  return { listing, known, hand, best: known.best === null ? undefined : hand.moves[known.best] };
}

/** @param {Child[]} content */
function note(...content) {
  return el("div", { class: "note" }, ...content);
}

/**
 * Such as "Of the 9 moves, 1 wins and 8 lose."
 * @param {Known} known
 * @param {boolean} isComplete
 */
function tally({ moves }, isComplete) {
  const clauses = [
    ["win", "wins", "win"],
    ["draw", "draws", "draw"],
    ["loss", "loses", "lose"],
    [null, "is not settled", "are not settled"],
  ].flatMap(([verdict, one, many]) => {
    const count = moves.filter((it) => it === verdict).length;
    return count > 0 ? [{ count, verb: count === 1 ? one : many }] : [];
  });
  if (moves.length === 1) return `The only move ${clauses[0].verb}.`;
  const all = `${isComplete ? "the" : "the first"} ${moves.length} moves`;
  if (moves.every((it) => !it)) return `None of ${all} is settled yet.`;
  const every = isComplete && moves.length === 2 ? "Both moves" : `All of ${all}`;
  if (clauses.length === 1) return `${every} ${clauses[0].verb}.`;
  const counts = clauses.map(({ count, verb }) => `${count} ${verb}`);
  return `Of ${all}, ${new Intl.ListFormat("en-GB").format(counts)}.`;
}

/**
 * @param {Game} game
 * @param {Awaited<ReturnType<typeof judged>>} found
 * @param {Child} more A way to think for longer.
 */
export function whoWins(game, { listing, known, hand }, more) {
  const winner = known.verdict === "win" ? game.mover() : opponent(game.mover());
  const name = game.name(winner);
  const verdict = {
    won: `${name} ${name.startsWith("You") ? "win" : "wins"} with best play.`,
    draw: "It is a draw with best play.",
    unknown: "This position is too large to solve, so the winner is not known.",
  }[known.verdict === "draw" ? "draw" : known.verdict ? "won" : "unknown"];
  const isOpen = known.moves.includes(null);
  const kinds = [
    "win",
    ...(listing.may_draw ? ["draw"] : []),
    "loss",
    ...(isOpen ? ["unknown"] : []),
  ];
  const theorem = isOpen && known.theorem && `${known.theorem} `;
  const { signs } = hand;
  const hasSteps = [...hand.offers()].some(
    ([spot, ways]) => signs.has(spot) && ways.some(({ spots, leads = spots.length }) => leads > 1),
  );
  return [
    note(
      el("p", {}, el("strong", {}, verdict), " ", theorem, tally(known, listing.complete)),
      legend(kinds),
      hasSteps &&
        el("small", {}, "Where a move takes several clicks, a sign shows the best way on."),
      isOpen && more,
    ),
  ];
}

/** @param {Awaited<ReturnType<typeof judged>>} found */
export function hint({ listing, known, best }) {
  if (best) {
    const kind = known.verdict === "win" ? "A winning move" : "No move wins, but this draws";
    return [note(el("p", {}, `${kind}: ${best.move}.`), legend(["hint"]))];
  }
  if (known.verdict === "loss") return [note(el("p", {}, "Every move loses to best play."))];
  const opening = {
    win: "There is a winning move, but none was found.",
    draw: "There is a drawing move, but none was found.",
    unknown: "This position is too large to solve, so no winning move is known.",
  }[known.verdict ?? "unknown"];
  const text = [opening, known.theorem, tally(known, listing.complete)].filter(Boolean).join(" ");
  return [
    note(el("p", {}, text), legend([...(listing.may_draw ? ["draw"] : []), "loss", "unknown"])),
  ];
}

/**
 * The last move at which a player could have done better, looking back from the end.
 * @param {Game} game
 * @param {import("./game.js").Now} now
 * @returns {Promise<Child[]>}
 */
export async function review(game, { winner, occurrences }) {
  const end = game.turns.length;
  const say = (/** @type {string} */ text) => [note(el("p", {}, text))];
  if (!winner && occurrences > 1) {
    const { verdict } = (await judged(game, end, "best", REVIEW_SECONDS)).known;
    if (verdict && verdict !== "draw")
      return say("One player could still have forced a win, but went round.");
  }
  for (let count = end - 1; count >= 0; count -= 1) {
    if (game.mover(count) === winner) continue;
    const found = await judged(game, count, "best", REVIEW_SECONDS);
    const { verdict } = found.known;
    if (!verdict) return partly(game, count, winner);
    if (VERDICTS.indexOf(verdict) > VERDICTS.indexOf(winner ? "loss" : "draw")) {
      return mistake(game, count, found, winner ? "lost the game" : "missed a win");
    }
  }
  if (!winner) return say("Nobody missed a win.");
  const play = state.misere ? " in misère play" : "";
  return say(`The loser made no mistake: the game was lost from the start${play}.`);
}

/**
 * @param {Game} game
 * @param {number} count
 * @param {Awaited<ReturnType<typeof judged>>} found
 * @param {string} harm
 */
function mistake(game, count, { listing, known, hand, best }, harm) {
  const played = game.moveIn(count, listing);
  const [bad, good] = [played, best].map((move) => (move ? hand.spotsOf(move) : []));
  const signs = new Map(bad.map((spot) => [spot, "mistake"]));
  for (const spot of good) signs.set(spot, "hint");
  const slip = `Move ${count + 1} ${harm}: ${played?.move ?? game.turns[count].words}.`;
  const better = best
    ? `This would have ${known.verdict === "win" ? "won" : "drawn"}: ${best.move}.`
    : known.theorem;
  return [
    note(
      el("p", {}, el("strong", {}, slip), " ", better),
      el("div", { class: "stage recalled" }, board(listing, { signs })),
      legend(best ? ["mistake", "hint"] : ["mistake"]),
    ),
  ];
}

/**
 * @param {Game} game
 * @param {number} count The latest that could not be solved.
 * @param {import("../game.js").Player | null} winner
 */
async function partly(game, count, winner) {
  const [from, end] = [count + (winner ? 2 : 1), game.turns.length];
  const loser = winner && game.credited(opponent(winner));
  const finding = loser
    ? `${loser} had already lost by move ${Math.min(from + 1, end)}, and could do no better after it.`
    : `Nobody missed a win from move ${from + 1} on.`;
  const rest = `The position at move ${count + 1} is too large to solve, so the review stops there.`;
  const picture = board(await game.picture(Math.min(from, end)), {});
  return [
    note(
      el("p", {}, el("strong", {}, finding), " ", rest),
      el("div", { class: "stage recalled" }, picture),
    ),
  ];
}
