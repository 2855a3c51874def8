// Where the dock goes: in a part of the window that the reader's sentence is not in.

/** @typedef {{side: string, room: number}} Spot */

/** From the whole stage to little more than the figure. 43-dock.css says what each leaves out. */
const FITS = ["full", "small", "unasked", "tight"];
const GAP = 8;
/** The narrowest and the widest that a figure reads well at, beside the text. */
const [NARROWEST, WIDEST] = [340, 520];
const ONE_ROW = 48;

/**
 * Whether an element is in the window, give or take its edge.
 * @param {Element} element
 */
export function inSight(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  const edge = height * 0.15;
  return height > 0 && top >= -edge && bottom <= innerHeight + edge;
}

/**
 * @param {HTMLElement} dock
 * @param {Element} source The link or slider in use.
 * @param {Element | undefined} lab Given if the source is the lab's own slider.
 * @param {boolean} opening
 */
export function place(dock, source, lab, opening) {
  const { dataset, style } = dock;
  const block = (lab ? source : blockOf(source)).getBoundingClientRect();
  const kept = keptClear(source);
  const column = (lab ?? source.closest(".lab, .prose") ?? source).getBoundingClientRect();
  const rtl = document.dir === "rtl";
  const margin = (rtl ? column.left : document.documentElement.clientWidth - column.right) - 6 * GAP;
  const beside = !lab && margin >= NARROWEST;
  const width = beside ? Math.min(margin, WIDEST) : column.width;
  const aside = rtl ? column.left - 4 * GAP - width : column.right + 4 * GAP;
  style.setProperty("--left", `${beside ? aside : column.left}px`);
  style.setProperty("--width", `${width}px`);
  style.removeProperty("--room");
  style.removeProperty("translate");

  // Above comes first, since that text has been read. Below, the rest of the paragraph may give the result.
  const above = { side: "top", room: kept.top - GAP };
  const under = (/** @type {DOMRect} */ { bottom }) => ({ side: "bottom", room: innerHeight - bottom - GAP });
  const spots = beside ? [{ side: "beside", room: innerHeight - 2 * GAP }] : [above, under(block)];
  const last = beside || above.room >= 0.8 * under(kept).room ? spots[0] : under(kept);

  /** @type {(fit: string, spots: Spot[]) => Spot | undefined} */
  function attempt(fit, spots) {
    dataset.fit = fit;
    return spots.find(({ room }) => dock.offsetHeight <= room);
  }
  // Where it is, as it is, if that will do: a change of size would spoil the glide.
  const current = spots.filter(({ side }) => !opening && side === dataset.side);
  let spot = dataset.fit === "tight" ? undefined : attempt(dataset.fit ?? "full", current);
  for (const choice of [spots, [last]]) for (const fit of FITS) spot ??= attempt(fit, choice);
  spot ??= last;

  dataset.side = spot.side;
  style.setProperty("--room", `${Math.max(spot.room, ONE_ROW)}px`);
  const level = Math.min(
    (kept.top + kept.bottom - dock.offsetHeight) / 2,
    innerHeight - dock.offsetHeight - GAP,
  );
  style.setProperty("--top", `${Math.max(level, GAP)}px`);
}

/**
 * As the page scrolls, the sentence pushes the dock off the screen.
 * @param {HTMLElement} dock
 * @param {Element} source
 * @returns {boolean} Whether enough of it is left to be of use.
 */
export function yieldTo(dock, source) {
  const { offsetTop, offsetHeight, dataset } = dock;
  if (dataset.side === "beside") return true;
  const { top, bottom } = keptClear(source);
  const push =
    dataset.side === "top" ? Math.min(0, top - offsetTop - offsetHeight) : Math.max(0, bottom - offsetTop);
  dock.style.translate = `0 ${push}px`;
  return Math.abs(push) < offsetHeight / 4;
}

/** @param {Element} source */
const blockOf = (source) => source.closest("p, li, dd, dt, td, th, h2, h3, h4, .math-block") ?? source;

/**
 * The sentence around a link or a number, or a slider with its label.
 * @param {Element} source
 */
function keptClear(source) {
  const block = blockOf(source);
  if (block === source) return (source.closest(".control") ?? source).getBoundingClientRect();
  const sentence = new Range();
  sentence.selectNodeContents(block);
  const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (source.contains(text)) continue;
    const later = source.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (const { 0: stop, index } of String(text.nodeValue).matchAll(/[.!?؟]["”’)]?\s+|[。！？]/g)) {
      if (!later) sentence.setStart(text, index + stop.length);
      else {
        sentence.setEnd(text, index + 1);
        return sentence.getBoundingClientRect();
      }
    }
  }
  return sentence.getBoundingClientRect();
}
