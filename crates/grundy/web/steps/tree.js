// Step 2: unfold the game tree, mark the types, and have them checked.

import { button, codeBox, el, field, form, row, scroller } from "../dom.js";
import { show } from "../engine.js";
import { askAbout, listing, types, unordered } from "../game.js";
import { board } from "../parts/board.js";
import { legend } from "../parts/chart.js";
import { list, marks, save, saveMarks, state } from "../state.js";

const MOST_NODES = 300;

/**
 * Keeps each position's answer, but not a failure.
 * @template T
 * @param {(position: string) => Promise<T>} find
 */
function remembering(find) {
  /** @type {Map<string, T>} */
  const known = new Map();
  return async (/** @type {string} */ position) => {
    const answer = known.get(position) ?? (await find(position));
    known.set(position, answer);
    return answer;
  };
}

/**
 * Of moves that leave the same parts in another order, one stands for all.
 * @param {import("../game.js").Move[]} moves
 */
function distinct(moves) {
  return [...new Map(moves.map((move) => [unordered(move.to), move])).values()];
}

/** @param {import("../game.js").Listing} here */
function face(here) {
  const [{ picture }, ...others] = here.figure;
  const isPiles = picture.kind === "piles" && others.length === 0;
  return isPiles ? el("b", {}, picture.of.join(", ")) : el("div", { class: "small" }, board(here));
}

export async function tree() {
  const listed = remembering(listing);
  const typeOf = remembering(async (position) => (await askAbout("solve", position)).json.type);
  const [place, verdict] = [el("div"), el("p", { class: "status", role: "status" })];
  const [letters, open] = [marks("marks"), new Set(list("open"))];
  const rootOf = () => state.root || state.start || "";
  let tally = { nodes: 0, marked: 0, wrong: 0 };

  const update = (/** @type {import("../state.js").State} */ changes) => {
    saveMarks("marks", letters);
    save({ open: open.size > 0 ? JSON.stringify([...open]) : "", ...changes });
    draw();
  };

  /**
   * @param {string} position
   * @param {string} path
   * @param {string} mover
   * @param {string[]} above The positions that led here.
   * @returns {Promise<HTMLElement>}
   */
  async function node(position, path, mover, above) {
    const here = await listed(position);
    const line = [...above, unordered(here.position)];
    const isRepeat = above.includes(unordered(here.position));
    const ending = here.ending.left === here.ending.right && here.ending.left;
    const mine = letters.get(here.position) ?? "";
    const isShown = state.treeShown === "answers";
    const truth = isShown || (mine && state.treeShown === "check") ? await typeOf(position) : "";
    tally.nodes += 1;
    tally.marked += Number(Boolean(mine));
    tally.wrong += Number(Boolean(mine && truth && mine !== truth));
    const letter = isShown ? truth : mine;
    const change = () => {
      letters.set(here.position, select.value);
      update({ treeShown: "" });
    };
    const look = {
      class: `type-${letter}`,
      "aria-label": `Type of ${here.position}`,
      "data-key": `type${path}`,
    };
    const options = ["", ...types(here)].map((value) =>
      el("option", { value, selected: value === letter }, value || "?"),
    );
    const select = el("select", { ...look, change }, ...options);
    /** @type {[string, import("../game.js").Move][]} */
    const branches = [];
    for (const player of /** @type {const} */ (["left", "right"]).slice(
      0,
      here.impartial ? 1 : 2,
    )) {
      for (const move of isRepeat ? [] : distinct(here[player]))
        branches.push([here.impartial ? "" : player, move]);
    }
    const isOpen = open.has(path) && tally.nodes < MOST_NODES;
    const toggle = () => {
      if (!open.delete(path)) open.add(path);
      update({});
    };
    const fold = {
      "aria-label": `Moves from ${here.position}`,
      "aria-expanded": isOpen,
      "data-key": `fold${path}`,
    };
    const children = [];
    for (const [index, [player, move]] of isOpen ? branches.entries() : []) {
      children.push(await node(move.to, `${path}.${index}`, player, line));
    }
    const card = el(
      "div",
      { class: "node" },
      mover && el("small", {}, mover === "left" ? "Left" : "Right"),
      face(here),
      (isRepeat || ending) && el("small", {}, ending || "again"),
      select,
      truth &&
        !isShown &&
        el("span", { class: mine === truth ? "right" : "wrong" }, mine === truth ? "✓" : "✗"),
      branches.length > 0 && button(isOpen ? "−" : "+", toggle, fold),
    );
    return el(
      "li",
      { class: mover && `by-${mover}` },
      card,
      children.length > 0 && el("ul", {}, ...children),
    );
  }

  const draw = () =>
    show(
      place,
      async () => {
        tally = { nodes: 0, marked: 0, wrong: 0 };
        const root = await node(rootOf(), "0", "", []);
        const { nodes, marked, wrong } = tally;
        const checked = `${marked - wrong} right, ${wrong} wrong, ${nodes - marked} not marked.`;
        const full =
          nodes >= MOST_NODES
            ? "No more fits. Fold a branch, or start from a smaller position."
            : "";
        verdict.textContent = state.treeShown === "check" ? checked : full;
        const key = legend(await listed(rootOf()));
        return [scroller("The game tree", el("ul", { class: "tree" }, root)), key];
      },
      rootOf(),
    );

  const root = codeBox("input", rootOf());
  const replant = () => {
    open.clear();
    update({ root: root.value, treeShown: "" });
  };
  const reveal = () => update({ treeShown: state.treeShown === "answers" ? "" : "answers" });
  draw();
  return [
    el(
      "p",
      {},
      "Press + to unfold a position's moves. Then mark each position's type, from the bottom up.",
    ),
    place,
    verdict,
    row(
      button("Check", () => update({ treeShown: "check" }), { class: "main" }),
      button("Show or hide the answers", reveal),
    ),
    form(replant, field("Position", root), el("button", {}, "New tree")),
  ];
}
