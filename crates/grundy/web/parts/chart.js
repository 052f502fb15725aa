// A chart's cells, laid out as a row, a grid, or a series of grids.

import { el, scroller } from "../dom.js";
import { MEANINGS, typeName, types } from "../game.js";

/** @typedef {{label: string, type: string, value?: string}} Target */
/** @typedef {{position: string, left: Target[], right: Target[], reason: string}} Working */
/** @typedef {{at: number[], word?: string, type: string, value?: string, working: Working}} Cell */
/** @typedef {{names: string[], impartial: boolean, may_draw: boolean, cells: Cell[]}} Chart */

/** @param {Cell} cell */
export function labelOf({ at, word }) {
  if (word !== undefined) return word || '""';
  return at.length === 1 ? String(at[0]) : `(${at.join(", ")})`;
}

/** As a sentence has it. @param {Cell} cell */
export function nameOf(cell) {
  return cell.word === "" ? "the empty row" : labelOf(cell);
}

/** @param {Parameters<typeof types>[0]} game */
export function legend(game) {
  const key = (/** @type {string} */ type) =>
    el("li", {}, el("span", { class: `badge type-${type}` }, typeName(type)), ` ${MEANINGS[type]}`);
  return el("ul", { class: "legend" }, ...types(game).map(key));
}

/**
 * @param {Chart} chart
 * @param {(cell: Cell) => HTMLElement} draw
 */
export function layOut({ names, cells }, draw) {
  if (names.length === 1) {
    const column = (/** @type {Cell} */ cell) =>
      el("div", {}, el("small", {}, cell.word === "" ? "none" : labelOf(cell)), draw(cell));
    return el("div", { class: "strip" }, ...cells.map(column));
  }
  /** @type {Map<string, Cell[]>} */
  const grids = new Map();
  for (const cell of cells) {
    const heading = names
      .slice(2)
      .map((name, index) => `${axisName(name)} = ${cell.at[index + 2]}`)
      .join(", ");
    grids.set(heading, [...(grids.get(heading) ?? []), cell]);
  }
  const drawn = [...grids].map(([heading, own]) => grid(names, heading, own, draw));
  return scroller("The chart", el("div", { class: "grids" }, ...drawn));
}

/** @param {string} name */
function axisName(name) {
  return name.replace(/^n(\d+)$/, "pile $1").replace(/^cols$/, "columns");
}

/**
 * A board's cell lies where the board's far corner would: rows go down, and columns across.
 * Other grids are Cartesian.
 * @param {string[]} names
 * @param {string} heading
 * @param {Cell[]} cells
 * @param {(cell: Cell) => HTMLElement} draw
 */
function grid(names, heading, cells, draw) {
  const rowAxis = names.slice(0, 2).findIndex((name) => /^(rows|height)$/i.test(name));
  const isBoard = rowAxis >= 0;
  const [x, y] = rowAxis === 0 ? [1, 0] : [0, 1];
  const [across, along] = [x, y].map((axis) =>
    [...new Set(cells.map((cell) => cell.at[axis]))].sort((one, other) => one - other),
  );
  const at = new Map(cells.map((cell) => [`${cell.at[x]} ${cell.at[y]}`, cell]));
  const lines = along.map((number) => {
    const own = across
      .map((other) => at.get(`${other} ${number}`))
      .map((cell) => el("td", {}, cell && draw(cell)));
    return el("tr", {}, el("th", { scope: "row" }, String(number)), ...own);
  });
  const numbers = across.map((number) => el("th", { scope: "col" }, String(number)));
  const scale = el("tr", {}, el("td"), ...numbers);
  const axes = `${axisName(names[x])} across, ${axisName(names[y])} ${isBoard ? "down" : "up"}`;
  return el(
    "table",
    { class: "chart" },
    el("caption", {}, heading && el("b", {}, heading), axes),
    el("tbody", {}, ...(isBoard ? [scale, ...lines] : [...lines.reverse(), scale])),
  );
}

/**
 * How far a first chart goes.
 * @param {import("../game.js").Entry} entry
 * @param {string[]} names Those of a position's numbers.
 */
export function firstEnd({ shape, source }, names) {
  if (shape === "word") return names[0] === "word" ? 3 : 10;
  if (shape === "board") return 3;
  if (!source && names.length === 2) return 4;
  return [15, 7, 3][names.length - 1] ?? 2;
}
