// Pictures on cards. The cards come at once, and can be chosen without their pictures.

import { el, fill } from "../dom.js";
import { listing } from "../position.js";
import { board } from "./board.js";

/** @param {string} [position] */
export function thumbnail(position) {
  return el("div", { class: "thumbnail", "data-position": position });
}

/**
 * One at a time, until the page is left.
 * @param {HTMLElement} cards
 */
export async function drawThumbnails(cards) {
  cards.ariaBusy = "true";
  for (const place of cards.querySelectorAll(/** @type {"div"} */ ("[data-position]"))) {
    const here = await listing(place.dataset.position ?? "").catch(() => undefined);
    if (!cards.isConnected) break;
    fill(place, here && board(here));
  }
  cards.ariaBusy = null;
}
