// Small calculators that show their working: binary, the nim-sum and the mex.

import { codeBox, el, field, fill, scroller } from "../dom.js";
import { save, state } from "../state.js";

const LARGEST = 255;

/**
 * @param {number[]} numbers
 * @param {number} [sum] A last row, under a rule.
 */
function inBinary(numbers, sum) {
  const width = Math.max(...numbers, 1).toString(2).length;
  const powers = Array.from({ length: width }, (_, at) => 2 ** (width - 1 - at));
  const line = (/** @type {number} */ number, sign = "") =>
    el(
      "tr",
      { class: sign ? "sum" : "" },
      el("th", { scope: "row" }, `${sign}${number}`),
      ...powers.map((power) =>
        el("td", { class: number & power ? "one" : "" }, number & power ? "1" : "0"),
      ),
    );
  const heads = powers.map((power) => el("th", { scope: "col" }, String(power)));
  const table = el(
    "table",
    { class: "binary" },
    el("tr", {}, el("td"), ...heads),
    ...numbers.map((number) => line(number)),
    sum !== undefined && line(sum, "⊕ = "),
  );
  return scroller("In binary", table);
}

/** @param {number[]} numbers */
function mex(numbers) {
  let least = 0;
  while (numbers.includes(least)) least += 1;
  const passed = Array.from({ length: least }, (_, number) => el("s", {}, String(number)));
  return el("p", { class: "mex" }, ...passed, el("b", {}, String(least)), ` The mex is ${least}.`);
}

/** @type {Record<string, {label: string, example: string, draw: (numbers: number[]) => Node}>} */
const AIDS = {
  binary: { label: "Try some numbers", example: "5 13", draw: (numbers) => inBinary(numbers) },
  xor: {
    label: "Try a nim-sum",
    example: "9 12 3",
    draw: (numbers) =>
      inBinary(
        numbers,
        numbers.reduce((sum, number) => sum ^ number, 0),
      ),
  },
  mex: { label: "Try a mex", example: "0 1 3", draw: mex },
};

/** @param {"binary" | "xor" | "mex"} name */
export function aid(name) {
  const [{ label, example, draw }, kept] = [AIDS[name], `aid ${name}`];
  const place = el("div", { "aria-live": "polite" });
  const update = () => {
    const words = box.value.split(/[\s,;⊕]+/).filter(Boolean);
    const isRead = words.every((word) => /^\d+$/.test(word) && Number(word) <= LARGEST);
    const help = `Type whole numbers from 0 to ${LARGEST}, with spaces between them.`;
    fill(place, isRead ? draw(words.map(Number)) : el("p", { class: "quiet" }, help));
  };
  const input = () => {
    save({ [kept]: box.value });
    update();
  };
  const box = codeBox("input", state[kept] ?? example, { input, maxlength: 60 });
  update();
  return el("div", { class: "aid" }, field(label, box), place);
}
