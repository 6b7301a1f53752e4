/** The list of lessons. */

import { h } from "../core/dom.js";

/** @type {import("./dialogs.js").Dialog} */
export function lessons({ store, session, close }) {
  const start = (name) => {
    const { view, at } = store.state;
    session.edit({ kind: "lesson", name, view, at });
    close();
  };
  const entries = Object.entries(store.state.tables.lessons).map(([name, title]) =>
    h("li", {}, h("button", { type: "button", onclick: () => start(name) }, title)),
  );
  return { title: "lessons", content: [h("p.aside", { word: "lessons_about" }), h("ol.lesson-list", {}, ...entries)] };
}
