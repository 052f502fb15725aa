// Step 2: unfold the game tree, mark the types, and have them checked.

import { button, codeBox, el, field, fill, form, row } from "../dom.js";
import { Refusal, show } from "../engine.js";
import { askAbout, typeName, types } from "../game.js";
import { MOST_NODES, drawing, face, fit, grow } from "../parts/branches.js";
import { legend } from "../parts/chart.js";
import { Marking } from "../parts/marking.js";
import { listing, readPosition } from "../position.js";
import { list, markDone, save, state } from "../state.js";

/** @typedef {import("../parts/branches.js").Branch} Branch */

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
 * @param {string} position
 * @returns {Promise<string>} Its type, or nothing if it is too large.
 */
async function solved(position) {
  try {
    return (await askAbout("solve", position, {}, 5)).json.type;
  } catch (error) {
    if (error instanceof Refusal && error.fault.limit) return "";
    throw error;
  }
}

const rootOf = () => state.root || state.start || "";

export async function tree() {
  const [listed, typeOf] = [remembering(listing), remembering(solved)];
  const [place, picture, controls, trouble] = [el("div"), el("div"), el("div"), el("div")];
  const verdict = el("p", { class: "status", role: "status" });
  const marking = new Marking("marks", "treeShown", () => draw());
  /** The node that was last touched, which stays where it is on the screen. */
  let anchor = "0";
  const anchorTop = () =>
    picture.querySelector(`[data-path="${anchor}"]`)?.getBoundingClientRect().top ?? 0;

  /** @param {string[]} paths */
  const unfold = (paths) => {
    save({ root: rootOf(), open: paths.length > 0 ? JSON.stringify(paths) : "" });
    draw();
  };

  /**
   * @param {Branch} node
   * @param {string | undefined} truth
   */
  function marksOf({ here, path, hasMoves, children }, truth) {
    const mine = marking.of(here.position);
    const shown = marking.showsAnswers ? truth : mine;
    const change = () => {
      anchor = path;
      save({ root: rootOf() });
      marking.set(here.position, select.value);
    };
    const options = ["", ...types(here)].map((value) =>
      el("option", { value, selected: value === shown }, typeName(value) || "?"),
    );
    const look = { class: `type-${shown}`, "aria-label": `Type of ${here.words}` };
    const select = el("select", { ...look, "data-key": `type${path}`, change }, ...options);
    const isOpen = children.length > 0;
    const toggle = () => {
      anchor = path;
      const others = list("open").filter((other) => other !== path);
      unfold(isOpen ? others : [...others, path]);
    };
    const fold = { "aria-label": `Moves from ${here.words}`, "aria-expanded": isOpen };
    return [
      select,
      Boolean(truth) &&
        marking.isChecked(here.position) &&
        el("span", { class: mine === truth ? "right" : "wrong" }, mine === truth ? "✓" : "✗"),
      hasMoves && button(isOpen ? "−" : "+", toggle, { ...fold, "data-key": `fold${path}` }),
    ];
  }

  const unfoldAll = () =>
    show(trouble, async () => {
      const { nodes } = await grow(rootOf(), () => true, listed);
      anchor = "0";
      unfold(nodes.filter((node) => node.children.length > 0).map((node) => node.path));
      return [];
    });

  let version = 0;
  async function redraw() {
    const own = ++version;
    const open = new Set(list("open"));
    const { nodes, isCut } = await grow(rootOf(), (path) => open.has(path), listed);
    /** @type {Map<string, string>} */
    const truths = new Map();
    // From the bottom up. Once one is too large, those that are left would each take as long.
    let isTooLarge = false;
    for (const { position } of nodes.map((node) => node.here).reverse()) {
      const isAsked = marking.showsAnswers || marking.isChecked(position);
      if (truths.has(position)) continue;
      truths.set(position, isAsked && !isTooLarge ? await typeOf(position) : "");
      isTooLarge ||= isAsked && !truths.get(position);
    }
    if (own !== version) return [];
    const isHeld = picture.contains(document.activeElement);
    const before = anchorTop();
    const box = drawing(nodes[0], (node) => marksOf(node, truths.get(node.here.position)));
    fill(picture, box, legend(nodes[0].here));
    fit(box);
    if (isHeld) scrollBy(0, anchorTop() - before);
    const { text, isAllRight, isDone } = marking.tally([...truths], Boolean(state.doneTree));
    const full = `A tree shows up to ${MOST_NODES} positions. Fold a branch, or start from a smaller one.`;
    const large = "Some of these positions are too large to solve. Start from a smaller one.";
    verdict.textContent = isTooLarge ? large : marking.isChecking ? text : isCut ? full : "";
    verdict.classList.toggle("right", isAllRight);
    if (nodes.length > 1 || !isDone) markDone("Tree", isDone);
    return [];
  }
  function draw() {
    fill(controls, row(button("Unfold all", unfoldAll), ...marking.buttons("tree")));
    return show(place, redraw);
  }

  const typed = await listed(rootOf()).then(
    (here) => here.typed,
    () => rootOf(),
  );
  const root = codeBox("input", typed, { required: true });
  const replant = async () => {
    const { position } = await readPosition(root.value);
    save({ root: position });
    draw();
    return [];
  };
  draw();
  return [
    el(
      "p",
      {},
      "Press + to unfold a position's moves. Then mark each position's type, from the bottom up.",
    ),
    picture,
    place,
    controls,
    verdict,
    el(
      "div",
      { class: "settings" },
      form(
        () => show(trouble, replant, root.value),
        field("Position", root),
        el("button", {}, "New tree"),
      ),
    ),
    trouble,
  ];
}

/** Each position that was marked, once, since a whole tree would not fit the page. */
export async function handIn() {
  const marking = new Marking("marks", "treeShown", () => {});
  const items = [];
  let [wrong, open] = [0, 0];
  for (const [position, mark] of [...marking.marks].slice(0, MOST_NODES)) {
    const truth = await solved(position);
    const isWrong = Boolean(truth) && truth !== mark;
    [wrong, open] = [wrong + Number(isWrong), open + Number(!truth)];
    const look = `square type-${mark} ${isWrong ? "mistake" : ""}`;
    const badge = el("span", { class: look }, typeName(mark));
    items.push(el("div", { class: "node" }, face(await listing(position)), badge));
  }
  if (items.length === 0) return [];
  const seen = marking.hasSeenAnswers && " The answers were shown.";
  const rest = open > 0 ? `, ${open} too large to check` : "";
  return [
    el("div", { class: "options" }, ...items),
    el("p", {}, `${items.length - wrong - open} right, ${wrong} wrong${rest}.`, seen),
  ];
}
