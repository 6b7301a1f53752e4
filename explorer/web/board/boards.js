/** The boards: one card for each algorithm, arranged so that cells are as large as they can be. */

import { h, plain, say, setAttribute, setHtml, setText, show } from "../core/dom.js";
import { shownAlgorithms } from "../core/store.js";
import { drawColourBar } from "./colourbar.js";
import { painterFor } from "./painters.js";
import { pictureOf } from "./picture.js";

/** An algorithm's line, as on the charts. */
function swatch({ color, width, dash }) {
  const dashes = dash === "solid" ? "" : dash.replaceAll("px", "");
  return `<svg viewBox="0 0 31 8"><path d="M0 4h31" stroke="${color}" stroke-width="${width}" stroke-dasharray="${dashes}"/></svg>`;
}

class Card {
  room = { width: 0, height: 0, ratio: 1 };
  #drawn = [];

  constructor(/** @type {string} */ algorithm) {
    this.algorithm = algorithm;
    this.canvas = h("canvas", { "data-algorithm": algorithm, tabindex: 0, role: "application" });
    this.holder = h(".holder", {}, this.canvas);
    this.line = h("span.swatch", { "aria-hidden": "true" });
    this.title = h("h2");
    this.error = h("span.error");
    this.status = h("footer");
    this.element = h("section.card", {}, h("header", {}, this.line, this.title, this.error), this.holder, this.status);
  }

  /** @param {import("../core/store.js").State} state */
  render(state) {
    const { workspace, scene, frame, pending, theme, pointer } = state;
    const about = scene?.boards[this.algorithm];
    const board = frame?.boards[this.algorithm];
    const title = about?.title ?? plain(say(`show_${this.algorithm}`));
    setText(this.title, title);
    setAttribute(this.canvas, "aria-label", `${title}. ${say("board_keys")}`);
    setHtml(this.line, about ? swatch(about.line) : "");
    setHtml(this.error, board?.error ? say("error", { error: board.error }) : "");
    const chip = ({ k, text }) => {
      const reached = k !== null && k <= board.k;
      return `<span class="gx-chip" data-state="${k === null ? "never" : reached ? "reached" : "ahead"}">${text}</span>`;
    };
    const note =
      board?.note && `<span class="gx-chip" data-state="${board.frozen ? "frozen" : "note"}">${board.note}</span>`;
    setHtml(this.status, note || (board ? about.milestones.map(chip).join("") : ""));
    this.element.toggleAttribute("data-frozen", Boolean(board?.frozen));

    const inputs = [workspace, scene, frame, pending, theme, this.room, pointer?.keyboard && pointer];
    if (!this.room.width || inputs.every((input, n) => (input || null) === (this.#drawn[n] || null))) return;
    this.#drawn = inputs;
    this.painter = painterFor(workspace.outline, this.canvas, this.painter);
    this.painter.draw(pictureOf(state, this.algorithm), this.room);
  }
}

export class Boards {
  #barDrawn = "";
  #arranged = "";

  /** @param {import("../core/store.js").Store} store */
  constructor(store) {
    /** @type {Card[]} */
    this.cards = store.state.tables.algorithms.map((algorithm) => new Card(algorithm));
    this.deck = h(".deck", {}, ...this.cards.map((card) => card.element));
    this.bar = h("canvas.bar", { role: "img", label: "colour_bar" });
    this.element = h(".boards", {}, this.deck, this.bar);
    this.watcher = new ResizeObserver(() => store.update({ room: this.element.getBoundingClientRect() }));
    this.watcher.observe(this.element);
    store.subscribe((state) => this.#render(state));
  }

  /** The side of the blocks in which only one arrow is shown. */
  get sampling() {
    return this.cards.find((card) => !card.element.hidden)?.painter?.sampling ?? 1;
  }

  #render(state) {
    const shown = shownAlgorithms(state);
    const cards = this.cards.filter((card) => shown.includes(card.algorithm));
    for (const card of this.cards) {
      if (!cards.includes(card)) card.element.remove();
      else if (!card.element.isConnected) this.deck.replaceChildren(...cards.map((each) => each.element));
      show(card.element, cards.includes(card));
    }
    this.#arrange(state, cards);
    for (const card of cards) card.render(state);
    this.#renderBar(state);
    this.element.toggleAttribute("data-stale", Boolean(state.progress));
  }

  #arrange({ workspace, room }, cards) {
    const { rows = 3, columns = 4 } = workspace.outline;
    const key = [
      rows,
      columns,
      cards.map((card) => card.algorithm),
      room?.width,
      room?.height,
      devicePixelRatio,
    ].join();
    if (key === this.#arranged) return;
    this.#arranged = key;
    const style = getComputedStyle(this.element);
    const em = Number.parseFloat(style.fontSize);
    const flows = style.getPropertyValue("--gx-flows").trim() === "1";
    const { clientWidth: width, clientHeight: height } = this.deck;
    const [gap, trim, count] = [em * 0.8, em * 3.5, cards.length];
    const across = { width: (width - gap * (count - 1)) / count, height: height - trim };
    // Stacked cards have their status beside the title, so they need less trim.
    const down = { width, height: flows ? Math.min(width, innerHeight * 0.7) : height / count - em * 2 };
    const cell = (each) => Math.min(each.width / columns, each.height / rows, em * 9);
    const stacked = flows || (count > 1 && cell(down) > cell(across) * 1.1);
    setAttribute(this.deck, "data-arrangement", flows ? "flow" : stacked ? "stack" : "row");
    const { width: roomWidth, height: roomHeight } = stacked ? down : across;
    for (const card of cards)
      card.room = { width: Math.max(roomWidth, 1), height: Math.max(roomHeight, 1), ratio: devicePixelRatio };
    this.barBox = { height: Math.min(flows ? down.height : height - trim, em * 22), text: em * 0.87 };
  }

  #renderBar({ scene, theme }) {
    const { height, text } = this.barBox;
    const key = JSON.stringify([scene?.scale, theme.text, height, text]);
    if (key === this.#barDrawn) return;
    this.#barDrawn = key;
    const width = text * 4.4;
    Object.assign(this.bar, { width: width * devicePixelRatio, height: Math.max(height, 1) * devicePixelRatio });
    this.bar.style.height = `${height}px`;
    const context = this.bar.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    if (scene) drawColourBar(context, scene.scale, theme, { x: 1, y: 0, height, text });
  }
}
