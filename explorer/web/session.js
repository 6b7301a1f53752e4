/** Keeps the stage in step with Python. Edits wait in a queue until they are confirmed, so none is lost. */

import { pause } from "./dom.js";

const RETRY_MILLISECONDS = 400;
const OVERTAKEN = Symbol("overtaken");

/**
 * @typedef {object} Source
 * @property {(action: string, request: any) => Promise<any>} ask rejects when it cannot be reached
 */

export class Session {
  #ticket = 0;
  #answered = 0;
  #running = false;
  #cue = 0;
  #number = 0;
  #desks = 0;
  #language = "";
  #overtake = () => {};
  closed = false;

  /**
   * @param {import("./store.js").Store} store
   * @param {Source} source
   * @param {(reply: any, asked: import("./store.js").Position) => void} accepted
   */
  constructor(store, source, accepted) {
    this.store = store;
    this.source = source;
    this.accepted = accepted;
  }

  /** Starts over on a new desk, with these edits ahead of any that the old one did not confirm. */
  begin(/** @type {any[]} */ edits) {
    const unconfirmed = this.store.state.pending;
    this.#desks += 1;
    this.#cue = 0;
    this.store.update({ pending: [] });
    for (const edit of [...edits, ...unconfirmed]) this.edit(edit);
    this.refresh();
  }

  /** @param {{kind: string} & Record<string, any>} edit */
  edit(edit) {
    // Numbers from the clock keep rising even if the stage is mounted again on the same desk.
    this.#number = Math.max(this.#number + 1, Date.now());
    this.store.update({ pending: [...this.store.state.pending, { ...edit, number: this.#number }] });
    this.refresh();
  }

  /** @param {Record<string, any>} changes to the view */
  look(changes) {
    this.store.update({ view: { ...this.store.state.view, ...changes } });
    this.refresh();
  }

  refresh() {
    this.#ticket += 1;
    this.#overtake();
    if (this.#running) return;
    this.#running = true;
    queueMicrotask(() => this.#catchUp().finally(() => (this.#running = false)));
  }

  get settled() {
    return this.#answered === this.#ticket;
  }

  async #catchUp() {
    while (!this.settled && !this.closed) {
      const [ticket, desks] = [this.#ticket, this.#desks];
      const { pending, view, at } = this.store.state;
      const request = { edits: pending, view, at, ticket, cue: this.#cue, language: this.#language };
      const answer = this.source.ask("sync", request).catch(() => null);
      // During a long solve, the next edit does not wait for another report of progress.
      const overtaken = new Promise((resolve) => (this.#overtake = () => resolve(OVERTAKEN)));
      const reply = await (this.store.state.progress ? Promise.race([answer, overtaken]) : answer);
      if (reply === OVERTAKEN) continue;
      if (!reply) {
        this.store.update({ offline: true });
        await pause(RETRY_MILLISECONDS);
      } else if (desks === this.#desks) {
        if (!reply.progress) this.#answered = ticket;
        this.#accept(reply, request);
      }
    }
  }

  #accept(reply, request) {
    const { store } = this;
    const { pending, view, scene } = store.state;
    if (reply.failure) {
      store.update({ failure: reply.failure, pending: pending.filter((edit) => !request.edits.includes(edit)) });
      return;
    }
    const { desk, cue } = reply;
    this.#language = desk.language;
    store.update({
      desk,
      pending: pending.filter((edit) => edit.number > desk.applied),
      view: cue?.view || view === request.view ? reply.view : view,
      progress: reply.progress ?? "",
      problem: reply.problem ?? "",
      failure: "",
      offline: false,
    });
    if (cue) {
      const { number, view: _, ...directions } = cue;
      this.#cue = number;
      store.update({ ...directions, playing: false });
    }
    const sameShape = (other) =>
      other.rows && other.rows === desk.outline.rows && other.columns === desk.outline.columns;
    if (reply.scene) {
      store.update({ scene: { ...reply.scene, outline: desk.outline, version: desk.version }, frame: reply.frame });
    } else if (scene && (reply.problem || (scene.version !== desk.version && !sameShape(scene.outline)))) {
      store.update({ scene: null, frame: null, playing: false });
    }
    this.accepted(reply, cue?.at ?? request.at);
  }
}
