// A started Python, kept in the browser's cache storage so that later pages need not start another.
// It is one entry, so no two versions can mix. Nothing here may fail a page, which can do without it.

const cacheName = "bayes-python";
const BLOCK = 2 ** 16;

/**
 * @typedef {{key: string, version: string}} Place Keeping a new version there replaces the old.
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{wasm: Bytes, stdlib: Bytes, memory: Bytes}} Snapshot
 */

/** @param {Place} place */
export async function find({ key, version }) {
  try {
    const entry = await caches.match(key, { cacheName });
    return entry?.headers.get("Version") === version ? entry : undefined;
  } catch {
    return undefined; // Storage is refused, or the host is plain http.
  }
}

/** @param {Place} place */
export const forget = async ({ key }) => (await caches.open(cacheName)).delete(key);

/**
 * Two thirds of the memory is zeros, which are left out.
 * @param {Place} place
 * @param {Snapshot} snapshot
 */
export async function keep({ key, version }, { wasm, stdlib, memory }) {
  /** @param {number} index */
  const block = (index) => memory.subarray(index * BLOCK, (index + 1) * BLOCK);
  const blocks = [...Array(Math.ceil(memory.length / BLOCK)).keys()].filter((x) => block(x).some(Boolean));
  const headers = { Version: version, Layout: JSON.stringify([wasm.length, stdlib.length, ...blocks]) };
  const body = new Blob([wasm, stdlib, ...blocks.map(block)]);
  await (await caches.open(cacheName)).put(key, new Response(body, { headers }));
}

/**
 * @param {Response} entry
 * @returns {Promise<Snapshot>}
 */
export async function read(entry) {
  const [wasmSize, stdlibSize, ...blocks] = JSON.parse(String(entry.headers.get("Layout")));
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
  return { wasm, stdlib, memory };
}
