// Telling the student when work is discarded, or is not being kept.

import { button, el } from "./dom.js";
import { dismiss, notify } from "./notices.js";
import { openSharing } from "./share.js";
import { discards, restore } from "./state.js";
import { isAllKept } from "./store.js";

/** @param {Event} event */
function offerUndo(event) {
  const [last] = discards().slice(-1);
  const undo = () => {
    restore(last);
    dismiss("discarded");
  };
  notify("discarded", `${/** @type {CustomEvent} */ (event).detail}.`, button("Undo that", undo));
}

/** @param {Event} event */
const warnOfLeaving = (event) => event.preventDefault();

function reportStoring() {
  if (isAllKept()) {
    removeEventListener("beforeunload", warnOfLeaving);
    return dismiss("storing");
  }
  addEventListener("beforeunload", warnOfLeaving);
  notify(
    "storing",
    "This browser's storage is full or switched off. Your work lasts only until you leave or reload, unless you keep a link to it.",
    button("Get a link", openSharing),
  );
}

export function watchTheWork() {
  addEventListener("discarded", offerUndo);
  addEventListener("storing", reportStoring);
  const place = /** @type {HTMLElement} */ (document.getElementById("earlier"));
  const list = () => place.replaceChildren(...(discards().length > 0 ? [earlierWork()] : []));
  for (const name of ["discarded", "entered"]) addEventListener(name, list);
}

function earlierWork() {
  const item = (/** @type {import("./store.js").Earlier} */ earlier) =>
    el(
      "li",
      {},
      `${earlier.what}. `,
      button("Undo this", () => restore(earlier)),
    );
  return el(
    "details",
    {},
    el("summary", {}, "Bring back discarded work"),
    el("ol", { reversed: true }, ...discards().map(item).reverse()),
  );
}
