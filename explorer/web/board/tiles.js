/**
 * Fills a grid's pixels. Each mark is drawn once, kept as a list of pixels, and stamped wherever it is
 * needed, and a cell that has not changed is skipped. That keeps 30,000 cells at the display's rate.
 */

import { BLANK, FADED, INKS, shader } from "./colours.js";
import {
  drawExit,
  drawKind,
  drawOwnReward,
  drawPolicy,
  drawSettled,
  drawUnresolved,
  HUB,
  STAY,
  TINY,
} from "./glyphs.js";

const LETTERS = ".#XTGH";
const WALL = LETTERS.indexOf("#");
const FIRST_EXIT = LETTERS.indexOf("G");
const KIND_OF = new Uint8Array(128);
for (const [kind, letter] of [...LETTERS].entries()) KIND_OF[letter.charCodeAt(0)] = kind;

// A cell's marks as bits: its kind (3), action + 1 (3), best actions (5), then these.
const [CHANGED, SETTLED, UNRESOLVED, OWN, WHITE_INK] = [11, 12, 13, 14, 15].map((bit) => 1 << bit);

/** The latest tiles to be made. Boards side by side have one shape, and share their stamps. */
let latest = null;

export class Tiles {
  /** @type {Map<number, {offsets: Int32Array, colours: Uint32Array}>} */
  #stamps = new Map();
  /** @type {ImageData} */
  copy;

  /**
   * @param {{rows: number, columns: number, side: number, size: number, layout: string, theme: any}} shape
   *   `side` is a cell's side in the image's pixels, and `size` on screen
   */
  constructor(shape) {
    this.shape = shape;
    if (latest?.has(shape)) this.#stamps = latest.#stamps;
    latest = this;
    this.image = new ImageData(shape.columns * shape.side, shape.rows * shape.side);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.drawn = new Int32Array(shape.rows * shape.columns).fill(-1);
    /** Each cell's ink: 0 dark, 1 white. */
    this.inks = new Uint8Array(this.drawn.length);
    this.wedges = shape.layout === "wedges" ? wedgeMap(shape.side) : null;
  }

  has(shape) {
    return Object.entries(shape).every(([name, value]) => this.shape[name] === value);
  }

  /** @param {import("./picture.js").Picture} picture @param {number} top @param {number} left */
  paint(picture, top, left) {
    const { rows, columns, side, theme } = this.shape;
    const { letters, stateAt, board, shades, settled, unresolved, rewards, scale } = picture;
    const palette = theme.palettes[scale.kind];
    const shade = shader(scale);
    // Read once: an image's width is a call into the browser.
    const [{ width }, byOrder] = [this.image, scale.kind === "order"];
    if (palette !== this.palette) this.drawn.fill(-1);
    this.palette = palette;
    for (let row = 0, n = 0; row < rows; row += 1) {
      for (let column = 0; column < columns; column += 1, n += 1) {
        const cell = (top + row) * picture.columns + left + column;
        let marks = KIND_OF[letters[cell]];
        let colour = BLANK;
        const state = board && marks !== WALL ? stateAt[cell] : -1;
        if (state >= 0) {
          const hasSettled = settled[state] <= board.k;
          colour = shade(shades[state]);
          if (byOrder && !hasSettled && colour !== BLANK) colour += FADED;
          if (unresolved[state]) {
            marks |= UNRESOLVED;
          } else if (marks < FIRST_EXIT) {
            marks |= ((board.action[state] + 1) << 3) | (board.best[state] << 6);
            marks |= (board.changed?.[state] ? CHANGED : 0) | (hasSettled && !byOrder ? SETTLED : 0);
          }
        }
        if (rewards.size && rewards.has(cell)) marks |= OWN;
        this.inks[n] = marks & UNRESOLVED ? 0 : palette.ink[colour];
        if (this.inks[n]) marks |= WHITE_INK;
        const look = (colour << 16) | marks;
        const corner = row * side * width + column * side;
        if (this.wedges && state >= 0 && board.q) {
          const q = board.q.subarray(state * picture.actions, (state + 1) * picture.actions);
          this.#fillWedges(corner, width, q, palette, shade);
          this.drawn[n] = -1;
        } else if (look === this.drawn[n]) {
          continue;
        } else {
          this.#fill(corner, width, palette.pixels[colour]);
          this.drawn[n] = look;
        }
        stamp(this.pixels, corner, this.#stamps.get(marks) ?? this.#makeStamp(marks));
      }
    }
  }

  /**
   * @param {{x: number, y: number, action: number, ink: string}[]} arrows larger than a cell, by their centres
   * @param {number} largest an arrow's side, unless the image is narrower
   * @returns {ImageData} a copy of the image with these on it, so that unchanged cells can still be skipped
   */
  withArrows(arrows, largest) {
    const { width, height } = this.image;
    const side = Math.min(largest, width, height);
    this.copy ??= new ImageData(width, height);
    const pixels = new Uint32Array(this.copy.data.buffer);
    pixels.set(this.pixels);
    const start = (centre, length) => Math.min(Math.max(Math.round(centre - side / 2), 0), length - side);
    for (const { x, y, action, ink } of arrows) {
      const key = -1 - 2 * action - INKS.indexOf(ink);
      const arrow =
        this.#stamps.get(key) ??
        this.#record(key, side, (layer) =>
          layer(drawPolicy, { action, best: 1 << action, changed: false }, "alone", ink, action === STAY ? TINY : 24),
        );
      stamp(pixels, start(y, height) * width + start(x, width), arrow);
    }
    return this.copy;
  }

  #fill(corner, width, colour) {
    const { pixels } = this;
    const { side } = this.shape;
    for (let start = corner, y = 0; y < side; y += 1, start += width) {
      if (side > 24) pixels.fill(colour, start, start + side);
      else for (let at = start; at < start + side; at += 1) pixels[at] = colour;
    }
  }

  #colours = new Uint32Array(STAY + 1);

  #fillWedges(corner, width, q, palette, shade) {
    const { pixels } = this;
    const { side } = this.shape;
    const wedges = this.wedges[q.length > STAY ? 1 : 0];
    const colours = this.#colours;
    for (let action = 0; action < q.length; action += 1) colours[action] = palette.pixels[shade(q[action])];
    for (let y = 0, n = 0, start = corner; y < side; y += 1, start += width) {
      for (let x = 0; x < side; x += 1, n += 1) pixels[start + x] = colours[wedges[n]];
    }
  }

  /** Keeps, as a stamp, the pixels that `drawing` inks with layers drawn in a unit square. */
  #record(key, side, drawing) {
    const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
    drawing((draw, ...options) => {
      context.save();
      context.scale(side, side);
      draw(context, ...options);
      context.restore();
    });
    const tile = new Uint32Array(context.getImageData(0, 0, side, side).data.buffer);
    const inked = [];
    for (let n = 0; n < tile.length; n += 1) if (tile[n] >>> 24) inked.push(n);
    this.#stamps.set(key, {
      offsets: Int32Array.from(inked, (n) => Math.floor(n / side) * this.image.width + (n % side)),
      colours: Uint32Array.from(inked, (n) => tile[n]),
    });
    return this.#stamps.get(key);
  }

  #makeStamp(marks) {
    return this.#record(marks, this.shape.side, (layer) => drawMarks(layer, marks, this.shape));
  }
}

function drawMarks(layer, marks, { side, size, layout, theme }) {
  const [kind, best, ink] = [marks & 7, (marks >> 6) & 31, INKS[marks & WHITE_INK ? 1 : 0]];
  const policy = { action: ((marks >> 3) & 7) - 1, best, changed: Boolean(marks & CHANGED) };
  if (marks & UNRESOLVED) layer(drawUnresolved, layout, size, theme);
  if (layout === "wedges" && size >= 16 && best) layer(drawWedgeLines, size);
  layer(drawKind, LETTERS[kind], size, theme);
  if (kind >= FIRST_EXIT && size >= TINY) layer(drawExit, LETTERS[kind], layout, ink);
  if (best && (size >= TINY || policy.changed)) {
    layer(drawPolicy, size >= TINY ? policy : { ...policy, best: 0 }, size >= TINY ? layout : "alone", ink, size);
  }
  if (marks & SETTLED && (size >= TINY || kind === 0)) layer(drawSettled, size);
  if (marks & OWN && size < OWN_REWARD_WRITTEN) layer(drawOwnReward, ink);
  if (size >= 9 && kind !== WALL) layer(drawGridLines, Math.max(Math.round(side / size), 1) / side, theme);
}

function drawGridLines(context, line, theme) {
  context.fillStyle = theme.dark ? "rgb(0 0 0 / 45%)" : "rgb(60 70 90 / 20%)";
  context.fillRect(1 - line, 0, line, 1);
  context.fillRect(0, 1 - line, 1 - line, line);
}

function stamp(pixels, corner, { offsets, colours }) {
  for (let n = 0; n < offsets.length; n += 1) {
    const at = corner + offsets[n];
    const over = colours[n];
    const under = pixels[at];
    const cover = (over >>> 24) + (over >>> 31);
    // Red and blue are blended in one multiplication, and green in another.
    const outer = (Math.imul(over & 0xff00ff, cover) + Math.imul(under & 0xff00ff, 256 - cover)) >>> 8;
    const inner = (Math.imul(over & 0xff00, cover) + Math.imul(under & 0xff00, 256 - cover)) >>> 8;
    pixels[at] = 0xff000000 | (outer & 0xff00ff) | (inner & 0xff00);
  }
}

/** From this size, a cell's own reward is written out. */
export const OWN_REWARD_WRITTEN = 52;

/** The action that each pixel of a cell belongs to: without staying, and with it. */
function wedgeMap(side) {
  return [0, HUB].map((hub) =>
    Uint8Array.from({ length: side * side }, (_, n) => {
      const [x, y] = [((n % side) + 0.5) / side - 0.5, (Math.floor(n / side) + 0.5) / side - 0.5];
      if (Math.hypot(x, y) < hub) return STAY;
      return Math.abs(x) > Math.abs(y) ? (x > 0 ? 1 : 3) : y > 0 ? 2 : 0;
    }),
  );
}

function drawWedgeLines(context, size) {
  context.strokeStyle = "rgb(128 134 146 / 55%)";
  context.lineWidth = 1 / size;
  context.beginPath();
  for (const x of [-0.5, 0.5]) {
    for (const y of [-0.5, 0.5]) {
      context.moveTo(0.5 + x, 0.5 + y);
      context.lineTo(0.5 + x * HUB * Math.SQRT2, 0.5 + y * HUB * Math.SQRT2);
    }
  }
  context.stroke();
}
