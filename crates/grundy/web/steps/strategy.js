// Step 5: say how to win, and try it.

import { button, el, row } from "../dom.js";
import { show } from "../engine.js";
import { askGame, positionAt } from "../game.js";
import { arena, played } from "../parts/arena.js";
import { outline } from "../parts/chart-size.js";
import { judged } from "../parts/judged.js";
import { builder } from "../parts/menus.js";
import { judgeMirror, mirrorTrial } from "../parts/mirror.js";
import { Sentence, handedIn, isRefused, vocabulary } from "../parts/sentence.js";
import { notes, onlyWords, quoted } from "../parts/writing.js";
import { state } from "../state.js";

/** @typedef {import("../game.js").Entry} Entry */
/** @typedef {import("../parts/sentence.js").Judge} Judge */

/** The types that a player wins by starting, with that player. @type {Record<string, import("../game.js").Player>} */
const WINNERS = { N: "left", L: "left", NHat: "left", R: "right", NCheck: "right" };

/** Starts that the first player wins, among those of a chart that are far from the end. @param {Entry} entry */
async function winnable(entry) {
  const shape = await outline(entry);
  if (!shape) return [];
  const { names, first, isUp } = shape;
  const isSearched = !entry.source && names.length === 2;
  const to = first + (isSearched ? 0 : entry.shape === "board" ? 1 : 2);
  /** @type {import("../parts/chart.js").Cell[]} */
  const cells = (await askGame("chart", { to })).json.cells;
  return cells
    .filter(
      ({ at, type }) => type in WINNERS && Math.min(...at) > 0 && Math.max(...at) > to / 2 !== isUp,
    )
    .map((cell) => ({ start: positionAt(entry, cell), first: WINNERS[cell.type] }));
}

/**
 * @param {Entry} entry
 * @param {ReturnType<typeof arena>} table
 */
function practice(entry, table) {
  const trouble = el("div");
  const deal = async () => {
    const all = await winnable(entry).catch(() => []);
    const fresh = all.length > 1 ? all.filter(({ start }) => start !== state.trial) : all;
    const dealt = fresh[Math.floor(Math.random() * fresh.length)];
    const note = dealt
      ? "You start, and you can win. Follow your strategy: grundy punishes any slip."
      : "No chart shows a position to win here, so this is the usual start.";
    table.begin(dealt?.start ?? state.start, { first: dealt?.first, note });
    return [];
  };
  return [row(button("Play from a winning position", () => show(trouble, deal))), trouble];
}

/** A strategy may name each pile, so one for any number is read, and else judged, for three. */
const somePiles = () => (state.piles === "any" ? { piles: 3 } : {});

/** @param {string} strategy */
export async function readStrategy(strategy) {
  return (await askGame("prove", { strategy, read: [], ...somePiles() })).json;
}

/** @type {(entry: Entry, play?: import("../parts/judged.js").Play) => Judge} */
const judge = (entry, play) => async (strategy, reading) => {
  if (reading.is_mirror) return judgeMirror(play)(strategy, reading);
  const meaning = "From every start that can be won, your strategy makes a winning move.";
  const extras = { reading, meaning, play };
  const { element, stands } = await judged(entry, { strategy }, extras).catch((error) => {
    if (state.piles !== "any" || !isRefused(error)) throw error;
    return judged(entry, { strategy, ...somePiles() }, extras);
  });
  return { content: [element], isDone: stands };
};

/** @param {Entry} entry */
export async function strategy(entry) {
  const { menus, mirrors, isUntestable } = await vocabulary(somePiles());
  const table = arena("trial");
  const asked = "How would you tell a friend to win?";
  const conjecture = quoted(state.claim || state.guess, "Your conjecture");
  if (isUntestable || menus?.moves === null) {
    const limit = mirrors ? "can test only a mirror" : "cannot read a strategy";
    const page = el(
      "div",
      { class: "claims" },
      el("p", {}, `${asked} grundy ${limit} for this game, so try yours in play.`),
      conjecture,
      onlyWords("Your strategy", "advice", "Strategy"),
      ...(mirrors ? mirrorTrial(mirrors, readStrategy, table) : []),
      ...practice(entry, table),
      table.element,
    );
    return [page];
  }
  const sentence = new Sentence({
    name: "strategy",
    label: "Your strategy",
    prompt: "Which move do you make, or what do you leave?",
    read: readStrategy,
    judge: judge(entry, table.begin),
    beforeTest: table.close,
  });
  const how = "Say it in a sentence, or list cases: “if …, …; if …, …; otherwise …”.";
  return [
    el(
      "div",
      { class: "claims" },
      el("p", {}, `${asked} ${how}`),
      conjecture,
      sentence.form,
      menus && builder(menus, sentence),
      sentence.reading,
      sentence.verdict,
      table.element,
      ...practice(entry, table),
      sentence.tries,
      notes("advice"),
    ),
  ];
}

/** @param {Entry} entry */
export async function handIn(entry) {
  return [
    ...(await handedIn("strategy", readStrategy, judge(entry))),
    quoted(state.advice),
    await played("trial"),
  ];
}
