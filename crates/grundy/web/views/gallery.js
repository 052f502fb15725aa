// The catalogue, grouped by what a position looks like, each game with its picture.

import { el, fill } from "../dom.js";
import { ask } from "../engine.js";
import { described, opening, title } from "../game.js";
import { board } from "../parts/board.js";
import { listing } from "../position.js";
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
  const picture = el("div", { class: "thumbnail" });
  // With no start in the link, a game in progress is found as it was left.
  const href = link({ ...opening(entry), start: "" });
  const heading = el("h3", {}, el("a", { href }, title(entry)));
  return {
    element: el("li", { class: "card" }, picture, heading, el("p", {}, described(entry))),
    draw: async () => entry.start && fill(picture, board(await listing(entry.start))),
  };
}

export async function gallery() {
  /** @type {Entry[]} */
  const entries = (await ask({ request: { command: "games" } })).json.games;
  const groups = GROUPS.map(([group, heading]) => ({
    heading,
    cards: entries.filter((entry) => entry.group === group).map(card),
  })).filter(({ cards }) => cards.length > 0);
  const sections = groups.map(({ heading, cards }) => {
    const list = el("ul", { class: "cards" }, ...cards.map(({ element }) => element));
    return el("section", {}, el("h2", {}, heading), list);
  });
  const all = el("div", { class: "gallery", "aria-busy": true }, ...sections);
  // The cards come at once, and their pictures follow. A game can be chosen without its picture.
  (async () => {
    for (const { draw } of groups.flatMap(({ cards }) => cards)) {
      await draw().catch(() => {});
      if (!all.isConnected) break;
    }
    all.removeAttribute("aria-busy");
  })();
  return [
    el("h1", {}, "Games"),
    el("p", { class: "lead" }, "Choose one, and go from play to proof."),
    all,
  ];
}
