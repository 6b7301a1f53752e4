/** The list of keys. */

import { h } from "./dom.js";
import { dialog } from "./widgets.js";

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
  [["?"], "help"],
];

export function help() {
  const rows = KEYS.flatMap(([keys, word]) => [
    h("dt", {}, ...keys.map((key) => h("kbd", {}, key))),
    h("dd", { word: `keys_${word}` }),
  ]);
  return dialog("help", h("dl.key-list", {}, ...rows));
}
