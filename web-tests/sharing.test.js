import assert from "node:assert/strict";
import { follow, inEachApp, inspect, press, see, settled, stateOf, withPage } from "./harness.js";

const PROOF = Array.from({ length: 14 }, (_, line) => `Line ${line + 1} of my proof.`).join("\n");
const WORK = {
  view: "study",
  game: "bricks",
  start: "bricks(10)",
  root: "bricks(4)",
  marks: "Nbricks(4);Nbricks(3);Nbricks(2)",
  chart: "P0;N1;N2;P3;P4",
  chartShown: "answers",
  claim: "The losing positions are the multiples of 3",
  strategy: "move to a multiple of 3",
  proof: PROOF,
  proofShown: "yes",
};

async function linkTo(page, what, blanks = {}) {
  await press(page, "Share");
  for (const [label, text] of Object.entries(blanks)) await page.getByLabel(label).fill(text);
  const link = await page.getByLabel(`Link to ${what}`, { exact: true }).inputValue();
  await press(page, "Close");
  return link;
}

/** Opens a link in a browser that has none of the work. */
function elsewhere(page, link, steps) {
  const [url, fields] = link.split("#");
  return withPage(page.context().browser(), url, fields, steps);
}

async function handedIn(page, selector) {
  await settled(page);
  await press(page, "Share");
  await press(page, "See the hand-in");
  await see(page, "Continue this work here");
  await settled(page);
  return page.locator(selector).allTextContents();
}

async function pagesPrinted(page) {
  const pdf = await page.pdf({ format: "Letter" });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
}

inEachApp((visit) => {
  visit("a task has no answers", { ...WORK, step: "Chart", to: "9" }, async (page) => {
    await see(page, "Hide the answers");
    await press(page, "Share");
    await inspect(page, "share");
    await press(page, "Close");
    const link = await linkTo(page, "the task", { "What to do": "Fill in the chart." });
    await elsewhere(page, link, async (student) => {
      await see(student, "Fill in the chart.");
      await settled(student);
      assert.deepEqual(
        await student.locator("button.square").allTextContents(),
        Array(10).fill(""),
      );
      const fields = Object.keys(await stateOf(student)).sort();
      assert.deepEqual(fields, ["chartOf", "game", "root", "start", "step", "task", "to", "view"]);
    });
  });

  const lesson = { view: "study", game: "bricks", lesson: "take" };
  visit("a task in a lesson keeps the teacher's position", lesson, async (page) => {
    await page.getByLabel("Position", { exact: true }).fill("13");
    await press(page, "New game");
    await page.getByRole("group", { name: "13 chips" }).waitFor();
    await elsewhere(page, await linkTo(page, "the task"), (student) =>
      student.getByRole("group", { name: "13 chips" }).waitFor(),
    );
  });

  visit("a hand-in has the moves, and prints on one page", WORK, async (page) => {
    await press(page, "take 2 from the pile of 10");
    await see(page, "grundy: take 2");
    const link = await linkTo(page, "the hand-in", { "Your name": "A. Student" });
    await elsewhere(page, link, async (teacher) => {
      for (const text of [
        "A. Student",
        "take 2 from the pile of 10",
        "2 right, 1 wrong.",
        "4 right, 1 wrong, 11 empty. The answers were shown.",
        WORK.claim,
        WORK.strategy,
        "Line 14 of my proof.",
      ])
        await see(teacher, text);
      await inspect(teacher, "handin");
      assert.equal(await pagesPrinted(teacher), 1);
      assert.equal(await teacher.evaluate(() => localStorage.length), 0);
      await follow(teacher, "Continue this work here");
      await see(teacher, "grundy: take 2");
    });
  });

  const short = { view: "study", game: "bricks", start: "bricks(3)" };
  visit("a hand-in has each game, and who made each move", short, async (page) => {
    await press(page, "take 1 from the pile of 3");
    await see(page, "grundy won.");
    await page.getByLabel("Against").selectOption("grundy-first");
    await settled(page);
    await see(page, "grundy won.");
    await press(page, "Start again");
    await press(page, "Hint");
    await see(page, "A winning move");
    await page.locator("button.chip").first().click();
    await see(page, "You won.");
    await page.getByLabel("Against").selectOption("partner");
    const records = await handedIn(page, ".record");
    assert.equal(records.length, 2);
    assert.match(records[0], /grundy won\.Student: take 1 .* 3grundy: take 2/);
    assert.match(records[1], /Student won\.grundy: take .*Student: take .*\(with help\)$/);
  });

  visit("a side that changed hands wins for nobody", short, async (page) => {
    await page.getByLabel("Against").selectOption("partner");
    await press(page, "take 1 from the pile of 3");
    await press(page, "take 1 from the pile of 2");
    await see(page, "Player 1 to move");
    await page.getByLabel("Against").selectOption("");
    await see(page, "You to move");
    await press(page, "take 1 from the pile of 1");
    await see(page, "Player 1 won.");
  });

  const hidden = { ...short, chart: "P0;P20", to: "1", "answer The mex": "3" };
  visit("a hand-in has hidden marks, and a lesson's answers", hidden, async (page) => {
    const [sheet] = await handedIn(page, ".handin");
    assert.match(sheet, /1 right, 1 wrong, 19 empty.*mex of 1, 2 and 4\? 3 ✗/);
  });

  const cake = { view: "study", game: "cutcake", start: "cutcake(2, 2)", against: "partner" };
  visit("a task for the other player does not spoil a game", cake, async (page) => {
    await settled(page);
    const task = await linkTo(page, "the task");
    await page.getByLabel("First move").selectOption("right");
    await page.locator("button.row-cut").click();
    await see(page, "Left to move");
    await page.goto(task);
    await see(page, "as the other player starts");
    await page.locator("button:disabled", { hasText: "Start again" }).waitFor();
    await press(page, "Undo that");
    assert.match((await handedIn(page, ".record"))[0], /Not finished\.Right: /);
  });

  visit("a step prints all of its writing", { ...WORK, step: "Proof" }, async (page) => {
    await settled(page);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await page.emulateMedia({ media: "print" });
    await page.locator(".printed", { hasText: "Line 14 of my proof." }).waitFor();
  });

  visit("a cut link says so, and shows what is whole", WORK, async (page) => {
    await settled(page);
    const link = await linkTo(page, "the hand-in");
    await elsewhere(page, link.slice(0, link.indexOf("Line+7")), async (teacher) => {
      await see(teacher, "some work may be missing");
      await see(teacher, "4 right, 1 wrong");
      assert.equal(await teacher.getByText("Line 1 of").count(), 0);
    });
    // Wherever it is cut, the page opens and says so.
    await elsewhere(page, link, async (teacher) => {
      for (let end = link.indexOf("=") + 1; end < link.indexOf("&end"); end += 41) {
        await teacher.goto(link.slice(0, end));
        await see(teacher, "This link was cut short");
        await settled(teacher);
      }
    });
  });

  const markup = "</textarea><img src=x id=planted>";
  const texts = ["task", "name", "claim", "strategy", "proof", "guess", "advice", "moves", "chart"];
  const planted = {
    ...WORK,
    view: "handin",
    ...Object.fromEntries(texts.map((it) => [it, markup])),
  };
  visit("markup in a hand-in stays text", planted, async (page) => {
    await see(page, markup);
    await settled(page);
    assert.equal(await page.locator("#planted").count(), 0);
    await follow(page, "Continue this work here");
    await see(page, `Your task. ${markup}`);
    await press(page, "Share");
    assert.equal(await page.locator("#planted").count(), 0);
  });
});
