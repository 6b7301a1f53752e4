/** "Copy link": the link with the view and k, and a QR code or advice from Python. */

import { viewParameters } from "./address.js";
import { h, plain, say, setText, show } from "./dom.js";
import { button, dialog } from "./widgets.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("./session.js").Source} source
 * @param {() => void} saveFile for an experiment that does not fit a link
 */
export function sharing(store, source, saveFile) {
  const field = h("input.link", { type: "text", readonly: "", label: "link", onfocus: () => field.select() });
  const outcome = h("p.status", { role: "status" });
  const code = h("img.qr", { label: "qr_code" });
  const advice = h("p");
  const file = button("export_json", saveFile);
  const element = dialog("copy_link", outcome, field, code, advice, file);

  async function copy() {
    // The clipboard API exists only on localhost and https, and a classroom is served over http.
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    return copied || document.execCommand("copy");
  }

  async function open() {
    store.update({ playing: false });
    const { view, at, frame } = store.state;
    const request = { page: location.href.split("#")[0], view: String(viewParameters({ view, at: frame?.at ?? at })) };
    const reply = await source.ask("share", request).catch(() => ({ failure: plain(say("offline")) }));
    field.value = reply.link ?? "";
    if (reply.qr) code.src = reply.qr;
    show(field, reply.link);
    show(code, reply.qr);
    show(file, reply.link === "");
    setText(advice, reply.advice ?? reply.failure);
    setText(outcome, "");
    element.showModal();
    if (reply.link) setText(outcome, plain(say((await copy()) ? "link_copied" : "link_not_copied")));
  }

  return { element, open };
}
