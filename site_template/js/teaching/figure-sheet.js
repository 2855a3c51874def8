// Lays out a lab's figure as one SVG, under its question and answer and over its rates.

import { find } from "../shared/dom.js";
import { pgettext, sentences } from "../shared/messages.js";
import { settings, textNodes } from "./lab-text.js";
import { flatten, rounded, svgElement } from "./plain-svg.js";

/** @typedef {{text: string, colour: string, bold: boolean}} Run A stretch of text in one style. */

export const EM = 20;
const WIDTH = 36 * EM;
const MARGIN = 1.5 * EM;
/** A line may break before a space, or before a character of Chinese or Japanese. */
const BREAK = /(?=[ \p{sc=Han}\p{sc=Hiragana}])/u;
const STARTS = new RegExp(`^${BREAK.source}`, "u");
export const FAMILY = "Counting Sans";
/** For programs that ignore embedded fonts. Calibri is no wider, so labels keep to their room. */
const FAMILIES = `'${FAMILY}', 'Source Sans 3', 'Source Sans Pro', Calibri, Carlito, sans-serif`;

/**
 * @param {HTMLElement} lab
 * @param {string} view The HTML of its body.
 */
export function compose(lab, view) {
  // A copy of one width, so that a phone and a laptop make the same file.
  const copy = /** @type {HTMLElement} */ (lab.cloneNode(true));
  find(".lab-body", copy).innerHTML = view;
  copy.className = "lab";
  copy.dataset.status = "ready";
  copy.removeAttribute("data-solo");
  copy.style.cssText = `position:fixed;top:0;left:0;width:${WIDTH}px;padding:0;border:0;font-size:${EM}px;forced-color-adjust:none`;
  document.body.append(copy);
  try {
    return new Sheet(copy).draw();
  } finally {
    copy.remove();
  }
}

class Sheet {
  /** @type {Element[]} */
  #parts = [];
  #y = 0;
  #ruler = context(1, 1);
  #rtl = document.dir === "rtl";
  #lab;

  /** @param {HTMLElement} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  draw() {
    const lab = this.#lab;
    const style = getComputedStyle(lab);
    const figures = [...lab.querySelectorAll(".figure > svg")];
    const own = [...lab.querySelectorAll("figcaption, .question, .asked, .answer, .figure > svg, .stage p")];
    for (const part of own.filter((part) => !own.some((other) => other !== part && other.contains(part)))) {
      if (part instanceof SVGSVGElement) this.#figure(part);
      else if (part.matches(".answer")) this.#answer(part);
      else this.#paragraph(runs(part), fontSize(part));
    }

    const notes = [...settingRuns(lab), ...[...lab.querySelectorAll(".remarks > *")].map(runs)];
    if (notes.length) {
      this.#parts.push(
        svgElement("path", {
          d: `M0 ${rounded(this.#y)}H${WIDTH}`,
          stroke: style.getPropertyValue("--rule"),
        }),
      );
      this.#y += EM / 2;
    }
    for (const note of notes) this.#paragraph(note, 0.9 * EM);

    const size = { width: WIDTH + 2 * MARGIN, height: Math.ceil(this.#y + 1.5 * MARGIN) };
    return svgElement(
      "svg",
      {
        ...size,
        viewBox: `0 0 ${size.width} ${size.height}`,
        role: "img",
        lang: document.documentElement.lang,
        "font-family": FAMILIES,
      },
      svgElement(
        "title",
        {},
        figures.map((figure) => figure.getAttribute("aria-label") ?? "").reduce(sentences, ""),
      ),
      svgElement("rect", { ...size, fill: style.backgroundColor }),
      svgElement("g", { transform: `translate(${MARGIN} ${0.8 * MARGIN})` }, ...this.#parts),
    );
  }

  /** @param {SVGSVGElement} figure */
  #figure(figure) {
    // On a whole pixel, so that its lines are sharp.
    const group = svgElement("g", { transform: `translate(0 ${Math.round(this.#y + EM / 4)})` });
    group.append(...[...figure.childNodes].map(flatten));
    this.#parts.push(group);
    this.#y += figure.getBoundingClientRect().height + 0.75 * EM;
  }

  /**
   * The answer's pieces stay where the page puts them.
   * @param {Element} answer
   */
  #answer(answer) {
    const edge = answer.getBoundingClientRect();
    /** @type {{line: Run[], x: number, y: number, size: number}[]} */
    const pieces = [];
    for (const node of textNodes(answer).filter(({ data }) => data.trim())) {
      const wrapper = document.createElement("bdi");
      node.replaceWith(wrapper);
      wrapper.append(node);
      const { left, right, top } = wrapper.getBoundingClientRect();
      const [run, size] = [styled(node), fontSize(/** @type {Element} */ (node.parentElement))];
      const y = this.#y + top - edge.top + this.#measure(run, size, FAMILIES).fontBoundingBoxAscent;
      const last = pieces.at(-1);
      if (last?.size === size && Math.abs(last.y - y) < size / 2) last.line.push(run);
      else pieces.push({ line: [run], x: (this.#rtl ? right : left) - edge.left, y, size });
    }
    for (const { line, x, y, size } of pieces) this.#line(line, x, y, size);
    for (const numerator of answer.querySelectorAll(".numerator")) {
      const { left, bottom, width } = numerator.getBoundingClientRect();
      const d = `M${rounded(left - edge.left)} ${rounded(this.#y + bottom - edge.top)}h${rounded(width)}`;
      this.#parts.push(
        svgElement("path", { d, stroke: getComputedStyle(numerator).color, "stroke-width": 1.5 }),
      );
    }
    this.#y += edge.height + EM / 4;
  }

  /** @type {(text: Run[], size: number) => void} */
  #paragraph(text, size) {
    /** @type {Run[][]} */
    const lines = [[]];
    let used = 0;
    const words = text.flatMap((run) => run.text.split(BREAK).map((text) => ({ ...run, text })));
    // Lines break where they would in the wider type that a slide program may put in its place.
    const widths = words.map((word) => this.#measure(word, size, "Arial, sans-serif").width);
    for (const [index, word] of words.entries()) {
      let unbroken = widths[index];
      for (let next = index + 1; words[next] && !STARTS.test(words[next].text); next++)
        unbroken += widths[next];
      if (used + unbroken > WIDTH && STARTS.test(word.text)) {
        lines.push([]);
        used = 0;
      }
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last?.colour === word.colour && last.bold === word.bold) last.text += word.text;
      else if (last || word.text.trim()) line.push(last ? word : { ...word, text: word.text.trimStart() });
      used += widths[index];
    }
    for (const line of lines.filter((line) => line.length)) {
      this.#line(line, this.#rtl ? WIDTH : 0, this.#y + size, size);
      this.#y += 1.3 * size;
    }
    this.#y += EM / 4;
  }

  /** @type {(line: Run[], x: number, y: number, size: number) => void} */
  #line(line, x, y, size) {
    const spans = line.map(({ text, colour, bold }) =>
      svgElement("tspan", { fill: colour, "font-weight": bold ? 600 : 400 }, text),
    );
    const text = svgElement("text", { x, y, "font-size": size }, ...spans);
    if (this.#rtl) text.setAttribute("direction", "rtl");
    text.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
    this.#parts.push(text);
  }

  /** @type {(run: Run, size: number, family: string) => TextMetrics} */
  #measure({ text, bold }, size, family) {
    this.#ruler.font = `${bold ? 600 : 400} ${size}px ${family}`;
    return this.#ruler.measureText(text);
  }
}

/** @param {Text} node */
function styled(node) {
  const { color, fontWeight, textTransform } = getComputedStyle(/** @type {Element} */ (node.parentElement));
  const text = node.data.replace(/[ \n]+/g, " ");
  return {
    text: textTransform === "uppercase" ? text.toUpperCase() : text,
    colour: color,
    bold: Number(fontWeight) > 500,
  };
}

/** @param {Element} element */
const fontSize = (element) => Number.parseFloat(getComputedStyle(element).fontSize);

/** @param {Element} element */
const runs = (element) => textNodes(element).map(styled);

/**
 * What the controls are set to: a paragraph for each named group, in which a label stays with its value.
 * @param {HTMLElement} lab
 * @returns {Run[][]}
 */
function settingRuns(lab) {
  const style = getComputedStyle(lab);
  const [colour, muted] = [style.color, style.getPropertyValue("--muted")];
  /** @param {string} text */
  const whole = (text) => (text.length < 50 ? text.replaceAll(" ", "\u00a0") : text);
  /** @type {Map<string, Run[]>} */
  const groups = new Map();
  for (const { group, name, value, hint } of settings(lab)) {
    groups.set(group, [
      ...(groups.get(group) ?? (group ? [{ text: `${group}\u00a0\u00a0`, colour, bold: true }] : [])),
      { text: ` ${whole(`${pgettext("before a value", "{name}:", { name })} `)}`, colour, bold: false },
      { text: whole(value), colour, bold: true },
      {
        text: `${whole(hint && ` ${pgettext("after a value", "({hint})", { hint })}`)}\u00a0\u00a0`,
        colour: muted,
        bold: false,
      },
    ]);
  }
  return [...groups.values()];
}

/** @type {(width: number, height: number) => OffscreenCanvasRenderingContext2D} */
export const context = (width, height) =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
