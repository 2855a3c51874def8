// A lab's figure as a file for slides: an SVG with its fonts inside, or a PNG of that.

import { embedded, isNeededFor, pageFaces } from "../shared/fonts.js";
import { _ } from "../shared/messages.js";
import { saveFile } from "../shared/save-file.js";
import { compose, context, EM, FAMILY } from "./figure-sheet.js";
import { svgElement } from "./plain-svg.js";

const PNG_SCALE = 3;

/**
 * @param {import("../lab/lab.js").Lab} lab
 * @param {string} view The HTML of the lab's body.
 * @param {string} format "svg" or "png".
 * @returns {Promise<string>} What to tell the reader.
 */
export async function saveFigure(lab, view, format) {
  const svg = compose(lab.element, view);
  svg.prepend(svgElement("style", {}, await fontRules(svg.textContent)));
  const name = `${lab.id}.${format}`;
  return saveFile(name, format === "png" ? await rasterise(svg) : serialise(svg))
    ? _("Saved as {file}.", { file: name })
    : _(
        "This window may not allow downloads. If no file comes, paste the lab’s link into a new tab, and download it there.",
      );
}

/**
 * The page's own `@font-face` rules, for the characters in `text`, with the fonts inside them.
 * @param {string} text
 */
async function fontRules(text) {
  const faces = pageFaces().filter(
    (face) =>
      face.url && isNeededFor(face, text) && face.rule.style.getPropertyValue("font-family").includes(FAMILY),
  );
  return `${(await Promise.all(faces.map(embedded))).join("")}text{font-variant-numeric:lining-nums tabular-nums}`;
}

/** @param {Element} svg */
const serialise = (svg) => new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });

/**
 * An image's fonts can load after the image does. Until then its text is blank, and no event says when. So
 * sample letters go in a strip below the picture, and it is drawn when they all show.
 * @param {Element} svg
 */
async function rasterise(svg) {
  const [width, height] = ["width", "height"].map((name) => Number(svg.getAttribute(name)));
  const cell = 2 * EM;
  const letters = new Set(`x${svg.textContent}`.match(/^x|(?![ -~])[\p{L}\p{N}\p{S}]/gu));
  const samples = [...letters]
    .flatMap((letter) => [400, 600].map((weight) => ({ letter, weight })))
    .slice(0, Math.floor(width / cell))
    .map(({ letter, weight }, index) =>
      svgElement("text", { x: index * cell + EM / 2, y: height + 1.5 * EM, "font-weight": weight }, letter),
    );
  svg.append(...samples);
  svg.setAttribute("height", String(height + cell));
  svg.removeAttribute("viewBox");

  const image = Object.assign(new Image(), { src: URL.createObjectURL(serialise(svg)) });
  await image.decode();
  const strip = context(width, cell);
  const inked = () =>
    samples.every((_, index) => strip.getImageData(index * cell, 0, cell, cell).data.some(Boolean));
  for (let tries = 0; tries < 100 && !inked(); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 30));
    strip.drawImage(image, 0, -height);
  }
  const picture = context(PNG_SCALE * width, PNG_SCALE * height);
  picture.drawImage(image, 0, 0, PNG_SCALE * width, PNG_SCALE * (height + cell));
  URL.revokeObjectURL(image.src);
  return picture.canvas.convertToBlob();
}
