// The workbook's dialog, its buttons and its captures, which Python draws.

import { bringIntoView, newEntry } from "../lab/address.js";
import { ask } from "../runtime/ask.js";
import { absorbSecondTap, announce, copyOf, find, targetOf } from "../shared/dom.js";
import { _, sentences } from "../shared/messages.js";
import { add, bringBack, freeName, holding, NAMES, remove } from "./captures.js";
import { snapshotOf } from "./lab-work.js";

/**
 * @typedef {import("../lab/lab.js").Lab} Lab
 * @typedef {import("./work.js").Capture} Capture
 */

const FULL = _(
  "The workbook holds three captures. Remove one to make room for the new one, or close to keep these.",
);
const NOT_READY = _("Not captured: the result was out of date.");

/** Fires "toggle" when its dialog opens or closes. */
export class Workbook extends EventTarget {
  #book = find(".book");
  #dialog = /** @type {HTMLDialogElement} */ (find("#work-dialog"));
  /** A fourth capture, until the learner has made room or declined. @type {Lab | undefined} */
  #fourth;
  /** What the cards now show. */
  #drawn = "";
  #comparing = false;
  /** What other scripts do for a `data-work` button. @type {Map<string, (button: HTMLElement) => void>} */
  #actions = new Map();
  #arrival;
  #page;
  #store;

  /**
   * @param {Page} page
   * @param {import("./store.js").Store} store
   */
  constructor(page, store) {
    super();
    this.#arrival = store.arrival;
    this.#page = page;
    this.#store = store;

    const home = this.#book.closest("[data-lab]");
    home?.setAttribute("data-status", "ready");

    this.#dialog.addEventListener("close", () => {
      this.#fourth = undefined;
      home?.querySelector(".lab-body")?.after(this.#book);
      home?.removeAttribute("style");
      this.dispatchEvent(new Event("toggle"));
    });
    addEventListener("click", (event) => {
      const button = targetOf(event, "[data-work]");
      if (!button) return;
      this.#press(button);
      absorbSecondTap(event);
    });
    for (const lab of page.labs) {
      const button = lab.element.querySelector("[data-work=capture]");
      if (!button) continue;
      const follow = () => {
        const ready = lab.status === "ready";
        button.ariaDisabled = String(!ready);
        button.toggleAttribute(
          "data-held",
          ready && Boolean(holding(store.work.captures, snapshotOf(lab, this.#page))),
        );
      };
      lab.addEventListener("status", follow);
      store.addEventListener("change", follow);
      follow();
    }
    store.addEventListener("change", () => this.#show());
    page.python.addEventListener("change", () => this.#show());
    this.#show();
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /** Empty, unless Python is on its way. */
  get progress() {
    const { status, percent } = this.#page.python;
    return status === "loading" ? _("Waiting for Python: {percent}% here.", { percent }) : "";
  }

  /**
   * @param {string} action A button's `data-work`.
   * @param {(button: HTMLElement) => void} act
   */
  on(action, act) {
    this.#actions.set(action, act);
  }

  /** @param {HTMLElement} button */
  #press(button) {
    const { work: action, name, at } = button.dataset;
    const lab = this.#page.labs.find(({ element }) => element.contains(button));
    const capture = this.#store.work.captures.find((capture) => capture.name === name);
    if (action === "open") this.#open();
    else if (action === "close") this.#dialog.close();
    else if (action === "restore" && capture) this.#restore(capture);
    else if (action === "remove" && capture) this.#remove(capture);
    else if (action === "undo") this.#undo(this.#store.work.removed[Number(at)]);
    else if (action === "capture" && lab) this.#capture(lab);
    else this.#actions.get(String(action))?.(button);
  }

  #open(problem = "") {
    // The workbook's place in the page keeps its height, so that nothing moves behind the dialog.
    const home = this.#book.closest("[data-lab]");
    home?.setAttribute("style", `height:${home.getBoundingClientRect().height}px`);
    this.#dialog.append(this.#book);
    this.#dialog.showModal();
    this.dispatchEvent(new Event("toggle"));
    find(".full", this.#dialog).textContent = problem;
    this.#show();
  }

  /** @param {Lab} lab */
  #capture(lab) {
    if (lab.status !== "ready") return this.#say(lab, NOT_READY);
    const snapshot = snapshotOf(lab, this.#page);
    const held = holding(this.#store.work.captures, snapshot);
    if (held) return this.#say(lab, _("Already captured as {name}.", { name: held.name }));
    const name = freeName(this.#store.work);
    this.#fourth = name ? undefined : lab;
    if (!name) return this.#open(FULL);
    this.#store.change((work) => add(work, { ...snapshot, name, time: new Date().toISOString() }));
    find(".full", this.#dialog).textContent = "";
    const [count, most] = [this.#store.work.captures.length, NAMES.length];
    this.#say(lab, _("Captured as {name}, {count} of {most}.", { name, count, most }));
  }

  /** @param {Capture} capture */
  #remove(capture) {
    this.#rearrange((work) => remove(work, capture));
    if (this.#fourth) this.#capture(this.#fourth);
    else this.announce(_("Capture {name} was removed. Undo brings it back.", { name: capture.name }));
    find(".removed button", this.#book).scrollIntoView({ block: "nearest" });
  }

  /** @param {Capture} capture */
  #undo(capture) {
    this.#rearrange((work) => bringBack(work, capture));
    this.announce(_("The capture is back."));
  }

  /** @param {(work: import("./work.js").StoredWork) => void} edit */
  #rearrange(edit) {
    this.#store.change(edit);
    for (const said of document.querySelectorAll(".work-said span")) said.replaceChildren();
    find(".captures", this.#book).focus({ preventScroll: true });
    this.#page.python.start();
  }

  /** @param {Capture} capture */
  #restore({ page, edition, spec, position, url }) {
    const { labs, data } = this.#page;
    const lab = labs.find(({ id }) => id === spec.id && page === data.page && edition === data.edition);
    this.#dialog.close();
    if (lab) {
      newEntry([lab], location.href);
      lab.go({ link: position.link });
      lab.body.focus({ preventScroll: true });
      bringIntoView(lab);
    } else {
      // As a link, which the leave prompt knows to be the site's own.
      const link = Object.assign(document.createElement("a"), { href: url, hidden: true });
      document.body.appendChild(link).click();
      link.remove();
    }
  }

  async #compare() {
    const { captures } = this.#store.work;
    const asked = JSON.stringify(captures);
    this.#comparing = true;
    const { frozen, cards, tables } = await ask(this.#page.python, { job: "compare", captures }).finally(
      () => {
        this.#comparing = false;
      },
    );
    this.#store.change((work) => {
      if (JSON.stringify(work.captures) !== asked) return;
      work.captures = work.captures.map((capture, at) => ({
        ...capture,
        frozen: frozen[at],
        card: cards[at],
      }));
      work.tables = tables;
    });
  }

  #show() {
    const { python } = this.#page;
    const { work, arrival } = this.#store;
    if (arrival !== this.#arrival) {
      this.#arrival = arrival;
      for (const said of document.querySelectorAll(".work-said span, #work-dialog [role=status]"))
        said.replaceChildren();
      announce("");
    }
    if (work.captures.length && work.tables === undefined && this.isOpen) python.start();
    if (work.captures.length && work.tables === undefined && python.status === "ready" && !this.#comparing) {
      this.#compare().catch(console.warn);
    }
    this.#showCaptures();
    for (const waiting of this.#book.querySelectorAll(".waiting")) {
      waiting.textContent = sentences(_("Kept."), python.problem || this.progress);
    }
  }

  #showCaptures() {
    const { captures, removed, tables = "" } = this.#store.work;
    const cards = [captures, removed].map((some) => some.map(({ name, time, card }) => [name, time, card]));
    const drawn = JSON.stringify([cards, tables]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const list = find(".captures", this.#book);
    const focused = this.#book.querySelector(":is(.captures, .removed):focus-within");
    list.replaceChildren(...captures.map(card));
    find(".removed", this.#book).replaceChildren(...removed.map(removal));
    if (focused) list.focus({ preventScroll: true });
    find(".comparison", this.#book).innerHTML = tables;
    find(".empty", this.#book).hidden = captures.length > 0;
  }

  /**
   * The page's own announcer is silent behind a dialog.
   * @param {string} text
   */
  announce(text) {
    if (this.#dialog.open) find("[role=status]", this.#dialog).textContent = text;
    else announce(text);
  }

  /**
   * Under the lab's own buttons, where it covers nothing.
   * @param {Lab} lab
   * @param {string} text
   */
  #say(lab, text) {
    const said = find(".work-said", lab.element);
    find("span", said).textContent = text;
    said.hidden = false;
    this.announce(text);
  }
}

/** @type {(capture: Capture, at: number) => HTMLElement} */
function removal({ name, spec }, at) {
  const made = copyOf("#work-removal");
  const text = _("Removed {name}: {title}", { name, title: spec.options.title ?? spec.id });
  find("span", made).textContent = text;
  const button = find("button", made);
  button.dataset.at = String(at);
  button.setAttribute("aria-description", text);
  return made;
}

/** @param {Capture} capture */
function card({ name, lesson, spec, card = '<p class="waiting muted"></p>' }) {
  const made = copyOf("#work-card");
  made.ariaLabel = _("Capture {name}", { name });
  find(".title b", made).textContent = name;
  find(".title span", made).textContent = spec.options.title ?? spec.id;
  find(".title small", made).textContent = lesson;
  for (const button of made.querySelectorAll("button")) button.dataset.name = name;
  find("[data-work=restore]", made).ariaLabel = _("Restore {name}", { name });
  find("[data-work=remove]", made).ariaLabel = _("Remove {name}", { name });
  find(".frozen", made).innerHTML = card;
  return made;
}
