/** The marks on a cell, each drawn in a unit square. `size` is the cell's side in screen pixels. */

import { CHANGED, FORBIDDEN, INKS, SETTLED, TARGET } from "./colours.js";

/** @typedef {CanvasRenderingContext2D} Context */

export const STAY = 4;
export const TURN = 2 * Math.PI;
/** Below this many pixels, a cell has room for a tint and little else. */
export const TINY = 5.5;
const SMALL = 16;

function polygon(/** @type {Context} */ context, /** @type {number[]} */ ...points) {
  context.beginPath();
  for (let n = 0; n < points.length; n += 2) context.lineTo(points[n], points[n + 1]);
}

function disc(/** @type {Context} */ context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
}

function stripes(/** @type {Context} */ context, colour, gap, width) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  for (let x = -1; x < 1; x += gap) {
    polygon(context, x, 1, x + 1, 0);
    context.stroke();
  }
}

/** Shape says as much as colour: forbidden cells have a square, striped frame and targets a round one. */
export function drawKind(/** @type {Context} */ context, /** @type {string} */ letter, size, theme) {
  if (letter === "#") {
    context.fillStyle = theme.wall;
    context.fillRect(0, 0, 1, 1);
    if (size >= SMALL) stripes(context, theme.wallLine, 0.25, 0.03);
    return;
  }
  if (letter === ".") return;
  const band = size < TINY ? 0.5 : Math.min(Math.max(0.08, 1.3 / size), 14 / size);
  const isTarget = letter === "T" || letter === "G";
  context.beginPath();
  context.rect(0, 0, 1, 1);
  context.roundRect(band, band, 1 - 2 * band, 1 - 2 * band, isTarget ? 0.3 : 0);
  context.fillStyle = isTarget ? TARGET : FORBIDDEN;
  if (size < TINY && !isTarget) context.globalAlpha = 0.7;
  context.fill("evenodd");
  if (!isTarget && size >= SMALL) {
    context.clip("evenodd");
    stripes(context, "rgb(90 45 0 / 55%)", 0.2, 0.05);
  }
}

/** Moves the origin to where a cell's arrow goes, and makes its radius 1. */
function centre(/** @type {Context} */ context, layout) {
  const radius = layout === "numbered" ? 0.25 : 0.42;
  context.translate(0.5, layout === "numbered" ? 0.37 : 0.5);
  context.scale(radius, radius);
}

/** Where the episode ends there is no action: a goal has a flag and a hole a pit. */
export function drawExit(/** @type {Context} */ context, letter, layout, /** @type {string} */ ink) {
  centre(context, layout);
  context.fillStyle = letter === "G" ? ink : INKS[0];
  if (letter === "G") {
    polygon(context, -0.5, 0.8, -0.5, -0.8, 0.75, -0.33, -0.28, 0.12, -0.28, 0.8);
    context.fill();
    return;
  }
  context.beginPath();
  context.ellipse(0, 0, 0.8, 0.52, 0, 0, TURN);
  context.fill();
  context.strokeStyle = FORBIDDEN;
  context.lineWidth = 0.14;
  context.stroke();
}

/**
 * The action taken is bold, and the actions tied with it are faint.
 * @param {Context} context
 * @param {{action: number, best: number, changed: boolean}} policy `best` is a bit mask
 * @param {"numbered" | "alone" | "wedges"} layout
 * @param {string} ink
 * @param {number} size
 */
export function drawPolicy(context, { action, best, changed }, layout, ink, size) {
  centre(context, layout);
  const highlighted = changed && layout !== "wedges";
  if (highlighted) {
    context.fillStyle = CHANGED;
    disc(context, 0, 0, size < SMALL ? 1.2 : 1.04);
    context.fill();
  }
  context.fillStyle = context.strokeStyle = highlighted ? INKS[0] : ink;
  const crowded = best & 15 & ~(action < 0 ? 0 : 1 << action);
  for (let each = 0; each <= STAY; each += 1) {
    if (!((best >> each) & 1)) continue;
    const taken = each === action;
    context.save();
    context.globalAlpha = taken ? 1 : action < 0 ? 0.7 : size < SMALL ? 0.012 * size : 0.42;
    context.rotate((each * TURN) / 4);
    if (layout === "wedges") wedgeMark(context, each);
    else if (each === STAY) ring(context, taken, action >= 0 && !taken, size);
    else if (!taken) head(context, 1.04, 0.4, 0.32);
    else if (size < SMALL) dart(context);
    else arrow(context, crowded ? 0.55 : 0.82);
    context.restore();
  }
}

function head(context, tip, length, halfWidth) {
  polygon(context, 0, -tip, halfWidth, length - tip, -halfWidth, length - tip);
  context.fill();
}

/** A few pixels cannot show a shaft, and a plain triangle would point three ways. */
function dart(context) {
  polygon(context, 0, -0.95, 0.62, 0.75, 0, 0.3, -0.62, 0.75);
  context.fill();
}

function arrow(context, tail) {
  polygon(context, 0, -0.9, 0.54, -0.12, 0.15, -0.12, 0.15, tail, -0.15, tail, -0.15, -0.12, -0.54, -0.12);
  context.fill();
}

function ring(context, taken, aroundArrow, size) {
  if (size < SMALL && taken) context.globalAlpha = 0.4;
  context.lineWidth = taken ? 0.2 : 0.1;
  disc(context, 0, 0, aroundArrow ? 0.52 : 0.36);
  context.stroke();
}

/** The radius of the wedge for staying, in cell sides. */
export const HUB = 0.17;

function wedgeMark(context, action) {
  if (action !== STAY) return head(context, 1.17, 0.2, 0.26);
  context.lineWidth = 0.07;
  disc(context, 0, 0, HUB / 0.42);
  context.stroke();
}

/** A tick in the top right corner; in a small cell, just the corner. */
export function drawSettled(/** @type {Context} */ context, size) {
  const side = size < TINY ? 0.6 : size < SMALL ? 0.42 : Math.min(0.34, 44 / size);
  context.translate(1 - side, 0);
  context.scale(side, side);
  context.fillStyle = SETTLED;
  polygon(context, 0, 0, 1, 0, 1, 1);
  context.fill();
  if (size < 34) return;
  context.strokeStyle = "#fff";
  context.lineWidth = 0.11;
  context.lineCap = context.lineJoin = "round";
  polygon(context, 0.5, 0.28, 0.63, 0.42, 0.86, 0.14);
  context.stroke();
}

/** A grey veil and, where it fits, a question mark in place of the arrow. */
export function drawUnresolved(/** @type {Context} */ context, layout, size, theme) {
  context.fillStyle = "rgb(176 180 188 / 80%)";
  context.fillRect(0, 0, 1, 1);
  context.fillStyle = INKS[0];
  centre(context, layout);
  if (size < 10) {
    context.fillRect(-0.3, -0.3, 0.6, 0.6);
    return;
  }
  context.scale(0.01, 0.01);
  context.font = `700 200px ${theme.font}`;
  context.textAlign = "center";
  context.fillText("?", 0, 68);
}

/** Marks a cell that has a reward of its own. */
export function drawOwnReward(/** @type {Context} */ context, /** @type {string} */ ink) {
  context.fillStyle = ink;
  polygon(context, 0.2, 0.06, 0.34, 0.2, 0.2, 0.34, 0.06, 0.2);
  context.fill();
}
