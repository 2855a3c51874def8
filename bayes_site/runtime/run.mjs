// Usage: node run.mjs, in a folder that holds Pyodide's loader, wasm and glue, a library, packs and script.py.
// Runs the script in Pyodide, where that folder is /io.
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node would print the line that threw, and Pyodide's is most of a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
const pyodide = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/io", process.cwd());
for (const name of readdirSync(".").sort()) {
  if (name.endsWith(".pack")) pyodide.pyimport("_packs").add(`/io/${name}`);
}
pyodide.runPython(readFileSync("script.py", "utf8"));
