// A lab's slider, or its row of radios, as the numbered stops that a handle moves it through.

import { pgettext } from "../shared/messages.js";

/** @type {(number: string, unit?: string) => string} */
const spoken = (number, unit) =>
  unit === "%" ? pgettext("a percentage", "{number}%", { number }) : number + unit;

/** @typedef {{at: number, texts: string[], go: (stop: number) => LabEvent}} Stops */

/**
 * @param {HTMLElement} body
 * @param {string} name
 * @returns {Stops | undefined} `go` shows a stop in the control, and gives the event that says so.
 */
export function stopsOf(body, name) {
  const slider = body.querySelector(`[type=range][data-for="${CSS.escape(name)}"]`);
  if (slider instanceof HTMLInputElement) {
    const { stops = "", unit } = slider.dataset;
    return {
      at: slider.valueAsNumber,
      texts: stops.split(" ").map((text) => spoken(text, unit)),
      go(stop) {
        slider.valueAsNumber = stop;
        return slid(slider, body);
      },
    };
  }
  const found = body.querySelectorAll(`[type=radio][name="${CSS.escape(name)}"]`);
  const radios = /** @type {HTMLInputElement[]} */ ([...found]);
  if (!radios.length) return;
  return {
    at: radios.findIndex((radio) => radio.checked),
    texts: radios.map((radio) => radio.parentElement?.textContent ?? ""),
    go(stop) {
      radios[stop].checked = true;
      return { control: name, text: radios[stop].value };
    },
  };
}

/**
 * Show a slider's stop in its box.
 * @param {HTMLInputElement} slider
 * @param {HTMLElement} body
 * @returns {LabEvent}
 */
export function slid(slider, body) {
  const { for: control, stops = "", unit } = slider.dataset;
  const text = stops.split(" ")[slider.valueAsNumber];
  slider.ariaValueText = spoken(text, unit);
  /** @type {HTMLInputElement} */ (body.querySelector(`[name="${control}"]`)).value = text;
  return { control, text, slid: true };
}
