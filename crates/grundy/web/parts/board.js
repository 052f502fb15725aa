// A position as a picture whose chips, cuts and cells can be clicked.

import { el, fromEngine } from "../dom.js";
import { byCells, byWhatIsLeft, touch } from "./clicks.js";

/** @typedef {import("../game.js").Move} Move */
/** @typedef {import("../game.js").Term} Term */
/**
 * @typedef {object} Hand What the player may do.
 * @property {Move[]} moves
 * @property {{part: number, cells: number[]}} held The cells clicked so far.
 * @property {(moves: Move[], held?: Hand["held"]) => void} choose Told the moves that a click may mean.
 */

/**
 * Without a hand, the picture is only to look at.
 * @param {import("../game.js").Listing} listing
 * @param {Hand} [hand]
 */
export function board(listing, hand) {
  const isDrawn = listing.figure.every((term) => term.picture.kind !== "graph");
  if (!isDrawn) return graph(listing, hand);
  const pieces = listing.figure.flatMap((term, index) => [
    (term.negated || index > 0) && el("span", { class: "sign" }, term.negated ? "−" : "+"),
    picture(term, listing, hand),
  ]);
  const still = hand ? {} : { role: "img", "aria-label": listing.position };
  return el("div", { class: "board", ...still }, ...pieces);
}

/**
 * @param {Term} term
 * @param {import("../game.js").Listing} listing
 * @param {Hand} [hand]
 */
function picture(term, listing, hand) {
  const { kind, of } = term.picture;
  if (kind === "text") return el("code", {}, of);
  const numbers = listing.numbers[term.first_part];
  if (kind === "piles") return piles(term, listing, hand);
  return numbers ? cake(term, numbers, hand) : cells(term, hand);
}

/**
 * A button if it leads to a move, and otherwise only a shape.
 * @param {Parameters<typeof el>[1]} look
 * @param {string} label
 * @param {(() => void) | false | undefined} click
 * @param {...import("../dom.js").Child} children
 */
function spot(look, label, click, ...children) {
  if (!click) return el("span", look, ...children);
  const named = { type: "button", "aria-label": label, title: label, "data-key": label, click };
  return el("button", { ...look, ...named }, ...children);
}

/**
 * Clicking a chip takes it, with the chips after it.
 * @param {Term} term
 * @param {import("../game.js").Listing} listing
 * @param {Hand} [hand]
 */
function piles(term, listing, hand) {
  /** @type {number[]} */
  const sizes = term.picture.of;
  // A move of a list may touch several piles, and names its chips as cells.
  const isList = !listing.numbers[term.first_part];
  const fitting = listing.unordered[term.first_part] ? byWhatIsLeft(sizes) : byCells;
  const isOnePart = term.parts < sizes.length;
  const pile = (/** @type {number} */ size, /** @type {number} */ index) => {
    const part = term.first_part + (isOnePart ? 0 : index);
    const own = hand?.moves.filter((move) => move.part === part) ?? [];
    const chip = (/** @type {number} */ kept) => {
      const keeps = (/** @type {Move} */ move) =>
        Number(move.leaves[0]?.[isOnePart ? index : 0] ?? 0) === kept;
      const moves = own.filter(keeps);
      const label = moves.length === 1 ? moves[0].move : `chip ${kept + 1} of pile ${index + 1}`;
      return spot({ class: "chip" }, label, moves.length > 0 && (() => hand?.choose(moves)));
    };
    const before = sizes.slice(0, index).reduce((sum, size) => sum + size, 0);
    const cell = (/** @type {number} */ kept) => {
      const isHeld = hand?.held.part === part && hand.held.cells.includes(before + kept);
      const label = `chip ${kept + 1} of pile ${index + 1}`;
      return spot(
        { class: isHeld ? "chip held" : "chip" },
        label,
        touch(part, before + kept, hand, fitting),
      );
    };
    const chips = Array.from({ length: size }, (_, kept) => (isList ? cell : chip)(kept));
    return el("div", { class: "pile" }, el("b", {}, String(size)), el("div", {}, ...chips));
  };
  return el("div", { class: "piles" }, ...sizes.map(pile));
}

/**
 * A rectangle of a rule file, cut by clicking a line.
 * @param {Term} term
 * @param {string[]} numbers
 * @param {Hand} [hand]
 */
function cake(term, numbers, hand) {
  const { cols, squares } = term.picture.of;
  const rows = squares.length / cols;
  const own = hand?.moves.filter((move) => move.part === term.first_part) ?? [];
  const isRowsFirst = Number(numbers[0]) === rows;
  const cuts = [rows, cols].flatMap((length, direction) => {
    const axis = isRowsFirst ? direction : 1 - direction;
    return Array.from({ length: length - 1 }, (_, before) => {
      const leaves = (/** @type {number} */ size) =>
        own.filter(({ leaves: [first] }) => {
          return Number(first?.[axis]) === size && first?.[1 - axis] === numbers[1 - axis];
        });
      const [near, far] = [leaves(before + 1), leaves(length - before - 1)];
      const moves = near.length > 0 ? near : far;
      const name = direction === 0 ? "row" : "column";
      const label = `after ${name} ${before + 1}: ${moves[0]?.move}`;
      const look = { class: `cut ${name}-cut`, style: `--at: ${before + 1}` };
      return moves.length > 0 && spot(look, label, () => hand?.choose(moves));
    });
  });
  return el("div", { class: "cake", style: `--rows: ${rows}; --cols: ${cols}` }, ...cuts);
}

/**
 * `a` to `z`, then `aa`, as in the words of a move.
 * @param {number} col
 * @returns {string}
 */
function columnName(col) {
  const last = String.fromCharCode(97 + (col % 26));
  return col < 26 ? last : columnName(Math.floor(col / 26) - 1) + last;
}

/**
 * Squares or hexagons. Left's stones are solid, and Right's are rings.
 * @param {Term} term
 * @param {Hand} [hand]
 */
function cells(term, hand) {
  const { kind, of } = term.picture;
  const [cols, rows] = [of.cols, of.squares.length / of.cols];
  const cell = (/** @type {any} */ square, /** @type {number} */ index) => {
    const [row, col] = [Math.floor(index / cols), index % cols];
    const owner = (square.stone ?? square.piece?.[1] ?? "either").toLowerCase();
    const letter = square.piece?.[0] ?? square.mark ?? (square === "poison" ? "×" : "");
    const isHeld = hand?.held.part === term.first_part && hand.held.cells.includes(index);
    const ground = typeof square === "string" ? square : "empty";
    const look = {
      class: `cell is-${ground}${isHeld ? " held" : ""}`,
      style: `--row: ${row}; --col: ${col}`,
    };
    const stone =
      square.stone || square.piece ? el("i", { class: `stone ${owner}` }, letter) : letter;
    const name = columnName(col) + (row + 1);
    return spot(look, name, touch(term.first_part, index, hand), stone);
  };
  const labels = hand && [
    ...Array.from({ length: cols }, (_, col) => [-1, col, columnName(col)]),
    ...Array.from({ length: rows }, (_, row) => [row, -1, String(row + 1)]),
  ];
  const label = (/** @type {(string | number)[]} */ [row, col, text]) =>
    el("span", { class: "cell label", style: `--row: ${row}; --col: ${col}` }, String(text));
  return el(
    "div",
    { class: `cells ${kind}`, style: `--rows: ${rows}; --cols: ${cols}` },
    kind === "hex" && el("div", { class: "edges" }),
    ...(labels ?? []).map(label),
    ...of.squares.map(cell),
  );
}

/**
 * The engine's own drawing. The list of moves serves the keyboard.
 * @param {import("../game.js").Listing} listing
 * @param {Hand} [hand]
 */
function graph(listing, hand) {
  const drawing = fromEngine(listing.svg);
  for (const shape of listing.figure.length === 1 ? drawing.querySelectorAll("[data-cell]") : []) {
    const click = touch(0, Number(shape.getAttribute("data-cell")), hand);
    if (!click) continue;
    shape.classList.add("live");
    shape.addEventListener("click", click);
  }
  return el("div", { class: "board" }, drawing);
}
