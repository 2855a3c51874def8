// Glides a figure's dots from where they stood to where Python has put them. Each path that is marked
// `data-glides` is a list of points, which keep their order from one reply to the next.

/**
 * @typedef {[number, number][]} Points
 * @typedef {{key: string, from: Points, to: Points, outline: string}} Flight
 */

/** How long one dot takes. */
const FLIGHT_MS = 800;
/** Neighbours set off a little apart, so that a row falls as individuals. */
const SPREAD_MS = 200;
/** From the first departure to the last: while a sweep rises through the dots, and otherwise. */
const [SWEEP_MS, SHUFFLE_MS] = [3000, 500];

/** @type {(outline: string) => Points} */
function pointsOf(outline) {
  let [x, y] = [0, 0];
  return [...outline.matchAll(/m(-?\d+) (-?\d+)h/g)].map(([, dx, dy]) => {
    [x, y] = [x + Number(dx), y + Number(dy)];
    return [x, y];
  });
}

/** @param {Points} points */
const outlineOf = (points) => points.map(([x, y]) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join("");

/** @param {number} time From 0 to 1. */
const eased = (time) => time * time * (3 - 2 * time);

/** @type {(within: Element | null, selector: string) => SVGGraphicsElement[]} */
const all = (within, selector) =>
  /** @type {SVGGraphicsElement[]} */ ([...(within?.querySelectorAll(selector) ?? [])]);

/** Fires "rest" when a reply's dots have arrived. */
export class Glider extends EventTarget {
  /** Where each path's dots are on the screen. @type {Map<string, Points>} */
  #points = new Map();
  /** How many ems down its figure each sweeping part stands. @type {Map<string, number>} */
  #levels = new Map();
  /** @type {Element | null} */
  #figure = null;
  /** @type {Flight[]} */
  #flights = [];
  /** @type {Animation[]} */
  #animations = [];
  #frame = 0;
  #lab;

  /** @param {import("./lab.js").Lab} lab */
  constructor(lab) {
    super();
    this.#lab = lab;
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    lab.addEventListener("reply", () => this.#go(lab.element.matches(".gliding") && !calm.matches));
    // Paper and figure files must not catch the dots in the air.
    addEventListener("beforeprint", () => this.#land());
    lab.addEventListener("copying", () => this.#land());
    this.#go(false);
  }

  #land() {
    if (!this.#flights.length) return;
    for (const { key, outline } of this.#flights) this.#draw(key, outline);
    this.#go(false);
  }

  /** @type {(key: string, outline: string) => void} */
  #draw(key, outline) {
    for (const path of this.#everywhere(`[data-glides="${key}"]`)) path.setAttribute("d", outline);
  }

  /**
   * In the figure, and in the dock's copy of it.
   * @param {string} selector
   */
  #everywhere(selector) {
    const copy = document.getElementById(`${this.#figure?.id}--docked`);
    return [...all(this.#figure, selector), ...all(copy, selector)];
  }

  /** @param {boolean} moving */
  #go(moving) {
    cancelAnimationFrame(this.#frame);
    // Stills for paper are marked alike, but lie deeper.
    this.#figure = this.#lab.body.querySelector(".figure > svg:has([data-glides])");
    const [points, levels] = [this.#points, this.#levels];
    this.#points = new Map();
    this.#levels = new Map(
      all(this.#figure, "[data-sweeps]").map(({ dataset }) => [
        String(dataset.sweeps),
        Number(dataset.level),
      ]),
    );
    const flights = all(this.#figure, "[data-glides]").flatMap((path) => {
      const [key, outline] = [String(path.dataset.glides), String(path.getAttribute("d"))];
      const [from, to] = [points.get(key), pointsOf(outline)];
      const flies = moving && from?.length === to.length && String(from) !== String(to);
      this.#points.set(key, flies ? from : to);
      return flies ? [{ key, from, to, outline }] : [];
    });
    this.#flights = flights;
    for (const animation of this.#animations.splice(0)) animation.cancel();
    if (!flights.length) {
      this.dispatchEvent(new Event("rest"));
      return;
    }
    const rises = [...this.#levels].every(([key, level]) => level < (levels.get(key) ?? 0));
    const sweep = rises ? SWEEP_MS : SHUFFLE_MS;
    // By the next frame the dock has made its copy.
    this.#frame = requestAnimationFrame(() => {
      this.#sweep(levels, sweep);
      this.#fly(flights, sweep);
    });
  }

  /**
   * The lowest set off first, as the sweep reaches them.
   * @param {Flight[]} flights
   * @param {number} sweep
   */
  #fly(flights, sweep) {
    const heights = flights.flatMap(({ from }) => from.map(([, y]) => y));
    const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
    const start = performance.now();
    const draw = () => {
      const time = performance.now() - start;
      const over = time >= sweep + SPREAD_MS + FLIGHT_MS;
      for (const { key, from, to, outline } of flights) {
        /** @type {Points} */
        const now = from.map(([x, y], at) => {
          const waits = (sweep * (bottom - y)) / (bottom - top || 1) + SPREAD_MS * ((at * 0.618) % 1);
          const done = eased(Math.min(Math.max((time - waits) / FLIGHT_MS, 0), 1));
          return [x + (to[at][0] - x) * done, y + (to[at][1] - y) * done];
        });
        this.#points.set(key, over ? to : now);
        this.#draw(key, over ? outline : outlineOf(now));
      }
      if (over) this.dispatchEvent(new Event("rest"));
      else this.#frame = requestAnimationFrame(draw);
    };
    draw();
  }

  /**
   * The sweep goes through the crowd, and whatever is new waits for its dots.
   * @param {Map<string, number>} before
   * @param {number} sweep
   */
  #sweep(before, sweep) {
    for (const part of this.#everywhere("[data-sweeps], [data-arrives]")) {
      const from = before.get(String(part.dataset.sweeps));
      this.#animations.push(
        from === undefined
          ? part.animate({ opacity: [0, 1] }, { delay: sweep + FLIGHT_MS, duration: 300, fill: "backwards" })
          : part.animate(
              { transform: [`translateY(${from - Number(part.dataset.level)}em)`, "none"] },
              sweep,
            ),
      );
    }
  }
}
