/** The colour scale beside the boards. */

import { significant } from "../core/numbers.js";
import { BLANK, shader } from "./colours.js";

/** @param {import("./colours.js").Scale} scale */
function ticks({ kind, limit, least }) {
  if (kind === "order") return [...new Set([1, Math.round((1 + limit) / 2), limit])];
  const middle = least ? 10 ** Math.round((Math.log10(least) + Math.log10(limit)) / 2) : limit / 2;
  const sizes = [middle, limit];
  return [0, ...sizes, ...(kind === "signed" ? sizes.map((size) => -size) : [])];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./colours.js").Scale} scale
 * @param {any} theme
 * @param {{x: number, y: number, height: number, text: number}} box it is about 4.2 `text` wide
 */
export function drawColourBar(context, scale, theme, { x, y, height, text }) {
  const { css } = theme.palettes[scale.kind];
  const [top, length, width] = [y + text * 0.7, height - text * 1.4, text * 0.9];
  const gradient = context.createLinearGradient(0, top + length, 0, top);
  for (let index = 0; index < BLANK; index += 1) gradient.addColorStop(index / (BLANK - 1), css[index]);
  context.fillStyle = gradient;
  context.fillRect(x, top, width, length);
  context.strokeStyle = theme.line;
  context.lineWidth = 1;
  context.strokeRect(x, top, width, length);
  context.font = `${text}px ${theme.font}`;
  context.textAlign = "left";
  context.textBaseline = "middle";
  context.fillStyle = theme.text;
  const shade = shader(scale);
  for (const value of ticks(scale)) {
    const label = significant(value, scale.kind === "order" ? 6 : Math.abs(value) < 1e-4 ? 1 : 3);
    context.fillText(label, x + width + text * 0.3, top + length * (1 - shade(value) / (BLANK - 1)), text * 3);
  }
}
