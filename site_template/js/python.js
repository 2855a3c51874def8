// The page's handle on Python: downloads it, runs it in a worker, and restarts it if it crashes.

import { fetchPack, LoadError, refreshScript } from "./runtime/download.js";
import { _ } from "./shared/messages.js";

/**
 * @typedef {import("./runtime/download.js").Pack} Pack
 * @typedef {import("./boot.js").PackName} PackName
 *
 * @typedef {object} Manifest Written by the build. URLs are relative to the site's root.
 * @property {object} lock
 * @property {string[]} scripts
 * @property {Pack} wasm
 * @property {Pack} stdlib
 * @property {Pack} fullStdlib
 * @property {Pack} core
 * @property {number} [patience] Seconds with no byte after which a download has stalled.
 *
 * @typedef {Pack & {name: PackName, chunks: Uint8Array[], received: number, whole: boolean}} Download
 * @typedef {{request: string, resolve: (answer: string) => void, reject: (error: Error) => void}} Call
 */

const PATIENCE = 20;
const MAX_RESTARTS = 2;

const STALLED = _("The download of Python has stalled. Check your connection.");
const CRASHED = _(
  "Python could not run. Its download may be damaged, or this browser may be out of date or short of memory.",
);

/** Fires "change" whenever `status`, `progress` or `problem` changes. */
export class Python extends EventTarget {
  /** @type {"loading" | "ready" | "failed"} */
  status = "loading";
  /** The share of the download that has arrived, from 0 to 1. */
  progress = 0;
  /** Why it failed, as a sentence for readers. */
  problem = "";

  #manifest;
  #root;
  #workerUrl;
  /** Kept, still compressed, so that a restart needs no network. @type {Download[]} */
  #downloads;
  /** The first is in flight once Python is ready. @type {Call[]} */
  #calls = [];
  /** Set from a start until a stop or a failure. @type {AbortController | undefined} */
  #attempt;
  /** @type {Worker | undefined} */
  #worker;
  #scriptsLoaded = false;
  #restarts = 0;
  #silentSeconds = 0;

  /**
   * @param {Manifest} manifest
   * @param {string | URL} rootUrl
   * @param {{worker?: URL, fullStdlib?: boolean}} [options] For another worker built on boot.js.
   */
  constructor(manifest, rootUrl, { worker, fullStdlib } = {}) {
    super();
    this.#manifest = manifest;
    this.#root = new URL(rootUrl, document.baseURI);
    this.#workerUrl = worker ?? new URL("./worker.js", import.meta.url);
    this.#downloads = /** @type {const} */ (["wasm", "stdlib", "core"]).map((name) => {
      const pack = manifest[name === "stdlib" && fullStdlib ? "fullStdlib" : name];
      return { ...pack, name, chunks: [], received: 0, whole: false };
    });
  }

  /** `progress`, from 0 to 100. */
  get percent() {
    return Math.round(this.progress * 100);
  }

  /** Starts the downloads and the worker, side by side. Does nothing if started, or failed. */
  start() {
    if (!this.#attempt && this.status !== "failed") this.#begin("default");
  }

  /** Starts again after a failure, passing over whatever the browser has cached of the missing files. */
  retry() {
    if (this.status === "failed") this.#begin("reload");
  }

  /** Ends the worker, even in an endless loop, and rejects the waiting calls. The next call starts anew. */
  stop() {
    this.#end(new Error("Python was stopped."), { status: "loading", problem: "" });
  }

  /**
   * Calls are answered in order. One rejects if Python raises, or if the runtime has failed.
   * @param {string} request
   * @returns {Promise<string>}
   */
  call(request) {
    this.start();
    return new Promise((resolve, reject) => {
      if (this.status === "failed") return reject(new Error(this.problem));
      this.#calls.push({ request, resolve, reject });
      if (this.#calls.length === 1) this.#sendCall();
    });
  }

  /** @param {RequestCache} cache */
  #begin(cache) {
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    this.#restarts = 0;
    this.#silentSeconds = 0;
    // Ticks are counted, not timed, so that a tab that slept does not wake to a stall.
    const clock = setInterval(() => this.#tick(), 1000);
    signal.addEventListener("abort", () => clearInterval(clock));
    for (const download of this.#downloads.filter(({ whole }) => !whole)) {
      this.#download(download, { signal, cache, priority: "low" }).catch((error) => {
        if (!signal.aborted) this.#fail(error);
      });
    }
    if (cache === "reload" && !this.#scriptsLoaded) this.#refreshScripts();
    else this.#spawn();
    if (!signal.aborted) this.#set({ status: "loading", problem: "", progress: this.#share() });
  }

  /**
   * @param {Download} download
   * @param {RequestInit} options
   */
  async #download(download, options) {
    const { name, url, size } = download;
    Object.assign(download, { chunks: [], received: 0 });
    await fetchPack(new URL(url, this.#root), size, options, (chunk) => {
      download.chunks.push(chunk);
      download.received += chunk.length;
      this.#silentSeconds = 0;
      this.#post({ type: "chunk", name, chunk });
      this.#set({ progress: this.#share() });
    });
    download.whole = true;
    this.#post({ type: "end", name });
  }

  /** In whole per cents, which spares the page an event for every packet. */
  #share() {
    const sum = (/** @type {"received" | "size"} */ key) =>
      this.#downloads.reduce((total, download) => total + download[key], 0);
    return Math.floor((100 * sum("received")) / sum("size")) / 100;
  }

  #spawn() {
    let worker;
    try {
      worker = new Worker(this.#workerUrl, { type: "module" });
    } catch (error) {
      return this.#fail(error);
    }
    this.#worker = worker;
    this.#scriptsLoaded = false;
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#restart(event.message);
    };
    this.#post({ type: "start", lock: this.#manifest.lock });
    for (const { name, chunks, whole } of this.#downloads) {
      for (const chunk of chunks) this.#post({ type: "chunk", name, chunk });
      if (whole) this.#post({ type: "end", name });
    }
  }

  /** A worker does not say why its scripts have not come. Fetching them here shows it, or mends it. */
  async #refreshScripts() {
    const signal = this.#attempt?.signal;
    if (!signal) return;
    const urls = [this.#workerUrl, ...this.#manifest.scripts.map((url) => new URL(url, this.#root))];
    const onBytes = () => {
      this.#silentSeconds = 0;
    };
    try {
      await Promise.all(urls.map((url) => refreshScript(url, signal, onBytes)));
      if (!signal.aborted) this.#spawn();
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** @param {import("./boot.js").FromWorker} report */
  #hear(report) {
    this.#silentSeconds = 0;
    if (report.type === "awake") {
      this.#scriptsLoaded = true;
    } else if (report.type === "ready") {
      // The call goes first: a listener may add one of its own.
      if (this.#calls[0]) this.#post({ type: "call", request: this.#calls[0].request });
      this.#set({ status: "ready" });
    } else if (report.type === "crashed") {
      this.#restart(report.text);
    } else {
      this.#restarts = 0;
      const call = this.#calls.shift();
      this.#sendCall();
      if (report.type === "answer") call?.resolve(report.text);
      else call?.reject(new Error(report.text));
    }
  }

  #sendCall() {
    if (this.status !== "ready" || !this.#calls[0]) return;
    this.#silentSeconds = 0;
    this.#post({ type: "call", request: this.#calls[0].request });
  }

  #tick() {
    if (this.status === "ready" && !this.#calls.length) return;
    const patience = this.#manifest.patience ?? PATIENCE;
    if (++this.#silentSeconds <= patience) return;
    if (this.#worker && !this.#scriptsLoaded) {
      // The worker's own downloads cannot be seen from here, and may be filling a slow line.
      this.#restart("its scripts have not arrived");
    } else if (!this.#worker || this.#downloads.some(({ whole }) => !whole)) {
      this.#fail(new LoadError(STALLED));
    } else if (this.#silentSeconds > 2 * patience) {
      // A worker that the browser has killed sends no event.
      this.#restart("it does not answer");
    }
  }

  /** @param {string} [reason] */
  #restart(reason = "its scripts did not load") {
    console.warn(`Python's worker stopped: ${reason}`);
    this.#terminate();
    this.#silentSeconds = 0;
    if (++this.#restarts > MAX_RESTARTS) {
      // Any file may be the damaged one, so a retry fetches them all.
      for (const download of this.#downloads) download.whole = false;
      this.#scriptsLoaded = false;
      return this.#fail(new LoadError(CRASHED));
    }
    if (this.#scriptsLoaded) this.#spawn();
    else this.#refreshScripts();
    if (this.#attempt) this.#set({ status: "loading" });
  }

  /** @param {unknown} error */
  #fail(error) {
    const problem = error instanceof LoadError ? error.message : CRASHED;
    this.#end(new Error(problem, { cause: error }), { status: "failed", problem });
  }

  /**
   * @param {Error} error
   * @param {Pick<Python, "status" | "problem">} state
   */
  #end(error, state) {
    this.#attempt?.abort();
    this.#attempt = undefined;
    this.#terminate();
    for (const call of this.#calls.splice(0)) call.reject(error);
    this.#set(state);
  }

  #terminate() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** @param {import("./boot.js").ToWorker} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }

  /** @param {Partial<Pick<Python, "status" | "progress" | "problem">>} state */
  #set(state) {
    if (Object.entries(state).every(([key, value]) => Reflect.get(this, key) === value)) return;
    Object.assign(this, state);
    this.dispatchEvent(new Event("change"));
  }
}
