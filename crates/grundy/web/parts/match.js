// One game in play. The work holds the positions so far.

import { hint, judged, review, whoWins } from "../board/advice.js";
import { fieldOf, fieldOfGame, Game, gameIn, turnsIn } from "../board/game.js";
import { Hand } from "../board/hand.js";
import { MOST_CHIPS, rowsOf } from "../board/shapes.js";
import { Table } from "../board/table.js";
import { button, codeBox, el, field, fill, form, row } from "../dom.js";
import { errorBox, show } from "../engine.js";
import { askAbout } from "../game.js";
import { turnAt } from "../position.js";
import { discard, keyOf, save, state } from "../state.js";

/** @typedef {import("../game.js").Player} Player */
/** @typedef {import("../board/game.js").Now} Now */
/** @typedef {import("../board/game.js").Turn} Turn */

const SECONDS = { move: 3, verdicts: 4, hint: 10, longer: 20 };
const PAUSE_MS = 450;
const DOUBLE_TAP_MS = 350;
const MOST_LISTED = 200;

export class Match {
  element = el("div", { class: "match" });
  #status = el("p", { class: "status", role: "status" });
  #table = new Table((move) => this.#make({ words: move.move, to: move.to }));
  #controls = el("div");
  #notes = el("div", { "aria-live": "polite" });
  #list = el("div");
  /** Counts changes, so that a late answer about an old position is dropped. */
  #version = 0;
  #isOwnTurn = false;
  #showsVerdicts = false;
  /** The positions at which advice was shown. */
  #helped = new Set();
  /** When the latest click was, if it made a move. */
  #movedAt = -Infinity;
  #game;
  /** @type {Hand | undefined} */
  #hand;
  /** Its page stays in sight while the next one loads, and must not write to that one's work. */
  #key = keyOf(state);

  /**
   * @param {object} setup
   * @param {string} setup.field The field of the work that holds the moves.
   * @param {string[]} setup.context The fields that say which game they are of.
   * @param {string} setup.start
   * @param {Player} setup.first
   * @param {Player | undefined} setup.computer
   * @param {() => void} [setup.finished] Called when a game has been played to its end.
   */
  constructor(setup) {
    this.setup = setup;
    this.#game = new Game(setup, turnsIn(setup.field));
    const { stage, prompt } = this.#table;
    const playing = el("div", {}, stage, prompt);
    this.element.append(this.#status, playing, this.#controls, this.#notes, this.#list);
    this.element.addEventListener("click", (event) => this.#dropEcho(event), true);
    stage.addEventListener(
      "keydown",
      (it) => it.key === "Enter" && it.repeat && it.preventDefault(),
    );
    this.#draw();
  }

  /** The second half of a double click would make the next player's move. @param {MouseEvent} event */
  #dropEcho(event) {
    const isTap = event instanceof PointerEvent && event.pointerType === "touch";
    const since = event.timeStamp - this.#movedAt;
    if (event.detail > 1 ? since < Infinity : isTap && since < DOUBLE_TAP_MS)
      event.stopPropagation();
    else this.#movedAt = -Infinity;
  }

  /** The field for the game as it was before moves were taken back. */
  get #aheadField() {
    return `${this.setup.field}Ahead`;
  }

  /** The moves that were taken back, and can be made again. */
  get #ahead() {
    const { turns: line, ...game } = gameIn(this.#aheadField);
    const { turns, first, start } = this.#game;
    const isOfThis = game.first === first && game.start === start;
    return isOfThis && turns.every(({ to }, at) => line[at]?.to === to)
      ? line.slice(turns.length)
      : [];
  }

  /**
   * @param {Turn[]} turns
   * @param {Turn[]} [ahead]
   * @param {string} [loss] What to call it, if work is thrown away.
   */
  #keep(turns, ahead = [], loss = undefined) {
    if (this.#key !== keyOf(state)) return;
    const { field, context, first, start } = this.setup;
    const whole =
      ahead.length > 0 ? fieldOfGame({ start, first, turns: [...turns, ...ahead] }) : "";
    const changes = { [field]: fieldOf(turns), [this.#aheadField]: whole };
    if (loss) discard(loss, changes, context);
    else save(changes);
    this.#game.turns = turns;
    this.#draw();
  }

  /** @param {Turn} turn */
  #extend(turn) {
    const [next, ...rest] = this.#ahead;
    const isAgain = next?.to === turn.to;
    const loss =
      !isAgain && rest.length > 1 ? "Replaced the moves that were taken back" : undefined;
    const game = this.#game;
    const by = game.seat(game.mover());
    const isHelped = by !== "grundy" && this.#helped.has(game.position());
    this.#keep([...game.turns, { ...turn, by, isHelped }], isAgain ? rest : [], loss);
  }

  /** @param {Turn} turn */
  #make(turn) {
    if (!this.#isOwnTurn) return;
    this.#movedAt = performance.now();
    this.#extend(turn);
  }

  async #draw() {
    const [version, game] = [++this.#version, this.#game];
    const mover = game.mover();
    this.#isOwnTurn = false;
    this.#status.setAttribute("aria-busy", "true");
    show(this.#notes, async () => []);
    try {
      const now = await game.now();
      if (version !== this.#version || this.#key !== keyOf(state)) return;
      this.#status.removeAttribute("aria-busy");
      this.#isOwnTurn = !now.isOver && mover !== game.computer;
      this.#announce(now);
      this.#lay(now, new Hand(now.here, this.#isOwnTurn ? now.here[mover] : []));
      this.#offer(now);
      if (now.isOver && game.turns.length > 0) this.setup.finished?.();
      if (this.#isOwnTurn && this.#showsVerdicts) this.#advise(now, "all", SECONDS.verdicts);
      if (this.#isOwnTurn || now.isOver) return;
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const { json } = await askAbout("play", game.position(), { first: mover }, SECONDS.move);
      await pause;
      if (version !== this.#version || !this.element.isConnected) return;
      const guess = json.prospect === "unknown" ? " (a guess: too big to solve)" : "";
      const words = now.here[mover].find(({ to }) => to === json.to)?.move ?? json.move;
      this.#extend({ words: words + guess, to: json.to });
    } catch (error) {
      if (version !== this.#version) return;
      this.#status.removeAttribute("aria-busy");
      this.#offer();
      show(this.#notes, async () => [errorBox(error), button("Try again", () => this.#draw())]);
    }
  }

  /** @param {Now} now */
  #announce({ isOver, winner, occurrences }) {
    const game = this.#game;
    const [mover, last] = [game.mover(), game.turns.at(-1)];
    const warning = isOver
      ? "This position has occurred three times. "
      : "This position has occurred before; a third time is a draw. ";
    const end = winner ? `${game.credited(winner)} won.` : "It is a draw.";
    const player = isOver ? winner : mover;
    fill(
      this.#status,
      last && `${game.maker(game.turns.length - 1)}: ${last.words}. `,
      occurrences > 1 && warning,
      el(
        "strong",
        { class: player ? `turn ${player}` : undefined },
        isOver ? end : `${game.name(mover)} to move.`,
      ),
    );
  }

  /**
   * @param {Now} now
   * @param {Hand} hand
   * @param {import("../position.js").Move} [hinted]
   */
  #lay(now, hand, hinted) {
    this.#hand = hand;
    this.#table.lay(now, hand, hinted);
    const moves = [...new Map(hand.moves.map((move) => [move.move, move])).values()];
    const [buttons, isAll] = [row(), now.here.complete && moves.length <= MOST_LISTED];
    const toggle = () =>
      fill(buttons, ...moves.slice(0, MOST_LISTED).map((it) => this.#table.button(it, hand)));
    const summary = el("summary", { "data-key": "moves" }, isAll ? "All moves" : "The first moves");
    const open = Boolean(this.#list.querySelector("[open]"));
    const box = codeBox("input", "", { placeholder: moves[0]?.move, required: true });
    const type = () =>
      show(this.#notes, async () => {
        const [version, mover] = [this.#version, this.#game.mover()];
        const [move] = (await turnAt(now.here.position, mover, { typed: box.value }))[mover];
        if (version === this.#version) this.#make({ words: move.move, to: move.to });
        return [];
      });
    fill(
      this.#list,
      (!now.here.complete || now.here.parts?.flatMap(rowsOf).some((it) => it.size > MOST_CHIPS)) &&
        moves.length > 0 &&
        form(type, field("Or type a move", box), el("button", {}, "Move")),
      moves.length > 0 && el("details", { open, toggle }, summary, buttons),
    );
  }

  /** @param {Now} [now] None, if the position could not be shown. */
  #offer(now) {
    const [{ turns, computer }, ahead] = [this.#game, this.#ahead];
    const isOwn = (/** @type {number} */ count) => this.#game.mover(count) !== computer;
    const own = turns.findLastIndex((_, count) => isOwn(count));
    const again = isOwn(turns.length + 1) ? 1 : 2;
    const undo = () => this.#keep(turns.slice(0, own), [...turns.slice(own), ...ahead]);
    const redo = () => this.#keep([...turns, ...ahead.slice(0, again)], ahead.slice(again));
    const toggle = () => {
      this.#showsVerdicts = !this.#showsVerdicts;
      this.#draw();
    };
    const advice = now?.isOver
      ? [
          turns.length > 0 &&
            button("Review", () => show(this.#notes, () => review(this.#game, now))),
        ]
      : [
          button("Hint", () => now && this.#advise(now, "best", SECONDS.hint), {
            disabled: !this.#isOwnTurn,
          }),
          button("Who wins?", toggle, {
            "aria-pressed": this.#showsVerdicts,
            disabled: !this.#isOwnTurn,
          }),
        ];
    fill(
      this.#controls,
      row(
        ...advice,
        button("Undo", undo, { disabled: own < 0, class: "apart" }),
        button("Redo", redo, { disabled: ahead.length === 0 }),
        button("Start again", () => this.#keep([], [], "Started the game again"), {
          disabled: turns.length === 0,
        }),
      ),
    );
  }

  /**
   * @param {Now} now
   * @param {"best" | "all"} judge
   * @param {number} seconds
   */
  #advise(now, judge, seconds) {
    const [version, game] = [this.#version, this.#game];
    this.#showsVerdicts = judge === "all";
    this.#offer(now);
    show(this.#notes, async () => {
      const found = await judged(game, game.turns.length, judge, seconds);
      const { hand, known, best } = found;
      if (version !== this.#version) return [];
      this.#helped.add(game.position());
      const isHint = judge === "best";
      if (!isHint) hand.held = this.#hand?.held ?? [];
      if (!isHint || (!best && known.verdict !== "loss")) {
        hand.prospects = new Map(
          hand.moves.map((move, at) => [move, known.moves[at] ?? "unknown"]),
        );
      }
      this.#lay(now, hand, isHint ? best : undefined);
      const longer = button("Think for longer", () => this.#advise(now, judge, SECONDS.longer));
      return isHint ? hint(found) : whoWins(game, found, seconds < SECONDS.longer && row(longer));
    });
  }
}
