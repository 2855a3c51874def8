import { Idiomorph } from "idiomorph";

/** @type {Element | undefined} */
let still;

/**
 * Keep an element where it is on the screen, whatever a reply does to the height of the page above it.
 * @param {Element | undefined} element
 */
export function holdStill(element) {
  still = element;
}

/**
 * Patch a lab's view in place, so that focus, carets and drags survive.
 * @param {HTMLElement} body
 * @param {string} html
 * @param {(control: HTMLInputElement | HTMLTextAreaElement) => boolean} isHeld Controls to leave as they are.
 * @param {Element | null} handle The control in use, which must not move on the screen.
 * @param {() => void} paintProse
 */
export function paint(body, html, isHeld, handle, paintProse) {
  handle ??= still?.isConnected ? still : null;
  const before = handle?.getBoundingClientRect().top;
  const focused = body.matches(":focus-within");
  // The buttons that settle a box's text are named by its message.
  const asking = body.querySelector(".offers:has(:focus-visible)")?.getAttribute("aria-labelledby");
  const settled = asking && body.querySelector(`[aria-describedby="${CSS.escape(asking)}"]`);
  // Given text, Idiomorph would make a document for it, and then bring each node over.
  const view = Object.assign(document.createElement("div"), { innerHTML: html });
  Idiomorph.morph(body, [...view.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(old, next) {
        // Equal markup can hide a control that the reader has changed.
        if (old.isEqualNode(next) && !holdsControl(old)) return false;
        const control = old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement;
        if (control && isHeld(old)) hold(old, /** @type {typeof old} */ (next));
        if (old instanceof HTMLDetailsElement) /** @type {typeof old} */ (next).open = old.open;
        return true;
      },
    },
  });
  paintProse();

  if (handle && before !== undefined && handle.isConnected) {
    const shift = handle.getBoundingClientRect().top - before;
    if (Math.abs(shift) >= 0.5) scrollBy({ top: shift, behavior: "instant" });
  }
  // The pressed button may be gone. The keyboard then carries on from the lab, not from the top of the page.
  if (focused && !body.contains(document.activeElement)) {
    const next = settled || body.querySelector("[data-focus]");
    (next instanceof HTMLElement ? next : body).focus({ preventScroll: true });
  }
}

/**
 * Scroll no further than it takes to show the start of the latest reply to a button.
 * @param {HTMLElement} body
 * @param {string} action
 */
export function showReply(body, action) {
  const replies = body.querySelector(`[data-reply-to~="${CSS.escape(action)}"]`);
  const latest = replies?.querySelector(".refusal, .feedback") ?? replies?.lastElementChild;
  latest?.firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** @param {Node} node */
const holdsControl = (node) =>
  node instanceof Element && (node.matches("input, textarea") || node.querySelector("input, textarea"));

/**
 * @template {HTMLInputElement | HTMLTextAreaElement} Control
 * @param {Control} old
 * @param {Control} next
 */
function hold(old, next) {
  if (old.type === "radio") next.toggleAttribute("checked", old.matches(":checked"));
  else next.defaultValue = old.value;
  if (old.type === "range") next.ariaValueText = old.ariaValueText;
}
