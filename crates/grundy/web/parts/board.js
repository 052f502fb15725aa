// A position as a picture, whose chips, cuts and cells can be clicked and marked.

import { cells, changedCells, gridSize } from "../board/cells.js";
import { drawGraph } from "../board/graph.js";
import { cake, losses, pileRows } from "../board/piles.js";
import { cakeOf, gridOf, hasChips, isOnePile, partsOf, rowsOf } from "../board/shapes.js";
import { limitTabStops, spotsOf } from "../board/spots.js";
import { el } from "../dom.js";

/** @typedef {import("../position.js").Listing} Listing */
/** @typedef {import("../position.js").Part} Part */
/** @typedef {import("../board/spots.js").Overlay} Overlay */
/** @typedef {{element: HTMLElement, size: number[]}} Term Its width and height are in cells. */

/** A longer row of chips wraps. */
const LONGEST_ROW = 20;
/** The room for a picture is about so much wider than high. */
const ASPECT = 1.6;

/**
 * Without an overlay, the picture is only to look at.
 * @param {Listing} listing
 * @param {Overlay} [overlay]
 */
export function board(listing, overlay) {
  const terms = termsOf(listing, overlay);
  const sizes = [terms, ...(overlay?.start ? [termsOf(overlay.start, {})] : [])].map(extent);
  const [across, down] = [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis])));
  const parts = partsOf(listing);
  const chips = parts
    .flatMap(rowsOf)
    .reduce((sum, it) => sum + (hasChips(it) ? Number(it.size) : 0), 0);
  const isPiles = parts.every((part) => part.fields.length > 0 && !cakeOf(part));
  const picture = el(
    "div",
    {
      class: `board${overlay ? " in-play" : ""}${isPiles ? (chips > 100 ? " many-chips" : " few-chips") : ""}`,
      style: `--across: ${across}; --down: ${down}`,
      role: overlay?.live?.size ? "group" : "img",
      "aria-label": listing.words,
    },
    ...terms.map(({ element }) => element),
  );
  limitTabStops(picture);
  return picture;
}

/** The room that they need, if they may wrap. @param {Term[]} terms */
function extent(terms) {
  const area = terms.reduce((sum, { size: [width, height] }) => sum + width * height, 0);
  const [width, height] = [0, 1].map((axis) => Math.max(...terms.map(({ size }) => size[axis])));
  if (terms.length === 1) return [width, height];
  return [Math.max(width, Math.sqrt(area * ASPECT)), Math.max(height, Math.sqrt(area / ASPECT))];
}

/**
 * One for each part, but piles of one game stand together.
 * @param {Listing} listing
 * @param {Overlay} [overlay]
 * @returns {Term[]}
 */
function termsOf(listing, overlay) {
  const [parts, spotsIn] = [partsOf(listing), spotsOf(overlay ?? {})];
  const last = listing.parts?.length ? overlay?.last : undefined;
  const before = last?.before.parts?.[last.move.part];
  const pieces = last ? parts.slice(last.move.part, last.move.part + last.move.leaves.length) : [];
  const lost = before ? losses(before, pieces) : [];
  const margin = overlay ? 1.5 : 0.3;
  /** @type {(part: Part, index: number) => Term} */
  const draw = (part, index) => {
    const [spots, isLast] = [spotsIn(index), pieces.includes(part)];
    const [slab, grid, old] = [cakeOf(part), gridOf(part), isLast && before && gridOf(before)];
    if (slab)
      return { element: cake(slab, spots, isLast), size: [slab.cols + 0.9, slab.rows + 0.9] };
    if (grid) {
      const element = cells(grid, spots, {
        isLabelled: Boolean(overlay),
        last: old ? changedCells(old, grid) : [],
        lines: listing.lines,
        tiles: overlay?.tiles?.filter((tile) => tile.part === index) ?? [],
      });
      return { element, size: gridSize(grid).map((side) => side + margin) };
    }
    if (part.picture?.kind === "graph") {
      const cut =
        isLast && last ? { graph: before?.picture?.of, cell: last.move.cells[0] } : undefined;
      return drawGraph(part.picture.of, spots, cut);
    }
    if (part.fields.length === 0) {
      return { element: el("span", { class: "written" }, part.text), size: [4, 1] };
    }
    const group = [part];
    while (isJoined(parts[index + group.length])) group.push(parts[index + group.length]);
    const rows = group.flatMap((own, rank) => {
      const losing = pieces.includes(own) ? lost.splice(0, rowsOf(own).length) : [];
      const isSpent = own.pins && group.length > 1 && !rowsOf(own)[0].size && !losing[0];
      return isSpent && overlay?.last ? [] : pileRows(own, spotsIn(index + rank), rank, losing);
    });
    const element = el("div", { class: part.pins ? "piles pins" : "piles" }, ...rows);
    return { element, size: pilesSize(group) };
  };
  return parts.flatMap((part, index) => {
    if (isJoined(part)) return [];
    const { element, size } = draw(part, index);
    const isSigned = part.negated && (part.picture || part.fields.length > 0);
    const sign = isSigned ? "−" : index > 0 && !(part.like_previous && cakeOf(part)) && "+";
    const buttons = [];
    for (let at = index; at === index || isJoined(parts[at]); at += 1) {
      buttons.push(...looseMoves(spotsIn(at)));
    }
    const term = el(
      "div",
      { class: "term" },
      sign && el("span", { class: "sign" }, sign),
      element,
      buttons.length > 0 && el("div", { class: "loose" }, ...buttons),
    );
    return { element: term, size: [size[0] + (sign ? 0.8 : 0), size[1]] };
  });
}

/** @param {Part | undefined} part */
function isJoined(part) {
  return Boolean(part?.like_previous && isOnePile(part));
}

/** @param {Part[]} group */
function pilesSize(group) {
  const lengths = group.flatMap(rowsOf).map((row) => (hasChips(row) ? Number(row.size) : 3));
  const chips = lengths.reduce((sum, length) => sum + length, 0);
  const longest = Math.max(LONGEST_ROW, 5 * Math.ceil(Math.sqrt(chips * 2.5) / 5));
  const lines = lengths.reduce((sum, length) => sum + Math.max(Math.ceil(length / longest), 1), 0);
  return [1.08 * Math.min(Math.max(3, ...lengths), longest) + 2, 1.2 * Math.max(lines, 1)];
}

/** Those that touch nothing in the picture, such as a pass. @param {import("../board/spots.js").Spots} spots */
function looseMoves(spots) {
  return spots.at("move").map((rank) => {
    const words = spots.words(`move=${rank}`) ?? "this move";
    return spots.draw(`move=${rank}`, words, { class: "worded" }, words);
  });
}
