/** Under the boards: what the marks mean, and what the colours show. */

import { INKS } from "./colours.js";
import { h, say, setAttribute, setHtml, show } from "./dom.js";
import { drawPolicy, drawSettled, drawUnresolved } from "./glyphs.js";
import { button, menu } from "./widgets.js";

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
 * @param {import("./store.js").Store} store
 * @param {import("./session.js").Session} session
 * @param {import("./boards.js").Boards} boards
 * @param {boolean} live a replay has only the colours that it was recorded with
 */
export function legend(store, session, boards, live) {
  const keys = Object.fromEntries(
    Object.entries(MARKS).map(([name, draw]) => [
      name,
      h("span.key", {}, sample(draw), h("span", { word: `key_${name}` })),
    ]),
  );
  const remark = h("span.remark");
  const mode = menu("mode", ["values", "settled", "error", "change", "q"], (chosen) => session.look({ mode: chosen }));
  const log = button("log_colours", () =>
    session.look({ colours: store.state.view.colours === "log" ? "linear" : "log" }),
  );
  const controls = h(".controls", {}, mode.element, log);
  show(controls, live);

  let counted;
  store.subscribe(({ view, scene, frame, desk }) => {
    const isGrid = !desk.outline.states;
    const sampled = boards.sampling > 1;
    mode.set(view.mode);
    setAttribute(log, "aria-pressed", view.colours === "log");
    show(log, view.mode === "values" || view.mode === "q");
    for (const name of ["taken", "tied", "changed"]) show(keys[name], isGrid && (name === "changed" || !sampled));
    show(keys.stay, desk.outline.stay && !sampled);
    show(keys.settled, view.mode !== "settled");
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
