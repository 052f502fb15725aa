// Boards of squares or hexagons. Left's stones are solid, and Right's are rings.

import { el } from "../dom.js";
import { letterOf } from "./shapes.js";
import { svg } from "./spots.js";

/** @typedef {import("./shapes.js").Grid} Grid */

/** From one row of hexagons to the next, in widths of a hexagon. */
const HEX_RISE = 0.866;

/**
 * `a` to `z`, then `aa`, as in the words of a move.
 * @param {number} col
 * @returns {string}
 */
function columnName(col) {
  const last = String.fromCharCode(97 + (col % 26));
  return col < 26 ? last : columnName(Math.floor(col / 26) - 1) + last;
}

/** @param {Grid} grid */
export function gridSize({ rows, cols, isHex }) {
  return isHex ? [cols + (rows - 1) / 2, rows * HEX_RISE + 0.29] : [cols, rows];
}

/** What stands on a square or a vertex. @param {any} square */
export function content(square) {
  const owner = square.stone ?? square.piece?.[1] ?? "either";
  if (square === "poison") return el("i", { class: "poison" }, "☠\ufe0e");
  return typeof square !== "string" && el("i", { class: `stone ${owner}` }, square.piece?.[0]);
}

/**
 * The cells that a move changed, as rows and columns. Those of a bar may have been eaten.
 * @param {Grid} before
 * @param {Grid} grid
 * @returns {number[][]}
 */
export function changedCells(before, grid) {
  const [old, now] = [before, grid].map(({ squares }) => squares.map((it) => JSON.stringify(it)));
  const place = (/** @type {number} */ at) => [Math.floor(at / before.cols), at % before.cols];
  if (before.cols === grid.cols || before.squares[0] === "poison") {
    return old.flatMap((square, at) => {
      const [row, col] = place(at);
      const isSame = square === ((col < grid.cols && now[row * grid.cols + col]) || '"gone"');
      return isSame ? [] : [[row, col]];
    });
  }
  // A word has changed its length: its new letters, or those beside the ones that went.
  let [start, end] = [0, 0];
  const shared = Math.min(old.length, now.length);
  while (start < shared && old[start] === now[start]) start += 1;
  while (start + end < shared && old.at(-1 - end) === now.at(-1 - end)) end += 1;
  const reach = start + end === now.length ? 1 : 0;
  return now.flatMap((_, at) =>
    at >= start - reach && at < now.length - end + reach ? [[0, at]] : [],
  );
}

/**
 * @param {Grid} grid
 * @param {import("./spots.js").Spots} spots
 * @param {object} marks
 * @param {boolean} marks.isLabelled
 * @param {number[][]} marks.last As `changedCells` gives them.
 * @param {number[][]} marks.lines
 * @param {NonNullable<import("./spots.js").Overlay["tiles"]>} marks.tiles
 */
export function cells(grid, spots, { isLabelled, last, lines, tiles }) {
  const { cols, squares, isHex } = grid;
  const placeOf = (/** @type {number} */ cell) => [Math.floor(cell / cols), cell % cols];
  const centre = (/** @type {number[]} */ [row, col]) =>
    isHex ? [col + row / 2 + 0.5, row * HEX_RISE + 0.577] : [col + 0.5, row + 0.5];
  const at = (/** @type {number[]} */ place) =>
    `--x: ${centre(place)[0]}; --y: ${centre(place)[1]}`;
  const nameOf = (/** @type {number[]} */ [row, col]) => columnName(col) + (row + 1);
  const [changed, inLine] = [new Set(last.map(String)), new Set(lines.flat())];
  const covered = new Set(tiles.flatMap((tile) => tile.cells));
  const cell = (/** @type {any} */ square, /** @type {number} */ index) => {
    const place = placeOf(index);
    const ground = typeof square === "string" && !covered.has(index) ? square : "empty";
    const isLast = changed.has(String(place)) && !covered.has(index);
    const marks = `${isLast ? " last" : ""}${inLine.has(index) ? " in-line" : ""}`;
    const letters = spots.at(`letter${index}`).map((letter) => {
      const name = `letter${index}=${letter}`;
      return spots.draw(name, spots.words(name) || letter, { class: "letter" }, letter);
    });
    const title = typeof square === "string" ? undefined : letterOf(square);
    const look = { class: `cell is-${ground}${marks}`, style: at(place), title };
    const drawn = spots.draw(`cell=${index}`, nameOf(place), look, content(square));
    const choice = { class: "letters", style: at(place) };
    return letters.length > 0 ? [drawn, el("span", choice, ...letters)] : [drawn];
  };
  const between = spots.at("between").map((pair) => {
    const ends = pair.split(",").map((end) => placeOf(Number(end)));
    const look = {
      class: "between",
      style: at([0, 1].map((it) => (ends[0][it] + ends[1][it]) / 2)),
    };
    return spots.draw(`between=${pair}`, ends.map(nameOf).join(" and "), look);
  });
  const eaten = last.filter(([row, col]) => row >= grid.rows || col >= cols);
  const [rows, allCols] = [0, 1].map((axis) =>
    eaten.reduce((most, it) => Math.max(most, it[axis] + 1), axis ? cols : grid.rows),
  );
  const [width, height] = gridSize({ ...grid, rows, cols: allCols });
  const layer = (/** @type {Element[]} */ shapes) =>
    shapes.length > 0 &&
    svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, ...shapes);
  const points = (/** @type {number[]} */ some) => some.map((it) => centre(placeOf(it)));
  const label = (/** @type {number[]} */ place, /** @type {string} */ text) =>
    el("span", { class: "axis", style: at(place), "aria-hidden": true }, text);
  const out = isHex ? -1.05 : -0.85;
  const labels = [
    ...Array.from({ length: allCols }, (_, col) => label([out, col], columnName(col))),
    ...Array.from({ length: rows }, (_, row) => label([row, out], String(row + 1))),
  ];
  const tile = (/** @type {(typeof tiles)[0]} */ { cells, player }) =>
    piece(points(cells), `${player}${changed.has(String(placeOf(cells[0]))) ? " last" : ""}`);
  const strokes = lines.map(points).filter((line) => isHex || isStraight(line));
  const picture = el(
    "div",
    { class: `cells ${isHex ? "hex" : "grid"}`, style: `--cols: ${width}; --rows: ${height}` },
    layer(isHex ? hexEdges(grid, centre) : []),
    ...(isLabelled ? labels : []),
    ...eaten.map((place) => el("span", { class: "cell is-gone last", style: at(place) })),
  );
  const over = layer([
    ...tiles.map(tile),
    ...strokes.map((line) => svg("polyline", { class: "winning-line", points: line.join(" ") })),
  ]);
  for (const item of [...squares.flatMap(cell), ...(over ? [over] : []), ...between])
    picture.append(item);
  return picture;
}

/** @param {number[][]} points */
function isStraight([[x0, y0], ...rest]) {
  return rest.every(([x, y]) => (x - x0) * (rest[0][1] - y0) === (y - y0) * (rest[0][0] - x0));
}

/**
 * A domino, or any other shape that was laid in one move. Right's have rings for pips.
 * @param {number[][]} centres
 * @param {string} look
 */
function piece(centres, look) {
  const has = (/** @type {number} */ x, /** @type {number} */ y) =>
    centres.some((it) => it[0] === x && it[1] === y);
  const bodies = centres.map(([x, y]) => {
    const [wide, tall] = [Number(has(x + 1, y)), Number(has(x, y + 1))];
    const sizes =
      wide && tall && !has(x + 1, y + 1)
        ? [
            [1, 0],
            [0, 1],
          ]
        : [[wide, tall]];
    return sizes.map(([w, h]) =>
      svg("rect", { x: x - 0.42, y: y - 0.42, width: w + 0.84, height: h + 0.84, rx: 0.14 }),
    );
  });
  const pips = centres.map(([cx, cy]) => svg("circle", { cx, cy, r: 0.12 }));
  const [[x, y], [x2, y2] = []] = centres;
  const [across, down] = [(y2 - y) * 0.3, (x2 - x) * 0.3];
  const bar = `M${(x + x2) / 2 - across} ${(y + y2) / 2 - down}l${2 * across} ${2 * down}`;
  const middle = centres.length === 2 ? [svg("path", { d: bar })] : [];
  return svg("g", { class: `tile ${look}` }, ...bodies.flat(), ...pips, ...middle);
}

/**
 * The edges to join: Left's are solid, and Right's hollow, like their stones.
 * @param {Grid} grid
 * @param {(place: number[]) => number[]} centre
 */
function hexEdges({ rows, cols }, centre) {
  const corner = (/** @type {number[]} */ place, /** @type {number} */ turn) => {
    const [[x, y], angle] = [centre(place), (turn * Math.PI) / 3];
    return [x + 0.577 * Math.sin(angle), y - 0.577 * Math.cos(angle)];
  };
  /** @type {(length: number, place: (at: number) => number[], turns: number[]) => string} */
  const side = (length, place, turns) =>
    Array.from({ length }, (_, at) => turns.map((turn) => corner(place(at), turn)).join(" ")).join(
      " ",
    );
  const rights = [
    side(rows, (it) => [it, 0], [5, 4, 3]),
    side(rows, (it) => [it, cols - 1], [0, 1, 2]),
  ];
  const lefts = [
    side(cols, (it) => [0, it], [5, 0, 1]),
    side(cols, (it) => [rows - 1, it], [4, 3, 2]),
  ];
  const lines = (/** @type {string[]} */ sides, /** @type {string} */ look) =>
    sides.map((points) => svg("polyline", { class: `shore ${look}`, points }));
  const ground = Array.from({ length: rows * cols }, (_, at) => {
    const corners = [0, 1, 2, 3, 4, 5].map((turn) =>
      corner([Math.floor(at / cols), at % cols], turn),
    );
    return `M${corners.join("L")}Z`;
  });
  return [
    ...lines(rights, "right"),
    ...lines(rights, "hollow"),
    ...lines(lefts, "left"),
    svg("path", { class: "comb", d: ground.join("") }),
  ];
}
