import { find } from "../shared/dom.js";
import { _ } from "../shared/messages.js";

/**
 * Only a page with a `python` lab fetches the editor's scripts.
 * @param {Page} page
 */
export function setUpEditors(page) {
  for (const lab of page.labs.filter(({ spec }) => spec.kind === "python")) {
    import("./code-lab.js").then(
      ({ setUpCodeLab }) => setUpCodeLab(lab, page),
      () => {
        const explain = () => {
          find(".progress", lab.body).textContent = _(
            "The editor did not load. Reload the page to run code.",
          );
        };
        lab.addEventListener("status", explain);
        explain();
      },
    );
  }
}
