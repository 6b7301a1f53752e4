/** A map that is about to be opened, drawn as a board. */

import { themeAt } from "./colours.js";
import { h } from "./dom.js";
import { painterFor } from "./painters.js";
import { pictureOf } from "./picture.js";

export class Preview {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.canvas = h("canvas", { role: "img" });
    this.element = h(".preview", { "data-testid": "preview" }, this.canvas);
    parent.append(this.element);
  }

  update({ data: { outline, label } }) {
    const state = { desk: { outline }, view: {}, pending: [], theme: themeAt(this.element) };
    const room = {
      width: this.element.clientWidth || 320,
      height: Math.min(260, (outline.rows ?? 5) * 64),
      ratio: devicePixelRatio,
    };
    this.painter = painterFor(outline, this.canvas, this.painter);
    this.painter.draw(pictureOf(state, ""), room);
    this.canvas.ariaLabel = label;
    this.element.dataset.map = outline.map;
  }

  close() {
    this.element.remove();
  }
}
