// What the control says, and which of its buttons it offers.

import { find, setText } from "../shared/dom.js";
import { _, digits, pgettext, sentences } from "../shared/messages.js";

/** @param {SavingProblem} problem */
function explain({ kind, file = "", status = 0 }) {
  if (kind === "unreachable") return _("The site could not be reached. Check your connection.");
  if (kind === "stalled") return _("The download has stalled. Check your connection.");
  if (kind === "full") return _("This device has too little room. Free some, or leave private browsing.");
  if (kind === "refused") return _("This browser does not let the site store files. Check its settings.");
  if (kind === "missing") return _("The site did not send {file} (error {status}).", { file, status });
  return _(
    "Something else arrived in place of {file}. A filter on this network may be blocking it, or the site is being updated.",
    { file },
  );
}

/** @param {Omit<SavingReport, "root">} report */
function standing({ wanted, saved, yours, progress, problem }) {
  if (!wanted && !problem) return "";
  if (problem) {
    const outcome = saved ? _("The offline copy could not be updated.") : _("The course is not saved yet.");
    return sentences(outcome, explain(problem));
  }
  if (progress || !saved) return saved ? _("Updating the offline copy…") : "";
  if (yours !== saved) return _("A newer version is saved.");
  // Only Apple's browsers have this, and it is false outside an installed site.
  if (Reflect.get(navigator, "standalone") !== false) return _("Saved for offline.");
  return _(
    "Saved for offline. Safari may delete it after a week unused. To keep it, add the site to your Home Screen and save it there.",
  );
}

/** @param {number} bytes */
const megabytes = (bytes) => digits((bytes / 1e6).toFixed(1).replace(".", pgettext("decimal mark", ".")));

/**
 * @param {HTMLElement} control
 * @param {Omit<SavingReport, "root">} report
 */
export function show(control, report) {
  const { wanted, saved, yours, progress, problem } = report;
  const state = problem ? "failed" : !wanted ? "unsaved" : progress || !saved ? "busy" : "ready";
  const hadFocus = control.contains(document.activeElement);
  const [status, size] = [find("[role=status]", control), find("#page-offline-size", control)];
  control.dataset.state = state;
  if (saved) document.documentElement.dataset.offline = "ready";
  else delete document.documentElement.dataset.offline;

  // Save stays where it is while it works, so that a second tap lands on nothing else.
  const offered = {
    ".save": !saved && !problem,
    ".retry": problem,
    ".reload": state === "ready" && yours !== saved,
    ".cancel": !saved && state !== "unsaved",
    ".remove": saved,
    progress: state === "busy",
    "#page-offline-size": state === "busy" || state === "unsaved",
  };
  for (const [selector, wanted] of Object.entries(offered)) find(selector, control).hidden = !wanted;
  find(".save", control).setAttribute("aria-disabled", String(state === "busy"));
  setText(status, standing(report));

  const bar = /** @type {HTMLProgressElement} */ (find("progress", control));
  if (progress) {
    const { done, total } = progress;
    Object.assign(bar, { max: total, value: done });
    setText(size, _("{done} of {total} MB", { done: megabytes(done), total: megabytes(total) }));
  } else {
    bar.removeAttribute("value");
    setText(size, _("{size} MB", { size: Number(control.dataset.megabytes) }));
  }
  if (hadFocus && !control.querySelector(":focus:not([hidden], :empty)")) {
    (offered[".save"] ? find(".save", control) : status).focus({ preventScroll: true });
  }
}
