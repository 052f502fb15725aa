// Links to send: a task without answers, a hand-in, or the page as it is.

import { button, el, field, fill, row } from "./dom.js";
import { seenField } from "./lessons/panel.js";
import { SETTINGS, link, pick, placeOf, save, state } from "./state.js";

/** @typedef {import("./state.js").State} State */

/**
 * A shared link begins and ends with a mark, so that a cut one can be told.
 * @param {State} fields
 */
function wrapped({ view, game, ...rest }) {
  return location.href.split("#")[0] + link({ shared: "1", view, game, ...rest, end: "1" });
}

/**
 * The last field of a cut link may be half of itself, so it is left out.
 * @param {State} all
 * @returns {{fields: State, isCut: boolean}}
 */
export function unwrapped({ shared, end, ...fields }) {
  const isCut = shared !== undefined && end === undefined;
  const whole = Object.entries(fields).slice(0, isCut ? -1 : undefined);
  return { fields: Object.fromEntries(whole), isCut };
}

/** The student's work, as a teacher reads it. The game comes first, to outlast a cut. */
function handInFields() {
  const isOfWork = (/** @type {string} */ name) =>
    !["view", "lesson", "page", "step"].includes(name) && !/^(seen|aid) /.test(name);
  const fields = Object.entries(pick(state, isOfWork));
  fields.sort(([one], [other]) => Number(other in placeOf(state)) - Number(one in placeOf(state)));
  return { view: "handin", ...Object.fromEntries(fields) };
}

/**
 * A link that follows what is typed beside it.
 * @param {string} name
 * @param {() => State} fields
 */
function offer(name, fields) {
  const box = el("input", { readonly: true, "aria-label": `Link to ${name}` });
  const status = el("span", { class: "quiet", role: "status" });
  const refresh = () => {
    box.value = wrapped(fields());
    fill(status);
  };
  const copy = async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      fill(status, "✓ Copied");
    } catch {
      fill(status, "The link is selected. Copy it with the keyboard or the menu.");
    }
  };
  refresh();
  const copier = button("Copy link", copy, { class: "main", "aria-label": `Copy link to ${name}` });
  return { refresh, element: el("div", {}, el("div", { class: "link" }, box, copier), status) };
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {string} name The field that it keeps.
 * @param {() => void} changed
 */
function kept(box, name, changed) {
  box.value = state[name] ?? "";
  box.addEventListener("input", () => {
    save({ [name]: box.value });
    changed();
  });
  return box;
}

/** The step's settings that were left as they are. A student's own must not stand in for them. */
function unsaid() {
  /** @type {Record<string, State>} */
  const usual = {
    Play: { first: "left" },
    Tree: { root: state.start },
    Chart: { chartOf: "types" },
  };
  return usual[state.step || "Play"];
}

function ofAGame() {
  const task = offer("the task", () => ({
    ...placeOf(state),
    ...unsaid(),
    // A lesson's page must not put its own position in place of the teacher's.
    ...pick(state, (name) => [...SETTINGS, seenField()].includes(name)),
  }));
  const work = offer("the hand-in", handInFields);
  const refresh = () => [task, work].forEach((it) => it.refresh());
  const preview = () => {
    history.pushState(null, "", work.element.querySelector("input")?.value);
    dispatchEvent(new PopStateEvent("popstate"));
  };
  return [
    el("h3", {}, "Hand in your work"),
    el("p", {}, "Your games, marks and writing, on one page to read or print."),
    field("Your name", kept(el("input", { autocomplete: "name" }), "name", refresh)),
    work.element,
    row(button("See the hand-in", preview)),
    el("h3", {}, "Set a task"),
    el("p", {}, "This game, position and step, with none of your moves, marks or answers."),
    field("What to do (optional)", kept(el("textarea", { rows: 2 }), "task", refresh)),
    task.element,
  ];
}

export function openSharing() {
  const isLocal = /^(127\.0\.0\.1|localhost)$/.test(location.hostname);
  const close = button("×", () => dialog.close(), { class: "close", "aria-label": "Close" });
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { "aria-label": "Share", close: () => dialog.remove() },
    el("h2", {}, "Share", close),
    ...(state.view === "study" && state.game
      ? ofAGame()
      : [
          el("p", {}, "This page, with all that is on it."),
          offer("this page", () => state).element,
        ]),
    isLocal &&
      el(
        "p",
        { class: "note" },
        "grundy is running on this computer, so its links open only here.",
      ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
