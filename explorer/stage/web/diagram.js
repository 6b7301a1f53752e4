/** Draws a typed MDP as a state diagram: values on the nodes, the chosen actions bold. */

import { BLANK, CHANGED, FADED, INKS, MARKER, SETTLED, shader } from "./colours.js";
import { plain, say } from "./dom.js";
import { TURN } from "./glyphs.js";
import { fitted } from "./numbers.js";

/** With more edges than this, only the inspected state's are labelled. */
const ALL_LABELLED = 12;

export class DiagramPainter {
  sampling = 1;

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
    this.#arrange(outline, width, height);
    const curves = this.#curves(outline.edges);
    for (const curve of curves) this.#edge(picture, curve);
    for (const state of this.nodes.keys()) this.#node(picture, state);
    for (const curve of curves) {
      if (curves.length <= ALL_LABELLED || curve.from === picture.inspected) this.#label(picture, curve, width, height);
    }
  }

  get size() {
    return 2 * this.radius;
  }

  cellAt(x, y) {
    const near = ([across, down]) => Math.hypot(across - x, down - y) <= this.radius + 4;
    return this.nodes.slice(0, this.states).findIndex(near);
  }

  centreOf(state) {
    return this.nodes[state];
  }

  /** Nodes go round an ellipse. The end of the episode is one more node, if any action leads there. */
  #arrange({ states, edges }, width, height) {
    this.states = states.length;
    const count = states.length + (edges.some((edge) => edge.to === states.length) ? 1 : 0);
    const least = Math.min(width, height);
    this.radius = Math.min(least * 0.125, (width + height) / (2.2 * count + 4));
    this.text = Math.min(Math.max(least * 0.045, 12), 24);
    const loops = edges.some((edge) => edge.from === edge.to);
    const margin = this.radius * (loops && count > 2 ? 2.3 : 1.15) + 4;
    const first = count <= 2 ? TURN / 2 : TURN * (0.75 - 0.5 / count);
    const points = Array.from({ length: count }, (_, n) => [
      Math.cos(first + (n * TURN) / count),
      Math.sin(first + (n * TURN) / count),
    ]);
    const spread = (axis, length, inset) => {
      const along = points.map((point) => point[axis]);
      const [low, high] = [Math.min(...along), Math.max(...along)];
      return along.map((at) =>
        high - low < 0.01 ? length * (axis ? 0.62 : 0.5) : inset + ((at - low) / (high - low)) * (length - 2 * inset),
      );
    };
    const down = spread(1, height, margin);
    this.nodes = spread(0, width, count === 2 ? Math.max(margin, width * 0.2) : margin).map((x, n) => [x, down[n]]);
    this.middle = count <= 2 ? null : [width / 2, height / 2];
  }

  /** Each edge as a cubic curve. Edges between the same two nodes fan out. */
  #curves(edges) {
    const pairOf = ({ from, to }) => `${Math.min(from, to)} ${Math.max(from, to)}`;
    const bundles = new Map();
    for (const edge of edges) bundles.set(pairOf(edge), [...(bundles.get(pairOf(edge)) ?? []), edge]);
    const toward = ([x, y], angle, distance) => [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
    const angleOf = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
    const { radius } = this;
    return [...bundles.values()].flatMap((bundle) =>
      bundle.map((edge, n) => {
        const [start, end] = [this.nodes[edge.from], this.nodes[edge.to]];
        const offset = n - (bundle.length - 1) / 2;
        if (edge.from === edge.to) {
          const out = (this.middle ? angleOf(this.middle, start) : -TURN / 4) + offset * 1.3;
          const reach = radius * (this.middle ? 3 : 3.8);
          const points = [
            [-0.45, radius],
            [-0.55, reach],
            [0.55, reach],
            [0.45, radius + 2],
          ];
          return { ...edge, share: 0.5, points: points.map(([turn, distance]) => toward(start, out + turn, distance)) };
        }
        const bend = Math.sign(edge.to - edge.from) * offset * Math.min(0.8, 2 / bundle.length);
        const [leave, arrive] = [angleOf(start, end) + bend, angleOf(end, start) - bend];
        const reach = Math.hypot(end[0] - start[0], end[1] - start[1]) / 2.6;
        const points = [
          toward(start, leave, radius),
          toward(start, leave, reach),
          toward(end, arrive, reach),
          toward(end, arrive, radius + 2),
        ];
        return {
          ...edge,
          points,
          share: 0.5 + 0.22 * Math.sign(edge.to - edge.from) * Math.max(-1, Math.min(offset, 1)),
        };
      }),
    );
  }

  #edge({ board, theme }, { from, action, points }) {
    const { context } = this;
    const taken = board?.action[from] === action;
    const tied = board && (board.best[from] >> action) & 1;
    const width = Math.max(this.radius * (taken ? 0.12 : tied ? 0.07 : 0.035), taken ? 2 : 1);
    const [, , [controlX, controlY], [tipX, tipY]] = points;
    const angle = Math.atan2(tipY - controlY, tipX - controlX);
    const back = (length, turn = 0) => [tipX - length * Math.cos(angle + turn), tipY - length * Math.sin(angle + turn)];
    const head = 7 + 2.4 * width;
    context.beginPath();
    context.moveTo(...points[0]);
    context.bezierCurveTo(...points[1], ...points[2], ...back(head * 0.8));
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
    for (const point of [[tipX, tipY], back(head, 0.42), back(head, -0.42)]) context.lineTo(...point);
    context.fill();
    context.globalAlpha = 1;
  }

  #node(picture, state) {
    const { context, radius } = this;
    const { board, theme, scale, shades, settled, outline } = picture;
    const [x, y] = this.nodes[state];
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

  #label({ board, theme, actions }, { from, action, name, detail, points, share }, width, height) {
    const { context, text } = this;
    const weights = [(1 - share) ** 3, 3 * share * (1 - share) ** 2, 3 * share ** 2 * (1 - share), share ** 3];
    const [across, down] = [0, 1].map((axis) => points.reduce((sum, point, n) => sum + weights[n] * point[axis], 0));
    const lines = [name, board?.q ? `q = ${fitted(board.q[from * actions + action], 3)}` : detail];
    const taken = board?.action[from] === action;
    context.font = `700 ${text}px ${theme.font}`;
    const half = Math.min(Math.max(...lines.map((line) => context.measureText(line).width)), width / 3) / 2 + 3;
    const [x, y] = [
      Math.min(Math.max(across, half), width - half),
      Math.min(Math.max(down, text * 1.1), height - text * 1.1),
    ];
    context.fillStyle = theme.background;
    context.beginPath();
    context.roundRect(x - half, y - text * 1.1, 2 * half, text * 2.2, 5);
    context.fill();
    context.fillStyle = theme.text;
    for (const [n, line] of lines.entries()) {
      context.font = `${taken && n === 0 ? 700 : 400} ${text}px ${theme.font}`;
      context.fillText(line, x, y + (n - 0.5) * text * 1.05, 2 * half - 4);
    }
  }
}
