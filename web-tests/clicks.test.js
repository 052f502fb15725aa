// Every move of every game can be made on the picture.

import assert from "node:assert/strict";
import { inEachApp, see } from "./harness.js";

const CATALOGUE = [
  "nim(3, 0, 5)",
  "nim(60, 800)",
  `nim(${Array(30).fill(2)})`,
  "kayles(9, 2, 1)",
  "dawsons-kayles(8)",
  "grundys-game(9, 4)",
  'octal(9, code="0.7F3")',
  "wythoff(4, 9)",
  "wythoff(300, 500)",
  "chop(3, 5)",
  "cutcake(3, 4)",
  Array(20).fill("cutcake(2, 3)").join(" + "),
  '-cutcake(2, 3) + nim(2) + toppling("X#OX")',
  "moores-nim(2, 2, 3, 4)",
  "moores-nim(20, 25, 30)",
  "staircase-nim(2, 0, 3, 1)",
  "nimble(0, 1, 0, 2, 1)",
  'silver-dollar("..C.C...C.C")',
  'turning-turtles("THHTHH")',
  'sos("S...O")',
  "connect-four(4, 5)",
  "dodgem(4, 4)",
  'northcott(".X.O.|.X..O")',
  "fox-and-geese(4, 4)",
  "cram(3, 3)",
  "impartial(clobber(2, 3))",
  'konane("XO.O.|X....|OX.O.")',
  'amazons("X..|..O")',
  'amazons("...O..O...|..........|..........|O........O|..........|..........|X........X|..........|..........|...X..X...")',
  'toads-and-frogs("TT.FTF.")',
  "chomp([5, 3, 2])",
  "chomp(28, 28)",
  "hex(11)",
  'hackenbush("BRG|R") + hackenbush("ground -blue- a -red- b -green- ground, a -green- a, a -blue- b")',
  'col("a-b-c-a, c-d") + snort("a-b-c-d, b-e") + node-kayles(2, 2)',
  'token("a>b>a, a>a, a>c", at="a") + token("p>q")',
];

/** Each with the arguments of a position. */
const RULES = [
  ["18", "position n\nwhere n <= 21\nmove n + k for k in 1..3\nmover wins when n == 21"],
  ["7", "position n\nwhere n <= 100\nmove n * k for k in 2..9"],
  ["6, 4", "position n\nmove n - k for k in 1..n\nmove k and n - k for k in 1..n - 1"],
  ["7", "position n\nmove a and n - k - a for k in 1..4, a in 0..n - k"],
  ["9, 4", "position (n, most)\nmove (n - k, 2k) for k in 1..min(n, most)"],
  ["2, 3", "position (x, y)\nwhere x + y <= 9\nmove (x + 1, y + k) for k in 0..2\nmove (x, y + 2)"],
  ["4, 5", "position (a, b)\nmove (k, a - k) for k in 1..a - 1\nmove (k, b - k) for k in 1..b - 1"],
  ["3, 4", "position (m, n)\nmove (k, n) and (m - k, n) for k in 1..m - 1\nmove (m, n - 1)"],
  ["4, 5", "position (width, height)\nmove (width - 1, height - k) for k in 0..2"],
  [
    "[2, 4, 4], 1",
    "position ({piles}, last) without 0\nmove ({a, ...}, last) -> ({a - k, ...}, k) for k in 1..a if k != last",
  ],
  ["[2, 3], 3", "position ({piles}, held)\nmove ({a, ...}, held) -> ({held, ...}, a - 1)"],
  [
    "1, 1, 2, 5",
    "position {piles} without 0\nmove {a, ...} -> {a - 1, ...}\nmove {a, b, ...} -> {a + b, ...}",
  ],
  ["3, 6", "position {piles}\nmove {a, ...} -> {k, a - k - j, ...} for j in 0..1, k in 1..a - 2"],
  [
    "0, 3, 5",
    "position {xs}\nmove {a, b, ...} -> {a - b, ...}\nmove {...} -> {7, ...} if len(xs) == 3",
  ],
  ["2, 2, 0, 5", "position [row]\nmove [..., a, ...] -> [..., ...]"],
  ["1, 5, 2", "position [row]\nmove [...before, a, ...after] -> [...before] and [...after]"],
  ['"ABBAAB"', 'word "AB"\nmove "AB" -> ""\nmove "BB" -> "A"\nmove "AA" -> "ABA"'],
  ["4, 4", 'board "."\nmove "???|?.?|???" -> "###|###|###"'],
  [
    "3, 3",
    'board ".AB"\nmove "..." -> "###" turned\nmove "." -> "A"\nmove "." -> "B"\nmove "." -> "#"',
  ],
];

/** In the page: clicks toward each move, or toward a spread of them where there are very many. */
async function unreachable([position, rules]) {
  const load = (name) => import(new URL(name, location.href));
  const [{ Game }, { Hand }, { Table }, { state }] = await Promise.all(
    ["board/game.js", "board/hand.js", "board/table.js", "state.js"].map(load),
  );
  state.rules = rules;
  const faults = [];
  let made;
  const table = new Table((move) => (made = move));
  document.querySelector("main").replaceChildren(table.stage, table.prompt);
  for (const first of ["left", "right"]) {
    const now = await new Game({ start: position, first }, []).now();
    const [moves, hand] = [now.here[first], new Hand(now.here, now.here[first])];
    if (!now.here.complete || moves.length === 0) faults.push("its moves are not all listed");
    const stride = moves.length > 120 ? Math.ceil(moves.length / 5) : 1;
    for (const move of moves.filter((_, at) => (moves.length - 1 - at) % stride === 0)) {
      [made, hand.held] = [undefined, []];
      table.lay(now, hand);
      for (const spot of hand.spotsOf(move)) {
        const button =
          !made && table.stage.querySelector(`button.worded, button[data-key="${spot}"]`);
        if (!button) break;
        button.scrollIntoView({ block: "center" });
        const { x, y, width, height } = button.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!button.matches(".worded")) hit?.closest("button")?.click();
      }
      const choices = [...table.prompt.querySelectorAll(".choice")];
      if (!made) choices.find((it) => it.textContent === move.move)?.click();
      if (made?.to !== move.to && made?.move !== move.move) faults.push(move.move);
    }
    if (table.stage.scrollWidth > table.stage.clientWidth) faults.push("it is too wide");
    if (now.here.impartial) break;
  }
  return faults;
}

/** In the page: plays the middle one of whatever the picture offers, so endless play repeats. */
async function playOut() {
  for (let clicks = 0; clicks < 2000;) {
    await new Promise((resolve) => setTimeout(resolve));
    const status = document.querySelector(".match .status:not([aria-busy])")?.textContent;
    if (/won\.|is a draw\.$/.test(status)) return clicks;
    if (!status) continue;
    const selectors = [".board button.next", ".prompt .choice", ".board button"];
    const buttons = selectors.map((it) => document.querySelectorAll(it)).find((it) => it.length);
    buttons[buttons.length >> 1].click();
    clicks += 1;
  }
  return 0;
}

inEachApp((visit) => {
  visit(
    "every move can be clicked on a phone",
    { view: "study", game: "nim", start: "nim(1)" },
    async (page) => {
      await see(page, "You to move");
      await page.setViewportSize({ width: 375, height: 720 });
      const own = RULES.map(([position, rules]) => [`own(${position})`, `game own\n${rules}`]);
      const faults = [];
      for (const game of [...CATALOGUE.map((position) => [position, ""]), ...own]) {
        const found = await page.evaluate(unreachable, game);
        if (found.length > 0) faults.push([...game, ...found]);
      }
      assert.deepEqual(faults, []);
    },
  );

  visit(
    "every game of the gallery is played to its end on the picture",
    { view: "games" },
    async (page) => {
      await page.locator(".cards a").first().waitFor();
      const links = await page.locator(".cards a").evaluateAll((all) => all.map((a) => a.href));
      assert.ok(links.length > 30);
      for (const link of links) {
        await page.goto(`${link}&against=partner`);
        await see(page, /^(Player 1|Left) to move/);
        assert.ok((await page.evaluate(playOut)) > 0, link);
      }
    },
  );
});
