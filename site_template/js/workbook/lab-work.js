// A lab and its stored work follow each other.

import { readLink, withLink } from "../lab/address.js";
import { absorbSecondTap, find } from "../shared/dom.js";
import { alike, only } from "../shared/objects.js";
import { combined } from "./merge.js";
import { inEdition } from "./translated-work.js";
import { isBegun, labKey } from "./work.js";

/** @typedef {import("../lab/lab.js").Lab} Lab */

/** @type {LabPosition} */
const UNTOUCHED = { link: {}, work: {}, drafts: {} };

/** @type {(lab: Lab, page: Page, position?: LabPosition) => import("./work.js").LabSnapshot} */
export function snapshotOf({ id, spec, position: own }, page, position = own) {
  const url = withLink(new URL(`${location.pathname}#${id}`, location.href), id, position.link).href;
  const { page: name, edition } = page.data;
  return { page: name, edition, lesson: String(find(".book").dataset.lesson), url, spec, position };
}

/**
 * @param {Lab} lab
 * @param {Page} page
 * @param {import("./store.js").Store} store
 * @param {boolean} acted Whether the reader used the lab before this script came.
 */
export function keepWork(lab, page, store, acted) {
  const key = labKey(lab, page);
  /** Its link is the problem that the learner has reached. */
  const keepsPlace = lab.spec.kind === "practice";
  const starters = Object.fromEntries(
    [...lab.body.querySelectorAll("textarea")].map((area) => [area.name, area.defaultValue]),
  );
  const snapshot = () => inEdition(store.work.labs[key], lab.spec, page.data.edition);
  const stored = () => snapshot()?.position ?? UNTOUCHED;
  /** What this page last knew of the lab's work. */
  let known = UNTOUCHED;
  /** Whether replies may still come from before stored work was put in the lab. */
  let recalling = false;
  /** Stored work whose drafts were typed for another problem. @type {LabPosition | undefined} */
  let elsewhere;
  let { arrival } = store;

  /**
   * @param {Texts} link
   * @param {boolean} [resuming] Whether to go to the stored problem.
   */
  function recall(link, resuming) {
    const before = known;
    known = stored();
    if (resuming && keepsPlace && known !== UNTOUCHED && !alike(link, known.link)) {
      link = known.link;
      history.replaceState(history.state, "", withLink(location.href, lab.id, link));
    } else if (alike([known.work, known.drafts], [before.work, before.drafts])) {
      return;
    }
    // Kept text is shown at once, so that typing before Python is here carries it on and does not replace it.
    for (const area of lab.body.querySelectorAll("textarea")) {
      const gone = area.name in { ...before.work, ...before.drafts };
      area.value =
        known.drafts[area.name] ?? known.work[area.name] ?? (gone ? starters[area.name] : area.value);
    }
    if (!isBegun(known) && isBegun(before)) {
      for (const box of lab.body.querySelectorAll("input"))
        if (box.type === "text" && !lab.isSetting(box.name)) box.value = "";
    }
    const here = alike(link, known.link);
    elsewhere = !here && Object.keys(known.drafts).length ? known : undefined;
    recalling = true;
    lab.go({ link, work: known.work, drafts: here ? known.drafts : {} }, { quiet: true });
  }

  /** Work on a question whose answer has since changed stays with the old question, for the exports. */
  function retire() {
    const old = snapshot()?.spec.options;
    if (!old || ["answer", "right"].every((name) => !old[name] || old[name] === lab.spec.options[name]))
      return;
    store.change(({ labs }) => {
      labs[JSON.stringify([key, old.answer, old.right])] = labs[key];
      delete labs[key];
    });
  }

  function follow() {
    const arrived = arrival !== store.arrival;
    arrival = store.arrival;
    // Only on arrival: a tab with an older page of the site may still be working on it.
    if (arrived) retire();
    showVersions();
    if (!arrived && alike(stored(), known)) return;
    // Only the tab in which the reader is working writes, or two would answer each other for ever.
    acted = false;
    const { link } = lab.settings;
    recall(link, arrived && (arrival.whole || !Object.keys(link).length));
  }

  /** @param {{work: Texts, drafts: Texts}} next */
  function save(next) {
    const position = { ...next, link: lab.settings.link };
    const moved = keepsPlace && !alike(position.link, known.link);
    if (!moved && alike(next, { work: known.work, drafts: known.drafts })) return;
    const empty = !isBegun(position) && !(keepsPlace && Object.keys(position.link).length);
    known = empty ? UNTOUCHED : position;
    store.change(({ labs, versions }) => {
      if (elsewhere) versions[key] = [...(versions[key] ?? []), elsewhere];
      elsewhere = undefined;
      if (empty) delete labs[key];
      else labs[key] = snapshotOf(lab, page, position);
    });
  }

  const versions = lab.element.querySelector(".work-versions");
  const showVersions = () => versions?.toggleAttribute("hidden", !store.work.versions[key]?.length);
  // What it replaces waits its own turn, so that no press loses anything.
  versions?.querySelector("button")?.addEventListener("click", (event) => {
    store.change((work) => {
      const [next, ...rest] = work.versions[key];
      work.versions[key] = rest;
      work.labs[key] = snapshotOf(lab, page, combined(work, key, next, stored()));
      known = UNTOUCHED;
      recall(lab.settings.link, true);
      acted = false;
    });
    absorbSecondTap(event);
  });

  /** @param {Texts} texts */
  const own = (texts) => only(texts, (name) => !lab.isSetting(name));
  const drafts = () => (elsewhere ? {} : known.drafts);

  for (const type of ["input", "click", "keydown"])
    lab.element.addEventListener(type, () => (acted = true), true);
  lab.addEventListener("reply", () => {
    recalling &&= lab.waiting;
    if (recalling || !acted) return;
    const answered = lab.status === "ready" || Object.keys(lab.position.drafts).length;
    save({ work: lab.position.work, drafts: answered ? own(lab.position.drafts) : drafts() });
  });
  // Text that waits for Python is kept as a draft, which Python enters when the lab is next drawn.
  lab.body.addEventListener("input", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (!name || lab.status === "ready" || lab.element.querySelector("[data-work=capture]")) return;
    save({ work: known.work, drafts: own({ ...drafts(), [name]: value }) });
  });
  retire();
  store.addEventListener("change", follow);
  showVersions();
  // A teacher's link comes before the problem reached, and so does the address after a reload or Back.
  const link = readLink(location.search, lab.id);
  recall(link, !Object.keys(link).length && !history.state?.labs);
}
