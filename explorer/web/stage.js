/** Puts together what the live page and an exported replay have in common. */

import { Boards } from "./boards.js";
import { attachBrush, toolInHand } from "./brush.js";
import { themeAt } from "./colours.js";
import { h, setAttribute, setWords, translate } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { legend } from "./legend.js";
import { messages } from "./messages.js";
import { panels } from "./panels.js";
import { Session } from "./session.js";
import { ALGORITHMS, Store, shownView } from "./store.js";
import { Timeline } from "./timeline.js";
import { tooltip } from "./tooltip.js";
import { transport } from "./transport.js";
import { button, choices, icon, iconButton } from "./widgets.js";

export class Stage {
  store = new Store();
  lifetime = new AbortController();
  /** Keys beyond the timeline's own. @type {Record<string, (event: KeyboardEvent) => unknown>} */
  keys = {
    f: () => this.present(!this.store.state.presenting),
    Escape: () => this.store.state.presenting && this.present(false),
  };
  /** @type {(reply: any) => void} */
  onReply = () => {};

  /** @param {import("./session.js").Source} source */
  constructor(source) {
    this.timeline = new Timeline(this.store, source);
    this.session = new Session(this.store, source, (reply, asked) => this.#accepted(reply, asked));
  }

  /**
   * Builds the elements. The first request may be on its way meanwhile.
   * @param {HTMLElement} parent
   * @param {() => Promise<any>} loadPlotly
   * @param {boolean} live false for a replay, which cannot be edited or inspected
   */
  mount(parent, loadPlotly, live) {
    const { store, session, timeline } = this;
    const { signal } = this.lifetime;
    this.root = h(".stage", { hidden: "" });
    store.subscribe((state) => this.#layOut(state));

    const shown = choices("show", [...ALGORITHMS, "all"], (show) => session.look({ show }));
    store.subscribe(({ view }) => shown.set(view.show));
    this.actions = h(
      ".actions",
      {},
      button("present", () => this.present(true), icon("present")),
    );
    this.top = h(".top");
    const boards = new Boards(store);
    for (const card of boards.cards) attachBrush(card, store, live ? session : { edit() {}, look() {} }, timeline);
    this.root.append(
      h(".header", {}, shown.element, this.actions),
      this.top,
      h(".scene", {}, boards.element, legend(store, session, boards, live)),
      transport(store, timeline),
      panels(store, session, timeline, loadPlotly, live),
      messages(store),
      h(
        ".leave",
        {},
        iconButton("close", "leave_presenting", () => this.present(false)),
      ),
      ...tooltip(store, boards),
    );
    store.subscribe((state) => this.#publish(state, live));
    parent.append(this.root);

    listenToKeys(this.root, timeline, this.keys, signal);
    for (const [n, show] of [...ALGORITHMS, "all"].entries()) this.keys[n + 1] = () => session.look({ show });
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.present(false), { signal });
    addEventListener("resize", () => store.update(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.readTheme(true), { signal });
    this.readTheme();
  }

  /** @param {boolean} redraw even if the theme is the same, as when its font has just loaded */
  readTheme(redraw = false) {
    const { backgroundColor, color } = getComputedStyle(this.root);
    const { theme } = this.store.state;
    if (redraw || theme?.background !== backgroundColor || theme?.text !== color)
      this.store.update({ theme: themeAt(this.root) });
  }

  /** @param {boolean} presenting */
  present(presenting) {
    if (presenting === this.store.state.presenting) return;
    this.store.update({ presenting });
    if (presenting && !this.store.state.desk.lesson && this.store.state.view.panel === "tables")
      this.session.look({ panel: "errors" });
    // Where the browser refuses full screen, the stage still fills the window.
    const change = presenting
      ? document.documentElement.requestFullscreen?.()
      : document.fullscreenElement && document.exitFullscreen();
    change?.catch(() => {});
  }

  close() {
    this.session.closed = true;
    this.store.update({ playing: false, presenting: false });
    this.lifetime.abort();
    this.root.remove();
  }

  #accepted(reply, asked) {
    if (reply.scene) this.timeline.load(asked);
    this.onReply(reply);
    if (!reply.words) return;
    setWords(reply.words);
    translate(this.root);
    document.documentElement.lang = reply.desk.language === "zh" ? "zh-CN" : reply.desk.language;
  }

  /** One board that is not much wider than tall gets the full height, with the panels beside it. */
  #layOut(state) {
    const { rows = 3, columns = 4 } = state.desk.outline;
    const { root } = this;
    root.toggleAttribute("hidden", false);
    setAttribute(root, "data-layout", shownView(state).show !== "all" && columns < rows * 1.7 ? "beside" : "below");
    setAttribute(root, "data-theme", state.theme.dark ? "dark" : "light");
    const { lesson } = state.desk;
    setAttribute(root, "data-lesson", lesson ? (lesson.asks && !lesson.altered ? "asks" : "tells") : "");
    for (const each of [root, document.body]) each.toggleAttribute("data-presenting", state.presenting);
  }

  /** For tests and tools: the k on screen, and the map whose results are on screen. */
  #publish(state, live) {
    const { root } = this;
    const { desk, scene, frame, problem } = state;
    setAttribute(root, "data-tool", live ? toolInHand(state) : "");
    setAttribute(root, "aria-busy", !this.session.settled);
    if (!scene && !problem) return;
    setAttribute(root, "data-testid", "stage");
    setAttribute(root, "data-map", (scene?.outline ?? desk.outline).map);
    setAttribute(root, "data-version", (scene ?? desk).version);
    setAttribute(root, "data-iteration", frame?.at.k ?? 0);
    setAttribute(root, "data-step", frame?.at.step ?? -1);
  }
}
