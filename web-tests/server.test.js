import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, served } from "./harness.js";

let app;
before(async () => (app = await served("--time-limit", "3")));
after(() => app.stop());

async function ask(message) {
  const response = await fetch(`${app.url}ask`, { method: "POST", body: JSON.stringify(message) });
  return JSON.parse((await response.text()).trim().split("\n").at(-1));
}

async function status(options, body) {
  const [response] = await once(request(app.url, options).end(body), "response");
  return response.resume().statusCode;
}

test("a foreign Host or Origin is refused", async () => {
  const { port, origin } = new URL(app.url);
  assert.equal(await status({ headers: { origin, host: `localhost:${port}` } }), 200);
  for (const headers of [
    { host: `school.example:${port}` },
    { host: `localhost.school.example:${port}` },
    { origin: "https://school.example" },
    { origin: "http://localhost:1" },
    { origin: "null" },
  ]) {
    assert.equal(await status({ headers }), 403);
    assert.equal(await status({ headers, method: "POST", path: "/ask" }, "{}"), 403);
  }
});

test("an oversized or broken request is refused", async () => {
  assert.equal(await status({ method: "POST", path: "/ask" }, " ".repeat(300_000)), 413);
  assert.match((await ask({ request: { command: "dance" } })).error.message, /not a request/);
});

test("no file that a request names is read", async () => {
  const folder = mkdtempSync(join(tmpdir(), "grundy-"));
  const [game, record] = [join(folder, "own.game"), join(folder, "own.sgf")];
  writeFileSync(game, "game own\nposition n\nmove n - 1\n");
  writeFileSync(record, "(;GM[11]SZ[3])");
  for (const [command, subject] of [
    ["solve", `${game}(3)`],
    ["solve", record],
    ["eval", `${game}(3)`],
    ["prove", game],
    ["worksheet", game],
    ["games", game],
  ]) {
    assert.match((await ask({ request: { command, subject } })).error.message, /file/);
  }
  assert.ok((await ask({ request: { subject: "nim(1)", checkpoint: record } })).error);
  assert.equal(await status({ path: "/../Cargo.toml" }), 404);
  rmSync(folder, { recursive: true });
});

test("a hard question stops at the limit, and blocks no other", async () => {
  const hard = ask({ request: { subject: "clobber(8, 8)" }, seconds: 1000 });
  const easy = ask({ request: { subject: "nim(1, 2)" } });
  assert.equal((await Promise.race([hard, easy])).json.type, "N");
  assert.match((await hard).error.message, /time limit of 3 s/);
});

test("the static app, without its prover, is under 2 MB compressed", () => {
  const sizes = readdirSync(SITE, { recursive: true })
    .filter((name) => name !== "prover.wasm")
    .map((name) => join(SITE, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => gzipSync(readFileSync(path)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total > 100_000 && total < 2_000_000, `${total} bytes`);
});
