/** A blank board to write an answer on: a field in each cell, over the world's own picture. */

import { painterFor } from "../board/painters.js";
import { pictureOf } from "../board/picture.js";
import { h, plain, say } from "../core/dom.js";

const SMALLEST_CELL = 52;
/** A larger world takes its answer only by pasting, and gets a mark only where that is wrong. */
const MOST_FIELDS = 625;
export const ARROW_KEYS = { ArrowUp: "↑", ArrowRight: "→", ArrowDown: "↓", ArrowLeft: "←", o: "○" };

export class Sheet {
  element = h(".answer-sheet");
  /** @type {Map<number, any>} */
  #fields = new Map();
  #canvas = h("canvas", { "aria-hidden": "true" });
  #painter = null;
  /** What a click paints. */
  arrow = "→";

  /**
   * @param {{write: (cell: number, entry: string) => void, paste: (text: string) => void, point: (cell: number) => void, submit: () => void}} on
   */
  constructor(on) {
    this.on = on;
  }

  /** @param {import("../core/store.js").State} state @param {string[]} entries @param {Set<number>} wrong */
  build(state, entries, wrong) {
    const { outline } = state.scene;
    const { rows, columns } = outline;
    const isValues = state.scene.view.answer === "values";
    this.isLarge = rows * columns > MOST_FIELDS;
    const cells = this.isLarge ? [...wrong].slice(0, MOST_FIELDS) : [...state.scene.cells];
    const name = (cell) =>
      outline.states?.[cell] ??
      plain(say("place", { row: Math.floor(cell / columns) + 1, column: (cell % columns) + 1 }));
    const make = (cell) => {
      if (this.isLarge) return h("button", { type: "button" });
      if (isValues) return this.#valueField(cell, columns ?? 1);
      return outline.states ? this.#actionList(cell, outline) : this.#arrowField(cell, outline.stay);
    };
    this.#fields = new Map(cells.map((cell) => [cell, make(cell)]));
    for (const [cell, field] of this.#fields) {
      field.setAttribute("aria-label", name(cell));
      field.addEventListener("focus", () => this.on.point(cell));
      if (rows) field.style.gridArea = `${Math.floor(cell / columns) + 1} / ${(cell % columns) + 1}`;
    }
    const fields = [...this.#fields];
    this.grid = rows
      ? h(".answer-grid", {}, this.#canvas, ...fields.map(([, field]) => field))
      : h(".answer-list", {}, ...fields.map(([cell, field]) => h("label.named", {}, h("span", {}, name(cell)), field)));
    this.element.replaceChildren(this.grid);
    this.fit(state);
    this.fill(entries, wrong);
  }

  /** @param {import("../core/store.js").State} state */
  fit(state) {
    const { outline } = state.scene;
    const { rows, columns } = outline;
    if (!rows) return;
    const height = state.narrow ? innerHeight * 0.5 : this.element.clientHeight - 4;
    const roomy = Math.min((this.element.clientWidth - 4) / columns, height / rows, 150);
    const side = this.isLarge ? roomy : Math.max(roomy, SMALLEST_CELL);
    this.#painter = painterFor(outline, this.#canvas, this.#painter);
    const blank = pictureOf(
      { ...state, workspace: { outline }, scene: null, frame: null, pending: [], pointer: null },
      "",
    );
    this.#painter.draw(blank, { width: side * columns, height: side * rows, ratio: devicePixelRatio });
    const { size } = this.#painter;
    Object.assign(this.grid.style, {
      gridTemplate: `repeat(${rows}, ${size}px) / repeat(${columns}, ${size}px)`,
      fontSize: `${size * 0.27}px`,
    });
  }

  /** @param {string[]} entries @param {Set<number>} wrong */
  fill(entries, wrong) {
    for (const [cell, field] of this.#fields) {
      const entry = entries[cell] ?? "";
      if (field.matches("button")) field.textContent = this.isLarge ? "" : entry;
      else if (field.value !== entry) field.value = entry;
      field.toggleAttribute("data-glyph", entry.length < 2);
      field.setAttribute("aria-invalid", wrong.has(cell));
    }
  }

  #valueField(/** @type {number} */ cell, /** @type {number} */ columns) {
    const field = h("input", {
      type: "text",
      autocomplete: "off",
      enterkeyhint: "next",
      oninput: () => this.on.write(cell, field.value),
      onpaste: (event) => {
        const text = event.clipboardData.getData("text");
        if (!/\S\s+\S/.test(text)) return;
        event.preventDefault();
        this.on.paste(text);
      },
      onkeydown: (event) => {
        const cells = [...this.#fields.keys()];
        const to = { Enter: cells[cells.indexOf(cell) + 1], ArrowDown: cell + columns, ArrowUp: cell - columns }[
          event.key
        ];
        if (this.#fields.has(to)) this.#fields.get(to).select();
        else if (event.key === "Enter") this.on.submit();
        if (to !== undefined) event.preventDefault();
      },
    });
    return field;
  }

  /** A wrong arrow is explained at the first click, and painted over at the next. */
  #arrowField(/** @type {number} */ cell, /** @type {boolean} */ mayStay) {
    const paint = () => this.on.write(cell, this.arrow);
    const drag = (event) => event.buttons === 1 && event.pointerType === "mouse" && paint();
    let explained = false;
    const field = h("button", {
      type: "button",
      onclick: () => {
        explained = field.ariaInvalid === "true" && !explained;
        if (explained) this.on.point(cell);
        else paint();
      },
      onpointerenter: drag,
      onpointerleave: drag,
      onkeydown: (event) => {
        const entry = /^(Backspace|Delete)$/.test(event.key) ? "" : ARROW_KEYS[event.key];
        if (entry === undefined || (entry === "○" && !mayStay)) return;
        event.preventDefault();
        this.on.write(cell, entry);
      },
    });
    return field;
  }

  #actionList(/** @type {number} */ state, { actions, edges }) {
    const names = actions?.[state] ?? new Set(edges.filter(({ from }) => from === state).map(({ name }) => name));
    const options = ["", ...names].map((name) => h("option", { value: name }, name));
    const list = h("select", { onchange: () => this.on.write(state, list.value) }, ...options);
    return list;
  }
}
