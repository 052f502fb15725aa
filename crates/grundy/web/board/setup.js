// Setting up a position by clicking. The draft may be illegal on the way, and the engine says so.

import { button, el, fill, row } from "../dom.js";
import { show } from "../engine.js";
import { board } from "../parts/board.js";
import { readPosition } from "../position.js";
import { draftOf } from "./drafts.js";
import { isOnePile } from "./shapes.js";
import { moveFocus } from "./spots.js";

/** @typedef {import("../position.js").Listing} Listing */

/**
 * @param {import("../game.js").Entry} entry
 * @param {Listing} start
 * @param {(listing: Listing) => void} changed Told each legal position that is drawn.
 * @param {(listing?: Listing) => void} close Told the position to play from, if any.
 */
export function setup(entry, start, changed, close) {
  const stage = el("div", { class: "stage drafting", keydown: moveFocus });
  const [controls, trouble, caption] = [el("div"), el("div"), el("p", { class: "status" })];
  const parts = structuredClone(start.parts ?? []);
  const drafts = parts.map((part) => draftOf(part, entry));
  const written = () =>
    parts
      .map((part, at) => (drafts[at] ? `${entry.name}(${drafts[at].text()})` : part.text))
      .join(" + ");
  /** Edits wait their turn, since one may have to ask the engine. */
  let edits = Promise.resolve();
  const check = (/** @type {(listing: Listing) => void} */ then) =>
    show(trouble, async () => {
      const text = await edits.then(written);
      const listing = await readPosition(text);
      if (text === written() && stage.isConnected) then(listing);
      return [];
    });
  const edit = (/** @type {() => unknown} */ change) => {
    edits = edits.then(change).then(draw, draw);
    check(changed);
  };
  const pileButtons = () => {
    const last = parts.findLastIndex((part, at) => drafts[at] && isOnePile(part));
    if (last < 0 || entry.has_endings) return [];
    const add = () => {
      const pile = { ...structuredClone(parts[last]), like_previous: true };
      pile.fields[0].values = ["3"];
      parts.splice(last + 1, 0, pile);
      drafts.splice(last + 1, 0, draftOf(pile, entry));
    };
    const remove = () => [parts, drafts].forEach((all) => all.splice(last, 1));
    return [
      button("Add a pile", () => edit(add)),
      button("Remove a pile", () => edit(remove), { disabled: drafts.filter(Boolean).length < 2 }),
    ];
  };
  function draw() {
    const named = (/** @type {"spots" | "held"} */ kind) =>
      drafts.flatMap((draft, at) => draft?.[kind]?.().map((spot) => `${at}:${spot}`) ?? []);
    const click = (/** @type {string} */ spot) => {
      const [part, place, value] = spot.split(/[:=]/);
      edit(() => drafts[Number(part)]?.click(place, value));
    };
    const live = new Map(named("spots").map((spot) => [spot, ""]));
    const drawn = { ...start, parts, lines: [], words: "The position that is being set up" };
    fill(stage, board(drawn, { live, click, held: named("held") }));
    fill(caption, el("strong", {}, "Set up a position. "), drafts.find(Boolean)?.instruction);
    const tools = drafts.map((draft, at) => {
      const of = drafts.length > 1 ? ` (piece ${at + 1})` : "";
      const all = Object.entries(draft?.tools() ?? {});
      return all.map(([label, use]) =>
        button(label + of, () => use && edit(use), { disabled: !use }),
      );
    });
    fill(controls, row(...tools.flat(), ...pileButtons()));
  }
  draw();
  const play = button("Play from here", () => check(close), { class: "main" });
  return el(
    "div",
    { class: "match" },
    caption,
    stage,
    controls,
    trouble,
    row(
      play,
      button("Cancel", () => close()),
    ),
  );
}
