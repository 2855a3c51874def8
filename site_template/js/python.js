// The page's handle on Python: downloads it, runs it in a worker, and restarts it if it crashes.

import { LoadError, refreshScript } from "./runtime/download.js";
import { Packs } from "./runtime/packs.js";
import { Snapshot } from "./runtime/snapshot.js";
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
/** Making a snapshot waits for a pause in the calls. */
const SECONDS_BEFORE_KEEPING = 2;
/** A browser may end a shared worker and leave the page running, with no word. */
const SECONDS_BEFORE_RECONNECTING = 3;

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
  #packs;
  #snapshot;
  /** Whether the worker came from the snapshot, and not from the downloads. */
  #restored = false;
  /** The first is in flight once Python is ready. @type {Call[]} */
  #calls = [];
  /** Set from a start until a stop or a failure. @type {AbortController | undefined} */
  #attempt;
  /** @type {import("./runtime/snapshot.js").Line | undefined} */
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
    this.#packs = new Packs(manifest, this.#root, Boolean(fullStdlib), {
      onBytes: () => {
        this.#silentSeconds = 0;
        this.#set({ progress: this.#packs.progress });
      },
      onFailure: (error) => this.#fail(error),
    });
    this.#snapshot = new Snapshot(this.#root, this.#packs.version, this.#workerUrl, !worker);
    /** Whether a start needs no download. */
    this.isKept = this.#snapshot.sought.then(() => this.#snapshot.exists);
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
    const clock = setInterval(() => this.#tick(signal), 1000);
    signal.addEventListener("abort", () => clearInterval(clock));
    this.#set({ status: "loading", problem: "" });
    await this.isKept;
    if (!signal.aborted) this.#launch(cache, cache === "reload" && !this.#scriptsLoaded);
  }

  /**
   * @param {RequestCache} cache
   * @param {boolean} afresh Whether the worker's scripts must be fetched again first.
   */
  #launch(cache, afresh) {
    const signal = this.#attempt?.signal;
    if (!signal) return;
    this.#restored = this.#snapshot.exists;
    if (!this.#restored) this.#packs.fetchNeeded({ signal, cache });
    if (afresh) this.#refreshScripts(signal);
    else this.#spawn();
    if (!signal.aborted)
      this.#set({ status: "loading", progress: this.#restored ? 1 : this.#packs.progress });
  }

  #spawn() {
    this.#scriptsLoaded = false;
    let worker;
    try {
      worker = this.#restored ? this.#snapshot.restore() : new Worker(this.#workerUrl, { type: "module" });
    } catch (error) {
      return this.#restored ? this.#restart(String(error)) : this.#fail(error);
    }
    this.#worker = worker;
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#restart(event.message);
    };
    if (!this.#restored) this.#packs.supply(/** @type {Worker} */ (worker));
  }

  /**
   * A worker does not say why its scripts have not come. Fetching them here shows it, or mends it.
   * @param {AbortSignal} signal
   */
  async #refreshScripts(signal) {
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
      if (this.#attempt) this.#packs.needRest(this.#attempt.signal);
      this.#set({ status: "loading", progress: this.#packs.progress });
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

  /** @param {AbortSignal} signal */
  #tick(signal) {
    this.#silentSeconds++;
    if (this.status === "ready" && !this.#calls.length) {
      if (this.#snapshot.exists) return;
      this.#packs.fetchRest(signal);
      if (this.#packs.areAllHere && this.#silentSeconds >= SECONDS_BEFORE_KEEPING)
        this.#snapshot.make(this.#packs);
      return;
    }
    const isShared = this.#restored && this.#snapshot.isShared;
    if (isShared && this.#silentSeconds === SECONDS_BEFORE_RECONNECTING && !this.#restarts++) {
      this.#terminate();
      return this.#launch("default", false);
    }
    const patience = this.#manifest.patience ?? PATIENCE;
    if (this.#silentSeconds <= patience) return;
    if (this.#worker && !this.#scriptsLoaded) {
      // The worker's own downloads cannot be seen from here, and may be filling a slow line.
      this.#restart("its scripts have not arrived");
    } else if (!this.#worker || this.#packs.areComing) {
      this.#fail(new LoadError(STALLED));
    } else if (this.#silentSeconds > 2 * patience) {
      // A worker that the browser has killed sends no event.
      this.#restart("it does not answer");
    }
  }

  /** Nothing more that this worker says is heard. The whole engine gets the same call. */
  #fallBack() {
    if (!this.#packs.needWholeEngine()) return this.#restart("it called the debugger");
    console.warn("The labs' engine lacks a function, so the whole one is on its way.");
    this.#terminate();
    this.#snapshot.drop(true);
    this.#launch("default", false);
  }

  /** @param {string} [reason] */
  #restart(reason = "its scripts did not load") {
    console.warn(`Python's worker stopped: ${reason}`);
    this.#terminate();
    this.#silentSeconds = 0;
    if (this.#restored) this.#snapshot.drop(this.#scriptsLoaded);
    if (++this.#restarts > MAX_RESTARTS) {
      this.#packs.distrust();
      this.#scriptsLoaded = false;
      this.#fail(new LoadError(CRASHED));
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
