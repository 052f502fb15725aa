import assert from "node:assert/strict";
import { inEachApp, inspect, press, see, stateOf } from "./harness.js";

const MERGE = `game take_or_merge
position {piles} without 0
move {a, ...} -> {a - 1, ...}
move {a, b, ...} -> {a + b, ...}
`;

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
      await press(page, "Show or hide the answers");
      await page.locator("select.type-P").first().waitFor();
      await inspect(page, "cutcake-tree");
      await press(page, "Chart");
      await press(page, "Show or hide the answers");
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
      await page.locator(".live").click();
      await see(page, "This position has occurred before");
      await inspect(page, "token");
      await see(page, "You to move");
      await press(page, "move the token to b");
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
      await press(page, 'Moves from tic-tac-toe("XOX|XOO|O..")');
      await press(page, "Show or hide the answers");
      await see(page, "Right has won");
      await page.locator("select.type-NCheck").first().waitFor();
      await inspect(page, "tic-tac-toe-tree");
      await press(page, "Chart");
      await press(page, "Show or hide the answers");
      await press(page, "(3, 3): D");
      await inspect(page, "tic-tac-toe-chart");
    },
  );

  visit("a typed list is played by its chips", { view: "editor" }, async (page) => {
    await see(page, "Chart of chips");
    await page.getByLabel("Rules").fill(MERGE);
    await see(page, "Chart of take_or_merge");
    await page.getByRole("link", { name: "Study this game" }).click();
    await press(page, "chip 1 of pile 1");
    await see(page, "Which move?");
    await inspect(page, "list");
    await press(page, "chip 1 of pile 3");
    await see(page, "grundy: ");
    assert.match((await stateOf(page)).moves, /merge the piles of 2 and 5/);
    await press(page, "Chart");
    await press(page, "(2, 3): empty");
    assert.equal(await page.locator(".target").count(), 2);
    await press(page, "Strategy");
    await press(page, "Play from a winning position");
    await press(page, "Hint");
    await see(page, "A winning move: ");
  });

  for (const [start, clicks, left] of [
    ["3, 4, 5", ["chip 2 of pile 1", "chip 4 of pile 3"], "[1, 3, 4]"],
    ["3, 4, 5", ["chip 1 of pile 1", "chip 5 of pile 3"], "[4, 4]"],
    ["3, 4, 5", ["chip 3 of pile 2", "chip 2 of pile 3"], "[1, 2, 3]"],
    ["2, 2, 2", ["chip 2 of pile 1", "chip 1 of pile 2"], "[1, 2]"],
  ]) {
    const game = "moores-nim";
    const link = { view: "study", game, start: `${game}(${start})`, against: "partner" };
    visit(`clicks on piles in no order leave ${left}`, link, async (page) => {
      for (const chip of clicks) await press(page, chip);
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
      await page.getByLabel("Game", { exact: true }).fill("tic-tac-toe(line=2)");
      await press(page, "Apply");
      await press(page, "c3");
      await see(page, "put X on c3");
    },
  );

  visit("every game of the gallery can be played", { view: "games" }, async (page) => {
    await page.locator(".cards li:last-child .board").waitFor();
    await inspect(page, "gallery");
    const links = await page.locator(".cards a").evaluateAll((all) => all.map((a) => a.href));
    assert.ok(links.length > 20);
    for (const link of links) {
      await page.goto(`${link}&against=partner`);
      await see(page, /(Player 1|Left) to move/);
      await page
        .locator("summary", { hasText: "All moves" })
        .evaluate((summary) => (summary.parentNode.open = true));
      await page.locator(".match details button").first().click();
      await see(page, /(Player 1|Left): /);
    }
  });
});
