/** The list of keys. */

import { h } from "../core/dom.js";

/** @type {[string[], string][]} */
const KEYS = [
  [["Space"], "play"],
  [["←", "→"], "step"],
  [["Shift + ←", "Shift + →"], "whole"],
  [["Home", "End"], "ends"],
  [["PageUp", "PageDown"], "clicker"],
  [["1", "2", "3", "4"], "show"],
  [["F", "Esc"], "present"],
  [["Ctrl + Z", "Ctrl + Y"], "undo"],
  [["Tab", "Enter"], "paint"],
  [["+", "−", "0"], "zoom"],
  [["?"], "help"],
];

/** @type {import("./dialogs.js").Dialog} */
export function help() {
  const rows = KEYS.flatMap(([keys, word]) => [
    h("dt", {}, ...keys.map((key) => h("kbd", {}, key))),
    h("dd", { word: `keys_${word}` }),
  ]);
  return { title: "help", content: [h("dl.key-list", {}, ...rows)] };
}
