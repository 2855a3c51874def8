// Starts Pyodide inside a module worker, from a kept snapshot or from the packs that python.js streams to it.
// docs/runtime.md shows how to build another worker on this.
import { loadPyodide } from "pyodide";
// @ts-expect-error: the package has no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { XzReadableStream } from "xz-decompress";
import { find, keep, labelOf, read } from "./runtime/kept.js";

/**
 * @typedef {import("pyodide").PyodideAPI} Pyodide
 * @typedef {import("./runtime/kept.js").Label} Label
 * @typedef {{postMessage(report: FromWorker): void, onmessage: ((event: MessageEvent) => void) | null}} Port
 * @typedef {{type: "start", lock: object, packs: string[], keepAs?: Label}
 *   | {type: "restore", label: Label}
 *   | {type: "chunk", name: string, chunk: Uint8Array}
 *   | {type: "end", name: string}
 *   | {type: "add", name: string}
 *   | {type: "call", request: string}} ToWorker
 * @typedef {{type: "awake" | "ready" | "kept" | "lacks a module" | "lacks a function"}
 *   | {type: "answer" | "raised" | "crashed", text: string}} FromWorker
 */

/** The page whose message is being handled. A shared worker has several. @type {Port} */
let page = self;
/** Why this Python must give no more answers. */
let fault = "";

/** @param {FromWorker} report */
const report = (report, to = page) => to.postMessage(report);

/** @param {unknown} error */
function crash(error, to = page) {
  fault ||= String(error);
  report({ type: "crashed", text: fault }, to);
}

function miss() {
  fault ||= "another page has met a missing function";
  report({ type: "lacks a function" });
}

/** The way in for each pack's bytes. @type {Map<string, WritableStreamDefaultWriter>} */
const writers = new Map();

/** Packs are unpacked one at a time, in the order of these calls. @param {string} name */
function unpacked(name) {
  const { readable, writable } = new TransformStream();
  writers.set(name, writable.getWriter());
  return new Response(new XzReadableStream(readable), { headers: { "Content-Type": "application/wasm" } });
}

/** @param {Response} response */
const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

/**
 * @param {object} lock
 * @param {Response} wasm
 * @param {Response} stdlib
 * @param {object} options
 */
async function load(lock, wasm, stdlib, options) {
  // Pyodide takes no bytes, only URLs, so its two requests are answered here.
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : stdlib);
  WebAssembly.instantiateStreaming = (source, imports = {}) => {
    // An emptied function calls this, and traps. Python may yet catch that, but the page hears of it first.
    imports.env.emscripten_debugger = miss;
    const instance = instantiateStreaming(source, imports);
    instance.catch(crash); // If the wasm is refused, Pyodide only logs it, and never settles.
    return instance;
  };
  const indexURL = new URL(".", self.location.href).href;
  const lockFileContents = JSON.stringify(lock);
  const pyodide = await loadPyodide({ indexURL, lockFileContents, createPyodideModule, ...options });
  self.fetch = fetch;
  WebAssembly.instantiateStreaming = instantiateStreaming;
  return pyodide;
}

/**
 * @param {Pyodide} pyodide
 * @param {Uint8Array} pack
 */
function add(pyodide, pack) {
  pyodide.FS.writeFile("/pack", pack);
  pyodide.pyimport("_packs").add("/pack");
  pyodide.FS.unlink("/pack");
}

/**
 * With `keepAs`, this worker only makes a snapshot. It answers no call, so nothing of a reader's is in that.
 * @param {Extract<ToWorker, {type: "start"}>} message
 */
async function start({ lock, packs, keepAs }) {
  const modules = Promise.all(packs.map((name) => bytesOf(unpacked(name))));
  const [stdlib, wasm] = [unpacked("stdlib"), unpacked("wasm")];
  const copies = keepAs && Promise.all([wasm, stdlib].map((each) => bytesOf(each.clone())));
  const [pyodide, added] = await Promise.all([
    load(lock, wasm, stdlib, { _makeSnapshot: !!keepAs }),
    modules,
  ]);
  for (const pack of added) add(pyodide, pack);
  if (keepAs && copies) {
    pyodide.pyimport("_packs").import_core();
    const [wasm, stdlib] = await copies;
    const memory = /** @type {any} */ (pyodide).makeMemorySnapshot();
    await keep(keepAs, { lock, wasm, stdlib, memory });
    report({ type: "kept" });
  }
  return pyodide;
}

/** @param {Label} label */
async function restore({ key, id }) {
  const entry = await find(key);
  if (!entry || labelOf(entry).id !== id) throw new Error("Its snapshot has gone.");
  const { lock, wasm, stdlib, memory } = await read(entry);
  const engine = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  return load(lock, engine, new Response(stdlib), { _loadSnapshot: memory });
}

/**
 * Answers the pages' calls with the function that `prepare` returns once Python has started.
 * @param {(pyodide: Pyodide) => (request: string) => string} prepare
 */
export function serve(prepare) {
  /** @type {Promise<Pyodide>} */
  let python;
  /** @type {(request: string) => string} */
  let respond;

  /**
   * @param {ToWorker} message
   * @param {Port} from
   */
  async function handle(message, from) {
    page = from;
    if (message.type === "start" || message.type === "restore") report({ type: "awake" });
    if (fault) throw fault;
    if (message.type === "start" || message.type === "restore") {
      python ??= message.type === "start" ? start(message) : restore(message.label);
      const pyodide = await python;
      respond ??= prepare(pyodide);
      report({ type: "ready" }, from);
    } else if (message.type === "add") {
      add(...(await Promise.all([python, bytesOf(unpacked(message.name))])));
      report({ type: "ready" });
    } else if (message.type === "chunk") {
      await writers.get(message.name)?.write(message.chunk);
    } else if (message.type === "end") {
      await writers.get(message.name)?.close();
    } else {
      try {
        report({ type: "answer", text: respond(message.request) });
      } catch (error) {
        // Anything but a Python exception has left the interpreter unusable.
        if (!(error instanceof Error && error.name === "PythonError")) throw error;
        const early = Reflect.get(error, "type") === "NotHereYet";
        report(early ? { type: "lacks a module" } : { type: "raised", text: error.message });
      }
    }
  }

  /** @param {Port} port */
  const listen = (port) => {
    port.onmessage = ({ data }) => handle(data, port).catch((error) => crash(error, port));
  };
  listen(self);
  self.addEventListener("connect", (event) => listen(/** @type {MessageEvent} */ (event).ports[0]));
}
