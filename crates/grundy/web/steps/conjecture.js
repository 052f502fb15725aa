// Step 4: say what the pattern is.

import { button, el } from "../dom.js";
import { askGame } from "../game.js";
import { arena, played } from "../parts/arena.js";
import { endOf, outline } from "../parts/chart-size.js";
import { freeParameters, judged } from "../parts/judged.js";
import { builder } from "../parts/menus.js";
import { ownChart, someOf } from "../parts/own-chart.js";
import { Sentence, handedIn, vocabulary } from "../parts/sentence.js";
import { notes, onlyWords, quoted } from "../parts/writing.js";
import { state } from "../state.js";

/** @typedef {import("../game.js").Entry} Entry */
/** @typedef {import("../parts/chart.js").Chart} Chart */
/** @typedef {import("../parts/sentence.js").Reading} Reading */

/** A wider grid goes under the sentence, and not beside it. */
const WIDEST_BESIDE = 8;

/**
 * The cells of the Chart step, if the game has them and they are within reach.
 * @param {Entry} entry
 * @returns {Promise<Chart | undefined>}
 */
async function chartOf(entry) {
  try {
    const shape = await outline(entry);
    const chart = shape && (await askGame("chart", { to: endOf(shape) })).json;
    return chart?.cells.length > 0 ? chart : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(chart?: Chart) => (claim: string) => Promise<Reading>} */
const reader = (chart) => async (claim) =>
  (await askGame("prove", { claim, read: chart?.cells.map(({ at }) => at) ?? [] })).json;

/**
 * A true sentence that leaves positions open is not yet the whole pattern.
 * @param {Entry} entry
 * @param {Chart | undefined} chart
 * @param {{play: import("../parts/judged.js").Play, replace: (text: string) => void}} [actions]
 * @returns {import("../parts/sentence.js").Judge}
 */
function judge(entry, chart, actions) {
  return async (claim, reading) => {
    const { cells = [], read_in_words: words } = reading;
    const meaning = actions ? "Can you say why it is true?" : "";
    const { element, stands } = await judged(
      entry,
      { claim },
      { reading, meaning, play: actions?.play },
    );
    const open = stands ? (chart?.cells.filter((_, at) => cells[at]?.length > 1) ?? []) : [];
    if (open.length === 0) return { content: [element], isDone: stands };
    const isOneWay = /^[^;]* whenever [^;]*$/.test(words);
    const bothWays = () => actions?.replace(words.replace(" whenever ", " exactly when "));
    const gap = el(
      "div",
      { class: "verdict tested" },
      el(
        "p",
        {},
        el("strong", {}, "It is not the whole pattern. "),
        `It does not say who wins at ${someOf(open)}.`,
      ),
      actions && isOneWay && button("Say “exactly when” instead", bothWays),
    );
    // Nobody knows the whole pattern of most games on boards.
    return { content: [element, gap], isDone: Boolean(entry.shape) || !entry.source };
  };
}

/** What a sentence may call things. @type {(entry: Entry, chart?: Chart) => string} */
function naming(entry, chart) {
  const names = state.piles === "any" || entry.shape === "word" ? [] : (chart?.names ?? []);
  const position = names.length > 1 ? `(${names.join(", ")})` : names[0];
  const numbers = freeParameters(entry);
  return [
    position && `A position is called ${position}.`,
    numbers.length > 0 && `It is tested for every value of ${numbers.join(" and ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Entry} entry */
export async function conjecture(entry) {
  const [{ menus, isUntestable }, chart] = await Promise.all([vocabulary(), chartOf(entry)]);
  const own = chart && ownChart(chart);
  if (isUntestable) {
    return [
      el(
        "p",
        {},
        "What pattern do you see? grundy cannot test a sentence about this game, so try yours on small positions with “Who wins?” in the first step.",
      ),
      onlyWords("Your conjecture", "guess", "Conjecture"),
    ];
  }
  const table = arena("counter");
  /** @type {Sentence} */
  const sentence = new Sentence({
    name: "claim",
    label: "Your conjecture",
    prompt: "Who wins, and exactly when?",
    read: reader(chart),
    wasRead: (reading) => own?.lay(reading?.cells),
    judge: judge(entry, chart, { play: table.begin, replace: (text) => sentence.replace(text) }),
    beforeTest: table.close,
  });
  const isBeside =
    chart?.names.length === 2 && chart.cells.every(({ at }) => Math.max(...at) <= WIDEST_BESIDE);
  const writing = el(
    "div",
    {},
    el(
      "p",
      {},
      "What pattern do you see? Say it in a sentence, and grundy will look for a proof or a counterexample. ",
      naming(entry, chart),
    ),
    sentence.form,
    menus && builder(menus, sentence),
    sentence.reading,
    sentence.verdict,
  );
  return [
    el(
      "div",
      { class: "claims" },
      el("div", { class: isBeside ? "beside" : "" }, writing, table.element, own?.element),
      sentence.tries,
      notes("guess"),
    ),
  ];
}

/** @param {Entry} entry */
export async function handIn(entry) {
  const chart = state.claim?.trim() ? await chartOf(entry) : undefined;
  return [
    ...(await handedIn("claim", reader(chart), judge(entry, chart))),
    quoted(state.guess),
    await played("counter"),
  ];
}
