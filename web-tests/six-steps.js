// The way from play to proof, as a student goes it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { press, see } from "./harness.js";

/** Goes through the six steps of a one-pile game that starts at 10. */
export async function sixSteps(page, { takes, period, look }) {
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
  await page.getByLabel("Position", { exact: true }).fill("3");
  await press(page, "New tree");
  await press(page, "Moves from 3 chips");
  await press(page, "Moves from 2 chips");
  await page.getByLabel("Type of 3 chips").selectOption(typeOf(3));
  await page.getByLabel("Type of 2 chips").selectOption(typeOf(2) === "P" ? "N" : "P");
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
  await page.getByLabel("Your conjecture").fill("You lose exactly when n is a multiple of 6");
  await page.keyboard.press("Enter");
  await see(page, `counterexample is n = ${period}`);
  await press(page, "Play out the counterexample");
  await see(page, "You to move");
  assert.equal(await page.locator(".chip").count(), period);
  await look("conjecture");
  await page
    .getByLabel("Your conjecture")
    .fill(`The losing positions are the multiples of ${period}.`);
  await page.keyboard.press("Enter");
  await see(page, "Proved, for every size");

  await press(page, "Strategy");
  await press(page, "Play from a winning position");
  await press(page, "Hint");
  await see(page, "A winning move: take");
  await page.getByLabel("Your strategy").fill(`Always leave a multiple of ${period}.`);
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
