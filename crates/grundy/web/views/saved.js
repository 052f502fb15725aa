// All the work that this browser keeps.

import { el } from "../dom.js";
import { show } from "../engine.js";
import { progressBar } from "../parts/progress.js";
import { entryHere, heading, ruleLines } from "../parts/variation.js";
import { link, records } from "../state.js";
import { STEPS } from "../steps/all.js";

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
    place.game && place.rules && el("pre", {}, ruleLines(place.rules).slice(0, 160)),
    place.game && progressBar(done, "steps"),
  );
}

export async function saved() {
  const cards = records().map(card);
  return [
    el("h1", {}, "Your work"),
    el(
      "p",
      { class: "lead" },
      "Each game and variation is kept as you left it, in this browser only. To take one elsewhere, open it and press Share.",
    ),
    cards.length > 0
      ? el("ul", { class: "cards course" }, ...cards)
      : el("p", {}, "There is none yet. ", el("a", { href: link({}) }, "Begin with a lesson.")),
  ];
}
