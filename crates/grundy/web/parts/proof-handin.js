// The student's proof, for a teacher to read.

import { el, prose } from "../dom.js";
import { state } from "../state.js";
import * as draft from "./proof-draft.js";
import { MARKS, OUTLINE, caseOpening } from "./proof-outline.js";

/** @typedef {import("../dom.js").Child} Child */

/** @param {string | undefined} text */
function filled(text) {
  return el("span", { class: "filled" }, text?.trim() || "…");
}

/** @type {import("./proof-outline.js").Blanks} */
const BLANKS = {
  text: (name) => filled(state[name]),
  choice: (name, _, choices) => filled(choices.includes(state[name]) ? state[name] : choices[0]),
};

/** @param {number} used */
function hintCount(used) {
  return `${used || "No"} hint${used === 1 ? "" : "s"}`;
}

/** The steps in reading order, each with what was written for it. */
function written() {
  const cases = draft.cases().map((it, index) => ({
    id: draft.idOf(it),
    title: `Case ${index + 1}`,
    sentence: draft.isWritten(it) && [
      caseOpening(it.when),
      filled(it.when),
      ", ",
      filled(it.move),
      ".",
    ],
    reasons: it.why,
  }));
  const hasCases = cases.some((it) => it.sentence);
  return OUTLINE.flatMap(({ id, title, why, fields, sentence }) => {
    const isWritten = id === "cover" ? hasCases : fields.some((name) => state[name]?.trim());
    const step = { id, title, sentence: isWritten && sentence(BLANKS), reasons: state[why] };
    return id === "cover"
      ? [...cases, { ...step, title: hasCases ? "All the cases" : title }]
      : [step];
  });
}

/** @returns {Promise<Child[]>} */
export async function handIn() {
  const [all, used] = [written(), draft.hintsUsed()];
  const steps = all.filter(({ id, sentence, reasons }) => sentence || reasons?.trim() || used[id]);
  const own = state.proof?.trim() && el("p", { class: "own-words" }, state.proof);
  const total = Object.values(used).reduce((sum, count) => sum + count, 0);
  const looked = state.proofShown || state.proofSeen ? " grundy's own proof was opened." : "";
  if (steps.length === 0 && total === 0) {
    return own ? [own, looked && el("p", { class: "quiet" }, looked)] : [];
  }
  const hasBlanks = steps.some((step) => step.sentence);
  const review = hasBlanks ? await draft.review(draft.stepIds()).catch(() => undefined) : undefined;
  const line = (/** @type {(typeof steps)[number]} */ { id, title, sentence, reasons }) => {
    const verdict = sentence ? review?.steps.get(id) : undefined;
    const isSound = verdict?.status === "accepted" || verdict?.status === "unread";
    return el(
      "li",
      {},
      el("strong", {}, `${title}. `),
      ...(sentence || []),
      verdict && el("span", { class: `mark ${verdict.status}` }, ` ${MARKS[verdict.status]}.`),
      // Only a verdict that the student has seen gives its position away.
      ...(verdict && !isSound && draft.checked().includes(id) ? [" ", ...prose(verdict.says)] : []),
      used[id] > 0 && el("span", { class: "quiet" }, ` (${hintCount(used[id]).toLowerCase()})`),
      reasons?.trim() && el("p", { class: "own-words" }, reasons),
    );
  };
  const standing = review?.complete
    ? el("strong", { class: "mark accepted" }, "✓ The proof is complete.")
    : el(
        "strong",
        {},
        review?.checkable ? "The proof is not complete." : "grundy has not checked this.",
      );
  return [
    state.claim?.trim() && el("p", {}, el("strong", {}, "Claim. "), filled(state.claim)),
    el("ul", { class: "proof-lines" }, ...steps.map(line)),
    el(
      "p",
      {},
      standing,
      ...(review?.checkable ? [...review.notes.map((note) => ` ${note}`)] : []),
      (review?.checkable || total > 0) && ` ${hintCount(total)} used.`,
      looked,
    ),
    own,
  ];
}
