// All that the scripts tell a reader, as in bayes_core/messages.py. docs/messages.md has the rules.

/**
 * @typedef {Record<string, string | number>} Values
 * @typedef {{forms: string[], rule: string}} Plural `rule` has the index of the form for each count below 200.
 */

/** An English page has none. @type {Record<string, string | Plural>} */
const catalogue = JSON.parse(document.getElementById("page-messages")?.textContent ?? "{}");

/** With the language's own digits. */
export const digits = (/** @type {string | number} */ text) =>
  String(text).replace(/\d/g, (digit) => [...pgettext("digits", "0123456789")][Number(digit)]);

/** @type {(message: string, values?: Values) => string} */
const filled = (message, values = {}) =>
  message.replace(/\{([a-z_]+)\}/g, (_, name) =>
    typeof values[name] === "number" ? digits(values[name]) : values[name],
  );

/** @type {(message: string, values?: Values) => string} */
export const _ = (message, values) => filled(String(catalogue[message] ?? message), values);

/** @type {(context: string, message: string, values?: Values) => string} */
export const pgettext = (context, message, values) =>
  filled(String(catalogue[`${context}\x04${message}`] ?? message), values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} */
export function ngettext(one, many, count, values) {
  const plural = catalogue[`${one}\0${many}`];
  if (typeof plural !== "object") return filled(count === 1 ? one : many, values);
  // Past 100, a language's choice of form repeats.
  return filled(plural.forms[Number(plural.rule[count < 100 ? count : 100 + (count % 100)])], values);
}

/** Marks a constant for the catalogue. Pass it to `_` where it is shown. */
export const N_ = (/** @type {string} */ message) => message;

/** @type {(a: string, b: string) => string} */
export const sentences = (a, b) => (a && b ? pgettext("two sentences", "{a} {b}", { a, b }) : a || b);

/** A count of characters, with the same mark as Python's results have. */
export const grouped = (/** @type {number} */ count) =>
  digits(
    String(count).length < Number(pgettext("fewest digits that have a thousands mark", "4"))
      ? count
      : count.toLocaleString("en").replaceAll(",", pgettext("thousands mark", ",")),
  );
