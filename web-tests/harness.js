// Starts the two apps and a browser. GRUNDY names the binary, SITE the static app, CHROMIUM and
// FIREFOX the browsers, APPS the one app to test (`served` or `static`), and SCREENSHOTS a folder
// that gets a picture of each view.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const target = join(import.meta.dirname, "../target");
export const SITE = process.env.SITE ?? join(target, "site");

export async function served(...options) {
  const binary = process.env.GRUNDY ?? join(target, "release/grundy");
  const server = spawn(binary, ["serve", "--port", "0", "--json", ...options]);
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: JSON.parse(line).url, stop: () => server.kill() };
}

/** As a plain host would serve it: from a subfolder, knowing nothing of WebAssembly. */
export async function hosted() {
  const kinds = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  const server = createServer((request, response) => {
    const path = join(SITE, request.url.replace("/maths/", "") || "index.html");
    if (!existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": kinds[extname(path)] ?? "application/octet-stream" });
    response.end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/maths/`, stop: () => server.close() };
}

export function installed(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? installed("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath });
}

/** Runs `visit` on a new page, which must log no error and ask nothing of another host. */
export async function withPage(browser, url, fields, visit) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const page = await context.newPage();
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  const faults = [];
  page.on("console", (message) => {
    // Some tests cut the connection, which the browser itself logs.
    if (message.type() === "error" && !/net::ERR_(FAILED|INTERNET)/.test(message.text()))
      faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(new URL(url).origin)
    )
      faults.push(request.url());
  });
  try {
    await page.goto(`${url}#${new URLSearchParams(fields)}`);
    await visit(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** Each app's name, and the function that starts it. */
export const APPS = Object.entries({ served, static: hosted }).filter(
  ([way]) => (process.env.APPS ?? way) === way,
);

/** Calls `define` with `visit(name, fields, steps)`, which makes a test that opens a link. */
export function inEachApp(define) {
  for (const [way, start] of APPS) {
    describe(`the ${way} app`, () => {
      let app, browser;
      before(async () => ([app, browser] = await Promise.all([start(), launch()])));
      after(() => Promise.all([app.stop(), browser.close()]));
      define((name, fields, steps) => test(name, () => withPage(browser, app.url, fields, steps)));
    });
  }
}

/** Waits until nothing on the page is being worked out. */
export async function settled(page) {
  await page.locator("main :is(h1, .error)").first().waitFor();
  await page.waitForFunction(() => !document.querySelector("[aria-busy]"));
}

export function box(page, name) {
  return page.getByRole("textbox", { name, exact: true });
}

export function follow(page, name) {
  return page.getByRole("link", { name, exact: true }).first().click();
}

/** The place and the work, as the app has them. */
export function stateOf(page) {
  return page.evaluate(async () => (await import(new URL("state.js", location.href))).state);
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}

export function see(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

const OTHER_LOOKS = [
  ["phone", 375, 720, "light"],
  ["projector", 1280, 800, "dark"],
];

/** On a phone and a projector, dark and light: no serious finding, and the page does not scroll sideways. */
export async function inspect(page, name) {
  await settled(page);
  await page.evaluate(axe.source);
  for (const [device, width, height, colorScheme] of [
    ["phone", 375, 720, "dark"],
    ["projector", 1280, 800, "light"],
    ...(process.env.SCREENSHOTS ? OTHER_LOOKS : []),
  ]) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS) {
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${device}-${colorScheme}.png`),
        fullPage: true,
      });
    }
    const { violations } = await page.evaluate(() =>
      window.axe.run({ preload: false, resultTypes: ["violations"] }),
    );
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${name}, ${device}: ${id} ${nodes[0].html}`),
      [],
    );
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  }
  await page.emulateMedia({ colorScheme: "light" });
}
