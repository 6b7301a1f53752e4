/** Draws a gridworld on a canvas: tiles first, then numbers and the inspector's marks. */

import { fitted } from "../core/numbers.js";
import { INKS, MARKER, shader, TARGET } from "./colours.js";
import { TINY, TURN } from "./glyphs.js";
import { OWN_REWARD_WRITTEN, Tiles } from "./tiles.js";

const NUMBERED = 34;
const WEDGES_NUMBERED = 84;
const LARGEST = 260;
/** Where cells are too small for arrows, one cell in each block of about this many pixels shows its own. */
const SAMPLE_BLOCK = 15;
const [WALL, GOAL, HOLE, PLAIN_TARGET] = [..."#GHT"].map((letter) => letter.charCodeAt(0));
const WEDGE_CENTRES = [
  [0.5, 0.2],
  [0.81, 0.5],
  [0.5, 0.81],
  [0.19, 0.5],
  [0.5, 0.5],
];

export class GridPainter {
  /** The side of the blocks in which only one arrow is shown; 1 when every cell has its arrow. */
  sampling = 1;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
  }

  /**
   * @param {import("./picture.js").Picture} picture
   * @param {{width: number, height: number, ratio: number}} room in screen pixels, and image pixels for each
   * @param {{top: number, left: number, rows: number, columns: number}} part of the world to draw
   */
  draw(picture, room, part = { top: 0, left: 0, rows: picture.rows, columns: picture.columns }) {
    this.part = part;
    this.worldColumns = picture.columns;
    this.#fit(picture, room);
    this.tiles.paint(picture, part.top, part.left);
    const { context } = this;
    const { side, size, layout } = this.tiles.shape;
    // An even spacing would meet only the walls, or only the junctions, of a maze.
    this.sampling = size < TINY ? Math.round(SAMPLE_BLOCK / size) | 1 : 1;
    const sampled = picture.board && this.sampling > 1;
    context.putImageData(sampled ? this.#withSampledArrows(picture) : this.tiles.image, 0, 0);
    context.save();
    context.scale(side / size, side / size);
    context.textAlign = "center";
    context.textBaseline = "middle";
    if (picture.board && layout === "numbered") this.#numbers(picture);
    if (picture.board?.q && size >= WEDGES_NUMBERED) this.#wedgeNumbers(picture);
    if (size >= OWN_REWARD_WRITTEN) this.#rewards(picture);
    if (size < 20) this.#targetRings(picture);
    this.#inspection(picture);
    context.restore();
  }

  /** A cell's side on screen. */
  get size() {
    return this.tiles.shape.size;
  }

  /** @returns {number} the cell at a point of the canvas, or −1 */
  cellAt(x, y) {
    const [row, column] = [Math.floor(y / this.size), Math.floor(x / this.size)];
    const inside = row >= 0 && row < this.part.rows && column >= 0 && column < this.part.columns;
    return inside ? row * this.worldColumns + column : -1;
  }

  /** @returns {[number, number]} */
  centreOf(cell) {
    const [row, column] = [
      Math.floor(cell / this.worldColumns) - this.part.top,
      (cell % this.worldColumns) - this.part.left,
    ];
    return [(column + 0.5) * this.size, (row + 0.5) * this.size];
  }

  #fit({ mode, theme }, { width, height, ratio }) {
    const { rows, columns } = this.part;
    const roomy = Math.max(Math.min(width / columns, height / rows, LARGEST), 0.5);
    // Whole pixels are sharp. For small cells they would waste too much room, so those are scaled down.
    const side = roomy * ratio >= 14 ? Math.floor(roomy * ratio) : Math.ceil(roomy * ratio);
    const size = Math.min(side / ratio, roomy);
    const layout = mode === "q" ? "wedges" : size >= NUMBERED ? "numbered" : "alone";
    const shape = { rows, columns, side, size, layout, theme };
    if (this.tiles?.has(shape)) return;
    this.tiles = new Tiles(shape);
    Object.assign(this.canvas, { width: columns * side, height: rows * side });
    Object.assign(this.canvas.style, { width: `${columns * size}px`, height: `${rows * size}px` });
  }

  /** Calls back with each drawn cell that has a state, its state, its centre and its ink. */
  #eachState({ letters, stateAt, columns }, visit, every = 1) {
    const { top, left, rows, columns: across } = this.part;
    const first = (count) => Math.min(Math.floor(every / 2), Math.floor(count / 2));
    for (let row = first(rows); row < rows; row += every) {
      for (let column = first(across); column < across; column += every) {
        const cell = (top + row) * columns + left + column;
        if (letters[cell] === WALL || stateAt[cell] < 0) continue;
        visit(cell, stateAt[cell], this.centreOf(cell), INKS[this.tiles.inks[row * across + column]]);
      }
    }
  }

  #numbers(picture) {
    const { context, size } = this;
    const [decimals, characters, height] = size >= 84 ? [3, 7, 0.21] : size >= 46 ? [2, 6, 0.265] : [1, 5, 0.31];
    context.font = `600 ${size * height}px ${picture.theme.font}`;
    this.#eachState(picture, (_, state, [x, y], ink) => {
      const value = picture.shades[state];
      context.fillStyle = ink;
      if (!Number.isNaN(value)) context.fillText(fitted(value, decimals, characters), x, y + size * 0.285, size * 0.8);
    });
  }

  #wedgeNumbers(picture) {
    const { context, size } = this;
    const { board, actions, scale, theme, letters } = picture;
    const shade = shader(scale);
    context.font = `600 ${size * 0.125}px ${theme.font}`;
    this.#eachState(picture, (cell, state, [x, y]) => {
      const ends = letters[cell] === GOAL || letters[cell] === HOLE;
      for (let action = 0; action < actions; action += 1) {
        if (ends && action !== 2) continue;
        const q = board.q[state * actions + action];
        const [across, down] = WEDGE_CENTRES[action];
        context.fillStyle = INKS[theme.palettes[scale.kind].ink[shade(q)]];
        context.fillText(fitted(q, 2, 5), x + (across - 0.5) * size * 0.93, y + (down - 0.5) * size, size * 0.25);
      }
    });
  }

  #rewards({ rewards, theme }) {
    const { context, size } = this;
    const height = Math.min(size * 0.19, 22);
    context.font = `700 ${height}px ${theme.font}`;
    for (const [cell, reward] of rewards) {
      const [x, y] = this.centreOf(cell).map((centre) => centre - size / 2);
      const text = (reward > 0 ? "+" : "") + fitted(reward, 2, 4);
      const width = Math.min(context.measureText(text).width + 4, size * 0.42);
      context.fillStyle = INKS[0];
      context.fillRect(x, y, width, height * 1.15);
      context.fillStyle = INKS[1];
      context.fillText(text, x + width / 2, y + height * 0.62, width - 2);
    }
  }

  /** @returns {ImageData} the tiles, with one arrow for each block of cells */
  #withSampledArrows(picture) {
    const { board, unresolved, letters } = picture;
    const { side, size } = this.tiles.shape;
    const arrows = [];
    const collect = (cell, state, [x, y], ink) => {
      const action = board.action[state];
      if (unresolved[state] || action < 0 || letters[cell] === GOAL || letters[cell] === HOLE) return;
      arrows.push({ x: (x * side) / size, y: (y * side) / size, action, ink });
    };
    this.#eachState(picture, collect, this.sampling);
    return this.tiles.withArrows(arrows, Math.round(Math.min(this.sampling * side * 0.72, (12 * side) / size)));
  }

  /** A lone target a few pixels wide would be lost from the back of a room. */
  #targetRings({ letters }) {
    const targets = [];
    for (const letter of [PLAIN_TARGET, GOAL]) {
      for (let at = letters.indexOf(letter); at >= 0 && targets.length <= 8; at = letters.indexOf(letter, at + 1)) {
        targets.push(at);
      }
    }
    if (targets.length > 8) return;
    for (const cell of targets) {
      this.context.beginPath();
      this.context.arc(...this.centreOf(cell), this.size / 2 + 6, 0, TURN);
      this.#stroke(TARGET, 2.5, INKS[0]);
    }
  }

  #inspection({ reads, route, inspected, cursor }) {
    const { context, size } = this;
    const width = Math.min(Math.max(size * 0.05, 1.5), 5);
    const frame = (cell, inset) => {
      const side = Math.max(size - 2 * inset, 7);
      context.beginPath();
      const [x, y] = this.centreOf(cell);
      context.rect(x - side / 2, y - side / 2, side, side);
    };
    if (route.length > 1) {
      // In large cells the route keeps to the upper left, clear of the arrows and numbers.
      const aside = size >= NUMBERED ? -0.37 * size : 0;
      context.beginPath();
      for (const [x, y] of route.map((cell) => this.centreOf(cell))) context.lineTo(x + aside, y + aside);
      context.lineJoin = context.lineCap = "round";
      this.#stroke(MARKER, width * 0.9);
    }
    context.lineJoin = "miter";
    context.lineCap = "butt";
    context.setLineDash([2.5 * width, 1.5 * width]);
    for (const cell of size >= 9 ? reads : []) {
      frame(cell, width / 2);
      this.#stroke(INKS[0], width * 0.8);
    }
    context.setLineDash([]);
    for (const [cell, colour] of [
      [inspected, MARKER],
      [cursor, INKS[0]],
    ]) {
      if (cell < 0) continue;
      frame(cell, width / 2);
      this.#stroke(colour, width * 1.2);
    }
  }

  /** Strokes the current path over a halo, so that it shows on any colour. */
  #stroke(colour, width, halo = INKS[1]) {
    for (const [style, extra] of [
      [halo, 2],
      [colour, 0],
    ]) {
      this.context.strokeStyle = style;
      this.context.lineWidth = width + extra;
      this.context.stroke();
    }
  }
}
