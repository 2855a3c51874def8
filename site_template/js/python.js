// The page's handle on Python: downloads it, runs it in a worker, and restarts it if it crashes.

import { Download, LoadError, refreshScript } from "./runtime/download.js";
import { claim, restoring } from "./runtime/head-start.js";
import { find, forget, keyOf, versionOf } from "./runtime/kept.js";
import { _ } from "./shared/messages.js";

/**
 * @typedef {import("./runtime/download.js").Pack} Pack
 *
 * @typedef {object} Manifest Written by the build. URLs are relative to the site's root.
 * @property {object} lock
 * @property {string[]} scripts
 * @property {Pack} wasm
 * @property {Pack} fullWasm
 * @property {Pack} stdlib
 * @property {Pack} fullStdlib
 * @property {Pack} core
 * @property {Pack} rest All of bayes_core that `core` lacks.
 * @property {Record<string, Pack>?} kinds The parts of `rest` that this page starts with; or null, for all.
 * @property {Pack} [site]
 * @property {number} [patience] Seconds with no byte after which a download has stalled.
 *
 * @typedef {{request: string, resolve: (answer: string) => void, reject: (error: Error) => void}} Call
 */

const PATIENCE = 20;
const MAX_RESTARTS = 2;
/** Making a snapshot takes a core for a second, so it waits for a pause in the calls. */
const SECONDS_BEFORE_KEEPING = 2;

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
  /** Those that a call must wait for. The wasm is first. @type {Download[]} */
  #downloads;
  /** Unless it is among those, it comes in the first pause. */
  #rest;
  /** Those that the worker was started from. @type {Download[]} */
  #given = [];
  #key;
  #version;
  /** @type {"unknown" | "none" | "tried" | "kept"} */
  #snapshot = "unknown";
  /** Whether the worker came from the snapshot, and not from the downloads. */
  #restored = false;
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
    const root = new URL(rootUrl, document.baseURI);
    this.#root = root;
    this.#workerUrl = worker ?? new URL("./worker.js", import.meta.url);
    const { core, rest, site, kinds } = manifest;
    const [wasm, stdlib] = fullStdlib
      ? [manifest.fullWasm, manifest.fullStdlib]
      : [manifest.wasm, manifest.stdlib];
    const packs = Object.entries({ wasm, stdlib, core, ...(fullStdlib ? {} : kinds), ...(site && { site }) });
    this.#downloads = packs.map(([name, pack]) => new Download(name, pack, root));
    this.#rest = new Download("rest", rest, root);
    if (fullStdlib || !kinds) this.#downloads.push(this.#rest);

    this.#key = keyOf(root, fullStdlib ? "full" : "labs");
    this.#version = [manifest.scripts, [wasm, stdlib, core, rest, site].map((pack) => pack?.url)].join();
    /** Whether a start needs no download. */
    this.isKept = find(this.#key).then((entry) => {
      this.#snapshot = versionOf(entry) === this.#version ? "kept" : "none";
      if (this.#snapshot === "none") claim(this.#key)?.terminate();
      return this.#snapshot === "kept";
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
  async #begin(cache) {
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    this.#restarts = 0;
    this.#silentSeconds = 0;
    // Ticks are counted, not timed, so that a tab that slept does not wake to a stall.
    const clock = setInterval(() => this.#tick(), 1000);
    signal.addEventListener("abort", () => clearInterval(clock));
    this.#set({ status: "loading", problem: "" });
    if (this.#snapshot === "unknown") await this.isKept;
    if (!signal.aborted) this.#launch(cache, cache === "reload" && !this.#scriptsLoaded);
  }

  /**
   * @param {RequestCache} cache
   * @param {boolean} afresh Whether the worker's scripts must be fetched again first.
   */
  #launch(cache, afresh) {
    this.#restored = this.#snapshot === "kept";
    for (const download of this.#restored ? [] : this.#downloads) this.#download(download, cache);
    if (afresh) this.#refreshScripts();
    else this.#spawn();
    if (this.#attempt) this.#set({ status: "loading", progress: this.#share() });
  }

  /**
   * @param {Download} download
   * @param {RequestCache} cache
   */
  async #download(download, cache) {
    const signal = this.#attempt?.signal;
    if (!signal || download.state === "coming" || download.state === "whole") return;
    const { name } = download;
    try {
      await download.fetch({ signal, cache, priority: "low" }, (chunk) => {
        if (!this.#downloads.includes(download)) return;
        this.#silentSeconds = 0;
        if (this.#given.includes(download)) this.#post({ type: "chunk", name, chunk });
        this.#set({ progress: this.#share() });
      });
    } catch (error) {
      if (!signal.aborted && this.#downloads.includes(download)) this.#fail(error);
      return;
    }
    if (this.#given.includes(download)) {
      this.#post({ type: "end", name });
    } else if (this.#worker && download === this.#rest) {
      this.#post({ type: "add", name });
      download.sendTo(this.#worker);
    }
  }

  /** In whole per cents, which spares the page an event for every packet. */
  #share() {
    const sum = (/** @type {"received" | "size"} */ key) =>
      this.#downloads.reduce((total, download) => total + download[key], 0);
    return this.#restored ? 1 : Math.floor((100 * sum("received")) / sum("size")) / 100;
  }

  #spawn() {
    let worker;
    try {
      worker = this.#restored
        ? restoring(this.#workerUrl, this.#key)
        : new Worker(this.#workerUrl, { type: "module" });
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
    if (this.#restored) this.#post({ type: "restore", version: this.#version });
    this.#given = this.#restored ? [] : this.#supply(worker);
  }

  /**
   * Starts a worker from the downloads, and returns them.
   * @param {Worker} worker
   * @param {{key: string, version: string}} [keepAt]
   */
  #supply(worker, keepAt) {
    const given = [...new Set([...this.#downloads, ...(this.#rest.state === "whole" ? [this.#rest] : [])])];
    const packs = given.slice(2).map(({ name }) => name);
    worker.postMessage({ type: "start", lock: this.#manifest.lock, packs, keepAt });
    for (const download of given) download.sendTo(worker);
    return given;
  }

  /** Uses a pause to fetch the rest of the core, and then to have a worker of its own make a snapshot. */
  #prepare() {
    if (this.#restored || this.#snapshot !== "none") return;
    if (this.#rest.state === "unasked") this.#download(this.#rest, "default");
    if (this.#rest.state !== "whole" || this.#silentSeconds < SECONDS_BEFORE_KEEPING) return;
    this.#snapshot = "tried";
    if (!window.isSecureContext) return;
    const keeper = new Worker(this.#workerUrl, { type: "module" });
    keeper.onerror = (event) => event.preventDefault();
    keeper.onmessage = ({ data }) => {
      if (data.type === "kept") this.#snapshot = "kept";
      if (data.type !== "awake") keeper.terminate();
    };
    this.#supply(keeper, { key: this.#key, version: this.#version });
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
      if (this.status === "ready") return; // It has added the rest, and nothing was waiting for that.
      // The call goes first: a listener may add one of its own.
      if (this.#calls[0]) this.#post({ type: "call", request: this.#calls[0].request });
      this.#set({ status: "ready" });
    } else if (report.type === "crashed") {
      this.#restart(report.text);
    } else if (report.type === "lacks a module") {
      this.#downloads.push(this.#rest);
      this.#download(this.#rest, this.#rest.state === "failed" ? "reload" : "default");
      this.#set({ status: "loading", progress: this.#share() });
    } else if (report.type === "lacks a function") {
      this.#fallBack();
    } else if ("text" in report) {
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
    this.#silentSeconds++;
    if (this.status === "ready" && !this.#calls.length) return this.#prepare();
    const patience = this.#manifest.patience ?? PATIENCE;
    if (this.#silentSeconds <= patience) return;
    if (this.#worker && !this.#scriptsLoaded) {
      // The worker's own downloads cannot be seen from here, and may be filling a slow line.
      this.#restart("its scripts have not arrived");
    } else if (!this.#worker || this.#downloads.some(({ state }) => state === "coming")) {
      this.#fail(new LoadError(STALLED));
    } else if (this.#silentSeconds > 2 * patience) {
      // A worker that the browser has killed sends no event.
      this.#restart("it does not answer");
    }
  }

  /** Nothing more that this worker says is heard. The whole engine gets the same call. */
  #fallBack() {
    const whole = new Download("wasm", this.#manifest.fullWasm, this.#root);
    if (whole.url.href === this.#downloads[0].url.href) return this.#restart("it called the debugger");
    console.warn("The labs' engine lacks a function, so the whole one is on its way.");
    this.#terminate();
    this.#downloads[0] = whole;
    this.#snapshot = "none";
    this.#launch("default", false);
  }

  /** @param {string} [reason] */
  #restart(reason = "its scripts did not load") {
    console.warn(`Python's worker stopped: ${reason}`);
    this.#terminate();
    this.#silentSeconds = 0;
    if (this.#restored && this.#scriptsLoaded) {
      this.#snapshot = "none";
      forget(this.#key).catch(() => {});
    }
    if (++this.#restarts > MAX_RESTARTS) {
      // Any file may be the damaged one, so a retry fetches them all.
      this.#fail(new LoadError(CRASHED));
      for (const download of [...this.#downloads, this.#rest]) download.state = "failed";
      this.#scriptsLoaded = false;
    } else {
      this.#launch("default", !this.#scriptsLoaded);
    }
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
