/** The stage on the Streamlit page. It is answered by the server's endpoints, and keeps the sidebar up to date. */

import { h, pause } from "../core/dom.js";
import { plotlyFrom } from "../core/host.js";
import { mount } from "../stage.js";
import { replies } from "./http.js";
import { theme } from "./streamlit-theme.js";

const CONNECTION = "data-test-connection-state";
const LONGEST_RUN_MILLISECONDS = 3000;

/** Names this page's workspace. Nobody else can guess it. */
const key = Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("");

let component = null;
let calls = 0;
/** The call for a script run that has not been answered yet. */
let awaited = null;
let sidebarEntered = Promise.resolve();

/** Has Streamlit run the script, which applies the sidebar's changes and then draws it afresh. */
function runScript() {
  calls += 1;
  component?.setStateValue("call", { key, number: calls });
  const earlier = awaited;
  return new Promise((resolve) => {
    const answered = () => {
      if (awaited === answered) awaited = null;
      earlier?.();
      resolve(null);
    };
    awaited = answered;
    // A call can go astray while Streamlit reconnects, and is then made again.
    setTimeout(() => {
      answered();
      if (document.querySelector(`[${CONNECTION}="CONNECTED"]`)) reconcile();
    }, LONGEST_RUN_MILLISECONDS);
  });
}

let provide = (/** @type {HTMLElement} */ _) => {};
const styled = new Promise((onload) => {
  // After the head, so that it outranks the styles that Streamlit goes on adding there.
  document.documentElement.append(
    h("link", { rel: "stylesheet", href: new URL("../styles.css", import.meta.url), onload }),
  );
});
const element = new Promise((resolve) => (provide = resolve));

const stage = mount(
  Promise.all([element, styled]).then(([parent]) => parent),
  {
    editable: true,
    theme,
    loadPlotly: () => plotlyFrom(new URL("../plotly.min.js", import.meta.url)),
    async *ask(request, signal) {
      await sidebarEntered;
      yield* replies(new URL(`../../../ask/${key}`, import.meta.url), request, signal);
    },
  },
);
const { store, session } = stage;

/** Whichever of the stage and the sidebar has seen less of the workspace catches up. */
function reconcile() {
  const { workspace } = store.state;
  if (!workspace || !component || awaited || !stage.root.isConnected) return;
  const { version = -1, form } = component.data;
  const isBehind = JSON.stringify(form) !== JSON.stringify(workspace.form) || "sidebarUnsure" in document.body.dataset;
  if (version <= workspace.version && isBehind) runScript();
}

let reconciled = null;
store.subscribe(({ workspace }) => {
  if (workspace !== reconciled) reconcile();
  reconciled = workspace;
});

// A field is entered as it loses focus, and travels by Streamlit's own socket. What was clicked must not overtake it.
let typedInto = null;
document.addEventListener("input", ({ target }) => (typedInto = target));
document.addEventListener("focusout", ({ target }) => {
  if (target === typedInto && typedInto.matches('[data-testid="stTextInput"] input')) {
    sidebarEntered = pause(30).then(runScript);
    session.refresh();
  }
  typedInto = null;
});

function showFault() {
  [...document.querySelectorAll('[data-testid="stSidebar"] .gx-fault')].at(-1)?.scrollIntoView({ block: "nearest" });
}

/** @param {{data: any, parentElement: HTMLElement, setStateValue: Function}} latest */
export async function update(latest) {
  const isFirst = !component;
  const before = component?.data;
  component = { ...latest, data: JSON.parse(latest.data.json) };
  const { data, parentElement } = component;
  if (isFirst) {
    provide(parentElement);
    // Streamlit reconnects without running the script, although its session and the workspace may both be gone.
    const reconnected = (changes) => {
      const [{ target }] = changes;
      session.refresh();
      if (target.getAttribute(CONNECTION) !== "CONNECTED") return;
      // Its widgets may belong to a session that has ended, and would lose what is typed into them.
      document.body.toggleAttribute("data-sidebar-unsure", true);
      runScript();
    };
    for (const app of document.querySelectorAll(`[${CONNECTION}]`)) {
      new MutationObserver(reconnected).observe(app, { attributeFilter: [CONNECTION] });
    }
  }
  await stage.ready;
  if (!stage.root.isConnected) parentElement.append(stage.root);
  stage.readTheme();
  // A message can fall below the edge of the sidebar, under a field that is still in view.
  if (JSON.stringify(data.form?.faults) !== JSON.stringify(before?.form?.faults)) setTimeout(showFault, 200);
  if (data.form && data.answered === calls) document.body.removeAttribute("data-sidebar-unsure");
  // A new session of Streamlit's knows of no call until its second run.
  if (data.answered === calls || data.answered === null) awaited?.();
  if (data.lost || (data.version !== before?.version && data.version > store.state.workspace.version))
    session.refresh();
  else reconcile();
}
