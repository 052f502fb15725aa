// The tree and the chart.

import assert from "node:assert/strict";
import { follow, inEachApp, inspect, press, see, settled, stateOf } from "./harness.js";

const at = (step, game, more) => ({ view: "study", step, game, ...more });
const labels = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((it) => it.ariaLabel).sort());

inEachApp((visit) => {
  visit("both piles' moves are ringed", at("Chart", "bricks", { piles: "2" }), async (page) => {
    await press(page, "(3, 3): empty");
    const cells = ["(1, 3)", "(2, 3)", "(3, 1)", "(3, 2)"].map((cell) => `${cell}: empty`);
    assert.deepEqual(await labels(page, ".target"), cells);
    for (const key of ["ArrowRight", "ArrowUp", "ArrowUp", "n"]) await page.keyboard.press(key);
    assert.deepEqual(await labels(page, "button.type-N.square"), ["(4, 5): N"]);
  });

  visit("mending a cell leaves the other crosses", at("Chart", "bricks"), async (page) => {
    await press(page, "0: empty");
    for (const key of [..."pppn", "Backspace", "n"]) await page.keyboard.press(key);
    await press(page, "Check");
    await see(page, "1 right, 3 wrong");
    await press(page, "1: P, wrong");
    await press(page, "Mark N");
    assert.deepEqual(await labels(page, ".mistake"), ["2: P, wrong", "3: N, wrong"]);
  });

  const rules = "game race\nposition n\nwhere n <= 21\nmove n + k for k in 1..3";
  visit("a race is charted back from its end", at("Chart", "race", { rules }), async (page) => {
    await see(page, "21 has no move.");
    await press(page, "21: empty");
    for (let n = 21; n >= 0; n -= 1) await page.keyboard.press(n % 4 === 1 ? "p" : "n");
    await press(page, "Check");
    await see(page, "All 22 are right.");
    const done = async () => {
      const { doneChart, doneValues } = await stateOf(page);
      return [doneChart, doneValues].map(Boolean);
    };
    assert.deepEqual(await done(), [true, false]);
    await press(page, "Mark P");
    await press(page, "Check");
    assert.deepEqual(await done(), [false, false]);
  });

  const large = { root: "domineering(9, 9)", marks: "Ndomineering(9, 9)", treeShown: "check" };
  visit(
    "a tree that is too large stays in sight",
    at("Tree", "domineering", large),
    async (page) => {
      await see(page, "too large to solve");
      assert.equal(await page.locator(".node .wrong").count(), 0);
      const [node, board] = await Promise.all(
        [".node", ".node .term"].map((it) => page.locator(it).boundingBox()),
      );
      assert.ok(board.x >= node.x && board.x + board.width <= node.x + node.width);
      await page.getByLabel("Position", { exact: true }).fill("2 3 4");
      await press(page, "New tree");
      await see(page, "Domineering takes");
    },
  );

  visit("the gallery's Nim is charted as it is played", { view: "games" }, async (page) => {
    await follow(page, "Nim");
    await page.getByRole("group", { name: "piles of 3, 4 and 5" }).waitFor();
    await press(page, "Chart");
    await press(page, "(1, 2, 3): empty");
  });

  visit("the empty row is named", at("Chart", "turning-turtles"), async (page) => {
    await see(page, "The empty row has no move.");
    assert.doesNotMatch(await page.locator("main").innerText(), /""/);
  });

  visit("a cake's cell lies at its far corner", at("Chart", "cutcake"), async (page) => {
    const boxOf = (name) => page.getByRole("button", { name }).boundingBox();
    const [one, wide, tall] = [await boxOf("(1, 1)"), await boxOf("(1, 3)"), await boxOf("(3, 1)")];
    assert.ok(wide.x > one.x && wide.y === one.y && tall.y > one.y && tall.x === one.x);
  });

  visit(
    "a wide chart keeps its place",
    at("Chart", "nim", { piles: "2", to: "20" }),
    async (page) => {
      await page.setViewportSize({ width: 375, height: 720 });
      const place = () =>
        page.getByRole("group", { name: "The chart" }).evaluate((it) => it.scrollLeft);
      await press(page, "(18, 2): empty");
      const before = await place();
      await press(page, "Mark N");
      assert.ok(before > 100);
      assert.equal(await place(), before);
    },
  );

  visit(
    "a whole tree fits its box",
    at("Tree", "cutcake", { root: "cutcake(2, 3)" }),
    async (page) => {
      await press(page, "Unfold all");
      await page.locator(".node").nth(20).waitFor();
      await settled(page);
      const tree = page.getByRole("group", { name: "The game tree" });
      for (const width of [1280, 375]) {
        await page.setViewportSize({ width, height: 720 });
        await page.waitForFunction(
          (box) => box.scrollWidth <= box.clientWidth,
          await tree.elementHandle(),
        );
      }
      const deep = page.locator(".node select").nth(15);
      await deep.focus();
      const before = await deep.boundingBox();
      await deep.selectOption("P");
      await settled(page);
      assert.deepEqual(await deep.boundingBox(), before);
      await inspect(page, "whole-tree");
    },
  );
});
