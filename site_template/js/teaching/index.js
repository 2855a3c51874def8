// What teachers do with a page: share it, hide its answers, embed it and present it.

import { hit } from "../shared/dom.js";
import { setUpVeil } from "./hidden-answers.js";
import { present, setUpEmbed } from "./present.js";
import { setUpSharing } from "./share.js";

/** @param {Page} page */
export function setUpTeaching(page) {
  const { labs } = page;
  const share = setUpSharing(page);
  setUpVeil(labs);
  spellOutLinks();
  for (const lab of labs) {
    if (lab.id === document.documentElement.dataset.embed) setUpEmbed(lab);
    lab.element.addEventListener("click", (event) => {
      if (hit(event, "[data-teach=share]")) share(lab);
      if (hit(event, "[data-teach=present]")) present(lab);
      if (hit(event, "[data-print]")) print();
    });
  }
}

/** On paper, a link to another page is followed by its address, which only the browser knows in full. */
function spellOutLinks() {
  for (const link of document.links) {
    if (link.closest(".prose") && (link.host !== location.host || link.pathname !== location.pathname))
      link.dataset.address = link.href.replace(/^https:\/\//, "");
  }
}
