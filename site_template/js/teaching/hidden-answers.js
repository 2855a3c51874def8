// A link that hides an answer shows only its lab: the prose and the other labs state the same answer, often
// in words. early.js hides the lesson before the first paint, and this brings it back.

import { readLink, withLink } from "../lab/address.js";
import { liveValues, quotedAnswers } from "../lab/prose.js";
import { copyOf, targetOf } from "../shared/dom.js";
import { only } from "../shared/objects.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

const root = document.documentElement;

/** @param {Lab} lab */
export const isHidden = (lab) => (lab.position.link.reveal ?? lab.authored.reveal) === "no";

/** @param {Lab[]} labs */
export function followHiddenAnswers(labs) {
  for (const lab of labs) {
    const { element } = lab;
    const quoted = quotedAnswers(lab.id);
    const live = liveValues(lab.id);
    const follow = () => {
      // Until the link has been answered, the lab still holds the authored answer.
      if (isWithheld(lab) && !isHidden(lab) && lab.status !== "ready") return;
      delete element.dataset.withheld;
      element.toggleAttribute("data-hidden", isHidden(lab));
      for (const [value] of live) value.removeAttribute("data-masked");
      // An author who hides an answer has written the prose to suit.
      for (const value of quoted) value.toggleAttribute("data-masked", lab.position.link.reveal === "no");
      const waiting = "[data-asked]:is([data-hidden], [data-withheld]) [data-hides]";
      if (element.matches("[data-lesson-hidden] [data-asked]") && !document.querySelector(waiting))
        showLesson(element);
      if (isHidden(lab)) noteLessonShown();
    };
    lab.addEventListener("status", follow);
    follow();
    element.addEventListener("click", (event) => {
      // An answer that is only struck through can still be read.
      if (targetOf(event, "[data-hides]") && !isHidden(lab) && root.dataset.python !== "ready") withhold(lab);
      if (targetOf(event, ".undrawn button")) skip([lab]);
    });
    if (isWithheld(lab)) withhold(lab); // early.js has set only the attribute.
  }

  // A link to a section makes an entry in the history that has no state.
  addEventListener("hashchange", noteLessonShown);
  document.querySelector(".guess-first a")?.addEventListener("click", (event) => {
    event.preventDefault();
    skip(labs.filter(({ element }) => "asked" in element.dataset));
  });
}

/** @param {Lab} lab */
const isWithheld = (lab) => "withheld" in lab.element.dataset;

/**
 * Show nothing of a lab until it has been drawn without its answer. If Python cannot do that, say so.
 * @param {Lab} lab
 */
export function withhold({ element, body }) {
  element.dataset.withheld = "";
  if (element.querySelector(".undrawn")) return;
  body.before(copyOf("#page-undrawn"));
}

/** Tells early.js, after a reload, that the answer was hidden on the open lesson and not by a link. */
function noteLessonShown() {
  if ("lessonHidden" in root.dataset || history.state?.lessonShown) return;
  history.replaceState({ ...history.state, lessonShown: true }, "");
}

/**
 * Give up hiding these labs' answers, and keep whatever the reader has changed in them.
 * @param {Lab[]} labs
 */
function skip(labs) {
  for (const lab of labs) {
    const { reveal, ...given } = readLink(location.search, lab.id);
    history.replaceState(history.state, "", withLink(location.href, lab.id, given));
    if (isWithheld(lab)) {
      delete lab.element.dataset.withheld;
      // With its answer shown, the link may be one of the first moves, and need no Python.
      const { link, ...boxes } = lab.settings;
      lab.go({ link: only(link, (name) => name !== "reveal"), ...boxes });
    } else {
      lab.send({ action: "reveal" });
    }
  }
  showLesson(labs[0].element);
  labs[0].body.focus({ preventScroll: true });
}

/** @param {HTMLElement} lab Stays where it is on the screen, as the lesson appears around it. */
function showLesson(lab) {
  const before = lab.getBoundingClientRect().top;
  delete root.dataset.lessonHidden;
  scrollToKeep(lab, before);
}

/**
 * Scroll until a lab is this far from the top of the screen.
 * @param {HTMLElement} lab
 * @param {number} top
 */
export function scrollToKeep(lab, top) {
  // A lab beside the prose sticks to the top of the screen, so it is measured from the top of the page.
  scrollTo({ top: 0, behavior: "instant" });
  scrollTo({ top: lab.getBoundingClientRect().top - top, behavior: "instant" });
}
