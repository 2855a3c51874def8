// One lab in another site's frame.

import { withLink } from "../lab/address.js";
import { targetOf } from "../shared/dom.js";
import { keepFitted } from "./fit.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

/** @type {(event: Event, lab: Lab) => HTMLAnchorElement | undefined} */
export function linkOutOf(event, lab) {
  const link = targetOf(event, ".lab-body a[href]");
  if (link instanceof HTMLAnchorElement && !(link.matches(".preset") && link.hash === `#${lab.id}`))
    return link;
}

/** @param {Lab} lab */
export function setUpEmbed(lab) {
  keepFitted(lab);
  const back = lab.element.querySelector(".to-lesson");
  lab.addEventListener("reply", () => {
    if (back instanceof HTMLAnchorElement) back.href = withLink(back.href, lab.id, lab.position.link).href;
  });
  // The frame has no room for the rest of the course, so a link to it opens in a tab of its own.
  lab.element.addEventListener("click", (event) => {
    const link = linkOutOf(event, lab);
    if (!link) return;
    const url = new URL(link.href);
    url.searchParams.delete("embed");
    Object.assign(link, { href: url.href, target: "_blank" });
    event.stopPropagation();
  });
}
