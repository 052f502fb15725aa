// A game tree, as far as it is unfolded, and its drawing, which fits its box.

import { cakeOf, isOnePile, partsOf } from "../board/shapes.js";
import { el, scroller } from "../dom.js";
import { unordered } from "../game.js";
import { board } from "./board.js";

/** @typedef {import("../position.js").Listing} Listing */
/**
 * @typedef {object} Branch
 * @property {Listing} here
 * @property {string} path The root is "0", and its second option "0.1".
 * @property {string} mover Who moved here, if the players' moves differ.
 * @property {string} remark Why play stops here, if a rule says so.
 * @property {boolean} hasMoves
 * @property {Branch[]} children
 */

export const MOST_NODES = 300;

/**
 * Of moves that leave the same parts in another order, one stands for all.
 * @param {Listing} here
 */
function optionsOf(here) {
  const players = /** @type {const} */ (["left", "right"]).slice(0, here.impartial ? 1 : 2);
  return players.flatMap((player) => {
    const distinct = new Map(here[player].map((move) => [unordered(move.to), move.to]));
    return [...distinct.values()].map((to) => ({ to, mover: here.impartial ? "" : player }));
  });
}

/**
 * Grows level by level, so that a tree that is too large loses its lowest branches.
 * @param {string} root
 * @param {(path: string) => boolean} isOpen
 * @param {(position: string) => Promise<Listing>} listed
 * @returns {Promise<{nodes: Branch[], isCut: boolean}>} The root is first.
 */
export async function grow(root, isOpen, listed) {
  /** @type {Branch[]} */
  const nodes = [];
  /** @type {{to: string, mover: string, path: string, above: string[], parent?: Branch}[]} */
  const waiting = [{ to: root, mover: "", path: "0", above: [] }];
  let isCut = false;
  for (const { to, mover, path, above, parent } of waiting) {
    const here = await listed(to);
    const isRepeat = above.includes(unordered(here.position));
    const options = isRepeat ? [] : optionsOf(here);
    const ending = here.ending.left === here.ending.right && here.ending.left;
    const remark = ending || (isRepeat ? "again" : "");
    const node = { here, path, mover, remark, hasMoves: options.length > 0, children: [] };
    nodes.push(node);
    parent?.children.push(node);
    if (!isOpen(path)) continue;
    const line = [...above, unordered(here.position)];
    if (waiting.length + options.length > MOST_NODES) isCut = true;
    else
      waiting.push(
        ...options.map((it, at) => ({ ...it, path: `${path}.${at}`, above: line, parent: node })),
      );
  }
  return { nodes, isCut };
}

/** Piles of one game go by their sizes, and all else by its picture. @param {Listing} here */
export function face(here) {
  const parts = partsOf(here);
  const isNumbers = parts.every(
    (it, at) =>
      it.fields.length > 0 && !cakeOf(it) && !it.negated && (at === 0 || it.like_previous),
  );
  if (!isNumbers) return el("div", { class: "small" }, board(here));
  const sizes = parts.map((it) => it.fields.flatMap(({ values }) => values).join(", ") || "0");
  return el("b", {}, sizes.join(parts.every(isOnePile) ? ", " : " + "));
}

/**
 * Options stand side by side while there is room, and from there down one above another.
 * @param {HTMLElement} box
 */
export function fit(box) {
  const lists = [...box.querySelectorAll(/** @type {"ul"} */ (".tree ul"))];
  const depths = lists.map((list) => Number(list.dataset.depth));
  // A trial that shortened the page would scroll it.
  box.style.minHeight = `${box.offsetHeight}px`;
  for (let from = Math.max(0, ...depths) + 1; from > 0; from -= 1) {
    lists.forEach((list, at) => list.classList.toggle("stacked", depths[at] >= from));
    if (box.scrollWidth <= box.clientWidth) break;
  }
  box.style.minHeight = "";
}

/**
 * @param {Branch} root
 * @param {(node: Branch) => import("../dom.js").Child[]} marks What follows a node's picture.
 */
export function drawing(root, marks) {
  /** @returns {HTMLElement} */
  const item = (/** @type {Branch} */ node) => {
    const { mover, remark, children, path } = node;
    const card = el(
      "div",
      { class: "node", "data-path": path },
      mover && el("small", {}, mover === "left" ? "Left" : "Right"),
      face(node.here),
      remark && el("small", {}, remark),
      el("span", { class: "marks" }, ...marks(node)),
    );
    const depth = path.split(".").length;
    return el(
      "li",
      { class: mover && `by-${mover}` },
      card,
      children.length > 0 && el("ul", { "data-depth": depth }, ...children.map(item)),
    );
  };
  const box = scroller("The game tree", el("ul", { class: "tree" }, item(root)));
  let width = 0;
  new ResizeObserver(() => {
    if (box.clientWidth === width) return;
    width = box.clientWidth;
    requestAnimationFrame(() => fit(box));
  }).observe(box);
  return box;
}
