/** The list of lessons, and the card that leads through one. */

import { h, plain, say, setAttribute, setHtml, setText, show } from "./dom.js";
import { button, dialog, iconButton } from "./widgets.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./session.js").Session} session
 */
export function lessons(store, session) {
  let titles = {};
  let before = null;
  const list = h("ol.lesson-list");
  const chooser = dialog("lessons", h("p.aside", { word: "lessons_about" }), list);

  function start(name) {
    const { desk, view, at } = store.state;
    if (!desk.lesson) before = { view, at };
    chooser.close();
    session.edit({ kind: "lesson", name, step: 0 });
  }

  function leave() {
    session.edit({ kind: "leave" });
    store.update({ view: {}, ...before, playing: false });
    before = null;
  }

  /** @returns {boolean} whether a lesson was open to be turned */
  function turn(/** @type {1 | -1} */ direction) {
    const { desk, pending } = store.state;
    if (!desk.lesson) return false;
    const step = (pending.findLast((edit) => edit.kind === "lesson") ?? desk.lesson).step + direction;
    if (step >= desk.lesson.steps) leave();
    else if (step >= 0) session.edit({ kind: "lesson", name: desk.lesson.name, step });
    return true;
  }

  const title = h("h2");
  const text = h("p", { "aria-live": "polite" });
  const back = button("lesson_back", () => turn(-1));
  const onward = h("button.primary", { type: "button", onclick: () => turn(1) });
  const buttons = h(".group", {}, back, onward, iconButton("close", "lesson_leave", leave));
  const card = h("section.lesson", { label: "lesson", hidden: "" }, h("div", {}, title, text), buttons);

  store.subscribe(({ desk: { lesson } }) => {
    show(card, lesson);
    if (!lesson) return;
    const { name, step, steps, asks, altered } = lesson;
    setText(title, `${titles[name]} · ${step + 1}/${steps}${asks ? ` · ${plain(say("lesson_predict"))}` : ""}`);
    setHtml(text, lesson.text + (altered ? ` <em>${say("lesson_altered")}</em>` : ""));
    setHtml(onward, say(step + 1 === steps ? "lesson_finish" : asks ? "lesson_reveal" : "lesson_next"));
    setAttribute(card, "data-step", step);
    back.disabled = step === 0;
  });

  return {
    card,
    chooser,
    turn,
    /** @param {Record<string, string>} given each lesson's title */
    setTitles(given) {
      titles = given;
      const entry = ([name, each]) => h("li", {}, h("button", { type: "button", onclick: () => start(name) }, each));
      list.replaceChildren(...Object.entries(given).map(entry));
    },
  };
}
