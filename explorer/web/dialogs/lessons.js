/** The list of lessons. */

import { iconButton } from "../controls/widgets.js";
import { h, plain, say } from "../core/dom.js";

/** @type {import("./dialogs.js").Dialog} */
export function lessons({ store, session, close, turnTo }) {
  const { tables, workspace, draft } = store.state;
  const start = (name) => {
    const { view, at } = store.state;
    session.edit({ kind: "lesson", name, view, at });
    close();
  };
  const copy = (lesson) => {
    session.edit({ kind: "write", change: "copy", lesson });
    turnTo("draft");
  };
  const entry = ([name, title]) => {
    const more =
      name === "draft"
        ? iconButton("edit", "own_lesson_edit", () => turnTo("draft"))
        : iconButton("copy", "copy_lesson", () => copy(name));
    return h("li", {}, h(".group", {}, h("button", { type: "button", onclick: () => start(name) }, title), more));
  };
  const titles = {
    ...(workspace.openedLesson ? { opened: workspace.openedLesson } : {}),
    ...tables.lessons,
    ...(draft?.steps.length ? { draft: draft.title || plain(say("own_lesson")) } : {}),
  };
  return {
    title: "lessons",
    content: [
      h("p.aside", { word: "lessons_about" }),
      h("ol.lesson-list", {}, ...Object.entries(titles).map(entry)),
      h("footer", {}, h("button", { type: "button", word: "write_lesson", onclick: () => turnTo("draft") })),
    ],
  };
}
