// Carries a message to the engine in a worker. It stands in for the served app's file.

export const UNREACHABLE = {
  message: "Part of grundy could not be downloaded.",
  help: "Your work is kept. Check the connection, and try again.",
};

/** The first can be played with. The second is the same with these commands too. */
const [PLAYER, PROVER] = ["grundy.wasm", "prover.wasm"];
const OF_PROVER = ["prove", "worksheet", "eval"];
/** What the first says of other things that it lacks, such as values in a position. */
const ONLY_FOR_PLAY = "this engine is built only for play";
/** The rest is fetched after this long, for the lesson's later steps and for use offline. */
const REST_MS = 3000;

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();
/** @type {Worker | undefined} */
let worker;
/** The worker answers one message at a time. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Once it is here, it answers everything: its theorems settle large lists and boards. */
let hasProver = false;
let restTimer = setTimeout(fetchTheRest, REST_MS);

/** @param {string} name */
async function compile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  // Not compileStreaming, which needs a host that knows the file's media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A failed download is tried again when it is next needed. @param {string} name */
function load(name) {
  const module = modules.get(name) ?? compile(name);
  modules.set(name, module);
  module.catch(() => modules.delete(name));
  return module;
}

async function fetchTheRest() {
  try {
    await load(PLAYER);
    await load(PROVER);
    hasProver = true;
    await navigator.serviceWorker?.register(new URL("offline.js", import.meta.url));
  } catch {
    // Nothing waits for this, and the next answer sets it off again.
    restTimer = 0;
  }
}

/**
 * @param {WebAssembly.Module} module
 * @param {Parameters<typeof send>} sent
 */
function exchange(module, ...[message, report, signal]) {
  signal.throwIfAborted();
  const own = (worker ??= new Worker(new URL("worker.js", import.meta.url)));
  return new Promise((resolve, reject) => {
    // A running module cannot be interrupted, so its worker is replaced.
    const stop = () => {
      signal.removeEventListener("abort", stop);
      own.terminate();
      worker = undefined;
      reject(new Error("the engine stopped"));
    };
    signal.addEventListener("abort", stop);
    own.onerror = stop;
    own.onmessage = ({ data }) => {
      if ("progress" in data) return report(data.progress);
      signal.removeEventListener("abort", stop);
      resolve(data);
    };
    own.postMessage({ module, message });
  });
}

/**
 * @param {string} message
 * @param {(line: string) => void} report
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function send(message, report, signal) {
  const needsProver = OF_PROVER.includes(JSON.parse(message).request.command);
  if (!hasProver && !needsProver) {
    const reply = await sendTo(PLAYER, message, report, signal);
    if (reply.error?.message !== ONLY_FOR_PLAY) return reply;
  }
  return sendTo(PROVER, message, report, signal);
}

/**
 * @param {string} name
 * @param {Parameters<typeof send>} sent
 * @returns {Promise<any>}
 */
async function sendTo(name, ...[message, report, signal]) {
  if (!modules.has(name)) report("Downloading grundy…");
  /** @type {WebAssembly.Module} */
  const module = await new Promise((resolve, reject) => {
    signal.addEventListener("abort", reject);
    load(name)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", reject));
  });
  restTimer ||= setTimeout(fetchTheRest, REST_MS);
  const reply = queue.then(() => exchange(module, message, report, signal));
  queue = reply.catch(() => undefined);
  return reply;
}
