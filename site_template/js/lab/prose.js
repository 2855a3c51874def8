// The places in the prose that state a lab's numbers.

/**
 * @param {string} id
 * @returns {[Element, string][]} Each `{live}` value of a lab, with its name.
 */
export function liveValues(id) {
  return [...document.querySelectorAll(`[data-live^="${CSS.escape(id)}."]`)].map((value) => [
    value,
    String(value.getAttribute("data-live")).slice(id.length + 1),
  ]);
}

/** @param {string} id */
export const quotedAnswers = (id) => document.querySelectorAll(`[data-answer][data-of="${CSS.escape(id)}"]`);
