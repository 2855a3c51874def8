// How a lab, and the prose that follows it, show that their numbers are out of date.

import { find, setText } from "../shared/dom.js";
import { liveValues } from "./prose.js";

const TO_MARKED = '<button type="button" data-action="find">Out of date: go to the marked box</button>';

/**
 * @param {import("./lab.js").Lab} lab
 * @param {import("../python.js").Python} python
 * @param {boolean} brief Whether the answer is expected too soon for a flash of grey to help.
 */
export function showStatus(lab, python, brief) {
  const { status, element } = lab;
  const stale = status !== "ready" && !brief;
  element.dataset.status = status;
  element.toggleAttribute("data-brief", brief);
  for (const [value] of liveValues(lab.id)) value.toggleAttribute("data-stale", stale);

  const notice = find(".lab-status", element);
  if (!stale) setText(notice, "");
  else if (status === "failed") setText(notice, "Out of date: Python could not answer");
  else if (python.status === "loading" && lab.waiting)
    setText(notice, `Waiting for Python: ${Math.floor(python.progress * 100)}% here`);
  else if (lab.waiting) setText(notice, "Updating…");
  else if (!notice.firstElementChild) notice.innerHTML = TO_MARKED;
}

/**
 * Bring a box with refused text into view, unfolding it if need be.
 * @param {HTMLElement} body
 * @returns {boolean} Whether this view has one.
 */
export function focusMarked(body) {
  const box = body.querySelector("[aria-invalid]");
  if (!(box instanceof HTMLElement)) return false;
  box.closest("details")?.setAttribute("open", "");
  box.scrollIntoView({ block: "center" });
  box.focus({ preventScroll: true });
  return true;
}
