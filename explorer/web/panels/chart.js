/** A Plotly figure from Python, with a cursor that follows the timeline and a click that seeks. */

import { h, show } from "../core/dom.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };
/** Boards are drawn first, and a drag of many strokes redraws the chart only now and then. */
const REDRAW_DELAY = 40;

/** @returns {any} a copy of the figure in the page's font and colour, as Plotly changes what it is given */
export function themed(figure, theme, size) {
  const font = { family: theme.font, color: theme.text, size };
  const layout = { ...structuredClone(figure.layout), font, hoverlabel: { font: { size } } };
  for (const axis of [layout.xaxis, layout.yaxis]) axis.title.font = { size };
  layout.yaxis.title.standoff = size * 0.85;
  return { data: figure.data.map((trace) => ({ ...trace })), layout };
}

export class Chart {
  #wanted = null;
  #drawn = null;
  #timer = 0;
  #k = 0;

  /**
   * @param {() => Promise<any>} loadPlotly
   * @param {(k: number) => void} seek
   */
  constructor(loadPlotly, seek) {
    this.loadPlotly = loadPlotly;
    this.plot = h(".plot");
    this.line = h(".cursor", { hidden: "" });
    this.curtain = h(".curtain", { hidden: "" }, "?");
    this.dots = [0, 1, 2].map(() => h(".dot", { hidden: "" }));
    this.element = h(".chart", { role: "img", label: "chart" }, this.plot, this.curtain, this.line, ...this.dots);
    this.watcher = new ResizeObserver(() => this.#schedule());
    this.watcher.observe(this.element);
    const onPointer = (event) => {
      const k = event.buttons === 1 ? this.#iterationAt(event) : -1;
      if (k >= 0) seek(k);
    };
    this.element.addEventListener("pointerdown", onPointer, { capture: true });
    this.element.addEventListener("pointermove", (event) => event.pointerType === "mouse" && onPointer(event), {
      capture: true,
    });
  }

  render(figure, theme, /** @type {number} */ k) {
    show(this.element, figure);
    if (figure !== this.#wanted?.figure || theme !== this.#wanted?.theme) {
      this.#wanted = { figure, theme };
      this.#schedule();
    }
    if (k === this.#k) return;
    this.#k = k;
    this.#placeCursor();
  }

  #schedule() {
    this.element.toggleAttribute("data-drawn", false);
    this.#timer ||= setTimeout(() => this.#draw(), REDRAW_DELAY);
  }

  async #draw() {
    const Plotly = this.#wanted?.figure && (await this.loadPlotly());
    this.#timer = 0;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!Plotly || !this.#wanted.figure || !width || !height) return;
    const { figure, theme } = this.#wanted;
    const size = Number.parseFloat(getComputedStyle(this.element).fontSize) * 0.9;
    const { data, layout } = themed(figure, theme, size);
    // Plotly keeps the room that it made for the legend, which wraps differently at another size.
    if (width !== this.plot.layout?.width || height !== this.plot.layout?.height) Plotly.purge(this.plot);
    await Plotly.react(this.plot, data, { ...layout, width, height }, CONFIG);
    this.#drawn = figure;
    this.#placeCursor();
    this.element.toggleAttribute("data-drawn", !this.#timer);
  }

  /** Moving an overlay takes no time, where Plotly's relayout takes two frames. Its axes are private fields. */
  #placeCursor() {
    const meta = this.plot._fullLayout && this.#drawn?.layout.meta;
    for (const mark of [this.curtain, this.line, ...this.dots]) show(mark, meta);
    if (!meta) return;
    const { xaxis, yaxis } = this.plot._fullLayout;
    const pointOn = ({ x, y }) => {
      const k = Math.min(this.#k, x.length - 1);
      return [xaxis._offset + xaxis.c2p(x[k]), yaxis._offset + yaxis.c2p(y[k])];
    };
    const [across] = pointOn(this.#drawn.data[meta.lead]);
    const upright = { transform: `translate(${across}px, ${yaxis._offset}px)`, height: `${yaxis._length}px` };
    const ahead = xaxis._offset + xaxis._length - across;
    Object.assign(this.line.style, upright);
    Object.assign(this.curtain.style, upright, { width: `${ahead}px` });
    show(this.curtain, ahead > xaxis._length * 0.05);
    for (const [n, index] of meta.follow.entries()) {
      const trace = this.#drawn.data[index];
      const [x, y] = pointOn(trace);
      Object.assign(this.dots[n].style, {
        transform: `translate(${x}px, ${y}px) scale(${trace.line.width / 4})`,
        background: trace.line.color,
      });
    }
  }

  /** @returns {number} the k nearest to a pointer within the plot, or −1 */
  #iterationAt(event) {
    const meta = this.#drawn?.layout.meta;
    if (!meta) return -1;
    const { xaxis, yaxis } = this.plot._fullLayout;
    const box = this.element.getBoundingClientRect();
    const [across, down] = [event.clientX - box.left - xaxis._offset, event.clientY - box.top - yaxis._offset];
    if (across < 0 || across > xaxis._length || down < 0) return -1;
    const { x } = this.#drawn.data[meta.lead];
    const pointed = xaxis.p2c(across);
    return x.reduce((best, value, k) => (Math.abs(value - pointed) < Math.abs(x[best] - pointed) ? k : best), 0);
  }
}
