/** Painting and pointing on a board, by mouse, touch or keyboard. */

const MOVES = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };

/**
 * The cells under a straight line, each sharing an edge with the one before: a fast drag leaves no gap,
 * not even at a corner.
 * @param {number[]} from @param {number[]} to rows and columns
 */
function cellsAlong([row, column], [lastRow, lastColumn]) {
  const [down, across] = [Math.abs(lastRow - row), Math.abs(lastColumn - column)];
  const [rowStep, columnStep] = [Math.sign(lastRow - row), Math.sign(lastColumn - column)];
  const cells = [];
  for (let [r, c] = [0, 0]; r + c < down + across; ) {
    if ((2 * r + 1) * across < (2 * c + 1) * down) r += 1;
    else c += 1;
    cells.push([row + r * rowStep, column + c * columnStep]);
  }
  return cells;
}

/** The tool that a click uses. Lessons and presenting only point, and a diagram has no cells to paint. */
export function toolInHand({ tool, workspace, presenting }) {
  const cannotPaint = workspace.lesson || presenting || (workspace.outline.states && tool !== "arrow");
  return cannotPaint ? "inspect" : tool;
}

/**
 * @param {{canvas: HTMLCanvasElement, algorithm: string, painter: any}} card
 * @param {import("../core/store.js").Store} store
 * @param {import("../core/session.js").Session} session
 * @param {import("../timeline/timeline.js").Timeline} timeline
 */
export function attachBrush(card, store, session, timeline) {
  const { canvas, algorithm } = card;
  let stroke = null;
  let keyboardCell = 0;

  function use(cells, id) {
    const { state } = store;
    const tool = toolInHand(state);
    if (!cells.length) return;
    if (tool === "inspect") {
      const panel = state.tables.panels[state.view.panel].about_a_cell ? state.view.panel : "cell";
      if (session.host.editable) session.look({ cell: cells.at(-1), focus: algorithm, panel });
      return;
    }
    // π_0 is what the board shows at k = 0.
    if (tool === "arrow") timeline.seek(0);
    const value = tool === "arrow" ? state.arrow : tool === "reward" ? state.reward : null;
    session.edit({ kind: "paint", brush: tool, cells, value, stroke: id });
  }

  function locate(event) {
    const box = canvas.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    const { size } = card.painter;
    return { cell: card.painter.cellAt(x, y), place: [Math.floor(y / size), Math.floor(x / size)] };
  }

  function point(cell, keyboard) {
    const { pointer } = store.state;
    if (cell === (pointer?.cell ?? -1) && keyboard === pointer?.keyboard) return;
    store.update({ pointer: cell < 0 ? null : { algorithm, cell, keyboard } });
  }

  canvas.addEventListener("pointerdown", (event) => {
    const { cell, place } = locate(event);
    if (event.button !== 0 || stroke || cell < 0) return;
    // The board takes focus only from Tab, so that after a click the arrow keys still drive the timeline.
    event.preventDefault();
    /** @type {HTMLElement} */ (document.activeElement)?.blur();
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    stroke = { id: `${Date.now()} ${event.timeStamp}`, pointer: event.pointerId, place };
    point(toolInHand(store.state) === "inspect" ? cell : -1, false);
    use([cell], stroke.id);
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!stroke) return point(locate(event).cell, false);
    const { rows, columns } = store.state.workspace.outline;
    if (!rows || event.pointerId !== stroke.pointer) return;
    const cells = [];
    for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) {
      const { place } = locate(each);
      for (const [r, c] of cellsAlong(stroke.place, place)) {
        if (r >= 0 && r < rows && c >= 0 && c < columns) cells.push(r * columns + c);
      }
      stroke.place = place;
    }
    use(cells, stroke.id);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (/** @type {PointerEvent} */ event) => {
      if (event.pointerId === stroke?.pointer) stroke = null;
    });
  }
  canvas.addEventListener("pointerleave", () => point(-1, false));
  canvas.addEventListener("blur", () => point(-1, true));

  const shape = () => {
    const { rows = 1, columns, states } = store.state.workspace.outline;
    return [rows, columns ?? states.length];
  };
  canvas.addEventListener("focus", () => {
    const [rows, columns] = shape();
    keyboardCell = Math.min(keyboardCell, rows * columns - 1);
    point(keyboardCell, true);
  });
  canvas.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (event.key === "Escape") canvas.blur();
    if (event.ctrlKey || event.metaKey || event.altKey || !(move || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const [rows, columns] = shape();
    const clamp = (value, count) => Math.max(Math.min(value, count - 1), 0);
    const [down, across] = move ?? [0, 0];
    keyboardCell =
      clamp(Math.floor(keyboardCell / columns) + down, rows) * columns +
      clamp((keyboardCell % columns) + across, columns);
    point(keyboardCell, true);
    if (!move || event.shiftKey) use([keyboardCell], `${Date.now()} ${event.timeStamp}`);
  });
}
