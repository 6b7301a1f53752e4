/** Where a state diagram's edge labels go: each on or near its edge, clear of nodes and of the others. */

import { TURN } from "./glyphs.js";
import { pointOn } from "./graph.js";

/** Places along an edge to try, best first. */
const SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
const DIRECTIONS = Array.from({ length: 8 }, (_, n) => [Math.cos((n * TURN) / 8), Math.sin((n * TURN) / 8)]);
const ROUNDS = 3;
/** What a spot costs, in pixels of distance from its edge. */
const COSTS = { overlap: 1000, ownEdge: 5, edge: 12, arrowhead: 40, offCentre: 30 };

/** @typedef {{x: number, y: number, halfWidth: number, halfHeight: number}} Box */

const overlap = (/** @type {Box} */ a, /** @type {Box} */ b) =>
  Math.max(a.halfWidth + b.halfWidth - Math.abs(a.x - b.x), 0) *
  Math.max(a.halfHeight + b.halfHeight - Math.abs(a.y - b.y), 0);

/** On the curve, touching it, or further off. Each spot has the point of the curve that it belongs to. */
function spotsFor({ curve, halfWidth, halfHeight }, { width, height }) {
  const inside = (at, half, length) => Math.min(Math.max(at, half), length - half);
  return SHARES.flatMap((share) => {
    const anchor = pointOn(curve.points, share);
    const around = [4, 18, 36].flatMap((gap) =>
      DIRECTIONS.map(([x, y]) => [Math.round(x) * halfWidth + x * gap, Math.round(y) * halfHeight + y * gap]),
    );
    // A loop is too small to carry its label.
    return [...(curve.from === curve.to ? [] : [[0, 0]]), ...around].map(([across, down]) => {
      const [x, y] = [inside(anchor[0] + across, halfWidth, width), inside(anchor[1] + down, halfHeight, height)];
      const cost = 0.6 * Math.hypot(x - anchor[0], y - anchor[1]) + COSTS.offCentre * Math.abs(share - 0.5);
      return { x, y, halfWidth, halfHeight, anchor, cost };
    });
  }).sort((a, b) => a.cost - b.cost);
}

/**
 * @param {import("./graph.js").Graph} graph
 * @param {{curve: any, halfWidth: number, halfHeight: number}[]} labels
 * @returns {any[]} those that found a free spot, with `x`, `y` and `anchor`
 */
export function placeLabels(graph, labels) {
  const nodes = graph.nodes.map(([x, y], n) => ({
    x,
    y,
    halfWidth: graph.halfWidths[n] * 0.92,
    halfHeight: graph.radius * 0.92,
  }));
  const marks = graph.curves.flatMap((curve) =>
    Array.from({ length: 14 }, (_, n) => {
      const [x, y] = pointOn(curve.points, (n + 1) / 14);
      return { curve, x, y, cost: n >= 12 || curve.from === curve.to ? COSTS.arrowhead : COSTS.edge };
    }),
  );
  const choices = labels.map((label) =>
    spotsFor(label, graph).filter((spot) => !nodes.some((node) => overlap(node, spot))),
  );
  for (const [n, { curve }] of labels.entries()) {
    for (const spot of choices[n]) {
      for (const { x, y, cost, curve: crossed } of marks) {
        const price = crossed === curve && cost === COSTS.edge ? COSTS.ownEdge : cost;
        if (Math.abs(x - spot.x) < spot.halfWidth && Math.abs(y - spot.y) < spot.halfHeight) spot.cost += price;
      }
    }
    choices[n].sort((a, b) => a.cost - b.cost);
  }
  const placed = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const [n, spots] of choices.entries()) {
      let least = Number.POSITIVE_INFINITY;
      for (const spot of spots) {
        if (spot.cost >= least) break;
        const covered = placed.reduce((sum, other, m) => sum + (m === n ? 0 : overlap(other, spot)), 0);
        const cost = spot.cost + (covered && COSTS.overlap + covered);
        if (cost < least) [least, placed[n]] = [cost, spot];
      }
    }
  }
  const isFree = (n) => placed[n] && !placed.slice(0, n).some((other) => overlap(other, placed[n]));
  return labels.flatMap((label, n) => (isFree(n) ? [{ ...label, ...placed[n] }] : []));
}
