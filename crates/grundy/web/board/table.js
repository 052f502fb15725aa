// The picture of a game in play, and under it the choices that the clicks so far have left.

import { button, el, fill } from "../dom.js";
import { board } from "../parts/board.js";
import { moveFocus, sign, SIGNS } from "./spots.js";

/** @typedef {import("../position.js").Move} Move */
/** @typedef {import("./hand.js").Hand} Hand */

/** What each kind of spot asks for, by the place in its name. @type {[RegExp, string][]} */
const INSTRUCTIONS = [
  [/^(row|column)$/, "Click a dashed line to cut."],
  [/^link/, "Click a link to take the two pins above it."],
  [/^gap/, "Click a gap to split the pile there."],
  [/^every/, "Click a number to take that many from each pile."],
  [/^letter/, "Click a letter to write it there."],
];

export class Table {
  stage = el("div", { class: "stage", keydown: moveFocus });
  prompt = el("div", { class: "prompt" });
  #make;

  /** @param {(move: Move) => void} make */
  constructor(make) {
    this.#make = make;
  }

  /**
   * @param {import("./game.js").Now} now
   * @param {Hand} hand
   * @param {Move} [hinted]
   */
  lay(now, hand, hinted) {
    const redraw = () => this.lay(now, hand, hinted);
    const [next, first] = [hand.offers(), hand.offers([])];
    const isHolding = hand.held.length > 0;
    const live = new Map(hand.held.map((spot) => [spot, ""]));
    for (const [spot, ways] of [...first, ...next]) {
      const isOne = ways.every(({ move }) => move.move === ways[0].move.move);
      live.set(spot, isOne ? ways[0].move.move : "");
    }
    const { signs } = hand;
    for (const spot of hinted ? hand.spotsOf(hinted) : []) signs.set(spot, "hint");
    const click = (/** @type {string} */ spot) => {
      const move = hand.click(spot);
      if (move) this.#make(move);
      else redraw();
    };
    const letGo = () => {
      hand.held = [];
      redraw();
    };
    this.stage.onkeyup = (event) => void (event.key === "Escape" && hand.held.length && letGo());
    const overlay = {
      live,
      click,
      signs,
      held: hand.held,
      next: new Set(isHolding ? next.keys() : []),
    };
    fill(this.stage, board(now.here, { ...now.past, ...overlay }));
    if (!isHolding)
      return fill(this.prompt, el("small", {}, instructions(now.here, first, this.stage)));
    const { finished } = hand;
    const onward = `Now click a ringed place${finished.length > 0 ? ", or only:" : "."}`;
    const question = next.size === 0 ? "Which move?" : onward;
    fill(
      this.prompt,
      el("span", { role: "status" }, question),
      ...finished.map((move) => this.button(move, hand)),
      button("Cancel move", letGo),
    );
  }

  /**
   * @param {Move} move
   * @param {Hand} hand
   */
  button(move, hand) {
    const prospect = hand.prospects?.get(move);
    const look = { class: "choice", "aria-description": prospect && SIGNS[prospect][1] };
    const control = button(move.move, () => this.#make(move), look);
    if (prospect) control.prepend(sign(prospect));
    return control;
  }
}

/**
 * @param {import("../position.js").Listing} listing
 * @param {Map<string, import("./ways.js").Way[]>} offers
 * @param {HTMLElement} stage
 */
function instructions(listing, offers, stage) {
  const places = [...new Set([...offers.keys()].map((spot) => spot.split(/[:=]/)[1]))];
  const ways = [...offers.values()].flat().filter((way) => !way.isShortcut);
  const [isLong, isOrdered] = [
    ways.some((it) => it.spots.length > 1),
    ways.some((it) => it.isOrdered),
  ];
  const isMoving = ways.some(({ spots, leads = spots.length }) => leads < spots.length);
  const isOfSeveral = ways.some(({ spots, leads = spots.length }) => leads > 1);
  const pins = isLong
    ? "Click the first pin to take, and then the last."
    : "Click a pin to take it.";
  const chips = listing.parts?.some((it) => it.pins)
    ? pins
    : `Click a chip to ${isMoving ? "move" : "take"} it and those after it.`;
  const cells = isOrdered
    ? "Click a piece, and then where it goes."
    : "Click the cells of your move.";
  const has = (/** @type {string} */ selector) => Boolean(stage.querySelector(`button${selector}`));
  const sentences = [
    has(".chip") && chips,
    has(".chip") && chips !== pins && isOfSeveral && "Some moves take several clicks.",
    has(".target-size[data-key*=pile]") && "Click a number to move to it.",
    has(".cell") && (isLong ? cells : "Click a cell."),
    has(".vertex") && "Click a vertex.",
    has(".knob") && "Click an edge to cut it.",
    ...INSTRUCTIONS.map(([place, text]) => places.some((it) => place.test(it)) && text),
  ];
  return sentences.filter(Boolean).join(" ");
}
