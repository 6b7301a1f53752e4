/** One sentence that says what the problem is, and what to press. */

import { h, setText, show } from "../core/dom.js";

/** @param {import("../core/store.js").Store} store */
export function introduction(store) {
  const problem = h("span");
  const element = h("p.introduction", {}, problem, " ", h("span.prompt", { word: "prompt" }));
  store.subscribe(({ workspace }) => {
    setText(problem, workspace.introduction);
    show(element, !workspace.lesson);
  });
  return element;
}
