// The files that a worker starts from: which are needed, their downloads, and their way to the worker.

import { Download } from "./download.js";

/** @typedef {{signal: AbortSignal, cache: RequestCache}} Attempt */

export class Packs {
  #manifest;
  #root;
  #listener;
  /** Those that a call must wait for. The wasm and the library are first. @type {Download[]} */
  #needed;
  /** Unless it is needed, it comes in the first pause. */
  #rest;
  /** The worker that they go to, and those that it knows of. @type {{worker: Worker, given: Download[]} | undefined} */
  #taker;

  /**
   * @param {import("../python.js").Manifest} manifest
   * @param {URL} root
   * @param {boolean} full Whether to take the whole engine and library.
   * @param {{onBytes: () => void, onFailure: (error: unknown) => void}} listener It hears only of those needed.
   */
  constructor(manifest, root, full, listener) {
    this.#manifest = manifest;
    this.#root = root;
    this.#listener = listener;
    const { core, rest, site, kinds } = manifest;
    const [wasm, stdlib] = full ? [manifest.fullWasm, manifest.fullStdlib] : [manifest.wasm, manifest.stdlib];
    const packs = Object.entries({ wasm, stdlib, core, ...(full ? {} : kinds), ...(site && { site }) });
    this.#needed = packs.map(([name, pack]) => new Download(name, pack, root));
    this.#rest = new Download("rest", rest, root);
    if (full || !kinds) this.#needed.push(this.#rest);
    /** It differs whenever a snapshot would. */
    this.version = [manifest.scripts, [wasm, stdlib, core, rest, site].map((pack) => pack?.url)].join();
  }

  /** The share that has come. In whole per cents, which spares the page an event for every packet. */
  get progress() {
    const sum = (/** @type {"received" | "size"} */ key) =>
      this.#needed.reduce((total, download) => total + download[key], 0);
    return Math.floor((100 * sum("received")) / sum("size")) / 100;
  }

  get areComing() {
    return this.#needed.some(({ state }) => state === "coming");
  }

  get areAllHere() {
    return this.#rest.state === "whole";
  }

  /** @param {Attempt} attempt */
  fetchNeeded(attempt) {
    for (const download of this.#needed) this.#fetch(download, attempt);
  }

  /** A failure is silent, until a call needs it. @param {AbortSignal} signal */
  fetchRest(signal) {
    if (this.#rest.state === "unasked") this.#fetch(this.#rest, { signal, cache: "default" });
  }

  /** @param {AbortSignal} signal */
  needRest(signal) {
    this.#needed.push(this.#rest);
    this.#fetch(this.#rest, { signal, cache: this.#rest.state === "failed" ? "reload" : "default" });
  }

  /** Returns whether that is a change. */
  needWholeEngine() {
    const whole = new Download("wasm", this.#manifest.fullWasm, this.#root);
    if (whole.url.href === this.#needed[0].url.href) return false;
    this.#needed[0] = whole;
    return true;
  }

  /** Any of them may be damaged, so the next attempt fetches them all. */
  distrust() {
    for (const download of [...this.#needed, this.#rest]) download.state = "failed";
  }

  /** Starts a worker from them, and sends it whatever comes later. @param {Worker} worker */
  supply(worker) {
    this.#taker = { worker, given: this.start(worker) };
  }

  /**
   * Starts a worker from what has come, and returns that.
   * @param {Worker} worker
   * @param {import("./kept.js").Label} [keepAs]
   */
  start(worker, keepAs) {
    const given = [...new Set([...this.#needed, ...(this.areAllHere ? [this.#rest] : [])])];
    const packs = given.slice(2).map(({ name }) => name);
    worker.postMessage({ type: "start", lock: this.#manifest.lock, packs, keepAs });
    for (const download of given) download.sendTo(worker);
    return given;
  }

  /**
   * @param {Download} download
   * @param {Attempt} attempt
   */
  async #fetch(download, attempt) {
    if (download.state === "coming" || download.state === "whole") return;
    const { name } = download;
    const knowing = () => (this.#taker?.given.includes(download) ? this.#taker.worker : undefined);
    try {
      await download.fetch({ ...attempt, priority: "low" }, (chunk) => {
        knowing()?.postMessage({ type: "chunk", name, chunk });
        if (this.#needed.includes(download)) this.#listener.onBytes();
      });
    } catch (error) {
      if (!attempt.signal.aborted && this.#needed.includes(download)) this.#listener.onFailure(error);
      return;
    }
    knowing()?.postMessage({ type: "end", name });
    if (this.#taker && !knowing() && download === this.#rest) {
      this.#taker.worker.postMessage({ type: "add", name });
      download.sendTo(this.#taker.worker);
    }
  }
}
