// Adding, removing and bringing back captures. Each function edits the work that it is given.

/**
 * @typedef {import("./store.js").Capture} Capture
 * @typedef {import("./store.js").LabSnapshot} LabSnapshot
 * @typedef {import("./store.js").StoredWork} StoredWork
 */

export const NAMES = ["A", "B", "C"];

/** @param {StoredWork} work */
export const freeName = ({ captures }) =>
  NAMES.find((name) => captures.every((other) => other.name !== name));

/** @param {LabSnapshot} snapshot */
const stateOf = ({ url, spec, position }) => JSON.stringify([url, spec, position]);

/**
 * The one that holds this very state, if any does.
 * @param {Capture[]} captures
 * @param {LabSnapshot} snapshot
 */
export const holding = (captures, snapshot) => captures.find((other) => stateOf(other) === stateOf(snapshot));

/** @type {(work: StoredWork, capture: Capture) => void} */
export function add(work, capture) {
  work.captures = [...work.captures, capture].sort((a, b) => a.name.localeCompare(b.name));
  work.removed = work.removed.filter((other) => stateOf(other) !== stateOf(capture));
  work.tables = undefined;
}

/** @type {(work: StoredWork, capture: Capture) => void} */
export function remove(work, capture) {
  work.captures = work.captures.filter((other) => other !== capture);
  work.removed = [capture, ...work.removed].slice(0, NAMES.length);
  work.tables = undefined;
}

/**
 * Under its own name if that is free, or else under another. With none free, it changes places with the
 * capture that took its name.
 * @param {StoredWork} work
 * @param {Capture} capture One of `work.removed`.
 */
export function bringBack(work, capture) {
  const successor = work.captures.find(({ name }) => name === capture.name);
  const name = successor && freeName(work);
  // What Python drew has the old name in its ids.
  add(work, name ? { ...capture, name, frozen: undefined, card: undefined } : capture);
  if (successor && !name) remove(work, successor);
}
