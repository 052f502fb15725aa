// The student's proof as it is kept, and as the engine is asked about it.

import { askGame } from "../game.js";
import { discard, list, save, state } from "../state.js";

/** @typedef {{key: number, when: string, move: string, why: string}} Case */
/**
 * @typedef {object} Verdict
 * @property {"blank" | "unread" | "read" | "accepted" | "fails" | "idle" | "tested"} status
 * @property {string} says
 * @property {string | null} read_as
 * @property {string[]} notes
 * @property {{text: string, is_over: boolean} | null} position Where it fails.
 * @property {(import("../engine.js").Fault & {source: string}) | null} unread
 * @property {boolean} is_otherwise Whether it depends on the other cases.
 */
/**
 * @typedef {object} Review
 * @property {boolean} checkable
 * @property {string[]} notes
 * @property {string[]} names
 * @property {Verdict} claim
 * @property {Map<string, Verdict>} steps
 * @property {Map<string, {hints: string[], instead: Verdict | null}>} hints
 * @property {boolean} complete
 * @property {string | null} conclusion
 */

export const MOST_CASES = 40;

/** A link may have been edited, so a field may hold anything. @param {string} name */
function parsed(name) {
  try {
    return JSON.parse(state[name]) ?? {};
  } catch {
    return {};
  }
}

/** There is always one to fill in. @returns {Case[]} */
export function cases() {
  const [kept, keys] = [parsed("proofCases"), new Set()];
  const text = (/** @type {unknown} */ it) => (typeof it === "string" ? it : "");
  const found = (Array.isArray(kept) ? kept : [])
    .filter((it) => Number.isSafeInteger(it?.key) && !keys.has(it.key) && keys.add(it.key))
    .map(({ key, when, move, why }) => ({
      key,
      when: text(when),
      move: text(move),
      why: text(why),
    }));
  return found.length > 0 ? found.slice(0, MOST_CASES) : [{ key: 1, when: "", move: "", why: "" }];
}

/** @param {Case} it */
export function idOf(it) {
  return `case${it.key}`;
}

/** @param {Case} it */
export function isWritten({ when, move }) {
  return Boolean(when.trim() || move.trim());
}

/**
 * @param {number} key
 * @param {Partial<Case>} changes
 * @param {(changes: import("../state.js").State) => void} [keep]
 */
export function saveCase(key, changes, keep = save) {
  const changed = cases().map((it) => (it.key === key ? { ...it, ...changes } : it));
  keep({ proofCases: JSON.stringify(changed) });
}

/** Its key is new to the hints too, so that it takes over none. */
export function addCase() {
  const hinted = Object.keys(hintsUsed()).map((id) => Number(id.slice("case".length)) || 0);
  const key = Math.max(...cases().map((it) => it.key), ...hinted) + 1;
  save({ proofCases: JSON.stringify([...cases(), { key, when: "", move: "", why: "" }]) });
  return key;
}

/**
 * Adds a case for each of a strategy's, in place of those that hold nothing.
 * @param {string} words As grundy reads it: “if …, take 1; otherwise take 2”.
 */
export function addStrategy(words) {
  const [kept, first] = [cases().filter((it) => isWritten(it) || it.why), addCase()];
  const added = words.split("; ").map((text, at) => {
    const [, when, rest, move] =
      text.match(/^(?:if (.*), |(otherwise) )?((?:take|move|leave) .*)$/) ?? [];
    return {
      key: first + at,
      when: when ?? (rest ? "Otherwise" : "Always"),
      move: move ?? text,
      why: "",
    };
  });
  save({ proofCases: JSON.stringify([...kept, ...added]) });
}

/** @param {number} key */
export function removeCase(key) {
  const [gone, left] = [
    cases().find((it) => it.key === key),
    cases().filter((it) => it.key !== key),
  ];
  const changes = { proofCases: left.length > 0 ? JSON.stringify(left) : "" };
  if (gone && (isWritten(gone) || gone.why)) discard("Removed a case", changes);
  else save(changes);
}

/** The steps that a complete proof needs. */
export function stepIds() {
  return ["ends", "base", "moves", ...cases().filter(isWritten).map(idOf), "cover"];
}

/** The steps that have not been edited since they were checked, nor has the claim. */
export function checked() {
  const isSame = (state.proofClaim ?? "") === (state.claim ?? "");
  return isSame ? stepIds().filter((id) => list("proofChecked").includes(id)) : [];
}

/** @param {string[]} ids */
export function saveChecked(ids) {
  const isAny = ids.length > 0;
  save({
    proofChecked: isAny ? JSON.stringify([...new Set(ids)]) : "",
    proofClaim: isAny ? (state.claim ?? "") : "",
  });
}

/** By step. Those of a case that was removed still count. @returns {Record<string, number>} */
export function hintsUsed() {
  const entries = Object.entries(parsed("proofHints"));
  return Object.fromEntries(entries.filter(([, used]) => Number.isSafeInteger(used) && used > 0));
}

/**
 * @param {string} id
 * @param {number} used
 */
export function saveHints(id, used) {
  const most = Math.max(used, hintsUsed()[id] ?? 0);
  if (most > 0) save({ proofHints: JSON.stringify({ ...hintsUsed(), [id]: most }) });
}

/**
 * @param {string[]} check The steps to judge.
 * @param {string[]} [hints] The steps to give hints for.
 * @returns {Promise<Review>}
 */
export async function review(check, hints = []) {
  const all = cases();
  const step = (/** @type {string} */ id) =>
    id.startsWith("case") ? { case: all.findIndex((it) => idOf(it) === id) } : id;
  const proof = {
    quantity: state.proofQuantity ?? "",
    bound: state.proofWay === "larger" ? (state.proofBound ?? "") : null,
    end: state.proofEnd ?? "",
    wins_at_end: ["wins", "loses"].includes(state.proofFate) ? state.proofFate === "wins" : null,
    after: state.proofAfter ?? "",
    cases: all.map(({ when, move }) => ({ when, move })),
    check: check.map(step),
    hints: hints.map(step),
  };
  const { json } = await askGame("prove", { claim: state.claim ?? "", proof });
  const byId = (/** @type {string[]} */ ids, /** @type {any[]} */ answers) =>
    new Map(answers.map((answer, index) => [ids[index], answer]));
  return { ...json, steps: byId(check, json.steps), hints: byId(hints, json.hints) };
}
