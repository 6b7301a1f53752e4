/** Gathers from the state what one board needs to be drawn. */

/**
 * @typedef {object} Picture
 * @property {any} outline
 * @property {Record<string, string>} kinds each kind of cell's letter
 * @property {number} rows
 * @property {number} columns
 * @property {Uint8Array} letters each cell's kind, with strokes that Python has not confirmed yet
 * @property {Map<number, number>} rewards
 * @property {Int32Array} stateAt each cell's state, or −1
 * @property {any} board this algorithm's part of the frame, if there are results
 * @property {ArrayLike<number>} shades what is coloured and written in each state
 * @property {Float32Array} settled
 * @property {Uint8Array} unresolved
 * @property {number} actions
 * @property {import("./colours.js").Scale} scale
 * @property {string} mode
 * @property {number} inspected a cell, or −1
 * @property {number[]} reads cells
 * @property {number[]} route cells
 * @property {number} cursor the keyboard's cell, or −1
 * @property {any} theme
 */

const NO_SCALE = { kind: "signed", limit: 1, least: 0 };

/** Remembers a function's latest result. */
function latest(compute) {
  let [given, result] = [[], null];
  return (...now) => {
    if (!result || now.some((value, n) => value !== given[n])) [given, result] = [now, compute(...now)];
    return result;
  };
}

const drawing = latest((outline, pending, kinds) => {
  const letters = new TextEncoder().encode(outline.map.replaceAll("\n", ""));
  const rewards = new Map(outline.rewards);
  for (const { brush, cells } of pending) {
    for (const cell of cells ?? []) {
      if (brush in kinds) {
        letters[cell] = kinds[brush].charCodeAt(0);
        rewards.delete(cell);
      }
    }
  }
  return { letters, rewards };
});

const statesOf = latest((cells, count) => {
  const stateAt = new Int32Array(count).fill(-1);
  for (let state = 0; state < cells.length; state += 1) stateAt[cells[state]] = state;
  return stateAt;
});

/**
 * @param {import("../core/store.js").State} state
 * @param {string} algorithm
 * @returns {Picture}
 */
export function pictureOf(state, algorithm) {
  const { workspace, scene, frame, pending, pointer, theme } = state;
  const { outline } = workspace;
  const mode = scene?.mode ?? "values";
  const board = frame?.boards[algorithm];
  const picture = {
    outline,
    rows: outline.rows,
    columns: outline.columns,
    ...drawing(outline, pending, state.tables.kinds),
    kinds: state.tables.kinds,
    mode,
    scale: scene?.scale ?? NO_SCALE,
    inspected: -1,
    reads: [],
    route: [],
    cursor: pointer?.keyboard && pointer.algorithm === algorithm ? pointer.cell : -1,
    theme,
  };
  if (!board) return picture;
  const { cells, unresolved, actions } = scene;
  const { settled } = scene.boards[algorithm];
  const stateAt = statesOf(cells, outline.states?.length ?? outline.rows * outline.columns);
  const shades = mode === "settled" ? settled : (board.shade ?? board.values);
  Object.assign(picture, { board, stateAt, settled, unresolved, actions, shades });
  if (scene.inspected >= 0) picture.inspected = cells[scene.inspected];
  if (board.route) {
    picture.reads = scene.reads.map((each) => cells[each]);
    picture.route = board.route.map((each) => cells[each]);
  }
  return picture;
}
