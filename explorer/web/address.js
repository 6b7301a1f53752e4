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
  /** Of each experiment that the address has held. A reload takes it at the start, and misses later rewrites. */
  #checksums = new Set([checksum()]);
  #written = null;

  /**
   * @param {import("./store.js").Store} store
   * @param {(address: string) => void} open called when the user puts another link in this tab
   * @param {AbortSignal} signal
   */
  constructor(store, open, signal) {
    this.store = store;
    store.subscribe(({ playing, desk }) => {
      if (!playing || desk.address !== this.#written)
        this.#timer ||= setTimeout(() => this.#write(), REWRITE_MILLISECONDS);
    });
    const onHashChange = () => {
      if (location.hash === this.#seen) return;
      this.#seen = location.hash;
      this.#checksums = new Set([checksum()]);
      open(location.hash.slice(1));
    };
    addEventListener("hashchange", onHashChange, { signal });
    // The address may be a moment behind, and strokes may be on their way.
    const stash = () => {
      const { pending, desk } = store.state;
      const unsent = pending.filter((edit) => edit.kind === "paint");
      const checksums = this.#isOpening() ? [] : [...this.#checksums];
      if (desk)
        attempt(() => sessionStorage.setItem(STASH, JSON.stringify({ checksums, address: this.current, unsent })));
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
    return reloaded && stashed?.checksums?.includes(checksum()) ? stashed : { address: this.current, unsent: [] };
  }

  /** A link that was just put in this tab must not be overwritten before it is opened. */
  #isOpening() {
    return location.hash !== this.#seen || this.store.state.pending.some((edit) => edit.kind === "open" && !edit.first);
  }

  #write() {
    this.#timer = 0;
    if (this.#isOpening()) return;
    const hash = `#${this.current}`;
    if (hash !== location.hash) history.replaceState(history.state, "", hash);
    this.#checksums.add(checksum());
    this.#seen = location.hash;
    this.#written = this.store.state.desk.address;
  }
}

/** Stands for the experiment in the address, whose token can be long but ends in zlib's checksum. */
function checksum() {
  return new URLSearchParams(location.hash.slice(1)).get("experiment")?.slice(-32) ?? "";
}

/** Storage can be switched off or full, and the address alone is still nearly current. */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
