// The page's side of a kept Python: whether there is one, making one, and the worker that runs from it.

import { find, forget, labelOf, open } from "./kept.js";

/** @typedef {Pick<Worker, "postMessage" | "terminate" | "onmessage" | "onerror">} Line A worker, or a way to one. */

export class Snapshot {
  /** Set while there is one to start from. @type {import("./kept.js").Label | undefined} */
  #label;
  #key;
  #version;
  #workerUrl;
  #isMade = false;

  /**
   * @param {URL} root
   * @param {string} version
   * @param {URL} workerUrl
   * @param {boolean} isShared Whether all the site's pages may use one worker.
   */
  constructor(root, version, workerUrl, isShared) {
    this.#key = `${root}?${isShared ? "labs" : "own"}&${document.documentElement.lang}`;
    this.#version = version;
    this.#workerUrl = workerUrl;
    this.isShared = isShared && "SharedWorker" in window;
    /** Settles once `exists` can be trusted. */
    this.sought = find(this.#key).then((entry) => {
      if (entry && labelOf(entry).version === version) this.#label = labelOf(entry);
    });
  }

  get exists() {
    return Boolean(this.#label);
  }

  /**
   * A worker that starts from it. A shared one outlives the page, so on the next it has started already.
   * @returns {Line}
   */
  restore() {
    const line = this.isShared ? this.#connect() : new Worker(this.#workerUrl, { type: "module" });
    line.postMessage({ type: "restore", label: this.#label });
    return line;
  }

  /** Once only. It takes a core for about a second. @param {import("./packs.js").Packs} packs */
  make(packs) {
    if (this.#isMade || !isSecureContext) return;
    this.#isMade = true;
    const label = { key: this.#key, version: this.#version, id: crypto.randomUUID() };
    // In a private session WebKit empties a cache that nobody has open, as it would when the maker ends.
    this.cache = open().catch(() => {});
    const maker = new Worker(this.#workerUrl, { type: "module" });
    maker.onerror = (event) => event.preventDefault();
    maker.onmessage = ({ data }) => {
      if (data.type !== "awake") maker.terminate();
      if (data.type !== "kept") return;
      this.#label = label;
      if (this.isShared) this.forNextPage = this.restore();
    };
    packs.start(maker, label);
  }

  /** @param {boolean} isFaulty Whether other pages must do without it too. */
  drop(isFaulty) {
    this.#label = undefined;
    this.#isMade = false;
    if (isFaulty) forget(this.#key).catch(() => {});
  }

  /**
   * Each snapshot has a name of its own, so a shared worker that has gone wrong is left behind with it.
   * @returns {Line}
   */
  #connect() {
    const options = { type: /** @type {const} */ ("module"), name: this.#label?.id, extendedLifetime: true };
    const worker = new SharedWorker(this.#workerUrl, options);
    const { port } = worker;
    return {
      postMessage: (/** @type {unknown} */ message) => port.postMessage(message),
      terminate: () => port.close(),
      set onmessage(/** @type {any} */ listener) {
        port.onmessage = listener;
      },
      set onerror(/** @type {any} */ listener) {
        worker.onerror = listener;
      },
    };
  }
}
