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

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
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

/**
 * Hand the reader a file. A sandbox without `allow-downloads` drops it in silence, and so does any window
 * that was opened from one.
 * @param {string} name
 * @param {Blob} blob
 * @returns {boolean} False if it may have been dropped. Do not then say that it was saved.
 */
export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  // Chromium announces only the downloads that a sandbox lets through. Firefox announces them all.
  const { navigation } = /** @type {{navigation?: EventTarget}} */ (window);
  let begun = false;
  const hear = () => (begun = true);
  navigation?.addEventListener("navigate", hear);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  navigation?.removeEventListener("navigate", hear);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return navigation && "userAgentData" in navigator ? begun : !isSandboxed();
}

/** Every sandbox forbids setting the domain, whatever else it allows. */
function isSandboxed() {
  // Setting it would cut this page off from a parent of its own origin.
  if (frameElement) return frameElement.hasAttribute("sandbox");
  try {
    Object.assign(document, { domain: document.domain });
    return false;
  } catch {
    return true;
  }
}

/**
 * A font as an address, for a file that has to carry it.
 * @param {Uint8Array} bytes
 */
export const fontAddress = (bytes) =>
  `data:font/woff2;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
