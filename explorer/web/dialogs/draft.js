/** The lesson that the visitor is writing: its title, and its steps to reorder, edit and delete. */

import { iconButton, menu, named } from "../controls/widgets.js";
import { h, plain, say, setText, show } from "../core/dom.js";
import { DONE } from "../core/store.js";
import { download } from "./exports.js";

const EMPTY = { title: "", steps: [], canUndo: false };

/** @typedef {import("./dialogs.js").Context} Context */

/** What is on screen, as a step records it. */
function onScreen(/** @type {import("../core/store.js").State} */ { view, at }) {
  return { view, at };
}

/** @param {Context} context @param {any} step @param {number} n @param {number} count */
function stepEditor({ store, session, close }, { caption, asks, panel, k }, n, count) {
  const write = (change, more = {}) => session.edit({ kind: "write", change, step: n, ...more });
  const name = plain(say("step_number", { step: n + 1 }));
  const text = h("textarea", {
    rows: 2,
    "aria-label": `${name}: ${plain(say("lesson_caption"))}`,
    placeholder: plain(say("lesson_caption")),
    oninput: () => write("caption", { value: text.value }),
  });
  text.value = caption;
  const asking = menu("asks", ["nothing", "prediction", "answer"], (value) => write("asks", { value }));
  asking.set(asks);
  const [up, down] = [-1, 1].map((by) =>
    iconButton(by < 0 ? "up" : "down", by < 0 ? "step_up" : "step_down", () => write("move", { by })),
  );
  up.disabled = n === 0;
  down.disabled = n === count - 1;
  const showIt = () => {
    write("show");
    close();
  };
  const buttons = [
    iconButton("edit", "step_show", showIt),
    iconButton("replace", "step_replace", () => write("replace", onScreen(store.state))),
    up,
    down,
    iconButton("clear", "step_delete", () => write("delete")),
  ];
  const about = `${plain(say(`panel_${panel}`))}, ${k === DONE ? plain(say("step_at_end")) : `k = ${k}`}`;
  return h(
    "li",
    {},
    h(".group", {}, h("b", {}, name), h("span.aside", {}, about), asking.element, h(".group", {}, ...buttons)),
    text,
  );
}

/** @param {Context} context @param {boolean} adding a step has just been added, and its caption comes next */
function editor(context, adding) {
  const { store, session, close, signal } = context;
  const write = (change, more = {}) => session.edit({ kind: "write", change, ...more });
  const title = h("input", { type: "text", oninput: () => write("title", { value: title.value }) });
  const [steps, fault] = [h("ol.steps"), h("p.fault", { role: "alert", hidden: "" })];
  let wantsCaption = adding;
  const add = () => {
    wantsCaption = true;
    write("add", onScreen(store.state));
  };
  const give = () => {
    session.edit({ kind: "lesson", name: "draft", ...onScreen(store.state) });
    close();
  };
  const save = () =>
    session.ask({ action: "draft" }).then(
      ({ text }) =>
        download(new Blob([text]), `${title.value.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || "lesson"}.json`),
      (error) => store.update({ failure: error.message }),
    );
  const whole = [
    h("button.primary", { type: "button", word: "give_lesson", onclick: give }),
    h("button", { type: "button", word: "save_lesson", onclick: save }),
    h("button", { type: "button", word: "new_lesson", onclick: () => write("new") }),
  ];
  const undo = iconButton("undo", "undo_draft", () => write("undo"));

  let [shown, isReshaped] = [null, true];
  const isTyping = (edit) => edit.change === "caption" || edit.change === "title";
  store.subscribe(({ draft: latest, pending, workspace, failure }) => {
    const draft = latest ?? EMPTY;
    setText(fault, failure || workspace.notice);
    show(fault, fault.textContent);
    // Until Python has confirmed a change of order, the steps' numbers here are out of date.
    steps.inert = pending.some((edit) => edit.kind === "write" && !isTyping(edit));
    isReshaped ||= steps.inert;
    // Building the fields again would take the caret from whoever is typing in one.
    const isInUse = steps.contains(document.activeElement) || title === document.activeElement;
    if (pending.length || (!isReshaped && (draft === shown || isInUse))) return;
    [shown, isReshaped] = [draft, false];
    title.value = draft.title;
    steps.replaceChildren(...draft.steps.map((step, n) => stepEditor(context, step, n, draft.steps.length)));
    for (const each of whole) each.disabled = !draft.steps.length;
    undo.disabled = !draft.canUndo;
    if (wantsCaption) steps.querySelector("li:last-child textarea")?.focus();
    wantsCaption = false;
  }, signal);
  if (adding) add();
  else session.refresh();
  store.update();

  const footer = h(
    "footer",
    {},
    whole[0],
    h("button", { type: "button", word: "add_step", onclick: add }),
    ...whole.slice(1),
    undo,
  );
  return {
    title: "own_lesson",
    content: [h("p.aside", { word: "draft_about" }), named("lesson_title", title), steps, fault, footer],
    wide: true,
  };
}

/** @type {import("./dialogs.js").Dialog} */
export const draft = (context) => editor(context, false);

/** @type {import("./dialogs.js").Dialog} */
export const addStep = (context) => editor(context, true);
