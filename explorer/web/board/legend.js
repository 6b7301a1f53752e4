/** Under the boards: what the marks mean, and what the colours show. */

import { checkbox, icon, menu, named, popover } from "../controls/widgets.js";
import { h, say, setHtml, show } from "../core/dom.js";
import { hasLayer, withLayer } from "../core/store.js";
import { INKS } from "./colours.js";
import { drawPolicy, drawSettled, drawUnresolved } from "./glyphs.js";

const SIDE = 48;

/** A small picture drawn by the boards' own code. */
export function sample(/** @type {(context: CanvasRenderingContext2D) => void} */ draw) {
  const canvas = h("canvas.sample", { width: SIDE, height: SIDE, "aria-hidden": "true" });
  const context = canvas.getContext("2d");
  context.fillStyle = "#f7f7f4";
  context.fillRect(0, 0, SIDE, SIDE);
  context.scale(SIDE, SIDE);
  draw(context);
  return canvas;
}

const policy = (action, best, changed) => (context) =>
  drawPolicy(context, { action, best, changed }, "alone", INKS[0], SIDE);

const MARKS = {
  taken: policy(1, 0b10, false),
  stay: policy(4, 0b10000, false),
  tied: policy(-1, 0b1111, false),
  changed: policy(1, 0b10, true),
  settled: (context) => {
    context.transform(2.6, 0, 0, 2.6, -1.6, 0);
    drawSettled(context, SIDE);
  },
  unresolved: (context) => drawUnresolved(context, "alone", SIDE, { font: "sans-serif" }),
};

/**
 * @param {import("../core/store.js").Store} store
 * @param {import("../core/session.js").Session} session
 * @param {import("./boards.js").Boards} boards
 */
export function legend(store, session, boards) {
  const keys = Object.fromEntries(
    Object.entries(MARKS).map(([name, draw]) => [
      name,
      h("span.key", {}, sample(draw), h("span", { word: `key_${name}` })),
    ]),
  );
  const remark = h("span.remark");
  const { choices } = store.state.tables;
  const [mode, colours] = ["mode", "colours"].map((name) =>
    menu(name, choices[name], (chosen) => session.look({ [name]: chosen })),
  );
  const layers = ["front", "ties", "names"].map((name) => ({
    name,
    ...checkbox(`layer_${name}`, (on) => session.look(withLayer(store.state.view, name, on))),
  }));
  const display = popover(
    "display",
    icon("display"),
    named("mode", mode.element),
    named("colours", colours.element),
    ...layers.map(({ element }) => element),
  );
  const controls = h(".controls", {}, display.element);
  // A replay has only the colours and layers that it was recorded with.
  show(controls, session.host.editable);

  let counted;
  store.subscribe(({ view, scene, frame, workspace, tables }) => {
    const isGrid = !workspace.outline.states;
    const sampled = boards.sampling > 1;
    const ofTheView = tables.panels[view.panel];
    mode.set(ofTheView.mode || view.mode);
    mode.element.disabled = Boolean(ofTheView.mode);
    colours.set(view.colours);
    for (const { name, box } of layers) {
      box.disabled = ofTheView.layers.includes(name);
      box.checked = box.disabled || hasLayer(view, name);
    }
    show(keys.taken, isGrid && !sampled);
    show(keys.changed, isGrid);
    show(keys.tied, isGrid && !sampled && scene?.layers.includes("ties"));
    show(keys.stay, workspace.outline.stay && !sampled);
    show(keys.settled, scene?.layers.includes("front"));
    if (scene !== counted) show(keys.unresolved, scene?.unresolved.includes(1));
    counted = scene;
    const remarks = [
      frame?.caption,
      scene?.remark,
      sampled && say("sampled", { side: boards.sampling }),
      scene?.stride > 1 && say("thinned", { stride: scene.stride }),
    ];
    setHtml(remark, remarks.filter(Boolean).join(" · "));
  });
  return h(".legend", {}, h(".keys", {}, ...Object.values(keys), remark), controls);
}
