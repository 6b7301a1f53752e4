/** Streamlit's theme can only be set from its own menu, which is in English. That is hidden, and worked from ours. */

import { attempt } from "../core/address.js";
import { pause } from "../core/dom.js";

/** @returns {HTMLElement | null} */
const find = (/** @type {string} */ selector) => document.querySelector(selector);

export const theme = {
  get: () =>
    attempt(() => JSON.parse(localStorage.getItem(`stActiveTheme-${location.pathname}-v2`)).toLowerCase()) ?? "system",

  async set(/** @type {string} */ name) {
    const opener = find('[data-testid="stMainMenu"] button');
    const item = `[data-testid="stMainMenuItem-theme-${name}" i]`;
    opener?.click();
    for (let tries = 0; tries < 100 && !find(item); tries += 1) await pause(20);
    find(item)?.click();
    await pause(0);
    if (find(item)) opener.click();
    await pause(0);
    /** @type {HTMLElement} */ (document.activeElement)?.blur();
  },
};
