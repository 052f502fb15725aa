import assert from "node:assert/strict";
import { inEachApp, inspect, press, see, settled, stateOf } from "./harness.js";

const STEP = { view: "study", step: "Proof" };
const ENDS = "Play ends";
const MOVES = "No move joins two losing positions";
const COVER = "All the cases";

function part(page, name) {
  return page.getByRole("group", { name, exact: true });
}

/** Fills in a step's blanks, checks it, and waits for the verdict. */
async function check(page, name, blanks, verdict) {
  for (const [label, text] of Object.entries(blanks)) {
    const blank = part(page, name).getByLabel(label, { exact: true });
    const isChoice = await blank.evaluate((it) => it.tagName === "SELECT");
    await (isChoice ? blank.selectOption(text) : blank.fill(text));
  }
  await press(part(page, name), "Check");
  await see(part(page, name), verdict);
}

/** Draws the hand-in in place of the page, and gives its text. */
function handedIn(page) {
  return page.evaluate(async () => {
    const { handIn } = await import(new URL("steps/proof.js", location.href));
    const view = Object.assign(document.createElement("div"), { className: "card" });
    view.append(...(await handIn()).filter(Boolean));
    document.querySelector("section.card").replaceWith(view);
    return view.textContent;
  });
}

inEachApp((visit) => {
  const claim = "P iff n % 3 == 0";
  visit(
    "a proof is written, mended and completed",
    { ...STEP, game: "bricks", claim },
    async (page) => {
      await see(page, "Read as");
      await inspect(page, "proof-blank");
      await check(page, ENDS, { "The quantity": "n" }, "Accepted, for every size");
      await part(page, ENDS).getByLabel("Your reasons").fill("A move takes at least one brick.");
      const fate = "What happens to the player to move";
      await check(
        page,
        "The base case",
        { "The positions with no move": "n = 0", [fate]: "wins" },
        "nothing to play out",
      );
      assert.equal(await page.getByRole("button", { name: "Play it out" }).count(), 0);
      await check(page, "The base case", { [fate]: "loses" }, "Accepted");

      const after = "What is true after the move";
      await check(page, MOVES, { [after]: "n % 3 = 2" }, "leaves 1 chip");
      await press(part(page, MOVES), "Hint");
      await see(page, "Hint 1 of 3");
      assert.equal(await page.getByText("Hint 2").count(), 0);
      await press(part(page, MOVES), "Next hint");
      await see(page, "From 3 you can reach 2 and 1");
      await check(page, MOVES, { [after]: "n % 3 in {1, 2}" }, "Accepted");

      await check(page, "Case 1", { "The case": "n % 3 = 1", "The move": "n - 1" }, "Accepted");
      await check(page, COVER, {}, "A case is missing");
      await press(page, "Add a case");
      await check(
        page,
        "Case 2",
        { "The case": "otherwise", "The move": "n - 1" },
        "From 2 chips your move leaves 1 chip",
      );
      await press(page, "Play it out");
      await part(page, "Case 2").locator(".match").waitFor();
      assert.equal((await stateOf(page)).proofTrial, "bricks(2)");
      await inspect(page, "proof-failing");
      await check(page, "Case 2", { "The move": "n - 2" }, "Accepted");
      assert.equal(await page.getByText("Your proof is complete").count(), 0);
      await check(page, COVER, {}, "Accepted");
      await see(page, "Your proof is complete");
      assert.ok((await stateOf(page)).doneProof);

      await page.reload();
      await see(page, "Your proof is complete");
      await see(page, "Hint 2 of 3");
      await inspect(page, "proof-complete");
      const text = await handedIn(page);
      for (const piece of [
        "A move takes at least one brick.",
        "The proof is complete.",
        "2 hints used",
      ]) {
        assert.ok(text.includes(piece), text);
      }
      await inspect(page, "proof-handed-in");
    },
  );

  visit(
    "a game out of reach gets the steps as free text",
    { ...STEP, game: "hex" },
    async (page) => {
      await see(page, "grundy cannot check the steps of a proof here");
      await page.getByLabel("Your proof").waitFor();
      await page.getByText("An outline").click();
      await page.getByLabel("Why can no game go on for ever?").fill("The cells run out.");
      await inspect(page, "proof-unchecked");
      assert.match(
        await handedIn(page),
        /Play ends. The cells run out.grundy has not checked this/,
      );
    },
  );

  for (const [fields, [quantity, end, fate, after]] of [
    [
      {
        game: "bricks",
        misere: "yes",
        claim: "You lose exactly when n is one more than a multiple of 3",
        strategy: "If n is a multiple of 3, take 2. Otherwise take 1.",
      },
      ["the number of bricks", "no bricks are left", "wins", "the remainder is 0 or 2"],
    ],
    [
      {
        game: "nim",
        piles: "2",
        claim: "The second player wins exactly when the piles are equal",
        strategy: "if n1 is more than n2, take n1 - n2 from n1; otherwise take n2 - n1 from n2",
      },
      ["the total number of chips", "both piles are empty", "loses", "the piles are different"],
    ],
    [
      {
        game: "chop",
        claim: "The losing positions are the squares",
        strategy:
          "If there are more rows than columns, move to (cols, cols); otherwise move to (rows, rows)",
      },
      ["the area", "the board is 1 by 1", "loses", "the board is not a square"],
    ],
    [
      {
        game: "take(limit=3)",
        claim: "You lose exactly when n is a multiple of limit + 1",
        strategy: "take the remainder when n is divided by limit + 1",
      },
      ["the pile", "the pile is empty", "loses", "n is not a multiple of limit + 1"],
    ],
  ]) {
    const name = `a proof of ${fields.game} in English starts from the strategy`;
    visit(name, { ...STEP, ...fields }, async (page) => {
      await page.getByLabel("The quantity").fill(quantity);
      await page.getByLabel("The positions with no move").fill(end);
      await page.getByLabel("What happens to the player to move").selectOption(fate);
      await page.getByLabel("What is true after the move").fill(after);
      await press(page, "Start from your strategy");
      await press(page, "Check every step");
      await see(page, "Your proof is complete");
      assert.doesNotMatch(await page.locator("section.card").innerText(), /%|==|!=|\w\(\d/);
    });
  }

  const aim = { ...STEP, game: "take(limit=3)", strategy: "leave a multiple of 4" };
  visit("the claim is read as it is typed, and its readings are offered", aim, async (page) => {
    await see(page, "Now say which move gets there.");
    await page.getByLabel("Your claim").fill("the good positions are the multiples of 4");
    await see(page, "two ways");
    await inspect(page, "proof-ambiguous");
    await press(page, "The second player wins exactly when n is a multiple of 4");
    await see(page, "A position is losing exactly when n is a multiple of 4.");
    await see(page, "checked only where limit is 3");
    await page.getByLabel("Your claim").fill("You lose exactly at the multiples of (limit + 1)");
    await see(page, "checked for every value of limit");
  });

  const markup = '<img src=x onerror="window.isBroken=1">';
  visit("markup in a blank stays text", { ...STEP, game: "bricks", claim }, async (page) => {
    await check(page, MOVES, { "What is true after the move": markup }, markup);
    await part(page, MOVES).getByLabel("Your reasons").fill(markup);
    await settled(page);
    assert.equal(await page.locator("main img").count(), 0);
    assert.equal((await handedIn(page)).split(markup).length, 3);
    assert.equal(await page.locator("main img").count(), 0);
  });
});
