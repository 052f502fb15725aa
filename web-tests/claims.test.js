import assert from "node:assert/strict";
import { inEachApp, press, stateOf } from "./harness.js";

inEachApp((visit) => {
  for (const [fields, start] of [
    [{ game: "tic-tac-toe" }, 'tic-tac-toe(".")'],
    [{ game: "staircase-nim", piles: "2" }, "staircase-nim([0, 0])"],
  ]) {
    const link = { view: "study", step: "Conjecture", ...fields };
    visit(`a counterexample of ${fields.game} is played out`, link, async (page) => {
      await page.getByLabel("Your conjecture").fill("N iff true");
      await press(page, "Test it");
      await press(page, "Play out the counterexample");
      assert.equal((await stateOf(page)).counter, start);
    });
  }
});
