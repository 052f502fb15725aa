// Links that release 0.1.0 wrote still open on the same work. None may be edited to pass.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, press, see, served, withPage } from "./harness.js";

const saved = join(import.meta.dirname, "../crates/grundy/tests/released/links.json");
const LINKS = JSON.parse(readFileSync(saved, "utf8"));

let app, browser;
before(async () => ([app, browser] = await Promise.all([served(), launch()])));
after(() => Promise.all([app.stop(), browser.close()]));

function visit(name, steps) {
  test(`a released link to ${name}`, () => withPage(browser, app.url, LINKS[name].slice(1), steps));
}

const typed = (page, label) => page.getByLabel(label).first().inputValue();

visit("a student's work", async (page) => {
  await see(page, "Theorem (proved)");
  assert.equal(await typed(page, "Your proof"), "By induction & luck: 100% of n ≥ 0.");
  await press(page, "Play");
  await see(page, "Player 2 to move");
  assert.equal(await page.locator(".chip").count(), 7);
  await press(page, "Tree");
  await see(page, "1 right, 1 wrong");
  assert.equal(await typed(page, "Type of 3 chips"), "N");
  await press(page, "Chart");
  await see(page, "2 right, 1 wrong");
  await press(page, "Conjecture");
  await see(page, "counterexample is n = 2");
  assert.equal(await typed(page, "Your conjecture"), "P iff n % 6 == 0");
  await see(page, "You to move");
  await press(page, "Strategy");
  await see(page, "Proved, for every size");
});

visit("a variation", async (page) => {
  await see(page, "limit 2, 2 piles, misère");
  await page.getByRole("button", { name: "(0, 0): N", exact: true }).waitFor();
});

visit("a game of Hex", async (page) => {
  await see(page, "Left to move");
  assert.equal(await page.locator("button.cell").count(), 7);
});

visit("the editor", async (page) => {
  await see(page, "Chart of Odd one");
  assert.match(await page.locator("textarea").inputValue(), /^# One or three\.\ngame odd_one/);
});

visit("the calculator", async (page) => {
  await see(page, "= 7/4");
  assert.equal(await typed(page, "Expression"), "g + ^");
});

visit("a lesson", (page) => page.getByRole("link", { name: "Play with 10 chips" }).waitFor());
