// Draws the page that the link names.

import { button, el, fill } from "./dom.js";
import { cancel, show } from "./engine.js";
import { dismiss, notify } from "./notices.js";
import { discards, enter, fieldsOfLink, go, link, restore, state } from "./state.js";
import { calculator } from "./views/calculator.js";
import { editor } from "./views/editor.js";
import { gallery } from "./views/gallery.js";
import { lessons } from "./views/lessons.js";
import { study } from "./views/study.js";

const VIEWS = [
  { name: "lessons", label: "Lessons", make: lessons },
  { name: "games", label: "Games", make: gallery },
  { name: "editor", label: "Your rules", make: editor },
  { name: "calculator", label: "Calculator", make: calculator },
];

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
const menu = /** @type {HTMLElement} */ (document.getElementById("views"));

async function draw() {
  cancel();
  const before = `${state.view} ${state.game} ${state.lesson}`;
  enter(fieldsOfLink(location.hash));
  const isStudy = state.view === "study" && state.game;
  const current = VIEWS.find((view) => view.name === state.view) ?? VIEWS[0];
  const entry = (/** @type {(typeof VIEWS)[0]} */ view) => {
    const href = link({ view: view.name });
    const here = view === current && !isStudy ? "page" : undefined;
    return el("a", { href, "aria-current": here, "data-key": view.name }, view.label);
  };
  fill(menu, ...VIEWS.map(entry));
  await show(main, isStudy ? study : current.make);
  document.title = `${main.querySelector("h1")?.textContent ?? "Error"} · grundy`;
  if (before !== `${state.view} ${state.game} ${state.lesson}`) scrollTo(0, 0);
}

// Through `go`, so that the page that is left has its last changes in its link.
document.addEventListener("click", (event) => {
  const anchor = event.target instanceof Element && event.target.closest("a[href^='#']");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(fieldsOfLink(anchor.getAttribute("href") ?? ""));
});
addEventListener("popstate", () => {
  dismiss("discarded");
  draw();
});
addEventListener("restored", draw);
addEventListener("discarded", (event) => {
  const last = discards().slice(-1)[0];
  const undo = () => {
    dismiss("discarded");
    restore(last);
  };
  notify("discarded", `${/** @type {CustomEvent} */ (event).detail}.`, button("Undo that", undo));
});
draw();
