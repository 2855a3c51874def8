// A downloaded JSON file as work. The file only names its labs: every spec, title and address is the site's own.

import { readLink, withLink } from "../lab/address.js";
import { moves } from "../moved/index.js";
import { placeOf } from "../moved/rule.js";
import { ask } from "../runtime/ask.js";
import { find } from "../shared/dom.js";
import { _, ngettext, sentences } from "../shared/messages.js";
import { isRecord, isText, listOf, parsed, soundWork } from "./work.js";

/**
 * Each page's path from the root, its title and its labs, by name.
 * @typedef {Record<string, {url: string, title: string, labs: LabSpec[]}>} Pages
 * @typedef {import("./work.js").LabSnapshot} LabSnapshot
 */

const FORMAT = 1;
const MOST_MEGABYTES = 10;

const NO_WORKBOOK = _("This is not a saved workbook. Pick the file that Download JSON made.");
const DAMAGED = _("This workbook file is damaged or incomplete.");

/**
 * Rejects if Python or the site cannot be reached.
 * @param {File} file
 * @param {Page} page
 * @returns {Promise<{work?: import("./work.js").StoredWork, text: string}>} `text` is for the reader.
 */
export async function readSaved(file, { python, root, data: { editions = [] } }) {
  if (file.size > MOST_MEGABYTES * 1e6)
    return {
      text: _("This file is over {most} MB, too large for a saved workbook.", { most: MOST_MEGABYTES }),
    };
  const text = await file.text(); // It drops a byte order mark.
  const data = parsed(text);
  const refusal = refusalOf(text, data);
  if (refusal) return { text: refusal };

  const records = [data.captures, data.exercises, data.resume].flatMap((list) => listOf(list, isRecord));
  // A site may change its title, or its address, but hardly both.
  const linked = records.length > 0 && records.every(({ link }) => String(link).startsWith(root.href));
  /** Work stays in the language that it was done in. @type {Record<string, Pages>} */
  const lists = {};
  for (const record of records) {
    const folders = `/${String(record.link).replace(root.href, "")}`.split(/[?#]/)[0];
    for (const edition of [...editions.filter((each) => folders.includes(`/${each}`)), ""]) {
      const top = new URL(edition, root);
      lists[edition] ??= await (await fetch(new URL("labs.json", top), { cache: "no-cache" })).json();
      const home = homeOf(record, lists[edition], top);
      record.home = home && { ...home, page: edition + home.page };
      if (home) break;
    }
  }
  if (data.site !== find(".book").dataset.site && !(linked && records.every(({ home }) => home)))
    return {
      text: _("This workbook is from another site, “{site}”. Open it there.", {
        site: data.site.slice(0, 80),
      }),
    };

  python.retry();
  const opened = await ask(python, { job: "open", file: data });
  if (!opened) return { text: DAMAGED };
  /** @type {<T extends LabSnapshot>(snapshot: T) => T} */
  const placed = (snapshot) => {
    const { spec, position } = snapshot;
    const edition = editions.find((each) => snapshot.page.startsWith(each));
    const page = snapshot.page.slice(edition?.length);
    const url = page
      ? withLink(new URL(`${lists[edition ?? ""][page].url}#${spec.id}`, root), spec.id, position.link)
      : root;
    return { ...snapshot, page, edition, url: url.href };
  };
  /** @type {LabSnapshot[]} */
  const labs = opened.labs.map(placed);
  const work = soundWork({
    ...opened,
    captures: opened.captures.map(placed),
    labs: Object.fromEntries(
      labs.map((lab) => [
        lab.page ? `${lab.page}#${lab.spec.id}` : JSON.stringify([lab.spec.id, lab.unread]),
        lab,
      ]),
    ),
  });
  const count = opened.changed;
  const changed = ngettext(
    "The site has changed since: {count} item cannot be shown as it was, but stays in your downloads.",
    "The site has changed since: {count} items cannot be shown as they were, but stay in your downloads.",
    count,
    { count },
  );
  return { work, text: sentences(_("Opened {file}.", { file: file.name }), count ? changed : "") };
}

/** @type {(text: string, data: any) => string | undefined} */
function refusalOf(text, data) {
  if (/^\s*</.test(text) && text.includes('class="kicker"'))
    return _(
      "This is a report, which is for reading. Pick the file that Download JSON made: its name ends in .json.",
    );
  if (data === undefined) return /^\s*\{\s*"format"/.test(text) ? DAMAGED : NO_WORKBOOK;
  if (!Number.isInteger(data?.format) || !isText(data.site)) return NO_WORKBOOK;
  if (data.format > FORMAT)
    return _("This workbook was saved by a later version of the site. Reload the page, and try again.");
  if (data.format < FORMAT) return DAMAGED;
}

/**
 * Today's lab for a capture or an exercise, with the settings that its link gives.
 * @param {Record<string, unknown>} record
 * @param {Pages} pages
 * @param {URL} root
 */
function homeOf({ link, lab, kind, lesson }, pages, root) {
  if (!isText(link) || !isText(lab)) return null;
  let url;
  let folders;
  try {
    url = new URL(link);
    folders = decodeURIComponent(url.pathname.replace(/index\.html$/, ""))
      .split("/")
      .filter(Boolean);
  } catch {
    return null;
  }
  // The site may have stood under any path, so the page's name is some ending of this one.
  const names = folders.slice(-20).map((__, at, last) => last.slice(at).join("/"));
  if (!names.length || url.pathname === root.pathname || lesson === pages.index?.title) names.push("index");
  for (const name of names) {
    const [page, id] = (moves && placeOf(moves, name, lab)) ?? [name, lab];
    if (!Object.hasOwn(pages, page)) continue;
    const spec = pages[page].labs.find((spec) => spec.id === id && spec.kind === kind);
    if (spec) return { page, lesson: pages[page].title, spec, link: readLink(url.search, lab) };
  }
  return null;
}
