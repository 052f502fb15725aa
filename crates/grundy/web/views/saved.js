// All the work that this browser keeps.

import { el } from "../dom.js";
import { show } from "../engine.js";
import { progressBar } from "../parts/progress.js";
import { entryHere, heading } from "../parts/variation.js";
import { hasWork, link } from "../state.js";
import { STEPS } from "../steps/all.js";
import { keys, load } from "../store.js";

/** @type {Record<string, string>} */
const TOOLS = { editor: "Your rules", calculator: "Calculator" };

/** @param {import("../store.js").Saved} record */
function card({ place, work, time }) {
  const name = el("a", { href: link(place) }, TOOLS[place.view] ?? "A game");
  const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const done = STEPS.map(({ label }) => Boolean(work[`done${label}`]));
  if (place.game) {
    show(name, () =>
      entryHere(place).then(
        (entry) => [heading(entry, place)],
        () => [place.game],
      ),
    );
  }
  return el(
    "li",
    { class: "card" },
    el("small", {}, when),
    el("h2", {}, name),
    place.game && place.rules && el("pre", {}, place.rules.replace(/^#.*\n/gm, "").slice(0, 160)),
    place.game && progressBar(done, "steps"),
  );
}

export async function saved() {
  const records = keys()
    .map(load)
    .filter(({ work, earlier }) => hasWork(work) || earlier.length > 0)
    .sort((one, other) => other.time - one.time);
  return [
    el("h1", {}, "Your work"),
    el(
      "p",
      { class: "lead" },
      "Each game and variation is kept as you left it, in this browser only. To take one elsewhere, open it and press Share.",
    ),
    records.length > 0
      ? el("ul", { class: "cards course" }, ...records.map(card))
      : el("p", {}, "There is none yet. ", el("a", { href: link({}) }, "Begin with a lesson.")),
  ];
}
