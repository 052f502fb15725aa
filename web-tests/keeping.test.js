import assert from "node:assert/strict";
import { box, follow, inEachApp, inspect, press, see, settled, stateOf } from "./harness.js";

const PROOF = { view: "study", game: "bricks", step: "Proof" };
const CHART = { ...PROOF, step: "Chart" };
const proofBox = (page) => box(page, "Your proof");

async function open(page, fields) {
  await page.goto(`${page.url().split("#")[0]}#${new URLSearchParams(fields)}`);
}

const BROKEN_STORAGE = {
  full() {
    localStorage.clear();
    for (let size = 1 << 22, name = 0; size >= 1; name += 1) {
      try {
        localStorage.setItem(name, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  forbidden() {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};

inEachApp((visit) => {
  visit("a cleared chart can be had back, even after a reload", CHART, async (page) => {
    for (const pen of ["Mark P", "Mark N"]) await press(page, pen);
    await press(page, "Clear all");
    await inspect(page, "undo");
    await press(page, "Undo that");
    await press(page, "1: N");
    await press(page, "Clear all");
    await page.reload();
    await press(page, "1: empty");
    await page.getByText("Bring back discarded work").click();
    await press(page, "Undo this");
    await press(page, "1: N");
  });

  visit("a link's work does not destroy the student's own", PROOF, async (page) => {
    await proofBox(page).fill("Mine.");
    await open(page, { ...PROOF, proof: "Theirs." });
    await see(page, "Opened the work in a link");
    await settled(page);
    assert.equal(await proofBox(page).inputValue(), "Theirs.");
    await press(page, "Undo that");
    await page.reload();
    assert.equal(await proofBox(page).inputValue(), "Mine.");
  });

  visit("two tabs keep each other's work", PROOF, async (page) => {
    await settled(page);
    const other = await page.context().newPage();
    await other.goto(page.url().replace("Proof", "Chart"));
    await press(other, "Mark P");
    await page.waitForFunction(() => Object.values(localStorage).join().includes("P0"));
    await proofBox(page).fill("In the first tab.");
    await page.reload();
    await settled(page);
    const { chart, proof } = await stateOf(page);
    assert.deepEqual([chart, proof], ["P0", "In the first tab."]);
  });

  visit("what a tab writes over unseen can be had back", PROOF, async (page) => {
    await settled(page);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await proofBox(other).fill("In the second tab.");
    await page.waitForFunction(() => Object.values(localStorage).join().includes("second"));
    await page.evaluate(async () =>
      (await import(new URL("state.js", location.href))).save({ proof: "In the first." }),
    );
    await press(page, "Undo that");
    await settled(page);
    assert.equal(await proofBox(page).inputValue(), "In the second tab.");
  });

  const play = { view: "study", game: "bricks", start: "bricks(10)", against: "partner" };
  visit("a game comes back with its own start", play, async (page) => {
    await press(page, "take 2 from the pile of 10");
    await press(page, "Start again");
    await box(page, "Position").fill("5");
    await press(page, "New game");
    await press(page, "take 1 from the pile of 5");
    await press(page, "Undo that");
    await see(page, "Player 1: take 2 from the pile of 10");
    const state = await stateOf(page);
    assert.equal(state.start, "bricks(10)");
    assert.match(state["moves@bricks(5)"], /pile of 5/);
  });

  visit("a check that was left writes nothing in the next game", PROOF, async (page) => {
    await open(page, { view: "study", game: "hex", step: "Proof" });
    await see(page, "An outline");
    await proofBox(page).fill("By stealing.");
    await open(page, PROOF);
    await page.getByRole("button", { name: "Check every step" }).waitFor();
    await settled(page);
    // It goes at once, before any answer can come.
    await box(page, "The quantity").evaluate(async ({ form }) => {
      const { go } = await import(new URL("state.js", location.href));
      form.requestSubmit();
      go({ view: "study", game: "hex", step: "Chart" });
    });
    await see(page, "Choose a cell");
    await settled(page);
    assert.equal((await stateOf(page)).doneProof, "yes");
  });

  const rulesWith = (set) => `game own\nposition n\nmove n - k for k in ${set}`;
  const own = { ...PROOF, game: "own", rules: rulesWith("{1, 2}") };
  visit("edited rules point to the work on the earlier ones", own, async (page) => {
    await proofBox(page).fill("Before the edit.");
    await page.getByText("Rules and variations").click();
    await see(page, "move n - k");
    await follow(page, "Edit these rules");
    await box(page, "Rules").fill(rulesWith("{1, 3}"));
    await follow(page, "Study this game");
    await follow(page, "Your work on the earlier rules");
    assert.equal(await proofBox(page).inputValue(), "Before the edit.");
  });

  visit("each variation's work is listed", PROOF, async (page) => {
    await proofBox(page).fill("Normal.");
    await page.getByText("Rules and variations").click();
    await page.getByLabel("Misère").check();
    await inspect(page, "variations");
    await press(page, "Apply");
    await page.getByRole("heading", { name: /misère/ }).waitFor();
    await proofBox(page).fill("Misère.");
    await follow(page, "Your work");
    await inspect(page, "saved");
    await follow(page, "Pick-Up-Bricks");
    assert.equal(await proofBox(page).inputValue(), "Normal.");
  });

  for (const [kind, spoil] of Object.entries(BROKEN_STORAGE)) {
    visit(`with ${kind} storage, the work stays and a link keeps it`, {}, async (page) => {
      await page.evaluate(spoil);
      await open(page, PROOF);
      await proofBox(page).fill("Not to be lost.");
      await see(page, "storage is full or switched off");
      await press(page, "Chart");
      await page.goBack();
      assert.equal(await proofBox(page).inputValue(), "Not to be lost.");
      await press(page, "Get a link");
      const link = await page.getByLabel("Link to the hand-in", { exact: true }).inputValue();
      const other = await page.context().newPage();
      await other.goto(link);
      await see(other, "Not to be lost.");
    });
  }

  visit("a record of the first format opens", {}, async (page) => {
    await page.evaluate(() => {
      localStorage['grundy 1 ["take limit=4","2",true,""]'] = `{
        "place": {"view": "study", "game": "take(limit=4)", "piles": "2", "misere": "yes", "step": "Chart"},
        "work": {"chart": "N(0, 0);P(0, 1)", "proof": "Kept.", "doneTree": "yes"},
        "earlier": [{"what": "Cleared the chart", "fields": {"chart": "P(4, 4)"}}],
        "time": 1798761600000}`;
    });
    await follow(page, "Your work");
    await see(page, "1 of 6 steps done");
    await follow(page, "Take-Away, limit 4, 2 piles, misère");
    await press(page, "(0, 1): P");
    await page.getByText("Bring back discarded work").click();
    await press(page, "Undo this");
    await press(page, "(4, 4): P");
    await press(page, "Proof");
    assert.equal(await proofBox(page).inputValue(), "Kept.");
  });

  visit("a damaged record does not stop the app", PROOF, async (page) => {
    await proofBox(page).fill("Soon gone.");
    for (const damage of [
      '{"work":',
      "null",
      '{"work":null,"earlier":7,"place":3}',
      '{"work":{"proof":5}}',
    ]) {
      await page.evaluate(
        (text) => Object.keys(localStorage).forEach((key) => (localStorage[key] = text)),
        damage,
      );
      await follow(page, "Your work");
      await see(page, "There is none yet");
      await open(page, PROOF);
      await proofBox(page).fill("Anew.");
    }
  });

  visit("a file that does not arrive can be copied", { view: "editor" }, async (page) => {
    await page.getByRole("button", { name: /^Save/ }).click();
    await press(page, "Copy its text");
    assert.equal(
      await page.getByLabel("The text of").inputValue(),
      await box(page, "Rules").inputValue(),
    );
    await inspect(page, "download");
  });
});
