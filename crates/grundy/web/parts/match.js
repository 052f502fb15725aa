// One game in play. The link holds the positions so far.

import { button, el, fill, row, scroller } from "../dom.js";
import { errorBox, show } from "../engine.js";
import { askAbout, listing, opponent, unordered } from "../game.js";
import { list, save, state } from "../state.js";
import { board } from "./board.js";

/** @typedef {import("../game.js").Player} Player */
/** @typedef {import("../game.js").Move} Move */
/** @typedef {{words: string, to: string}} Turn */

const THINKING_SECONDS = 3;
const PAUSE_MS = 450;
/** Endless play is a draw, and is called one when a position has come up so often. */
const REPETITIONS = 3;
const VERDICTS = ["loss", "draw", "win"];

export class Match {
  element = el("div", { class: "match" });
  #status = el("p", { class: "status", role: "status" });
  #table = el("div");
  #notes = el("div", { "aria-live": "polite" });
  /** Counts changes, so that a late answer about an old position is dropped. */
  #version = 0;
  #isImpartial = true;
  /** The start, as the engine writes it. */
  #start = "";

  /**
   * @param {object} setup
   * @param {string} setup.field The field of the link that holds the moves.
   * @param {string} setup.start
   * @param {Player} setup.first
   * @param {Player | undefined} setup.computer
   */
  constructor(setup) {
    this.setup = setup;
    this.element.append(this.#status, this.#table, this.#notes);
    this.#draw();
  }

  /** @returns {Turn[]} */
  get #turns() {
    const flat = list(this.setup.field);
    return flat.flatMap((to, index) => (index % 2 ? [{ words: flat[index - 1], to }] : []));
  }

  /** @param {Turn[]} turns */
  #keep(turns) {
    const flat = turns.flatMap(({ words, to }) => [words, to]);
    save({ [this.setup.field]: flat.length > 0 ? JSON.stringify(flat) : "" });
    fill(this.#notes);
    this.#draw();
  }

  /** @param {number} count How many moves were made. */
  #mover(count) {
    return count % 2 ? opponent(this.setup.first) : this.setup.first;
  }

  /** @param {number} count */
  #position(count) {
    return count === 0 ? this.setup.start : this.#turns[count - 1].to;
  }

  /** @param {Player} player */
  #name(player) {
    const side = player === "left" ? "Left" : "Right";
    if (!this.setup.computer) {
      return this.#isImpartial ? `Player ${player === this.setup.first ? 1 : 2}` : side;
    }
    const who = player === this.setup.computer ? "grundy" : "You";
    return this.#isImpartial ? who : `${who} (${side})`;
  }

  /** How often the present position has come up, with the same player to move. */
  #occurrences() {
    const line = [this.#start, ...this.#turns.map(({ to }) => to)].map(unordered).reverse();
    return line.filter((position, ago) => ago % 2 === 0 && position === line[0]).length;
  }

  /**
   * Of a game that is over. There is none in a draw.
   * @param {import("../game.js").Listing} here
   */
  #winner(here) {
    const mover = this.#mover(this.#turns.length);
    return here[mover].length === 0 ? here.winner_if_stuck[mover] : null;
  }

  async #draw() {
    const version = ++this.#version;
    const isStale = () => version !== this.#version || !this.element.isConnected;
    const turns = this.#turns;
    const [mover, position] = [this.#mover(turns.length), this.#position(turns.length)];
    try {
      const here = await listing(position);
      if (here.endless) this.#start ||= (await listing(this.setup.start)).position;
      if (version !== this.#version) return;
      this.#isImpartial = here.impartial;
      const occurrences = here.endless ? this.#occurrences() : 1;
      const isOver = here[mover].length === 0 || occurrences >= REPETITIONS;
      const isComputer = mover === this.setup.computer && !isOver;
      const last = turns.at(-1);
      const news = last ? `${this.#name(opponent(mover))}: ${last.words}. ` : "";
      const warning = isOver
        ? "This position has occurred three times. "
        : "This position has occurred before; a third time is a draw. ";
      const winner = this.#winner(here);
      const end = winner ? `${this.#name(winner)} won.` : "It is a draw.";
      const now = isOver ? end : `${this.#name(mover)} to move.`;
      fill(this.#status, news, occurrences > 1 && warning, el("strong", {}, now));
      this.#lay(here, isComputer || isOver ? [] : here[mover], isOver);
      if (!isComputer) return;
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const { json } = await askAbout("play", position, { first: mover }, THINKING_SECONDS);
      await pause;
      if (isStale()) return;
      const guess = json.prospect === "unknown" ? " (a guess: too big to solve)" : "";
      this.#keep([...turns, { words: json.move + guess, to: json.to }]);
    } catch (error) {
      const retry = button("Try again", () => this.#keep(turns));
      if (version === this.#version) fill(this.#notes, errorBox(error, position), retry);
    }
  }

  /**
   * @param {import("../game.js").Listing} here
   * @param {Move[]} moves
   * @param {boolean} isOver
   * @param {Move[]} [meant] The moves that the clicks so far may mean.
   */
  #lay(here, moves, isOver, meant = [], held = { part: 0, cells: /** @type {number[]} */ ([]) }) {
    const [turns, version] = [this.#turns, this.#version];
    const make = (/** @type {Move} */ move) =>
      version === this.#version && this.#keep([...turns, { words: move.move, to: move.to }]);
    /** @type {import("./board.js").Hand["choose"]} */
    const choose = (fitting, touched) => {
      const isWhole = !touched || touched.cells.length >= fitting[0].cells.length;
      if (fitting.length === 1 && isWhole) make(fitting[0]);
      else this.#lay(here, moves, isOver, fitting, touched);
    };
    const buttons = (/** @type {Move[]} */ some) =>
      row(...some.map((move) => button(move.move, () => make(move))));
    const own = turns.findLastIndex((_, index) => this.#mover(index) !== this.setup.computer);
    fill(
      this.#table,
      scroller("The position", board(here, { moves, held, choose })),
      meant.length > 0 && el("div", {}, el("p", {}, "Which move?"), buttons(meant.slice(0, 24))),
      row(
        button("Undo", () => this.#keep(turns.slice(0, own)), { disabled: own < 0 }),
        button("Start again", () => this.#keep([]), { disabled: turns.length === 0 }),
        button("Hint", () => show(this.#notes, () => this.#hint()), {
          disabled: moves.length === 0,
        }),
        isOver && button("Review", () => show(this.#notes, () => this.#review(here))),
      ),
      moves.length > 0 &&
        el(
          "details",
          { open: here.figure.some((term) => ["text", "graph"].includes(term.picture.kind)) },
          el("summary", {}, here.complete ? "All moves" : "The first moves"),
          buttons(moves),
        ),
    );
  }

  /** @param {number} count */
  async #solve(count) {
    const first = this.#mover(count);
    const { json } = await askAbout("solve", this.#position(count), { first }, 10);
    const best = json.winning_moves[first]?.[0] ?? json.drawing_moves[first]?.[0];
    return { verdict: json[`${first}_first`], best: best?.move };
  }

  async #hint() {
    const { verdict, best } = await this.#solve(this.#turns.length);
    const named = verdict === "win" ? "A winning move" : "No move wins, but this draws";
    const unnamed =
      verdict === "win"
        ? "There is a winning move, but none is known."
        : "Every move loses to best play.";
    return [el("p", { class: "note" }, best ? `${named}: ${best}.` : unnamed)];
  }

  /**
   * The last move at which a player could have done better.
   * @param {import("../game.js").Listing} here
   */
  async #review(here) {
    const [turns, winner] = [this.#turns, this.#winner(here)];
    const note = (/** @type {import("../dom.js").Child[]} */ ...text) => [
      el("p", { class: "note" }, ...text),
    ];
    if (!winner && (await this.#solve(turns.length)).verdict !== "draw") {
      return note("One player could still have forced a win, but went round.");
    }
    for (let count = turns.length - 1; count >= 0; count -= 1) {
      if (this.#mover(count) === winner) continue;
      const { verdict, best } = await this.#solve(count);
      if (VERDICTS.indexOf(verdict) <= VERDICTS.indexOf(winner ? "loss" : "draw")) continue;
      const harm = winner ? "lost the game" : "missed a win";
      const slip = `Move ${count + 1} ${harm}: ${turns[count].words}, from ${this.#position(count)}.`;
      return note(
        slip,
        best && ` This would have ${verdict === "win" ? "won" : "drawn"}: ${best}.`,
      );
    }
    if (!winner) return note("Nobody missed a win.");
    const play = state.misere ? " in misère play" : "";
    return note(`The loser made no mistake: the game was lost from the start${play}.`);
  }
}
