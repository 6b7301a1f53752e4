/** Keeps the stage in step with Python. Edits wait in a queue until they are confirmed, so none is lost. */

import { reopening } from "./address.js";
import { pause, plain, say, setWords } from "./dom.js";
import { Unreachable } from "./host.js";

const RETRY_MILLISECONDS = 400;

/** @typedef {import("./store.js").Edit} Edit */

export class Session {
  #wanted = 0;
  #answered = 0;
  #running = false;
  #number = 0;
  #known = { language: "", direction: 0, history: 0, draft: 0 };
  /** @type {Map<number, string>} */
  #tokens = new Map();
  /** Where the timeline was when the results now awaited were asked for. */
  #asked = null;
  #overtake = () => {};
  closed = false;
  /** @type {(asked: import("./store.js").Position) => void} */
  onScene = () => {};

  /** @param {import("./store.js").Store} store @param {import("./host.js").Host} host */
  constructor(store, host) {
    this.store = store;
    this.host = host;
  }

  /** @param {Edit} edit */
  edit(edit) {
    if (!this.host.editable) return;
    this.#number += 1;
    this.store.update({ pending: [...this.store.state.pending, { ...edit, number: this.#number }] });
    this.refresh();
  }

  /** @param {Record<string, any>} changes to the view */
  look(changes) {
    this.store.update({ view: { ...this.store.state.view, ...changes } });
    this.refresh();
  }

  refresh() {
    this.#wanted += 1;
    this.#overtake();
    if (this.#running) return;
    this.#running = true;
    queueMicrotask(() => this.#catchUp().finally(() => (this.#running = false)));
  }

  get settled() {
    return this.#answered === this.#wanted;
  }

  /**
   * Any other request, after the edits made so far. It rejects with a message for the user.
   * @param {any} request
   * @param {{signal?: AbortSignal, meanwhile?: (reply: any) => void}} options
   * @returns {Promise<any>} the last reply
   */
  async ask(request, { signal, meanwhile } = {}) {
    await this.store.until(({ pending, offline }) => offline || !pending.length);
    try {
      if (this.store.state.pending.length) throw new Unreachable();
      for await (const reply of this.host.ask(request, signal)) {
        if (reply.failure) throw new Error(reply.failure);
        if (reply.lost) {
          this.refresh();
          await this.store.until(({ offline }) => offline || this.settled);
          return this.ask(request, { signal, meanwhile });
        }
        if (!reply.more) return reply;
        meanwhile?.(reply);
      }
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
    }
    throw new Error(signal?.aborted ? "" : plain(say("offline")));
  }

  async #catchUp() {
    while (!this.settled && !this.closed) {
      const [wanted, asking] = [this.#wanted, new AbortController()];
      const { pending, view, at } = this.store.state;
      const request = { action: "sync", edits: pending, view, at, known: { ...this.#known } };
      this.#asked = at;
      try {
        for await (const reply of this.host.ask(request, asking.signal)) {
          if (reply.lost) {
            this.#reopen();
            break;
          }
          if (!reply.more) this.#answered = wanted;
          this.#accept(reply, request);
          if (!reply.more) break;
          // Work that has had to report its progress gives way to the next edit.
          this.#overtake = () => asking.abort();
          if (wanted !== this.#wanted) asking.abort();
        }
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
        if (!asking.signal.aborted) {
          this.store.update({ offline: true });
          await pause(RETRY_MILLISECONDS);
        }
      }
      this.#overtake = () => {};
    }
  }

  /** Python has restarted, or let the workspace go. It gets this one back, ahead of the unconfirmed edits. */
  #reopen() {
    const { state } = this.store;
    const edits = [reopening(state), ...state.pending];
    this.#known = { language: "", direction: 0, history: 0, draft: 0 };
    this.store.update({ pending: [] });
    for (const edit of edits) this.edit(edit);
  }

  #accept(reply, request) {
    const { store } = this;
    if (reply.failure) {
      const pending = store.state.pending.filter((edit) => !request.edits.includes(edit));
      store.update({ failure: reply.failure, pending, progress: "", offline: false });
      return;
    }
    if (reply.workspace) this.#acceptWorkspace(reply, request);
    const { workspace, scene } = store.state;
    store.update({ progress: reply.progress ?? "", problem: reply.problem ?? "", failure: "", offline: false });
    if (reply.caption && workspace.lesson) workspace.lesson.text = reply.caption;
    const { outline, version } = workspace;
    const sameShape = (other) => other.rows && other.rows === outline.rows && other.columns === outline.columns;
    const fillsGaps = scene?.view.panel === "errors" && scene.last >= reply.frame?.at.k;
    if (reply.scene && (!reply.scene.isEarly || fillsGaps)) {
      store.update({
        scene: { ...(reply.scene.isEarly && scene), ...reply.scene, outline, version },
        frame: reply.frame,
      });
      this.onScene(this.#asked);
    } else if (scene && (reply.problem || (scene.version !== version && !sameShape(scene.outline)))) {
      store.update({ scene: null, frame: null, playing: false });
    }
  }

  #acceptWorkspace({ workspace, history, draft, tables, direction, view }, request) {
    const { store } = this;
    const { state } = store;
    store.update({
      workspace,
      pending: state.pending.filter((edit) => edit.number > workspace.applied),
      view: direction?.view || state.view === request.view ? view : state.view,
    });
    if (tables) {
      this.#known.language = workspace.language;
      setWords(tables.words);
      store.update({ tables });
    }
    if (history) {
      const { serials, at, tokens } = history;
      this.#tokens = new Map(serials.map((serial) => [serial, tokens[serial] ?? this.#tokens.get(serial)]));
      this.#known.history = Math.max(this.#known.history, ...serials);
      store.update({ history: { tokens: [...this.#tokens.values()], at } });
    }
    if (draft) {
      this.#known.draft = draft.revision;
      store.update({ draft });
    }
    if (direction) {
      const { number, view: _, ...changes } = direction;
      this.#known.direction = number;
      this.#asked = direction.at ?? this.#asked;
      store.update({ ...changes, playing: false });
    }
  }
}
