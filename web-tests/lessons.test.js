import assert from "node:assert/strict";
import { follow, inEachApp, inspect, press, see, settled } from "./harness.js";

const NOT_FOR_STUDENTS = /--[a-z]|[a-z]\(\d|==|`|undefined|NaN|\[object/;

function course(page) {
  return page.evaluate(
    async () => (await import(new URL("lessons/course.js", location.href))).LESSONS,
  );
}

function ask(page, request, rules) {
  return page.evaluate(
    async (message) =>
      (await (await import(new URL("engine.js", location.href))).ask(message)).json,
    { request, rules },
  );
}

inEachApp((visit) => {
  visit("every lesson is followed to its end", {}, async (page) => {
    for (const { name, title, pages } of await course(page)) {
      await follow(page, "Lessons");
      await follow(page, title);
      await page.locator(".contents li a").first().click();
      for (const [at, { label, question, aid }] of pages.entries()) {
        const lesson = page.getByRole("complementary", { name: "The lesson" });
        await see(lesson, `${at + 1}. ${label}`);
        await settled(page);
        if (question?.choices) await press(lesson, question.answer);
        else if (question) {
          await lesson.getByLabel(question.ask).fill(` ${question.answer.toUpperCase()}.`);
          await press(lesson, "Answer");
        }
        if (question) await see(lesson, "✓ Yes.");
        assert.equal(await page.locator(".error").count(), 0, label);
        assert.doesNotMatch(await page.locator("main").innerText(), NOT_FOR_STUDENTS, label);
        if (process.env.SCREENSHOTS || (aid && question))
          await inspect(page, `lesson-${name}-${at + 1}`);
        await follow(page, at + 1 < pages.length ? "Next →" : "Finish →");
      }
      const asked = pages.filter(({ question }) => question).length;
      await see(page.locator(".contents"), `${asked} of ${pages.length} parts done`);
    }
  });

  visit("the engine agrees with what the lessons say", {}, async (page) => {
    const lessons = await course(page);
    const pageOf = (label) =>
      lessons.flatMap(({ pages }) => pages).find((it) => it.label === label);
    const answerOf = (label) => pageOf(label).question.answer;
    const solve = (subject, first) => ask(page, { subject, first });
    const movesThat = async (result, label) => {
      const { start: subject, first } = pageOf(label).at;
      const json = await ask(page, { command: "moves", subject, first, table: { judge: "all" } });
      return json[first].filter((_, at) => json.known.moves[at] === result).map((it) => it.move);
    };
    const chart = async (label, values) => {
      const { game: subject, to, rules } = pageOf(label).at;
      const { cells } = await ask(
        page,
        { command: "chart", subject, to: Number(to), values },
        rules,
      );
      return cells.map((cell) => cell.value ?? cell.type).join("");
    };

    assert.deepEqual((await movesThat("win", "Make two threats")).sort(), [
      "put X on a2",
      "put X on a3",
    ]);
    assert.deepEqual(await movesThat("draw", "Answer a corner"), [
      `put O on ${answerOf("Answer a corner")}`,
    ]);
    for (const [position, type] of [
      ["tic-tac-toe(3, 3)", "D"],
      ["tic-tac-toe(3, 4)", "N"],
      ["cutcake(7, 8)", answerOf("Count binary digits")],
      ["cutcake(1, 3)", "L"],
      ["nim(5, 9, 12)", "P"],
      ["bricks(4, 7)", "P"],
      ["bricks(4, 5)", "N"],
    ])
      assert.equal((await solve(position)).type, type, position);
    const sum = await ask(page, {
      command: "eval",
      subject: pageOf("Add with the nim-sum").at.start,
    });
    assert.match(JSON.stringify(sum), new RegExp(`"\\*${answerOf("Add with the nim-sum")}"`));
    assert.equal(await chart("Chart a game with draws"), "PDNNDPDNNDPD");
    assert.equal(await chart("Chart the values", true), "012301230123");
    assert.equal(await chart("Less regular values", true), "01012320101232");
    assert.equal(await chart("Moves that split", true), "01231432");
    const kayles = await ask(page, {
      command: "prove",
      subject: "kayles",
      piles: "any",
      format: "text",
    });
    assert.match(JSON.stringify(kayles), /"preperiod":"?71\b/);
  });

  visit(
    "a step's tab turns the lesson's page",
    { view: "study", game: "bricks", lesson: "take" },
    async (page) => {
      await press(page, "Chart");
      await see(page, "3. Fill in the chart");
      await press(page, "0: empty");
      for (let n = 0; n <= 15; n += 1) await page.keyboard.press(n % 3 ? "n" : "p");
      await press(page, "Check");
      await see(page, "1 of 6 parts done");
    },
  );
});
