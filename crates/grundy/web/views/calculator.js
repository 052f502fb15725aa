// Values of games, with their working and their thermographs.

import { button, codeBox, el, field, fill, form, fromEngine, prose, row } from "../dom.js";
import { ask, cancel, errorBox, show } from "../engine.js";
import { help } from "../parts/calculator-help.js";
import { discard, list, save, state } from "../state.js";

/** @typedef {{name: string, replaced: string | null, comparison: string}} Assignment */
/** @typedef {(options?: object) => ReturnType<typeof ask>} Evaluate */

const EXAMPLES = [
  "{3|1} + *2",
  "domineering(3, 4)",
  "^ + ^ > *",
  "g = {2|-1}",
  "temperature(g)",
  "thermograph({4|{2|-1}})",
  "over + under",
  "genus(kayles(11))",
];
/** A name with a longer value is given to later lines by the line that set it. */
const LONGEST_VALUE = 1000;
/** After such a line, the text of a loopy value would be read as another game. */
const HIDES_A_WORD = /^\s*(on|off|over|under|dud|pass)\b/;

/** @param {Evaluate} evaluate */
async function working(evaluate) {
  /** @type {string[]} */
  const lines = (await evaluate({ explain: true })).json.working;
  const step = (/** @type {string} */ line) =>
    el("p", { style: `margin-left: ${line.search(/\S|$/)}ch` }, line.trim());
  if (lines.length === 0) return [el("p", {}, "There is nothing to simplify.")];
  return [el("div", { class: "working code" }, ...lines.map(step))];
}

/** @param {Evaluate} evaluate */
async function thermograph(evaluate) {
  return [fromEngine((await evaluate({ format: "svg" })).text)];
}

/**
 * A button that shows more about an answer, and hides it again.
 * @param {string} label
 * @param {() => ReturnType<typeof working>} make
 */
function disclosure(label, make) {
  const place = el("div");
  const toggle = () => {
    const isOpen = control.getAttribute("aria-expanded") !== "true";
    control.setAttribute("aria-expanded", String(isOpen));
    show(place, async () => (isOpen ? make() : []));
  };
  const control = button(label, toggle, { "aria-expanded": false });
  return { control, place };
}

/**
 * @param {Assignment} assignment
 * @param {(line: string) => void} replace Puts another line in this one's place.
 */
function assigned({ name, replaced, comparison }, replace) {
  if (replaced === null) return el("p", { class: "quiet" }, `${name} now stands for this.`);
  return el(
    "div",
    { class: "note" },
    el("p", {}, ...prose(`This changed ${name}, which was \`${replaced}\`.`)),
    el("p", {}, ...prose("One `=` sets a name. To ask whether two games are equal, write `==`.")),
    row(button("Compare them instead", () => replace(comparison))),
  );
}

/**
 * @param {any} json The answer to a line.
 * @param {Evaluate} evaluate
 * @param {(line: string) => void} replace
 */
function answer(json, evaluate, replace) {
  const more = [disclosure("Working", () => working(evaluate))];
  // Loopy values and misère forms have a `kind`, and no thermograph.
  const isShortGame = json.is_value && !json.kind;
  if (isShortGame) more.push(disclosure("Thermograph", () => thermograph(evaluate)));
  const picture = el("div");
  if (json.is_thermograph) show(picture, () => thermograph(evaluate));
  const note = (/** @type {string} */ text) => el("p", { class: "note" }, ...prose(`${text}.`));
  return [
    json.is_thermograph
      ? el("pre", {}, json.shown)
      : el("p", { class: "result" }, `= ${json.shown ?? json.result}`),
    picture,
    ...(json.notes ?? []).map(note),
    json.assignment && assigned(json.assignment, replace),
    row(...more.map(({ control }) => control)),
    ...more.map(({ place }) => place),
  ];
}

export async function calculator() {
  const history = el("div", { class: "sums", "aria-live": "polite" });
  const trouble = el("div");
  /** Lines that give each name its value. One that failed sets none. @type {string[]} */
  let names = [];
  /** Lines are answered in turn, since each may use the names of those before. */
  let queue = Promise.resolve();
  /** The number of times that the lines have been replaced. Older work is dropped. */
  let edition = 0;

  /** @param {(isWanted: () => boolean) => Promise<void>} task */
  const inTurn = (task) => {
    const own = edition;
    queue = queue.then(() => task(() => own === edition && history.isConnected));
    return queue;
  };
  /**
   * The card's content, and how to keep what the line sets.
   * @param {string} subject
   * @param {number} index
   */
  const evaluated = async (subject, index) => {
    const before = names;
    /** @type {Evaluate} */
    const evaluate = (options) =>
      ask({ before, request: { command: "eval", subject, ...options } });
    const { json } = await evaluate();
    const replace = (/** @type {string} */ line) =>
      replaceLines(
        "Changed a line to a comparison",
        list("lines").map((old, at) => (at === index ? line : old)),
      );
    const isReadBack =
      String(json.result).length <= LONGEST_VALUE &&
      json.kind !== "genus" &&
      !before.some((line) => HIDES_A_WORD.test(line));
    const setting =
      json.assignment && (isReadBack ? `${json.assignment.name} = ${json.result}` : subject);
    return {
      content: answer(json, evaluate, replace),
      after: setting ? [...before, setting] : before,
    };
  };
  /** @type {(line: string, content: import("../dom.js").Child[]) => void} */
  const add = (line, content) =>
    history.prepend(el("div", { class: "card" }, el("code", {}, line), ...content));

  const replay = () => {
    [names, edition] = [[], edition + 1];
    fill(history);
    history.setAttribute("aria-busy", "true");
    const lines = list("lines");
    inTurn(async (isWanted) => {
      for (const [index, line] of lines.entries()) {
        const { content, after } = await evaluated(line, index).catch((error) => ({
          content: [errorBox(error, line), row(button("Try again", replay))],
          after: names,
        }));
        if (!isWanted()) return;
        names = after;
        add(line, content);
      }
      history.removeAttribute("aria-busy");
    });
  };
  /** @type {(what: string, lines: string[]) => void} */
  const replaceLines = (what, lines) => {
    discard(what, { lines: lines.length > 0 ? JSON.stringify(lines) : "" });
    cancel();
    fill(trouble);
    replay();
  };
  /** A line joins the others once it has an answer. Until then it stays in the box. */
  const enter = (/** @type {string} */ line) =>
    inTurn(async (isWanted) => {
      if (!isWanted()) return;
      fill(trouble);
      try {
        const { content, after } = await evaluated(line, list("lines").length);
        if (!isWanted()) return;
        names = after;
        if (box.value === line) box.value = "";
        save({ lines: JSON.stringify([...list("lines"), line]), draft: box.value });
        add(line, content);
      } catch (error) {
        if (isWanted()) fill(trouble, errorBox(error, line));
      }
    });
  /** @type {Set<string>} */
  const waiting = new Set();
  const submit = () => {
    const line = box.value;
    if (/^\s*(help|\?)\s*$/i.test(line)) manual.open = true;
    else if (line.trim() && !waiting.has(line)) {
      waiting.add(line);
      enter(line).then(() => waiting.delete(line));
    }
  };
  const tryOut = async (/** @type {string} */ line) => {
    await enter(line);
    (trouble.firstElementChild ?? history.firstElementChild)?.scrollIntoView({ block: "nearest" });
  };

  /** @type {HTMLInputElement} */
  const box = codeBox("input", state.draft ?? "", { input: () => save({ draft: box.value }) });
  const manual = help((line) => {
    manual.open = false;
    tryOut(line);
  });
  replay();
  return [
    el("h1", {}, "Calculator"),
    el(
      "p",
      { class: "lead" },
      "Write a game as {Left's options | Right's options}, or name a position. Add, subtract and compare.",
    ),
    form(
      submit,
      field("Expression", box),
      el("button", { class: "main" }, "Evaluate"),
      button("Clear", () => replaceLines("Cleared the calculator", [])),
    ),
    trouble,
    row(...EXAMPLES.map((line) => button(line, () => tryOut(line), { class: "code example" }))),
    manual,
    history,
  ];
}
