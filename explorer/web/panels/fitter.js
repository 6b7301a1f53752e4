/** Sets a panel's type as large as its space allows. */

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
      // What has to scroll even in the smallest type may as well be read in the usual one.
      scrolls = false;
      resize(smallest);
      scrolls = element.scrollHeight > element.clientHeight * 1.3;
      resize(narrow || scrolls ? 1 : LARGEST_SCALE);
    }
    if (scale <= smallest || !overflows()) return;
    let [fits, tooLarge] = [smallest, scale];
    while (tooLarge - fits > STEP) {
      resize((fits + tooLarge) / 2);
      if (overflows()) tooLarge = scale;
      else fits = scale;
    }
    resize(fits);
  };
}
