// A game as a teacher reads it. Each move is checked, since a link may hold anything.

import { el } from "../dom.js";
import { board } from "../parts/board.js";
import { turnAt } from "../position.js";

/** @param {import("./game.js").Game} game */
export async function record(game) {
  const [start, played] = [await game.picture(0), game.turns.length];
  const items = [];
  for (let count = 0; count < played; count += 1) {
    const move = await legalMove(game, count);
    if (!move) break;
    const help = game.turns[count].isHelped && el("b", {}, " (with help)");
    items.push(el("li", {}, el("b", {}, `${game.maker(count)}: `), move.move, help));
  }
  game.turns = game.turns.slice(0, items.length);
  const { here, isOver, winner, past } = await game.now();
  const end = winner ? `${game.credited(winner)} won.` : "It was a draw.";
  const rest = items.length < played ? `Move ${items.length + 1} is not legal.` : "Not finished.";
  return el(
    "div",
    { class: "record" },
    // The moves of a game of numbers say all that its last picture would.
    here.parts?.some(({ picture }) => picture) &&
      el("div", { class: "stage" }, board(here, { tiles: past.tiles, last: past.last })),
    el(
      "div",
      {},
      el("p", {}, `From ${start.words}. `, el("strong", {}, isOver ? end : rest)),
      el("ol", {}, ...items),
    ),
  );
}

/**
 * @param {import("./game.js").Game} game
 * @param {number} count
 */
async function legalMove(game, count) {
  const listing = await game.listing(count);
  const listed = game.moveIn(count, listing);
  if (listed || listing.complete) return listed;
  const typed = `to ${game.turns[count].to}`;
  const found = await turnAt(listing.position, game.mover(count), { typed }).catch(() => undefined);
  return found?.[game.mover(count)][0];
}
