import assert from "node:assert/strict";
import { inEachApp, inspect, press, see, stateOf } from "./harness.js";

const MERGE = `game take_or_merge
position {piles} without 0
move {a, ...} -> {a - 1, ...}
move {a, b, ...} -> {a + b, ...}
`;

const click = (page, spot) => page.locator(`[data-key="${spot}"]`).click();
const counts = (page, ...selectors) => Promise.all(selectors.map((it) => page.locator(it).count()));
const together = (game, start) => ({ view: "study", game, start, against: "partner" });

async function typePosition(page, text) {
  await page.getByLabel("Position", { exact: true }).fill(text);
  await press(page, "New game");
}

inEachApp((visit) => {
  visit(
    "Cut-Cake is cut, by keyboard too",
    {
      view: "study",
      game: "cutcake",
      start: "cutcake(2, 4)",
      root: "cutcake(2, 3)",
      open: '["0"]',
    },
    async (page) => {
      await page.getByRole("button", { name: "after column 2" }).press("Enter");
      await see(page, "grundy (Right): ");
      await inspect(page, "cutcake");
      while (await page.locator(".cut").count()) {
        await page.locator(".cut").first().click();
        await see(page, /grundy \(Right\) to move|won\./);
        await see(page, /You \(Left\) to move|won\./);
      }
      await see(page, "You (Left) won.");
      await press(page, "Tree");
      await press(page, "Show the answers");
      await page.locator("select.type-P").first().waitFor();
      await inspect(page, "cutcake-tree");
      await press(page, "Chart");
      await press(page, "Show the answers");
      await press(page, "(2, 4): L");
      await inspect(page, "cutcake-chart");
    },
  );

  visit(
    "Hex is lost by a poor opening, and the review says so",
    { view: "study", game: "hex", start: "hex(4)" },
    async (page) => {
      await press(page, "a1");
      await see(page, "grundy (Right): ");
      await inspect(page, "hex");
      while (await page.locator("button.cell").count()) {
        await page.locator("button.cell").first().click();
        await see(page, /grundy \(Right\) to move|won\./);
        await see(page, /You \(Left\) to move|won\./);
      }
      await see(page, "grundy (Right) won.");
      await press(page, "Review");
      await see(page, "Move 1 lost the game: a1");
      assert.deepEqual(
        await counts(
          page,
          ".recalled .stone",
          ".recalled .cell.is-mistake",
          ".recalled .cell.is-hint",
        ),
        [0, 1, 1],
      );
      assert.ok((await counts(page, ".in-line .stone.right"))[0] >= 4);
    },
  );

  visit(
    "a Hex board's stones say whose turn it is",
    { view: "study", game: "hex", start: 'hex(5, "c3")', against: "partner" },
    async (page) => {
      await see(page, "Right to move");
      await press(page, "a1");
      await page.reload();
      await see(page, "Right: a1. Left to move");
      await page.getByLabel("First move").selectOption("left");
      await page.reload();
      await see(page, /^Left to move/);
      await page.getByLabel("Position", { exact: true }).fill('hex(4, "a1 b2 c3")');
      await press(page, "New game");
      await see(page, /^Right to move/);
    },
  );

  const token = 'token("a>b>a, b>c>d", at="a")';
  visit(
    "endless play is a draw, and its tree ends",
    { view: "study", game: "token", start: token, open: '["0","0.0"]', treeShown: "answers" },
    async (page) => {
      await press(page, "Hint");
      await see(page, "No move wins, but this draws");
      await press(page, "vertex b");
      await see(page, "This position has occurred before");
      await inspect(page, "token");
      await see(page, "You to move");
      await press(page, "vertex b");
      await see(page, "three times. It is a draw.");
      await press(page, "Review");
      await see(page, "Nobody missed a win.");
      await press(page, "Tree");
      await see(page, /^again$/);
      assert.equal(await page.locator("select.type-D").count(), 3);
      await inspect(page, "token-tree");
    },
  );

  visit(
    "tic-tac-toe is drawn by clicking cells, and a missed win is reviewed",
    { view: "study", game: "tic-tac-toe", start: "tic-tac-toe(3, 3)", against: "partner" },
    async (page) => {
      await see(page, "first to have 3 marks");
      for (const cell of ["a1", "b1", "c1", "b2", "b3", "a3", "a2", "c2", "c3"]) {
        await press(page, cell);
        await see(page, `on ${cell}. `);
      }
      await see(page, "It is a draw.");
      await press(page, "Review");
      await see(page, "Move 3 missed a win");
      await inspect(page, "tic-tac-toe");
      await press(page, "Tree");
      await see(page, "Press + to unfold");
      await page.getByLabel("Position", { exact: true }).fill('tic-tac-toe("XOX|XOO|O..")');
      await press(page, "New tree");
      await page.getByRole("button", { name: "Moves from" }).click();
      await press(page, "Show the answers");
      await see(page, "Right has won");
      await page.locator("select.type-NCheck").first().waitFor();
      await inspect(page, "tic-tac-toe-tree");
      await press(page, "Chart");
      await press(page, "Show the answers");
      await press(page, "(3, 3): D");
      await inspect(page, "tic-tac-toe-chart");
    },
  );

  visit("a typed list is played by its chips", { view: "editor" }, async (page) => {
    await see(page, "Chart of chips");
    await page.getByLabel("Rules").fill(MERGE);
    await see(page, "Chart of Take or merge");
    await page.getByRole("link", { name: "Study this game" }).click();
    await click(page, "0:pile0=0");
    await see(page, "Now click a ringed place");
    await inspect(page, "list");
    await click(page, "0:pile2=0");
    await see(page, "grundy: ");
    assert.match((await stateOf(page)).moves, /merge the piles of 2 and 5/);
    await press(page, "Chart");
    await press(page, "(1, 2, 3): empty");
    assert.equal(await page.locator(".target").count(), 2);
    await press(page, "Strategy");
    await press(page, "Play from a winning position");
    await press(page, "Hint");
    await see(page, "A winning move: ");
  });

  for (const [start, clicks, left] of [
    ["3, 4, 5", ["0:pile0=1", "0:pile2=3"], "[1, 3, 4]"],
    ["3, 4, 5", ["0:pile0=0", "0:pile2=4"], "[4, 4]"],
    ["3, 4, 5", ["0:pile1=2", "0:pile2=1"], "[1, 2, 3]"],
    ["2, 2, 2", ["0:pile0=1", "0:pile1=0"], "[1, 2]"],
  ]) {
    const game = "moores-nim";
    const link = { view: "study", game, start: `${game}(${start})`, against: "partner" };
    visit(`clicks on piles in no order leave ${left}`, link, async (page) => {
      for (const chip of clicks) await click(page, chip);
      await see(page, "Player 2 to move");
      assert.ok((await stateOf(page)).moves.includes(left));
    });
  }

  visit(
    "columns after z are named as in the moves, and Apply still gives a position",
    { view: "study", game: "tic-tac-toe", start: "tic-tac-toe 1x28", against: "partner" },
    async (page) => {
      await press(page, "ab1");
      await see(page, "put X on ab1");
      await page.getByText("Rules and variations").click();
      await page.getByLabel("line", { exact: true }).fill("2");
      await press(page, "Apply");
      await see(page, "Tic-Tac-Toe, line 2");
      await press(page, "b1");
      await see(page, "put X on b1");
    },
  );

  visit(
    "a typo, a new opponent and Undo cost nothing",
    together("take(limit=3)", "12"),
    async (page) => {
      await page.getByRole("button", { name: "take 2 from the pile of 12" }).dblclick();
      await see(page, "Player 2 to move");
      await typePosition(page, "3 4 q");
      await page.locator(".error mark", { hasText: "q" }).waitFor();
      await typePosition(page, "3 4 5");
      await page.getByRole("group", { name: "piles of 3, 4 and 5" }).waitFor();
      assert.equal((await stateOf(page)).start, "take(3, 4, 5, limit=3)");
      await typePosition(page, "12 chips");
      await see(page, "Player 1: take 2");
      assert.deepEqual(await counts(page, ".chip", ".trace"), [10, 2]);
      await press(page, "Undo");
      await page.reload();
      await press(page, "Redo");
      await see(page, "Player 1: take 2");
      await page.getByLabel("Against").selectOption("");
      await see(page, "grundy: take 2 from the pile of 10");
    },
  );

  visit("a double click makes one move", together("kayles", "kayles(8)"), async (page) => {
    await see(page, "Player 1 to move");
    await page.locator(".chip").nth(5).dblclick({ delay: 60 });
    await page.getByRole("group", { name: "piles of 5 and 2" }).waitFor();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await see(page, "Player 2: take 2 from the pile of 5");
  });

  visit("every move shows who wins", together("tic-tac-toe", "3x3"), async (page) => {
    await press(page, "Who wins?");
    await see(page, "It is a draw with best play. All of the 9 moves draw.");
    await press(page, "a1");
    await see(page, "Of the 8 moves, 1 draws and 7 lose.");
    assert.deepEqual(await counts(page, '.is-draw[aria-label="b2"]', ".cell.is-loss"), [1, 7]);
    await press(page, "b1");
    await see(page, "Left wins with best play.");
    await inspect(page, "verdicts");
    for (const [cell, player] of [
      ["b2", "Right"],
      ["c1", "Left"],
    ]) {
      await press(page, cell);
      await see(page, `${player} to move`);
    }
    await press(page, "c3");
    await see(page, "Left won.");
    assert.deepEqual(await counts(page, ".in-line", ".winning-line"), [3, 1]);
    assert.ok((await stateOf(page)).donePlay);
  });

  visit(
    "past the solver's reach, it says what is known",
    together("chomp", "chomp(14, 19)"),
    async (page) => {
      await press(page, "Who wins?");
      await see(
        page,
        /Player 1 wins with best play. That is known by strategy stealing.*not settled/,
      );
      assert.ok(await page.locator('.is-loss[aria-label="b1"]').count());
    },
  );

  const rest = "|" + Array(11).fill(".".repeat(12)).join("|");
  const large = together("tic-tac-toe(line=5)", ".".repeat(12) + rest);
  visit("a large board is reviewed from the end", large, async (page) => {
    for (const cell of ["c6", "a1", "d6", "l1", "e6", "a12", "f6", "l12", "g6"]) {
      await press(page, cell);
      await see(page, `on ${cell}. `);
    }
    await press(page, "Review");
    await see(page, /Right had already lost by move \d, .* too large to solve/);
  });

  visit("dominoes keep their players' colours", together("domineering", "3x3"), async (page) => {
    for (const cell of ["a2", "a1"]) await press(page, cell);
    await see(page, "Right to move");
    for (const cell of ["b3", "c3"]) await press(page, cell);
    await see(page, "Left to move");
    await page.reload();
    await see(page, "Left to move");
    assert.deepEqual(
      await counts(page, ".tile.left", ".tile.right.last", ".is-blocked"),
      [1, 1, 0],
    );
    await typePosition(page, "..\n..");
    await page.getByRole("group", { name: "a 2 × 2 board" }).waitFor();
    const handedIn = await page.evaluate(async () => {
      const { handIn } = await import(new URL("steps/play.js", location.href));
      return (await handIn()).map((record) => record.textContent).join();
    });
    assert.match(handedIn, /From a 3 × 3 board. Not finished.Left: lay a domino on a1 and a2Right/);
  });

  visit(
    "a piece is dropped by a click anywhere in its column",
    together("connect-four", "4x5"),
    async (page) => {
      await press(page, "b1");
      await see(page, "put X on b4");
    },
  );

  visit(
    "Left stays Left when only green edges remain",
    together("hackenbush", "B|GG"),
    async (page) => {
      await click(page, "0:cell=0");
      await see(page, "Right to move");
    },
  );

  for (const [game, start, clicks, made] of [
    ["nim", "3 4", ["0:pile0=1", "1:pile0=6", "Add a pile"], "nim(1, 6, 3)"],
    ["moores-nim", "3 4 5", ["0:pile2=1", "Add a pile"], "moores-nim([1, 3, 3, 4])"],
    ["cutcake", "2x3", ["Add a row", "Remove a column"], "cutcake(3, 2)"],
    ["clobber", "2x2", ["Add a column", "0:cell=0"], 'clobber("OOX|OXO")'],
    ["chomp", "2x3", ["Add a row", "0:cell=4", "0:cell=4"], "chomp([3, 2, 1])"],
    [
      "col",
      "a-b",
      ["Add a vertex", "vertex c", "vertex a", "vertex b", "vertex b"],
      'col("a-b=X, a-c")',
    ],
    [
      "token",
      "a>b",
      ["vertex b", "vertex a", "vertex b", "vertex b"],
      'token("a, b, a>b, b>a", at="b")',
    ],
    ["hackenbush", "B", ["0:joint=1", "0:cell=0"], 'hackenbush("ground -red- j1 -blue- a")'],
  ]) {
    visit(`clicks set up ${made}`, together(game, start), async (page) => {
      await press(page, "Set up");
      for (const it of clicks) await (it.includes(":") ? click : press)(page, it);
      await press(page, "Play from here");
      await see(page, "to move");
      assert.equal((await stateOf(page)).start, made);
    });
  }
});
