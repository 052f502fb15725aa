// Carries a message to the engine in a worker. It stands in for the served app's file.

export const UNREACHABLE = {
  message: "Part of grundy could not be downloaded.",
  help: "Your work is kept. Check the connection, and try again.",
};

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker | undefined} */
let worker;
/** The worker answers one message at a time. @type {Promise<unknown>} */
let queue = Promise.resolve();

async function compile() {
  const response = await fetch(new URL("grundy.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the engine could not be loaded: ${response.status}`);
  // Not compileStreaming, which needs a host that knows the file's media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {typeof send} */
async function exchange(message, report, signal) {
  const module = await (compiled ??= compile()).catch((error) => {
    compiled = undefined;
    throw error;
  });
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
export function send(message, report, signal) {
  const reply = queue.then(() => exchange(message, report, signal));
  queue = reply.catch(() => undefined);
  return reply;
}
