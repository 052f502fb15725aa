// A move that is being made: the clicks so far, and what they may lead to.

import { waysOf } from "./ways.js";

/** @typedef {import("../position.js").Move} Move */
/** @typedef {import("./ways.js").Way} Way */
/** @typedef {import("../position.js").Verdict | "unknown"} Prospect */

/** The best first. A move that is not settled may yet be the winning one. @type {Prospect[]} */
const PROSPECTS = ["win", "unknown", "draw", "loss"];
/** A move of more clicks is made as soon as no other fits. */
const MOST_CLICKS = 3;

export class Hand {
  /** @type {string[]} */
  held = [];
  /** @type {Map<Move, Prospect> | undefined} */
  prospects;
  #ways;

  /**
   * @param {import("../position.js").Listing} listing
   * @param {Move[]} moves
   */
  constructor(listing, moves) {
    this.moves = moves;
    this.#ways = waysOf(listing, moves);
  }

  /** @param {Move} move */
  spotsOf(move) {
    return this.#ways.find((way) => way.move === move)?.spots ?? [];
  }

  /** @param {string[]} held */
  #fitting(held) {
    return this.#ways.filter((way) => (!way.isShortcut || this.prospects) && fits(way, held));
  }

  /**
   * Each spot that may be clicked after `held`, with the ways that go on through it.
   * @param {string[]} held
   */
  offers(held = this.held) {
    /** @type {Map<string, Way[]>} */
    const offers = new Map();
    for (const way of this.#fitting(held)) {
      for (const spot of nextSpots(way, held)) {
        if (!offers.get(spot)?.push(way)) offers.set(spot, [way]);
      }
    }
    return offers;
  }

  /** The moves that the held spots are the whole of. */
  get finished() {
    const whole = this.#fitting(this.held).filter((it) => it.spots.length === this.held.length);
    return distinct(whole);
  }

  /**
   * Gives the move, if this click makes one. A spot that goes on toward none starts anew,
   * and a second click on a held one says "only that", or else lets go.
   * @param {string} spot
   * @returns {Move | undefined}
   */
  click(spot) {
    const goesOn = this.offers().has(spot);
    if (!goesOn && this.held.includes(spot)) {
      const { finished } = this;
      this.held = [];
      return finished.length === 1 ? finished[0] : undefined;
    }
    this.held = goesOn ? [...this.held, spot] : [spot];
    const fitting = this.#fitting(this.held);
    const isEnough = (/** @type {Way} */ { spots, leads = spots.length, isOrdered }) =>
      this.held.length >= leads || (!isOrdered && leads > MOST_CLICKS);
    const made = fitting.find(isEnough)?.move;
    return made && fitting.every(({ move }) => isSame(move, made)) ? made : undefined;
  }

  /** For each spot that may come next, the best that can be done through it. */
  get signs() {
    const offers = [...this.offers()];
    const shortcuts = offers.flatMap(([, ways]) => ways.filter((way) => way.isShortcut));
    const direct = new Set(shortcuts.map(({ move }) => move));
    const isShown = (/** @type {Way} */ way) =>
      way.isShortcut || !(way.isAlias || direct.has(way.move));
    /** @type {Map<string, string>} */
    const signs = new Map();
    for (const [spot, ways] of this.prospects ? offers : []) {
      const all = new Set(ways.filter(isShown).map(({ move }) => this.prospects?.get(move)));
      const best = PROSPECTS.find((prospect) => all.has(prospect));
      if (best) signs.set(spot, best);
    }
    return signs;
  }
}

/**
 * @param {Way} way
 * @param {string[]} held
 */
function fits({ spots, leads = spots.length, isOrdered }, held) {
  if (isOrdered) return held.every((spot, at) => spots[at] === spot);
  const count = (/** @type {string[]} */ all, /** @type {string} */ spot) =>
    all.filter((it) => it === spot).length;
  const isWithin = held.every((spot) => count(held, spot) <= count(spots, spot));
  return isWithin && spots.indexOf(held[0]) < leads;
}

/**
 * @param {Way} way
 * @param {string[]} held
 */
function nextSpots({ spots, leads, isOrdered }, held) {
  if (isOrdered) return spots.slice(held.length, held.length + 1);
  if (held.length === 0) return spots.slice(0, leads);
  const rest = [...spots];
  for (const spot of held) rest.splice(rest.indexOf(spot), 1);
  return rest;
}

/**
 * Mirror images have the same words.
 * @param {Move} one
 * @param {Move} other
 */
function isSame(one, other) {
  return one.to === other.to || (one.move === other.move && one.part === other.part);
}

/** @param {Way[]} ways */
function distinct(ways) {
  const moves = [...new Set(ways.map(({ move }) => move))];
  return moves.filter((move, at) => moves.findIndex((it) => isSame(it, move)) === at);
}
