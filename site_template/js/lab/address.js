// The address bar and the labs follow each other: `?LAB.FIELD=VALUE`. What no link holds, such as refused
// text, goes with the page's entry in the history, and so outlasts a reload.

import { followedLink, targetOf } from "../shared/dom.js";
import { _ } from "../shared/messages.js";
import { alike, only } from "../shared/objects.js";
import { readable } from "../shared/query.js";

/**
 * @typedef {import("./lab.js").Lab} Lab
 * @typedef {import("./undo.js").Settings} Settings
 * @typedef {{home: Texts, boxes: Omit<Settings, "link">, steps: Settings[]}} Kept
 */

const REST_MS = 80;
const LONGEST_LINK = 8192;
const TOO_LONG = _("This link is longer than 8 kB, the limit, so its values were left out.");

/**
 * For each lab, when a preset last replaced its values. Back and Forward leave alone a lab for which two
 * entries agree, so that going to a section and back loses nothing.
 * @type {Record<string, number>}
 */
let replaced = history.state?.replaced ?? {};

/**
 * Make an entry in the history, from which Back returns to the values that these labs have now.
 * @param {Lab[]} labs
 * @param {string | URL} address
 */
export function newEntry(labs, address) {
  replaced = { ...replaced, ...Object.fromEntries(labs.map(({ id }) => [id, Date.now()])) };
  history.pushState({ ...history.state, replaced, place: undefined }, "", address);
}

/**
 * One lab's part of a query.
 * @param {string} query
 * @param {string} id
 * @returns {Texts}
 */
export function readLink(query, id) {
  const own = [...new URLSearchParams(query)].filter(([key]) => key.startsWith(`${id}.`));
  return Object.fromEntries(own.map(([key, text]) => [key.slice(id.length + 1), text]));
}

/**
 * An address with one lab's part replaced.
 * @param {string | URL} address
 * @param {string} id
 * @param {Texts} link
 */
export function withLink(address, id, link) {
  const url = new URL(address);
  const others = [...url.searchParams].filter(([key]) => !key.startsWith(`${id}.`));
  const own = Object.entries(link).map(([name, text]) => [`${id}.${name}`, text]);
  url.search = readable(String(new URLSearchParams([...others, ...own])));
  return url;
}

/**
 * @param {Lab[]} labs
 * @param {(lab: Lab, preset: Element) => void} beforePreset
 */
export function followAddress(labs, beforePreset) {
  /** @type {Set<Lab>} */
  const unwritten = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let recent = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let moving;

  function address() {
    let url = new URL(location.href);
    for (const lab of unwritten) url = withLink(url, lab.id, lab.settings.link);
    return url.href;
  }

  function write() {
    clearTimeout(timer);
    timer = undefined;
    const url = address();
    unwritten.clear();
    const kept = labs.map((lab) => [lab.id, keptOf(lab)]).filter(([, kept]) => !alike(kept, NOTHING));
    const state = { ...history.state, replaced, labs: Object.fromEntries(kept) };
    if (url === location.href && alike(state, history.state)) return;
    history.replaceState(state, "", url);
    recent++;
    setTimeout(() => recent--, 30_000);
  }

  function writeSoon() {
    // Safari throws after 100 writes in 30 seconds, so a long drag is written at a slower pace. The
    // address gets the larger ration, since a reader may copy it at any time.
    if (recent < 20 || (recent < 55 && address() !== location.href)) write();
    else timer ??= setTimeout(write, 750);
  }

  /** A write keeps the browser itself busy, so a drag is written at its first step and whenever it rests. */
  function writeAtRest() {
    const resting = !moving;
    if (resting) writeSoon();
    clearTimeout(moving);
    moving = setTimeout(() => {
      moving = undefined;
      if (!resting) writeSoon();
    }, REST_MS);
  }

  /** @param {Lab[]} labs Those that take their values from this entry. */
  function read(labs) {
    // One lab's reply can come at once, and write over the entry before the next has read it.
    const [query, kept] = [location.search, history.state?.labs];
    const tooLong = query.length > LONGEST_LINK;
    for (const lab of labs) unwritten.delete(lab);
    for (const lab of labs) {
      const link = changesIn(query, lab);
      /** @type {Kept} */
      const { boxes, steps } = kept?.[lab.id] ?? NOTHING;
      lab.undo.steps = [...steps];
      lab.undo.show();
      if (tooLong && Object.keys(readLink(query, lab.id)).length) {
        lab.go({ link: link.reveal ? { reveal: link.reveal } : {} }, { quiet: true, problem: TOO_LONG });
      } else if (!alike({ link, ...boxes }, lab.settings) || lab.status !== "ready") {
        lab.go({ link, ...boxes }, { quiet: true });
      }
    }
    writeSoon();
  }

  for (const lab of labs) {
    // After a reload the address holds the reader's values, and no longer the teacher's.
    if (history.state?.labs) lab.home = history.state.labs[lab.id]?.home ?? {};
    else if (location.search.length <= LONGEST_LINK) lab.home = changesIn(location.search, lab);
    lab.addEventListener("reply", () => {
      unwritten.add(lab);
      // Only a slider's replies, and a link's, do not glide.
      if (lab.element.matches(".gliding")) writeSoon();
      else writeAtRest();
    });
    // Text that has to wait for Python.
    lab.body.addEventListener("input", () => {
      if (!lab.waiting || "brief" in lab.element.dataset) return;
      unwritten.add(lab);
      writeSoon();
    });
  }
  addEventListener("beforeunload", write);

  addEventListener("click", (event) => {
    if (!targetOf(event, "a[href]")) return;
    write();
    const preset = followedLink(event);
    if (!preset?.matches(".preset")) return;
    event.preventDefault();
    const named = labs.filter((lab) => Object.keys(readLink(preset.search, lab.id)).length);
    let url = new URL(location.href);
    for (const lab of named) url = withLink(url, lab.id, readLink(preset.search, lab.id));
    url.hash = preset.hash;
    if (named.length) beforePreset(named[0], preset);
    newEntry(named, url);
    for (const lab of named) lab.go({ link: readLink(preset.search, lab.id) });
  });
  addEventListener("popstate", ({ state }) => {
    // A jump to a section makes an entry with no state.
    const there = state?.replaced ?? (location.hash ? replaced : undefined);
    const changed = labs.filter(({ id }) => !there || there[id] !== replaced[id]);
    replaced = there ?? {};
    for (const lab of labs) unwritten.add(lab);
    read(changed);
  });
  read(labs);
}

/**
 * A shared link spells out every value, and the first moves are filed under the changes alone.
 * @param {string} query
 * @param {Lab} lab
 */
function changesIn(query, { id, authored }) {
  const given = readLink(query, id);
  return only(given, (name) => given[name] !== authored[name]);
}

/** @type {Kept} */
const NOTHING = { home: {}, boxes: { drafts: {} }, steps: [] };

/**
 * @param {Lab} lab
 * @returns {Kept}
 */
function keptOf({ home, settings: { link, ...boxes }, undo }) {
  return { home, boxes, steps: undo.steps };
}

/**
 * Scroll no further than it takes to show a lab's answer and figure.
 * @param {Lab} lab
 */
export function bringIntoView(lab) {
  (lab.body.querySelector(".stage") ?? lab.body).scrollIntoView({ block: "nearest" });
}
