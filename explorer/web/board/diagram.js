/** Draws a typed MDP as a state diagram: values on the nodes, the chosen actions bold. */

import { plain, say } from "../core/dom.js";
import { fitted } from "../core/numbers.js";
import { BLANK, CHANGED, FADED, INKS, MARKER, SETTLED, shader } from "./colours.js";
import { TURN } from "./glyphs.js";
import { Graph } from "./graph.js";

const MOST_LABELS = 24;
const SMALLEST_TEXT = 12;

export class DiagramPainter {
  sampling = 1;
  #arrangedFor = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
  }

  /** @param {import("./picture.js").Picture} picture */
  draw(picture, { width: roomWidth, height, ratio }) {
    const { context, canvas } = this;
    const { outline, theme } = picture;
    const width = Math.min(roomWidth, height * 1.9);
    Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    context.scale(ratio, ratio);
    context.fillStyle = theme.background;
    context.fillRect(0, 0, width + 1, height + 1);
    context.textAlign = "center";
    context.textBaseline = "middle";
    const inputs = [outline, width, height, theme, picture.inspected];
    if (inputs.some((input, n) => input !== this.#arrangedFor[n])) {
      this.#arrangedFor = inputs;
      this.states = outline.states.length;
      this.graph = new Graph(outline, width, height);
      this.labels = this.#labels(picture);
    }
    for (const curve of this.graph.curves) this.#edge(picture, curve);
    for (const state of this.graph.nodes.keys()) this.#node(picture, state);
    for (const label of this.labels) this.#label(picture, label);
  }

  get size() {
    return 2 * this.graph.radius;
  }

  cellAt(x, y) {
    const near = ([across, down]) => Math.hypot(across - x, down - y) <= this.graph.radius + 4;
    return this.graph.nodes.slice(0, this.states).findIndex(near);
  }

  centreOf(state) {
    return this.graph.nodes[state];
  }

  #edge({ board, theme }, { from, action, points }) {
    const { context } = this;
    const taken = board?.action[from] === action;
    const tied = board && (board.best[from] >> action) & 1;
    const width = Math.max(this.graph.radius * (taken ? 0.12 : tied ? 0.07 : 0.035), taken ? 2 : 1);
    const [, , [controlX, controlY], [tipX, tipY]] = points;
    const angle = Math.atan2(tipY - controlY, tipX - controlX);
    /** @returns {[number, number]} */
    const back = (length, turn = 0) => [tipX - length * Math.cos(angle + turn), tipY - length * Math.sin(angle + turn)];
    const head = Math.min(7 + 2.4 * width, this.graph.radius * 0.8);
    context.beginPath();
    context.moveTo(points[0][0], points[0][1]);
    context.bezierCurveTo(points[1][0], points[1][1], controlX, controlY, ...back(head * 0.8));
    if (taken && board.changed?.[from]) {
      context.strokeStyle = theme.dark ? "#8a7400" : CHANGED;
      context.lineWidth = width * 3;
      context.stroke();
    }
    context.globalAlpha = taken ? 1 : tied ? 0.6 : 0.35;
    context.strokeStyle = context.fillStyle = theme.text;
    context.lineWidth = width;
    context.stroke();
    context.beginPath();
    for (const point of [back(0), back(head, 0.42), back(head, -0.42)]) context.lineTo(...point);
    context.fill();
    context.globalAlpha = 1;
  }

  #node(picture, state) {
    const { context } = this;
    const { radius, nodes } = this.graph;
    const { board, theme, scale, shades, settled, outline } = picture;
    const [x, y] = nodes[state];
    const isEnd = state === this.states;
    const known = board && !isEnd;
    const hasSettled = known && settled[state] <= board.k;
    let colour = known ? shader(scale)(shades[state]) : BLANK;
    if (known && scale.kind === "order" && !hasSettled && colour !== BLANK) colour += FADED;
    const palette = theme.palettes[scale.kind];
    context.beginPath();
    if (isEnd) context.roundRect(x - radius * 0.85, y - radius * 0.7, radius * 1.7, radius * 1.4, radius / 4);
    else context.arc(x, y, radius, 0, TURN);
    context.fillStyle = palette.css[colour];
    context.fill();
    const marked = state === picture.inspected || state === picture.cursor;
    const read = !marked && picture.reads.includes(state);
    context.setLineDash(read ? [7, 4] : []);
    context.strokeStyle = marked ? MARKER : theme.text;
    context.lineWidth = marked || read ? 3.5 : 1.5;
    context.stroke();
    context.setLineDash([]);
    context.fillStyle = INKS[palette.ink[colour]];
    const numbered = known && radius >= 15 && !Number.isNaN(shades[state]);
    context.font = `${isEnd ? 400 : 600} ${Math.max(radius * 0.46, 9)}px ${theme.font}`;
    context.fillText(
      isEnd ? plain(say("end")) : outline.states[state],
      x,
      y - (numbered ? radius * 0.34 : 0),
      radius * 1.6,
    );
    context.font = `700 ${radius * 0.56}px ${theme.font}`;
    if (numbered) context.fillText(fitted(shades[state], 3), x, y + radius * 0.27, radius * 1.7);
    if (!hasSettled) return;
    context.beginPath();
    context.arc(x + radius * 0.74, y - radius * 0.74, radius * 0.24, 0, TURN);
    context.fillStyle = SETTLED;
    context.fill();
    context.fillStyle = INKS[1];
    context.font = `700 ${radius * 0.34}px ${theme.font}`;
    context.fillText("✓", x + radius * 0.74, y - radius * 0.72);
  }

  /** The fullest labelling that fits: every edge in full, every edge by name, or the inspected state's edges. */
  #labels({ theme, inspected }) {
    const { context, graph } = this;
    const largest = Math.min(Math.max(Math.min(graph.width, graph.height) * 0.045, SMALLEST_TEXT), 24);
    const widthOf = (line) => Math.min(context.measureText(line).width, graph.width / 3);
    const own = graph.curves.filter((curve) => curve.from === inspected).slice(0, MOST_LABELS);
    let labels = [];
    for (const curves of graph.curves.length <= MOST_LABELS ? [graph.curves, own] : [own]) {
      for (const [text, count] of [
        [largest, 2],
        [(largest + SMALLEST_TEXT) / 2, 2],
        [SMALLEST_TEXT, 2],
        [SMALLEST_TEXT, 1],
      ]) {
        context.font = `700 ${text}px ${theme.font}`;
        const sized = curves.map((curve) => {
          const lines = count === 1 ? [curve.name] : [curve.name, curve.detail, "q = −0.00"];
          return {
            curve,
            text,
            count,
            halfWidth: Math.max(...lines.map(widthOf)) / 2 + 3,
            halfHeight: text * 0.55 * count,
          };
        });
        labels = graph.place(sized).filter((label) => !label.covered);
        if (labels.length === curves.length) return labels;
      }
    }
    return labels;
  }

  #label(
    { board, theme, actions },
    { curve: { from, action, name, detail }, text, count, x, y, halfWidth, halfHeight },
  ) {
    const { context } = this;
    const lines = [name, board?.q ? `q = ${fitted(board.q[from * actions + action], 3)}` : detail];
    const taken = board?.action[from] === action;
    context.fillStyle = theme.background;
    context.beginPath();
    context.roundRect(x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight, 5);
    context.fill();
    context.fillStyle = theme.text;
    for (const [n, line] of lines.slice(0, count).entries()) {
      context.font = `${taken && n === 0 ? 700 : 400} ${text}px ${theme.font}`;
      context.fillText(line, x, y + (n - (count - 1) / 2) * text * 1.05, 2 * halfWidth - 4);
    }
  }
}
