// One lab on a projector.

import { find, targetOf } from "../shared/dom.js";
import { linkOutOf } from "./embed.js";
import { fit, keepFitted } from "./fit.js";
import { isHidden, scrollToKeep } from "./hidden-answers.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

const root = document.documentElement;
const HIDE = "[data-hides]";
const SHOW = "[data-action=reveal]";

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
    root.toggleAttribute("data-one-lab", on || "embed" in root.dataset);
    element.toggleAttribute("data-solo", on || "embed" in root.dataset);
  }

  function leave() {
    showing.abort();
    show(false);
    element.removeAttribute("style");
    if ("embed" in root.dataset) fit(element);
    if (document.fullscreenElement) document.exitFullscreen();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    scrollToKeep(element, place);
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
    next = targetOf(event, HIDE) ? SHOW : targetOf(event, SHOW) ? HIDE : "";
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
    const ownUse = targetOf(event, "input:not([type=range]), textarea");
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
