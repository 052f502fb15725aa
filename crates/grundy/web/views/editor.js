// Writing a rule file, with its errors in place and its chart beside it.

import { button, codeBox, download, el, field, row } from "../dom.js";
import { ask, cancel, show } from "../engine.js";
import { opening } from "../game.js";
import { board } from "../parts/board.js";
import { firstEnd, labelOf, layOut, legend } from "../parts/chart.js";
import { link, save, state } from "../state.js";

const FIRST_RULES = `# A move takes 1, 3 or 4 chips.
game chips
position n
move n - k for k in {1, 3, 4}
`;
const TYPING_MS = 300;
const GUIDE = [
  ["game take(limit)", "the name, and any parameters"],
  ["position (a, b)", "the numbers that make a position"],
  ["move (a - k, b) for k in 1..limit", "where a move may go; never below 0"],
  ["move (a, b - 1) if odd(a)", "a move with a condition"],
  ["left (a - 1, b)", "a move for one player; also right"],
  ["move (k, b) and (a - k, b) for k in 1..a - 1", "a move that leaves two games"],
  ["where a >= 1", "which positions exist"],
  ["misere", "whoever cannot move wins"],
  ["position {piles} without 0", "any number of piles; [row] keeps their order"],
  ["move {a, b, ...} -> {a + b, ...}", "a move among them; ... is the rest"],
  ['board ".XO"', "a board with these letters; also word"],
  ['left "X." -> ".X" turned', "a move on it, in any of the four directions"],
  ['left wins when has("XXX" any way)', "a goal; also right wins, mover wins and loses"],
  ["draw when stuck", "a draw; draw when endless allows cycles"],
];

/** @param {string} rules */
async function preview(rules) {
  const [entry] = (await ask({ rules, request: { command: "games" } })).json.games;
  const fields = opening(entry);
  const about = async (/** @type {object} */ request) =>
    ask({ rules, request: { subject: fields.game, ...request }, seconds: 3 });
  const chartTo = async (/** @type {number} */ to) =>
    (await about({ command: "chart", to, piles: Number(fields.piles) || undefined })).json;
  const draw = (/** @type {import("../parts/chart.js").Cell} */ cell) =>
    el("span", { class: `square type-${cell.type}`, title: labelOf(cell) }, cell.type);
  const picture = async () => [
    board((await about({ command: "moves", subject: fields.start })).json),
  ];
  const chart = async () => {
    const { names } = await chartTo(0);
    const json = await chartTo(names.length === 1 && !entry.shape ? 29 : firstEnd(entry, names));
    return [el("h2", {}, `Chart of ${fields.game}`), layOut(json, draw), legend(json)];
  };
  // A game whose chart is too large can still be played.
  const places = [el("div"), el("div")];
  if (entry.shape) await show(places[0], picture, rules);
  await show(places[1], chart, rules);
  return [
    ...places,
    row(
      el("a", { class: "button main", href: link({ ...fields, rules }) }, "Study this game"),
      button("Save the rule file", () => download(`${entry.name}.game`, rules)),
    ),
  ];
}

export async function editor() {
  const place = el("div", { class: "card" });
  const draw = () => show(place, () => preview(box.value), box.value);
  let timer = 0;
  const input = () => {
    save({ rules: box.value });
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!box.isConnected) return;
      cancel();
      draw();
    }, TYPING_MS);
  };
  const box = codeBox("textarea", state.rules || FIRST_RULES, { rows: 10, wrap: "off", input });
  draw();
  const guide = GUIDE.flatMap(([line, meaning]) => [
    el("dt", {}, el("code", {}, line)),
    el("dd", {}, meaning),
  ]);
  return [
    el("h1", {}, "Your rules"),
    el("p", { class: "lead" }, "Name a game, say what a position is, and list the moves."),
    el("div", { class: "editor" }, field("Rules", box), place, el("dl", {}, ...guide)),
  ];
}
