// The order of downloads: the text, then the labs' first moves, then Python, unless that is kept here.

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

  if (await python.isKept) python.start();
  await Promise.race([firstMoves(labs), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  python.start();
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
async function firstMoves(labs) {
  /** @param {import("../lab/lab.js").Lab} lab */
  const distance = (lab) => Math.abs(lab.element.getBoundingClientRect().top);
  const [nearest, ...others] = labs.toSorted((a, b) => distance(a) - distance(b));
  await Promise.all([nearest.firstMoves.open(), document.fonts.ready]);
  await Promise.all(others.map((lab) => lab.firstMoves.download()));
}
