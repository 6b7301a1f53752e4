/** The stage on the Streamlit page: editable, and answered by the server. */

import { Address } from "./address.js";
import { h, pause } from "./dom.js";
import { exporter } from "./exports.js";
import { help } from "./help.js";
import { lessons } from "./lesson.js";
import { unpack } from "./packet.js";
import { sharing } from "./sharing.js";
import { Stage } from "./stage.js";
import { DONE } from "./store.js";
import { toolbar } from "./toolbar.js";
import { button, icon, iconButton } from "./widgets.js";

let plotly = null;

/** plotly.js takes a while to parse, so it is fetched only once the boards are up. */
function loadPlotly() {
  plotly ??= new Promise((resolve) => {
    const script = h("script", {
      src: new URL("plotly.min.js", import.meta.url),
      onload: () => resolve(window.Plotly),
      onerror: async () => {
        await pause(1000);
        plotly = null;
        resolve(loadPlotly());
      },
    });
    document.head.append(script);
  });
  return plotly;
}

export class LiveStage {
  #desk = "";
  #version = -1;
  #rerun = () => {};

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.parent = parent;
    this.source = { ask: (action, request) => this.#ask(action, request) };
    this.stage = new Stage(this.source);
    const { store, session, lifetime } = this.stage;
    this.address = new Address(
      store,
      (address) => session.edit({ kind: "open", address, first: false }),
      lifetime.signal,
    );
  }

  #mount() {
    const { stage, source } = this;
    const { store, session } = stage;
    stage.mount(this.parent, loadPlotly, true);
    const course = lessons(store, session);
    const files = exporter(store, source, loadPlotly);
    const link = sharing(store, source, () => files.save("json"));
    const keyList = help();
    stage.top.append(toolbar(store, session), course.card);
    stage.actions.prepend(
      button("lessons", () => course.chooser.showModal(), icon("lessons")),
      button("copy_link", link.open, icon("link")),
      button("export", () => files.element.showModal(), icon("export")),
    );
    stage.actions.append(iconButton("help", "help", () => keyList.showModal()));
    stage.root.append(course.chooser, files.element, link.element, keyList);
    Object.assign(stage.keys, {
      "?": () => keyList.showModal(),
      "Control+z": (event) => session.edit({ kind: event.shiftKey ? "redo" : "undo" }),
      "Control+y": () => session.edit({ kind: "redo" }),
      PageDown: () => course.turn(1),
      PageUp: () => course.turn(-1),
    });
    // Streamlit reconnects without running the script, so nothing else would find out that the desk is gone.
    const connection = "data-test-connection-state";
    for (const app of document.querySelectorAll(`[${connection}]`)) {
      new MutationObserver(() => session.refresh()).observe(app, { attributeFilter: [connection] });
    }
    stage.onReply = (reply) => {
      if (reply.lessons) course.setTitles(reply.lessons);
      if (reply.refresh) this.#rerun();
    };
  }

  /** Streamlit calls this whenever the desk's version or the theme has changed. */
  update({ data, setStateValue }) {
    const { store, session } = this.stage;
    // The stage can change what the sidebar shows, as when it undoes a resize.
    this.#rerun = () => setStateValue("refresh", performance.now());
    const isFirst = !this.#desk;
    if (data.desk !== this.#desk) {
      const { address, unsent } = isFirst ? this.address.onArrival() : { address: this.address.current, unsent: [] };
      this.#desk = data.desk;
      session.begin([{ kind: "open", address, first: true }, ...unsent]);
      if (isFirst && !address.includes("experiment=")) {
        const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
        store.update(still ? { at: { k: DONE, step: DONE } } : { playing: true });
      }
    } else if (data.version !== this.#version && data.version > (store.state.desk?.version ?? -1)) {
      session.refresh();
    }
    this.#version = data.version;
    // Queued behind the session's request, so that Python answers while the elements are built.
    queueMicrotask(() => (isFirst ? this.#mount() : this.stage.readTheme()));
  }

  close() {
    this.stage.close();
  }

  async #ask(action, request) {
    const body = request instanceof Blob ? request : JSON.stringify(request);
    const response = await fetch(new URL(`../../desk/${this.#desk}/${action}`, import.meta.url), {
      method: "POST",
      body,
    });
    // The server has restarted or let this desk go. A script run lays a new one.
    if (response.status === 410) this.#rerun();
    if (!response.ok) throw new TypeError(response.statusText);
    return unpack(await response.arrayBuffer());
  }
}
