/**
 * The element that the templates promise is there.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @param {string} selector A template with one element in it. */
export function copyOf(selector) {
  const template = /** @type {HTMLTemplateElement} */ (find(selector));
  return /** @type {HTMLElement} */ (find("*", template.content).cloneNode(true));
}

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function targetOf(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * The link that a click follows in this tab, if there is one.
 * @param {MouseEvent} event
 */
export function followedLink(event) {
  const link = targetOf(event, "a[href]");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  return link instanceof HTMLAnchorElement && !elsewhere ? link : undefined;
}

/**
 * Writing the same text again would cost a layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The longest gap that systems take for a double tap, unless they are told otherwise. */
const DOUBLE_TAP_MS = 500;

/**
 * A press can put something else under the finger. This covers the spot until a double tap would be over.
 * @param {MouseEvent} press Already acted on.
 * @returns {Element | undefined} The cover, which may be removed sooner.
 */
export function absorbSecondTap({ detail, clientX, clientY }) {
  if (!detail) return; // From the keyboard.
  const cover = document.createElement("div");
  cover.style.cssText = `display:block; position:fixed; z-index:9; left:${clientX - 30}px; top:${clientY - 30}px;
    width:60px; height:60px; touch-action:manipulation`;
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays where it is.
  // Inside an open dialog, or the tap would close it.
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  return cover;
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;

/**
 * Tell a screen reader, once the reader has paused: a drag is one change, not fifty.
 * @param {string} text
 */
export function announce(text) {
  const region = find("#page-announcer");
  region.textContent = ""; // The last sentence is out of date, and may give a hidden answer away.
  clearTimeout(pause);
  pause = setTimeout(() => {
    region.textContent = text;
  }, 500);
}
