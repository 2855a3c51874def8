import { embedded, fetchCached, pageFaces } from "../shared/fonts.js";

/** The page's style sheets for a report: its main fonts are inside them, and the others are left out. */
export async function readStyles() {
  // Several rules borrow from the maths font, and only its own, the first, is worth a copy.
  const main = new Set(linked("link[as=font]"));
  const faces = pageFaces().filter(({ url }) => !url || main.delete(url));
  const [sheets, fonts] = await Promise.all([
    Promise.all(linked("link[rel=stylesheet]").map(async (url) => (await fetchCached(url)).text())),
    Promise.all(faces.map(embedded)).catch(() => []), // A report can do without them.
  ]);
  // As text, since the browser's parsed rules lack whatever only other browsers understand.
  return [...sheets.map((css) => css.replace(/@font-face\s*\{[^}]*\}/g, "")), ...fonts].join("\n");
}

/** @param {string} selector */
const linked = (selector) =>
  [...document.querySelectorAll(selector)].map((link) => /** @type {HTMLLinkElement} */ (link).href);
