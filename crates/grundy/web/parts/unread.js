// A sentence that grundy cannot read, or can read in two ways, with the sentences that it offers.

import { button, el } from "../dom.js";
import { Refusal, errorBox } from "../engine.js";
import { BLANK, capitalised } from "./writing.js";

const OFFER = /“([^”]*)”/g;

/**
 * @param {import("../engine.js").Fault} fault
 * @param {string} source What was written.
 * @param {(text: string) => void} [use] Takes an offer in its place.
 */
export function unread(fault, source, use) {
  if (source.includes(BLANK)) {
    const words = `Fill in each ${BLANK} with a number, a name or a few words.`;
    return el("div", { class: "verdict blank" }, el("p", {}, words));
  }
  const offers = use ? [...(fault.help ?? "").matchAll(OFFER)].map(([, text]) => text) : [];
  const isChoice = offers.every((text) => !text.includes(BLANK));
  const lead = fault.help?.split("“")[0].trim() ?? "";
  const usual = isChoice ? "Which do you mean?" : "Start from one of these, or use other words:";
  const help = /^(try|write)\b/.test(lead) ? usual : `${lead}:`;
  const box = errorBox(new Refusal({ ...fault, help: offers.length ? help : fault.help }), source);
  const offer = (/** @type {string} */ text) =>
    el(
      "li",
      {},
      button(capitalised(text), () => use?.(capitalised(text)), {
        class: isChoice ? "" : "example",
      }),
    );
  if (offers.length > 0) box.append(el("ul", { class: "offers" }, ...offers.map(offer)));
  // It is advice, and comes unasked in the middle of a sentence.
  box.className = "verdict unread";
  box.removeAttribute("role");
  return box;
}
