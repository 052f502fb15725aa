// How far a student has come.

import { el } from "../dom.js";

/**
 * A bar of one segment for each thing to do.
 * @param {boolean[]} done
 * @param {string} things
 * @param {number} [current]
 */
export function progressBar(done, things, current) {
  const segments = done.map((isDone, at) =>
    el("i", { class: `${isDone ? "done" : ""} ${at === current ? "current" : ""}` }),
  );
  return el(
    "div",
    { class: "progress" },
    el("span", { "aria-hidden": true }, ...segments),
    el("small", {}, `${done.filter(Boolean).length} of ${done.length} ${things} done`),
  );
}
