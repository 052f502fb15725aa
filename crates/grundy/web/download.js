// Saving a file. A page is not told whether that worked, so it offers other ways.

import { button, el } from "./dom.js";
import { notify } from "./notices.js";

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const save = () => {
    const href = URL.createObjectURL(new Blob([text]));
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const reveal = () => {
    const box = el(
      "textarea",
      { readonly: true, rows: 4, "aria-label": `The text of ${name}` },
      text,
    );
    notify("download", `Copy this, and save it as ${name}.`, box);
    box.select();
  };
  const ways = [button("Save again", save), button("Copy its text", reveal)];
  notify("download", `Saving ${name}. If it does not arrive:`, ...ways);
  save();
}
