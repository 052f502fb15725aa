// Building elements. Strings always become text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} [attributes]
 *   A function listens for the event of that name.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name === "style") element.style.cssText = String(value);
    else if (name.startsWith("aria-") && value !== undefined)
      element.setAttribute(name, `${value}`);
    else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's content. What scrolls keeps its place. The keyboard's focus stays on the
 * control with the same `data-key`, or else goes to the element itself.
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused !== element && element.contains(focused);
  const scrollers = () => [...element.querySelectorAll(".scroll")];
  const places = new Map(scrollers().map((box) => [box.ariaLabel, box.scrollLeft]));
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  for (const box of places.size > 0 ? scrollers() : []) {
    box.scrollLeft = places.get(box.ariaLabel) ?? 0;
  }
  if (!hadFocus) return;
  const key = CSS.escape(focused?.getAttribute("data-key") ?? "");
  const twin = element.querySelector(`[data-key="${key}"]:not(:disabled)`);
  if (!twin) element.tabIndex = -1;
  (twin instanceof HTMLElement ? twin : element).focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Parameters<typeof el>[1]} [attributes]
 */
export function button(label, click, attributes = {}) {
  return el("button", { type: "button", click, "data-key": label, ...attributes }, label);
}

/**
 * The engine's sentences put code between backticks.
 * @param {string} text
 */
export function prose(text) {
  return text.split("`").map((piece, index) => (index % 2 ? el("code", {}, piece) : piece));
}

/** @param {...Child} children */
export function row(...children) {
  return el("div", { class: "row" }, ...children);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/**
 * A box for rules or formulas, which a phone must not correct.
 * @template {"input" | "textarea"} Tag
 * @param {Tag} tag
 * @param {string} value
 * @param {Parameters<typeof el>[1]} [attributes]
 */
export function codeBox(tag, value, attributes = {}) {
  const plain = { class: "code", spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const box = el(tag, { ...plain, ...attributes });
  box.value = value;
  return box;
}

/**
 * @param {() => unknown} action
 * @param {...Child} children
 */
export function form(action, ...children) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    action();
  };
  return el("form", { class: "row", submit }, ...children);
}

/**
 * What may be wider than a phone, and scrolls by keyboard too.
 * @param {string} label
 * @param {...Child} children
 */
export function scroller(label, ...children) {
  return el(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": label },
    ...children,
  );
}

/**
 * HTML or SVG from the engine, which has escaped all of the user's text in it.
 * @param {string} markup
 */
export function fromEngine(markup) {
  const element = el("div", { class: "document" });
  element.innerHTML = markup;
  return element;
}
