// Where Python is kept, early.js starts the labs' worker while the page is still being read.

import { keyOf } from "./kept.js";

/** A script from the browser's memory has no timing at all. */
const REVALIDATED_BYTES = 300;

/** @param {HTMLScriptElement} script early.js, which names the worker on a page with labs. */
export function giveHeadStart({ src, dataset }) {
  const key = keyOf(new URL("..", src), "labs");
  // Asking the storage would take until the page is drawn. If this script was cached, Python is likely to be too.
  const [timing] = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByName(src));
  if (!dataset.worker || !isSecureContext || timing?.transferSize > REVALIDATED_BYTES) return;
  try {
    const worker = restoring(dataset.worker, key);
    window.headStart = { key, worker };
    worker.onerror = () => claim(key);
  } catch {
    // From disk or in a sandbox there are no workers, and the modules say so.
  }
}

/** The worker that has a head start, to the first who asks. @param {string} key */
export function claim(key) {
  const { headStart } = window;
  if (headStart?.key !== key) return undefined;
  window.headStart = undefined;
  return headStart.worker;
}

/**
 * A worker that starts from a snapshot.
 * @param {string | URL} url
 * @param {string} key
 */
export const restoring = (url, key) => claim(key) ?? new Worker(url, { type: "module", name: key });
