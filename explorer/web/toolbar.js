/** The brushes, with undo, redo and clear. */

import { toolInHand } from "./brush.js";
import { INKS } from "./colours.js";
import { h, setAttribute, show } from "./dom.js";
import { drawExit, drawKind } from "./glyphs.js";
import { sample } from "./legend.js";
import { LETTER_OF } from "./picture.js";
import { button, choices, icon, iconButton } from "./widgets.js";

const EVERYDAY = ["wall", "target", "forbidden", "empty", "inspect"];
const RARE = ["goal", "hole", "reward", "arrow"];
const ON_DIAGRAMS = ["inspect", "arrow"];
const ARROWS = { "^": "up", ">": "right", v: "down", "<": "left", o: "stay" };

function pictureFor(tool) {
  const letter = LETTER_OF[tool];
  if (!letter || tool === "empty") return icon(tool);
  return sample((context) => {
    context.save();
    drawKind(context, letter, 8, { wall: "#596273" });
    context.restore();
    if ("GH".includes(letter)) drawExit(context, letter, "alone", INKS[0]);
  });
}

/**
 * @param {import("./store.js").Store} store
 * @param {import("./session.js").Session} session
 */
export function toolbar(store, session) {
  let unfolded = false;
  const choose = (tool) => {
    store.update({ tool });
    if (tool === "inspect" && store.state.view.panel === "errors") session.look({ panel: "cell" });
  };
  const tools = choices("tools", [...EVERYDAY, ...RARE], choose, (tool, onclick) =>
    button(tool, onclick, pictureFor(tool)),
  );
  const more = iconButton("more", "more_brushes", () => {
    unfolded = !(unfolded || RARE.includes(store.state.tool));
    store.update(!unfolded && RARE.includes(store.state.tool) ? { tool: "wall" } : {});
  });
  tools.element.append(more);

  const arrows = choices(
    "arrow",
    Object.keys(ARROWS),
    (arrow) => store.update({ arrow }),
    (arrow, onclick) =>
      h(
        "button.square",
        { type: "button", label: `arrow_${ARROWS[arrow]}`, onclick },
        "↑→↓←○"[Object.keys(ARROWS).indexOf(arrow)],
      ),
  );
  const reward = h("input.amount", {
    type: "number",
    step: "any",
    value: store.state.reward,
    label: "reward_amount",
    oninput: () => store.update({ reward: Number.isFinite(reward.valueAsNumber) ? reward.valueAsNumber : null }),
  });
  const [undo, redo, clear] = ["undo", "redo", "clear"].map((kind) =>
    iconButton(kind, kind, () => session.edit({ kind })),
  );
  const element = h(".toolbar", {}, tools.element, arrows.element, reward, h(".group", {}, undo, redo, clear));

  store.subscribe((state) => {
    const { desk, pending } = state;
    const tool = toolInHand(state);
    const isGrid = !desk.outline.states;
    const open = unfolded || RARE.includes(tool);
    for (const [name, each] of Object.entries(tools.buttons)) {
      show(each, isGrid ? open || EVERYDAY.includes(name) : ON_DIAGRAMS.includes(name));
    }
    tools.set(tool);
    arrows.set(state.arrow);
    setAttribute(more, "aria-expanded", open);
    element.toggleAttribute("data-crowded", open && isGrid);
    show(more, isGrid);
    show(clear, isGrid);
    show(arrows.element, isGrid && tool === "arrow");
    show(reward, tool === "reward");
    show(element, !desk.lesson);
    undo.disabled = !desk.canUndo && !pending.length;
    redo.disabled = !desk.canRedo && !pending.length;
  });
  return element;
}
