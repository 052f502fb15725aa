// Step 1: play against grundy or a partner.

import { Game, fieldOfGame, gameIn, turnsIn } from "../board/game.js";
import { record } from "../board/record.js";
import { setup } from "../board/setup.js";
import { button, codeBox, el, field, fill, form } from "../dom.js";
import { errorBox, show } from "../engine.js";
import { opponent } from "../game.js";
import { Match } from "../parts/match.js";
import { listing, readPosition } from "../position.js";
import { discard, markDone, save, state } from "../state.js";

/** @typedef {import("../position.js").Listing} Listing */

const OPPONENTS = {
  "": "grundy; I start",
  "grundy-first": "grundy; it starts",
  partner: "a partner",
};
/** The fields that say which game the moves are of. */
const CONTEXT = ["start", "first"];
/** So many finished games are kept for the hand-in, in `finished 1` and so on. */
const MOST_FINISHED = 4;

/**
 * @param {Record<string, string>} labels By value.
 * @param {string} value
 * @param {(value: string) => void} changed
 */
function choice(labels, value, changed) {
  const options = Object.entries(labels).map(([own, label]) =>
    el("option", { value: own, selected: own === value }, label),
  );
  return el("select", { change: (event) => changed(event.target.value) }, ...options);
}

/** Who plays the game from `start`. Its fields end in `shelf` unless it is the present one. */
function seating(start = state.start ?? "", shelf = "") {
  /** @type {import("../game.js").Player} */
  const first = state[`first${shelf}`] === "right" ? "right" : "left";
  const computer = state.against === "grundy-first" ? first : opponent(first);
  return { start, first, computer: state.against === "partner" ? undefined : computer };
}

/** The oldest first. */
function finishedFields() {
  const all = Array.from({ length: MOST_FINISHED }, (_, at) => `finished ${at + 1}`);
  return { all, used: all.filter((name) => state[name]) };
}

/** The next game from the same start will take this one's field. */
function finished() {
  markDone("Play");
  const [{ all, used }, game] = [
    finishedFields(),
    fieldOfGame({ ...seating(), turns: turnsIn("moves") }),
  ];
  const earlier = used.map((name) => state[name]);
  if (earlier.includes(game)) return;
  const kept = [...earlier, game].slice(-MOST_FINISHED);
  save(Object.fromEntries(kept.map((it, at) => [all[at], it])));
}

/** A link may give its start as people type it, or with parameters of its own. */
async function readStart() {
  const { start = "", first, moves } = state;
  if (moves) return listing(start);
  const read = await readPosition(start).catch(() => listing(start));
  if (start !== read.position) {
    save({ start: read.position, ...(first && { first }) });
  }
  return read;
}

/** @param {import("../game.js").Entry} entry */
export async function play(entry) {
  const [place, trouble] = [el("div"), el("div")];
  const box = codeBox("textarea", "", { rows: 1, class: "code position", enterkeyhint: "go" });
  /** @type {Listing | undefined} */
  let start;

  /** @param {Listing} [from] */
  function begin(from = start) {
    start = from;
    // A game that is under way keeps the order in which it was begun.
    if (!state.first && !state.moves && from?.to_move === "right") save({ first: "right" });
    firstMove.value = seating().first;
    firstField.hidden = from?.impartial ?? true;
    const match = from && new Match({ ...seating(), field: "moves", context: CONTEXT, finished });
    fill(place, match?.element);
  }
  /** @param {Listing} from */
  function newGame(from) {
    if (from.position === start?.position) discard("Began a new game", { moves: "" }, CONTEXT);
    else save({ start: from.position });
    type(from);
    begin(from);
  }
  /** @param {Listing} from */
  function type(from) {
    box.value = from.typed;
    fill(trouble);
  }
  const read = () =>
    show(trouble, async () => (newGame(await readPosition(box.value)), []), box.value);
  const setUp = async () => {
    const from = start ?? (await listing(entry.start ?? ""));
    const close = (/** @type {Listing | undefined} */ chosen) => {
      if (chosen && chosen.position !== start?.position) return newGame(chosen);
      type(from);
      begin();
    };
    fill(place, setup(entry, from, type, close));
    place.querySelector("button")?.focus();
  };
  const firstMove = choice({ left: "Left", right: "Right" }, "", (first) => {
    discard("Began a new game", { first, moves: "" }, CONTEXT);
    begin();
  });
  const firstField = field("First move", firstMove);
  const against = choice(OPPONENTS, state.against ?? "", (against) => {
    save({ against });
    begin();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    read();
  });
  try {
    const from = await readStart();
    type(from);
    begin(from);
  } catch (error) {
    begin();
    box.value = state.start ?? "";
    fill(trouble, errorBox(error, box.value));
  }
  return [
    el("p", {}, "Play a few games. Would you rather move first or second?"),
    place,
    form(
      read,
      field("Position", box),
      el("button", {}, "New game"),
      button("Set up", () => show(trouble, async () => (await setUp(), []))),
      field("Against", against),
      firstField,
    ),
    trouble,
  ];
}

/** @returns {Promise<import("../dom.js").Child[]>} */
export async function handIn() {
  const fields = Object.keys(state).filter(
    (name) => /^moves(@|$)/.test(name) && turnsIn(name).length > 0,
  );
  const standing = fields.sort().map((name) => {
    const shelf = name.slice("moves".length);
    return { ...seating(shelf.slice(1) || undefined, shelf), turns: turnsIn(name) };
  });
  const all = [...finishedFields().used.map(gameIn), ...standing.reverse()];
  const records = [];
  for (const game of new Map(all.map((it) => [fieldOfGame(it), it])).values()) {
    records.push(await record(new Game(game, game.turns, "Student")).catch(errorBox));
  }
  return records;
}
