// Starts Pyodide inside a module worker, from the files that python.js streams to it.
// docs/runtime.md shows how to build another worker on this.
import { loadPyodide } from "pyodide";
// @ts-expect-error: the package has no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {"wasm" | "stdlib" | "core"} PackName
 * @typedef {{type: "start", lock: object}
 *   | {type: "chunk", name: PackName, chunk: Uint8Array}
 *   | {type: "end", name: PackName}
 *   | {type: "call", request: string}} ToWorker
 * @typedef {{type: "awake"} | {type: "ready"} | {type: "answer" | "raised" | "crashed", text: string}} FromWorker
 */

const CORE_PATH = "/lib/core.zip";

/** @param {FromWorker} report */
const report = (report) => self.postMessage(report);

/** @param {unknown} error */
const crash = (error) => report({ type: "crashed", text: String(error) });

/** A pack on its way in, and a response that gives it unpacked. */
function unpacker(type = "application/zip") {
  const { readable, writable } = new DecompressionStream("gzip");
  const response = new Response(readable, { headers: { "Content-Type": type } });
  return { writer: writable.getWriter(), response };
}

/**
 * @param {object} lock
 * @param {Record<PackName, {response: Response}>} packs
 */
async function load(lock, { wasm, stdlib, core }) {
  // Pyodide takes no bytes, only URLs, so its two requests are answered here.
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : stdlib).response;
  // If the wasm is refused, Pyodide only logs it, and never settles.
  WebAssembly.instantiateStreaming = (...args) => {
    const instance = instantiateStreaming(...args);
    instance.catch(crash);
    return instance;
  };
  const [pyodide, coreZip] = await Promise.all([
    loadPyodide({
      indexURL: new URL(".", self.location.href).href,
      lockFileContents: JSON.stringify(lock),
      createPyodideModule,
      env: { PYTHONPATH: CORE_PATH },
    }),
    core.response.arrayBuffer(),
  ]);
  self.fetch = fetch;
  WebAssembly.instantiateStreaming = instantiateStreaming;
  pyodide.FS.writeFile(CORE_PATH, new Uint8Array(coreZip));
  pyodide.pyimport("sys").path_importer_cache.clear();
  return pyodide;
}

/**
 * Answers the page's calls with the function that `prepare` returns once Python has started.
 * @param {(pyodide: Pyodide) => (request: string) => string} prepare
 */
export function serve(prepare) {
  const packs = { wasm: unpacker("application/wasm"), stdlib: unpacker(), core: unpacker() };
  /** @type {(request: string) => string} */
  let respond;

  /** @param {ToWorker} message */
  async function handle(message) {
    if (message.type === "start") {
      respond = prepare(await load(message.lock, packs));
      report({ type: "ready" });
    } else if (message.type === "chunk") {
      await packs[message.name].writer.write(/** @type {Uint8Array<ArrayBuffer>} */ (message.chunk));
    } else if (message.type === "end") {
      await packs[message.name].writer.close();
    } else {
      try {
        report({ type: "answer", text: respond(message.request) });
      } catch (error) {
        // Anything but a Python exception has left the interpreter unusable.
        if (!(error instanceof Error && error.name === "PythonError")) throw error;
        report({ type: "raised", text: error.message });
      }
    }
  }

  self.onmessage = ({ data }) => handle(data).catch(crash);
  report({ type: "awake" });
}
