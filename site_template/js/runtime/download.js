// Fetches the runtime's files, and notices when what arrives is not what was asked for.

import { _ } from "../shared/messages.js";

/** @typedef {{url: string, size: number}} Pack An xz file of the build's, and its length. */

/** An error whose message is a sentence for readers. */
export class LoadError extends Error {}

const UNREACHABLE = _("Python could not be downloaded. Check your connection.");
const CUT_SHORT = _("The download of Python was cut short.");
const BLOCKED = _("Something else arrived in place of Python. A filter on this network may be blocking it.");

const XZ_FIRST_BYTE = 0xfd;
const HTML_FIRST_BYTE = 0x3c;

/**
 * @param {URL} url
 * @param {RequestInit} options
 * @param {(chunk: Uint8Array) => void} receive
 */
async function stream(url, options, receive) {
  const response = await fetch(url, options).catch(() => {
    throw new LoadError(UNREACHABLE);
  });
  if (!response.ok || !response.body) {
    throw new LoadError(_("The site did not send Python (error {status}).", { status: response.status }));
  }
  const reader = response.body.getReader();
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw new LoadError(CUT_SHORT);
    });
    options.signal?.throwIfAborted();
    if (done) return;
    if (value.length) receive(value);
  }
}

/** A pack's bytes, kept still compressed so that a restart needs no network. */
export class Download {
  /** @type {Uint8Array[]} */
  chunks = [];
  received = 0;
  /** @type {"unasked" | "coming" | "whole" | "failed"} */
  state = "unasked";

  /**
   * @param {string} name What the worker calls it.
   * @param {Pack} pack
   * @param {URL} root
   */
  constructor(name, { url, size }, root) {
    this.name = name;
    this.url = new URL(url, root);
    this.size = size;
  }

  /**
   * Hands over the bytes as they come, and rejects unless they are all there.
   * @param {RequestInit & {signal: AbortSignal}} options
   * @param {(chunk: Uint8Array) => void} receive
   */
  async fetch(options, receive) {
    Object.assign(this, { chunks: [], received: 0, state: "coming" });
    options.signal.addEventListener("abort", () => this.#fail());
    try {
      await stream(this.url, options, (chunk) => {
        if (this.received === 0 && chunk[0] !== XZ_FIRST_BYTE) throw new LoadError(BLOCKED);
        this.received += chunk.length;
        if (this.received > this.size) throw new LoadError(BLOCKED);
        this.chunks.push(chunk);
        receive(chunk);
      });
      if (this.received < this.size) throw new LoadError(CUT_SHORT);
      this.state = "whole";
    } catch (error) {
      if (!options.signal.aborted) this.#fail(); // After an abort, a newer fetch may own the state.
      throw error;
    }
  }

  /** Gives a worker all that has come so far. @param {Worker} worker */
  sendTo(worker) {
    const { name } = this;
    for (const chunk of this.chunks) worker.postMessage({ type: "chunk", name, chunk });
    if (this.state === "whole") worker.postMessage({ type: "end", name });
  }

  #fail() {
    if (this.state === "coming") Object.assign(this, { chunks: [], state: "failed" });
  }
}

/**
 * Puts a fresh copy of a script in the browser's cache. Hosts may minify, so its size proves nothing.
 * @param {URL} url
 * @param {AbortSignal} signal
 * @param {() => void} onBytes
 */
export async function refreshScript(url, signal, onBytes) {
  let first = true;
  await stream(url, { signal, cache: "reload" }, (chunk) => {
    if (first && chunk[0] === HTML_FIRST_BYTE) throw new LoadError(BLOCKED);
    first = false;
    onBytes();
  });
}
