/**
 * A plain script, which scripts.py follows with a call. It has the browser load these modules from memory.
 * @param {Record<string, string>} sources by their whole paths
 */
// biome-ignore lint/correctness/noUnusedVariables: the call is added as this is served
function mapModules(sources) {
  const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const imports = {};
  for (const [name, source] of Object.entries(sources)) {
    const address = new URL(name.replace("web/", ""), folder).href;
    imports[name] = imports[address] = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  }
  // The entry has to know its own address, so it is not loaded from memory.
  delete imports[new URL("hosts/streamlit.js", folder).href];
  document.head.append(
    Object.assign(document.createElement("script"), { type: "importmap", text: JSON.stringify({ imports }) }),
  );
}
