// Rule files to start from, and what their lines mean.

import { el } from "../dom.js";

/** Each with the label of its button. The editor opens on the first. */
export const EXAMPLES = Object.entries({
  "One pile": `# A move takes 1, 3 or 4 chips.
game chips
position n
move n - k for k in {1, 3, 4}
`,
  "Two piles": `# A move takes any chips from one pile,
# or one chip from each.
game two_piles
position (a, b)
move (a - k, b) for k in 1..a
move (a, b - k) for k in 1..b
move (a - 1, b - 1)
`,
  "Counting up": `# A move adds 1, 2 or 3 to the total.
# Whoever reaches 21 wins.
game race_to_21
position n
where n <= 21
move n + k for k in 1..3
`,
  "Last chip loses": `# A move takes from 1 to \`limit\` chips.
game poison(limit = 3)
position n
misere
move n - k for k in 1..limit
`,
  "Left and Right": `# Left takes 1 or 2 chips,
# and Right takes 1 or 3.
game uneven
position n
left n - k for k in {1, 2}
right n - k for k in {1, 3}
`,
  "A board": `# A move puts X on an empty cell.
# Whoever makes three in a line loses.
# Example: notakto(3, 3)
game notakto
board ".X"
move "." -> "X"
mover loses when has("XXX" any way)
`,
});

/** For each subject, its lines and their meanings. */
const GUIDE = Object.entries({
  "The game": [
    ["# A move takes …", "The opening comment tells the players the rules."],
    ["# Example: take(10)", "The position that play starts from."],
    ["game take(limit = 3)", "The name, and any numbers that can be varied."],
  ],
  Positions: [
    ["position (a, b)", "The numbers that make a position."],
    ["where a >= 1", "Which positions exist."],
    ["position {piles} without 0", "Any number of piles. [row] keeps their order."],
    ['board ".XO"', "A board with these letters. A word has one row."],
  ],
  Moves: [
    ["move (a - k, b) for k in 1..limit", "Where a move may go. No number goes below 0."],
    ["move (a, b - 1) if odd(a)", "A move with a condition."],
    ["left (a - 1, b)", "A move that only Left has. Likewise right."],
    ["move k and n - k for k in 1..n - 1", "A move that leaves two piles."],
    ["move {a, b, ...} -> {a + b, ...}", "A move among piles. The dots are the rest."],
    ['left "X." -> ".X" turned', "A move on a board, in all four directions."],
  ],
  "Who wins": [
    ["misere", "Whoever cannot move wins. Without it, they lose."],
    ['left wins when has("XXX" any way)', "A goal. Likewise right, mover and loses."],
    ["draw when stuck", "It is a draw if a player cannot move."],
    ["draw when endless", "Play may go round for ever, which is a draw."],
  ],
});

export function guide() {
  const entry = (/** @type {string[]} */ [line, meaning]) =>
    el("div", {}, el("dt", {}, el("code", {}, line)), el("dd", {}, meaning));
  const subjects = GUIDE.flatMap(([heading, lines]) => [
    el("h3", {}, heading),
    el("dl", { class: "guide" }, ...lines.map(entry)),
  ]);
  return el("section", { class: "card" }, el("h2", {}, "What the lines mean"), ...subjects);
}
