// Where the student is, which the address says, and their work there, which the browser keeps.

import { keys, load, store } from "./store.js";

/** @typedef {import("./store.js").Fields} State */

/** The fields that choose a game. Each game has work of its own. */
const GAME = ["game", "piles", "misere", "rules"];
const PAGE = ["view", "lesson", "page", "step"];
/** The fields that set a task. They hold no answer. */
export const SETTINGS = ["start", "first", "against", "root", "to", "chartOf", "task"];
/** When one of these changes, the work that goes with it waits as `NAME@OLD` for its return. */
const BELONGINGS = { start: ["moves", "first"], root: ["open"] };
const MOST_EARLIER = 30;

/** The place and the work together. @type {State} */
export let state = {};
/** @type {State} */
let place = {};

/**
 * @param {State} fields
 * @param {(name: string) => boolean} wanted
 * @returns {State}
 */
export function pick(fields, wanted) {
  return Object.fromEntries(Object.entries(fields).filter(([name, it]) => it && wanted(name)));
}

/** @param {State} fields */
export function placeOf(fields) {
  const names = fields.view === "study" ? [...PAGE, ...GAME] : PAGE;
  return pick(fields, (name) => names.includes(name));
}

/**
 * Where a place's work is kept. `take limit=4` and `take(limit=4)` are one game.
 * @param {State} fields
 */
export function keyOf({ view, game, piles, misere, rules }) {
  if (view !== "study") return view ?? "";
  const words = (game ?? "").replace(/[\s(),]+/g, " ").replace(/ ?([={}]) ?/g, "$1");
  return JSON.stringify([words.trim(), piles ?? "", Boolean(misere), rules?.trim() ?? ""]);
}

/** @param {State} fields */
export function link(fields) {
  return `#${new URLSearchParams(pick(fields, () => true))}`;
}

/** @param {string} href */
export function fieldsOfLink(href) {
  return Object.fromEntries(new URLSearchParams(href.replace(/^[^#]*#?/, "")));
}

/** Whether it holds more than the setting of a task. @param {State} work */
export function hasWork(work) {
  const isOwn = (/** @type {string} */ name) =>
    !SETTINGS.includes(name.split("@")[0]) && !name.startsWith("seen ");
  return Object.keys(pick(work, isOwn)).length > 0;
}

/** Every place that has work, or has had, the latest first. */
export function records() {
  return keys()
    .map(load)
    .filter(({ work, earlier }) => hasWork(work) || earlier.length > 0)
    .sort((one, other) => other.time - one.time);
}

/** The work here, without the place. */
export function work() {
  return pick(state, (name) => !(name in place));
}

/** Whether another tab has changed the work here. */
export function isBehind() {
  const stored = load(keyOf(place)).work;
  const differs = (/** @type {string} */ name) => (stored[name] ?? "") !== (state[name] ?? "");
  const names = [...Object.keys(stored), ...Object.keys(work()).filter((name) => name !== "start")];
  return place.view !== "handin" && names.some(differs);
}

/**
 * Takes up a link. What it brings is taken once: on a return, the work has moved on.
 * @param {State} fields
 */
export function enter(fields) {
  // A hand-in is somebody else's, and is only read.
  if (fields.view === "handin") [place, state] = [{ view: "handin" }, fields];
  else takeUp(fields);
  dispatchEvent(new Event("entered"));
}

/** @param {State} fields */
function takeUp(fields) {
  place = placeOf(fields);
  state = { ...load(keyOf(place)).work, ...place };
  const isOfWork = (/** @type {string} */ name) => !(name in place) && !PAGE.includes(name);
  const brought = history.state?.isTaken ? {} : pick(fields, isOfWork);
  if (hasWork(brought)) {
    const names = Object.keys({ ...work(), ...withBelongings(work(), brought) });
    const cleared = Object.fromEntries(names.map((name) => [name, ""]));
    discard("Opened the work in a link", { ...cleared, ...brought });
  } else if (Object.keys(brought).length > 0) setTask(brought);
  writeAddress();
}

/**
 * Takes settings that the student did not choose. A game that they put aside can be had back.
 * @param {State} settings
 */
export function setTask(settings) {
  const all = withBelongings(work(), settings);
  const isAside = Object.keys(all).some((name) => /^(moves|open)@/.test(name) && all[name]);
  const { moves, first } = { ...state, ...withBelongings(work(), { start: settings.start }) };
  // The moves of a game that the other player began would not be legal.
  if (moves && settings.first && settings.first !== (first || "left")) {
    discard("Began a new game, as the other player starts", { ...all, moves: "" }, ["start"]);
  } else if (isAside) discard("Put your work on another position aside", all);
  else save(settings);
}

/** With the positions, so that a copy of the address opens on them. */
function writeAddress() {
  const address = link({ ...place, ...pick(state, (name) => name in BELONGINGS) });
  if (history.state?.isTaken && address === location.hash) return;
  history.replaceState({ isTaken: true }, "", address);
}

/**
 * The changes, and those that follow from a change of position.
 * @param {State} before
 * @param {State} changes
 */
function withBelongings(before, changes) {
  /** @type {State} */
  const moved = {};
  for (const [owner, names] of Object.entries(BELONGINGS)) {
    const [from, to] = [before[owner], changes[owner]];
    for (const name of from && to && from !== to ? names : []) {
      moved[`${name}@${from}`] = before[name] ?? "";
      moved[name] = before[`${name}@${to}`] ?? "";
      moved[`${name}@${to}`] = "";
    }
  }
  return { ...moved, ...changes };
}

/**
 * Another tab may have the same game open, so only the changed fields are written.
 * @param {State} changes
 * @param {string} [loss] What to call it, if work is thrown away.
 */
function change(changes, loss) {
  const saved = load(keyOf(place));
  // A position that was only a default is kept with the first move from it.
  const start = changes.moves && state.start ? { start: state.start } : undefined;
  /** @type {State} */
  const all = { ...start, ...withBelongings(state, changes) };
  const isUnseen = (/** @type {string} */ name) =>
    name in all && ![state[name], all[name]].includes(saved.work[name]);
  const what = loss ?? (hasWork(pick(saved.work, isUnseen)) && "Replaced work from another tab");
  Object.assign(state, all);
  if (place.view === "handin") return;
  const fields = Object.fromEntries(Object.keys(all).map((name) => [name, saved.work[name] ?? ""]));
  store(keyOf(place), {
    place,
    work: pick({ ...saved.work, ...all }, () => true),
    earlier: [...saved.earlier, ...(what ? [{ what, fields }] : [])].slice(-MOST_EARLIER),
    time: Date.now(),
  });
  if (Object.keys(changes).some((name) => name in BELONGINGS)) writeAddress();
  dispatchEvent(new Event("saved"));
  if (what) dispatchEvent(new CustomEvent("discarded", { detail: what }));
}

/**
 * Keeps changes to the work, without drawing the page again. An empty value removes its field.
 * @param {State} changes
 */
export function save(changes) {
  change(changes);
}

/**
 * Like `save`, for changes that throw work away. The event `discarded` offers to undo them.
 * @param {string} what Such as "Cleared the chart".
 * @param {State} changes
 * @param {string[]} [context] Fields that must come back too, as a game's start with its moves.
 */
export function discard(what, changes, context = []) {
  const isLost = (/** @type {string} */ name) => name in changes && changes[name] !== state[name];
  if (!hasWork(pick(work(), isLost))) return save(changes);
  const unchanged = Object.fromEntries(context.map((name) => [name, state[name] ?? ""]));
  change({ ...unchanged, ...changes }, what);
}

/** What was discarded here, the latest last. */
export function discards() {
  return load(keyOf(place)).earlier;
}

/**
 * Brings back discarded work, and draws the page again. What that replaces can be brought back too.
 * @param {import("./store.js").Earlier} earlier
 */
export function restore({ fields }) {
  discard("Brought back earlier work", fields);
  dispatchEvent(new Event("restored"));
}

/**
 * Goes to another page; Back returns to this one.
 * @param {State} fields
 */
export function go(fields) {
  history.pushState(null, "", link(fields));
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Goes to a page that differs from this one by `changes`.
 * @param {State} changes
 */
export function goNear(changes) {
  go({ ...place, ...changes });
}

/**
 * Notes whether a step is done, for the progress that the steps and the lessons show.
 * @param {"Play" | "Tree" | "Chart" | "Conjecture" | "Strategy" | "Proof" | "Types" | "Values"} step
 *   The last two are the kinds of chart.
 */
export function markDone(step, isDone = true) {
  if (Boolean(state[`done${step}`]) !== isDone) save({ [`done${step}`]: isDone ? "yes" : "" });
}

/**
 * A field that holds a list of strings. A link may have been edited, so anything else is dropped.
 * @param {string} name
 * @returns {string[]}
 */
export function list(name) {
  try {
    return JSON.parse(state[name]).filter((/** @type {unknown} */ x) => typeof x === "string");
  } catch {
    return [];
  }
}

/**
 * A field that holds a mark for each position: `P5;N(1, 2)`. A longer mark ends in a colon.
 * @param {string} name
 * @returns {Map<string, string>}
 */
export function marks(name) {
  const found = new Map();
  for (const entry of (state[name] ?? "").split(";")) {
    const [, long, letter, position] =
      entry.match(/^(?:(\d+|[NP](?:Hat|Check)):|([PNLRD]))(.+)$/) ?? [];
    if (position) found.set(position, long ?? letter);
  }
  return found;
}

/**
 * The text that `marks` reads.
 * @param {Map<string, string>} made
 */
export function marksText(made) {
  return [...made]
    .filter(([, mark]) => mark)
    .map(([position, mark]) => (/^[A-Z]$/.test(mark) ? mark : `${mark}:`) + position)
    .join(";");
}
