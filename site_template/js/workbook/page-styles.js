import { embedded, fetchCached, isNeededFor, pageFaces } from "../shared/fonts.js";

/**
 * The page's style sheets for a report. Its main fonts are inside them, and any other that `text` needs.
 * @param {string} text
 */
export async function readStyles(text) {
  const main = linked("link[as=font]");
  // Several rules borrow from the maths font, and only its own, the first, is worth a copy.
  const left = new Set(main);
  const faces = pageFaces().filter(
    (face) => !face.url || (main.includes(face.url) ? left.delete(face.url) : isNeededFor(face, text)),
  );
  const [sheets, fonts] = await Promise.all([
    Promise.all(linked("link[rel=stylesheet]").map(async (url) => (await fetchCached(url)).text())),
    Promise.all(faces.map((face) => embedded(face).catch(() => ""))), // A report can do without one.
  ]);
  // As text, since the browser's parsed rules lack whatever only other browsers understand.
  return [...sheets.map((css) => css.replace(/@font-face\s*\{[^}]*\}/g, "")), ...fonts].join("\n");
}

/** @param {string} selector */
const linked = (selector) =>
  [...document.querySelectorAll(selector)].map((link) => /** @type {HTMLLinkElement} */ (link).href);
