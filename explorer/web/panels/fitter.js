/** Sets a panel's type as large as its space allows. */

import { h } from "../core/dom.js";

const [LARGEST_SCALE, STEP] = [1.5, 0.05];
/** In pixels. What does not fit at this size scrolls. */
const [SMALLEST, SMALLEST_PRESENTED] = [13, 16];

/** Type only shrinks while `epoch` lasts, so playback is steady. */
export function fitter(/** @type {HTMLElement} */ element) {
  let [scale, smallest, shown, lastEpoch] = [1, 1, "", []];
  let scrolls = false;
  const resize = (/** @type {number} */ to) => {
    scale = to;
    element.style.setProperty("--gx-scale", String(to));
  };
  const isTooWide = () => element.scrollWidth > element.clientWidth + 1;
  const overflows = () => isTooWide() || (!scrolls && element.scrollHeight > element.clientHeight + 1);

  /** The most that the panel can take up, as in some layouts it is no taller than its text. */
  function space() {
    const filler = element.appendChild(h("div"));
    filler.style.height = "99999px";
    const { offsetWidth, offsetHeight } = element;
    filler.remove();
    return [offsetWidth, offsetHeight];
  }

  /** Each new size of type has its fonts prepared, which is slow. So a scale is tried by sizing the box instead. */
  function largestThatFits(/** @type {boolean} */ afresh, /** @type {boolean} */ narrow) {
    const { style, scrollTop } = element;
    const [width, height] = space();
    const sizeFor = (/** @type {number} */ tried) =>
      Object.assign(style, { width: `${(width * scale) / tried}px`, height: `${(height * scale) / tried}px` });
    if (afresh) {
      // What has to scroll even in the smallest type may as well be read in the usual one.
      sizeFor(smallest);
      scrolls = element.scrollHeight > element.clientHeight * 1.3;
    }
    let tried = !afresh ? scale : narrow || scrolls ? 1 : LARGEST_SCALE;
    for (; tried > smallest; tried -= STEP) {
      sizeFor(tried);
      if (!overflows()) break;
    }
    Object.assign(style, { width: "", height: "" });
    element.scrollTop = scrollTop;
    return Math.max(tried, smallest);
  }

  /** @param {string} html from Python @param {unknown[]} epoch @param {import("../core/store.js").State} state */
  return (html, epoch, { presenting, narrow }) => {
    const isNew = epoch.some((each, n) => each !== lastEpoch[n]);
    if (html === shown && !isNew) return;
    if (html !== shown) element.innerHTML = html;
    [shown, lastEpoch] = [html, epoch];
    if (!html) return;
    if (isNew) {
      const em = Number.parseFloat(getComputedStyle(element.parentElement).fontSize);
      smallest = Math.min((presenting ? SMALLEST_PRESENTED : SMALLEST) / em, 1);
    }
    if (isNew || (scale > smallest && overflows())) resize(largestThatFits(isNew, narrow));
    // Type is rounded to whole pixels, and so does not quite keep to scale.
    while (scale > smallest && overflows()) resize(Math.max(scale - STEP, smallest));
  };
}
