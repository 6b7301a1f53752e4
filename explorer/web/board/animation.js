/** A whole run as a GIF. It is encoded here, so that no picture has to travel to a server. */

import { pause, plain, say } from "../core/dom.js";
import { DONE } from "../core/store.js";
import { paceAt } from "../timeline/timeline.js";
import { applyPalette, GIFEncoder, quantize } from "../vendor/gifenc.js";
import { Slide } from "./slide.js";

const MOST_FRAMES = 120;
const [WIDTH, HEIGHT] = [1280, 720];

/**
 * @param {import("../core/store.js").State} state
 * @param {import("../core/session.js").Session} session
 * @param {AbortSignal} signal
 * @param {(progress: string) => void} tell
 */
export async function animation(state, session, signal, tell) {
  const { scene, speed } = state;
  const stride = Math.ceil(scene.last / (MOST_FRAMES - 1));
  const remark = stride > 1 ? say("thinned", { stride }) : "";
  const slide = new Slide(WIDTH, HEIGHT);
  const view = { ...scene.view, panel: "errors" };
  const gif = GIFEncoder();
  for (let k = 0, done = false; !done; ) {
    const request = {
      action: "frames",
      version: scene.version,
      view,
      at: { k, step: DONE },
      stride,
      count: MOST_FRAMES,
    };
    const { frames } = await session.ask(request, { signal });
    if (!frames.length) throw new Error("");
    for (const frame of frames) {
      tell(plain(say("export_drawing", { k: frame.at.k, last: scene.last })));
      await pause(0);
      signal.throwIfAborted();
      slide.draw({ ...state, frame, scene: { ...scene, inspected: -1 } }, remark);
      [k, done] = [frame.at.k + stride, frame.at.k === scene.last];
      const { data } = slide.context.getImageData(0, 0, WIDTH, HEIGHT);
      const palette = quantize(data, 256);
      const delay = done ? 2000 : Math.max((1000 * stride) / paceAt(scene, speed, frame.at.k), 20);
      gif.writeFrame(applyPalette(data, palette), WIDTH, HEIGHT, { palette, delay });
    }
  }
  gif.finish();
  return { file: new Blob([gif.bytesView()]), stride };
}
