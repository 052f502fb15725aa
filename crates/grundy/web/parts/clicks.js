// Which moves some clicks on a picture may mean.

/** @typedef {import("../game.js").Move} Move */
/** @typedef {(moves: Move[], cells: number[]) => Move[]} Fitting Those that the clicks may lead to. */

/**
 * What clicking a cell does, if it goes on toward some move.
 * @param {number} part
 * @param {number} cell
 * @param {import("./board.js").Hand} [hand]
 * @param {Fitting} [fitting]
 */
export function touch(part, cell, hand, fitting = byCells) {
  if (!hand) return undefined;
  const own = hand.moves.filter((move) => move.part === part);
  const held = hand.held.part === part ? hand.held.cells : [];
  for (const cells of [[...held, cell], [cell]]) {
    const moves = fitting(own, cells);
    if (moves.length > 0) return () => hand.choose(moves, { part, cells });
  }
  return undefined;
}

/** @type {Fitting} */
export function byCells(moves, cells) {
  const inOrder = moves.filter((move) => cells.every((at, index) => move.cells[index] === at));
  if (inOrder.length > 0 || new Set(cells).size < cells.length) return inOrder;
  return moves.filter((move) => cells.every((at) => move.cells.includes(at)));
}

/**
 * For piles in no order, where other chips than a move's own may leave the same piles.
 * @param {number[]} sizes They rise.
 * @returns {Fitting}
 */
export function byWhatIsLeft(sizes) {
  const chips = sizes.flatMap((size, pile) =>
    Array.from({ length: size }, (_, kept) => ({ pile, kept })),
  );
  /** @type {Map<Move, number[]>} Every chip asks about every move. */
  const known = new Map();
  const leftBy = (/** @type {Move} */ move) => {
    let left = known.get(move);
    if (!left) {
      left = [...sizes];
      for (const cell of move.cells) left[chips[cell].pile] = chips[cell].kept;
      left.sort((a, b) => a - b);
      known.set(move, left);
    }
    return left;
  };
  return (moves, cells) => {
    const clicked = new Set(cells.map((cell) => chips[cell].pile));
    if (clicked.size < cells.length) return [];
    const kept = cells.map((cell) => chips[cell].kept);
    const others = sizes.filter((_, pile) => !clicked.has(pile));
    const clicksLeft = Math.max(...moves.map((move) => move.cells.length)) - cells.length;
    return moves.filter((move) => {
      const rest = without(leftBy(move), kept);
      const isWithinReach =
        rest.length === others.length && rest.every((size, at) => size <= others[at]);
      return isWithinReach && without(others, rest).length <= clicksLeft;
    });
  };
}

/**
 * `all`, less one member for each of `some`.
 * @param {number[]} all
 * @param {number[]} some
 */
function without(all, some) {
  const rest = [...all];
  for (const member of some) if (rest.includes(member)) rest.splice(rest.indexOf(member), 1);
  return rest;
}
