// Step 4: say what the pattern is.

import { el } from "../dom.js";
import { arena } from "../parts/arena.js";
import { judged, namesOf } from "../parts/judged.js";
import { ownWords } from "../parts/writing.js";

/** @param {import("../game.js").Entry} entry */
export async function conjecture(entry) {
  const [names, table] = [await namesOf(entry), arena("counter")];
  if (names.length === 0) {
    return [
      el(
        "p",
        {},
        "What pattern do you see? Say it in your own words. The last step shows what grundy can prove.",
      ),
      ownWords("Your conjecture", "guess", 4),
    ];
  }
  const [one, other] = names;
  const examples = other
    ? [`P iff ${one} == 2 * ${other}`, `N iff ${one} % 5 < ${other} % 5`]
    : [`P iff ${one} % 5 == 1`, `N iff ${one} % 6 in {1, 4}`];
  return [
    el(
      "p",
      {},
      "What pattern does your chart show? grundy will prove it for every size, or find where it fails.",
    ),
    el(
      "p",
      { class: "quiet" },
      "Write it like ",
      el("code", {}, examples[0]),
      " or ",
      el("code", {}, examples[1]),
      ". Here “iff” is “if and only if”, and % gives the remainder.",
    ),
    ...judged(entry, "claim", "Your conjecture", table),
    table.element,
  ];
}
