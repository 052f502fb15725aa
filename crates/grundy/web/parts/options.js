// Where a chart's cell moves to: in words, or as pictures where its options are not on the chart.

import { el } from "../dom.js";
import { show } from "../engine.js";
import { typeName } from "../game.js";
import { listing } from "../position.js";
import { board } from "./board.js";
import { nameOf } from "./chart.js";
import { capitalised } from "./writing.js";

/** @typedef {import("./chart.js").Cell} Cell */
/** @typedef {import("./chart.js").Target} Target */

const MOST_PICTURES = 12;
const NOTATION = /[\p{L}\w-]+\(((?:"[^"]*"|[^()"])*)\)/gu;

/** Lists and words without their game's name. @param {string} text */
function bare(text) {
  const inner = (/** @type {string} */ _, /** @type {string} */ inside) => {
    const [own] = inside.split(/, [\p{L}\w]+=/u);
    return own
      .replace(/^\[(\d+)\]$/, "$1")
      .replace(/^\[(.*)\]$/, "($1)")
      .replace(/^"(.+)"$/, "$1");
  };
  return text.replace(NOTATION, inner).replace(/\(\)|""/g, "nothing");
}

/**
 * @param {Target[]} targets
 * @param {boolean} showsAnswers
 */
function pictures(targets, showsAnswers) {
  const picture = (/** @type {Target} */ { label, type }) => {
    const place = el("div", { class: "small" });
    const badge = showsAnswers && el("span", { class: `badge type-${type}` }, typeName(type));
    show(place, async () => [board(await listing(label)), badge]);
    return place;
  };
  const more = targets.length > MOST_PICTURES && `and ${targets.length - MOST_PICTURES} more`;
  return el("div", { class: "options" }, ...targets.slice(0, MOST_PICTURES).map(picture), more);
}

/**
 * @param {Cell} cell
 * @param {boolean} isImpartial
 * @param {boolean} showsAnswers
 * @returns {import("../dom.js").Child[]}
 */
export function optionsOf(cell, isImpartial, showsAnswers) {
  const { left, right, reason } = cell.working;
  const isDrawn = [...left, ...right].some(({ label }) => label.includes('"')) && !cell.word;
  const side = (/** @type {string} */ who, /** @type {Target[]} */ targets) => {
    if (targets.length === 0) return [`${who} has no move.`];
    if (isDrawn) return [`${who} moves to`, pictures(targets, showsAnswers)];
    return [`${who} moves to ${targets.map(({ label }) => bare(label)).join(" or ")}.`];
  };
  const why = bare(reason).replace(/\b[NP](Hat|Check)\b/g, typeName);
  return [
    el("strong", {}, capitalised(nameOf(cell))),
    ...(isImpartial ? side("", left) : [...side(": Left", left), ...side(" Right", right)]),
    showsAnswers && !isDrawn && ` Here ${why}.`,
  ];
}
