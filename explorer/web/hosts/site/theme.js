/** Light or dark: as the system has it, unless the visitor has chosen the other. */

import { iconButton } from "../../controls/widgets.js";
import { attempt } from "../../core/address.js";

const KEY = "gridworld-explorer theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const ofSystem = () => (system.matches ? "dark" : "light");

let chosen = attempt(() => localStorage.getItem(KEY));

function apply() {
  document.body.dataset.scheme = chosen || ofSystem();
}

apply();
system.addEventListener("change", apply);

/** @param {() => void} changed */
export function themeSwitch(changed) {
  return iconButton("dark", "dark", () => {
    const other = document.body.dataset.scheme === "dark" ? "light" : "dark";
    chosen = other === ofSystem() ? "" : other;
    attempt(() => localStorage.setItem(KEY, chosen));
    apply();
    changed();
  });
}
