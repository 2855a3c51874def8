// A started Python, kept in the browser's cache storage so that later pages need not start another.
// It is one entry, so no two versions can mix. Nothing here may fail a page, which can do without it.

const cacheName = "bayes-python";
const BLOCK = 2 ** 16;

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{key: string, version: string, id: string}} Label Keeping another under its key replaces it.
 * @typedef {{lock: object, wasm: Bytes, stdlib: Bytes, memory: Bytes}} Contents
 */

/** @type {(entry: Response) => Label} */
export const labelOf = (entry) => JSON.parse(entry.headers.get("label") ?? "{}");

/** @param {string} key */
export async function find(key) {
  try {
    return await caches.match(key, { cacheName });
  } catch {
    return undefined; // Storage is refused, or the host is plain http.
  }
}

export const open = async () => caches.open(cacheName);

/** @param {string} key */
export const forget = async (key) => (await open()).delete(key);

/**
 * Two thirds of the memory is zeros, which are left out.
 * @param {Label} label
 * @param {Contents} contents
 */
export async function keep(label, { lock, wasm, stdlib, memory }) {
  /** @param {number} index */
  const block = (index) => memory.subarray(index * BLOCK, (index + 1) * BLOCK);
  const blocks = [...Array(Math.ceil(memory.length / BLOCK)).keys()].filter((x) => block(x).some(Boolean));
  const headers = {
    label: JSON.stringify(label),
    layout: JSON.stringify([lock, wasm.length, stdlib.length, ...blocks]),
  };
  const body = new Blob([wasm, stdlib, ...blocks.map(block)]);
  await (await open()).put(label.key, new Response(body, { headers }));
}

/**
 * @param {Response} entry
 * @returns {Promise<Contents>}
 */
export async function read(entry) {
  const [lock, wasmSize, stdlibSize, ...blocks] = JSON.parse(String(entry.headers.get("layout")));
  let bytes = new Uint8Array(await entry.arrayBuffer());
  /** @param {number} size */
  const take = (size) => {
    const taken = bytes.subarray(0, size);
    bytes = bytes.subarray(size);
    return taken;
  };
  const [wasm, stdlib] = [take(wasmSize), take(stdlibSize)];
  const memory = new Uint8Array((blocks.at(-1) + 1) * BLOCK);
  for (const index of blocks) memory.set(take(BLOCK), index * BLOCK);
  return { lock, wasm, stdlib, memory };
}
