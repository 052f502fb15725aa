// The lessons on symmetry, stealing, the four types, and draws.

const chop = { game: "chop", start: "chop(3, 6)" };
const hex = { game: "hex", start: "hex(5)" };
const cutcake = { game: "cutcake", start: "cutcake(3, 4)" };
const noughts = { game: "tic-tac-toe", start: "tic-tac-toe(3, 3)" };
const oneLeft = {
  game: "one_left",
  start: "one_left(12)",
  rules: `# Take 2 or 3 chips. Whoever takes the last one wins, but if just one is left, it is a draw.
game one_left
position n
move n - k for k in {2, 3}
draw when n == 1
`,
};

/** @type {import("./course.js").Lesson[]} */
export const IDEAS = [
  {
    name: "symmetry",
    title: "Symmetry",
    gist: "Win Chop by restoring a balance that your opponent must break.",
    emblem: "chop(4, 4)",
    pages: [
      {
        label: "Play Chop",
        at: { ...chop, step: "Play" },
        text: [
          "In Chop, a move cuts the board along a line and throws one piece away. Whoever is handed a single square has no move, and loses.",
        ],
      },
      {
        label: "Chart Chop",
        at: { ...chop, step: "Chart", to: "5" },
        text: [
          "Each cell is a board. A cut keeps the rows or keeps the columns, so a move goes straight up or straight left.",
        ],
      },
      {
        label: "Test your strategy",
        at: { ...chop, step: "Strategy" },
        text: [
          "Look for a kind of board that the last one belongs to, that every move spoils, and that one move can always restore.",
          "Whoever first makes such a board can go on making them to the end.",
        ],
      },
      {
        label: "Prove Chop",
        at: { ...chop, step: "Proof" },
        text: [
          "“Every move spoils it” and “one move restores it” are the two halves of the proof. The second has two cases, since either side may be the longer.",
        ],
      },
    ],
    answer:
      "Always cut to a square. Any cut of a square leaves an oblong, and any oblong can be cut to a square. Chop is two-pile Nim in disguise: the piles are the lines across and the lines down.",
  },
  {
    name: "stealing",
    title: "Strategy stealing",
    gist: "Prove who wins Hex without finding a single move.",
    emblem: "hex(4)",
    pages: [
      {
        label: "Play Hex",
        at: { ...hex, step: "Play" },
        text: [
          "In Hex, the players place a stone in turn. Left, with blue stones, wants to join top and bottom. Right, with red rings, wants to join the two sides.",
        ],
      },
      {
        label: "No draws",
        at: { ...hex, step: "Play" },
        text: [
          "Play both sides, against “a partner”, and try to fill the board so that nobody wins.",
          "Think of Left's stones as water that flows in from the top. Either it reaches the bottom, or a dam of Right's stones holds it back.",
        ],
        question: {
          ask: "Left has no chain on a full board. What must be there?",
          choices: ["An empty cell", "A chain of Right's", "Nothing in particular"],
          answer: "A chain of Right's",
          why: "The dam runs from one side to the other. So one player has a winning strategy.",
        },
      },
      {
        label: "Write the proof",
        at: { ...hex, step: "Proof" },
        text: [
          "An extra stone of your own never hurts you, and the board treats both players alike.",
          "Now suppose that the second player had a strategy that always wins. What could the first player do with it?",
        ],
        question: {
          ask: "What does the argument tell the first player?",
          choices: ["Where to begin", "That a win exists", "That any move wins"],
          answer: "That a win exists",
          why: "It only shows that the second player cannot have a winning strategy.",
        },
      },
    ],
    answer:
      "The first player would put a stone anywhere, and from then on follow that strategy as if playing second, placing another spare stone whenever it asks for the one already there. Both players would win, which cannot be. So the first player wins on every square board, and the proof does not say how.",
  },
  {
    name: "types",
    title: "Normal play and the four types",
    gist: "In Cut-Cake, the two players have different moves.",
    emblem: "cutcake(2, 3) + cutcake(2, 1)",
    pages: [
      {
        label: "Play Cut-Cake",
        at: { ...cutcake, step: "Play" },
        text: [
          "In normal play, whoever cannot move loses. In Cut-Cake, Left cuts a piece vertically and Right cuts one horizontally, and all the pieces stay on the table.",
        ],
      },
      {
        label: "Mark the tree of 2 × 3",
        at: { ...cutcake, step: "Tree", root: "cutcake(2, 3)" },
        text: [
          "Now there are two questions: does Left win when moving first, and does Right? If only Left does, the type is L. If only Right does, it is R. If both do, it is N, and if neither does, it is P.",
          "Left wins moving first exactly when one of Left's moves leads to L or P. Right wins moving first exactly when one of Right's leads to R or P.",
        ],
      },
      {
        label: "Chart the cakes",
        at: { ...cutcake, step: "Chart", to: "4" },
        text: [
          "A cut leaves two cakes, so count spare moves. A 1 × 3 strip is two spare moves for Left, and a 2 × 1 strip is one for Right. A cake of type P is worth none.",
          "With the spare moves level, the player who starts runs out first.",
        ],
      },
      {
        label: "Count binary digits",
        at: { ...cutcake, step: "Conjecture" },
        text: [
          "Make the chart larger and look at its answers: the P-positions form squares that double in size.",
          "Binary shows why. It writes a number as a sum of different powers of two, with a 1 for each that is used: 13 = 8 + 4 + 1 is 1101. Halving a number drops its last digit.",
        ],
        aid: "binary",
        question: {
          ask: "What is the type of a cake with 7 rows and 8 columns?",
          choices: ["P", "N", "L", "R"],
          answer: "L",
          why: "7 has three binary digits and 8 has four.",
        },
      },
    ],
    answer:
      "Write both sides in binary. If they have equally many digits, the cake is P. If the number of columns has more, it is L, and if the number of rows has more, it is R. No cake is N: nobody gains by having to cut.",
  },
  {
    name: "draws",
    title: "Tic-tac-toe and draws",
    gist: "When nobody can force a win, there is a third result.",
    emblem: 'tic-tac-toe("XOX|XOO|OXX")',
    pages: [
      {
        label: "Play tic-tac-toe",
        at: { ...noughts, step: "Play" },
        text: [
          "Left plays X and Right plays O. Three in a row wins, and a full board without them is a draw.",
          "Try to beat grundy. Then let it start, and try not to lose.",
        ],
      },
      {
        label: "Make two threats",
        at: { ...noughts, step: "Play", start: 'tic-tac-toe("XO.|.X.|..O")', first: "left" },
        text: [
          "A threat is a line that lacks one mark. One can be blocked. Two at once cannot.",
          "Find a move for X that makes two, and win. “Who wins?” marks every move.",
        ],
        question: {
          ask: "How many of X's five moves win?",
          answer: "2",
          why: "Those on a2 and a3 each make two threats.",
        },
      },
      {
        label: "Answer a corner",
        at: {
          ...noughts,
          step: "Play",
          start: 'tic-tac-toe("X..|...|...")',
          first: "right",
        },
        text: [
          "A player picks the best result on offer: a win, or else a draw, or else a loss.",
          "So a position is drawn when no move wins, and some move does not lose. Here you are O.",
        ],
        question: {
          ask: "Which cell is O's only safe reply?",
          answer: "b2",
          why: "After any other, X can force two threats.",
        },
      },
      {
        label: "Chart a game with draws",
        at: { ...oneLeft, step: "Chart", to: "11" },
        text: [
          "Tic-tac-toe has thousands of positions. This small game shows the same reasoning, with a third type, D.",
          "A cell is N if it moves to a P. If not, it is D if it moves to a D. Only if every move leads to an N is it P.",
        ],
      },
      {
        label: "Why O cannot win",
        at: { ...noughts, step: "Proof" },
        text: [
          "Suppose that O had a strategy that always wins. X could put a mark anywhere, and then follow that strategy, since an extra mark never hurts. Both would win, which cannot be.",
          "In Hex, that settles the game. Here one more thing can happen.",
        ],
        question: {
          ask: "What does this prove, on a board of any size?",
          choices: ["X wins", "It is a draw", "X wins or draws"],
          answer: "X wins or draws",
          why: "Both happen: 3 × 3 is a draw, and X wins 3 × 4.",
        },
      },
    ],
    answer:
      "Tic-tac-toe is a draw: O answers a corner with the centre, and the centre with a corner. In the small game, the multiples of 5 are P, remainders 2 and 3 are N, and remainders 1 and 4 are D.",
  },
];
