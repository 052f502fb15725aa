// A conjecture or a strategy: its box, how grundy reads it as it is typed, and the verdict on it.

import { button, el, field, fill, form } from "../dom.js";
import { Refusal, show } from "../engine.js";
import { askGame } from "../game.js";
import { discard, list, markDone, save, state } from "../state.js";
import { unread } from "./unread.js";
import { capitalised, quoted, replaceText, submitting, wordsBox } from "./writing.js";

/** @typedef {import("../dom.js").Child} Child */
/** @typedef {"claim" | "strategy"} Name The option of the request, and the field of the link. */
/**
 * @typedef {object} Reading
 * @property {string} read_in_words
 * @property {{name: string, named: boolean}[]} parameters Whether the sentence names each.
 * @property {boolean} [is_mirror]
 * @property {string[][]} [cells] The types that a claim allows at each cell that was asked about.
 */
/** @typedef {(text: string, reading: Reading) => Promise<{content: Child[], isDone: boolean}>} Judge */

/** A sentence is read once typing has paused for so long. */
export const PAUSE_MS = 400;
const MOST_TRIES = 12;
const STEP_OF = /** @type {const} */ ({ claim: "Conjecture", strategy: "Strategy" });

/** Whether the sentence itself was refused. @type {(error: unknown) => error is Refusal} */
export const isRefused = (error) =>
  error instanceof Refusal && !error.fault.isPassing && !error.fault.limit;

/**
 * The parts of sentences about this game. If the engine cannot be reached, there are none, but a
 * sentence can still be written.
 * @returns {Promise<{menus?: import("./menus.js").Menus, mirrors?: import("./mirror.js").Mirrors, isUntestable?: boolean}>}
 */
export async function vocabulary(options = {}) {
  try {
    return (await askGame("prove", { read: [], ...options })).json;
  } catch (error) {
    return { isUntestable: isRefused(error) };
  }
}

/** @param {Reading} reading */
function readAs({ read_in_words }) {
  const lines = capitalised(read_in_words).replaceAll("; ", ";\n");
  return el("p", { class: "reading" }, "Read as: ", el("i", {}, `${lines}.`));
}

/** The sentences that were tested before the present one. @param {Name} name */
function triedBefore(name) {
  return list(`${name}Tries`).filter((text) => text !== state[name]?.trim());
}

/** Whatever was edited is no longer done. @param {Name} name */
export function forgetVerdict(name) {
  save({ [`${name}Judged`]: "" });
  markDone(STEP_OF[name], false);
  if (name === "claim" && state.proofChecked) markDone("Proof", false);
}

export class Sentence {
  reading = el("div", { class: "read-back", "aria-live": "polite" });
  verdict = el("div", { "aria-live": "polite" });
  tries = el("div");
  /** Its page may outlast the work that it is about. */
  #work = state;
  #timer = 0;
  /** Counts the edits, so that an answer about an older text is known. */
  #edits = 0;

  /**
   * @param {object} topic
   * @param {Name} topic.name
   * @param {string} topic.label
   * @param {string} topic.prompt
   * @param {(text: string) => Promise<Reading>} topic.read
   * @param {(reading?: Reading) => void} [topic.wasRead]
   * @param {Judge} topic.judge
   * @param {() => void} topic.beforeTest
   * @param {() => boolean} [topic.isDoneAnyway] Whether other work completes the step.
   */
  constructor(topic) {
    const { name, label, prompt } = (this.topic = topic);
    this.box = wordsBox(state[name], 2, (text, keep) => {
      keep({ [name]: text });
      this.#edited();
    });
    Object.assign(this.box, { placeholder: prompt, required: true, autocapitalize: "off" });
    const test = el("button", { class: "main" }, "Test it");
    this.form = form(() => this.#test(), field(label, submitting(this.box)), test);
    this.form.classList.add("claim-box");
    this.#drawTries();
    if (state[name] && state[`${name}Judged`] === state[name]) this.#judge();
    else {
      this.#mark(false);
      this.#read();
    }
  }

  /** @param {string} text */
  replace(text) {
    replaceText(this.box, text);
  }

  /**
   * Takes a sentence from the menus.
   * @param {string} text
   * @param {string} before What they gave last. Anything else in the box is the student's own.
   * @param {import("../state.js").State} picks
   */
  build(text, before, picks) {
    const [changes, old] = [{ ...picks, [this.topic.name]: text }, this.box.value];
    if (old.trim() && old !== before) discard("Replaced your words", changes);
    else save(changes);
    this.box.value = text;
    this.#edited();
  }

  /** @param {boolean} isDone */
  #mark(isDone) {
    markDone(STEP_OF[this.topic.name], isDone || Boolean(this.topic.isDoneAnyway?.()));
  }

  #edited() {
    this.#edits += 1;
    forgetVerdict(this.topic.name);
    this.#mark(false);
    fill(this.verdict);
    show(this.verdict, async () => []);
    this.#drawTries();
    this.reading.classList.remove("tested");
    this.reading.setAttribute("aria-busy", "true");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#work === state && this.#read(), PAUSE_MS);
  }

  /** @returns {Promise<Reading | undefined>} */
  async #read() {
    clearTimeout(this.#timer);
    const [text, edits] = [this.box.value, this.#edits];
    /** @type {Reading | undefined} */
    let reading;
    await show(this.reading, async () => {
      try {
        reading = text.trim() ? await this.topic.read(text) : undefined;
        return [reading && el("div", { class: "verdict read" }, readAs(reading))];
      } catch (error) {
        if (!isRefused(error)) throw error;
        return [unread(error.fault, text, (offer) => this.replace(offer))];
      } finally {
        if (edits === this.#edits) this.topic.wasRead?.(reading);
      }
    });
    return reading;
  }

  #test() {
    save({ [`${this.topic.name}Judged`]: this.box.value });
    this.topic.beforeTest();
    this.#judge();
  }

  #judge() {
    const [{ name, judge }, text, edits] = [this.topic, this.box.value, this.#edits];
    const isCurrent = () => edits === this.#edits && this.#work === state;
    this.reading.classList.add("tested");
    const answer = async () => {
      const reading = await this.#read();
      if (!reading || !isCurrent()) return [];
      fill(this.verdict, el("p", { class: "quiet" }, "Testing…"));
      const { content, isDone } = await judge(text, reading);
      if (!isCurrent()) return [];
      const tries = [...triedBefore(name), text.trim()].slice(-MOST_TRIES);
      save({ [`${name}Tries`]: JSON.stringify(tries) });
      this.#mark(isDone);
      return content;
    };
    show(this.verdict, answer, text);
  }

  #drawTries() {
    const earlier = triedBefore(this.topic.name).reverse();
    const open = Boolean(this.tries.querySelector("[open]"));
    const item = (/** @type {string} */ text) =>
      el(
        "li",
        {},
        button(text, () => this.replace(text)),
      );
    const summary = el("summary", {}, `Tested before (${earlier.length})`);
    const all = el("ul", { class: "offers" }, ...earlier.map(item));
    fill(this.tries, earlier.length > 0 && el("details", { open }, summary, all));
  }
}

/**
 * For the hand-in. The sentence is judged anew, since a link may hold anything.
 * @param {Name} name
 * @param {(text: string) => Promise<Reading>} read
 * @param {Judge} judge
 * @returns {Promise<Child[]>}
 */
export async function handedIn(name, read, judge) {
  const [text, earlier] = [state[name] ?? "", triedBefore(name)];
  const judged = async () => {
    const reading = await read(text);
    return [readAs(reading), ...(await judge(text, reading)).content];
  };
  const excuse = (/** @type {unknown} */ error) => {
    const why = isRefused(error) ? "could not read this" : "has not tested this";
    return [el("p", { class: "quiet" }, `grundy ${why}.`)];
  };
  return [
    quoted(text),
    ...(text.trim() ? await judged().catch(excuse) : []),
    earlier.length > 0 &&
      el("p", { class: "quiet" }, `Tested before: ${earlier.map((it) => `“${it}”`).join(", ")}`),
  ];
}
