/** Progress and notices, over the boards. A problem takes the empty views' place, so that its cell can be seen. */

import { h, plain, say, setAttribute, setText, show } from "../core/dom.js";
import { iconButton } from "./widgets.js";

/** @param {import("../core/store.js").Store} store */
export function messages(store) {
  let dismissed = "";
  let current = "";
  const text = h("span");
  const close = iconButton("close", "close", () => {
    dismissed = current;
    store.update();
  });
  const element = h(".message", { hidden: "" }, text, close);

  store.subscribe(({ workspace, offline, failure, problem, progress }) => {
    current = `${workspace.version} ${failure || workspace.notice}`;
    const notice = current === dismissed ? "" : failure || workspace.notice;
    const alert = (offline && plain(say("offline"))) || notice || problem;
    show(element, alert || progress);
    show(close, alert && alert === notice);
    element.toggleAttribute("data-problem", Boolean(problem) && alert === problem);
    setAttribute(element, "role", alert ? "alert" : "status");
    setText(text, alert || progress);
  });
  return element;
}
