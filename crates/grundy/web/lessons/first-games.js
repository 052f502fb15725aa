// The lessons on piles of chips.

const bricks = { game: "bricks", start: "bricks(10)" };
const twoNim = { game: "nim", piles: "2", start: "nim(5, 7)" };
const twoBricks = { game: "bricks", piles: "2", start: "bricks(5, 7)" };
const twoTake = { game: "take(limit=3)", piles: "2", start: "take(6, 9, limit=3)" };
const manyNim = { game: "nim", piles: "any", start: "nim(3, 4, 5)" };

/** @type {import("./course.js").Lesson[]} */
export const FIRST_GAMES = [
  {
    name: "take",
    title: "Take 1 or 2",
    gist: "One row of chips, and the whole way from playing to proving.",
    emblem: "bricks(7)",
    pages: [
      {
        label: "Play with 10 chips",
        at: { ...bricks, step: "Play" },
        text: [
          "Chips, or bricks, lie in a row. Two players take turns to remove one or two, and whoever takes the last chip wins.",
          "Nothing is hidden and nothing is left to luck, so one of them can force a win. Which one? Play a few games to the end.",
        ],
      },
      {
        label: "Mark the tree of 4 chips",
        at: { ...bricks, step: "Tree", root: "bricks(4)" },
        text: [
          "A position is winning, or N, if the next player can force a win from it. It is losing, or P, if the previous player can.",
          "With no chips left, the previous player has just won, so 0 is P. Any other position is N if some move leads to a P-position, and P if every move leads to an N-position.",
          "Unfold the tree, mark it from the bottom up, and check it.",
        ],
      },
      {
        label: "Fill in the chart",
        at: { ...bricks, step: "Chart" },
        text: [
          "Trees grow fast, and repeat themselves. A chart has each position once.",
          "Each cell follows from the cells that it moves to: if one of those is P, it is N. Fill in all of them, and check.",
        ],
      },
      {
        label: "Test a conjecture",
        at: { ...bricks, step: "Conjecture" },
        text: [
          "A conjecture is a guess about every size, said exactly enough to be wrong.",
          "Say which positions are losing. “Exactly when” says two things: that those positions lose, and that no others do.",
          "Patterns that repeat are about remainders. For instance, 14 leaves remainder 4 when it is divided by 5, and a multiple of 5 leaves none.",
        ],
      },
      {
        label: "State the strategy",
        at: { ...bricks, step: "Strategy" },
        text: [
          "Knowing who wins tells you how: always hand your opponent a losing position.",
          "Write that as advice that a friend could follow with 100 chips, and no chart.",
        ],
      },
      {
        label: "Prove it",
        at: { ...bricks, step: "Proof" },
        text: [
          "The chart ends, and the numbers do not. A proof shows that the pattern cannot break.",
          "It needs four facts. Play ends. The last position is one of your losing ones. No move joins two of them. From any other position, some move reaches one.",
          "Then a player who is handed one of your positions can be handed another, and another, until the last. This is induction: each size rests on smaller ones.",
        ],
      },
    ],
    answer:
      "The losing positions are the multiples of 3. Leave one, and then answer 1 with 2 and 2 with 1: each round removes three chips, so you take the last.",
  },
  {
    name: "piles",
    title: "Four games with piles",
    gist: "Two piles make a grid. Many piles need binary.",
    emblem: "nim(3, 4, 5)",
    pages: [
      {
        label: "Nim with two piles",
        at: { ...twoNim, step: "Play" },
        text: [
          "In Nim, a move takes as many chips as you like, from one pile.",
          "With one pile there is nothing to think about. With two, look for a position that you would like to hand over.",
        ],
      },
      {
        label: "Chart two piles",
        at: { ...twoNim, step: "Chart", to: "4" },
        text: [
          "Two piles are a point on a grid, and a move goes straight left or straight down.",
          "Once a cell is P, what follows for all the cells above it, and for all to its right?",
        ],
      },
      {
        label: "Two piles, take 1 or 2",
        at: { ...twoBricks, step: "Chart", to: "5" },
        text: [
          "Keep two piles, but allow only one or two chips to be taken.",
          "Do Nim's losing positions still lose? Are there new ones?",
        ],
      },
      {
        label: "Two piles, take up to a limit",
        at: { ...twoTake, step: "Conjecture" },
        text: [
          "Now allow up to three chips. Chart it if you need to, and try other limits under “Rules and variations”.",
          "Then find one sentence that covers them all. It is judged for every limit, and may use the word “limit”.",
        ],
      },
      {
        label: "Numbers in binary",
        at: { ...manyNim, step: "Play" },
        text: [
          "Three piles of Nim hide their pattern, until they are written in binary.",
          "Every number is a sum of different powers of two, in just one way: 13 = 8 + 4 + 1. Binary writes a 1 for each power that is used and a 0 for each that is not, so 13 is 1101.",
        ],
        aid: "binary",
        question: { ask: "What is 22 in binary?", answer: "10110", why: "22 = 16 + 4 + 2." },
      },
      {
        label: "The nim-sum",
        at: { ...manyNim, step: "Play" },
        text: [
          "Write numbers in binary, one above another. Under each column put 1 if it has an odd number of ones, and 0 if it has an even number. Nothing is carried.",
          "The result is their nim-sum, also called xor and written ⊕.",
        ],
        aid: "xor",
        question: { ask: "What is 6 ⊕ 3?", answer: "5", why: "110 and 011 give 101, which is 5." },
      },
      {
        label: "Nim with many piles",
        at: { ...manyNim, step: "Conjecture" },
        text: [
          "Collect some losing positions from the chart, or with “Who wins?” in the first step. Work out their nim-sums, and those of some winning positions.",
          "What is your conjecture?",
        ],
        aid: "xor",
      },
      {
        label: "Prove Nim",
        at: { ...manyNim, step: "Proof" },
        text: [
          "A move changes one pile, so it changes at least one column from even to odd, or from odd to even.",
          "If some column is odd, take the leftmost. Some pile has a 1 there. Change that pile's digit in every odd column. Is the pile now smaller?",
        ],
        aid: "xor",
        question: {
          ask: "From piles of 5, 9 and 14, one move makes every column even. How many chips does it take?",
          answer: "2",
          why: "The nim-sum is 2, and only 14 has a 1 in that column. 14 ⊕ 2 = 12.",
        },
      },
    ],
    answer:
      "Two Nim piles lose when they are equal. With a limit, they lose when they leave the same remainder on division by the limit plus one. Any Nim piles lose when their nim-sum is 0.",
  },
];
