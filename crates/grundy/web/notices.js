// Messages that stay at the foot of the page until they are dealt with.

import { button, el } from "./dom.js";

const area = /** @type {HTMLElement} */ (document.getElementById("notices"));
/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} topic */
export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/**
 * It replaces the last one on its topic.
 * @param {string} topic
 * @param {string} text
 * @param {...import("./dom.js").Child} ways What can be done about it.
 */
export function notify(topic, text, ...ways) {
  dismiss(topic);
  const close = button("×", () => dismiss(topic), { class: "close", "aria-label": "Dismiss" });
  const notice = el("div", { class: "notice" }, el("span", {}, text), ...ways, close);
  shown.set(topic, notice);
  area.append(notice);
}
