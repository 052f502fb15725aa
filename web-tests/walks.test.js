// Seeded random walks, which do some work and press everything that might lose it.
// WALKS sets how many there are.

import assert from "node:assert/strict";
import { box, follow, inEachApp, press, settled, stateOf } from "./harness.js";

const STEPS = ["Play", "Tree", "Chart", "Conjecture", "Strategy", "Proof"];
const MENU = ["Lessons", "Games", "Your rules", "Calculator", "Your work"];
const LENGTH = 45;

function picker(seed) {
  let word = seed;
  return (choices) => {
    word = (Math.imul(word, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((word / 2 ** 32) * choices.length)];
  };
}

const textsOf = (page, selector) => page.locator(selector).allTextContents();
const typedIn = (label) => (page) => box(page, label).inputValue();
const typing = (label) => ({
  add: (page, token) => box(page, label).pressSequentially(`${token} `),
  read: typedIn(label),
});

/** For each kind of page: a way to add to the work, and to read it off the screen. */
const WORK = {
  Play: {
    async add(page) {
      if (await page.locator("button.chip").count())
        await page.locator("button.chip").last().click();
    },
    read: (page) => page.locator(".match .board").getAttribute("aria-label"),
  },
  Tree: {
    add: (page, token) =>
      page
        .locator(".node select")
        .first()
        .selectOption(token % 2 ? "P" : "N"),
    read: (page) => page.locator(".node select").first().inputValue(),
  },
  Chart: {
    add: (page, token) => press(page, token % 2 ? "Mark P" : "Mark N"),
    read: (page) => textsOf(page, "button.square"),
  },
  Conjecture: typing("Your conjecture"),
  Proof: typing("Your proof"),
  editor: {
    add: async (page, token) =>
      box(page, "Rules").fill(`# ${token}\n${await typedIn("Rules")(page)}`),
    read: typedIn("Rules"),
  },
  calculator: {
    async add(page, token) {
      await page.getByLabel("Expression").fill(`${token} + 1`);
      await page.keyboard.press("Enter");
      await page.getByText(`= ${token + 1}`, { exact: true }).waitFor();
      await page.getByLabel("Expression").fill(`${token} +`);
    },
    read: async (page) => [await textsOf(page, ".lines > *"), await typedIn("Expression")(page)],
  },
};

async function pageHere(page) {
  await settled(page);
  const { view, step = "Play", game, piles, misere } = await stateOf(page);
  const place = view === "study" ? { view, step, game, piles, misere } : { view };
  const address = new URLSearchParams(Object.entries(place).filter(([, it]) => it)).toString();
  return { view, address, work: WORK[view === "study" ? step : view] };
}

async function apply(page, pick) {
  await page.locator(".variations").evaluate((details) => (details.open = true));
  const change = pick(["nothing", "misère", "piles"]);
  if (change === "misère") await page.getByLabel("Misère").click();
  if (change === "piles")
    await page.getByRole("combobox", { name: "Piles" }).selectOption(pick(["1", "2"]));
  await press(page, "Apply");
}

async function travel(page, way) {
  const { index, length } = await page.evaluate(() => ({
    index: window.navigation.currentEntry.index,
    length: window.navigation.entries().length,
  }));
  if (way === "Back" && index > 0) await page.goBack();
  if (way === "Forward" && index < length - 1) await page.goForward();
}

async function leaf(page, name) {
  if (await page.getByRole("link", { name }).count()) await follow(page, name);
}

const ANYWHERE = {
  Back: (page) => travel(page, "Back"),
  "Back again": (page) => travel(page, "Back"),
  Forward: (page) => travel(page, "Forward"),
  reload: (page) => page.reload(),
  menu: (page, pick) => follow(page, pick(MENU)),
  async lesson(page, pick) {
    await follow(page, "Lessons");
    await follow(page, "Take 1 or 2");
    await follow(
      page,
      pick(
        await page
          .locator(".contents li a")
          .first()
          .waitFor()
          .then(() => textsOf(page, ".contents li a")),
      ),
    );
  },
};
const IN_A_GAME = {
  step: (page, pick) => press(page, pick(STEPS)),
  "another step": (page, pick) => press(page, pick(STEPS)),
  Apply: apply,
  "Apply again": apply,
  "the lesson's button": (page, pick) => leaf(page, pick(["Next →", "← Previous"])),
};

inEachApp((visit) => {
  for (let seed = 1; seed <= Number(process.env.WALKS ?? 3); seed += 1) {
    const start = { view: "study", game: "bricks", lesson: "take", page: "1", against: "partner" };
    visit(`random walk ${seed} loses no work`, start, async (page) => {
      const [pick, left, trail] = [picker(seed * 7919), new Map(), []];
      async function compare() {
        const here = await pageHere(page);
        if (left.has(here.address)) {
          assert.deepEqual(await here.work.read(page), left.get(here.address), trail.join(", "));
        }
        return here;
      }
      for (let turn = 100; turn < 100 + LENGTH; turn += 1) {
        const { view, address, work } = await compare();
        if (work) {
          await work.add(page, turn);
          await settled(page);
          left.set(address, await work.read(page));
        }
        const [name, act] = pick(
          Object.entries({ ...ANYWHERE, ...(view === "study" && IN_A_GAME) }),
        );
        trail.push(name);
        await act(page, pick);
      }
      assert.ok(left.size >= 5, `work was done on only ${left.size} pages`);
      for (const address of left.keys()) {
        await page.goto(`${page.url().split("#")[0]}#${address}`);
        await page.reload();
        assert.equal((await compare()).address, address);
      }
    });
  }
});
