// Work is filed under its page's name, whatever the language. Only a choice is stored as words.

/**
 * A lab's stored work, as this language would have stored it.
 * @param {import("./work.js").LabSnapshot} stored
 * @param {LabSpec} spec
 * @param {string | undefined} edition
 */
export function inEdition(stored, { options }, edition) {
  const { spec, position } = stored ?? {};
  if (!stored || stored.edition === edition || !spec.options.choices || !options.choices) return stored;
  /** @type {(text: string) => string[]} */
  const listed = (text) => text.split("|").map((choice) => choice.trim().replace(/\s+/g, " "));
  /** @type {(choice: string) => string} */
  const here = (choice) => listed(options.choices)[listed(spec.options.choices).indexOf(choice)] ?? choice;
  const work = position.work.guess ? { ...position.work, guess: here(position.work.guess) } : position.work;
  const right = here(spec.options.right);
  return {
    ...stored,
    spec: { ...spec, options: { ...spec.options, right } },
    position: { ...position, work },
  };
}
