// The order of downloads: the text, the nearest lab's first moves, then Python, unless that is kept here.

import { find } from "../shared/dom.js";
import { ask } from "./ask.js";

/** Python starts after this long even if something ahead of it has stalled. */
const PATIENCE_MS = 4000;

/**
 * @param {import("../python.js").Python} python
 * @param {import("../lab/lab.js").Lab[]} labs
 */
export async function startPython(python, labs) {
  const notice = find("#page-trouble");
  let cold = true;
  python.addEventListener("change", () => {
    if (python.status === "ready" && cold) {
      cold = false;
      warmUp(python, labs).catch(() => {}); // A failure shows when the reader uses that lab.
    }
    document.documentElement.dataset.python = python.status;
    notice.hidden = python.status !== "failed";
    find(".problem", notice).textContent = python.problem ?? "";
  });
  find("button", notice).addEventListener("click", () => python.retry());

  if (!(await python.isKept)) {
    const { firstMoves } = nearest(labs);
    // Its download also waits for that of any lab that is in use.
    const ahead = Promise.all([firstMoves.open(), firstMoves.download(), document.fonts.ready]);
    await Promise.race([ahead, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }
  python.start();
  fetchMovesOnApproach(labs);
}

/**
 * A kind's first answer imports its modules, which would make the first drag stutter.
 * @param {import("../python.js").Python} python
 * @param {import("../lab/lab.js").Lab[]} labs
 */
async function warmUp(python, labs) {
  const kinds = new Map(labs.map(({ spec }) => [spec.kind, spec]));
  for (const lab of kinds.values()) await ask(python, { lab });
}

/** @param {import("../lab/lab.js").Lab[]} labs */
function nearest(labs) {
  /** @param {import("../lab/lab.js").Lab} lab */
  const distance = (lab) => Math.abs(lab.element.getBoundingClientRect().top);
  return labs.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** @param {import("../lab/lab.js").Lab[]} labs */
function fetchMovesOnApproach(labs) {
  for (const { element, firstMoves } of labs) {
    /** @type {IntersectionObserverCallback} */
    const approach = ([{ isIntersecting }]) => isIntersecting && firstMoves.download();
    new IntersectionObserver(approach, { rootMargin: "100% 0px" }).observe(element);
  }
}
