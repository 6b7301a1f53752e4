/** Full screen. */

/** @param {import("../core/store.js").Store} store @param {boolean} presenting */
export function present(store, presenting) {
  if (presenting === store.state.presenting) return;
  store.update({ presenting });
  // Where the browser refuses full screen, the stage still fills the window.
  if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}
