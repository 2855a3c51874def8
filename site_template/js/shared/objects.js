/**
 * Equal, whatever the order of the keys.
 * @param {unknown} a
 * @param {unknown} b
 */
export function alike(a, b) {
  /** @type {(key: string, value: unknown) => unknown} */
  const sorted = (_, value) =>
    value instanceof Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

/** @type {(texts: Texts, wanted: (name: string) => unknown) => Texts} */
export const only = (texts, wanted) =>
  Object.fromEntries(Object.entries(texts).filter(([name]) => wanted(name)));
