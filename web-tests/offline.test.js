// The static app's downloads, and the served app without its server.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { box, follow, hosted, launch, press, see, served, withPage } from "./harness.js";

const BRICKS = { view: "study", game: "bricks", start: "bricks(10)" };

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

function visit(name, start, fields, steps) {
  test(name, async (context) => {
    const app = await start();
    context.after(app.stop);
    await withPage(browser, app.url, fields, (page) => steps(page, app));
  });
}

visit("once loaded, the static app works with no host", hosted, BRICKS, async (page, app) => {
  await see(page, "You to move");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  app.stop();
  await page.context().setOffline(true);
  await page.reload();
  await press(page, "take 1 from the pile of 10");
  await see(page, "grundy: take");
  await press(page, "Proof");
  await press(page, "Show or hide grundy's proof");
  await see(page, "Theorem (proved)");
  await follow(page, "Games");
  await see(page, "Domineering");
});

visit("play needs no prover, and its download can be tried again", hosted, {}, async (page) => {
  await page.route("**/prover.wasm", (route) => route.abort());
  await follow(page, "Take 1 or 2");
  await follow(page, "Begin");
  await press(page, "take 1 from the pile of 10");
  await see(page, "grundy: take");
  await press(page, "Conjecture");
  await page.getByLabel("Your conjecture").fill("the multiples of 3 lose");
  await press(page, "Test it");
  await see(page, "could not be downloaded");
  await page.unroute("**/prover.wasm");
  await press(page, "Test it");
  await see(page, "Proved, for every size");
});

const WITH_A_VALUE = { view: "study", game: "bricks", start: "bricks(4) + *2" };

visit("a position that the first engine lacks is played by the second", hosted, WITH_A_VALUE, (page) =>
  see(page, "You to move"),
);

visit("a server that has gone leaves the writing", served, BRICKS, async (page) => {
  await press(page, "Proof");
  await box(page, "Your proof").fill("Still here.");
  await page.route("**/ask", (route) => route.abort());
  await press(page, "Chart");
  await see(page, "Still here.");
  assert.doesNotMatch(await page.locator("main").innerText(), /TypeError|fetch/);
  await page.unroute("**/ask");
  await press(page, "Try again");
  await press(page, "0: empty");
});
