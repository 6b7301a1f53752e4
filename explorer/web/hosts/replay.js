/** The entry point of an exported HTML file, which answers the stage's requests from a recording. */

import { fromBase64, unpack } from "../core/packet.js";
import { DONE } from "../core/store.js";
import { mount } from "../stage.js";

async function unpacked(/** @type {Element} */ part) {
  const inflated = new Blob([fromBase64(part.textContent)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return unpack(await new Response(inflated).arrayBuffer());
}

const [recording, ...batches] = await Promise.all([...document.querySelectorAll("[data-recording]")].map(unpacked));
const frames = batches.flat();

function framesFrom(scene, { k }, stride, count) {
  const last = Math.min(Math.ceil(scene.last / scene.stride), frames.length - 1);
  const first = k === DONE || k >= scene.last ? last : Math.round(k / scene.stride);
  const step = Math.max(Math.round(stride / scene.stride), 1);
  // A run that has stopped looks the same in every later frame, so the one after its end serves for its end.
  const frame = (n) => (n < last ? frames[n] : { ...frames[last], at: { k: scene.last, step: DONE } });
  return Array.from({ length: count }, (_, n) => frame(first + n * step));
}

mount(document.body, {
  editable: false,
  loadPlotly: async () => Reflect.get(window, "Plotly"),
  async *ask(request) {
    const view = { ...recording.view, ...request.view };
    const scene = { ...recording.scenes[`${view.show} ${view.y}`], view };
    if (request.action === "frames") {
      yield { frames: framesFrom(scene, request.at, request.stride, request.count) };
      return;
    }
    const tables = request.known.language ? null : recording.tables;
    const workspace = { ...recording.workspace, version: 0, applied: 0, notice: "" };
    yield { workspace, tables, view, scene, frame: framesFrom(scene, request.at, 1, 1)[0] };
  },
});
