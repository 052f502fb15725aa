// Draws the page that the link names.

import { el, fill } from "./dom.js";
import { abandon, show } from "./engine.js";
import { watchTheWork } from "./keeping.js";
import { dismiss, notify } from "./notices.js";
import { openSharing, unwrapped } from "./share.js";
import { enter, fieldsOfLink, go, isBehind, keyOf, link, state } from "./state.js";
import { calculator } from "./views/calculator.js";
import { editor } from "./views/editor.js";
import { gallery } from "./views/gallery.js";
import { handIn } from "./views/handin.js";
import { lessons } from "./views/lessons.js";
import { saved } from "./views/saved.js";
import { study } from "./views/study.js";

const MENU = [
  { name: "lessons", label: "Lessons", make: lessons },
  { name: "games", label: "Games", make: gallery },
  { name: "editor", label: "Your rules", make: editor },
  { name: "calculator", label: "Calculator", make: calculator },
  { name: "saved", label: "Your work", make: saved },
];
const OF_A_GAME = [
  { name: "study", make: study },
  { name: "handin", make: handIn },
];

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
const menu = /** @type {HTMLElement} */ (document.getElementById("views"));
let drawn = { key: "", page: "" };

async function draw() {
  abandon();
  const { fields, isCut } = unwrapped(fieldsOfLink(location.hash));
  enter(isCut && fields.view === "handin" ? { ...fields, cut: "yes" } : fields);
  if (isCut) {
    notify("cut", "This link was cut short, so its end is missing. Ask for the whole link again.");
  }
  const views = state.game ? [...MENU, ...OF_A_GAME] : MENU;
  const current = views.find((view) => view.name === state.view) ?? MENU[0];
  const entry = (/** @type {(typeof MENU)[0]} */ { name, label }) => {
    const here = name === current.name ? "page" : undefined;
    return el("a", { href: link({ view: name }), "aria-current": here, "data-key": name }, label);
  };
  fill(menu, ...MENU.map(entry));
  // What is left of another game's page must not write into this one's work.
  if (keyOf(state) !== drawn.key) fill(main);
  const page = [state.view, state.game, state.lesson, state.page].join();
  const isNewPage = page !== drawn.page;
  drawn = { key: keyOf(state), page };
  await show(main, current.make);
  document.title = [main.querySelector("h1")?.textContent, "grundy"].filter(Boolean).join(" · ");
  if (isNewPage) scrollTo(0, 0);
}

function catchUp() {
  if (isBehind()) draw();
}

// Through `go`, so that a link to this very page draws it again.
document.addEventListener("click", (event) => {
  const anchor = event.target instanceof Element && event.target.closest("a[href^='#']");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(fieldsOfLink(anchor.getAttribute("href") ?? ""));
});
document.getElementById("share")?.addEventListener("click", openSharing);
addEventListener("popstate", () => {
  for (const topic of ["discarded", "cut", "download"]) dismiss(topic);
  document.querySelector("dialog")?.remove();
  draw();
});
addEventListener("restored", draw);
// Another tab has changed the work.
addEventListener("storage", () => addEventListener("focus", catchUp, { once: true }));
// A box prints only the lines that it shows, so a copy of its text is printed instead.
addEventListener("beforeprint", () => {
  for (const copy of main.querySelectorAll(".printed")) copy.remove();
  for (const box of main.querySelectorAll("textarea")) {
    box.after(el("div", { class: "printed" }, box.value));
  }
});
watchTheWork();
draw();
