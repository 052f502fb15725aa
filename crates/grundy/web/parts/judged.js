// A claim or a strategy, with the prover's verdict.

import { button, codeBox, el, field, form } from "../dom.js";
import { show } from "../engine.js";
import { askGame } from "../game.js";
import { save, state } from "../state.js";
import { startOf } from "./arena.js";
import { verdict } from "./writing.js";

/**
 * A formula that the prover judges. Its counterexample can be played out.
 * @param {import("../game.js").Entry} entry
 * @param {"claim" | "strategy"} name The option of the request, and the field of the link.
 * @param {string} label
 * @param {ReturnType<typeof import("./arena.js").arena>} table
 */
export function judged(entry, name, label, table) {
  /** @type {HTMLInputElement} */
  const box = codeBox("input", state[name] ?? "", {
    required: true,
    input: () => save({ [name]: box.value }),
  });
  const place = el("div", { "aria-live": "polite" });
  const answer = async () => {
    const reply = await askGame("prove", { [name]: box.value, format: "html" });
    const { status, counterexample } = reply.json;
    const playIt = () => table.begin(startOf(entry, counterexample));
    if (status === "proved") {
      const proof = el("details", {}, el("summary", {}, "Show the proof"), verdict(reply));
      return [el("p", { class: "status right" }, "✓ Proved, for every size."), proof];
    }
    return [
      verdict(reply),
      counterexample && button("Play out the counterexample", playIt, { class: "main" }),
    ];
  };
  const submit = () => {
    save({ [`${name}Judged`]: box.value });
    table.begin("");
    show(place, answer, box.value);
  };
  if (state[name] && state[`${name}Judged`] === state[name]) show(place, answer, box.value);
  return [form(submit, field(label, box), el("button", { class: "main" }, "Test it")), place];
}

/** @param {import("../game.js").Entry} entry */
export async function namesOf({ source, shape }) {
  const isCoded = state.game.includes("code=");
  /** @type {string[]} */
  const names = source || isCoded ? (await askGame("chart", { to: 0 })).json.names : [];
  return state.piles === "any" || (shape === "word" && names[0] === "word") ? [] : names;
}
