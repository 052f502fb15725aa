// The way from play to proof in an unpatched Firefox, over WebDriver BiDi. Playwright's own client
// for that needs commands which the extended-support release lacks.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { APPS, installed } from "./harness.js";

let browser;
before(async () => {
  const executablePath = process.env.FIREFOX ?? installed("firefox-esr", "firefox");
  browser = await puppeteer.launch({ browser: "firefox", executablePath });
});
after(() => browser.close());

/** What a student does, inside the element that `scope` selects. */
function student(page, scope = "") {
  const find = (path) => page.locator(`::-p-xpath(${scope}${path})`);
  const control = (label) =>
    `//*[self::input or self::textarea or self::select][@aria-label="${label}" or ancestor::label/span="${label}"]`;
  const see = (text) => find(`//*[contains(., "${text}")]`).wait();
  return {
    see,
    in: (name) => student(page, `//*[@role="group"][@aria-label="${name}"]`),
    press: (name) =>
      find(`//*[self::button or self::a][@aria-label="${name}" or text()="${name}"]`).click(),
    fill: (label, text) => find(control(label)).fill(text),
  };
}

async function fromPlayToProof(page) {
  const you = student(page);
  await you.press("Take 1 or 2");
  await you.press("Begin");
  for (const chips of [9, 6, 3, 0]) {
    await you.see("You to move");
    const count = (await page.$$(".chip")).length;
    await you.press(`take ${count - chips} from the pile of ${count}`);
    await you.see(chips ? "grundy to move" : "You won.");
  }

  await you.press("Next →");
  await you.press("Unfold all");
  await you.fill("Type of 0 chips", "P");
  await you.press("Check");
  await you.see("1 right, 0 wrong");

  await you.press("Next →");
  await you.press("0: empty");
  await page.keyboard.type("pnn".repeat(5) + "p");
  await page.reload();
  await you.press("Check");
  await you.see("All 16 are right");

  await you.press("Next →");
  await you.fill("Your conjecture", "You lose exactly when n is a multiple of 3.");
  await you.press("Test it");
  await you.see("Proved, for every size");

  await you.press("Next →");
  await you.fill("Your strategy", "Move to a multiple of 3.");
  await you.press("Test it");
  await you.see("Proved, for every size");

  await you.press("Next →");
  const fate = "What happens to the player to move";
  for (const [name, blanks] of Object.entries({
    "Play ends": { "The quantity": "the number of chips" },
    "The base case": { "The positions with no move": "n is 0", [fate]: "loses" },
    "No move joins two losing positions": { "What is true after the move": "3 does not divide n" },
    "Case 1": { "The case": "n leaves remainder 1 when divided by 3", "The move": "take 1" },
    "Case 2": { "The case": "otherwise", "The move": "take 2" },
  })) {
    if (name === "Case 2") await you.press("Add a case");
    for (const [label, text] of Object.entries(blanks)) await you.in(name).fill(label, text);
    await you.in(name).press("Check");
    await you.in(name).see("Accepted");
  }
  await you.in("All the cases").press("Check");
  await you.see("Your proof is complete");
  await page.goBack();
  await you.see("6 parts done");
}

for (const [way, start] of APPS) {
  test(`from play to proof in Firefox, in the ${way} app`, async (context) => {
    const [app, page] = await Promise.all([start(), browser.newPage()]);
    context.after(app.stop);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    await page.goto(app.url);
    await fromPlayToProof(page);
    assert.deepEqual(faults, []);
  });
}
