import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { hosted, inspect, launch, press, see, served, withPage } from "./harness.js";

const TYPED = "game odd_one\nposition n\nmove n - k for k in {1, 3}\n";
const BLOCK = 'game no_block\nboard ".X"\nmove "." -> "X"\nmover loses when has("XX|XX")\n';
const MERGE = `game take_or_merge
position {piles} without 0
move {a, ...} -> {a - 1, ...}
move {a, b, ...} -> {a + b, ...}
`;

/** Goes through the six steps of a one-pile game that starts at 10. */
async function sixSteps(page, { name, takes, period, look }) {
  const typeOf = (n) => (n % period === 0 ? "P" : "N");

  await see(page, "You to move");
  await look("play");
  for (let chips = 10; chips > 0;) {
    await see(page, "You to move");
    chips = await page.locator(".chip").count();
    const take = takes.find((k) => typeOf(chips - k) === "P") ?? 1;
    await page
      .locator(".chip")
      .nth(chips - take)
      .click();
    await see(page, /grundy to move|You won/);
    await see(page, /You to move|won\./);
    chips = await page.locator(".chip").count();
  }
  await see(page, typeOf(10) === "N" ? "You won." : "grundy won.");
  await press(page, "Review");
  await see(page, "lost from the start");

  await press(page, "Tree");
  // Until then, the box for a position is that of the step before.
  await see(page, "Press + to unfold");
  await page.getByLabel("Position", { exact: true }).fill(`${name}(3)`);
  await press(page, "New tree");
  await press(page, `Moves from ${name}(3)`);
  await press(page, `Moves from ${name}(2)`);
  await page.getByLabel(`Type of ${name}(3)`).selectOption(typeOf(3));
  await page.getByLabel(`Type of ${name}(2)`).selectOption(typeOf(2) === "P" ? "N" : "P");
  await press(page, "Check");
  await see(page, "1 right, 1 wrong");
  await look("tree");

  await press(page, "Chart");
  await press(page, "0: empty");
  for (let n = 0; n < 7; n++) await page.keyboard.press(typeOf(n).toLowerCase());
  await page.reload();
  await see(page, `7 moves to ${takes.map((k) => 7 - k).join(" or ")}.`);
  assert.equal(await page.locator(".target").count(), takes.length);
  await press(page, "Mark P");
  await press(page, "Check");
  await see(page, "7 right, 1 wrong, 8 empty");
  await look("chart");

  await press(page, "Conjecture");
  await page.getByLabel("Your conjecture").fill("P iff n % 6 == 0");
  await page.keyboard.press("Enter");
  await see(page, `counterexample is n = ${period}`);
  await press(page, "Play out the counterexample");
  await see(page, "You to move");
  assert.equal(await page.locator(".chip").count(), period);
  await look("conjecture");
  await page.getByLabel("Your conjecture").fill(`P iff n % ${period} == 0`);
  await page.keyboard.press("Enter");
  await see(page, "Proved, for every size");

  await press(page, "Strategy");
  await press(page, "Play from a winning position");
  await press(page, "Hint");
  await see(page, "A winning move: take");
  await page.getByLabel("Move to").fill(`n - n % ${period}`);
  await page.keyboard.press("Enter");
  await see(page, "Proved, for every size");
  await look("strategy");

  await press(page, "Proof");
  await page.getByLabel("Your proof").fill("By induction.");
  assert.equal(await page.getByText("Theorem").count(), 0);
  await press(page, "Show or hide grundy's proof");
  await page.reload();
  await see(page, "Theorem (proved)");
  assert.equal(await page.getByLabel("Your proof").inputValue(), "By induction.");
  await look("proof");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save a worksheet"),
  ]);
  assert.match(readFileSync(await saved.path(), "utf8"), /Worksheet: /);
}

for (const [way, start] of Object.entries({ served, static: hosted })) {
  describe(`the ${way} app`, () => {
    let app, browser;
    before(async () => ([app, browser] = await Promise.all([start(), launch()])));
    after(() => Promise.all([app.stop(), browser.close()]));
    const visit = (name, fields, steps) =>
      test(name, () => withPage(browser, app.url, fields, steps));

    visit("take 1 or 2, from the lesson to the proof", {}, async (page) => {
      await see(page, "Who wins, and why?");
      await inspect(page, "lessons");
      await page.getByRole("link", { name: "Take 1 or 2" }).click();
      await see(page, "Show the answer");
      await inspect(page, "lesson");
      await page.getByRole("link", { name: "Play with 10 chips" }).click();
      await sixSteps(page, {
        name: "bricks",
        takes: [1, 2],
        period: 3,
        look: (step) => inspect(page, step),
      });
    });

    visit("a typed rule file, from the editor to the proof", { view: "editor" }, async (page) => {
      await see(page, "Chart of chips");
      await inspect(page, "editor");
      await page.getByLabel("Rules").fill(TYPED.replace("n - k", "n - j"));
      await see(page, "Line 3:");
      assert.equal(await page.locator("mark").textContent(), "j");
      await inspect(page, "editor-error");
      await page.getByLabel("Rules").fill(TYPED);
      await see(page, "Chart of odd_one");
      await page.getByRole("link", { name: "Study this game" }).click();
      await sixSteps(page, { name: "odd_one", takes: [1, 3], period: 2, look: () => {} });
    });

    visit(
      "a slow reload keeps the marks made just before it",
      { view: "study", game: "bricks", step: "Chart" },
      async (page) => {
        await press(page, "0: empty");
        // The link is written late, while the reload that has read it is under way.
        await page.route(
          ({ pathname }) => pathname === new URL(app.url).pathname,
          (route) => setTimeout(() => route.continue(), 1000),
        );
        await Promise.all([
          page.waitForEvent("load"),
          page.evaluate(() => {
            for (const key of "pnnpnnp")
              document.activeElement.dispatchEvent(
                new KeyboardEvent("keydown", { key, bubbles: true }),
              );
            location.reload();
          }),
        ]);
        await see(page, "7 moves to 6 or 5.");
      },
    );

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

    visit("a typed board and a typed word can be studied", { view: "editor" }, async (page) => {
      await see(page, "Chart of chips");
      await page.getByLabel("Rules").fill(BLOCK);
      await see(page, "Chart of no_block");
      await inspect(page, "editor-board");
      await page.getByRole("link", { name: "Study this game" }).click();
      await press(page, "b2");
      await see(page, "grundy: put X on");
      await page.getByRole("link", { name: "Your rules" }).click();
      await page.getByLabel("Rules").fill('game hop\nword ".T"\nmove "T." -> ".T"');
      await see(page, "Chart of hop");
      await page.getByRole("link", { name: "Study this game" }).click();
      await press(page, "a1");
      await press(page, "b1");
      await see(page, "grundy: move T from");
      await press(page, "Chart");
      await press(page, "T..: empty");
      assert.equal(await page.locator(".target").count(), 1);
      await inspect(page, "word-chart");
      await press(page, "Strategy");
      await press(page, "Play from a winning position");
      await press(page, "Hint");
      await see(page, "A winning move: move T");
    });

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
      assert.match(page.url(), /merge.the.piles.of.2.and.5/);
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
        assert.ok(decodeURIComponent(page.url().replaceAll("+", " ")).includes(left), page.url());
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

    for (const [fields, start] of [
      [{ game: "tic-tac-toe" }, 'tic-tac-toe(".")'],
      [{ game: "staircase-nim", piles: "2" }, "staircase-nim([0, 0])"],
    ]) {
      const link = { view: "study", step: "Conjecture", ...fields };
      visit(`a counterexample of ${fields.game} is played out`, link, async (page) => {
        await page.getByLabel("Your conjecture").fill("N iff true");
        await press(page, "Test it");
        await press(page, "Play out the counterexample");
        await page.waitForURL((url) => new URLSearchParams(url.hash.slice(1)).has("counter"));
        const saved = new URLSearchParams(new URL(page.url()).hash.slice(1));
        assert.equal(saved.get("counter"), start);
      });
    }

    visit(
      "two piles make a grid",
      { view: "study", game: "take(limit=2)", piles: "2", step: "Chart", chartShown: "answers" },
      async (page) => {
        await press(page, "(5, 3): N");
        assert.equal(await page.locator(".target").count(), 4);
        await inspect(page, "grid");
        await page.getByText("Rules and variations").click();
        await page.getByLabel("Game", { exact: true }).fill("take limit=4");
        await press(page, "Apply");
        await see(page, "take limit=4, 2 piles");
        await press(page, "Play");
        await press(page, "take 4 from the pile of 7");
        await see(page, "You: take 4");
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

    visit(
      "the calculator keeps variables and draws thermographs",
      { view: "calculator" },
      async (page) => {
        await page.getByLabel("Expression").fill("g = {4|{2|-1}}");
        await page.keyboard.press("Enter");
        await press(page, "temperature(g)");
        await page.reload();
        await see(page, "= 7/4");
        await page.getByRole("button", { name: "Thermograph" }).nth(1).click();
        await page.locator(".document svg").waitFor();
        await inspect(page, "calculator");
      },
    );

    visit(
      "long work can be cancelled",
      { view: "study", game: "clobber", start: "clobber(8, 8)" },
      async (page) => {
        await press(page, "Hint");
        await see(page, /positions/);
        await press(page, "Cancel");
        await see(page, "Cancelled.");
        await page.getByRole("link", { name: "Calculator" }).click();
        await press(page, "^ + ^ > *");
        await see(page, "= true");
      },
    );

    const markup = "<img src=x id=planted>";
    const rules = `# ${markup}\n${TYPED}`;
    const link = {
      view: "study",
      game: "odd_one",
      start: markup,
      root: markup,
      rules,
      claim: markup,
      claimJudged: markup,
      proof: `</textarea>${markup}`,
      proofShown: "yes",
      moves: "7",
      open: "{",
      chart: markup,
    };
    visit("markup in a link stays text", link, async (page) => {
      for (const step of ["Play", "Tree", "Chart", "Conjecture", "Proof"]) {
        await press(page, step);
        await see(page, markup);
        await page.locator("section :is(.error, .strip, .document)").first().waitFor();
        assert.equal(await page.locator("#planted").count(), 0);
      }
    });
  });
}
