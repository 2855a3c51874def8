// An input method, as for Chinese, builds a word over several keys. Until it has finished, they are its own.

/** The box whose text is half composed. @type {EventTarget | null} */
export let composing = null;

/** Keep an input method's keys from every other listener. */
export function waitForInputMethods() {
  addEventListener("compositionstart", ({ target }) => (composing = target), true);
  addEventListener("compositionend", () => (composing = null), true);
  // Safari ends the composition before it reports the key that did so, which then has only this code.
  addEventListener(
    "keydown",
    (event) => (event.isComposing || event.keyCode === 229) && event.stopImmediatePropagation(),
    true,
  );
}
