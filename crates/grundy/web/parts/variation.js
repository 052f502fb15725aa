// Which game is being studied: its heading, its rules, and the form that varies them.

import { codeBox, el, field, form } from "../dom.js";
import { ask, show } from "../engine.js";
import { described, fieldsOf, gameName, parametersOf, startFor, withParameters } from "../game.js";
import { go, keyOf, link, placeOf, state } from "../state.js";
import { load } from "../store.js";

/** @typedef {import("../game.js").Entry} Entry */

/** @type {Map<string, Entry>} So that a game's page opens again without the engine. */
const entries = new Map();

/**
 * @param {import("../state.js").State} [place]
 * @returns {Promise<Entry>}
 */
export async function entryHere({ game, rules } = state) {
  const message = { request: { command: "games", subject: gameName(game) }, rules };
  const key = JSON.stringify(message);
  const entry = entries.get(key) ?? (await ask(message)).json.games[0];
  entries.set(key, entry);
  return entry;
}

/**
 * @param {Entry} entry
 * @param {import("../state.js").State} [place]
 */
export function heading(entry, { game, piles, misere } = state) {
  const parameters = parametersOf(entry, game)
    .filter(({ value }, at) => value !== entry.parameters[at].default)
    .map(({ name, value }) => `${name} ${value}`);
  const many = piles === "any" ? "any number of piles" : `${piles} piles`;
  const details = [
    ...parameters,
    !entry.shape && piles && many,
    (misere || entry.misere) && "misère",
  ];
  return [entry.title, ...details].filter(Boolean).join(", ");
}

/** @param {Entry} entry */
function misereRule({ has_endings }) {
  return has_endings ? "the winner and the loser are exchanged" : "whoever cannot move wins";
}

/** @param {Entry} entry */
export function rulesOf(entry) {
  return described(entry, state.game, Boolean(state.misere));
}

/** A rule file without its comments. @param {string} rules */
export function ruleLines(rules) {
  return rules.replace(/^#.*\n/gm, "").trim();
}

/** @param {Entry} entry */
function pileCounts(entry) {
  const { takes, source, shape, has_endings } = entry;
  if (shape) return shape === "list" ? ["1", "2", "3", "4"] : [];
  const isOneNumber = (source || takes.includes("=")) && fieldsOf(entry).length === 1;
  if (!isOneNumber || has_endings) return [];
  return entry.impartial ? ["", "2", "3", "any"] : ["", "2", "3"];
}

/** @param {Entry} entry */
export function variations(entry) {
  const parameters = parametersOf(entry, state.game);
  const boxes = parameters.map(({ value }) => codeBox("input", value, { required: true, size: 8 }));
  const counts = pileCounts(entry).map((value) =>
    el("option", { value, selected: value === (state.piles ?? "") }, value || "1"),
  );
  const piles = el("select", {}, ...counts);
  const misere = el("input", { type: "checkbox", checked: Boolean(state.misere) });
  const trouble = el("div");
  // Each variation has work of its own, so nothing is lost by leaving this one.
  const apply = async () => {
    const values = Object.fromEntries(parameters.map(({ name }, at) => [name, boxes[at].value]));
    const isSet = parameters.every(({ name, value }) => values[name] === value);
    const wanted = {
      ...placeOf(state),
      game: isSet ? state.game : withParameters(entry, values),
      piles: counts.length > 0 ? piles.value : state.piles,
      misere: misere.checked ? "yes" : "",
    };
    if (keyOf(wanted) === keyOf(state)) return [el("p", { class: "quiet" }, "Nothing changed.")];
    const isSamePosition = keyOf({ ...wanted, misere: state.misere }) === keyOf(state);
    const start = isSamePosition ? state.start : await startFor(entry, wanted.game, wanted.piles);
    const request = { command: "moves", subject: start, misere: misere.checked };
    await ask({ request, rules: state.rules });
    go({ ...wanted, start: load(keyOf(wanted)).work.start ? "" : start });
    return [];
  };
  const { source } = entry;
  return el(
    "details",
    { class: "variations" },
    el("summary", {}, "Rules and variations"),
    form(
      () => show(trouble, apply),
      ...parameters.map(({ name }, at) => field(name, boxes[at])),
      counts.length > 0 && field("Piles", piles),
      !entry.misere && el("label", { class: "tick" }, misere, ` Misère: ${misereRule(entry)}`),
      el("button", {}, "Apply"),
    ),
    trouble,
    // Nothing else says what the moves are, if the file's author has not.
    state.rules &&
      !/^\s*#(?! *Example:)/.test(state.rules) &&
      el("pre", {}, ruleLines(state.rules)),
    source &&
      el("p", {}, el("a", { href: link({ view: "editor", rules: source }) }, "Edit these rules")),
  );
}
