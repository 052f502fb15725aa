// Step 3: fill in the chart, each cell from the cells that it moves to.

import { button, el, field, fill, form, row } from "../dom.js";
import { show } from "../engine.js";
import { askGame, types } from "../game.js";
import { firstEnd, labelOf, layOut, legend } from "../parts/chart.js";
import { marks, save, saveMarks, state } from "../state.js";

/** @typedef {import("../parts/chart.js").Cell} Cell */

/** @param {import("../parts/chart.js").Chart} data */
function sheet(data) {
  const [element, letters, allowed] = [el("div"), marks("chart"), types(data)];
  const shownType = (/** @type {Cell} */ cell) =>
    state.chartShown === "answers" ? cell.type : (letters.get(labelOf(cell)) ?? "");
  let chosen = data.cells.find((cell) => !shownType(cell)) ?? data.cells.at(-1);

  /** Marks the chosen cell, and goes on to the next. */
  const mark = (/** @type {string} */ letter) => {
    if (!chosen) return;
    letters.set(labelOf(chosen), letter);
    saveMarks("chart", letters);
    if (letter) chosen = data.cells[data.cells.indexOf(chosen) + 1] ?? chosen;
    reveal("");
  };
  const reveal = (/** @type {string} */ chartShown) => {
    save({ chartShown });
    draw();
  };

  /** @param {Cell} cell */
  function drawCell(cell) {
    const [label, letter] = [labelOf(cell), shownType(cell)];
    const isThis = (/** @type {string} */ part) => [label, cell.working.position].includes(part);
    const reaches = (/** @type {"left" | "right"} */ side) =>
      chosen?.working[side].some((target) => target.label.split(" + ").some(isThis));
    const isWrong = state.chartShown === "check" && letter && letter !== cell.type;
    const look = [
      `square type-${letter}`,
      reaches("left") && "target",
      !data.impartial && reaches("right") && "target by-right",
      isWrong && "mistake",
    ];
    const click = () => {
      chosen = cell;
      draw();
    };
    return button(letter, click, {
      class: look.filter(Boolean).join(" "),
      "aria-label": `${label}: ${letter || "empty"}${isWrong ? ", wrong" : ""}`,
      "aria-pressed": cell === chosen,
      "data-key": cell === chosen ? "chosen" : label,
    });
  }

  /** @param {Cell} cell */
  function movesOf(cell) {
    const side = (/** @type {"left" | "right"} */ name) =>
      cell.working[name].map((target) => target.label).join(" or ") || "nothing";
    const moves = data.impartial
      ? `moves to ${side("left")}`
      : `Left moves to ${side("left")}. Right moves to ${side("right")}`;
    const reason = state.chartShown === "answers" ? ` Here ${cell.working.reason}.` : "";
    return [el("strong", {}, labelOf(cell)), `${data.impartial ? "" : ":"} ${moves}.${reason}`];
  }

  const [picture, line, verdict] = [
    el("div"),
    el("p", { class: "note", role: "status" }),
    el("p", { class: "status", role: "status" }),
  ];
  function draw() {
    const hadFocus = picture.contains(document.activeElement);
    fill(picture, layOut(data, drawCell));
    if (hadFocus) picture.querySelector(/** @type {"button"} */ ("[aria-pressed=true]"))?.focus();
    fill(line, ...(chosen ? movesOf(chosen) : ["No position is this small."]));
    const marked = data.cells.filter(shownType);
    const wrong = marked.filter((cell) => shownType(cell) !== cell.type).length;
    const counts = `${marked.length - wrong} right, ${wrong} wrong, ${data.cells.length - marked.length} empty.`;
    verdict.textContent = state.chartShown === "check" ? counts : "";
  }

  element.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return;
    if (allowed.includes(key.toUpperCase())) mark(key.toUpperCase());
    else if (key === "Backspace" || key === "Delete") mark("");
  });
  draw();
  fill(
    element,
    picture,
    line,
    row(
      ...allowed.map((type) => button(`Mark ${type}`, () => mark(type), { class: `type-${type}` })),
      button("Clear", () => mark("")),
      button("Check", () => reveal("check"), { class: "main" }),
      button("Show or hide the answers", () =>
        reveal(state.chartShown === "answers" ? "" : "answers"),
      ),
    ),
    verdict,
    legend(data),
  );
  return element;
}

/** @param {import("../game.js").Entry} entry */
export async function chart(entry) {
  const { names } = (await askGame("chart", { to: 1 })).json;
  const end = el("input", {
    type: "number",
    min: 1,
    max: 200,
    required: true,
    value: Number(state.to) || firstEnd(entry, names),
  });
  const place = el("div");
  const draw = () =>
    show(place, async () => [
      sheet((await askGame("chart", { to: Number(end.value), explain: true })).json),
    ]);
  const resize = () => {
    save({ to: end.value });
    draw();
  };
  draw();
  return [
    el(
      "p",
      {},
      "Choose a cell: the cells that it moves to get a ring. Mark it with a button, or type the letter.",
    ),
    place,
    form(resize, field("Up to", end), el("button", {}, "Resize")),
  ];
}
