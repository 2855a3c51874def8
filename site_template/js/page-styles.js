import { fontAddress } from "./dom.js";

/** The page's style sheets, with its main fonts written into them. */
export async function readStyles() {
  const [sheets, fonts] = await Promise.all([
    readLinked("link[rel=stylesheet]"),
    // A report can do without them.
    readLinked("link[as=font]").catch(() => []),
  ]);
  let css = sheets.map(({ bytes }) => new TextDecoder().decode(bytes)).join("\n");
  for (const { name, bytes } of fonts) css = css.replace(`"${name}"`, `"${fontAddress(bytes)}"`);
  return css;
}

/**
 * From the browser's cache, so that it works after the line has gone.
 * @param {string} selector
 */
function readLinked(selector) {
  const files = [...document.querySelectorAll(selector)].map(async (link) => {
    const href = String(link.getAttribute("href"));
    const response = await fetch(href, { cache: "force-cache" });
    if (!response.ok) throw new Error(`${href}: ${response.status}`);
    return { name: href.split("/").at(-1), bytes: new Uint8Array(await response.arrayBuffer()) };
  });
  return Promise.all(files);
}
