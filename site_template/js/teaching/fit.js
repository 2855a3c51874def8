// Fits one lab to a frame or a projector. A lab is sized in ems, so one font size does it.

import { find, targetOf } from "../shared/dom.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

const root = document.documentElement;

/**
 * Give the lab the largest type that fits the window and cuts no word. Below the smallest, it scrolls.
 * @param {HTMLElement} lab
 */
export function fit(lab) {
  const presenting = "present" in root.dataset;
  const columns = lab.querySelector(".stage") && getComputedStyle(find(".lab-body", lab)).display === "grid";
  const roomy = Math.min(innerWidth / (columns ? 44 : 28), presenting ? innerHeight / 20 : 20);
  const most = Math.max(16, roomy);
  // Under 16 px, the controls are too small for a finger.
  const legible = matchMedia("(pointer: coarse)").matches ? 16 : 14;
  const least = Math.min(most, Math.max(legible, presenting ? innerHeight / 36 : 0));
  /** @type {(property: string, from: number, done: () => boolean) => number} */
  function shrink(property, from, done) {
    /** @param {number} size */
    const set = (size) => lab.style.setProperty(property, `${size}px`);
    // Each try lays the lab out again, so halve the range.
    let [small, large] = [least, from];
    let size = from;
    do {
      set(size);
      if (done()) small = size;
      else large = size;
      size = (small + large) / 2;
    } while (large - small > most / 48);
    set(small);
    return small;
  }
  if (presenting && columns) {
    // The class has to read the figure, so a long list of controls shrinks by itself.
    const top = () => find(".lab-body", lab).offsetTop;
    const stage = find(".stage", lab);
    const size = shrink("font-size", most, () => top() + stage.offsetHeight <= room(lab) && !cutsText(stage));
    shrink("--controls-size", size, () => fits(lab));
  } else {
    shrink("font-size", most, () => fits(lab));
  }
}

/** @param {HTMLElement} lab */
const room = (lab) => innerHeight - find(".lab-tools", lab).offsetHeight;

/** @param {HTMLElement} lab */
function fits(lab) {
  if (!("present" in root.dataset)) return lab.offsetHeight <= innerHeight && !cutsText(lab);
  // On a projector, large type matters more than the panels of detail, which are a scroll away.
  const parts = [...lab.querySelectorAll(".lab-body > :not(.panels)")];
  return parts.every((part) => part.getBoundingClientRect().bottom + scrollY <= room(lab)) && !cutsText(lab);
}

/**
 * Whether a word runs over two lines, or a box is too narrow for its text.
 * @param {HTMLElement} part
 */
function cutsText(part) {
  if ([...part.querySelectorAll(".box input")].some((box) => box.scrollWidth > box.clientWidth)) return true;
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  const word = new Range();
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    // Scripts with no capitals, such as Chinese, may rightly break anywhere.
    for (const { 0: letters, index } of String(text.nodeValue).matchAll(/[\p{LC}\p{N}]{2,}/gu)) {
      word.setStart(text, index);
      word.setEnd(text, index + letters.length);
      const [first, ...rest] = word.getClientRects();
      if (rest.some(({ top }) => top > first.top + first.height / 2)) return true;
    }
  }
  return false;
}

/**
 * @param {Lab} lab
 * @param {AbortSignal} [signal]
 */
export function keepFitted(lab, signal) {
  const refit = () => signal?.aborted || fit(lab.element);
  // Nothing may move while a control is in use.
  let held = false;
  lab.element.addEventListener("input", () => (held = true), { signal });
  lab.element.addEventListener("click", (event) => (held &&= !targetOf(event, "[data-action]")), { signal });
  lab.addEventListener("reply", () => held || fits(lab.element) || refit(), { signal });
  addEventListener("resize", refit, { signal });
  document.fonts.ready.then(refit);
  refit();
}
