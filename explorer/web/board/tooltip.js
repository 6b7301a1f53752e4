/** The cell under the pointer: its value to six digits and, where cells are small, a magnified view. */

import { h, plain, say, setText, show } from "../core/dom.js";
import { significant } from "../core/numbers.js";
import { GridPainter } from "./grid.js";
import { pictureOf } from "./picture.js";

const LENS_CELLS = 5;
const LENS_CELL_SIZE = 48;
const NEEDS_LENS = 34;
const ACTIONS = "↑→↓←○";

/** @param {import("./picture.js").Picture} picture @param {number} cell @param {boolean} foresee */
function describe(picture, cell, foresee) {
  const { outline, columns, letters, rewards, board, mode } = picture;
  const words = (key, numbers) => plain(say(key, numbers));
  const kind = Object.keys(picture.kinds).find((name) => picture.kinds[name].charCodeAt(0) === letters[cell]);
  const place = { row: Math.floor(cell / columns) + 1, column: (cell % columns) + 1 };
  const lines = [outline.states?.[cell] ?? words("place", place) + (kind === "empty" ? "" : ` · ${words(kind)}`)];
  if (rewards.has(cell)) lines.push(words("own_reward", { reward: significant(rewards.get(cell), 6) }));
  const state = board && kind !== "wall" ? picture.stateAt[cell] : -1;
  if (state < 0) return lines;
  const action = outline.states || "GH".includes(picture.kinds[kind]) ? "" : (ACTIONS[board.action[state]] ?? "");
  lines.push(`v = ${significant(board.values[state], 6)}  ${picture.unresolved[state] ? "" : action}`.trim());
  if (board.shade) lines.push(`${words(`mode_${mode}`)}: ${significant(board.shade[state], 6)}`);
  for (let a = 0; board.q && !outline.states && a < picture.actions; a += 1) {
    lines.push(`q(${ACTIONS[a]}) = ${significant(board.q[state * picture.actions + a], 6)}`);
  }
  if (picture.unresolved[state]) lines.push(words("key_unresolved"));
  else if (picture.settled[state] <= (foresee ? Infinity : board.k))
    lines.push(words("settles_at", { k: picture.settled[state] }));
  return lines;
}

/**
 * @param {import("../core/store.js").Store} store
 * @param {import("./boards.js").Boards} boards
 */
export function tooltip(store, boards) {
  const lens = new GridPainter(h("canvas", { "aria-hidden": "true" }));
  const text = h(".lines");
  const element = h(".tooltip", { role: "tooltip", hidden: "" }, lens.canvas, text);
  const spoken = h(".unseen", { "aria-live": "polite" });

  store.subscribe((state) => {
    const { pointer } = state;
    const card = boards.cards.find((each) => each.algorithm === pointer?.algorithm && each.element.isConnected);
    const picture = card && pictureOf(state, card.algorithm);
    const valid = picture && pointer.cell < (picture.outline.states?.length ?? picture.letters.length);
    show(element, valid);
    if (!valid) return;
    const { rows, columns } = picture;
    setText(text, describe(picture, pointer.cell, !state.workspace.lesson?.asks).join("\n"));
    if (pointer.keyboard && !state.playing) setText(spoken, text.textContent);

    const magnified = rows && card.painter.size < NEEDS_LENS;
    show(lens.canvas, magnified);
    if (magnified) {
      const [down, across] = [Math.min(rows, LENS_CELLS), Math.min(columns, LENS_CELLS)];
      const first = (at, count, most) => Math.max(Math.min(at - Math.floor(count / 2), most - count), 0);
      const top = first(Math.floor(pointer.cell / columns), down, rows);
      const part = { top, left: first(pointer.cell % columns, across, columns), rows: down, columns: across };
      const room = { width: across * LENS_CELL_SIZE, height: down * LENS_CELL_SIZE, ratio: devicePixelRatio };
      lens.draw({ ...picture, cursor: pointer.cell }, room, part);
    }

    const box = card.canvas.getBoundingClientRect();
    const [x, y] = card.painter.centreOf(pointer.cell);
    const clearance = card.painter.size / 2 + (magnified ? 22 : 6);
    const { offsetWidth: width, offsetHeight: height } = element;
    const right = box.left + x + clearance;
    const left = right + width < innerWidth - 4 ? right : Math.max(box.left + x - clearance - width, 4);
    const top = Math.max(Math.min(box.top + y - height / 2, innerHeight - height - 4), 4);
    element.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
  });
  return [element, spoken];
}
