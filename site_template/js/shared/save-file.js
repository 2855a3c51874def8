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
