// The catalogue, each game with its picture.

import { el, prose } from "../dom.js";
import { ask, show } from "../engine.js";
import { described, listing, opening } from "../game.js";
import { board } from "../parts/board.js";
import { link } from "../state.js";

/** @param {import("../game.js").Entry & {example: string}} entry */
function card(entry) {
  const picture = el("div", { class: "thumbnail" });
  const title = el("h2", {}, el("a", { href: link(opening(entry)) }, entry.name));
  const draw = () => show(picture, async () => [board(await listing(entry.example))]);
  return {
    draw,
    element: el("li", { class: "card" }, picture, title, el("p", {}, ...prose(described(entry)))),
  };
}

export async function gallery() {
  /** @type {ReturnType<typeof card>[]} */
  const cards = (await ask({ request: { command: "games" } })).json.games.map(card);
  const list = el("ul", { class: "cards" }, ...cards.map(({ element }) => element));
  (async () => {
    for (const { draw } of cards) {
      await draw();
      if (!list.isConnected) break;
    }
  })();
  return [
    el("h1", {}, "Games"),
    el("p", { class: "lead" }, "Choose one, and go from play to proof."),
    list,
  ];
}
