// The clicks that make each move. A spot is something to click, named `PART:PLACE=VALUE`.

import { pileClicks } from "./pile-ways.js";
import { cakeOf, gridOf, partsOf } from "./shapes.js";

/** @typedef {import("../position.js").Move} Move */
/** @typedef {import("../position.js").Part} Part */
/**
 * @typedef {object} Clicks
 * @property {string[]} spots
 * @property {number} [leads] Only so many of them can come first, and the others follow from
 *   those wherever they can. By default, all.
 * @property {boolean} [isOrdered]
 * @property {boolean} [isAlias] It can be clicked, but is never marked.
 * @property {boolean} [isShortcut] Offered only while the moves show their verdicts.
 */
/** @typedef {Clicks & {move: Move}} Way */

/**
 * At least one for each move. A move that the picture cannot show gets a button of its own.
 * @param {import("../position.js").Listing} listing
 * @param {Move[]} moves
 * @returns {Way[]}
 */
export function waysOf(listing, moves) {
  const parts = partsOf(listing);
  /** @type {Move[][]} */
  const inPart = parts.map(() => []);
  for (const move of moves) inPart[listing.parts ? move.part : 0].push(move);
  return parts.flatMap((part, index) => {
    const clicksOf = clicker(part, inPart[index], listing);
    return inPart[index].flatMap((move, rank) => {
      const all = clicksOf(move).filter(({ spots }) => spots.length > 0);
      return (all.length > 0 ? all : [{ spots: [`move=${rank}`] }]).map((clicks) => ({
        ...clicks,
        spots: clicks.spots.map((spot) => `${index}:${spot}`),
        move,
      }));
    });
  });
}

/**
 * @param {Part} part
 * @param {Move[]} moves
 * @param {import("../position.js").Listing} listing
 * @returns {(move: Move) => Clicks[]}
 */
function clicker(part, moves, listing) {
  const [cake, grid] = [cakeOf(part), gridOf(part)];
  if (cake) return (move) => cuts(cake, move);
  if (grid) return cellClicks(grid, moves, listing.position);
  if (part.picture?.kind === "graph") return (move) => [{ spots: move.cells.map(cellSpot) }];
  return part.fields.length > 0 ? pileClicks(part, moves) : () => [];
}

/** @param {number} cell */
function cellSpot(cell) {
  return `cell=${cell}`;
}

/**
 * A cut at the end of each piece but the last, and at the edge of whatever is thrown away.
 * @param {import("./shapes.js").Cake} cake
 * @param {Move} move
 * @returns {Clicks[]}
 */
function cuts(cake, move) {
  const spots = new Set();
  for (const [place, field, length] of /** @type {const} */ ([
    ["row", cake.rowsAt, cake.rows],
    ["column", 1 - cake.rowsAt, cake.cols],
  ])) {
    const sizes = move.leaves.map((numbers) => Number(numbers?.[field]));
    if (sizes.every((size) => size === length)) continue;
    const lost = length - sizes.reduce((sum, size) => sum + size);
    let end = 0;
    for (const size of lost < 0 ? sizes.slice(0, 1) : sizes.toSpliced(1, 0, lost)) {
      end += size;
      if (end > 0 && end < length) spots.add(`${place}=${end}`);
    }
  }
  return [{ spots: [...spots] }];
}

/**
 * @param {import("./shapes.js").Grid} grid
 * @param {Move[]} moves
 * @param {string} position
 * @returns {(move: Move) => Clicks[]}
 */
function cellClicks(grid, moves, position) {
  const { rows, cols, squares } = grid;
  const isDropped = areDrops(grid, moves);
  const letters = lettersToChoose(moves);
  const isPiece = (/** @type {number} */ cell) => typeof squares[cell] !== "string";
  const isAlike = (/** @type {number} */ a, /** @type {number} */ b) =>
    JSON.stringify(squares[a]) === JSON.stringify(squares[b]);
  return (move) => {
    const { cells } = move;
    const [from, to] = cells;
    if (letters.has(move)) return [{ spots: [`letter${from}=${letters.get(move)}`] }];
    const isOwned = Boolean(squares[from]?.stone ?? squares[from]?.piece?.[1]);
    const isRemoval = rows === 1 && position.length - move.to.length === cells.length;
    const isOrdered = !isRemoval && isPiece(from) && (isOwned || squares[to] === "empty");
    /** @type {Clicks[]} */
    const all = [{ spots: cells.map(cellSpot), isOrdered }];
    for (let above = from - cols; isDropped && above >= 0; above -= cols) {
      all.push({ spots: [cellSpot(above)], isAlias: true });
    }
    // Removing the same letters a little to the left may leave the same word.
    const isRun = isRemoval && cells.every((cell, rank) => cell === from + rank);
    for (let at = from - 1; isRun && at >= 0 && isAlike(at, at + cells.length); at -= 1) {
      all.push({ spots: cells.map((cell) => cellSpot(cell - from + at)) });
    }
    const isBeside = Math.abs(from - to) === 1 && Math.max(from, to) % cols > 0;
    if (cells.length === 2 && (isBeside || Math.abs(from - to) === cols)) {
      all.push({
        spots: [`between=${Math.min(from, to)},${Math.max(from, to)}`],
        isShortcut: true,
      });
    }
    return all;
  };
}

/**
 * Whether the moves are just the drops of a piece down each open column, so that a click anywhere
 * in a column can mean only one thing.
 * @param {import("./shapes.js").Grid} grid
 * @param {Move[]} moves
 */
function areDrops({ cols, squares, isHex }, moves) {
  const empty = squares.flatMap((square, at) => (square === "empty" ? [at] : []));
  const landings = empty.filter((at) => squares[at + cols] !== "empty");
  return (
    !isHex &&
    empty.every((at) => at < cols || squares[at - cols] === "empty") &&
    `${moves.map(({ cells }) => cells.join("+")).sort()}` === `${landings.map(String).sort()}`
  );
}

/**
 * Where a few moves on one cell differ only by the letter that they write, that letter.
 * @param {Move[]} moves
 */
function lettersToChoose(moves) {
  /** @type {Map<number, Move[]>} */
  const onCell = new Map();
  for (const move of moves.filter(({ cells }) => cells.length === 1)) {
    onCell.set(move.cells[0], [...(onCell.get(move.cells[0]) ?? []), move]);
  }
  /** @type {Map<Move, string>} */
  const letters = new Map();
  for (const rivals of onCell.values()) {
    const words = rivals.map(({ move }) => move.split(" "));
    const own = words.map((one) => one.filter((word) => words.some((it) => !it.includes(word))));
    if (rivals.length > 4 || own.some((it) => it.join("").length !== 1)) continue;
    rivals.forEach((move, rank) => letters.set(move, own[rank][0]));
  }
  return letters;
}
