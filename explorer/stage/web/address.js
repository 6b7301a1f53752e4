/** Keeps the experiment in the address, so that a reload or a server restart loses nothing. */

/** Browsers limit how often a page may rewrite its address. */
const REWRITE_MILLISECONDS = 350;
const STASH = "gridworld-explorer";

/** The view and k, as they go in an address. */
export function viewParameters({ view, at }) {
  return new URLSearchParams({ ...view, ...at });
}

export class Address {
  #timer = 0;
  #seen = location.hash;

  /**
   * @param {import("./store.js").Store} store
   * @param {(address: string) => void} open called when the user puts another link in this tab
   * @param {AbortSignal} signal
   */
  constructor(store, open, signal) {
    this.store = store;
    store.subscribe(({ playing }) => {
      if (!playing || !this.#holdsExperiment()) this.#timer ||= setTimeout(() => this.#write(), REWRITE_MILLISECONDS);
    });
    const onHashChange = () => {
      if (location.hash === this.#seen) return;
      this.#seen = location.hash;
      open(location.hash.slice(1));
    };
    addEventListener("hashchange", onHashChange, { signal });
    // The address may be a moment behind, and strokes may be on their way.
    const stash = () => {
      const { pending, desk } = store.state;
      const unsent = pending.filter((edit) => edit.kind === "paint");
      if (desk)
        attempt(() =>
          sessionStorage.setItem(STASH, JSON.stringify({ hash: this.#seen, address: this.current, unsent })),
        );
    };
    addEventListener("pagehide", stash, { signal });
  }

  /** What follows the # now, or would if it had just been rewritten. */
  get current() {
    const { state } = this.store;
    return state.desk ? `${new URLSearchParams(state.desk.address)}&${viewParameters(state)}` : location.hash.slice(1);
  }

  /** @returns {{address: string, unsent: any[]}} where this tab left off, if it is being reloaded */
  onArrival() {
    const stashed = attempt(() => JSON.parse(sessionStorage.getItem(STASH)));
    const reloaded = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    return reloaded && stashed?.hash === location.hash ? stashed : { address: this.current, unsent: [] };
  }

  #holdsExperiment() {
    return this.#written === this.store.state.desk.address.experiment;
  }

  #written = "";

  #write() {
    this.#timer = 0;
    // A link that was just put in this tab must not be overwritten before it is opened.
    if (location.hash !== this.#seen || this.store.state.pending.some((edit) => edit.kind === "open")) return;
    const hash = `#${this.current}`;
    if (hash !== location.hash) history.replaceState(history.state, "", hash);
    this.#seen = location.hash;
    this.#written = this.store.state.desk.address.experiment;
  }
}

/** Storage can be switched off or full, and the address alone is still nearly current. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
