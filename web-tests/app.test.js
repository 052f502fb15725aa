import assert from "node:assert/strict";
import { inEachApp, inspect, press, see } from "./harness.js";
import { sixSteps } from "./six-steps.js";

const TYPED = "game odd_one\nposition n\nmove n - k for k in {1, 3}\n";

inEachApp((visit) => {
  visit("take 1 or 2, from the lesson to the proof", {}, async (page) => {
    await see(page, "Who wins, and why?");
    await inspect(page, "lessons");
    await page.getByRole("link", { name: "Take 1 or 2" }).click();
    await see(page, "Show the answer");
    await inspect(page, "lesson");
    await page.getByRole("link", { name: "Play with 10 chips" }).click();
    await sixSteps(page, {
      takes: [1, 2],
      period: 3,
      look: (step) => inspect(page, step),
    });
  });

  visit("a typed rule file, from the editor to the proof", { view: "editor" }, async (page) => {
    await see(page, "Chart of chips");
    await inspect(page, "editor");
    await page.getByLabel("Rules").fill(TYPED.replace("n - k", "n - j"));
    await see(page, "Line 3:");
    assert.equal(await page.locator("mark").textContent(), "j");
    await inspect(page, "editor-error");
    await page.getByLabel("Rules").fill(TYPED);
    await see(page, "Chart of Odd one");
    await page.getByRole("link", { name: "Study this game" }).click();
    await sixSteps(page, { takes: [1, 3], period: 2, look: () => {} });
  });

  visit(
    "two piles make a grid",
    { view: "study", game: "take(limit=2)", piles: "2", step: "Chart", chartShown: "answers" },
    async (page) => {
      await press(page, "(5, 3): N");
      assert.equal(await page.locator(".target").count(), 4);
      await inspect(page, "grid");
      await page.getByText("Rules and variations").click();
      await page.getByLabel("limit", { exact: true }).fill("4");
      await press(page, "Apply");
      await see(page, "limit 4, 2 piles");
      await press(page, "Play");
      await press(page, "take 4 from the pile of 7");
      await see(page, "You: take 4");
    },
  );

  visit(
    "long work can be cancelled",
    { view: "study", game: "clobber", start: "clobber(8, 8)" },
    async (page) => {
      await press(page, "Hint");
      await see(page, /positions/);
      await press(page, "Cancel");
      await see(page, "Cancelled.");
      await page.getByRole("link", { name: "Calculator" }).click();
      await press(page, "^ + ^ > *");
      await see(page, "= true");
    },
  );

  const markup = "<img src=x id=planted>";
  const rules = `# ${markup}\n${TYPED}`;
  const link = {
    view: "study",
    game: "odd_one",
    start: markup,
    root: markup,
    rules,
    claim: markup,
    claimJudged: markup,
    proof: `</textarea>${markup}`,
    proofShown: "yes",
    moves: "7",
    open: "{",
    chart: markup,
  };
  visit("markup in a link stays text", link, async (page) => {
    for (const step of ["Play", "Tree", "Chart", "Conjecture", "Proof"]) {
      await press(page, step);
      await see(page, markup);
      await page.locator("section :is(.error, .strip, .document)").first().waitFor();
      assert.equal(await page.locator("#planted").count(), 0);
    }
  });
});
