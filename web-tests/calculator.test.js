import { inEachApp, inspect, press, see } from "./harness.js";

inEachApp((visit) => {
  visit(
    "the calculator keeps variables and draws thermographs",
    { view: "calculator" },
    async (page) => {
      await page.getByLabel("Expression").fill("g = {4|{2|-1}}");
      await page.keyboard.press("Enter");
      await press(page, "temperature(g)");
      await page.reload();
      await see(page, "= 7/4");
      await page.getByRole("button", { name: "Thermograph" }).nth(1).click();
      await page.locator(".document svg").waitFor();
      await inspect(page, "calculator");
    },
  );
});
