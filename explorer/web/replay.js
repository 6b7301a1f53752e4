/** The entry point of an exported HTML file, which answers the stage's requests from a recording. */

import { fromBase64, unpack } from "./packet.js";
import { Stage } from "./stage.js";
import { DONE } from "./store.js";

const packed = fromBase64(document.getElementById("recording").textContent);
const inflated = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const recording = unpack(await new Response(inflated).arrayBuffer());

function framesFrom({ k }, stride, count) {
  const { frames, scenes } = recording;
  const recorded = scenes.log.stride;
  const first = k === DONE || k >= scenes.log.last ? frames.length - 1 : Math.round(k / recorded);
  const step = Math.max(Math.round(stride / recorded), 1);
  return Array.from({ length: count }, (_, n) => frames[Math.min(first + n * step, frames.length - 1)]);
}

const source = {
  async ask(action, request) {
    if (action === "frames") return { frames: framesFrom(request.at, request.stride, request.count) };
    const { language, outline, words, scenes } = recording;
    const view = { ...recording.view, ...request.view };
    return {
      desk: { version: 0, applied: 0, language, outline, notice: "" },
      words: request.language ? undefined : words,
      view,
      scene: { ...scenes[view.y], view },
      frame: framesFrom(request.at, 1, 1)[0],
    };
  },
};

const stage = new Stage(source);
stage.mount(document.body, async () => window.Plotly, false);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => stage.readTheme());
stage.session.begin([]);
