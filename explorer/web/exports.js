/** The export dialog. Pictures are drawn here; tables and the replay come from Python. */

import { themed } from "./chart.js";
import { h, pause, plain, say, setText } from "./dom.js";
import { Slide } from "./slide.js";
import { DONE } from "./store.js";
import { dialog } from "./widgets.js";

const KINDS = ["png", "gif", "svg", "csv", "tex", "html", "json"];
const GIF_FRAMES = 120;

function download(/** @type {BlobPart} */ content, /** @type {string} */ name) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {import("./store.js").Store} store
 * @param {import("./session.js").Source} source
 * @param {() => Promise<any>} loadPlotly
 */
export function exporter(store, source, loadPlotly) {
  const status = h("p.status", { role: "status" });
  const tell = (key, numbers) => setText(status, plain(say(key, numbers)));

  /** Asks until Python has finished, showing its progress. Closing the dialog gives up. */
  async function ask(action, request) {
    while (true) {
      const reply = await source.ask(action, request);
      if (reply.failure) throw new Error(reply.failure);
      if (!reply.progress) return reply;
      if (!document.querySelector(".gx-dialog[open]")) throw new Error("");
      setText(status, reply.progress);
    }
  }

  async function gif(state) {
    const { scene, speed } = state;
    const stride = Math.ceil(scene.last / (GIF_FRAMES - 1));
    const remark = stride > 1 ? say("thinned", { stride }) : "";
    const slide = new Slide(1280, 720);
    const view = { ...scene.view, panel: "errors" };
    const parts = [];
    for (let k = 0, done = false; !done; ) {
      const { frames } = await ask("frames", {
        version: scene.version,
        view,
        at: { k, step: DONE },
        stride,
        count: GIF_FRAMES,
      });
      if (!frames.length || !element.open) throw new Error("");
      for (const frame of frames) {
        tell("export_drawing", { k: frame.at.k, last: scene.last });
        await pause(0);
        const png = slide.draw({ ...state, frame, scene: { ...scene, inspected: -1 } }, remark);
        parts.push(Uint32Array.of(png.size), png);
        [k, done] = [frame.at.k + stride, frame.at.k === scene.last];
      }
    }
    tell("export_encoding");
    const delay = Math.round(Math.max(1000 / speed, 40));
    return { ...(await ask(`gif?delay=${delay}`, new Blob(parts))), stride };
  }

  async function svg(request, { theme }) {
    const [{ figure }, Plotly] = await Promise.all([ask("export", request), loadPlotly()]);
    // The file cannot count on the page's own font.
    const { data, layout } = themed(figure, { ...theme, font: "Arial, Helvetica, sans-serif" }, 20);
    Object.assign(layout, { paper_bgcolor: theme.background, margin: { l: 100, r: 30, t: 30, b: 30 } });
    const address = await Plotly.toImage({ data, layout }, { format: "svg", width: 1280, height: 720 });
    return { file: decodeURIComponent(address.slice(address.indexOf(",") + 1)) };
  }

  async function make(kind) {
    const state = { ...store.state };
    const request = { kind, view: state.view, at: state.frame?.at ?? state.at };
    if (kind === "png") return { file: new Slide(1920, 1080).draw(state) };
    if (kind === "gif") return gif(state);
    return kind === "svg" ? svg(request, state) : ask("export", request);
  }

  let busy = false;
  async function save(kind) {
    if (busy) return;
    busy = true;
    store.update({ playing: false });
    tell("export_working");
    try {
      const { file, stride } = await make(kind);
      const name = `gridworld${["png", "tex"].includes(kind) ? `-k${store.state.frame.at.k}` : ""}.${kind}`;
      download(file, name);
      setText(status, `${plain(say("export_saved", { name }))} ${stride > 1 ? plain(say("thinned", { stride })) : ""}`);
    } catch (error) {
      setText(status, error instanceof TypeError ? plain(say("offline")) : error.message);
    }
    busy = false;
    store.update();
  }

  const buttons = KINDS.map((kind) =>
    h(
      "button",
      { type: "button", onclick: () => save(kind) },
      h("b", { word: `export_${kind}` }),
      h("span", { word: `export_${kind}_about` }),
    ),
  );
  const element = dialog("export", h(".exports", {}, ...buttons), status);
  element.addEventListener("close", () => setText(status, ""));
  store.subscribe(({ scene, progress }) => {
    for (const [n, each] of buttons.entries())
      each.disabled = busy || (KINDS[n] !== "json" && (!scene || Boolean(progress)));
  });
  return { element, save };
}
