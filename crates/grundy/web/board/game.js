// A game as the work keeps it: a start, who began, and the moves since.

import { opponent, unordered } from "../game.js";
import { turnAt } from "../position.js";
import { list } from "../state.js";
import { changedCells } from "./cells.js";
import { gridOf } from "./shapes.js";

/** @typedef {import("../game.js").Player} Player */
/** @typedef {import("../position.js").Listing} Listing */
/** @typedef {"grundy" | "person" | "partner"} Seat A person plays grundy; partners, each other. */
/**
 * @typedef {object} Turn
 * @property {string} words
 * @property {string} to
 * @property {Seat} [by] The seats may change during a game. A released link does not say.
 * @property {boolean} [isHelped] Whether a hint or the winning moves had been shown.
 */

/** Endless play is a draw, and is called one when a position has come up so often. */
const REPETITIONS = 3;
/** Listings with their moves are large, so only the latest are kept. */
const MOST_LISTINGS = 4;
/** @type {Record<Seat, Seat>} */
const FACING = { grundy: "person", person: "grundy", partner: "partner" };

/**
 * @param {string} field It holds each move's maker and words, and then the position that it left.
 * @returns {Turn[]}
 */
export function turnsIn(field) {
  const flat = list(field);
  return flat.flatMap((to, index) => {
    if (index % 2 === 0) return [];
    const [, by, helped, words] =
      flat[index - 1].match(/^(?:(grundy|person|partner)(, helped)?: )?(.*)$/s) ?? [];
    return { words, to, by: /** @type {Seat} */ (by), isHelped: Boolean(helped) };
  });
}

/** @param {Turn[]} turns */
export function fieldOf(turns) {
  const flat = turns.flatMap(({ words, to, by, isHelped }) => [
    by ? `${by}${isHelped ? ", helped" : ""}: ${words}` : words,
    to,
  ]);
  return turns.length > 0 ? JSON.stringify(flat) : "";
}

/**
 * For a field that holds a game with its start: the first turn says who began, and where.
 * @param {{start: string, first: Player, turns: Turn[]}} game
 */
export function fieldOfGame({ start, first, turns }) {
  return fieldOf([{ words: first, to: start }, ...turns]);
}

/**
 * @param {string} field
 * @returns {Parameters<typeof fieldOfGame>[0]}
 */
export function gameIn(field) {
  const [opening, ...turns] = turnsIn(field);
  return { start: opening?.to ?? "", first: opening?.words === "right" ? "right" : "left", turns };
}

/** A count is how many moves have been made. */
export class Game {
  /** @type {Map<string, Listing>} */
  #listings = new Map();
  /** @type {Map<string, Listing>} */
  #pictures = new Map();

  /**
   * @param {{start: string, first: Player, computer?: Player}} setup
   * @param {Turn[]} turns
   * @param {string} [person] The name of whoever plays against grundy.
   */
  constructor({ start, first, computer }, turns, person = "You") {
    this.start = start;
    this.first = first;
    this.computer = computer;
    this.turns = turns;
    this.person = person;
  }

  mover(count = this.turns.length) {
    return count % 2 ? opponent(this.first) : this.first;
  }

  position(count = this.turns.length) {
    return count === 0 ? this.start : this.turns[count - 1].to;
  }

  /** With the moves of the player whose turn it is. */
  async listing(count = this.turns.length) {
    const [position, mover] = [this.position(count), this.mover(count)];
    const listing = this.#listings.get(mover + position) ?? (await turnAt(position, mover));
    this.#listings.set(mover + position, listing);
    this.#pictures.set(position, { ...listing, left: [], right: [] });
    for (const key of [...this.#listings.keys()].slice(0, -MOST_LISTINGS))
      this.#listings.delete(key);
    return listing;
  }

  /** Without any moves. @param {number} count */
  async picture(count) {
    const position = this.position(count);
    const listing = this.#pictures.get(position) ?? (await turnAt(position));
    this.#pictures.set(position, listing);
    return listing;
  }

  /** @type {(player: Player) => Seat} */
  seat(player) {
    if (!this.computer) return "partner";
    return player === this.computer ? "grundy" : "person";
  }

  /** By the start, since what is left of a partizan game may be impartial. @param {Player} player */
  name(player, seat = this.seat(player)) {
    const isImpartial = this.#pictures.get(this.start)?.impartial;
    const side = player === "left" ? "Left" : "Right";
    if (seat === "partner") return isImpartial ? `Player ${player === this.first ? 1 : 2}` : side;
    const who = seat === "grundy" ? "grundy" : this.person;
    return isImpartial ? who : `${who} (${side})`;
  }

  /** Who made the move after `count` others. @param {number} count */
  maker(count) {
    return this.name(this.mover(count), this.turns[count].by);
  }

  /** Who has played a side. One that changed hands goes by its own name. @param {Player} player */
  credited(player) {
    const own = this.turns.filter((_, count) => this.mover(count) === player);
    const seats = [...new Set(own.map(({ by }) => by ?? this.seat(player)))];
    // A side that never moved was in the seat that faces the first move's.
    const facing = this.turns[0]?.by && FACING[this.turns[0].by];
    return this.name(player, seats.length > 1 ? "partner" : (seats[0] ?? facing));
  }

  /**
   * The move that was made after `count` others, as `listing` has it.
   * @param {number} count
   * @param {Listing} listing
   */
  moveIn(count, listing) {
    const { words, to } = this.turns[count];
    const fitting = listing[this.mover(count)].filter((move) => move.to === to);
    return fitting.find(({ move }) => words.startsWith(move)) ?? fitting.at(0);
  }

  /** How the game stands now, and all that its picture shows of how that came about. */
  async now() {
    const [count, mover] = [this.turns.length, this.mover()];
    const [here, start] = [await this.listing(), await this.picture(0)];
    const line = [start.position, ...this.turns.map(({ to }) => to)].map(unordered).reverse();
    const repeats = line.filter((position, ago) => ago % 2 === 0 && position === line[0]);
    const occurrences = here.endless ? repeats.length : 1;
    const isStuck = here[mover].length === 0;
    const before = count > 0 ? await this.listing(count - 1) : undefined;
    const move = before && this.moveIn(count - 1, before);
    return {
      here,
      occurrences,
      isOver: isStuck || occurrences >= REPETITIONS,
      winner: isStuck ? here.winner_if_stuck[mover] : null,
      past: { start, last: move && { before, move }, tiles: await this.#tiles(here) },
    };
  }

  /**
   * A position only says that cells are covered. The moves say which went together, and whose
   * they are.
   * @param {Listing} here
   */
  async #tiles(here) {
    const tiles = [];
    const isCovered = here.parts?.some((part) => gridOf(part)?.squares.includes("blocked"));
    for (let count = 0; isCovered && count < this.turns.length; count += 1) {
      const [before, after] = [await this.picture(count), await this.picture(count + 1)];
      if (before.parts?.length !== here.parts?.length) return [];
      for (const [part, old] of (before.parts ?? []).map(gridOf).entries()) {
        const grid = after.parts?.[part] && gridOf(after.parts[part]);
        if (!old || grid?.cols !== old.cols) continue;
        const cells = changedCells(old, grid).map(([row, col]) => row * grid.cols + col);
        const isLaid = cells.every(
          (at) => old.squares[at] === "empty" && grid.squares[at] === "blocked",
        );
        const squares = here.parts && gridOf(here.parts[part])?.squares;
        if (isLaid && cells.length > 1 && cells.every((at) => squares?.[at] === "blocked")) {
          tiles.push({ part, cells, player: this.mover(count) });
        }
      }
    }
    return tiles;
  }
}

/** @typedef {Awaited<ReturnType<Game["now"]>>} Now */
