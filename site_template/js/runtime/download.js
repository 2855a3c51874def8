// Fetches the runtime's files, and notices when what arrives is not what was asked for.

import { _ } from "../shared/messages.js";

/** @typedef {{url: string, size: number}} Pack A gzip file of the build's, and its length. */

/** An error whose message is a sentence for readers. */
export class LoadError extends Error {}

const UNREACHABLE = _("Python could not be downloaded. Check your connection.");
const CUT_SHORT = _("The download of Python was cut short.");
const BLOCKED = _("Something else arrived in place of Python. A filter on this network may be blocking it.");

const GZIP_FIRST_BYTE = 0x1f;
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

/**
 * Hands over a pack's bytes as they come, and rejects unless they are all there.
 * @param {URL} url
 * @param {number} size
 * @param {RequestInit} options
 * @param {(chunk: Uint8Array) => void} receive
 */
export async function fetchPack(url, size, options, receive) {
  let received = 0;
  await stream(url, options, (chunk) => {
    if (received === 0 && chunk[0] !== GZIP_FIRST_BYTE) throw new LoadError(BLOCKED);
    received += chunk.length;
    if (received > size) throw new LoadError(BLOCKED);
    receive(chunk);
  });
  if (received < size) throw new LoadError(CUT_SHORT);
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
