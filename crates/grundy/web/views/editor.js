// Writing a rule file, with its errors in place and its chart beside it.

import { button, codeBox, el, field, row } from "../dom.js";
import { download } from "../download.js";
import { ask, cancel, show } from "../engine.js";
import { described, opening, startFor, typeName } from "../game.js";
import { board } from "../parts/board.js";
import { firstEnd, layOut, legend, nameOf } from "../parts/chart.js";
import { EXAMPLES, guide } from "../parts/rule-guide.js";
import { discard, go, link, save, state } from "../state.js";

/** @typedef {import("../game.js").Entry} Entry */

const TYPING_MS = 300;
const PREVIEW_SECONDS = 3;
/** How many cells the chart of one pile has. */
const ROW = 30;

/**
 * The game, if it can be played.
 * @param {string} rules
 * @returns {Promise<Entry>}
 */
async function read(rules) {
  const [entry] = (await ask({ rules, request: { command: "games" } })).json.games;
  return { ...entry, start: await startFor(entry, entry.game) };
}

/**
 * With no start, so that a game in progress is found as it was left.
 * @param {Entry} entry
 * @param {string} rules
 */
function studyOf(entry, rules) {
  return { ...opening(entry), start: "", rules };
}

/**
 * The start and the chart fill in when they are ready. A game whose chart is too large can
 * still be played.
 * @param {Entry} entry
 * @param {string} rules
 */
function preview(entry, rules) {
  const about = async (/** @type {object} */ request) =>
    (await ask({ rules, request, seconds: PREVIEW_SECONDS })).json;
  const piles = Number(opening(entry).piles) || undefined;
  const chartOf = (/** @type {number} */ from, /** @type {number} */ to) =>
    about({ command: "chart", subject: entry.game, from, to, piles });
  const draw = (/** @type {import("../parts/chart.js").Cell} */ cell) =>
    el("span", { class: `square type-${cell.type}`, title: nameOf(cell) }, typeName(cell.type));
  const start = about({ command: "moves", subject: entry.start });
  const picture = async () => {
    const listing = await start;
    return [el("p", { class: "quiet" }, `Play starts from ${listing.words}.`), board(listing)];
  };
  const chart = async () => {
    const [{ numbers }, { names }] = await Promise.all([start, chartOf(0, 0)]);
    const isRow = names.length === 1 && !entry.shape;
    // The legal positions may begin far from 0.
    const from = isRow ? Math.max(0, Number(numbers[0]?.[0] ?? 0) - ROW + 1) : 0;
    const json = await chartOf(from, isRow ? from + ROW - 1 : firstEnd(entry, names));
    if (json.cells.length === 0) return [];
    return [el("h3", {}, `Chart of ${entry.title}`), layOut(json, draw), legend(json)];
  };
  const places = [picture, chart].map((make) => {
    const place = el("div");
    show(place, make, rules);
    return place;
  });
  return [el("h2", {}, entry.title), el("p", {}, described(entry)), ...places];
}

export async function editor() {
  const place = el("section", { class: "card", "aria-label": "Preview" });
  let timer = 0;
  /**
   * Reads the rules as they are now, and not as the preview has them.
   * @param {(entry: Entry, rules: string) => void} [then]
   */
  const draw = (then) => {
    const rules = box.value;
    clearTimeout(timer);
    cancel();
    const make = async () => {
      const entry = await read(rules);
      if (rules !== box.value || state.view !== "editor") return [];
      study.href = link(studyOf(entry, rules));
      then?.(entry, rules);
      return state.view === "editor" ? preview(entry, rules) : [];
    };
    return show(place, make, rules);
  };
  const changed = () => {
    study.href = link({ view: "editor" });
    box.rows = Math.min(Math.max(box.value.split("\n").length + 1, 10), 30);
    clearTimeout(timer);
    timer = setTimeout(() => box.isConnected && draw(), TYPING_MS);
  };
  const input = () => {
    save({ rules: box.value });
    changed();
  };
  const startFrom = (/** @type {string} */ rules) => {
    if (EXAMPLES.some(([, example]) => example === box.value)) save({ rules });
    else discard("Replaced your rules with an example", { rules });
    box.value = rules;
    changed();
    draw();
  };
  const click = async (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    await draw((entry, rules) => go(studyOf(entry, rules)));
    place.querySelector(".error")?.scrollIntoView({ block: "nearest" });
  };
  // Rules with a mistake in them are worth saving too.
  const keep = () =>
    download(`${box.value.match(/^\s*game\s+([\p{L}\w-]+)/imu)?.[1] ?? "rules"}.game`, box.value);

  const box = codeBox("textarea", state.rules || EXAMPLES[0][1], { wrap: "off", input });
  const study = el("a", { class: "button main", click }, "Study this game");
  changed();
  draw();
  return [
    el("h1", {}, "Your rules"),
    el("p", { class: "lead" }, "Name a game, say what a position is, and list the moves."),
    el(
      "div",
      { class: "row starters", role: "group", "aria-label": "Examples" },
      el("span", { class: "quiet" }, "Start from:"),
      ...EXAMPLES.map(([label, text]) =>
        button(label, () => startFrom(text), { class: "example" }),
      ),
    ),
    el(
      "div",
      { class: "editor" },
      el("div", {}, field("Rules", box), row(study, button("Save the rule file", keep))),
      place,
    ),
    guide(),
  ];
}
