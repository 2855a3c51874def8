// Runs a learner's code in a Python of its own, and ends what Python cannot end by itself.

import { Python } from "../python.js";
import { _, sentences } from "../shared/messages.js";

/** The worker keeps the time limit itself, and can then name the line. This much later the page steps in. */
const GRACE_SECONDS = 2;

const STOPPED = _("You stopped this run.");
const OVERDUE = _("Your code ran out of time. Look for a loop that never ends, or a huge calculation.");
const CRASHED = _(
  "Python itself gave up. Look for a function that calls itself, or data that grows too large.",
);

/** Fires "change" whenever `busy` or `activity` may have changed. */
export class Runner extends EventTarget {
  #problem = "";
  /** Ends the run under way. @type {((error: string) => void) | undefined} */
  #abort;
  #labs;
  #python;

  /** @param {Page} page */
  constructor({ data, root, python }) {
    super();
    const worker = new URL("../code-worker.js", import.meta.url);
    this.#labs = python;
    this.#python = new Python(data.runtime, root, { worker, fullStdlib: true });
    for (const each of [this.#labs, this.#python]) each.addEventListener("change", () => this.#changed());
  }

  get busy() {
    return Boolean(this.#abort);
  }

  /** What is going on, or why the last run could not start. */
  get activity() {
    if (!this.busy) return this.#problem && sentences(this.#problem, _("Press Run to try again."));
    if (this.#python.status === "ready") return _("Running…");
    const first = this.#labs.status === "loading";
    const { percent } = first ? this.#labs : this.#python;
    if (percent === 100) return _("Starting Python…");
    return first
      ? _("Downloading Python: {percent}%", { percent })
      : _("Downloading the library: {percent}%", { percent });
  }

  /** Someone who has begun to type will want to run it. */
  prepare() {
    if (this.#labs.status === "ready") this.#python.start();
  }

  stop() {
    this.#abort?.(STOPPED);
  }

  /**
   * @param {{code: string, checks: string, seconds: number}} request
   * @returns {Promise<string | undefined>} A bayes_core.checks.Run as JSON, unless the code never started.
   */
  run(request) {
    const python = this.#python;
    const watching = new AbortController();
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let limit;
    this.#problem = "";
    this.#labs.retry();
    this.#labs.start();
    python.retry();

    return new Promise((resolve) => {
      /** @param {string} [run] */
      const finish = (run) => {
        if (watching.signal.aborted) return;
        watching.abort();
        clearTimeout(limit);
        this.#abort = undefined;
        // No interpreter is used twice. The next one starts now, while the learner reads.
        if (python.status !== "failed") python.stop();
        if (limit) python.start();
        this.#changed();
        resolve(run);
      };
      /** @param {string} error */
      const abort = (error) => finish(limit ? JSON.stringify({ code: request.code, error }) : undefined);
      const advance = () => {
        const failed = [this.#labs, python].find(({ status }) => status === "failed");
        if (limit) {
          if (python.status !== "ready") abort(CRASHED);
        } else if (failed) {
          this.#problem = failed.problem;
          finish();
        } else if (python.status === "ready") {
          limit = setTimeout(abort, 1000 * (request.seconds + GRACE_SECONDS), OVERDUE);
          python.call(JSON.stringify(request)).then(finish, () => abort(CRASHED));
        } else if (this.#labs.status === "ready") {
          // Only now, so that the labs' smaller download has the line first.
          python.start();
        }
      };
      this.#abort = abort;
      this.addEventListener("change", advance, { signal: watching.signal });
      this.#changed();
    });
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
