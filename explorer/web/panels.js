/** The views under the boards: their tabs, each one's controls, and its charts and text. */

import { Chart } from "./chart.js";
import { h, setAttribute, setHtml, show } from "./dom.js";
import { ALGORITHMS, DONE, shownView } from "./store.js";
import { scrubber } from "./transport.js";
import { button, choices, menu } from "./widgets.js";

const PANELS = ["errors", "settling", "iteration", "cell", "j", "tables"];
const ABOUT_A_CELL = ["iteration", "cell", "tables"];
const SMALLEST_SCALE = 0.7;

/** Sets a panel's HTML in type small enough to show it whole. Type only shrinks while `epoch` lasts, so playback is steady. */
function fitter(/** @type {HTMLElement} */ element) {
  let [scale, shown, lastEpoch] = [1, "", []];
  const resize = (to) => {
    scale = to;
    element.style.setProperty("--gx-scale", to);
  };
  return (html, epoch, mayScroll) => {
    const isNew = epoch.some((each, n) => each !== lastEpoch[n]);
    if (html === shown && !isNew) return;
    [shown, lastEpoch] = [html, epoch];
    setHtml(element, html);
    if (isNew) resize(1);
    const overflows = () =>
      element.scrollWidth > element.clientWidth + 1 || (!mayScroll && element.scrollHeight > element.clientHeight + 1);
    while (html && scale > SMALLEST_SCALE && overflows()) resize(scale - 0.05);
  };
}

/**
 * @param {import("./store.js").Store} store
 * @param {import("./session.js").Session} session
 * @param {import("./timeline.js").Timeline} timeline
 * @param {() => Promise<any>} loadPlotly
 * @param {boolean} live a replay has only the error chart
 */
export function panels(store, session, timeline, loadPlotly, live) {
  let borrowedFrom = "";
  const tabs = choices("panel", PANELS, (panel) => {
    // The settling view brings its colours with it, and takes them away again.
    const { mode, panel: from } = store.state.view;
    const leaves = from === "settling" && mode === "settled";
    session.look({ panel, mode: panel === "settling" ? "settled" : leaves ? "values" : mode });
    // The inspector borrows the pointer, until a view is opened that is not about one cell.
    const { tool } = store.state;
    if (panel === "cell" && tool !== "inspect") {
      borrowedFrom = tool;
      store.update({ tool: "inspect" });
    } else if (borrowedFrom && !ABOUT_A_CELL.includes(panel)) {
      if (tool === "inspect") store.update({ tool: borrowedFrom });
      borrowedFrom = "";
    }
  });
  tabs.element.classList.add("gx-tabs");
  show(tabs.element, live);

  const looking = (make, name, options) => make(name, options, (chosen) => session.look({ [name]: chosen }));
  const viewControls = {
    y: looking(menu, "y", ["log", "linear"]),
    x: looking(menu, "x", ["iterations", "sweeps"]),
    focus: looking(menu, "focus", ALGORITHMS),
    table: looking(menu, "table", ["q", "values", "truth", "improvement", "compare"]),
  };
  const norm = menu("norm", ["euclidean", "max"], (value) => session.edit({ kind: "norm", value }));
  const js = h("input.list", { type: "text", label: "js", onchange: () => session.look({ js: js.value }) });
  const steps = scrubber("step_within", (step) => {
    const { at, steps: range } = store.state.frame;
    timeline.seek(at.k, step < range[1] ? step : DONE);
  });
  const finish = button("whole_iteration", () => timeline.step(1, true));
  const { y, x, focus, table } = viewControls;
  const controls = h(
    ".controls",
    {},
    steps.element,
    finish,
    js,
    table.element,
    focus.element,
    y.element,
    norm.element,
    x.element,
  );

  const text = h(".text", { tabindex: 0, role: "region", label: "details" });
  const fit = fitter(text);
  const caption = h(".caption");
  const charts = [0, 1].map(() => new Chart(loadPlotly, (k) => timeline.seek(k)));
  const body = h(".body", {}, text, ...charts.map((chart) => chart.element), caption);

  store.subscribe((state) => {
    const { view, scene, frame, desk, theme, at, pending } = state;
    const { panel } = shownView(state);
    tabs.set(view.panel);
    for (const [name, control] of Object.entries(viewControls)) control.set(view[name]);
    if (!pending.length) norm.set(desk.norm);
    if (document.activeElement !== js && js.value !== view.js) js.value = view.js;
    const isOpen = (...names) => names.includes(panel);
    show(y.element, isOpen("errors", "j"));
    show(x.element, live && isOpen("errors", "j"));
    show(norm.element, live && isOpen("errors"));
    show(js, isOpen("j"));
    show(table.element, isOpen("tables"));
    show(focus.element, view.show === "all" && isOpen(...ABOUT_A_CELL));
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
    fit(frame?.panel ?? "", [scene, state.room, state.presenting], panel === "tables" && !desk.lesson);
  });
  return h(".panels", {}, h(".panel-bar", {}, tabs.element, controls), body);
}
