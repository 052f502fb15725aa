// A lesson's page, which stands beside the steps.

import { button, el, field, fill, form, row } from "../dom.js";
import { progressBar } from "../parts/progress.js";
import { keyOf, link, pick, placeOf, save, setTask, state } from "../state.js";
import { load } from "../store.js";
import { aid } from "./aids.js";
import { LESSONS } from "./course.js";

/** @typedef {import("./course.js").Lesson} Lesson */
/** @typedef {import("./course.js").Page} Page */

export function lessonHere() {
  return LESSONS.find((lesson) => lesson.name === state.lesson);
}

/** @param {Lesson} lesson */
function pageHere(lesson) {
  return lesson.pages[Number(state.page) - 1] ?? lesson.pages[0];
}

/** @param {Page} page */
function keyOfPage(page) {
  return keyOf({ view: "study", ...page.at });
}

/**
 * @param {Lesson} lesson
 * @param {Page} page
 */
export function linkTo(lesson, page) {
  const number = String(lesson.pages.indexOf(page) + 1);
  return link(placeOf({ view: "study", lesson: lesson.name, page: number, ...page.at }));
}

/** The page that goes with a step of this game. With none, the page stays. @param {string} step */
export function pageFor(step) {
  const lesson = lessonHere();
  if (!lesson) return "";
  const fitting = lesson.pages.filter(
    (page) => page.at.step === step && keyOfPage(page) === keyOf(state),
  );
  const page = fitting.includes(pageHere(lesson)) ? undefined : fitting[0];
  return page ? String(lesson.pages.indexOf(page) + 1) : state.page;
}

/** The field that says that the present page of a lesson has set up its step. */
export function seenField() {
  const lesson = lessonHere();
  return lesson ? `seen ${pageHere(lesson).label}` : "";
}

/**
 * A page sets up its step the first time only. After that, the step stays as the student left it.
 * @param {Lesson} lesson
 */
export function preparePage(lesson) {
  const page = pageHere(lesson);
  if (keyOfPage(page) !== keyOf(state)) return;
  const seen = seenField();
  const isSetting = (/** @type {string} */ name) =>
    !(name in placeOf(state)) && (name !== "start" || page.at.step === "Play" || !state.start);
  if (!state[seen]) {
    setTask(pick(page.at, isSetting));
    save({ [seen]: "yes" });
  }
}

/**
 * @param {import("./course.js").Question} question
 * @param {string} given
 */
function isRight({ answer }, given = "") {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[\s.]/g, "");
  return plain(given).replace(/^0+(?=\d)/, "") === plain(answer);
}

/** @param {Page} page */
export function isDone(page) {
  const { work } = load(keyOfPage(page));
  if (!page.question) return Boolean(work[`done${page.at.chartOf ? "Values" : page.at.step}`]);
  return isRight(page.question, work[`answer ${page.label}`]);
}

/**
 * @param {Page} page
 * @param {import("./course.js").Question} question
 */
function asked({ label }, question) {
  const name = `answer ${label}`;
  const verdict = el("p", { role: "status" });
  const draw = () => {
    if (!state[name]) fill(verdict);
    else if (!isRight(question, state[name])) fill(verdict, el("b", {}, "Not yet."), " Try again.");
    else fill(verdict, el("span", { class: "right" }, "✓ Yes. "), question.why);
    for (const choice of choices ?? [])
      choice.ariaPressed = `${choice.textContent === state[name]}`;
  };
  const give = (/** @type {string} */ answer) => {
    save({ [name]: answer });
    draw();
  };
  const choices = question.choices?.map((choice) => button(choice, () => give(choice)));
  const input = () => {
    save({ [name]: box.value });
    fill(verdict);
  };
  /** @type {HTMLInputElement} */
  const box = el("input", { value: state[name], input, size: 6, autocomplete: "off" });
  draw();
  return el(
    "div",
    { class: "question" },
    choices
      ? el("div", {}, el("p", {}, question.ask), row(...choices))
      : form(draw, field(question.ask, box), el("button", {}, "Answer")),
    verdict,
  );
}

/** The lessons' questions that were answered in this game, for the hand-in. */
export function answers() {
  return LESSONS.flatMap(({ pages }) => pages).flatMap(({ label, question }) => {
    const given = state[`answer ${label}`];
    if (!question || !given) return [];
    const [look, sign] = isRight(question, given) ? ["right", "✓"] : ["wrong", "✗"];
    const answer = [el("b", {}, given), " ", el("span", { class: look }, sign)];
    return el("p", {}, `${question.ask} `, ...answer);
  });
}

/** @param {Lesson} lesson */
export function panel(lesson) {
  const page = pageHere(lesson);
  const at = lesson.pages.indexOf(page);
  const [before, after] = [lesson.pages[at - 1], lesson.pages[at + 1]];
  const overview = link({ lesson: lesson.name });
  const progress = el("div");
  const onward = el(
    "a",
    { href: after ? linkTo(lesson, after) : overview, "data-key": "onward" },
    after ? "Next →" : "Finish →",
  );
  const draw = () => {
    fill(progress, progressBar(lesson.pages.map(isDone), "parts", at));
    onward.className = isDone(page) ? "button main" : "button";
  };
  draw();
  const element = el(
    "aside",
    { class: "lesson card", "aria-label": "The lesson" },
    el("a", { href: overview }, `Lesson ${LESSONS.indexOf(lesson) + 1}: ${lesson.title}`),
    progress,
    el("h2", {}, `${at + 1}. ${page.label}`),
    ...page.text.map((paragraph) => el("p", {}, paragraph)),
    page.aid && aid(page.aid),
    // An answer is kept with the page's own game.
    page.question && keyOfPage(page) === keyOf(state) && asked(page, page.question),
    keyOfPage(page) !== keyOf(state) &&
      el("p", {}, el("a", { href: linkTo(lesson, page) }, "Return to this part's game")),
    row(
      before &&
        el(
          "a",
          { class: "button", href: linkTo(lesson, before), "data-key": "back" },
          "← Previous",
        ),
      onward,
    ),
  );
  // On a phone the lesson stands above the step, and is out of sight once that is done.
  const again = el(
    "a",
    { class: "button", href: onward.getAttribute("href") ?? "" },
    after ? `Next: ${after.label} →` : "Finish the lesson →",
  );
  return { element, draw, onward: again };
}
