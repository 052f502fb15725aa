import assert from "node:assert/strict";
import { inEachApp, inspect, press, see, stateOf } from "./harness.js";

const BLOCK = 'game no_block\nboard ".X"\nmove "." -> "X"\nmover loses when has("XX|XX")\n';

const PILE = "game mine\nposition n\n";
const EDITOR = { view: "editor" };

function study(page) {
  return page.getByRole("link", { name: "Study this game" }).click();
}

/** Calls a function of `game.js` on the catalogue's game `name`. */
function callOn(page, name, action, ...rest) {
  const call = async ([subject, action, rest]) => {
    const [game, { ask }] = await Promise.all(
      ["game.js", "engine.js"].map((file) => import(new URL(file, location.href))),
    );
    const { json } = await ask({ request: { command: "games", subject } });
    return game[action](json.games[0], ...rest);
  };
  return page.evaluate(call, [name, action, rest]);
}

inEachApp((visit) => {
  visit("every example can be played, and replacing a draft is undone", EDITOR, async (page) => {
    await see(page, "Chart of Chips");
    await inspect(page, "editor-first");
    for (const example of await page.locator(".starters button").all()) {
      await example.click();
      await page.locator("[aria-busy]").first().waitFor({ state: "detached" });
      await see(page, "Chart of");
      assert.equal(await page.locator(".error").count(), 0);
    }
    await page.getByLabel("Rules").fill(`${PILE}move n - 7`);
    await press(page, "Counting up");
    await see(page, "Play starts from 0");
    await press(page, "Undo that");
    await see(page, "Chart of Mine");
    await page.reload();
    assert.equal(await page.getByLabel("Rules").inputValue(), `${PILE}move n - 7`);
  });

  visit("the start and the parameters suit the rules", EDITOR, async (page) => {
    const rules = page.getByLabel("Rules");
    await rules.fill(`${PILE}where n >= 500\nmove n - 2`);
    await see(page, "Play starts from 510 chips.");
    await page.locator(".strip").getByText("500").waitFor();
    await rules.fill("game mine(s)\nposition n\nmove n - k for k in s  if k > 0\nmisere");
    await see(page, "Here s is {1, 3, 4}. This is misère play: whoever cannot move wins.");
    await study(page);
    await page.getByRole("navigation", { name: "Steps" }).waitFor();
    await see(page, "This is misère play");
    assert.equal((await stateOf(page)).game, "mine(s={1, 3, 4})");
  });

  visit("a quick click studies the rules as they are now", EDITOR, async (page) => {
    await see(page, "Chart of Chips");
    const typeAndClick = (text) => {
      const box = document.querySelector("textarea");
      box.value = text;
      box.dispatchEvent(new Event("input"));
      document.querySelector(".editor a.main").click();
    };
    await page.evaluate(typeAndClick, `${PILE}move n - 1 if n < 0`);
    await see(page, "No position with a move was found");
    assert.equal((await stateOf(page)).view, "editor");
    await page.evaluate(typeAndClick, `${PILE}move n - 2`);
    await page.getByRole("navigation", { name: "Steps" }).waitFor();
    assert.equal((await stateOf(page)).rules, `${PILE}move n - 2`);
  });

  visit("a slow chart does not hold up the buttons", EDITOR, async (page) => {
    const slow = `# Example: mine(3)\n${PILE}move n + 1 if n > 9 and n < 10^12\nmove n - 1 if n < 9`;
    await page.getByLabel("Rules").fill(slow);
    await see(page, "Play starts from 3 chips.");
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save the rule file"),
    ]);
    assert.equal(file.suggestedFilename(), "mine.game");
    await study(page);
    await page.getByRole("navigation", { name: "Steps" }).waitFor();
  });

  visit("the gallery has titles in groups, and no starts", { view: "games" }, async (page) => {
    const group = (name) => page.locator("section", { has: page.getByText(name, { exact: true }) });
    await group("Piles").getByRole("link", { name: "Pick-Up-Bricks" }).waitFor();
    await group("Rows and words").getByRole("link", { name: "Toads and Frogs" }).waitFor();
    await group("Boards").getByRole("link", { name: "Cut-Cake" }).waitFor();
    await group("Graphs").getByRole("link", { name: "Hackenbush" }).waitFor();
    await see(page, "A move takes from 1 up to 3 chips");
    const links = await page.locator(".cards a").evaluateAll((all) => all.map((a) => a.href));
    assert.deepEqual(
      links.filter((href) => href.includes("start=")),
      [],
    );
    await inspect(page, "gallery-groups");
    assert.equal(await page.locator(".thumbnail:empty").count(), 0);
  });

  visit("parameters are read and written as people type them", EDITOR, async (page) => {
    await see(page, "Chart of Chips");
    for (const [name, action, argument, expected] of [
      ["subtraction", "withParameters", { set: "2, 5 or 7" }, "subtraction(set={2, 5, 7})"],
      ["tic-tac-toe", "withParameters", { line: " 3 " }, "tic-tac-toe"],
      ["octal", "withParameters", { code: "“0.137”" }, 'octal(code="0.137")'],
      ["take", "parametersOf", "take Limit = 4", [{ name: "limit", kind: "number", value: "4" }]],
      ["octal", "parametersOf", "octal code=0.6", [{ name: "code", kind: "code", value: "0.6" }]],
      ["connect-four", "startFor", "connect-four(line=6)", "connect-four(6, 6, line=6)"],
    ]) {
      assert.deepEqual(await callOn(page, name, action, argument), expected);
    }
    assert.equal(
      await callOn(page, "subtraction", "described", "subtraction(set={2,5})", true),
      "The number of chips that a move takes must be in {2, 5}. This is misère play: whoever cannot move wins.",
    );
  });

  visit("a typed board and a typed word can be studied", { view: "editor" }, async (page) => {
    await see(page, "Chart of chips");
    await page.getByLabel("Rules").fill(BLOCK);
    await see(page, "Chart of No block");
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
});
