/** Writes a GIF with one palette, in which each frame holds only the pixels that changed. */

import { GIFEncoder, nearestColorIndex, quantize } from "../vendor/gifenc.js";

const UNCHANGED = 255;
/** Where a frame's left and top go: after its 8 bytes of timing and the byte that opens the image. */
const PLACE_AT = 9;

export class Gif {
  #encoder = GIFEncoder();
  /** Each colour's index, by its upper 6 bits of red, green and blue, found when it is first met. */
  #indices = new Int16Array(1 << 18).fill(-1);
  /** @type {Uint32Array | undefined} */
  #previous;
  /** @type {Uint8Array} each pixel's index as a viewer shows it now */
  #shown;
  /** GIFs count in hundredths of a second. What rounding takes from one frame is given to the next. */
  #owed = 0;

  /** @param {ImageData[]} samples between them, they show all the colours to come */
  constructor(samples) {
    const all = samples.map(({ data }) => new Uint32Array(data.buffer));
    // Reducing the colours takes time by their number, so the rare blends at the edges of letters are left out.
    const counts = new Map();
    for (const pixels of all) {
      for (let n = 0; n < pixels.length; n += 7) counts.set(pixels[n], (counts.get(pixels[n]) ?? 0) + 1);
    }
    const common = [...counts].sort((a, b) => b[1] - a[1]).map(([colour]) => colour);
    const exact = common.slice(0, 24).map((colour) => [colour & 255, (colour >> 8) & 255, (colour >> 16) & 255]);
    const rest = new Uint8Array(Uint32Array.from(common.slice(0, 2500)).buffer);
    this.palette = [...exact, ...quantize(rest, UNCHANGED - exact.length)];
  }

  /** @param {ImageData} image @param {number} milliseconds for which it shows */
  add({ data, width, height }, milliseconds) {
    const [pixels, previous] = [new Uint32Array(data.buffer), this.#previous];
    const box = previous ? changedBox(pixels, previous, width) : { left: 0, top: 0, across: width, down: height };
    const { left, top, across, down } = box;
    const indexed = new Uint8Array(across * down).fill(UNCHANGED);
    this.#shown ??= new Uint8Array(pixels.length).fill(UNCHANGED);
    const [indices, shown] = [this.#indices, this.#shown];
    for (let y = 0, n = 0; y < down; y += 1) {
      for (let at = (top + y) * width + left, end = at + across; at < end; at += 1, n += 1) {
        const colour = pixels[at];
        if (previous && colour === previous[at]) continue;
        const key = ((colour >> 2) & 0x3f) | ((colour >> 4) & 0xfc0) | ((colour >> 6) & 0x3f000);
        if (indices[key] < 0) indices[key] = nearestColorIndex(this.palette, data.subarray(4 * at, 4 * at + 3));
        if (shown[at] !== indices[key]) shown[at] = indexed[n] = indices[key];
      }
    }
    this.#previous = pixels;
    const delay = Math.max(Math.round((milliseconds + this.#owed) / 10), 2) * 10;
    this.#owed += milliseconds - delay;
    const start = this.#encoder.bytesView().length;
    const filled = Array.from({ length: 256 }, (_, n) => this.palette[n] ?? [0, 0, 0]);
    const options = previous ? { transparent: true, transparentIndex: UNCHANGED } : { palette: filled };
    this.#encoder.writeFrame(indexed, across, down, { ...options, delay, dispose: 1 });
    // The encoder puts every frame in the top left corner.
    if (previous) this.#encoder.bytesView().set([left, left >> 8, top, top >> 8], start + PLACE_AT);
  }

  finish() {
    this.#encoder.finish();
    return new Blob([this.#encoder.bytesView()]);
  }
}

/** The least rectangle, of at least one pixel, that holds all changes. */
function changedBox(/** @type {Uint32Array} */ pixels, /** @type {Uint32Array} */ previous, width) {
  let [left, right, top, bottom] = [width, 0, -1, 0];
  for (let y = 0, start = 0; start < pixels.length; y += 1, start += width) {
    let first = 0;
    while (first < width && pixels[start + first] === previous[start + first]) first += 1;
    if (first === width) continue;
    let last = width - 1;
    while (last > right && pixels[start + last] === previous[start + last]) last -= 1;
    [left, right, top, bottom] = [Math.min(left, first), Math.max(right, last), top < 0 ? y : top, y];
  }
  if (top < 0) return { left: 0, top: 0, across: 1, down: 1 };
  return { left, top, across: right - left + 1, down: bottom - top + 1 };
}
