// The catalogue, grouped by what a position looks like, each game with its picture.

import { el } from "../dom.js";
import { ask } from "../engine.js";
import { described, opening } from "../game.js";
import { drawThumbnails, thumbnail } from "../parts/thumbnail.js";
import { link } from "../state.js";

/** @typedef {import("../game.js").Entry} Entry */

/** @type {[Entry["group"], string][]} */
const GROUPS = [
  ["piles", "Piles"],
  ["rows", "Rows and words"],
  ["boards", "Boards"],
  ["graphs", "Graphs"],
  ["other", "Other games"],
];

/** @param {Entry} entry */
function card(entry) {
  // With no start in the link, a game in progress is found as it was left.
  const href = link({ ...opening(entry), start: "" });
  const heading = el("h3", {}, el("a", { href }, entry.title));
  const text = el("p", {}, described(entry));
  return el("li", { class: "card" }, thumbnail(entry.start), heading, text);
}

export async function gallery() {
  /** @type {Entry[]} */
  const entries = (await ask({ request: { command: "games" } })).json.games;
  const groups = GROUPS.map(([group, heading]) => ({
    heading,
    cards: entries.filter((entry) => entry.group === group).map(card),
  })).filter(({ cards }) => cards.length > 0);
  const sections = groups.map(({ heading, cards }) => {
    const list = el("ul", { class: "cards" }, ...cards);
    return el("section", {}, el("h2", {}, heading), list);
  });
  const all = el("div", { class: "gallery" }, ...sections);
  drawThumbnails(all);
  return [
    el("h1", {}, "Games"),
    el("p", { class: "lead" }, "Choose one, and go from play to proof."),
    all,
  ];
}
