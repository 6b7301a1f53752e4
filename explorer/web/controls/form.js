/** The stage's own fields for settings, made from Python's table of them. */

import { h, plain, say, setAttribute, setText, show } from "../core/dom.js";

/** @typedef {import("../core/store.js").Store} Store @typedef {import("../core/session.js").Session} Session */

function list({ options, placeholder }) {
  const element = h("select", {}, h("option", { value: "", hidden: "" }, placeholder));
  let parent = element;
  for (const { value, label, group } of options) {
    if (group && group !== parent.label) parent = element.appendChild(Object.assign(h("optgroup"), { label: group }));
    parent.append(h("option", { value }, label));
  }
  return element;
}

function control(field) {
  const { kind, bounds, placeholder } = field;
  if (kind === "choice") return list(field);
  if (kind === "switch") return h("input", { type: "checkbox" });
  if (kind === "slider") return h("input.slider", { type: "range", min: bounds[0], max: bounds[1], step: 0.01 });
  return h("input", {
    type: "text",
    placeholder,
    autocomplete: "off",
    inputmode: kind === "whole" ? "numeric" : "text",
  });
}

/** @param {any} field a row of the table @param {Session} session */
function labelled(field, session) {
  const { name, kind, label } = field;
  const input = control(field);
  const [reading, fault] = [h("output"), h("p.fault", { role: "alert" })];
  let [isTyping, drags] = [false, 0];
  // All the values of one drag of a slider are undone together.
  const send = () =>
    session.edit({
      kind: "set",
      name,
      value: kind === "switch" ? input.checked : input.value,
      stroke: `${name} ${drags}`,
    });
  input.addEventListener("input", () => {
    if (kind === "slider") send();
    else isTyping = true;
  });
  input.addEventListener("change", () => {
    isTyping = false;
    if (kind !== "slider") send();
    drags += 1;
  });
  input.addEventListener("blur", () => (isTyping = false));
  input.setAttribute("aria-label", label);
  const stepper = (by, sign, word) =>
    h(
      "button.stepper",
      {
        type: "button",
        tabindex: -1,
        "aria-label": `${label}: ${plain(say(word))}`,
        onclick: () => session.edit({ kind: "step", name, by }),
      },
      sign,
    );
  const steppers = kind === "whole" ? [stepper(-1, "−", "less"), stepper(1, "+", "more")] : [];
  const id = `gx-${name}-${Math.random().toString(36).slice(2)}`;
  input.id = id;
  const element = h(
    ".field",
    { "data-name": name, "data-kind": kind, "data-half": field.halfWidth },
    h("label", { for: id }, label),
    h(".entry", {}, input, ...(kind === "slider" ? [reading] : steppers)),
    fault,
  );
  /** @param {import("../core/store.js").State} state */
  const render = ({ workspace: { form }, pending }) => {
    const value = form.values[name];
    show(element, value !== undefined);
    if (value === undefined) return;
    const isAhead = isTyping || pending.some((edit) => edit.name === name);
    if (kind === "switch" && !isAhead) input.checked = value;
    else if (!isAhead && input.value !== String(value)) input.value = value;
    if (kind === "slider") input.style.setProperty("--gx-done", `${100 * input.valueAsNumber}%`);
    setText(reading, isAhead ? input.value : String(value));
    const isNewFault = name in form.faults && form.faults[name] !== fault.textContent;
    setText(fault, form.faults[name] ?? "");
    show(fault, form.faults[name]);
    if (isNewFault) fault.scrollIntoView({ block: "nearest" });
    setAttribute(input, "aria-invalid", name in form.faults);
  };
  return { element, render };
}

/**
 * An element that `build` fills from the table, and again in each language.
 * @param {Store} store
 * @param {(table: any) => {element: HTMLElement, render: (state: any) => void}[]} build
 */
function fromTable(store, build) {
  const element = h(".form");
  let [tables, shown, parts] = [null, [], []];
  store.subscribe((state) => {
    if (state.tables !== tables) {
      tables = state.tables;
      parts = build(tables.form);
      element.replaceChildren(...parts.map((part) => part.element));
    } else if (shown[0] === state.workspace && shown[1] === state.pending) return;
    shown = [state.workspace, state.pending];
    for (const part of parts) part.render(state);
  });
  store.update();
  return element;
}

/** Just these settings. @param {Store} store @param {Session} session @param {string[]} names */
export function fields(store, session, names) {
  return fromTable(store, (table) =>
    table.fields.filter(({ name }) => names.includes(name)).map((field) => labelled(field, session)),
  );
}

/** All of them, with the rare ones folded away: for a host with no sidebar of its own. */
export function wholeForm(/** @type {Store} */ store, /** @type {Session} */ session) {
  const unfolded = new Set();
  return fromTable(store, (table) => {
    const within = (fold) =>
      table.fields.filter((field) => field.fold === fold).map((field) => labelled(field, session));
    const folds = Object.entries(table.folds).map(([fold, title]) => {
      const [parts, note] = [within(fold), h("p.note")];
      const ontoggle = () => (element.open ? unfolded.add(fold) : unfolded.delete(fold));
      const element = h(
        "details",
        { ontoggle },
        h("summary", {}, title),
        h(".form", {}, ...parts.map((part) => part.element), note),
      );
      element.open = unfolded.has(fold);
      const render = (state) => {
        for (const part of parts) part.render(state);
        setText(note, state.workspace.form.notes[fold] ?? "");
        show(note, note.textContent);
        show(
          element,
          parts.some((part) => !part.element.hidden),
        );
      };
      return { element, render };
    });
    return [...within(""), ...folds];
  });
}
