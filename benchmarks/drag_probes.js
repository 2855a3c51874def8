// Runs inside each page that drag_speed.py measures. Times come from the page's own clock.

(() => {
  /** @type {() => Promise<number>} */
  const nextFrame = () => new Promise(requestAnimationFrame);

  /** @type {(lab: HTMLElement) => Promise<void>} */
  const answered = (lab) =>
    new Promise((resolve) => {
      const check = () => lab.dataset.status === "ready" && resolve(watcher.disconnect());
      const watcher = new MutationObserver(check);
      watcher.observe(lab, { attributeFilter: ["data-status"] });
      check();
    });

  /** @type {(control: HTMLInputElement, value: string | number) => void} */
  function enter(control, value) {
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /**
   * Takes each step at the start of a frame, as a browser delivers a drag.
   * @param {HTMLElement} lab
   * @param {(step: number) => void} move
   * @returns {Promise<number[][]>} For each step that the lab answered: ms to the patch, and frames to its paint.
   */
  async function follow(lab, steps, move) {
    const samples = [];
    let frame = await nextFrame();
    for (let step = 0; samples.length < steps && step < 10 * steps; step++) {
      const [first, start] = [frame, performance.now()];
      move(step);
      const asked = lab.dataset.status !== "ready";
      await answered(lab);
      const patched = performance.now() - start;
      frame = await nextFrame();
      if (asked) samples.push([patched, Math.round(((frame - first) * 60) / 1000)]);
    }
    return samples;
  }

  /** @type {(step: number, last: number) => number} From 0 to `last` and back, again and again. */
  const toAndFro = (step, last) => last - Math.abs((step % (2 * last)) - last);

  window.dragSlider = (id, steps) => {
    const lab = document.getElementById(id);
    const slider = lab.querySelector("[type=range]");
    slider.scrollIntoView({ block: "center", behavior: "instant" });
    return follow(lab, steps, (step) => enter(slider, toAndFro(step, Number(slider.max))));
  };

  /** The real mouse is down on the knob, at (x, y). */
  window.dragHandle = (id, steps, x, y) => {
    const lab = document.getElementById(id);
    const figure = lab.querySelector(".handle:not([hidden])").parentElement.getBoundingClientRect();
    const upright = lab.querySelector(".handle:not([hidden])").matches(".upright");
    return follow(lab, steps, (step) => {
      const along = toAndFro(step, 30) / 30;
      const [clientX, clientY] = upright
        ? [x, figure.top + along * figure.height]
        : [figure.left + along * figure.width, y];
      dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    });
  };

  /** Each step sends the dots off, and they fly on for `flying` frames, each of which is a sample too. */
  window.stepCrowd = async (id, steps, flying) => {
    const lab = document.getElementById(id);
    lab.querySelector(".figure").scrollIntoView({ block: "center", behavior: "instant" });
    const name = lab.querySelector("[data-plays]").dataset.plays;
    const [moves, flights] = [[], []];
    for (let step = 1; step <= steps; step++) {
      const radios = lab.querySelectorAll(`[name=${name}]`);
      moves.push(...(await follow(lab, 1, () => radios[step % radios.length].click())));
      for (let count = 0, last = await nextFrame(); count < flying; count++) {
        const frame = await nextFrame();
        flights.push([0, Math.round(((frame - last) * 60) / 1000)]);
        last = frame;
      }
    }
    return [moves, flights];
  };

  /** @type {(first: number, last: number) => Promise<number>} */
  window.workerBytesAfter = async (first, last) => {
    const box = document.querySelector("#alarm [name=prior]");
    for (let update = first; update <= last; update++) {
      enter(box, `${update}/5003`);
      await answered(box.closest("[data-lab]"));
    }
    const { breakdown } = await performance.measureUserAgentSpecificMemory();
    return breakdown
      .filter(({ attribution }) => attribution[0]?.scope === "DedicatedWorkerGlobalScope")
      .reduce((total, { bytes }) => total + bytes, 0);
  };
})();
