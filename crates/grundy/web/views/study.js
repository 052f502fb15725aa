// One game, in six steps, with a lesson beside them if the student is in one.

import { button, el, fill, row } from "../dom.js";
import { show } from "../engine.js";
import { gameName, startFor } from "../game.js";
import { lessonHere, pageFor, panel, preparePage } from "../lessons/panel.js";
import { entryHere, heading, rulesOf, variations } from "../parts/variation.js";
import { goNear, hasWork, link, records, state, work } from "../state.js";
import { STEPS } from "../steps/all.js";

/** @param {string} step */
function open(step) {
  goNear({ step, page: pageFor(step) });
}

/** @param {(typeof STEPS)[0]} current */
function tabs(current) {
  const element = el("nav", { class: "steps", "aria-label": "Steps" });
  const tab = (/** @type {(typeof STEPS)[0]} */ { label }, /** @type {number} */ index) => {
    const isDone = Boolean(state[`done${label}`]);
    const look = {
      type: "button",
      "aria-current": label === current.label ? "step" : undefined,
      "aria-description": isDone ? "done" : undefined,
      "data-key": label,
      click: () => open(label),
    };
    const sign = { "aria-hidden": true, class: isDone ? "done" : "" };
    return el("button", look, el("span", sign, isDone ? "✓" : String(index + 1)), label);
  };
  let shown = "";
  const draw = () => {
    const done = STEPS.map(({ label }) => state[`done${label}`]).join();
    if (done !== shown) fill(element, ...STEPS.map(tab));
    shown = done;
  };
  draw();
  return { element, draw };
}

/** The writing, for when the engine that its step needs cannot be reached. */
function writing() {
  const texts = ["claim", "guess", "strategy", "advice", "proof"].map((name) => state[name]);
  return texts.filter(Boolean).map((text) => el("blockquote", {}, text));
}

/** Edited rules are a new game, whose empty steps would look as if the work were lost. */
function earlierVersion() {
  if (!state.rules || hasWork(work())) return undefined;
  const found = records().find(
    ({ place }) =>
      place.rules &&
      place.rules.trim() !== state.rules.trim() &&
      gameName(place.game ?? "") === gameName(),
  );
  return (
    found &&
    el(
      "p",
      { class: "note" },
      "These rules have changed, so their steps begin anew. ",
      el("a", { href: link(found.place) }, "Your work on the earlier rules"),
      " is kept.",
    )
  );
}

/** Redraws what shows progress on the present page. */
let drawProgress = () => {};
addEventListener("saved", () => drawProgress());

export async function study() {
  const entry = await entryHere();
  const lesson = lessonHere();
  if (lesson) preparePage(lesson);
  state.start ||= await startFor(entry, state.game, state.piles);

  const current = STEPS.find((step) => step.label === state.step) ?? STEPS[0];
  const next = STEPS[STEPS.indexOf(current) + 1];
  const [steps, beside] = [tabs(current), lesson && panel(lesson)];
  drawProgress = () => [steps, beside].forEach((part) => part?.draw());
  const [place, rescued] = [el("div"), el("div")];
  show(place, async () => {
    fill(rescued);
    return current.make(entry).catch((error) => {
      fill(rescued, ...writing());
      throw error;
    });
  });
  const onward =
    beside?.onward ?? (next && button(`Next: ${next.label} →`, () => open(next.label)));
  const game = el(
    "div",
    { class: "game" },
    el("h1", {}, heading(entry)),
    el("p", { class: "lead" }, rulesOf(entry)),
    state.task && el("p", { class: "task" }, el("strong", {}, "Your task. "), state.task),
    earlierVersion(),
    variations(entry),
    steps.element,
    el("section", { class: "card" }, el("h2", { class: "unseen" }, current.label), place, rescued),
    onward && el("div", { class: "onward" }, row(onward)),
  );
  return [beside ? el("div", { class: "with-lesson" }, beside.element, game) : game];
}
