// Where Python is kept, early.js starts the labs' worker while the page is still being read.

import { find, keyOf } from "./kept.js";

/** @param {HTMLScriptElement} script early.js, which names the worker on a page with labs. */
export async function giveHeadStart({ src, dataset }) {
  const key = keyOf(new URL("..", src), "labs");
  // Once the modules have run, they start their own.
  if (!dataset.worker || !(await find(key)) || !window.earlyInput) return;
  const worker = restoring(dataset.worker, key);
  window.headStart = { key, worker };
  worker.onerror = () => claim(key);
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
