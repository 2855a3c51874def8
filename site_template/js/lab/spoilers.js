/**
 * Marks each spread whose lab is in full view. While that lab asks for a guess, the stylesheet blurs what
 * follows, which states the answer. A reader who scrolls on without guessing finds it clear.
 * @param {import("./lab.js").Lab[]} labs
 */
export function watchSpreads(labs) {
  const threshold = 0.6;
  const watcher = new IntersectionObserver(
    (changes) => {
      for (const { target, intersectionRatio } of changes) {
        target.closest(".spread")?.toggleAttribute("data-in-view", intersectionRatio >= threshold);
      }
    },
    { threshold },
  );
  for (const lab of labs) watcher.observe(lab.element);
}
