/** The boards as one picture, drawn by the same code as the page. */

import { h, plain, say } from "../core/dom.js";
import { fromBase64 } from "../core/packet.js";
import { shownAlgorithms } from "../core/store.js";
import { drawColourBar } from "./colourbar.js";
import { painterFor } from "./painters.js";
import { pictureOf } from "./picture.js";

export class Slide {
  #painters = {};

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.canvas = h("canvas", { width, height });
    this.context = this.canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  }

  /**
   * @param {import("../core/store.js").State} state
   * @param {string} remark such as how the iterations were thinned
   * @returns {Blob} a PNG
   */
  draw(state, remark = "") {
    const { context } = this;
    const { width, height } = this.canvas;
    const { scene, frame, theme, workspace } = state;
    const em = width / 60;
    const write = (html, x, y, size, weight, most) => {
      context.font = `${weight} ${size * em}px ${theme.font}`;
      context.fillStyle = theme.text;
      context.textAlign = "center";
      context.textBaseline = "middle";
      context.fillText(plain(html), x, y, most);
    };
    context.fillStyle = theme.background;
    context.fillRect(0, 0, width, height);

    const algorithms = shownAlgorithms(state);
    const column = (width - 6 * em) / algorithms.length;
    const room = { width: column - em, height: height - 11.5 * em, ratio: 1 };
    const remarks = [remark];
    let [top, bottom, right] = [0, 0, 0];
    for (const [n, algorithm] of algorithms.entries()) {
      const painter = painterFor(
        workspace.outline,
        this.#painters[algorithm]?.canvas ?? h("canvas"),
        this.#painters[algorithm],
      );
      this.#painters[algorithm] = painter;
      painter.draw(pictureOf({ ...state, pointer: null }, algorithm), room);
      const [across, down] = [painter.canvas.style.width, painter.canvas.style.height].map(Number.parseFloat);
      const middle = em + (n + 0.5) * column;
      [top, bottom, right] = [Math.round((height - down) / 2 + em), (height + down) / 2 + em, middle + across / 2];
      context.drawImage(painter.canvas, Math.round(middle - across / 2), top, across, down);
      context.strokeStyle = theme.line;
      if (!workspace.outline.states)
        context.strokeRect(Math.round(middle - across / 2) - 0.5, top - 0.5, across + 1, down + 1);
      const board = frame.boards[algorithm];
      const { title, milestones } = scene.boards[algorithm];
      const reached = milestones.filter(({ k }) => k !== null && k <= board.k).map(({ text }) => text);
      write(title, middle, top - 1.3 * em, 1.3, 700, room.width);
      write(say("error", { error: board.error }), middle, bottom + 1.2 * em, 1.1, 600, room.width);
      write(board.note || reached.join(" · "), middle, bottom + 2.6 * em, 0.9, 400, room.width);
      remarks[1] = painter.sampling > 1 ? say("slide_sampled", { side: painter.sampling }) : "";
    }
    const barHeight = Math.max(bottom - top, 8 * em);
    drawColourBar(context, scene.scale, theme, {
      x: right + em,
      y: (top + bottom - barHeight) / 2,
      height: barHeight,
      text: em * 0.9,
    });
    write(
      `${say(`mode_${scene.mode}`)} · k = ${frame.at.k}`,
      width / 2,
      Math.max(top - 4.2 * em, 2 * em),
      1.7,
      700,
      width,
    );
    write(remarks.filter(Boolean).join(" · "), width / 2, height - 0.9 * em, 0.75, 400, width);
    // toBlob waits for the browser to be idle, which can take a second.
    return new Blob([fromBase64(this.canvas.toDataURL("image/png").split(",")[1])]);
  }
}
