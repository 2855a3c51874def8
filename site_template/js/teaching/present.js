// One lab alone: in another site's frame, or on a projector. A lab is sized in ems, so one font size fits it.

import { withLink } from "../lab/address.js";
import { find, hit } from "../shared/dom.js";
import { isHidden, putBack } from "./hidden-answers.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

const root = document.documentElement;
const HIDE = "[data-hides]";
const SHOW = "[data-action=reveal]";

/**
 * Give the lab the largest type that fits the window and cuts no word. Below the smallest, it scrolls.
 * @param {HTMLElement} lab
 */
function fit(lab) {
  const presenting = "present" in root.dataset;
  const columns = lab.querySelector(".stage") && getComputedStyle(find(".lab-body", lab)).display === "grid";
  const roomy = Math.min(innerWidth / (columns ? 44 : 28), presenting ? innerHeight / 20 : 20);
  const most = Math.max(16, roomy);
  // Under 16 px, the controls are too small for a finger.
  const legible = matchMedia("(pointer: coarse)").matches ? 16 : 14;
  const least = Math.min(most, Math.max(legible, presenting ? innerHeight / 36 : 0));
  /** @type {(property: string, from: number, done: () => boolean) => number} */
  function shrink(property, from, done) {
    for (let size = from; ; size = Math.max(least, size - most / 48)) {
      lab.style.setProperty(property, `${size}px`);
      if (size <= least || done()) return size;
    }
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
function keepFitted(lab, signal) {
  const refit = () => signal?.aborted || fit(lab.element);
  // Nothing may move while a control is in use.
  let held = false;
  lab.element.addEventListener("input", () => (held = true), { signal });
  lab.element.addEventListener("click", (event) => (held &&= !hit(event, "[data-action]")), { signal });
  lab.addEventListener("reply", () => held || fits(lab.element) || refit(), { signal });
  addEventListener("resize", refit, { signal });
  document.fonts.ready.then(refit);
  refit();
}

/** @type {(event: Event, lab: Lab) => HTMLAnchorElement | undefined} */
function linkOutOf(event, lab) {
  const link = hit(event, ".lab-body a[href]");
  if (link instanceof HTMLAnchorElement && !(link.matches(".preset") && link.hash === `#${lab.id}`))
    return link;
}

/** @param {Lab} lab */
export function setUpEmbed(lab) {
  keepFitted(lab);
  const back = lab.element.querySelector(".to-lesson");
  lab.addEventListener("reply", () => {
    if (back instanceof HTMLAnchorElement) back.href = withLink(back.href, lab.id, lab.position.link).href;
  });
  // The frame has no room for the rest of the course, so a link to it opens in a tab of its own.
  lab.element.addEventListener("click", (event) => {
    const link = linkOutOf(event, lab);
    if (!link) return;
    const url = new URL(link.href);
    url.searchParams.delete("embed");
    Object.assign(link, { href: url.href, target: "_blank" });
    event.stopPropagation();
  });
}

/** @param {Lab} lab */
export function present(lab) {
  const { element } = lab;
  const opener = document.activeElement;
  const place = element.getBoundingClientRect().top;
  const showing = new AbortController();
  const { signal } = showing;

  /** @param {boolean} on */
  function show(on) {
    root.toggleAttribute("data-present", on);
    root.toggleAttribute("data-alone", on || "embed" in root.dataset);
    element.toggleAttribute("data-solo", on || "embed" in root.dataset);
  }

  function leave() {
    showing.abort();
    show(false);
    element.removeAttribute("style");
    if ("embed" in root.dataset) fit(element);
    if (document.fullscreenElement) document.exitFullscreen();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    putBack(element, place);
  }

  show(true);
  scrollTo({ top: 0, behavior: "instant" });
  keepFitted(lab, signal);
  steerSliders(lab, signal);
  passFocus(lab, signal);
  // Where full screen is refused, the lab still fills the window.
  if (document.fullscreenEnabled) root.requestFullscreen().catch(() => {});
  // In an editor, Escape frees the Tab key. The browser may still end full screen, but the lab stays.
  const escaped = () => document.activeElement instanceof HTMLTextAreaElement || leave();
  addEventListener("fullscreenchange", () => document.fullscreenElement || escaped(), { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && escaped(), { signal });
  find("#page-present button").addEventListener("click", leave, { signal });
  element.addEventListener("click", (event) => linkOutOf(event, lab) && leave(), { signal });
}

/**
 * Hide the answer and Show the answer take each other's place, so each hands the focus to the other.
 * @param {Lab} lab
 * @param {AbortSignal} signal
 */
function passFocus(lab, signal) {
  /** The button that is to come, if the last thing pressed was the other. */
  let next = "";
  /** @param {Event} event */
  function note(event) {
    next = hit(event, HIDE) ? SHOW : hit(event, SHOW) ? HIDE : "";
  }
  function pass() {
    if (next !== (isHidden(lab) ? SHOW : HIDE)) return;
    find(next, lab.element).focus({ preventScroll: true });
    next = "";
  }
  // Captured, since a first move is answered before the click has bubbled.
  for (const type of ["click", "input"]) addEventListener(type, note, { signal, capture: true });
  lab.addEventListener("status", pass, { signal });
}

/**
 * ← and → move a slider, and ↑ and ↓ choose another, wherever the focus is, unless it has its own use for them.
 * @param {Lab} lab
 * @param {AbortSignal} signal
 */
function steerSliders(lab, signal) {
  const sliders = () => /** @type {HTMLInputElement[]} */ ([...lab.body.querySelectorAll("[type=range]")]);
  let chosen = 0;
  (sliders()[0] ?? lab.body).focus({ preventScroll: true });

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const all = sliders();
    const ownUse = hit(event, "input:not([type=range]), textarea");
    if (!all.length || ownUse || !event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    const focused = all.indexOf(/** @type {HTMLInputElement} */ (event.target));
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0;
    chosen = ((focused < 0 ? chosen : focused + down) + all.length) % all.length;
    const slider = all[chosen];
    slider.focus();
    if (down) return;
    slider.stepUp(event.key === "ArrowLeft" ? -1 : 1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  addEventListener("keydown", steer, { signal });
}
