// The proof's fixed words, around blanks that the page makes editable and the hand-in does not.

import { state } from "../state.js";

/** @typedef {import("../dom.js").Child} Child */
/**
 * @typedef {object} Blanks
 * @property {(field: string, label: string, prompt: string) => Child} text
 * @property {(field: string, label: string, choices: string[]) => Child} choice The first is the default.
 */
/**
 * @typedef {object} Outline
 * @property {string} id
 * @property {string} title
 * @property {string} why The field of the student's own reasons.
 * @property {string} asks What those should say.
 * @property {string} alone The same, where grundy checks nothing.
 * @property {string[]} fields
 * @property {(blanks: Blanks) => Child[]} sentence
 */

/** @type {Outline[]} */
export const OUTLINE = [
  {
    id: "ends",
    title: "Play ends",
    why: "whyEnds",
    asks: "Why does every move change it in that way?",
    alone: "Why can no game go on for ever? Name something that every move uses up.",
    fields: ["proofQuantity", "proofBound"],
    sentence: ({ text, choice }) => [
      "Every move makes ",
      text("proofQuantity", "The quantity", "which quantity?"),
      " ",
      choice("proofWay", "How it changes", ["smaller", "larger"]),
      ...(state.proofWay === "larger"
        ? [
            ", and there is no move once it is above ",
            text("proofBound", "The bound", "what?"),
            ".",
          ]
        : [", and it cannot go below 0."]),
    ],
  },
  {
    id: "base",
    title: "The base case",
    why: "whyBase",
    asks: "Why is there no move, and what does your claim say there?",
    alone: "In which positions is the game over? Who has won there, and does your claim agree?",
    fields: ["proofEnd", "proofFate"],
    sentence: ({ text, choice }) => [
      "There is no move exactly when ",
      text("proofEnd", "The positions with no move", "which positions?"),
      ". There the player to move ",
      choice("proofFate", "What happens to the player to move", ["", "loses", "wins"]),
      ", as the claim says.",
    ],
  },
  {
    id: "moves",
    title: "No move joins two losing positions",
    why: "whyMoves",
    asks: "Why is that true, whichever move is made?",
    alone:
      "Take a position that you say is lost for the player to move. Why does every move from it let the opponent win?",
    fields: ["proofAfter"],
    sentence: ({ text }) => [
      "After any move from a losing position, ",
      text("proofAfter", "What is true after the move", "what is true?"),
      ". By the claim, no such position is losing.",
    ],
  },
  {
    id: "cover",
    title: "From a winning position, some move leaves a losing one",
    why: "whyCases",
    asks: "Why is there no other case?",
    alone:
      "Take a position that you say is won for the player to move. Which move wins, and why is it always there? Use cases if you need them.",
    fields: [],
    sentence: () => ["These cases cover every winning position that has a move."],
  },
];

/** What stands before a case's condition, unless that has its own. @param {string} when */
export function caseOpening(when) {
  return /^\s*(if|when|whenever|suppose|otherwise|else|always|in (all|any|every))\b/i.test(when)
    ? ""
    : "If ";
}

export const INDUCTION =
  "Since play ends, we can work back from the positions with no move. At each position, the steps show that if the claim is right after every move, it is right there too. So it is right everywhere.";

/** @type {Record<import("./proof-draft.js").Verdict["status"], string>} */
export const MARKS = {
  blank: "○ Not finished",
  unread: "? Not understood",
  read: "Read as",
  accepted: "✓ Accepted, for every size",
  fails: "✗ Fails",
  idle: "✗ Does not help yet",
  tested: "≈ Only tested",
};
