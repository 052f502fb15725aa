// One game, in six steps.

import { codeBox, el, field, form, prose } from "../dom.js";
import { show } from "../engine.js";
import { askAbout, described, fieldsOf, gameName, opening, positionOf, startFor } from "../game.js";
import { go, goNear, link, save, state } from "../state.js";
import { chart } from "../steps/chart.js";
import { play } from "../steps/play.js";
import { tree } from "../steps/tree.js";
import { conjecture } from "../steps/conjecture.js";
import { proof } from "../steps/proof.js";
import { strategy } from "../steps/strategy.js";

const STEPS = [
  { label: "Play", make: play },
  { label: "Tree", make: tree },
  { label: "Chart", make: chart },
  { label: "Conjecture", make: conjecture },
  { label: "Strategy", make: strategy },
  { label: "Proof", make: proof },
];

/** @param {import("../game.js").Entry} entry */
function misereRule({ has_endings }) {
  return has_endings ? "the winner and the loser are exchanged" : "whoever cannot move wins";
}

/** @param {import("../game.js").Entry} entry */
function settings(entry) {
  const { takes, source, shape, has_endings } = entry;
  const numbers = fieldsOf(entry);
  const isNumbered = Boolean(source) || takes.includes("=");
  const hasPiles = shape ? shape === "list" : isNumbered && numbers.length === 1 && !has_endings;
  const game = codeBox("input", state.game, { required: true });
  const options = (shape ? ["1", "2", "3", "4"] : ["", "2", "3", "any"]).map((value) =>
    el("option", { value, selected: value === (state.piles ?? "") }, value || "1"),
  );
  const piles = el("select", {}, ...(hasPiles ? options : []));
  const misere = el("input", { type: "checkbox", checked: Boolean(state.misere) });
  const change = () => {
    const isSame = game.value === state.game && piles.value === (state.piles ?? "");
    const sizes = { "": [10], 2: [5, 7] }[piles.value] ?? [3, 4, 5];
    const at = numbers.length === 1 ? sizes : numbers.map((_, index) => 3 + 2 * index);
    const inBrackets = (text = "") => text.match(/\((.*?)(, *[\p{L}\w]+ *=.*)?\)$/u)?.[1];
    const kept = inBrackets(state.start) ?? inBrackets(opening(entry).start) ?? "";
    const start = isSame || !isNumbered ? state.start : positionOf(shape ? [kept] : at, game.value);
    const { view, step, rules } = state;
    go({
      view,
      step,
      rules,
      game: game.value,
      start,
      piles: piles.value,
      misere: misere.checked ? "yes" : "",
    });
  };
  return el(
    "details",
    {},
    el("summary", {}, "Rules and variations"),
    source && el("pre", {}, source.replace(/^#.*\n/gm, "")),
    source &&
      el("p", {}, el("a", { href: link({ view: "editor", rules: source }) }, "Edit these rules")),
    form(
      change,
      takes.includes("=") && field("Game", game),
      hasPiles && field("Piles", piles),
      el("label", { class: "tick" }, misere, ` Misère: ${misereRule(entry)}`),
      el("button", {}, "Apply"),
    ),
  );
}

export async function study() {
  const [entry] = (await askAbout("games", gameName())).json.games;
  if (!state.start) save({ start: await startFor(entry, state.game, state.piles).catch(() => "") });
  const current = STEPS.find((step) => step.label === state.step) ?? STEPS[0];
  const tabs = STEPS.map((step, index) => {
    const click = () => goNear({ step: step.label });
    const look = {
      type: "button",
      "aria-current": step === current ? "step" : undefined,
      "data-key": step.label,
    };
    return el(
      "button",
      { ...look, click },
      el("span", { "aria-hidden": true }, String(index + 1)),
      step.label,
    );
  });
  const place = el("div");
  show(place, () => current.make(entry));
  const piles =
    !entry.shape &&
    state.piles &&
    (state.piles === "any" ? "any number of piles" : `${state.piles} piles`);
  return [
    el("h1", {}, [state.game, piles, state.misere && "misère"].filter(Boolean).join(", ")),
    el(
      "p",
      { class: "lead" },
      ...prose(described(entry, state.game) || "Your own game."),
      state.misere && el("strong", {}, ` But this is misère play: ${misereRule(entry)}.`),
    ),
    settings(entry),
    el("nav", { class: "steps", "aria-label": "Steps" }, ...tabs),
    el("section", { class: "card" }, el("h2", { class: "unseen" }, current.label), place),
  ];
}
