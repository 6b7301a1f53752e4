/** Each dialog is built when it is opened and thrown away when it closes, so it starts from the present state. */

import { iconButton } from "../controls/widgets.js";
import { h } from "../core/dom.js";
import { addStep, draft } from "./draft.js";
import { exporter, save } from "./exports.js";
import { help } from "./help.js";
import { lessons } from "./lessons.js";
import { edit, open } from "./opening.js";
import { sharing } from "./sharing.js";

/**
 * @typedef {object} Context what a dialog is built with
 * @property {import("../core/store.js").Store} store
 * @property {import("../core/session.js").Session} session
 * @property {AbortSignal} signal fires when it closes
 * @property {() => void} close
 * @property {(name: string) => void} turnTo another dialog, in its place
 * @typedef {(context: Context) => {title: string, content: Node[], wide?: boolean}} Dialog
 */

/** @type {Record<string, Dialog>} */
const DIALOGS = { open, edit, copy_link: sharing, export: exporter, lessons, draft, add_step: addStep, help };

/**
 * @param {HTMLElement} root
 * @param {import("../core/store.js").Store} store
 * @param {import("../core/session.js").Session} session
 * @returns {(name: string) => void} opens one
 */
export function dialogs(root, store, session) {
  return function show(name) {
    if (name === "save") return void save(session).catch((error) => store.update({ failure: error.message }));
    store.update({ playing: false });
    const lifetime = new AbortController();
    const close = () => element.close();
    const turnTo = (/** @type {string} */ other) => {
      close();
      show(other);
    };
    const { title, content, wide = false } = DIALOGS[name]({ store, session, signal: lifetime.signal, close, turnTo });
    // A click outside closes it, unless it holds something typed or is the end of a drag that began inside.
    let [pressed, isUsed] = [null, false];
    const element = h(
      "dialog.dialog",
      {
        label: title,
        "data-wide": wide,
        onpointerdown: (event) => (pressed = event.target),
        onclick: (event) => event.target === element && pressed === element && !isUsed && close(),
        oninput: () => (isUsed = true),
        onclose: () => {
          lifetime.abort();
          element.remove();
        },
      },
      h(".sheet", {}, h("header", {}, h("h2", { word: title }), iconButton("close", "close", close)), ...content),
    );
    root.append(element);
    element.showModal();
  };
}
