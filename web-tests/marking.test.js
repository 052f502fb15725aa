// The tree and the chart.

import assert from "node:assert/strict";
import { inEachApp, inspect, press, see, settled } from "./harness.js";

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
