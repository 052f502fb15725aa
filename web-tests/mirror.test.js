import assert from "node:assert/strict";
import { box, inEachApp, inspect, press, see } from "./harness.js";

const CRAM = { view: "study", step: "Strategy", game: "cram" };
const choose = (page, name, label) => page.getByRole("combobox", { name }).selectOption({ label });

inEachApp((visit) => {
  visit("a mirror is beaten, and a better one is proved", CRAM, async (page) => {
    await box(page, "Your mirror").fill("If both sides are even, reflect in the vertical axis");
    await see(page, "copy each move, reflected left to right.");
    await press(page, "Test it");
    await see(page, "Your mirror can be beaten.");
    await see(page, "The move itself is in the way");
    await press(page, "Play on that board");
    await see(page, "This is the board on which your mirror failed.");
    await inspect(page, "mirror-beaten");

    await choose(page, "Boards", "if both sides are even");
    await choose(page, "Mirror", "turned half way round the centre");
    await press(page, "Test it");
    await see(page, "Your mirror wins on every such board.");
    await page.reload();
    await see(page, "Your mirror wins on every such board.");
    assert.equal(await page.getByText("Play ends.").count(), 0);
    await inspect(page, "mirror-proved");

    await press(page, "Proof");
    await press(page, "Show or hide grundy's proof");
    await see(page, "What stays open.");
    assert.ok((await page.locator(".document figure svg").count()) > 0);
    await inspect(page, "mirror-proof");
  });
});
