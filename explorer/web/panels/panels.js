/** The views under the boards: the list of them, each one's controls, and its charts and text. */

import { button, checkbox, icon, menu, named, popover } from "../controls/widgets.js";
import { h, setAttribute, setHtml, show } from "../core/dom.js";
import { algorithmsOf, DONE, hasLayer, shownView, withLayer } from "../core/store.js";
import { scrubber } from "../timeline/transport.js";
import { Chart } from "./chart.js";
import { fitter } from "./fitter.js";

/**
 * @param {import("../core/store.js").Store} store
 * @param {import("../core/session.js").Session} session
 * @param {import("../timeline/timeline.js").Timeline} timeline
 */
export function panels(store, session, timeline) {
  const { panels: table, choices } = store.state.tables;
  const { editable, loadPlotly } = session.host;
  let borrowedFrom = "";
  const views = menu("panel", choices.panel, (panel) => {
    session.look({ panel });
    // The inspector borrows the pointer, until a view is opened that is not about one cell.
    const { tool } = store.state;
    if (panel === "cell" && tool !== "inspect") {
      borrowedFrom = tool;
      store.update({ tool: "inspect" });
    } else if (borrowedFrom && !table[panel].about_a_cell) {
      if (tool === "inspect") store.update({ tool: borrowedFrom });
      borrowedFrom = "";
    }
  });
  views.element.classList.add("gx-views");
  // A replay has only the error curves.
  show(views.element, editable);

  const lists = Object.fromEntries(
    ["y", "x", "focus", "table", "answer", "against"].map((name) => [
      name,
      menu(name, choices[name], (chosen) => session.look({ [name]: chosen })),
    ]),
  );
  const norm = menu("norm", ["euclidean", "max"], (value) => session.edit({ kind: "set", name: "norm", value }));
  const bookStop = checkbox("layer_book_stop", (on) => session.look(withLayer(store.state.view, "book_stop", on)));
  const ofAxes = [
    named("y", lists.y.element),
    named("x", lists.x.element),
    named("norm", norm.element),
    bookStop.element,
  ];
  const axes = popover("axes", icon("axes"), ...ofAxes.slice(0, editable ? undefined : 1));
  const js = h("input.list", { type: "text", label: "js", onchange: () => session.look({ js: js.value }) });
  const steps = scrubber("step_within", (step) => {
    const { at, steps: range } = store.state.frame;
    timeline.seek(at.k, step < range[1] ? step : DONE);
  });
  const finish = button("whole_iteration", () => timeline.step(1, true));
  const controls = h(
    ".controls",
    {},
    steps.element,
    finish,
    js,
    lists.table.element,
    lists.answer.element,
    lists.against.element,
    lists.focus.element,
    axes.element,
  );

  const text = h(".text", { tabindex: 0, role: "region", label: "details" });
  const fit = fitter(text);
  const caption = h(".caption");
  const charts = [0, 1].map(() => new Chart(loadPlotly, (k) => timeline.seek(k)));
  const body = h(".body", {}, text, ...charts.map((chart) => chart.element), caption);

  store.subscribe((state) => {
    const { view, scene, frame, workspace, theme, at, pending } = state;
    const { panel } = shownView(state);
    views.set(view.panel);
    for (const [name, list] of Object.entries(lists)) list.set(view[name]);
    if (editable && !pending.length) norm.set(workspace.form.values.norm);
    bookStop.box.checked = hasLayer(view, "book_stop");
    if (document.activeElement !== js && js.value !== view.js) js.value = view.js;
    const isOpen = (name) => name === panel;
    const offers = (name) => table[panel].options.includes(name);
    show(axes.element, offers("y"));
    show(bookStop.element, isOpen("errors") && scene?.followsTheBook);
    show(js, offers("js"));
    for (const name of ["table", "answer", "against"]) show(lists[name].element, offers(name));
    show(lists.focus.element, offers("focus") && view.show === "all" && !state.narrow);
    for (const option of lists.focus.element.options) show(option, algorithmsOf(state).includes(option.value));
    show(finish, isOpen("iteration"));
    show(steps.element, isOpen("iteration") && frame);
    if (frame && isOpen("iteration")) {
      const [first, stop] = frame.steps;
      steps.set(at.step === DONE ? stop : at.step, first, stop);
    }

    setAttribute(body, "data-panel", panel);
    show(text, frame?.panel);
    show(caption, scene?.caption);
    setHtml(caption, scene?.caption ?? "");
    for (const [n, chart] of charts.entries()) chart.render(scene?.figures[n], theme, frame?.at.k ?? 0);
    fit(frame?.panel ?? "", [scene, state.room, state.presenting], state);
  });
  return h(".panels", {}, h(".panel-bar", {}, views.element, controls), body);
}
