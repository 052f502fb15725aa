// Numbers as rows of chips, and rectangles as cakes.

import { el } from "../dom.js";
import { hasChips, MOST_CHIPS, rowsOf, total, without } from "./shapes.js";

/** @typedef {import("./shapes.js").Row} Row */
/** @typedef {import("./spots.js").Spots} Spots */
/** @typedef {import("../position.js").Part} Part */

/** Beside a number that is too large to draw. The other moves are typed. */
const MOST_TARGETS = 5;
const MOST_TRACES = 60;

/**
 * How many chips the last move took from each row that it changed, or added if that is negative.
 * @param {Part} before
 * @param {Part[]} pieces What it left.
 * @returns {(number | undefined)[]} For the rows of all the pieces.
 */
export function losses(before, pieces) {
  const [old, now] = [rowsOf(before), pieces.flatMap(rowsOf)];
  if (old.length === now.length && old.every(({ field }) => field.kind !== "bag")) {
    return now.map(({ size }, at) => Number(old[at].size - size) || undefined);
  }
  const sizes = (/** @type {Row[]} */ rows) => rows.map(({ size }) => size);
  const [gone, come] = [without(old, sizes(now)), without(now, sizes(old))];
  const isOfOne = gone.length === 1 && come.every(hasChips);
  const taken = isOfOne ? Number(gone[0].size - total(sizes(come))) : 0;
  return now.map((row) => (row === come[0] ? taken : come.includes(row) ? 0 : undefined));
}

/**
 * @param {Part} part
 * @param {Spots} spots
 * @param {number} rank How many piles stand before these.
 * @param {(number | undefined)[]} lost As `losses` gives it.
 */
export function pileRows(part, spots, rank, lost) {
  const { fields } = part;
  const hasNames = fields.length > 1 && fields.some(({ kind }) => kind !== "pile");
  const rows = rowsOf(part).map((row) => {
    const isList = ["row", "bag"].includes(row.field.kind);
    const isNamed = hasNames && (!isList || fields.filter((it) => it.kind !== "number").length > 1);
    const name = hasChips(row) || isList ? `pile ${rank + row.index + 1}` : row.field.name;
    const label = el("b", {}, isNamed && el("var", {}, `${row.field.name} `), String(row.size));
    const look = { class: `pile${lost[row.index] === undefined ? "" : " last"}` };
    return el("div", look, label, chipsOf(row, spots, name, lost[row.index] ?? 0));
  });
  const extra = (/** @type {string} */ place, /** @type {string} */ caption, sign = "") => {
    const buttons = sorted(spots.at(place)).map((value) => {
      const name = `${place}=${value}`;
      const label = spots.words(name) || `${caption} ${sign}${value}`;
      return spots.draw(name, label, { class: "target-size" }, sign + value);
    });
    const label = el("b", {}, el("var", {}, caption));
    return (
      buttons.length > 0 && el("div", { class: "pile" }, label, el("div", {}, ...inFives(buttons)))
    );
  };
  return [
    ...(rows.length > 0 ? rows : [el("span", { class: "quiet" }, "no piles")]),
    extra("every", rows.length === 2 ? "both" : "all", "−"),
    extra("new", "new"),
  ];
}

/** @param {string[]} values */
function sorted(values) {
  return values.toSorted((a, b) => (BigInt(a) < BigInt(b) ? -1 : 1));
}

/** They can then be counted at a glance. @param {HTMLElement[]} items */
function inFives(items) {
  return Array.from({ length: Math.ceil(items.length / 5) }, (_, group) =>
    el("span", { class: "five" }, ...items.slice(5 * group, 5 * group + 5)),
  );
}

/**
 * The chips, and then the other sizes that a click can give the row.
 * @param {Row} row
 * @param {Spots} spots
 * @param {string} name
 * @param {number} lost
 */
function chipsOf(row, spots, name, lost) {
  const count = hasChips(row) ? Number(row.size) : 0;
  /** @type {(place: string, at: number | string, look: string, label: string, text?: string) => HTMLElement} */
  const draw = (place, at, look, label, text) => {
    const spot = `${place}${row.index}=${at}`;
    return spots.draw(spot, spots.words(spot) || label, { class: look }, text);
  };
  const hasGaps = spots.at(`gap${row.index}`).length > 0;
  const slots = Array.from({ length: count }, (_, at) =>
    el(
      "span",
      { class: "slot" },
      draw("pile", at, at >= count + lost ? "chip added" : "chip", `chip ${at + 1} of ${name}`),
      spots.has(`link${row.index}=${at}`) &&
        draw("link", at, "pin-link", `pins ${at + 1} and ${at + 2}`),
      spots.has(`gap${row.index}=${at + 1}`) &&
        draw("gap", at + 1, "gap", `after chip ${at + 1} of ${name}`),
    ),
  );
  const sizes = sorted(spots.at(`pile${row.index}`)).filter((size) => BigInt(size) >= count);
  const targets = sizes.slice(row.size > MOST_CHIPS ? -MOST_TARGETS : 0).map((size) => {
    const isRemoval = BigInt(size) === row.size;
    const label = isRemoval ? `remove ${name}` : `make ${name} ${size}`;
    return draw("pile", size, "target-size", label, isRemoval ? "×" : size);
  });
  const traces = hasChips(row) && targets.length === 0 ? Math.min(lost, MOST_TRACES) : 0;
  const faint = Array.from({ length: traces }, () => el("span", { class: "trace" }));
  return el("div", { class: hasGaps && "with-gaps" }, ...inFives([...slots, ...faint, ...targets]));
}

/**
 * It is cut by clicking a line.
 * @param {import("./shapes.js").Cake} cake
 * @param {Spots} spots
 * @param {boolean} isLast
 */
export function cake({ rows, cols }, spots, isLast) {
  const cuts = ["column", "row"].flatMap((place) =>
    sorted(spots.at(place)).map((at) => {
      const label = [`after ${place} ${at}`, spots.words(`${place}=${at}`)].filter(Boolean);
      const look = { class: `cut ${place}-cut`, style: `--at: ${at}` };
      return spots.draw(`${place}=${at}`, label.join(": "), look);
    }),
  );
  const look = { class: `cake${isLast ? " last" : ""}`, style: `--rows: ${rows}; --cols: ${cols}` };
  return el("div", look, ...cuts);
}
