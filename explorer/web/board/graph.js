/** Where a state diagram's nodes, edges and labels go. */

import { TURN } from "./glyphs.js";

/** Places along an edge to try for its label, best first. */
const SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
const SAMPLES = 720;

const toward = (/** @type {number[]} */ [x, y], angle, distance) => [
  x + distance * Math.cos(angle),
  y + distance * Math.sin(angle),
];
const angleOf = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
const apart = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

function pointOn(cubic, t) {
  const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t ** 2 * (1 - t), t ** 3];
  return [0, 1].map((axis) => cubic.reduce((sum, point, n) => sum + weights[n] * point[axis], 0));
}

/** Points at equal distances round an ellipse, stretched until they touch the sides of its box. */
function ring(count, width, height) {
  const first = count <= 2 ? TURN / 2 : TURN * (0.75 - 0.5 / count);
  const flatness = count > 4 ? height / width : 1;
  const path = Array.from({ length: SAMPLES + 1 }, (_, n) => first + (n * TURN) / SAMPLES).map((angle) => [
    Math.cos(angle),
    Math.sin(angle) * flatness,
  ]);
  let length = 0;
  const along = path.map((point, n) => (length += apart(point, path[Math.max(n - 1, 0)])));
  const points = Array.from(
    { length: count },
    (_, n) => path[along.findIndex((at) => at > (n * length) / count - 1e-9)],
  );
  const stretched = (axis, side) => {
    const all = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...all), Math.max(...all)];
    return all.map((at) => side * (high - low < 0.01 ? 0.5 + 0.15 * axis : (at - low) / (high - low)));
  };
  const down = stretched(1, height);
  return stretched(0, width).map((x, n) => [x, down[n]]);
}

export class Graph {
  /** The end of the episode is one more node, if any action leads there. */
  constructor({ states, edges }, /** @type {number} */ width, /** @type {number} */ height) {
    const count = states.length + (edges.some((edge) => edge.to === states.length) ? 1 : 0);
    const loops = count > 2 && edges.some((edge) => edge.from === edge.to);
    const largest = Math.min(width, height) * (loops ? 0.095 : 0.125);
    this.width = width;
    this.height = height;
    this.radius = largest;
    // The radius sets the margin, which sets the spacing, which limits the radius.
    for (let round = 0; round < 3; round += 1) {
      const margin = this.radius * (loops ? 2.3 : 1.15) + 4;
      const side = count === 2 ? Math.max(margin, width * 0.2) : margin;
      const top = margin + (loops && count <= 4 ? this.radius * 1.2 : 0); // for the loops' labels
      this.nodes = ring(count, width - 2 * side, height - top - margin).map(([x, y]) => [x + side, y + top]);
      const gaps = this.nodes.slice(1).map((node, n) => apart(node, this.nodes[n]));
      this.radius = Math.min(largest, ...gaps.map((gap) => gap * (count > 20 ? 0.4 : 0.3)));
    }
    this.middle = count <= 2 ? null : [width / 2, height / 2];
    const pairOf = ({ from, to }) => `${Math.min(from, to)} ${Math.max(from, to)}`;
    const bundles = new Map();
    for (const edge of edges) bundles.set(pairOf(edge), [...(bundles.get(pairOf(edge)) ?? []), edge]);
    /** Each edge with the `points` of its cubic curve. Edges between the same two nodes fan out. */
    this.curves = [...bundles.values()].flatMap((bundle) =>
      bundle.map((edge, n) => {
        const offset = n - (bundle.length - 1) / 2;
        const points = edge.from === edge.to ? this.#loop(edge, offset) : this.#arc(edge, offset, bundle.length);
        return { ...edge, points };
      }),
    );
  }

  /**
   * Puts each label where it covers least of the nodes, their loops and the labels before it.
   * @param {{curve: any, halfWidth: number, halfHeight: number}[]} labels
   * @returns {any[]} the labels, with `x`, `y` and the area `covered`
   */
  place(labels) {
    const square = (/** @type {number[]} */ [x, y], half) => ({
      x,
      y,
      halfWidth: half * this.radius,
      halfHeight: half * this.radius,
    });
    const loops = this.curves.filter(({ from, to }) => from === to);
    const boxes = [
      ...this.nodes.map((node) => square(node, 0.85)),
      ...loops.map(({ from, points }) =>
        square(toward(this.nodes[from], angleOf(this.nodes[from], pointOn(points, 0.5)), 1.5 * this.radius), 0.4),
      ),
    ];
    const overlap = (a, b) =>
      Math.max(a.halfWidth + b.halfWidth - Math.abs(a.x - b.x), 0) *
      Math.max(a.halfHeight + b.halfHeight - Math.abs(a.y - b.y), 0);
    for (const label of labels) {
      const options = this.#spots(label).map(([across, down]) => {
        const x = Math.min(Math.max(across, label.halfWidth), this.width - label.halfWidth);
        const y = Math.min(Math.max(down, label.halfHeight), this.height - label.halfHeight);
        return { ...label, x, y, covered: boxes.reduce((sum, box) => sum + overlap(box, { ...label, x, y }), 0) };
      });
      boxes.push(options.reduce((best, option) => (option.covered < best.covered ? option : best)));
    }
    return boxes.filter((box) => box.curve);
  }

  /** On the curve or, failing that, touching it. A loop is small, so its label goes beside it if it can. */
  #spots({ curve: { from, to, points }, halfWidth, halfHeight }) {
    const on = SHARES.map((share) => pointOn(points, share));
    const beside = on.flatMap(([x, y]) => [
      [x, y - halfHeight],
      [x, y + halfHeight],
      [x + halfWidth, y],
      [x - halfWidth, y],
    ]);
    if (from !== to) return [...on, ...beside];
    const fromNode = (spot) => apart(spot, this.nodes[from]);
    return beside.sort((a, b) => fromNode(b) - fromNode(a));
  }

  #loop({ from }, offset) {
    const { radius, middle } = this;
    const node = this.nodes[from];
    const out = (middle ? angleOf(middle, node) : -TURN / 4) + offset * 1.3;
    return [
      toward(node, out - 0.45, radius),
      toward(node, out - 0.55, radius * 3),
      toward(node, out + 0.55, radius * 3),
      toward(node, out + 0.45, radius + 2),
    ];
  }

  #arc({ from, to }, offset, siblings) {
    const { radius, nodes } = this;
    const [start, end] = [nodes[from], nodes[to]];
    const [heading, length] = [angleOf(start, end), apart(start, end)];
    const sideways = (point) => apart(start, point) * Math.sin(angleOf(start, point) - heading);
    const inTheWay = (node) =>
      Math.max(apart(node, start), apart(node, end)) < length && Math.abs(sideways(node)) < radius * 1.3;
    const inward = nodes.some(inTheWay) ? Math.sign(sideways(this.middle)) * 0.85 : 0;
    const bend = inward + Math.sign(to - from) * offset * Math.min(0.8, 2 / siblings) * (inward ? 0.4 : 1);
    const [leave, arrive] = [heading + bend, heading + TURN / 2 - bend];
    const reach = Math.max(length / (inward ? 2 : 2.6), radius + 4);
    return [
      toward(start, leave, radius),
      toward(start, leave, reach),
      toward(end, arrive, reach),
      toward(end, arrive, radius + 2),
    ];
  }
}
