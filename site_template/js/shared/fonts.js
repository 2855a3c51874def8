// The page's fonts, for a file that has to carry them.

/** @typedef {{rule: CSSFontFaceRule, url?: string}} Face It has no `url` if it names no file. */

/** @returns {Face[]} */
export function pageFaces() {
  return [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .map((rule) => {
      const file = rule.style.getPropertyValue("src").match(/url\("(?!data:)(.+?)"\)/)?.[1];
      return { rule, url: file && new URL(file, rule.parentStyleSheet?.href ?? location.href).href };
    });
}

/**
 * Whether a face's `unicode-range` has any character of a text.
 * @param {Face} face
 * @param {string} text
 */
export function isNeededFor({ rule }, text) {
  const ranges = [...rule.style.getPropertyValue("unicode-range").matchAll(/U\+(\w+)(?:-(\w+))?/gi)];
  const letters = ranges.map(([, first, last = first]) => `\\u{${first}}-\\u{${last}}`);
  return new RegExp(`[${letters.join("")}]`, "u").test(text);
}

/**
 * The face's rule, with its font inside it.
 * @param {Face} face
 */
export async function embedded({ rule, url }) {
  if (!url) return rule.cssText;
  const bytes = new Uint8Array(await (await fetchCached(url)).arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // With no font-display: a file has no later page on which to use a font that came late.
  const kept = ["font-family", "font-weight", "font-style", "unicode-range"]
    .filter((name) => rule.style.getPropertyValue(name))
    .map((name) => `${name}:${rule.style.getPropertyValue(name)};`);
  return `@font-face{${kept.join("")}src:url("data:font/woff2;base64,${data}")}`;
}

/**
 * From the browser's cache, so that it works after the line has gone.
 * @param {string} url
 */
export async function fetchCached(url) {
  const response = await fetch(url, { cache: "force-cache" });
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  return response;
}
