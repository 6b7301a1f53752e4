/** Sets a panel's type as large as its space allows. */

import { h } from "../core/dom.js";
import { shownView } from "../core/store.js";

const [LARGEST_SCALE, STEP] = [1.5, 0.05];
/** In pixels. What does not fit at this size scrolls. */
const [SMALLEST, SMALLEST_PRESENTED] = [13, 16];

/** Type only shrinks while `epoch` lasts, so playback is steady. */
export function fitter(/** @type {HTMLElement} */ element) {
  let [scale, smallest, shown, lastEpoch, lastPanel] = [1, 1, "", [], ""];
  let scrolls = false;
  const resize = (/** @type {number} */ to) => {
    if (to !== scale) element.style.setProperty("--gx-scale", String(to));
    scale = to;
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
    let whole = null;
    const sizeFor = (/** @type {number} */ tried) => {
      if (tried !== scale) whole ??= space();
      [style.width, style.height] = tried === scale ? ["", ""] : whole.map((side) => `${(side * scale) / tried}px`);
    };
    if (afresh) {
      // What has to scroll even in the smallest type may as well be read in the usual one.
      // A long table is known to, without another layout: its area goes with the square of the scale.
      const isLong = (share = 1) => element.scrollHeight * share > element.clientHeight * 1.3;
      if (!isLong(Math.min(smallest / scale, 1) ** 2)) sizeFor(smallest);
      scrolls = isLong();
    }
    let tried = !afresh ? scale : narrow || scrolls ? 1 : LARGEST_SCALE;
    for (; tried > smallest; tried -= STEP) {
      sizeFor(tried);
      if (!overflows()) break;
    }
    sizeFor(scale);
    element.scrollTop = scrollTop;
    return Math.max(tried, smallest);
  }

  /** @param {string} html from Python @param {unknown[]} epoch @param {import("../core/store.js").State} state */
  return (html, epoch, state) => {
    const [{ presenting, narrow }, { panel }] = [state, shownView(state)];
    const isNew = epoch.some((each, n) => each !== lastEpoch[n]);
    if (html === shown && !isNew) return;
    if (html !== shown) element.innerHTML = html;
    // Another view's scale is no guide, and a long table would have to be laid out twice.
    if (panel !== lastPanel) resize(1);
    [shown, lastEpoch, lastPanel] = [html, epoch, panel];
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
