// Steps 4 to 6: the conjecture, the strategy and the proof.

import {
  button,
  codeBox,
  download,
  el,
  field,
  fill,
  form,
  fromEngine,
  row,
  scroller,
} from "../dom.js";
import { show } from "../engine.js";
import { askGame, gameName, positionAt } from "../game.js";
import { firstEnd } from "../parts/chart.js";
import { Match } from "../parts/match.js";
import { save, state } from "../state.js";

/** The types that a player wins by starting, with that player if it must be Right. */
const WINNERS = new Map(Object.entries({ N: "", L: "", NHat: "", R: "right", NCheck: "right" }));

/**
 * A box for the student's own words.
 * @param {string} label
 * @param {string} name The field of the link.
 * @param {number} rows
 */
function ownWords(label, name, rows) {
  /** @type {HTMLTextAreaElement} */
  const box = el("textarea", { rows, input: () => save({ [name]: box.value }) }, state[name]);
  return field(label, box);
}

/** @param {import("../engine.js").Reply} reply */
function verdict({ json, text }) {
  const page = fromEngine(text);
  page.classList.add(`is-${json.status}`);
  return scroller("grundy's answer", page);
}

/**
 * A place for a game against grundy in which the student starts.
 * @param {string} name The field of the link that holds its start.
 */
function arena(name) {
  const element = el("div");
  const draw = () => {
    const first = state[`${name}First`] === "right" ? "right" : "left";
    const computer = first === "left" ? "right" : "left";
    fill(
      element,
      state[name] &&
        new Match({ field: `${name}Moves`, start: state[name], first, computer }).element,
    );
  };
  const begin = (/** @type {string} */ start, first = "") => {
    save({ [name]: start, [`${name}Moves`]: "", [`${name}First`]: first });
    draw();
    if (start) element.scrollIntoView({ block: "nearest" });
  };
  draw();
  return { element, begin };
}

/**
 * The position of a counterexample.
 * @param {import("../game.js").Entry} entry
 * @param {Record<string, string>} found
 */
function startOf(entry, found) {
  const picture =
    entry.shape === "board" || entry.shape === "word" ? found[entry.shape] : undefined;
  return positionAt(entry, { at: Object.values(found), word: picture });
}

/**
 * A formula that the prover judges. Its counterexample can be played out.
 * @param {import("../game.js").Entry} entry
 * @param {"claim" | "strategy"} name The option of the request, and the field of the link.
 * @param {string} label
 * @param {ReturnType<typeof arena>} table
 */
function judged(entry, name, label, table) {
  /** @type {HTMLInputElement} */
  const box = codeBox("input", state[name] ?? "", {
    required: true,
    input: () => save({ [name]: box.value }),
  });
  const place = el("div", { "aria-live": "polite" });
  const answer = async () => {
    const reply = await askGame("prove", { [name]: box.value, format: "html" });
    const { status, counterexample } = reply.json;
    const playIt = () => table.begin(startOf(entry, counterexample));
    if (status === "proved") {
      const proof = el("details", {}, el("summary", {}, "Show the proof"), verdict(reply));
      return [el("p", { class: "status right" }, "✓ Proved, for every size."), proof];
    }
    return [
      verdict(reply),
      counterexample && button("Play out the counterexample", playIt, { class: "main" }),
    ];
  };
  const submit = () => {
    save({ [`${name}Judged`]: box.value });
    table.begin("");
    show(place, answer, box.value);
  };
  if (state[name] && state[`${name}Judged`] === state[name]) show(place, answer, box.value);
  return [form(submit, field(label, box), el("button", { class: "main" }, "Test it")), place];
}

/** @param {import("../game.js").Entry} entry */
async function namesOf({ source, shape }) {
  const isCoded = state.game.includes("code=");
  /** @type {string[]} */
  const names = source || isCoded ? (await askGame("chart", { to: 0 })).json.names : [];
  return state.piles === "any" || (shape === "word" && names[0] === "word") ? [] : names;
}

/** @param {import("../game.js").Entry} entry */
export async function conjecture(entry) {
  const [names, table] = [await namesOf(entry), arena("counter")];
  if (names.length === 0) {
    return [
      el(
        "p",
        {},
        "What pattern do you see? Say it in your own words. The last step shows what grundy can prove.",
      ),
      ownWords("Your conjecture", "guess", 4),
    ];
  }
  const [one, other] = names;
  const examples = other
    ? [`P iff ${one} == 2 * ${other}`, `N iff ${one} % 5 < ${other} % 5`]
    : [`P iff ${one} % 5 == 1`, `N iff ${one} % 6 in {1, 4}`];
  return [
    el(
      "p",
      {},
      "What pattern does your chart show? grundy will prove it for every size, or find where it fails.",
    ),
    el(
      "p",
      { class: "quiet" },
      "Write it like ",
      el("code", {}, examples[0]),
      " or ",
      el("code", {}, examples[1]),
      ". Here “iff” is “if and only if”, and % gives the remainder.",
    ),
    ...judged(entry, "claim", "Your conjecture", table),
    table.element,
  ];
}

/** @param {import("../game.js").Entry} entry */
export async function strategy(entry) {
  const [names, table, trouble] = [await namesOf(entry), arena("trial"), el("div")];
  /** @returns {Promise<import("../dom.js").Child[]>} */
  const deal = async () => {
    const axes = state.piles === "any" ? ["n1", "n2", "n3"] : names;
    const to = axes.length > 0 ? firstEnd(entry, axes) + (entry.shape === "board" ? 1 : 2) : 4;
    /** @type {import("../parts/chart.js").Cell[]} */
    const cells = await askGame("chart", { to }).then(
      ({ json }) => json.cells,
      () => [],
    );
    const winnable = cells.filter(
      ({ at, type }) => WINNERS.has(type) && Math.min(...at) > 0 && Math.max(...at) > to / 2,
    );
    const cell = winnable[Math.floor(Math.random() * winnable.length)];
    table.begin(cell ? positionAt(entry, cell) : state.start, cell && WINNERS.get(cell.type));
    return [
      !cell && el("p", {}, "No chart shows a position to win here, so this is the usual start."),
    ];
  };
  const example =
    names.length === 1 ? `${names[0]} - 1` : `(${names[0]} - 1, ${names.slice(1).join(", ")})`;
  const formula = () => [
    el(
      "p",
      { class: "quiet" },
      "Or give the position to move to, like ",
      el("code", {}, example),
      ", to test it at every size.",
    ),
    ...judged(entry, "strategy", "Move to", table),
  ];
  return [
    el(
      "p",
      {},
      "How would you tell a friend to win? Then follow your own advice: grundy punishes any slip.",
    ),
    ownWords("Your strategy", "advice", 3),
    row(button("Play from a winning position", () => show(trouble, deal), { class: "main" })),
    trouble,
    table.element,
    ...(names.length > 0 && !entry.shape ? formula() : []),
  ];
}

export async function proof() {
  const [place, trouble] = [el("div", { "aria-live": "polite" }), el("div")];
  const draw = () =>
    show(place, async () => [
      state.proofShown && verdict(await askGame("prove", { format: "html" })),
    ]);
  const toggle = () => {
    save({ proofShown: state.proofShown ? "" : "yes" });
    draw();
  };
  const sheet = (/** @type {boolean} */ answers) => () =>
    show(trouble, async () => {
      const { json } = await askGame("worksheet", { answers });
      download(`${gameName()}-${answers ? "answers" : "worksheet"}.html`, json.html);
      return [];
    });
  draw();
  return [
    el(
      "p",
      {},
      "Why is it so at every size? Show that the winner always has the move that the strategy asks for, and that play ends.",
    ),
    ownWords("Your proof", "proof", 6),
    row(
      button("Show or hide grundy's proof", toggle, { class: "main" }),
      button("Save a worksheet", sheet(false)),
      button("Save its answers", sheet(true)),
    ),
    trouble,
    place,
  ];
}
