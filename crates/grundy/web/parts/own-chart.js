// The student's own chart, with a conjecture laid over it. It never shows the right answers.

import { el, fill } from "../dom.js";
import { typeName } from "../game.js";
import { marks } from "../state.js";
import { labelOf, layOut, nameOf } from "./chart.js";
import { RESULTS } from "./counterexample.js";

/** @typedef {import("./chart.js").Cell} Cell */

const MOST_NAMED = 5;

/** The first few, as “2, 4 and 8”. @param {Cell[]} cells */
export function someOf(cells) {
  const names = cells.slice(0, MOST_NAMED).map(nameOf);
  if (cells.length > MOST_NAMED) names[MOST_NAMED - 1] = "others";
  const last = names.pop();
  return names.length > 0 ? `${names.join(", ")} and ${last}` : `${last}`;
}

/** A Grundy value says who wins, too. */
function ownMarks() {
  const byValue = [...marks("values")].map(([at, it]) => [at, it === "0" ? "P" : "N"]);
  return new Map([.../** @type {[string, string][]} */ (byValue), ...marks("chart")]);
}

/** @type {(look: string, letter: string, words: string) => HTMLElement} */
function key(look, letter, words) {
  return el("li", {}, el("span", { class: `square ${look}`, "aria-hidden": true }, letter), words);
}

/**
 * @param {import("./chart.js").Chart} chart
 * @returns {{element: HTMLElement, lay: (allowed?: string[][]) => void}}
 *   `lay` takes the types that the conjecture allows at each cell.
 */
export function ownChart(chart) {
  const [own, picture, summary] = [ownMarks(), el("div"), el("p", { role: "status" })];
  const markOf = (/** @type {Cell} */ cell) => own.get(labelOf(cell)) ?? "";
  const marked = chart.cells.filter(markOf);

  /** @param {string[][]} [allowed] */
  function lay(allowed) {
    const said = new Map(chart.cells.map((cell, at) => [cell, allowed?.[at]]));
    const only = (/** @type {Cell} */ cell) =>
      said.get(cell)?.length === 1 ? `${said.get(cell)}` : "";
    const differs = (/** @type {Cell} */ cell) =>
      Boolean(markOf(cell)) && said.get(cell)?.includes(markOf(cell)) === false;
    const square = (/** @type {Cell} */ cell) => {
      const [mark, claimed] = [markOf(cell), only(cell)];
      const fit = differs(cell) ? "differs" : claimed && (mark ? "agrees" : "foretold");
      const says = claimed ? typeName(claimed) : differs(cell) ? "otherwise" : "nothing";
      const words = `${nameOf(cell)}: ${mark ? `you marked ${typeName(mark)}` : "not marked"}`;
      return el(
        "span",
        {
          class: `square type-${mark || claimed} ${fit}`,
          role: "img",
          "aria-label": allowed ? `${words}, and the sentence says ${says}` : words,
        },
        typeName(mark || claimed),
      );
    };
    const [apart, spoken] = [marked.filter(differs), marked.filter(only)];
    const isForetold = chart.cells.some((cell) => !markOf(cell) && only(cell));
    const shown = new Set(chart.cells.map((cell) => markOf(cell) || only(cell)));
    const types = Object.entries(RESULTS).filter(([type]) => shown.has(type));
    const keys = [
      ...types.map(([type, words]) => key(`type-${type}`, typeName(type), words)),
      spoken.some((it) => !differs(it)) && key("agrees", "", "your mark, and the sentence agrees"),
      apart.length > 0 && key("differs", "", "your mark, but the sentence differs"),
      isForetold && key("foretold", "", "not marked: what the sentence says"),
    ];
    fill(
      picture,
      layOut(chart, square),
      keys.some(Boolean) && el("ul", { class: "legend" }, ...keys),
    );
    fill(summary, comparison(Boolean(allowed), apart, spoken));
    summary.className = apart.length > 0 ? "wrong" : "quiet";
  }

  /** @type {(isRead: boolean, apart: Cell[], spoken: Cell[]) => string} */
  function comparison(isRead, apart, spoken) {
    if (marked.length === 0)
      return "Mark cells in the Chart step, to compare them with your sentence.";
    if (!isRead) return "Your sentence will be laid over these marks.";
    if (apart.length > 0) return `Your sentence and your marks differ at ${someOf(apart)}.`;
    if (spoken.length === marked.length) return "Your sentence agrees with every mark here.";
    const open = marked.filter((cell) => !spoken.includes(cell));
    return `No mark goes against your sentence, but it does not say who wins at ${someOf(open)}.`;
  }

  lay();
  const element = el("div", { class: "own-chart" }, el("h3", {}, "Your chart"), summary, picture);
  return { element, lay };
}
