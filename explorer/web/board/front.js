/** The front: one outline round the cells that have settled, made of a piece for each cell along it. */

import { INKS, SETTLED } from "./colours.js";
import { isState } from "./kinds.js";

/** The eight neighbours, clockwise from above. Each has a bit in a piece. */
const DOWN = [-1, -1, 0, 1, 1, 1, 0, -1];
const ACROSS = [0, 1, 1, 1, 0, -1, -1, -1];
const [OUTSIDE, SETTLED_CELL, BORDERING_WALL] = [0, 1, 2];

/**
 * Walls beside a settled cell count as inside, or the outline would trace every corridor of a maze.
 * @param {import("./picture.js").Picture} picture
 * @param {boolean} fromAfar leaves out lone cells that are right by luck, which on a tiny board are only specks
 * @returns {Uint8Array} for each cell inside, the bits of its neighbours that are not
 */
export function frontOf({ rows, columns, kindAt, stateAt, settled, board }, fromAfar) {
  const stride = columns + 2;
  const around = Int32Array.from(DOWN, (down, n) => down * stride + ACROSS[n]);
  const inside = new Uint8Array((rows + 2) * stride);
  const eachCell = (visit) => {
    for (let row = 0, cell = 0; row < rows; row += 1) {
      for (let at = (row + 1) * stride + 1, end = at + columns; at < end; at += 1, cell += 1) visit(cell, at);
    }
  };
  eachCell((cell, at) => {
    if (stateAt[cell] >= 0 && settled[stateAt[cell]] <= board.k) inside[at] = SETTLED_CELL;
  });
  const alone = [];
  eachCell((_, at) => {
    if (!fromAfar || !inside[at]) return;
    let neighbours = 0;
    for (let n = 0; n < 8; n += 1) neighbours += inside[at + around[n]];
    if (neighbours < 2) alone.push(at);
  });
  for (const at of alone) inside[at] = OUTSIDE;
  eachCell((cell, at) => {
    if (isState(kindAt[cell])) return;
    for (let n = 0; n < 8 && !inside[at]; n += 1) {
      if (inside[at + around[n]] === SETTLED_CELL) inside[at] = BORDERING_WALL;
    }
  });
  const pieces = new Uint8Array(rows * columns);
  eachCell((cell, at) => {
    if (inside[at] === OUTSIDE) return;
    for (let n = 0; n < 8; n += 1) if (inside[at + around[n]] === OUTSIDE) pieces[cell] |= 1 << n;
  });
  return pieces;
}

/** @param {CanvasRenderingContext2D} context in a unit square @param {number} piece @param {number} size */
export function drawFront(context, piece, size) {
  const band = Math.min(Math.max(Math.round(size * 0.06), 2), 6) / size;
  const bands =
    size < 12
      ? [[SETTLED, band]]
      : [
          [INKS[1], band + 1 / size],
          [SETTLED, band],
        ];
  for (const [colour, width] of /** @type {[string, number][]} */ (bands)) {
    context.fillStyle = colour;
    const [start, length] = [(by) => (by > 0 ? 1 - width : 0), (by) => (by ? width : 1)];
    for (const [n, down] of DOWN.entries()) {
      if ((piece >> n) & 1) context.fillRect(start(ACROSS[n]), start(down), length(ACROSS[n]), length(down));
    }
  }
}
