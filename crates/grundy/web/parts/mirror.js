// A student's mirror on a board: chosen from menus or typed, and then proved or beaten.

import { button, el, field, row } from "../dom.js";
import { askGame } from "../game.js";
import { state } from "../state.js";
import { picksIn } from "./menus.js";
import { Sentence } from "./sentence.js";
import { verdict } from "./writing.js";

/** @typedef {import("./judged.js").Play} Play */
/** @typedef {import("./sentence.js").Judge} Judge */
/** @typedef {{sizes: string[], openings: string[], images: string[]}} Mirrors Parts of sentences. */

const HEADLINES = /** @type {Record<string, [string, string]>} */ ({
  proved: ["accepted", "✓ Proved. Your mirror wins on every such board."],
  refuted: ["fails", "✗ Your mirror can be beaten."],
  conjectured: ["tested", "≈ Not beaten on small boards, but not proved."],
  unknown: ["tested", "grundy could not settle this."],
});

/** @param {Play} [play] None, on a page that is only read. @returns {Judge} */
export const judgeMirror = (play) => async (strategy) => {
  const reply = await askGame("prove", { strategy, format: "html" });
  const { status, fault } = reply.json;
  const [look, headline] = HEADLINES[status];
  const note = "This is the board on which your mirror failed. You start.";
  const content = [
    el("div", { class: `verdict ${look}` }, el("p", {}, el("strong", {}, headline))),
    trimmed(verdict(reply)),
    play &&
      fault?.line.length > 0 &&
      row(button("Play on that board", () => play(fault.position, { note }))),
  ];
  return { content, isDone: status === "proved" || status === "conjectured" };
};

/** The reading is on the page already, and the proof is the next step. @param {HTMLElement} answer */
function trimmed(answer) {
  const headings = [...answer.querySelectorAll("h3")];
  const [statement, proof] = [headings[1], headings.find((it) => it.textContent === "Proof")];
  while (statement?.previousSibling) statement.previousSibling.remove();
  while (proof?.nextSibling) proof.nextSibling.remove();
  proof?.remove();
  return answer;
}

/** @type {(mirrors: Mirrors, sentence: Sentence) => HTMLElement} */
function menus({ sizes, openings, images }, sentence) {
  const picks = picksIn("strategyMenus");
  /** @type {[string, string[]][]} */
  const all = [
    ["Boards", ["", ...sizes]],
    ["Start", openings],
    ["Mirror", ["", ...images]],
  ];
  const chosen = (/** @type {number} */ at) =>
    all[at][1].find((it) => it === picks[all[at][0]]) ?? all[at][1][0];
  const text = () =>
    `${chosen(0) && `${chosen(0)}, `}${chosen(1)} copy each move${chosen(2) && `, ${chosen(2)}`}`;
  const menu = (/** @type {[string, string[]]} */ [label, options], /** @type {number} */ at) => {
    const change = (/** @type {any} */ event) => {
      const before = text();
      picks[label] = event.target.value;
      sentence.build(text(), before, { strategyMenus: JSON.stringify(picks) });
    };
    const option = (/** @type {string} */ it) =>
      el("option", { value: it, selected: it === chosen(at) }, it || (at ? "any" : "every size"));
    return field(label, el("select", { change }, ...options.map(option)));
  };
  return el("div", { class: "menus" }, row(...all.map(menu)));
}

/**
 * @param {Mirrors} mirrors
 * @param {(text: string) => Promise<import("./sentence.js").Reading>} read
 * @param {ReturnType<typeof import("./arena.js").arena>} table
 */
export function mirrorTrial(mirrors, read, table) {
  const sentence = new Sentence({
    name: "strategy",
    label: "Your mirror",
    prompt: "On which boards, who starts, and how do you copy?",
    read,
    judge: judgeMirror(table.begin),
    beforeTest: table.close,
    isDoneAnyway: () => Boolean(state.advice?.trim()),
  });
  return [
    el("p", {}, "Does copying your opponent win? Choose a mirror, or describe one."),
    menus(mirrors, sentence),
    sentence.form,
    sentence.reading,
    sentence.verdict,
    sentence.tries,
  ];
}
