// A student's work on one page, for a teacher to read and print. It is never stored.

import { button, el, row } from "../dom.js";
import { show } from "../engine.js";
import { answers } from "../lessons/panel.js";
import { entryHere, heading, ruleLines, rulesOf } from "../parts/variation.js";
import { link, state } from "../state.js";
import { STEPS } from "../steps/all.js";

/** What both A4 and Letter have inside their margins. */
const PAPER_MM = { width: 185, height: 250 };
const PIXELS_PER_MM = 96 / 25.4;
/** Smaller print would be hard to read, so longer work takes a second page. */
const LEAST_ZOOM = 0.6;

addEventListener("beforeprint", () => {
  const sheet = document.querySelector(".handin");
  if (!(sheet instanceof HTMLElement)) return;
  sheet.classList.add("on-paper");
  for (let zoom = 1; zoom >= LEAST_ZOOM; zoom -= 0.04) {
    sheet.style.cssText = `zoom: ${zoom}; width: ${PAPER_MM.width / zoom}mm`;
    if (sheet.getBoundingClientRect().height <= PAPER_MM.height * PIXELS_PER_MM) break;
  }
});
addEventListener("afterprint", () => {
  const sheet = document.querySelector(".handin");
  sheet?.classList.remove("on-paper");
  sheet?.removeAttribute("style");
});

/**
 * @param {import("../game.js").Entry} entry
 * @param {(typeof STEPS)[0]} step
 */
function part(entry, step) {
  const place = el("div");
  const nothing = el("p", { class: "quiet" }, "Nothing yet.");
  show(place, async () => {
    const work = (await step.handIn(entry)).filter(Boolean);
    return work.length > 0 ? work : [nothing];
  });
  return el("section", { class: `of-${step.label}` }, el("h2", {}, step.label), place);
}

export async function handIn() {
  const entry = await entryHere();
  const [isCut, answered] = [Boolean(state.cut), answers()];
  return [
    el(
      "div",
      { class: "screen-only" },
      row(
        button("Print", () => print(), { class: "main" }),
        el(
          "a",
          { class: "button", href: link({ ...state, view: "study", cut: "" }) },
          "Continue this work here",
        ),
      ),
    ),
    el(
      "article",
      { class: "handin card" },
      el("h1", {}, heading(entry), el("span", {}, state.name || "No name given")),
      el("p", { class: "lead" }, rulesOf(entry)),
      state.rules && el("pre", {}, ruleLines(state.rules)),
      state.task && el("p", { class: "task" }, el("strong", {}, "Task. "), state.task),
      isCut && el("p", { class: "error" }, "The link was cut short, so some work may be missing."),
      el("div", { class: "parts" }, ...STEPS.map((step) => part(entry, step))),
      answered.length > 0 && el("section", {}, el("h2", {}, "Lesson questions"), ...answered),
    ),
  ];
}
