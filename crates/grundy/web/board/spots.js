// The things on a picture that can be clicked or marked, and the keys that move among them.

import { el } from "../dom.js";

/** @typedef {import("../game.js").Player} Player */
/**
 * @typedef {object} Overlay All that is shown on a position, besides the position.
 * @property {Map<string, string>} [live] The spots to click, each with its move if it has just one.
 * @property {(spot: string) => void} [click]
 * @property {string[]} [held]
 * @property {Set<string>} [next] The spots that go on from the held ones.
 * @property {Map<string, string>} [signs] Keys of `SIGNS`.
 * @property {{before: import("../position.js").Listing, move: import("../position.js").Move}} [last]
 * @property {{part: number, cells: number[], player: Player}[]} [tiles] Such as dominoes.
 * @property {import("../position.js").Listing} [start] The picture is kept to the scale of this.
 */

/** @type {Record<string, [string, string]>} */
export const SIGNS = {
  win: ["✓", "winning"],
  draw: ["=", "drawing"],
  loss: ["✗", "losing"],
  unknown: ["?", "not settled"],
  hint: ["★", "a best move"],
  mistake: ["✗", "the move played"],
};
/** With more buttons than this, Tab passes them all at once, and the arrows move among them. */
const MOST_TAB_STOPS = 30;

/** @param {string} kind */
export function sign(kind) {
  return el("span", { class: `move-sign is-${kind}`, "aria-hidden": true }, SIGNS[kind][0]);
}

/** @param {string[]} kinds */
export function legend(kinds) {
  const items = kinds.map((kind) => el("li", {}, sign(kind), SIGNS[kind][1]));
  return el("ul", { class: "signs", "aria-label": "What the signs mean" }, ...items);
}

/**
 * @typedef {object} Spots Those of one part.
 * @property {(place: string) => string[]} at The values of a place that are live or marked.
 * @property {(name: string) => boolean} has
 * @property {(name: string) => string | undefined} words
 * @property {(name: string, label: string, look: {class: string, style?: string, title?: string}, ...children: import("../dom.js").Child[]) => HTMLElement} draw
 *   A button if it is live, and otherwise only a shape.
 */

/**
 * @param {Overlay} overlay
 * @returns {(part: number) => Spots}
 */
export function spotsOf({ live, click, held = [], next, signs }) {
  const shown = new Set([...(live?.keys() ?? []), ...held, ...(signs?.keys() ?? [])]);
  /** @type {Map<string, string[]>} */
  const values = new Map();
  for (const spot of shown) {
    const [place, value] = [spot.slice(0, spot.indexOf("=")), spot.slice(spot.indexOf("=") + 1)];
    if (!values.get(place)?.push(value)) values.set(place, [value]);
  }
  return (part) => ({
    at: (place) => values.get(`${part}:${place}`) ?? [],
    has: (name) => shown.has(`${part}:${name}`),
    words: (name) => live?.get(`${part}:${name}`),
    draw(name, label, look, ...children) {
      const [spot, kind] = [`${part}:${name}`, signs?.get(`${part}:${name}`)];
      const states = [
        held.includes(spot) && "held",
        next?.has(spot) && "next",
        kind && `is-${kind}`,
      ];
      const marked = { ...look, class: [look.class, ...states].filter(Boolean).join(" ") };
      const content = [...children, kind && sign(kind)];
      if (!live?.has(spot)) return el("span", marked, ...content);
      const control = {
        type: "button",
        "aria-label": label,
        "aria-description":
          [look.title, kind && SIGNS[kind][1]].filter(Boolean).join(", ") || undefined,
        "aria-pressed": held.includes(spot) || undefined,
        title: live.get(spot) || label,
        "data-key": spot,
        click: () => click?.(spot),
      };
      return el("button", { ...marked, ...control }, ...content);
    },
  });
}

/** @param {HTMLElement} picture */
export function limitTabStops(picture) {
  const buttons = [...picture.querySelectorAll("button")];
  const first = buttons.find((it) => it.matches(".next")) ?? buttons[0];
  if (buttons.length <= MOST_TAB_STOPS) return;
  for (const button of buttons) button.tabIndex = button === first ? 0 : -1;
}

/**
 * Left and right go through every button of a picture in turn; up and down, to the nearest.
 * @param {KeyboardEvent} event
 */
export function moveFocus(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step || event.altKey || !(event.currentTarget instanceof HTMLElement)) return;
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.findIndex((it) => it === event.target);
  if (buttons.length === 0) return;
  event.preventDefault();
  if (at < 0 || /Left|Right/.test(event.key)) return buttons[at < 0 ? 0 : at + step]?.focus();
  const from = buttons[at].getBoundingClientRect();
  const distances = buttons.map((button) => {
    const { x, y } = button.getBoundingClientRect();
    const ahead = (y - from.y) * step;
    return ahead > 4 ? ahead + 1.5 * Math.abs(x - from.x) : Infinity;
  });
  const least = distances.reduce((a, b) => Math.min(a, b));
  if (least < Infinity) buttons[distances.indexOf(least)].focus();
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Element} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}
