/** How Python reads what a dialog holds: a picture, the choices that it leaves open, and "Use this". */

import { painterFor } from "../board/painters.js";
import { pictureOf } from "../board/picture.js";
import { h, setText, show } from "../core/dom.js";

const TYPING_MILLISECONDS = 120;

export class Preview {
  #source = null;
  #choices = { legend: {}, answers: {}, ownRules: false };
  #timer = 0;
  #asking = new AbortController();
  #painter = null;
  #questions = new Map();

  /** @param {import("./dialogs.js").Context} context */
  constructor(context) {
    this.context = context;
    this.notes = h("p.aside");
    this.fault = h("p.fault", { role: "alert", hidden: "" });
    this.choices = h(".meanings");
    this.canvas = h("canvas", { role: "img", label: "preview" });
    this.picture = h(".preview", { "data-testid": "preview", hidden: "" }, this.canvas);
    this.use = h("button.primary", { type: "button", word: "use", disabled: "", onclick: () => this.#accept() });
    const footer = h("footer", {}, this.use, h("span.aside", { word: "undo_hint" }));
    this.element = h(".reading", {}, this.notes, this.choices, this.fault, this.picture, footer);
  }

  /**
   * @param {any} source as opening.py takes it, or null
   * @param {boolean} isNew it is another file, so what was chosen for the last one is forgotten
   */
  show(source, isNew = false) {
    if (isNew) {
      this.#choices = { legend: {}, answers: {}, ownRules: false };
      this.#questions.clear();
    }
    this.#source = source;
    this.use.disabled = !source;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#read(), isNew ? 0 : TYPING_MILLISECONDS);
  }

  /** @returns {Promise<any>} the source, if it is still the latest and can be used */
  async #read() {
    clearTimeout(this.#timer);
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const source = this.#source && { ...this.#source, ...this.#choices };
    const asked = source && this.context.session.ask({ action: "preview", source }, { signal });
    const reply = (await asked?.catch((error) => ({ fault: error.message }))) ?? {};
    if (signal.aborted || this.context.signal.aborted) return null;
    this.#render(reply);
    return reply.outline ? source : null;
  }

  /** What is used is what the dialog holds at the click, even if the picture is a moment behind. */
  async #accept() {
    const source = await this.#read();
    if (!source) return;
    const { view, at } = this.context.store.state;
    this.context.session.edit({ kind: "load", source, view, at });
    this.context.close();
  }

  #render({ outline, notes = [], legend = [], textbook, question, fault }) {
    setText(this.notes, notes.join(" "));
    setText(this.fault, fault ?? "");
    show(this.fault, fault);
    if (question) this.#questions.set(question.name, question.text);
    const focused = /** @type {HTMLElement} */ (document.activeElement)?.dataset.choice;
    const meanings = legend.map(({ symbol, label, meaning, options }) => {
      const each = Object.entries(options).map(([value, name]) => h("option", { value }, name));
      return this.#list(label, `legend ${symbol}`, meaning, each, (value) => (this.#choices.legend[symbol] = value));
    });
    const answers = [...this.#questions].map(([name, text]) => {
      const each = [h("option", { value: "true", word: "yes" }), h("option", { value: "false", word: "no" })];
      const choose = (value) => (this.#choices.answers[name] = value === "true");
      const element = this.#list(text, name, String(this.#choices.answers[name] ?? ""), each, choose);
      element.classList.add("gx-question");
      return element;
    });
    this.choices.replaceChildren(...answers, ...meanings, ...(textbook ? [this.#rules(textbook)] : []));
    [...this.choices.querySelectorAll("[data-choice]")].find((each) => each.dataset.choice === focused)?.focus();
    // A large table's chart would be empty until it is solved.
    show(this.picture, outline && !outline.chart);
    this.use.disabled = !outline;
    if (!this.picture.hidden) this.#draw(outline);
  }

  #list(label, name, value, options, choose) {
    const onchange = () => {
      choose(list.value);
      this.#read();
    };
    const blank = h("option", { value: "", hidden: "", word: "choose" });
    const list = h("select", { "aria-label": label, "data-choice": name, onchange }, blank, ...options);
    list.value = value;
    return h("label", {}, h("span", {}, label), list);
  }

  #rules(label) {
    const onchange = () => {
      this.#choices.ownRules = !box.checked;
      this.#read();
    };
    const box = h("input", { type: "checkbox", "data-choice": "rules", onchange });
    box.checked = !this.#choices.ownRules;
    return h("label.switch", {}, box, label);
  }

  #draw(outline) {
    const state = { ...this.context.store.state, workspace: { outline }, scene: null, frame: null, pending: [] };
    const height = Math.min(220, (outline.rows ?? 5) * 56);
    this.#painter = painterFor(outline, this.canvas, this.#painter);
    this.#painter.draw(pictureOf(state, ""), { width: this.picture.clientWidth, height, ratio: devicePixelRatio });
    this.picture.dataset.map = outline.map;
  }
}
