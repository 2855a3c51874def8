// The worker for one run of a learner's code.
import { serve } from "./boot.js";

const MOST_BYTES = 256 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const SIGINT = 2;
const AGAIN_MS = 100;

// Left alone, Python would take gigabytes, and a phone would close the tab. Refused, it raises MemoryError.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

/**
 * An interrupt buffer that presses Ctrl+C by itself, and again in case a bare `except` swallows it.
 * The page cannot write to a real one: sharing memory takes headers that static hosts do not send.
 * @param {number} seconds
 */
function alarmClock(seconds) {
  let due = performance.now() + 1000 * seconds;
  return {
    get 0() {
      if (performance.now() < due) return 0;
      due = performance.now() + AGAIN_MS;
      return SIGINT;
    },
    set 0(_) {},
  };
}

serve((pyodide) => {
  pyodide.pyimport("random").seed(); // Each start from one snapshot would draw the same numbers.
  const { respond } = pyodide.pyimport("bayes_core.runner");
  return (request) => {
    pyodide.setInterruptBuffer(/** @type {any} */ (alarmClock(JSON.parse(request).seconds)));
    return respond(request);
  };
});
