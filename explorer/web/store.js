/**
 * All that the stage shows. Python's replies are described where they are made: `desk` in sync.py,
 * `scene` in scene.py, `frame` in frames.py and `view` in view.py.
 *
 * @typedef {{k: number, step: number}} Position
 * @typedef {object} State
 * @property {any} desk the experiment's outline, undo, lesson and notice
 * @property {any} scene the latest results, with the outline and version that they belong to
 * @property {any} frame what is on screen
 * @property {any} view
 * @property {Position} at where the timeline is asked to be
 * @property {any[]} pending edits that Python has not confirmed
 * @property {boolean} playing
 * @property {number} speed positions a second
 * @property {string} tool
 * @property {string} arrow for the arrow brush
 * @property {number | null} reward for the reward brush
 * @property {{algorithm: string, cell: number, keyboard: boolean} | null} pointer
 * @property {string} progress
 * @property {string} problem why there are no results
 * @property {string} failure of a request
 * @property {boolean} offline
 * @property {boolean} presenting
 * @property {any} theme
 * @property {DOMRect} [room] the space for the boards
 */

/** As a step: the iteration is complete. As a k: the last one, wherever an edit moves it. */
export const DONE = -1;

export class Store {
  /** @type {State} */
  state = {
    desk: null,
    scene: null,
    frame: null,
    view: {},
    at: { k: 0, step: DONE },
    pending: [],
    playing: false,
    speed: 6,
    tool: "wall",
    arrow: ">",
    reward: 5,
    pointer: null,
    progress: "",
    problem: "",
    failure: "",
    offline: false,
    presenting: false,
    theme: null,
  };

  /** @type {((state: State) => void)[]} */
  #renderers = [];
  #scheduled = false;

  /** @param {(state: State) => void} render called after each batch of updates, once there is a desk */
  subscribe(render) {
    this.#renderers.push(render);
  }

  /** @param {Partial<State>} changes */
  update(changes = {}) {
    Object.assign(this.state, changes);
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      if (this.state.desk) for (const render of this.#renderers) render(this.state);
    });
  }
}

/** The view that the results on screen were made for. It trails the controls by one request. */
export function shownView(/** @type {State} */ state) {
  return state.scene?.view ?? state.view;
}

export const ALGORITHMS = ["vi", "tpi", "pi"];

export function shownAlgorithms(/** @type {State} */ state) {
  const { show } = shownView(state);
  return show === "all" ? ALGORITHMS : [show];
}
