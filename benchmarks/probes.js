// Runs inside each page that page_speed.py measures. Times come from the page's own clock.

window.layoutShift = 0;
new PerformanceObserver((list) => {
  for (const shift of list.getEntries()) window.layoutShift += shift.value;
}).observe({ type: "layout-shift", buffered: true });

/** @type {() => Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);

const CHANGES = { subtree: true, attributeFilter: ["data-status"] };

/** @param {string} selector */
async function atFirstPaint(selector) {
  do await nextFrame();
  while (!document.querySelector(selector));
  return document.querySelector(selector);
}

/** Stops the clock once the lab shows this answer as current. @type {(id: string, answer: string) => Promise<void>} */
async function shows(id, answer) {
  const selector = `#${id}[data-status=ready] [data-value=posterior]`;
  while (document.querySelector(selector)?.textContent !== answer) {
    await new Promise((changed) => new MutationObserver(changed).observe(document, CHANGES));
  }
  window.answeredAt = performance.now();
}

/** @type {(control: HTMLInputElement, value: string | number) => void} */
function enter(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

window.slide = async (id) => {
  const slider = await atFirstPaint(`#${id} [data-for=prior]`);
  enter(slider, slider.dataset.stops.split(" ").indexOf("20"));
  await shows(id, "81.82%");
};

window.type = async (id) => {
  enter(await atFirstPaint(`#${id} [name=prior]`), "12.5");
  await shows(id, "72.00%");
};

window.shows = shows;

/** Sets `waited` to the time from the last click or input until an element has some text. */
window.timeUntil = async (selector, text) => {
  window.waited = undefined;
  let start;
  for (const type of ["click", "input"]) addEventListener(type, () => (start = performance.now()), true);
  while (!(start && document.querySelector(selector)?.textContent.includes(text))) await nextFrame();
  window.waited = performance.now() - start;
};
