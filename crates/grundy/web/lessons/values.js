// The lesson on Grundy values.

const twoBricks = { game: "bricks", piles: "2", start: "bricks(4, 7)" };
const take = { game: "take(limit=3)", start: "take(10, limit=3)" };
const uneven = { game: "subtraction(set={1, 3, 4})", start: "subtraction(10, set={1, 3, 4})" };
const threeUneven = { ...uneven, piles: "3", start: "subtraction(4, 5, 6, set={1, 3, 4})" };

/** @type {import("./course.js").Lesson} */
export const VALUES = {
  name: "grundy",
  title: "Sprague–Grundy",
  gist: "Every pile, whatever its rules, is a Nim pile in disguise.",
  emblem: "kayles(2, 5, 3)",
  pages: [
    {
      label: "P and N are not enough",
      at: { ...twoBricks, step: "Play" },
      text: [
        "A sum of games is several side by side: each turn is one move in one of them.",
        "In “take 1 or 2”, piles of 4, 5 and 7 are each N alone. Try 4 with 7, and then 4 with 5.",
      ],
      question: {
        ask: "What is the sum of two N-positions?",
        choices: ["Always N", "Always P", "It can be either"],
        answer: "It can be either",
        why: "4 with 7 is P, and 4 with 5 is N. So a pile needs a finer label than N.",
      },
    },
    {
      label: "The mex",
      at: { ...take, step: "Chart", chartOf: "values", to: "11" },
      text: [
        "The mex of some numbers is the least of 0, 1, 2, … that is missing from them. The word is short for “minimum excluded”.",
        "The mex of 0, 1 and 3 is 2. The mex of nothing is 0.",
      ],
      aid: "mex",
      question: { ask: "What is the mex of 1, 2 and 4?", answer: "0", why: "0 is missing." },
    },
    {
      label: "Chart the values",
      at: { ...take, step: "Chart", chartOf: "values", to: "11" },
      text: [
        "A position's Grundy value is the mex of the values that it moves to. With no move, it is 0.",
        "A position of value 0 has no move to another 0, and every other position has one. So the value is 0 exactly at the losing positions.",
      ],
      aid: "mex",
    },
    {
      label: "Less regular values",
      at: { ...uneven, step: "Chart", chartOf: "values", to: "13" },
      text: [
        "From value 3, there are moves to the values 0, 1 and 2, and none to 3, just as from a Nim pile of 3.",
        "There may be moves to higher values too, but they are no use: the opponent moves straight back down to 3. So a position plays like the Nim pile of its value.",
        "Chart this game, for the next page.",
      ],
      aid: "mex",
    },
    {
      label: "Add with the nim-sum",
      at: { ...threeUneven, step: "Play" },
      text: [
        "So a sum is a game of Nim. This is the Sprague–Grundy theorem: its value is the nim-sum of its parts' values.",
        "For the nim-sum, or xor, write the values in binary and mark each column that has an odd number of ones. Win by moving to a nim-sum of 0.",
      ],
      aid: "xor",
      question: {
        ask: "What is the value of the piles 4, 5 and 6 together?",
        answer: "3",
        why: "Their values are 2, 3 and 2, and 2 ⊕ 3 ⊕ 2 = 3. Move the 5 to a value of 0.",
      },
    },
    {
      label: "Moves that split",
      at: { game: "kayles", start: "kayles(10)", step: "Chart", chartOf: "values", to: "7" },
      text: [
        "In Kayles, a move may split a row in two. What it leaves is a sum, whose value is the nim-sum of the two rows' values.",
        "Take the mex of those, as before. The values repeat in the end, but only from 71 on.",
      ],
      aid: "xor",
    },
  ],
  answer:
    "With up to 3 taken, a pile's value is its remainder on division by 4. With 1, 3 or 4 taken, the values 0, 1, 0, 1, 2, 3, 2 repeat. Kayles begins 0, 1, 2, 3, 1, 4, 3, 2. A sum loses exactly when the nim-sum of its values is 0.",
};
