import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inEachApp, inspect, press, see } from "./harness.js";

const TYPED = "game odd_one\nposition n\nmove n - k for k in {1, 3}\n";

/** Goes through the six steps of a one-pile game that starts at 10. */
async function sixSteps(page, { name, takes, period, look }) {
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
  await page.getByLabel("Position", { exact: true }).fill(`${name}(3)`);
  await press(page, "New tree");
  await press(page, `Moves from ${name}(3)`);
  await press(page, `Moves from ${name}(2)`);
  await page.getByLabel(`Type of ${name}(3)`).selectOption(typeOf(3));
  await page.getByLabel(`Type of ${name}(2)`).selectOption(typeOf(2) === "P" ? "N" : "P");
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
  await page.getByLabel("Your conjecture").fill("P iff n % 6 == 0");
  await page.keyboard.press("Enter");
  await see(page, `counterexample is n = ${period}`);
  await press(page, "Play out the counterexample");
  await see(page, "You to move");
  assert.equal(await page.locator(".chip").count(), period);
  await look("conjecture");
  await page.getByLabel("Your conjecture").fill(`P iff n % ${period} == 0`);
  await page.keyboard.press("Enter");
  await see(page, "Proved, for every size");

  await press(page, "Strategy");
  await press(page, "Play from a winning position");
  await press(page, "Hint");
  await see(page, "A winning move: take");
  await page.getByLabel("Move to").fill(`n - n % ${period}`);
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

inEachApp((visit) => {
  visit("take 1 or 2, from the lesson to the proof", {}, async (page) => {
    await see(page, "Who wins, and why?");
    await inspect(page, "lessons");
    await page.getByRole("link", { name: "Take 1 or 2" }).click();
    await see(page, "Show the answer");
    await inspect(page, "lesson");
    await page.getByRole("link", { name: "Play with 10 chips" }).click();
    await sixSteps(page, {
      name: "bricks",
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
    await sixSteps(page, { name: "odd_one", takes: [1, 3], period: 2, look: () => {} });
  });

  visit(
    "a slow reload keeps the marks made just before it",
    { view: "study", game: "bricks", step: "Chart" },
    async (page) => {
      await press(page, "0: empty");
      // The link is written late, while the reload that has read it is under way.
      await page.route(
        ({ pathname }) => pathname === new URL(page.url()).pathname,
        (route) => setTimeout(() => route.continue(), 1000),
      );
      await Promise.all([
        page.waitForEvent("load"),
        page.evaluate(() => {
          for (const key of "pnnpnnp")
            document.activeElement.dispatchEvent(
              new KeyboardEvent("keydown", { key, bubbles: true }),
            );
          location.reload();
        }),
      ]);
      await see(page, "7 moves to 6 or 5.");
    },
  );

  visit(
    "two piles make a grid",
    { view: "study", game: "take(limit=2)", piles: "2", step: "Chart", chartShown: "answers" },
    async (page) => {
      await press(page, "(5, 3): N");
      assert.equal(await page.locator(".target").count(), 4);
      await inspect(page, "grid");
      await page.getByText("Rules and variations").click();
      await page.getByLabel("Game", { exact: true }).fill("take limit=4");
      await press(page, "Apply");
      await see(page, "take limit=4, 2 piles");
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
