// The `python` lab's editor and buttons. Its results are drawn by Python, like any other lab's view.

import { absorbSecondTap, announce, find, targetOf } from "../shared/dom.js";
import { _ } from "../shared/messages.js";
import { EarlierWork } from "../workbook/set-aside.js";
import { openStore } from "../workbook/store.js";
import { helpTyping, replaceRange } from "./keys.js";
import { Runner } from "./runner.js";

/**
 * @param {import("../lab/lab.js").Lab} lab
 * @param {Page} page
 */
export function setUpCodeLab(lab, page) {
  const area = /** @type {HTMLTextAreaElement} */ (find("textarea", lab.body));
  const { starter, checks } = lab.spec.options;
  const runner = new Runner(page);
  const store = openStore(page.root);
  const aside = new EarlierWork(lab, page);

  /** @param {string} code */
  const fits = (code) =>
    [...code].length <= Number(area.dataset.mostCharacters) &&
    code.split("\n").length <= Number(area.dataset.mostLines);

  /** A copy of the text lies under the area. It sets the height, and carries the line numbers. */
  function showLines() {
    const lines = find(".lines", lab.body);
    const texts = area.value.split("\n");
    if (texts.length === lines.children.length && texts.every((t, i) => t === lines.children[i].textContent))
      return;
    // Past the limit, the area scrolls.
    const shown = texts.slice(0, Number(area.dataset.mostLines));
    lines.replaceChildren(
      ...shown.map((textContent) => Object.assign(document.createElement("div"), { textContent })),
    );
  }

  function showActivity() {
    lab.element.toggleAttribute("data-running", runner.busy);
    find("[data-editor=run]", lab.body).ariaDisabled = String(runner.busy);
    find("[data-editor=stop]", lab.body).ariaDisabled = String(!runner.busy);
    find(".progress", lab.body).textContent = runner.activity;
  }

  async function run() {
    if (runner.busy) return;
    if (!fits(area.value)) return announce(lab.body.querySelector(".refusal")?.textContent ?? "");
    announce(_("Running your code."));
    find(".actions", lab.body).scrollIntoView({ block: "nearest" });
    const { arrival } = store;
    const text = await runner.run({ code: area.value, checks, seconds: Number(area.dataset.seconds) });
    if (arrival !== store.arrival) return; // The result would bring back code that has been erased or put away.
    if (!text) return announce(runner.activity);
    lab.addEventListener("reply", showVerdict, { once: true });
    lab.send({ control: "run", text });
  }

  /** Only for a learner who is still waiting at the buttons, and has not typed on. */
  function showVerdict() {
    const { top } = find(".actions", lab.body).getBoundingClientRect();
    if (top < 0 || top > innerHeight) return;
    lab.body.querySelector(".run:not(.outdated) .feedback")?.scrollIntoView({ block: "nearest" });
  }

  /** What is in the editor, if it is worth keeping. */
  const own = () => [area.value].filter((code) => code.trim() && code !== starter);

  function restore() {
    aside.texts = [...own(), ...aside.texts];
    /** @type {HTMLDetailsElement} */ (find(".restart", lab.body)).open = false;
    replaceRange(area, 0, area.value.length, starter);
    announce(_("The starter is back. You can still bring back your code."));
  }

  /** What it replaces waits its own turn, so that no press loses anything. */
  function bringBack() {
    const [code = area.value, ...others] = aside.texts.filter((text) => text !== area.value);
    aside.texts = [...others, ...own().filter((text) => text !== code)];
    replaceRange(area, 0, area.value.length, code);
    announce(_("Your earlier code is back."));
  }

  helpTyping(area);
  area.addEventListener("input", showLines);
  area.addEventListener("input", () => runner.prepare());
  area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    run();
  });
  lab.body.addEventListener("click", (event) => {
    const button = targetOf(event, "[data-editor]")?.dataset.editor;
    if (button === "run") run();
    else if (button === "stop") runner.stop();
    else if (button === "restore") restore();
    else if (button === "bring-back") bringBack();
    if (button && button !== "run") absorbSecondTap(event);
  });
  for (const show of [showLines, showActivity]) {
    lab.addEventListener("status", show);
    show();
  }
  runner.addEventListener("change", showActivity);
}
