// The list of lessons, and each one's contents.

import { el, row } from "../dom.js";
import { LESSONS } from "../lessons/course.js";
import { isDone, lessonHere, linkTo } from "../lessons/panel.js";
import { progressBar } from "../parts/progress.js";
import { drawThumbnails, thumbnail } from "../parts/thumbnail.js";
import { link } from "../state.js";

/** @typedef {import("../lessons/course.js").Lesson} Lesson */

/** @param {Lesson} lesson */
function contents(lesson) {
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  const done = lesson.pages.map(isDone);
  const waiting = lesson.pages[done.indexOf(false)];
  const items = lesson.pages.map((page, at) =>
    el(
      "li",
      {},
      el("a", { href: linkTo(lesson, page) }, page.label),
      done[at] && el("span", { class: "right" }, " ✓ done"),
    ),
  );
  return [
    el("h1", {}, lesson.title),
    el("p", { class: "lead" }, lesson.gist),
    el(
      "article",
      { class: "card contents" },
      progressBar(done, "parts"),
      el("ol", {}, ...items),
      el("details", {}, el("summary", {}, "Show the answer"), el("p", {}, lesson.answer)),
      row(
        waiting &&
          el(
            "a",
            { class: "button main", href: linkTo(lesson, waiting) },
            done.includes(true) ? "Continue" : "Begin",
          ),
        next &&
          el(
            "a",
            { class: waiting ? "button" : "button main", href: link({ lesson: next.name }) },
            `Next lesson: ${next.title}`,
          ),
      ),
    ),
  ];
}

export async function lessons() {
  const chosen = lessonHere();
  if (chosen) return contents(chosen);
  const card = (/** @type {Lesson} */ lesson, /** @type {number} */ index) =>
    el(
      "li",
      { class: "card" },
      thumbnail(lesson.emblem),
      el("small", {}, `Lesson ${index + 1}`),
      el("h2", {}, el("a", { href: link({ lesson: lesson.name }) }, lesson.title)),
      el("p", {}, lesson.gist),
      progressBar(lesson.pages.map(isDone), "parts"),
    );
  const cards = el("ol", { class: "cards course" }, ...LESSONS.map(card));
  drawThumbnails(cards);
  return [
    el("h1", {}, "Who wins, and why?"),
    el(
      "p",
      { class: "lead" },
      "Play a game, draw its tree, chart its positions, guess the pattern, state the strategy, and prove it. This browser keeps your work.",
    ),
    cards,
  ];
}
