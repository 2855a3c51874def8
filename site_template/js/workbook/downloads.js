// The report and the JSON file. Python writes them.

import { ask } from "../runtime/ask.js";
import { find } from "../shared/dom.js";
import { _, sentences } from "../shared/messages.js";
import { saveFile } from "../shared/save-file.js";
import { readStyles } from "./page-styles.js";
import { isEmpty } from "./work.js";

const FILES = { report: ["html", "text/html"], json: ["json", "application/json"] };

/**
 * @param {Page} page
 * @param {import("./store.js").Store} store
 * @param {import("./workbook.js").Workbook} book
 */
export function setUpDownloads({ python, labs, data }, store, book) {
  const element = find(".book");
  const copy = /** @type {HTMLTextAreaElement} */ (find(".unsaved", element));
  /** The downloads that wait for Python. @type {Set<string>} */
  const awaited = new Set();
  /** The work that the last download's outcome speaks of. @type {{revision: number, arrival: object} | undefined} */
  let told;

  /** @param {keyof typeof FILES} job */
  async function download(job) {
    if (awaited.has(job)) return;
    if (store.offered.length && isEmpty({ ...store.work, name: "" })) {
      const why = _("This file would be empty. Press Continue for the earlier work, or Start afresh.");
      tell(why);
      return book.announce(why);
    }
    awaited.add(job);
    python.retry();
    show();
    let outcome;
    let unsaved = "";
    try {
      // Only what lies past ASCII, or JSON's own signs would call for more fonts.
      const letters = JSON.stringify(store.work).replace(/[ -~]/g, "");
      const stylesheet = job === "report" ? await readStyles(letters) : "";
      // Once Python has answered, what the learner did while it loaded can land too.
      await ask(python, { job: "compare", captures: [] });
      await Promise.all(labs.map(caughtUp));
      const { arrival, work } = store;
      const { name, captures, note, revision } = work;
      const time = new Date().toISOString();
      const { file, refusal } = await ask(python, {
        job,
        // The JSON file is known by the title that the site has in its own language.
        site: (job === "report" && element.dataset.title) || element.dataset.site,
        time,
        name,
        captures,
        review: data.review,
        prompts: [...find(".prompts", element).children].map(({ textContent }) => textContent),
        note,
        labs: Object.values(work.labs),
        stylesheet,
        language: document.documentElement.lang,
        direction: document.dir,
      });
      const [extension, type] = FILES[job];
      const called = `${["workbook", forFileName(name), time.slice(0, 10)].filter(Boolean).join("-")}.${extension}`;
      const partial = store.offered.length ? _("It lacks the earlier work, until you press Continue.") : "";
      outcome = refusal ?? sentences(_("Downloaded {file}.", { file: called }), partial);
      if (arrival !== store.arrival) {
        outcome = ""; // It has been erased or put away meanwhile.
      } else if (file && saveFile(called, new Blob([file], { type }))) {
        store.change((work) => Object.assign(work, { exported: revision }));
      } else if (file) {
        outcome = _(
          "This window may not allow downloads. If no file came, copy its text and save it as {file}.",
          { file: called },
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
    awaited.delete(job);
    tell(outcome, unsaved);
    book.announce(outcome);
  }

  /**
   * @param {string} outcome
   * @param {string} [unsaved] The text of a file that the browser may have dropped.
   */
  function tell(outcome, unsaved = "") {
    told = { revision: store.work.revision, arrival: store.arrival };
    find(".outcome", element).textContent = outcome;
    Object.assign(copy, { value: unsaved, hidden: !unsaved });
  }

  function show() {
    if (awaited.size) tell(book.progress || _("Making the file…"));
    else if (told?.revision !== store.work.revision || told.arrival !== store.arrival) tell("");
  }

  copy.addEventListener("click", () => copy.select());
  book.on("report", () => download("report"));
  book.on("json", () => download("json"));
  store.addEventListener("change", show);
  python.addEventListener("change", show);
}

/**
 * The letters and digits of any script, and few enough for every file system at four bytes each.
 * @param {string} name
 */
function forFileName(name) {
  const words = name.normalize("NFC").match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  return [...words.join("-")].slice(0, 50).join("").replace(/-$/, "");
}

/**
 * Resolves once a lab waits for nothing but the learner.
 * @param {import("../lab/lab.js").Lab} lab
 */
async function caughtUp(lab) {
  while (lab.status === "pending" && !Object.keys(lab.position.drafts).length) {
    await new Promise((resolve) => lab.addEventListener("status", resolve, { once: true }));
  }
}
