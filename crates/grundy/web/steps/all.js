// The way from play to proof.

import * as chart from "./chart.js";
import * as conjecture from "./conjecture.js";
import * as play from "./play.js";
import * as proof from "./proof.js";
import * as strategy from "./strategy.js";
import * as tree from "./tree.js";

/** @typedef {(entry: import("../game.js").Entry) => Promise<import("../dom.js").Child[]>} View */

/** @type {{label: string, make: View, handIn: View}[]} */
export const STEPS = [
  { label: "Play", make: play.play, handIn: play.handIn },
  { label: "Tree", make: tree.tree, handIn: tree.handIn },
  { label: "Chart", make: chart.chart, handIn: chart.handIn },
  { label: "Conjecture", make: conjecture.conjecture, handIn: conjecture.handIn },
  { label: "Strategy", make: strategy.strategy, handIn: strategy.handIn },
  { label: "Proof", make: proof.proof, handIn: proof.handIn },
];
