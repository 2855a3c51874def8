// A `{live}` value that states one of the lab's sliders becomes a handle for it.

import { _ } from "../shared/messages.js";
import { liveValues } from "./prose.js";

const BLOCK = "p, li, td, th, dd, dt, figcaption, div";
const DRIFT_PX = 12;

/**
 * @param {import("./lab.js").Lab} lab
 * @returns {HTMLElement[]} The values that can be scrubbed, with the lab's controls as they now are.
 */
export function markScrubbable({ id, body }) {
  const sliders = /** @type {HTMLInputElement[]} */ ([...body.querySelectorAll("[type=range]")]);
  return liveValues(id).flatMap(([value, name]) => {
    // Not in a formula, nor within something else that is pressed.
    if (!(value instanceof HTMLElement) || value.closest("a, button, label, summary, h1, h2, h3")) return [];
    const slider = sliders.find(({ dataset }) => (dataset.quoted ?? dataset.for)?.split("\t").includes(name));
    const attributes = {
      role: "slider",
      tabindex: "0",
      "data-handle": slider?.dataset.for,
      "aria-label": _("{name}, in the text", { name: slider?.ariaLabel ?? "" }),
      "aria-valuemin": "0",
      "aria-valuemax": slider?.max,
      "aria-valuenow": slider?.value,
      "aria-valuetext": slider?.ariaValueText,
    };
    for (const [attribute, text] of Object.entries(attributes)) {
      if (!slider) value.removeAttribute(attribute);
      else if (value.getAttribute(attribute) !== text) value.setAttribute(attribute, text ?? "");
    }
    return slider ? [value] : [];
  });
}

/**
 * Keep a value where it is in its paragraph. If new text would carry it off, it and the values before it
 * are held to the room that they had.
 * @param {HTMLElement} value
 * @returns {{keep: () => void, release: () => void}} `keep` is for after each change of their text.
 */
export function holdLines(value) {
  const block = value.closest(BLOCK) ?? value;
  const all = /** @type {HTMLElement[]} */ ([...block.querySelectorAll("span.live")]);
  const values = all.slice(0, all.indexOf(value) + 1);
  function measure() {
    const [own, outer] = [value, block].map((each) => each.getBoundingClientRect());
    const widths = values.map((each) => each.getBoundingClientRect().width);
    return { x: own.x - outer.x, y: own.y - outer.y, widths };
  }
  function release() {
    for (const each of values) each.removeAttribute("style");
  }
  const before = measure();
  function keep() {
    release();
    const now = measure();
    if (Math.hypot(now.x - before.x, now.y - before.y) < DRIFT_PX) return;
    for (const [n, { style }] of values.entries())
      style.marginInline = `${(before.widths[n] - now.widths[n]) / 2}px`;
  }
  return { keep, release };
}
