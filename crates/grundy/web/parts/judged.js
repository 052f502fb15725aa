// The prover's verdict on a conjecture or a strategy, in a student's words.

import { button, el, prose } from "../dom.js";
import { askGame, parametersOf, withParameters } from "../game.js";
import { state } from "../state.js";
import { counterexample } from "./counterexample.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {import("../game.js").Entry} Entry */
/** @typedef {(start: string, seats?: import("./arena.js").Seats) => void} Play */
/** @typedef {{status: "proved" | "refuted" | "conjectured" | "unknown", proof: string}} Report */

/** @type {(look: string, headline: string, ...rest: Child[]) => HTMLElement} */
function box(look, headline, ...rest) {
  const lines = rest.map((it) => (typeof it === "string" ? it && el("p", {}, ...prose(it)) : it));
  return el("div", { class: `verdict ${look}` }, el("p", {}, el("strong", {}, headline)), ...lines);
}

/** @type {(entry: Entry, report: any, play?: Play) => Promise<Child[]>} */
async function failure(entry, report, play) {
  const { start, where, why, seats } = await counterexample(entry, report);
  const playIt = () => play?.(start, seats);
  return [
    `A counterexample is ${where}. ${why}`,
    seats && play && button("Play out the counterexample", playIt, { class: "main" }),
  ];
}

/** How far the search went. @param {Report} report */
function evidence({ proof }) {
  const [first = ""] = proof.replaceAll(/\s+/g, " ").match(/^.*?\.(?= |$)/) ?? [];
  return first.replace(/^Search agrees/, "Where your sentence applies, search agrees");
}

/**
 * The parameters that a sentence is judged for all values of. No theorem is for all sets, and a
 * number that has a default is part of the rules until the sentence names it.
 * @param {Entry} entry
 * @param {import("./sentence.js").Reading} [reading]
 */
export function freeParameters({ parameters }, reading) {
  const isNamed = (/** @type {string} */ name) =>
    reading?.parameters.some((it) => it.name === name && it.named);
  return parameters
    .filter((it) => it.kind === "number" && (!it.default || isNamed(it.name)))
    .map(({ name }) => name);
}

/**
 * The verdict for all values of `free`. A limit of 0 is no game at all, so a sentence that fails
 * there is judged again without it.
 * @type {(entry: Entry, options: object, free: string[]) => Promise<Report & {isAbove0?: boolean}>}
 */
async function forAllValues(entry, options, free) {
  const parameters = entry.parameters.filter((it) => it.default || !free.includes(it.name));
  const subject = withParameters({ ...entry, parameters }, parametersOf(entry, state.game));
  const judge = async (/** @type {string | undefined} */ condition = undefined) =>
    (await askGame("prove", { ...options, subject, general: true, where: condition })).json;
  const report = await judge();
  if (!free.some((name) => report.counterexample?.[name] === "0")) return report;
  const better = await judge(free.map((name) => `${name} > 0`).join(" and ")).catch(() => report);
  return better.status === "unknown"
    ? report
    : { ...better, isAbove0: better.status !== "refuted" };
}

/**
 * It is judged with the student's own parameters, and then with all values of them.
 * @param {Entry} entry
 * @param {{claim?: string, strategy?: string, piles?: number}} options
 * @param {object} extras
 * @param {import("./sentence.js").Reading} extras.reading
 * @param {string} extras.meaning What to add if it is proved.
 * @param {Play} [extras.play] None, on a page that is only read.
 * @returns {Promise<{element: HTMLElement, stands: boolean}>}
 */
export async function judged(entry, options, { reading, meaning, play }) {
  /** @type {Report} */
  const here = (await askGame("prove", options)).json;
  if (here.status === "refuted") {
    const element = box("fails", "✗ Not always.", ...(await failure(entry, here, play)));
    return { element, stands: false };
  }
  if (here.status === "unknown") {
    const why = "It found no proof and no counterexample, so it may be true or false.";
    return { element: box("tested", "grundy could not settle this.", why), stands: false };
  }

  const free = freeParameters(entry, reading);
  const [own, fixed] = [true, false].map((isFree) =>
    parametersOf(entry, state.game)
      .filter(({ name }) => free.includes(name) === isFree)
      .map(({ name, value }) => `${name} is ${value}`)
      .join(" and "),
  );
  const all = own ? await forAllValues(entry, options, free) : { ...here, isAbove0: false };
  const values = `of ${free.join(" and ")}${all.isAbove0 ? " above 0" : ""}`;
  const every = `every value ${values}`;
  const isProved = here.status === "proved";
  if (all.status === "refuted") {
    const headline = `${isProved ? "True" : "Seems true"} when ${own}, but not for ${every}.`;
    const advice = `Can you say it for them all? Your sentence may use the word “${free[0]}”.`;
    const [why, action] = await failure(entry, all, play);
    return { element: box("tested", headline, why, play && advice, action), stands: false };
  }

  const piles = options.piles ?? (entry.shape === "list" && Number(state.piles));
  const scope = [
    fixed && `This is only about the game in which ${fixed}.`,
    piles ? `This is about starts with ${piles} pile${piles > 1 ? "s" : ""}.` : "",
  ];
  if (all.status === "proved") {
    const reach = [
      "every size",
      own && every,
      state.piles === "any" && !piles ? "any number of piles" : "",
    ];
    const headline = `✓ Proved, for ${new Intl.ListFormat("en-GB").format(reach.filter(Boolean))}.`;
    return { element: box("accepted", headline, ...scope, meaning), stands: true };
  }
  const others = all.status === "conjectured" ? "tested but not proved" : "not settled";
  const rest = [own && `For other values ${values}, it was ${others}.`, ...scope];
  const element = isProved
    ? box("accepted", `✓ Proved when ${own}, for every size.`, ...rest)
    : box("tested", "≈ No counterexample, but no proof.", evidence(here), ...rest);
  return { element, stands: true };
}
