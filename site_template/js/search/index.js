// The search box. Its engine and the site's text are fetched when it is first opened.

import { find, followedLink, targetOf } from "../shared/dom.js";
import { _, ngettext } from "../shared/messages.js";

const SHOWN = 20;

/** @param {Page} page */
export function setUpSearch({ root, data }) {
  const opener = document.querySelector(".masthead .search");
  if (!(opener instanceof HTMLElement)) return; // A site's own template may leave search out.
  const dialog = /** @type {HTMLDialogElement} */ (find("#page-search"));
  const box = /** @type {HTMLInputElement} */ (find("input", dialog));
  const [list, status] = [find("ol", dialog), find("[role=status]", dialog)];
  /** @type {Promise<(query: string) => HTMLElement[]> | undefined} */
  let engine;

  async function search() {
    if (!engine) status.textContent = _("Loading the search…");
    engine ??= import("./engine.js").then(({ load }) => load(new URL(data.edition ?? "", root), SHOWN));
    const results = await engine.catch(() => undefined);
    if (!results) {
      engine = undefined;
      status.textContent = _("The search could not be loaded. Check your connection, and press Enter.");
      return;
    }
    const found = results(box.value);
    list.replaceChildren(...found);
    list.scrollTop = 0;
    status.textContent = box.value.trim() ? summary(found.length) : "";
  }

  function open() {
    if (document.querySelector("dialog[open]")) return;
    dialog.showModal();
    box.select();
    search();
  }

  opener.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const typing = targetOf(event, "input:not([type=range], [type=radio]), textarea, select");
    // A keyboard with no Latin letters has the shortcut where K would be.
    const k = event.key === "k" || (event.code === "KeyK" && !event.altKey && event.key > "\u036f");
    const asked = event.ctrlKey || event.metaKey ? k : event.key === "/" && !typing;
    if (!asked || !opener.offsetParent) return; // There is no search while an answer is hidden.
    event.preventDefault();
    open();
  });
  box.addEventListener("input", search);
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || targetOf(event, "button") || followedLink(event)) dialog.close();
  });
  dialog.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const stops = [box, ...list.querySelectorAll("a")];
      stops[stops.indexOf(/** @type {HTMLAnchorElement} */ (event.target)) + step]?.focus();
    } else if (event.key === "Escape") {
      dialog.close(); // Or the first press would only empty the box.
    } else if (event.key === "Enter" && event.target === box) {
      event.preventDefault();
      await search();
      if (dialog.open) list.querySelector("a")?.click();
    }
  });
}

/** @param {number} count */
function summary(count) {
  if (!count) return _("Nothing was found. Try fewer words, or other ones.");
  if (count === SHOWN) return _("The best {count} results", { count });
  return ngettext("{count} result", "{count} results", count, { count });
}
