import assert from "node:assert/strict";
import { test } from "node:test";
import {
  inEachApp,
  inspect,
  launch,
  press,
  see,
  served,
  settled,
  stateOf,
  withPage,
} from "./harness.js";

const CONJECTURE = { view: "study", step: "Conjecture" };
const STRATEGY = { view: "study", step: "Strategy" };
const PROVED = "Proved, for every size";
const PLAY = "Play out the counterexample";
const MARKUP = '<img src=x onerror="window.isBroken=1"><b>n</b>';

const box = (page) => page.getByRole("textbox", { name: /^Your (conjecture|strategy)$/ });
const count = (page, text) => page.getByText(text).filter({ visible: true }).count();
const choose = (page, name, label) =>
  page.getByLabel(name, { exact: true }).selectOption({ label });

/** What grundy has put on the page has no flag, formula or position in notation. */
async function assertPlain(page) {
  await settled(page);
  const text = await page.locator("section.card").innerText();
  assert.doesNotMatch(text, /--\w|%|==|!=|\w\([\d"[]|\biff\b|undefined|null|Error/);
}

async function tested(page, sentence, ...expected) {
  await box(page).fill(sentence);
  await press(page, "Test it");
  for (const text of expected) await see(page, text);
  await assertPlain(page);
}

async function sharedLink(page, name) {
  await press(page, "Share");
  const link = await page.getByLabel(`Link to ${name}`, { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

inEachApp((visit) => {
  const bricks = { ...CONJECTURE, game: "bricks" };

  visit(
    "a sentence is read as it is typed, and an edit takes its verdict away",
    bricks,
    async (page) => {
      await box(page).fill("The losing positions are the multiples of 3");
      await see(page, "The second player wins exactly when n is a multiple of 3.");
      assert.equal(await count(page, PROVED), 0);
      await page.keyboard.press("Enter");
      await see(page, PROVED);
      await page.reload();
      await see(page, PROVED);
      assert.ok((await stateOf(page)).doneConjecture);
      await inspect(page, "conjecture-proved");

      await box(page).press("End");
      await page.keyboard.type("0");
      assert.equal(await count(page, PROVED), 0);
      assert.ok(!(await stateOf(page)).doneConjecture);
      await page.reload();
      await see(page, "n is a multiple of 30.");
      assert.equal(await count(page, /Proved|Not always/), 0);

      await page.getByText("Tested before (1)").click();
      await press(page, "The losing positions are the multiples of 3");
      await see(page, "n is a multiple of 3.");
      await press(page, "Undo that");
      await see(page, "n is a multiple of 30.");
    },
  );

  visit("a verdict that comes after an edit is dropped", bricks, async (page) => {
    await box(page).fill("P iff n % 3 == 0");
    await see(page, "n is a multiple of 3.");
    await box(page).evaluate((it) => {
      it.form.requestSubmit();
      it.value = "P iff n % 4 == 0";
      it.dispatchEvent(new Event("input"));
    });
    await see(page, "n is a multiple of 4.");
    await assertPlain(page);
    assert.equal(await count(page, PROVED), 0);
    assert.ok(!(await stateOf(page)).doneConjecture);
  });

  visit("forms are offered that give nothing away, and can be undone", bricks, async (page) => {
    await box(page).waitFor();
    assert.doesNotMatch(await page.locator("section.card p").first().innerText(), /\d|multiple/);
    assert.doesNotMatch(await box(page).getAttribute("placeholder"), /\d|multiple/);
    await tested(page, "it goes round and round");
    const forms = await page.locator(".unread button").allInnerTexts();
    assert.ok(forms.length > 1 && forms.every((it) => it.includes("___") && !/\d/.test(it)), forms);
    await inspect(page, "conjecture-unread");
    await press(page, forms[0]);
    await page.keyboard.type("second");
    assert.match(await box(page).inputValue(), /^The second player wins exactly when n .*___/);
    await see(page, "Fill in each ___");
    await press(page, "Undo that");
    await see(page, "Start from one of these");
    assert.equal(await box(page).inputValue(), "it goes round and round");
  });

  visit("both readings of a sentence are offered", bricks, async (page) => {
    await tested(page, "the good positions are the multiples of 3", "two ways");
    assert.equal(await page.locator(".unread button").count(), 2);
    await inspect(page, "conjecture-ambiguous");
    await press(page, "The second player wins exactly when n is a multiple of 3");
    await press(page, "Test it");
    await see(page, PROVED);
  });

  visit("a claim of one direction is not the whole pattern", bricks, async (page) => {
    await tested(page, "You lose at 0, 3, 6, 9, ...", PROVED, "does not say who wins at 1, 2, 4");
    assert.ok(!(await stateOf(page)).doneConjecture);
    await press(page, "Say “exactly when” instead");
    await press(page, "Test it");
    await see(page, PROVED);
    assert.ok((await stateOf(page)).doneConjecture);
  });

  // 3 is marked wrongly, and 6 is not marked.
  const marked = { ...bricks, chart: "P0;N1;N2;N3;N4;N5" };
  visit("a sentence from menus is laid over the student's own marks", marked, async (page) => {
    await box(page).fill("my own words");
    await page.getByText("Build it from menus").click();
    await choose(page, "The result", "The second player wins");
    await see(page, "Replaced your words");
    await choose(page, "Condition: property", "is a multiple of …");
    await page.getByLabel("Condition: property, number").fill("3");
    await see(page, "Your sentence and your marks differ at 3.");
    assert.equal(await page.locator(".strip .differs").count(), 1);
    await page.getByRole("img", { name: "6: not marked, and the sentence says P" }).waitFor();
    await inspect(page, "conjecture-menus");

    await page.reload();
    await page.getByLabel("Condition: property, number").fill("6");
    await see(page, "agrees with every mark");
    await choose(page, "Condition: and or", "or");
    await choose(page, "Condition 2: property", "is odd");
    await see(page, "differ at 1, 3 and 5.");
    const built = "The second player wins exactly when n is a multiple of 6 or n is odd";
    assert.equal(await box(page).inputValue(), built);
  });

  visit("the student plays a counterexample on their claim's side", bricks, async (page) => {
    await tested(page, "the even numbers lose", "A counterexample is n = 2");
    await press(page, PLAY);
    await see(page, "grundy starts");
    await see(page, "grundy won.");
    await inspect(page, "conjecture-refuted");
    await tested(page, "You lose exactly at the multiples of 6", "A counterexample is n = 3");
    assert.equal(await page.locator(".match").count(), 0);
    assert.ok((await stateOf(page)).counterMoves);
    await press(page, PLAY);
    await see(page, "You to move");
    assert.equal(await page.locator(".chip").count(), 3);
    await press(page, "Undo that");
    await settled(page);
    assert.equal((await stateOf(page)).counter, "bricks(2)");
  });

  for (const [misere, who, fate] of [
    ["", "first", "lost"],
    ["yes", "second", "won"],
  ]) {
    visit(
      `a counterexample that is ${fate} already is explained`,
      { ...bricks, misere },
      async (page) => {
        await tested(page, `the ${who} player always wins`, "n = 0", `has ${fate} without moving`);
        assert.equal(await count(page, PLAY), 0);
      },
    );
  }

  const take = { ...CONJECTURE, game: "take(limit=3)", piles: "2", chart: "P(0, 0);P(1, 0)" };
  visit("a claim is judged for every value of a parameter", take, async (page) => {
    const same = "You lose exactly when the piles leave the same remainder when divided by";
    await tested(page, `${same} 4`, "True when limit is 3, but not for every value of limit.");
    assert.equal(await count(page, PROVED), 0);
    assert.ok(!(await stateOf(page)).doneConjecture);
    await press(page, PLAY);
    await see(page, "In this game limit is 1.");
    assert.match((await stateOf(page)).counter, /limit=1/);
    await inspect(page, "conjecture-parameter");
    await tested(page, `${same} limit + 1`, `${PROVED} and every value of limit.`);
  });

  const reversed = { ...CONJECTURE, game: "take(limit=3)", misere: "yes" };
  visit("a limit of 0 does not refute a claim", reversed, (page) =>
    tested(
      page,
      "you lose exactly when n is 1 more than a multiple of limit + 1",
      `${PROVED} and every value of limit above 0.`,
    ),
  );

  const limited = { ...STRATEGY, game: "take(limit=3)" };
  visit("a strategy is judged for every value of a parameter", limited, async (page) => {
    await tested(page, "leave a multiple of 4", "True when limit is 3, but not", "when limit is 1");
    await tested(page, "leave a multiple of limit + 1", `${PROVED} and every value of limit.`);
  });

  const noughts = { ...CONJECTURE, game: "tic-tac-toe" };
  visit("a claim that was only tested is not called proved", noughts, async (page) => {
    const claim = "the game is a draw whenever each side is at most 3";
    await tested(page, claim, "No counterexample, but no proof", "the game in which line is 3");
    assert.equal(await count(page, "Proved"), 0);
  });

  const set = { ...CONJECTURE, game: "subtraction(set={1, 2})" };
  visit("a claim about one set says so", set, (page) =>
    tested(
      page,
      "You lose exactly at the multiples of 3",
      "only about the game in which set is {1, 2}",
    ),
  );

  for (const piles of ["3", "any"]) {
    visit(
      `Nim with ${piles} piles is tested`,
      { ...CONJECTURE, game: "nim", piles },
      async (page) => {
        await tested(page, "You lose exactly when the sum of the piles is even", "Not always");
        await press(page, PLAY);
        await see(page, "grundy won.");
        await tested(page, "You lose exactly when the nim-sum is 0", PROVED);
        await inspect(page, `conjecture-piles-${piles}`);
        await press(page, "Strategy");
        await see(page, "How would you tell a friend");
        await tested(page, "make the nim-sum 0", PROVED);
        assert.equal(await count(page, "any number of piles."), piles === "any" ? 1 : 0);
        await tested(page, "take 1 from n3", "A counterexample is piles of");
      },
    );
  }

  for (const [fields, claim, start, turn] of [
    [{ game: "tic-tac-toe" }, "the first player always wins", 'tic-tac-toe(".")', "You (Left)"],
    [{ game: "hex" }, "the first player always wins", "hex(1, 2)", "You (Right)"],
    [
      { game: "cutcake" },
      "Left wins if there are more columns than rows",
      "cutcake(2, 3)",
      "You (Left)",
    ],
    [
      { game: "moores-nim", piles: "2" },
      "you lose if the piles are equal",
      "moores-nim([1, 1])",
      "grundy",
    ],
  ]) {
    visit(
      `a counterexample of ${fields.game} is played out`,
      { ...CONJECTURE, ...fields },
      async (page) => {
        await tested(page, claim, "Not always");
        await press(page, PLAY);
        await see(page.locator(".match"), turn);
        assert.equal((await stateOf(page)).counter, start);
        await assertPlain(page);
      },
    );
  }

  const bush = { ...CONJECTURE, game: "hackenbush" };
  visit("a game that the prover cannot take gets the student's own words", bush, async (page) => {
    await box(page).fill("More edges win.");
    assert.equal(await count(page, "Test it"), 0);
    await inspect(page, "conjecture-words");
    await press(page, "Strategy");
    await see(page, "Your conjecture: More edges win.");
    await box(page).fill("Cut the highest.");
    await page.reload();
    assert.equal(await box(page).inputValue(), "Cut the highest.");
    const { doneConjecture, doneStrategy } = await stateOf(page);
    assert.ok(doneConjecture && doneStrategy);
    await page.goto(await sharedLink(page, "the hand-in"));
    await see(page.locator(".of-Conjecture"), "More edges win.");
    await see(page.locator(".of-Strategy"), "Cut the highest.");
  });

  const advice = { ...STRATEGY, game: "bricks" };
  visit("each way in which a strategy fails is told, and played out", advice, async (page) => {
    await tested(page, "take 3", "n = 1", "which the rules do not allow");
    await tested(page, "leave a multiple of 4", "n = 4", "no legal move does");
    await tested(page, "If the remainder when divided by 3 is 1, take 1", "none of your cases");
    await tested(page, "always take 1", "n = 2", "after which the opponent wins");
    await press(page, PLAY);
    await see(page, "You to move");
    assert.equal(await page.locator(".chip").count(), 2);
    await inspect(page, "strategy-refuted");
    await box(page).fill("if n is one more than a multiple of 3, take 1");
    await page.keyboard.press("Shift+Enter");
    await page.keyboard.type("otherwise take 2");
    assert.equal(await count(page, "Not always"), 0);
    await page.keyboard.press("Enter");
    await see(page, PROVED);
    assert.ok((await stateOf(page)).doneStrategy);
  });

  visit("a strategy's cases are built from menus", advice, async (page) => {
    await page.getByText("Build it from menus").click();
    await choose(page, "Case 1 condition: property", "is … more than a multiple of …");
    await page.getByLabel("property, first number").fill("2");
    await page.getByLabel("property, second number").fill("3");
    await choose(page, "Case 1: move", "take …");
    await page.getByLabel("move, number").fill("2");
    await press(page, "Add a case");
    await choose(page, "Case 2", "Otherwise");
    await choose(page, "Case 2: move", "move so that");
    await choose(page, "Case 2 aim: property", "is a multiple of …");
    await page.getByLabel("Case 2 aim: property, number").fill("3");
    await press(page, "Test it");
    await see(page, PROVED);
    await inspect(page, "strategy-menus");
  });

  visit("the hand-in has the work, and a task has none of it", bricks, async (page) => {
    await tested(page, "the even numbers lose", "Not always");
    await press(page, PLAY);
    await see(page, "grundy won.");
    await tested(page, "You lose exactly at the multiples of 3", PROVED);
    await page.getByText("Add a note").click();
    await page.getByLabel("For you and your teacher").fill("Rounds of three.");
    await press(page, "Strategy");
    await see(page, "How would you tell a friend");
    await tested(page, "always take 1", "Not always");
    const task = new URLSearchParams(new URL(await sharedLink(page, "the task")).hash.slice(1));
    const place = ["shared", "view", "game", "step", "start", "end"];
    assert.deepEqual(
      [...task.keys()].filter((name) => !place.includes(name)),
      [],
    );

    await page.goto(await sharedLink(page, "the hand-in"));
    for (const text of [PROVED, "the even numbers lose", "Rounds of three.", "grundy won."]) {
      await see(page.locator(".of-Conjecture"), text);
    }
    await see(page.locator(".of-Strategy"), "A counterexample is n = 2");
    assert.equal(await page.locator(".handin button").count(), 0);
    await inspect(page, "claims-handed-in");
  });

  const tries = JSON.stringify([`${MARKUP}!`]);
  const texts = { claim: MARKUP, strategy: MARKUP, guess: MARKUP, advice: MARKUP };
  const links = { claimTries: tries, counter: "bricks(2)", counterNote: MARKUP, claimMenus: "[" };
  visit("markup in a sentence stays text", { ...bricks, ...texts, ...links }, async (page) => {
    const assertText = async () => {
      await settled(page);
      await see(page, MARKUP);
      assert.equal(await page.locator("main img[src=x]").count(), 0);
      assert.equal(await page.evaluate(() => window.isBroken), undefined);
    };
    for (const step of ["Conjecture", "Strategy", "Proof"]) {
      await press(page, step);
      await assertText();
    }
    await page.goto(await sharedLink(page, "the hand-in"));
    await see(page.locator(".of-Conjecture"), "grundy could not read this.");
    await assertText();
  });
});

test("without the prover, each step can be written, and tried again", async (context) => {
  const [app, browser] = await Promise.all([served(), launch()]);
  context.after(() => Promise.all([app.stop(), browser.close()]));
  await withPage(browser, app.url, { view: "study", game: "bricks" }, async (page) => {
    let isCut = true;
    await page.route("**/ask", (route) =>
      isCut && route.request().postData().includes('"prove"') ? route.abort() : route.continue(),
    );
    await press(page, "Conjecture");
    await tested(page, "You lose exactly at the multiples of 3", "grundy does not answer");
    isCut = false;
    await press(page, "Test it");
    await see(page, PROVED);

    await press(page, "Proof");
    await page.getByLabel("The quantity").fill("n");
    isCut = true;
    await press(page, "Check");
    await see(page, "grundy does not answer");
    isCut = false;
    await press(page, "Check");
    await see(page, "Accepted, for every size");
  });
});
