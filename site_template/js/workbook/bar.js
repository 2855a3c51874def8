// The bar at the foot of the window: the offer of earlier work, its Undo, and word that work is not being saved.

import { announce, find } from "../shared/dom.js";
import { isEmpty } from "./work.js";

/**
 * @param {Page} page
 * @param {import("./store.js").Store} store
 * @param {import("./workbook.js").Workbook} book
 */
export function setUpBar({ labs }, store, book) {
  const bar = find("#work-bar");
  const { embed } = document.documentElement.dataset;
  const embedded = labs.find(({ id }) => id === embed)?.element;
  const wanted = embedded ? embedded.querySelector(".work-kept") : labs.length;
  /** What Start afresh has just put away. @type {{ids: string[], revision: number, arrival: object} | undefined} */
  let undo;
  let warned = false;

  function show() {
    if (undo?.revision !== store.work.revision || undo.arrival !== store.arrival) undo = undefined;
    warned &&= Boolean(store.trouble);
    const unsaved = store.trouble && !isEmpty(store.work) && !warned && !book.isOpen;
    const state = unsaved ? "unsaved" : store.offered.length ? "offer" : undo ? "undo" : "";
    const shown = wanted || book.isOpen ? state : "";
    if (shown === (bar.dataset.state ?? "")) return;
    if (!bar.dataset.state) place();
    const focused = bar.matches(":focus-within");
    bar.dataset.state = shown;
    bar.hidden = !shown;
    document.documentElement.toggleAttribute("data-work-bar", Boolean(shown) && !embedded);
    for (const part of bar.children) part.toggleAttribute("hidden", !part.matches(`.${shown || "none"}`));
    if (shown && !book.isOpen) announce(find(`.${shown} p:not([hidden])`, bar).textContent);
    if (focused && shown) find(`.${shown} button`, bar).focus({ preventScroll: true });
  }

  /**
   * Early in the page for the keyboard; and inside the dialog, since nothing behind that can be pressed.
   * A move restyles the whole page, so it waits until the bar is needed.
   */
  function place() {
    if (book.isOpen) find("#work-dialog .heading").after(bar);
    else if (embedded) find(".lab-body", embedded).after(bar);
    else find("main").before(bar);
  }

  const offered = () => store.offered.map(({ id }) => id);
  book.on("continue", () => store.continueWith(offered()));
  book.on("afresh", () => {
    undo = { ids: offered(), revision: store.work.revision, arrival: store.arrival };
    store.putAway(undo.ids);
  });
  book.on("undo-afresh", () => store.continueWith(undo?.ids ?? []));
  book.on("dismiss", () => {
    if (bar.dataset.state === "unsaved") warned = true;
    else undo = undefined;
    show();
  });
  book.addEventListener("toggle", () => {
    place();
    show();
  });
  store.addEventListener("change", show);
  show();
}
