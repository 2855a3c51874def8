// A classic script that runs before the first paint. Until the modules take over, it keeps the reader's
// input, stops authored numbers from passing for the answer to a link or to that input, and puts the page
// in the shape that its link asks for: embedded, with an answer hidden, or scrolled to a lab.

import { fetchMoves } from "./lab/first-moves.js";
import { liveValues, quotedAnswers } from "./lab/prose.js";
import { followMoves, moves, restOfLink } from "./moved/index.js";
import { hiddenBy } from "./moved/rule.js";
import { _ } from "./shared/messages.js";

if (moves) followMoves(moves);

const root = document.documentElement;
root.dataset.python = "loading";
root.dataset.scripted = "";
window.earlyInput = [];

/** @param {string} id */
const labNamed = (id) => document.querySelector(`[data-lab][id="${CSS.escape(id)}"]`);

/** @type {(id: string, stale: boolean) => void} */
const mark = (id, stale) => {
  labNamed(id)?.setAttribute("data-status", stale ? "pending" : "ready");
  for (const [value] of liveValues(id)) value.toggleAttribute("data-stale", stale);
};

const query = new URLSearchParams(location.search);
const keys = [...query.keys()].filter((key) => key.indexOf(".") > 0);
const linked = new Set(keys.map((key) => key.split(".")[0]));
const hidden = hiddenBy(query);
const embed = query.get("embed") ?? "";

/** @param {string[]} names */
const addressWithout = (names) => {
  const url = new URL(location.href);
  for (const name of names) url.searchParams.delete(name);
  if (embed) url.hash = embed;
  return url.href;
};

// These hide the whole lesson, and each lab is let through as it is parsed, so nothing can flash.
if (embed) Object.assign(root.dataset, { embed, oneLab: "" });
// A reader who hid an answer on the open lesson, and reloads, has the lesson still. hidden-answers.js notes that.
root.toggleAttribute("data-lesson-hidden", hidden.length > 0 && !history.state?.lessonShown);

const guessFirst = document.createElement("p");
guessFirst.className = "guess-first";
guessFirst.append(
  _(
    "Guess first. The rest of the lesson would give the answer away, so it waits until you press Show the answer.",
  ),
  " ",
  Object.assign(document.createElement("a"), {
    href: addressWithout(hidden.map((id) => `${id}.reveal`)),
    textContent: _("Skip the guess"),
  }),
);

const markLinked = () => {
  for (const id of linked) mark(id, true);
  for (const id of hidden) {
    for (const value of [...quotedAnswers(id), ...liveValues(id).map(([value]) => value)])
      value.setAttribute("data-masked", "");
  }
  labNamed(embed)?.setAttribute("data-solo", "");
  for (const lab of hidden.map(labNamed)) {
    const spread = lab?.closest(".spread");
    if (!lab || !spread || lab.hasAttribute("data-asked")) continue;
    lab.setAttribute("data-asked", "");
    lab.setAttribute("data-withheld", "");
    document.getElementById(spread.getAttribute("data-section") ?? "")?.setAttribute("data-asked", "");
    if (!guessFirst.isConnected) spread.querySelector(".before")?.append(guessFirst);
  }
};

let interacted = false;
for (const type of ["pointerdown", "wheel", "keydown"]) {
  addEventListener(type, () => (interacted = true), { once: true, passive: true });
}

/** Show the link's section, then scroll no further than it takes to show its lab's figure and controls. */
const scrollToLinkedLab = () => {
  const target = [...document.querySelectorAll("main [id]")].find(
    ({ id }) => location.hash === `#${encodeURI(id)}`,
  );
  /** @param {Element | null | undefined} element */
  const section = (element) => element?.closest("[data-section]")?.getAttribute("data-section");
  const lab = [...linked].map(labNamed).find((lab) => lab && (!target || section(lab) === section(target)));
  if (!lab || interacted) return;
  const margin = 20;
  scrollBy({ top: (target ?? lab).getBoundingClientRect().top - margin, behavior: "instant" });
  const parts = [...lab.querySelectorAll(".stage, .controls")];
  const bottom = Math.max(
    ...(parts.length ? parts : [lab]).map((part) => part.getBoundingClientRect().bottom),
  );
  const top = Math.min(bottom - innerHeight + margin / 2, lab.getBoundingClientRect().top - margin);
  if (top > 0) scrollBy({ top, behavior: "instant" });
};

/**
 * A lab that a link names, or that the reader has used, need not wait for the modules to ask for its first moves.
 * @param {string} id
 */
const askForMoves = (id) => {
  if (document.readyState === "loading") return; // The page's data may be cut short.
  /** @type {PageData | null} */
  const data = JSON.parse(document.getElementById("page-data")?.textContent ?? "null");
  const lab = data?.labs.find(({ spec }) => spec.id === id);
  if (data && lab && location.protocol !== "file:") fetchMoves(new URL(data.root + lab.cache, location.href));
};

const parsing = new MutationObserver(markLinked);
parsing.observe(root, { childList: true, subtree: true });
const parsed = () => {
  parsing.disconnect();
  markLinked();
  for (const id of labNamed(embed) ? [embed] : linked) askForMoves(id);
  if (!document.querySelector("[data-asked] [data-hides]")) delete root.dataset.lessonHidden;
  if (labNamed(embed)) {
    document.querySelector("[data-solo] .to-lesson")?.setAttribute("href", addressWithout(["embed"]));
    return;
  }
  delete root.dataset.embed;
  delete root.dataset.oneLab;
  const spread = [...linked].map(labNamed).find(Boolean)?.closest(".spread");
  if (moves) spread?.querySelector(".before")?.append(...restOfLink(moves));
  // After a reload or Back, the browser puts the reader where they were.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type !== "navigate") return;
  // The browser makes its own jump to the section at any of these times.
  const scrollSoon = () => requestAnimationFrame(scrollToLinkedLab);
  scrollSoon();
  addEventListener("DOMContentLoaded", scrollSoon);
  addEventListener("load", scrollSoon);
};
document.addEventListener("readystatechange", parsed, { once: true });

/** @param {Event} event */
const keep = (event) => {
  const control = /** @type {HTMLElement} */ (event.target).closest(
    event.type === "click" ? "[data-action]" : "input, textarea",
  );
  const lab = control?.closest("[data-lab]");
  if (!window.earlyInput || !lab) return;
  window.earlyInput.push(/** @type {HTMLElement} */ (control));
  mark(lab.id, true);
  askForMoves(lab.id);
};
addEventListener("input", keep);
addEventListener("click", keep);

// Modules cannot load from disk or in a strict sandbox. The page then goes back to how it was written.
const giveUp = () => {
  root.dataset.python = "failed";
  delete root.dataset.scripted;
  for (const lab of document.querySelectorAll("[data-lab]")) {
    lab.querySelector("form")?.reset();
    mark(lab.id, false);
  }
  for (const address of document.querySelectorAll(".resting .address")) {
    address.textContent = addressWithout(["embed"]);
  }
};
addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLScriptElement && target.id === "page-script")) return;
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", giveUp);
    else giveUp();
  },
  true,
);
