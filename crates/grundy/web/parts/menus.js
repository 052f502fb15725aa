// Building a conjecture or a strategy from menus. They write into the student's own box.

import { button, el, fill, row } from "../dom.js";
import { state } from "../state.js";
import { BLANK } from "./writing.js";

/**
 * @typedef {object} Menus Each entry has a blank for each of its numbers.
 * @property {string[]} verdicts
 * @property {string[]} links
 * @property {string[]} subjects
 * @property {string[]} properties
 * @property {string[]} wholes Conditions that need no property.
 * @property {string[] | null} moves None, if grundy can test no strategy.
 */
/** @typedef {Record<string, string>} Picks What was chosen or typed, by each control's key. */
/** @typedef {{key: string, label: string, options: string[], prompt?: string}} Menu */
/** @typedef {(Menu | string)[][]} Lines A string is fixed words. */

const MOST_CONDITIONS = 3;
const MOST_CASES = 8;
const SO_THAT = "move so that";
const ORDINALS = ["first", "second", "third"];

/** A link may have been edited, so the field may hold anything. @param {string} name */
export function picksIn(name) {
  try {
    const entries = Object.entries(JSON.parse(state[name]));
    return Object.fromEntries(entries.filter(([, it]) => typeof it === "string"));
  } catch {
    return {};
  }
}

/** A menu without a prompt starts on its first entry. @type {(picks: Picks, menu: Menu) => string} */
function chosen(picks, { key, options, prompt }) {
  if (options.includes(picks[key])) return picks[key];
  return prompt === undefined || options.length === 1 ? options[0] : "";
}

/** @type {(menus: Menus, picks: Picks, key: string, name: string) => Menu[]} */
function condition({ subjects, wholes, properties }, picks, key, name) {
  const all = [];
  for (let at = 1; at <= MOST_CONDITIONS; at += 1) {
    const [own, count] = [`${key} ${at}`, at > 1 ? ` ${at}` : ""];
    const menu = (/** @type {string} */ part, /** @type {string[]} */ options, prompt = "…") => ({
      key: `${own} ${part}`,
      label: `${name}${count}: ${part}`,
      options,
      prompt,
    });
    const subject = menu("subject", [...subjects, ...wholes], "what?");
    const joint = menu("and or", ["and", "or"], "and / or");
    all.push(subject);
    if (!wholes.includes(chosen(picks, subject)))
      all.push(menu("property", properties, "is what?"));
    if (at < MOST_CONDITIONS) all.push(joint);
    if (!chosen(picks, joint)) break;
  }
  return all;
}

/** @type {(menus: Menus, picks: Picks) => Lines} */
function claimLines(menus, picks) {
  return [
    [
      { key: "verdict", label: "The result", options: menus.verdicts, prompt: "Who wins?" },
      { key: "link", label: "Which way it holds", options: menus.links },
      ...condition(menus, picks, "when", "Condition"),
    ],
  ];
}

/** @param {Picks} picks */
function caseCount(picks) {
  return Math.min(Math.max(Math.floor(Number(picks.cases)) || 1, 1), MOST_CASES);
}

/** @type {(menus: Menus, picks: Picks) => Lines} */
function strategyLines(menus, picks) {
  return Array.from({ length: caseCount(picks) }, (_, at) => {
    const [name, isLast] = [`Case ${at + 1}`, at + 1 === caseCount(picks)];
    const rest = at === 0 ? "Always" : "Otherwise";
    const opening = { key: `${at} if`, label: name, options: isLast ? ["If", rest] : ["If"] };
    const moves = [...(menus.moves ?? []), SO_THAT];
    const move = { key: `${at} move`, label: `${name}: move`, options: moves, prompt: "do what?" };
    const when = [...condition(menus, picks, `${at} when`, `${name} condition`), ","];
    const goal = condition(menus, picks, `${at} goal`, `${name} aim`);
    return [
      opening,
      ...(chosen(picks, opening) === "If" ? when : []),
      move,
      ...(chosen(picks, move) === SO_THAT ? goal : []),
    ];
  });
}

/** @param {Menu} menu */
const isOptional = (menu) => menu.options[0] === "and";

/** @type {(lines: Lines, picks: Picks) => string} */
function sentenceOf(lines, picks) {
  const words = (/** @type {Menu | string} */ part) => {
    if (typeof part === "string") return part;
    let at = 0;
    const typed = () => picks[`${part.key} ${at++}`]?.trim() || BLANK;
    return chosen(picks, part).replaceAll(BLANK, typed) || (isOptional(part) ? "" : BLANK);
  };
  const line = (/** @type {Lines[0]} */ parts) => parts.map(words).filter(Boolean).join(" ");
  return lines.map(line).join(";\n").replaceAll(" ,", ",");
}

/**
 * @param {Menus} menus
 * @param {import("./sentence.js").Sentence} sentence
 */
export function builder(menus, sentence) {
  const { name } = sentence.topic;
  const [field, linesOf] = [`${name}Menus`, name === "claim" ? claimLines : strategyLines];
  const [picks, place] = [picksIn(field), el("div", { class: "menus" })];
  const text = () => sentenceOf(linesOf(menus, picks), picks);
  const pick = (/** @type {string} */ key, /** @type {string} */ value) => {
    const before = text();
    picks[key] = value;
    sentence.build(text(), before, { [field]: JSON.stringify(picks) });
  };
  const choose = (/** @type {string} */ key, /** @type {string} */ value) => {
    pick(key, value);
    draw();
  };

  /** @param {Menu | string} menu */
  function controls(menu) {
    if (typeof menu === "string") return [];
    const [{ key, label, options, prompt }, value] = [menu, chosen(picks, menu)];
    if (options.length === 1 && !value.includes(BLANK)) return [el("span", {}, value)];
    const option = (/** @type {string} */ it) =>
      el("option", { value: it, selected: it === value }, it.replaceAll(BLANK, "…") || prompt);
    const select = el(
      "select",
      {
        "aria-label": label,
        "data-key": key,
        class: value ? "" : "unchosen",
        change: (event) => choose(key, event.target.value),
      },
      ...(prompt === undefined ? options : ["", ...options]).map(option),
    );
    const count = value.split(BLANK).length - 1;
    const blanks = Array.from({ length: count }, (_, at) => {
      const which = count > 1 ? `${ORDINALS[at]} number` : "number";
      return el("input", {
        value: picks[`${key} ${at}`],
        placeholder: which,
        "aria-label": `${label}, ${which}`,
        autocapitalize: "off",
        autocomplete: "off",
        input: (event) => pick(`${key} ${at}`, event.target.value),
      });
    });
    return [select, ...blanks];
  }

  function draw() {
    const count = caseCount(picks);
    const cases = row(
      button("Add a case", () => choose("cases", `${count + 1}`), {
        disabled: count >= MOST_CASES,
      }),
      count > 1 && button("Remove the last case", () => choose("cases", `${count - 1}`)),
    );
    const lines = linesOf(menus, picks).map((parts) => row(...parts.flatMap(controls)));
    fill(place, ...lines, name === "strategy" && cases);
  }
  draw();
  const open = Boolean(state[field]) && text() === state[name];
  return el("details", { open }, el("summary", {}, "Build it from menus"), place);
}
