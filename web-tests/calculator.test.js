import assert from "node:assert/strict";
import { inEachApp, inspect, press, see, stateOf } from "./harness.js";

const CALCULATOR = { view: "calculator" };
const SLOW = "h = clobber(7, 7)";

async function enter(page, line) {
  await page.getByLabel("Expression").fill(line);
  await page.keyboard.press("Enter");
}

/** The button shows only while some work is long. */
function cancel(page) {
  return press(page, "Cancel");
}

inEachApp((visit) => {
  visit("the calculator keeps variables and draws thermographs", CALCULATOR, async (page) => {
    await enter(page, "g = {4|{2|-1}}");
    await press(page, "temperature(g)");
    await see(page, "= 7/4");
    await page.reload();
    await see(page, "= 7/4");
    await page.getByRole("button", { name: "Thermograph", exact: true }).nth(1).click();
    await page.locator(".document svg").waitFor();
    await enter(page, "thermograph(g + 1)");
    await page
      .locator(".sums .card:first-child svg")
      .getByText("mean 13/4")
      .first()
      .waitFor({ state: "attached" });
    await enter(page, "domineering(3, 4) + {5|{3|-2}}");
    await page.locator(".sums .card:first-child", { hasText: "domineering" }).waitFor();
    await press(page, "Working");
    await page.locator(".working").waitFor();
    await inspect(page, "calculator");
    await page.setViewportSize({ width: 340, height: 700 });
    assert.ok(await page.locator(".working").evaluate((it) => it.scrollWidth <= it.clientWidth));
  });

  visit("loopy values and misère forms offer no thermograph", CALCULATOR, async (page) => {
    for (const line of ["g = {0|pass}", "m = misere(nim(2))", "k = genus(m + m)", "m + m"]) {
      await enter(page, line);
    }
    await see(page, "= *[3,2]");
    await enter(page, "g - g");
    await see(page, "= over & under");
    await enter(page, "k");
    await press(page, "genus(kayles(11))");
    await see(page, "= 6^46");
    assert.equal(await page.getByText("= 0^0").count(), 2);
    assert.equal(await page.getByRole("button", { name: "Thermograph", exact: true }).count(), 0);
    assert.equal(await page.locator(".error").count(), 0);
  });

  visit("a typo stays in the box, and Clear is undone", CALCULATOR, async (page) => {
    await enter(page, "{3|1");
    await page.locator(".error mark").waitFor();
    await press(page, "^ + ^ > *");
    await see(page, "= true");
    assert.equal(await page.getByLabel("Expression").inputValue(), "{3|1");
    await press(page, "Clear");
    assert.equal(await page.locator(".sums .card").count(), 0);
    await press(page, "Undo that");
    await see(page, "= true");
    assert.equal(await page.getByLabel("Expression").inputValue(), "{3|1");
  });

  visit("a cancelled line breaks no later one", CALCULATOR, async (page) => {
    await enter(page, "g = 3");
    await enter(page, SLOW);
    await see(page, "g now stands for this.");
    await cancel(page);
    await page.locator(".error").waitFor();
    assert.equal(await page.getByLabel("Expression").inputValue(), SLOW);
    await enter(page, "g + 1");
    await see(page, "= 4");
    assert.deepEqual(JSON.parse((await stateOf(page)).lines), ["g = 3", "g + 1"]);
  });

  const lines = JSON.stringify(["g = 3", "k = {", SLOW, "g + 2"]);
  visit("nor does a bad line of a link", { ...CALCULATOR, lines }, async (page) => {
    await page.locator(".sums .error").waitFor();
    await cancel(page);
    await see(page, "= 5");
  });

  visit("G = H says what it changed, and can be made a comparison", CALCULATOR, async (page) => {
    for (const line of ["G = {0|0}", "H = *2", "G = H", "G + *"]) await enter(page, line);
    await see(page, "This changed G, which was *.");
    await see(page, "= *3");
    await inspect(page, "calculator-change");
    await press(page, "Compare them instead");
    await see(page, "G == H");
    await see(page, "= false");
    await see(page, "= 0");
  });

  visit("the help lists the functions, and its examples work", CALCULATOR, async (page) => {
    await enter(page, "help");
    await see(page, "The canonical form of G.");
    await inspect(page, "calculator-help");
    for (const example of ["cool(G, t)", "nim(3, 4, 5)", 'toads-and-frogs("TT.F")']) {
      await press(page, example);
      await page.getByText("Help: what can I type?").click();
    }
    await page.locator(".result").nth(2).waitFor();
    assert.equal(await page.locator(".error").count(), 0);
  });
});
