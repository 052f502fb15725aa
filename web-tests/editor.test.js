import assert from "node:assert/strict";
import { inEachApp, inspect, press, see } from "./harness.js";

const BLOCK = 'game no_block\nboard ".X"\nmove "." -> "X"\nmover loses when has("XX|XX")\n';

inEachApp((visit) => {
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
});
