// The service worker: it keeps a copy of the whole app, and answers from that.
// A new build changes checksums.js, and takes over once the old one's pages are closed.

/* global importScripts, CHECKSUMS */
importScripts("checksums.js");

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// @ts-expect-error: the build writes it, a line for each file, with its checksum, size and path.
const files = /** @type {string} */ (CHECKSUMS).split("\n").map((line) => line.split(" "));
/** Several copies of the app may share a host. */
const family = `grundy ${scope.registration.scope} `;
const current = family + files.map(([checksum]) => checksum).join();

async function keep() {
  const cache = await caches.open(current);
  await cache.addAll(files.map(([, , path]) => new Request(path, { cache: "no-cache" })));
}

async function takeOver() {
  const older = (await caches.keys()).filter((it) => it.startsWith(family) && it !== current);
  await Promise.all(older.map((it) => caches.delete(it)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(address, { cacheName: current });
  // Some hosts redirect index.html to its folder, and a page cannot be a redirected response.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(keep()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
