// Carries a message to `grundy serve`. The static app has its own file of this name.

export const UNREACHABLE = {
  message: "grundy does not answer.",
  help: "Your work is kept. Check that grundy is still running on this computer, and try again.",
};

/**
 * @param {string} message
 * @param {(line: string) => void} report
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function send(message, report, signal) {
  const response = await fetch("ask", { method: "POST", body: message, signal });
  if (!response.ok || !response.body) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, reply] = ["", undefined];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if ("progress" in line) report(line.progress);
      else reply = line;
    }
  }
  if (!reply) throw new Error("the server stopped before it answered");
  return reply;
}
