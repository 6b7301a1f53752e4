/** Runs prepare.py under Pyodide, in the build's temporary folder. */

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide/package/pyodide.mjs").href);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/build", resolve("."));
pyodide.pyimport("sys").path.append("/build/packages");
try {
  pyodide.pyimport("explorer.hosts.site.prepare").prepare("/build/packages", "/build/prepared");
} catch (error) {
  // Left to itself, Node.js would print the whole of Pyodide's minified source.
  console.error(error.message);
  globalThis.process.exitCode = 1;
}
