/** Chooses how a problem is drawn. */

import { DiagramPainter } from "./diagram.js";
import { GridPainter } from "./grid.js";

/**
 * @param {any} outline
 * @param {HTMLCanvasElement} canvas
 * @param {GridPainter | DiagramPainter} [current] kept if it is of the right kind
 */
export function painterFor(outline, canvas, current) {
  const Painter = outline.states ? DiagramPainter : GridPainter;
  return current instanceof Painter ? current : new Painter(canvas);
}
