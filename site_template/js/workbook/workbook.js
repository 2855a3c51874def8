// The workbook: captures, the note and the downloads. Python draws the captures and writes the files.

import { bringIntoView, newEntry, withLink } from "../lab/address.js";
import { ask } from "../runtime/ask.js";
import { absorbSecondTap, announce, copyOf, find, targetOf } from "../shared/dom.js";
import { _, grouped, ngettext, sentences } from "../shared/messages.js";
import { saveFile } from "../shared/save-file.js";
import { add, bringBack, freeName, holding, NAMES, remove } from "./captures.js";
import { readStyles } from "./page-styles.js";

/**
 * @typedef {import("../lab/lab.js").Lab} Lab
 * @typedef {import("./store.js").Capture} Capture
 * @typedef {import("./store.js").LabSnapshot} LabSnapshot
 */

const FULL = _(
  "The workbook holds three captures. Remove one to make room for the new one, or close to keep these.",
);
const NOT_READY = _("Not captured: the result was out of date.");
const FILES = { report: ["html", "text/html"], json: ["json", "application/json"] };

export class Workbook {
  #book = find(".book");
  #dialog = /** @type {HTMLDialogElement} */ (find("#work-dialog"));
  #note = /** @type {HTMLTextAreaElement} */ (find("#work-note"));
  /** A fourth capture, until the learner has made room or declined. @type {Lab | undefined} */
  #fourth;
  /** What the cards now show. */
  #drawn = "";
  #comparing = false;
  /** The downloads that wait for Python. @type {Set<string>} */
  #awaited = new Set();
  /** The revision that the last download's outcome speaks of. */
  #told = -1;
  #page;
  #store;

  /**
   * @param {Page} page
   * @param {import("./store.js").Store} store
   */
  constructor(page, store) {
    this.#page = page;
    this.#store = store;

    const write = (/** @type {string} */ note) => store.change((work) => Object.assign(work, { note }));
    this.#note.addEventListener("input", () => write(this.#note.value));
    // Typed before this script came, into a box that did not yet show the stored note.
    if (this.#note.value) write([store.work.note, this.#note.value].filter(Boolean).join("\n"));
    const unsaved = /** @type {HTMLTextAreaElement} */ (find(".unsaved", this.#book));
    unsaved.addEventListener("click", () => unsaved.select());
    const home = this.#book.closest("[data-lab]");
    home?.setAttribute("data-status", "ready");

    this.#dialog.addEventListener("close", () => {
      this.#fourth = undefined;
      home?.querySelector(".lab-body")?.after(this.#book);
      home?.removeAttribute("style");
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
          ready && Boolean(holding(store.work.captures, this.snapshot(lab))),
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

  /**
   * @param {Lab} lab
   * @returns {LabSnapshot}
   */
  snapshot({ id, spec, position }) {
    const url = withLink(new URL(`${location.pathname}#${id}`, location.href), id, position.link).href;
    return { page: this.#page.data.page, lesson: String(this.#book.dataset.lesson), url, spec, position };
  }

  /** @param {HTMLElement} button */
  #press(button) {
    const { work: action, name, at } = button.dataset;
    const lab = this.#page.labs.find(({ element }) => element.contains(button));
    const capture = this.#store.work.captures.find((capture) => capture.name === name);
    if (action === "open") this.#open();
    else if (action === "close") this.#dialog.close();
    else if (action === "report" || action === "json") this.#download(action);
    else if (action === "restore" && capture) this.#restore(capture);
    else if (action === "remove" && capture) this.#remove(capture);
    else if (action === "undo") this.#undo(this.#store.work.removed[Number(at)]);
    else if (action === "capture" && lab) this.#capture(lab);
  }

  #open(problem = "") {
    // The workbook's place in the page keeps its height, so that nothing moves behind the dialog.
    const home = this.#book.closest("[data-lab]");
    home?.setAttribute("style", `height:${home.getBoundingClientRect().height}px`);
    this.#dialog.append(this.#book);
    this.#dialog.showModal();
    find(".full", this.#dialog).textContent = problem;
    if (this.#store.work.tables === undefined && this.#store.work.captures.length) this.#page.python.start();
  }

  /** @param {Lab} lab */
  #capture(lab) {
    if (lab.status !== "ready") return this.#say(lab, NOT_READY);
    const snapshot = this.snapshot(lab);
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
    else this.#announce(_("Capture {name} was removed. Undo brings it back.", { name: capture.name }));
    find(".removed button", this.#book).scrollIntoView({ block: "nearest" });
  }

  /** @param {Capture} capture */
  #undo(capture) {
    this.#rearrange((work) => bringBack(work, capture));
    this.#announce(_("The capture is back."));
  }

  /** @param {(work: import("./store.js").StoredWork) => void} edit */
  #rearrange(edit) {
    this.#store.change(edit);
    for (const said of document.querySelectorAll(".work-said span")) said.replaceChildren();
    find(".captures", this.#book).focus({ preventScroll: true });
    this.#page.python.start();
  }

  /** @param {Capture} capture */
  #restore({ page, spec, position, url }) {
    const lab = this.#page.labs.find(({ id }) => id === spec.id && page === this.#page.data.page);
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

  /** @param {keyof typeof FILES} job */
  async #download(job) {
    if (this.#awaited.has(job)) return;
    const { python, labs } = this.#page;
    this.#awaited.add(job);
    python.retry();
    this.#show();
    let outcome;
    let unsaved = "";
    try {
      const stylesheet = job === "report" ? await readStyles() : "";
      // Once Python has answered, what the learner did while it loaded can land too.
      await ask(python, { job: "compare", captures: [] });
      await Promise.all(labs.map(caughtUp));
      const { captures, note, labs: kept, revision } = this.#store.work;
      const time = new Date().toISOString();
      const { file, refusal } = await ask(python, {
        job,
        site: this.#book.dataset.site,
        time,
        captures,
        review: this.#page.data.review,
        prompts: [...find(".prompts", this.#book).children].map(({ textContent }) => textContent),
        note,
        labs: Object.values(kept),
        stylesheet,
        language: document.documentElement.lang,
      });
      const [extension, type] = FILES[job];
      const name = `workbook-${time.slice(0, 10)}.${extension}`;
      outcome = refusal ?? _("Downloaded {file}.", { file: name });
      if (file && saveFile(name, new Blob([file], { type }))) {
        this.#store.change((work) => Object.assign(work, { exported: revision }));
      } else if (file) {
        outcome = _(
          "This window may not allow downloads. If no file came, copy its text and save it as {file}.",
          { file: name },
        );
        unsaved = file;
      }
    } catch (error) {
      console.warn(error);
      outcome = sentences(
        python.problem || _("The file could not be made."),
        _("Your work is still here: try again."),
      );
    }
    this.#awaited.delete(job);
    this.#tell(outcome, unsaved);
    this.#announce(outcome);
  }

  /**
   * @param {string} outcome
   * @param {string} [unsaved] The text of a file that the browser may have dropped.
   */
  #tell(outcome, unsaved = "") {
    this.#told = this.#store.work.revision;
    find(".outcome", this.#book).textContent = outcome;
    Object.assign(find(".unsaved", this.#book), { value: unsaved, hidden: !unsaved });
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
    const { work, lasting } = this.#store;
    const progress =
      python.status === "loading"
        ? _("Waiting for Python: {percent}% here.", { percent: python.percent })
        : "";
    if (work.captures.length && work.tables === undefined && python.status === "ready" && !this.#comparing) {
      this.#compare().catch(console.warn);
    }
    this.#showCaptures();
    for (const waiting of this.#book.querySelectorAll(".waiting")) {
      waiting.textContent = sentences(_("Kept."), python.problem || progress);
    }
    this.#showNote();
    find(".kept", this.#book).hidden = !lasting;
    find(".unkept", this.#book).hidden = lasting;
    if (this.#awaited.size) this.#tell(progress || _("Making the file…"));
    else if (work.revision !== this.#told) this.#tell("");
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

  #showNote() {
    const { note } = this.#store.work;
    if (this.#note.value !== note) this.#note.value = note;
    // Code points, as Python counts them.
    const [length, most] = [[...note].length, Number(this.#note.dataset.most)];
    const counts = { count: grouped(length), most: grouped(most) };
    const over = length > most;
    const counter = find("#work-count");
    counter.textContent = over
      ? ngettext(
          "{count} of {most} character. Nothing was cut, but shorten it before you download.",
          "{count} of {most} characters. Nothing was cut, but shorten it before you download.",
          most,
          counts,
        )
      : ngettext("{count} of {most} character", "{count} of {most} characters", most, counts);
    if (over && this.#note.ariaInvalid !== "true") this.#announce(counter.textContent);
    this.#note.ariaInvalid = over ? "true" : null;
  }

  /**
   * The page's own announcer is silent behind a dialog.
   * @param {string} text
   */
  #announce(text) {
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
    this.#announce(text);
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

/**
 * Resolves once a lab waits for nothing but the learner.
 * @param {Lab} lab
 */
async function caughtUp(lab) {
  while (lab.status === "pending" && !Object.keys(lab.position.drafts).length) {
    await new Promise((resolve) => lab.addEventListener("status", resolve, { once: true }));
  }
}
