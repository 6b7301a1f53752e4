/** The keyboard, and a presenter's clicker, which sends PageUp and PageDown. */

import { DONE } from "./store.js";

/** Where typing and arrow keys belong to something else. */
const ELSEWHERE = `input:not(.gx-scrubber), textarea, select, dialog, [role="dialog"], [role="listbox"], [role="menu"],
  [data-testid="stSidebar"] :is(button, summary, [role="slider"])`;
/** The sidebar's controls that have no more use for the keyboard once a pointer has used them. */
const DONE_WITH = `[data-testid="stSidebar"]
  :is(button, summary, [type="checkbox"], [type="radio"], [role="combobox"][aria-expanded="false"])`;

/**
 * @param {HTMLElement} root
 * @param {import("./timeline.js").Timeline} timeline
 * @param {Record<string, (event: KeyboardEvent) => unknown>} more keys, with "Control+" for Ctrl or ⌘;
 *   one that returns false leaves the key to the timeline
 * @param {AbortSignal} signal
 */
export function listenToKeys(root, timeline, more, signal) {
  const own = {
    " ": () => timeline.toggle(),
    ArrowRight: (event) => timeline.step(1, event.shiftKey),
    ArrowLeft: (event) => timeline.step(-1, event.shiftKey),
    PageDown: () => timeline.step(1),
    PageUp: () => timeline.step(-1),
    Home: () => timeline.seek(0),
    End: () => timeline.seek(DONE),
  };
  const onKey = (event) => {
    const { key, target } = event;
    const isClicker =
      key.startsWith("Page") && !target.closest?.("textarea, dialog, [role='dialog'], [role='listbox']");
    if (event.defaultPrevented || event.altKey || (!isClicker && target.closest?.(ELSEWHERE))) return;
    if (key === " " && target.closest?.("button, summary, a")) return;
    if (target.matches?.(".gx-scrubber") && /^(Arrow|Home|End)/.test(key)) return;
    const name = (event.ctrlKey || event.metaKey ? "Control+" : "") + (key.length === 1 ? key.toLowerCase() : key);
    const handled = more[name] && more[name](event) !== false;
    if (!handled) own[name]?.(event);
    if (handled || own[name]) event.preventDefault();
  };
  document.addEventListener("keydown", onKey, { signal });

  // A control that was used by pointer gives up focus, so that Space and the arrows go on driving the timeline.
  let byPointer = false;
  root.addEventListener("pointerdown", () => (byPointer = true));
  root.addEventListener("keydown", () => (byPointer = false));
  // Before the click opens a dialog, which would hand the focus back when it closes.
  root.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur(), { capture: true });
  const releaseSidebar = () => document.activeElement.matches(DONE_WITH) && document.activeElement.blur();
  document.addEventListener("pointerup", () => setTimeout(releaseSidebar, 100), { signal, capture: true });
  root.addEventListener("change", (event) => byPointer && event.target.matches("select") && event.target.blur());
}
