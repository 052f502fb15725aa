// Step 3: fill in the chart, each cell from the cells that it moves to.

import { button, el, field, fill, form, row } from "../dom.js";
import { show } from "../engine.js";
import { askGame, typeName, types } from "../game.js";
import { endOf, outline } from "../parts/chart-size.js";
import { labelOf, layOut, legend, nameOf } from "../parts/chart.js";
import { Marking } from "../parts/marking.js";
import { optionsOf } from "../parts/options.js";
import { markDone, save, state } from "../state.js";

/** @typedef {import("../parts/chart.js").Cell} Cell */
/** @typedef {import("../parts/chart.js").Chart} Chart */
/** @typedef {import("../game.js").Entry} Entry */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {boolean} isOfValues
 * @param {() => void} changed
 */
function markingOf(isOfValues, changed = () => {}) {
  const name = isOfValues ? "values" : "chart";
  return new Marking(name, `${name}Shown`, changed);
}

/** @param {Cell} cell */
const truthOf = (cell) => cell.value ?? cell.type;

/** A value of 0 is a P-position, and looks like one. @param {string} mark */
const lookOf = (mark) => `type-${mark.replace(/^0$/, "P").replace(/^\d+$/, "N")}`;

/**
 * The square that lies nearest in a direction, on the screen.
 * @param {Element} from
 * @param {Element[]} squares
 * @param {number[]} direction
 */
function neighbour(from, squares, [dx, dy]) {
  const origin = from.getBoundingClientRect();
  const distances = squares.map((square) => {
    const { x, y } = square.getBoundingClientRect();
    const ahead = (x - origin.x) * dx + (y - origin.y) * dy;
    const aside = Math.abs((x - origin.x) * dy + (y - origin.y) * dx);
    return ahead > 5 && (dy !== 0 || aside < 5) ? ahead + 3 * aside : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? squares[distances.indexOf(least)] : undefined;
}

/**
 * @param {Chart} data
 * @param {boolean} isOfValues
 * @param {boolean} isUp Whether the game counts up, so that its chart is filled from the end.
 */
function sheet(data, isOfValues, isUp) {
  const cells = isUp ? data.cells.toReversed() : data.cells;
  const marking = markingOf(isOfValues, draw);
  const highest = Math.max(4, ...cells.map(({ working }) => working.left.length));
  const allowed = isOfValues
    ? Array.from({ length: highest + 1 }, (_, it) => `${it}`)
    : types(data);
  const shownMark = (/** @type {Cell} */ cell) =>
    marking.showsAnswers ? truthOf(cell) : marking.of(labelOf(cell));
  let chosen = cells.find((cell) => !shownMark(cell)) ?? cells[cells.length - 1];
  /** The cell that was marked just before the choice moved on. @type {Cell | undefined} */
  let behind;

  const choose = (/** @type {Cell} */ cell) => {
    [chosen, behind] = [cell, undefined];
    draw();
  };
  const mark = (/** @type {string} */ text) => {
    const cell = chosen;
    behind = text ? cell : undefined;
    if (text) chosen = cells[cells.indexOf(cell) + 1] ?? cell;
    marking.set(labelOf(cell), text);
  };
  /** As in a text: it takes back what was just typed, or else clears here, or else just before. */
  const backspace = () => {
    chosen = behind ?? (shownMark(chosen) ? chosen : (cells[cells.indexOf(chosen) - 1] ?? chosen));
    mark("");
  };

  /** @param {Cell} cell */
  function drawCell(cell) {
    const [label, text] = [labelOf(cell), shownMark(cell)];
    const isThis = (/** @type {string} */ part) => [label, cell.working.position].includes(part);
    const reaches = (/** @type {"left" | "right"} */ side) =>
      chosen.working[side].some((target) => target.label.split(" + ").some(isThis));
    const isWrong = marking.isChecked(label) && text !== truthOf(cell);
    const look = [
      `square ${lookOf(text)}`,
      reaches("left") && "target",
      !data.impartial && reaches("right") && "target by-right",
      isWrong && "mistake",
    ];
    return button(typeName(text), () => choose(cell), {
      class: look.filter(Boolean).join(" "),
      "aria-label": `${nameOf(cell)}: ${typeName(text) || "empty"}${isWrong ? ", wrong" : ""}`,
      "aria-pressed": cell === chosen,
      "data-key": cell === chosen ? "chosen" : label,
      "data-index": cells.indexOf(cell),
      tabindex: cell === chosen ? 0 : -1,
    });
  }

  const [picture, controls] = [el("div"), el("div")];
  const line = el("div", { class: "note moves-of", role: "status" });
  const verdict = el("p", { class: "status", role: "status" });
  const chosenSquare = () => picture.querySelector(/** @type {"button"} */ ("[aria-pressed=true]"));
  function draw() {
    const hadFocus = picture.contains(document.activeElement);
    fill(picture, layOut(data, drawCell));
    if (hadFocus) chosenSquare()?.focus();
    fill(line, ...optionsOf(chosen, data.impartial, marking.showsAnswers));
    fill(controls, row(...marking.buttons("chart")));
    const kind = isOfValues ? "Values" : "Types";
    const { text, isAllRight, isDone } = marking.tally(
      cells.map((it) => [labelOf(it), truthOf(it)]),
      Boolean(state[`done${kind}`]),
    );
    verdict.textContent = marking.isChecking ? text : "";
    verdict.classList.toggle("right", isAllRight);
    markDone(kind, isDone);
    markDone("Chart", Boolean(state.doneTypes || state.doneValues));
  }

  const keydown = (/** @type {KeyboardEvent} */ event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const square = chosenSquare();
    if (ctrlKey || metaKey || altKey || !square) return;
    if (allowed.includes(key.toUpperCase())) mark(key.toUpperCase());
    else if (key === "Backspace") backspace();
    else if (key === "Delete") mark("");
    else if (Object.hasOwn(ARROWS, key)) {
      const next = neighbour(square, [...picture.querySelectorAll(".square")], ARROWS[key]);
      const wrapped =
        data.names.length === 1 && data.cells[data.cells.indexOf(chosen) + ARROWS[key][0]];
      choose(next ? cells[Number(next.getAttribute("data-index"))] : wrapped || chosen);
    } else return;
    event.preventDefault();
  };
  const pens = allowed.map((text) =>
    button(typeName(text), () => mark(text), {
      class: `pen ${lookOf(text)}`,
      "aria-label": `Mark ${typeName(text)}`,
    }),
  );
  draw();
  return el(
    "div",
    { keydown },
    picture,
    line,
    el("div", { class: "row pens" }, ...pens, button("Erase", backspace)),
    controls,
    verdict,
    !isOfValues && legend(data),
  );
}

/**
 * @param {Entry} entry
 * @param {Chart} data
 */
function hasValues({ has_endings, misere }, { impartial, may_draw }) {
  return impartial && !may_draw && !has_endings && !misere && !state.misere;
}

/** @param {Entry} entry */
export async function chart(entry) {
  const data = await outline(entry);
  if (!data) {
    const why = "A chart lists positions by their numbers, and this game's positions are pictures.";
    return [el("p", {}, why, " Work through small ones in the tree.")];
  }
  const [to, { most }] = [endOf(data), data];
  const end = el("input", { type: "number", min: 1, max: most, required: true, value: to });
  const place = el("div");
  const draw = () =>
    show(place, async () => {
      const values = state.chartOf === "values" && hasValues(entry, data);
      const { json } = await askGame("chart", { to: endOf(data), explain: true, values });
      if (json.cells.length === 0) return [el("p", {}, "No position is this small.")];
      return [sheet(json, values, data.isUp)];
    });
  const resize = () => {
    save({ to: end.value });
    draw();
  };
  const change = () => {
    save({ chartOf: kind.value });
    draw();
  };
  const kinds = Object.entries({ "": "who wins", values: "Grundy values" }).map(([value, text]) =>
    el("option", { value, selected: value === (state.chartOf ?? "") }, text),
  );
  /** @type {HTMLSelectElement} */
  const kind = el("select", { change }, ...kinds);
  draw();
  return [
    el(
      "p",
      {},
      "Choose a cell: the cells that it moves to get a ring. Mark it with a button, or from the keyboard.",
    ),
    place,
    el(
      "div",
      { class: "settings" },
      form(
        resize,
        hasValues(entry, data) && field("Chart of", kind),
        field("Up to", end),
        el("button", {}, "Resize"),
      ),
    ),
  ];
}

/** @param {Entry} entry */
export async function handIn(entry) {
  const sheets = [];
  for (const values of [false, true]) {
    const marking = markingOf(values);
    const shape = marking.marks.size > 0 && (await outline(entry));
    if (!shape) continue;
    // Marks that a smaller chart hides are still the student's work.
    const sizes = [...marking.marks.keys()].flatMap((label) =>
      shape.names[0] === "word" ? label.length : (label.match(/\d+/g) ?? []).map(Number),
    );
    const to = Math.max(endOf(shape), Math.min(Math.max(...sizes), shape.most));
    /** @type {Chart} */
    const data = (await askGame("chart", { to, values })).json;
    const marked = data.cells.filter((cell) => marking.of(labelOf(cell)));
    const wrong = marked.filter((cell) => marking.of(labelOf(cell)) !== truthOf(cell));
    const draw = (/** @type {Cell} */ cell) => {
      const text = marking.of(labelOf(cell));
      const look = `square ${lookOf(text)} ${wrong.includes(cell) ? "mistake" : ""}`;
      return el("span", { class: look }, typeName(text));
    };
    const counts = `${marked.length - wrong.length} right, ${wrong.length} wrong, ${data.cells.length - marked.length} empty.`;
    const seen = marking.hasSeenAnswers && " The answers were shown.";
    sheets.push(layOut(data, draw), el("p", {}, values && "Grundy values: ", counts, seen));
  }
  return sheets;
}
