// SVG that needs no style sheet and has only plain coordinates, since slide programs understand little else.

const PAINT = [
  ...["fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"],
  ...[
    "stroke-linejoin",
    "stroke-linecap",
    "paint-order",
    "shape-rendering",
    "font-size",
    "font-weight",
    "font-style",
  ],
];

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svgElement(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, String(typeof value === "number" ? rounded(value) : value));
  }
  element.append(...children);
  return element;
}

/** @param {number} value */
export const rounded = (value) => Number(value.toFixed(3));

/**
 * A copy of part of a figure, with its styles as attributes and its lengths as plain numbers.
 * @param {Node} node
 * @returns {Node}
 */
export function flatten(node) {
  if (!(node instanceof SVGElement)) return node.cloneNode();
  const copy = svgElement(node.localName, {}, ...[...node.childNodes].map(flatten));
  for (const { name, value } of node.attributes) {
    if (/^(class|style|role|data-.*|aria-.*)$/.test(name)) continue;
    const length = Reflect.get(node, name)?.baseVal;
    const resolved = length instanceof SVGLengthList ? length[0] : length;
    copy.setAttribute(name, resolved instanceof SVGLength ? String(rounded(resolved.value)) : value);
  }
  const style = getComputedStyle(node);
  const inherited = getComputedStyle(/** @type {Element} */ (node.parentElement));
  for (const name of PAINT) {
    const value = style.getPropertyValue(name);
    // The copy has no `color` or font size to inherit, so text always states its own.
    const stated = node instanceof SVGTextContentElement && /^(fill|font-size)$/.test(name);
    if (value.startsWith("url") || (!stated && value === inherited.getPropertyValue(name))) continue;
    copy.setAttribute(name, value.replace("currentcolor", style.color).replaceAll("px", ""));
  }
  if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);

  if (node instanceof SVGSVGElement) {
    const { x, y, width, height } = node;
    const box = { x, y, width, height };
    for (const [name, length] of Object.entries(box))
      copy.setAttribute(name, String(rounded(length.baseVal.value)));
    const path = node.firstElementChild;
    if (path instanceof SVGPathElement && getComputedStyle(path).vectorEffect === "non-scaling-stroke") {
      // Few programs can keep a line's width as its path is stretched, so the path is stretched here.
      const view = node.viewBox.baseVal;
      const scale = [width.baseVal.value / view.width, height.baseVal.value / view.height];
      copy.firstElementChild?.setAttribute("d", stretched(path.getAttribute("d") ?? "", scale));
      copy.removeAttribute("viewBox");
    }
  }
  return copy;
}

/** @type {(outline: string, scale: number[]) => string} */
function stretched(outline, scale) {
  return outline.replace(/([A-Z])([^A-Z]*)/gi, (_, command, numbers) => {
    const values = (numbers.match(/-?[\d.]+/g) ?? []).map(
      (/** @type {string} */ value, /** @type {number} */ index) =>
        rounded(Number(value) * scale[/h/i.test(command) ? 0 : /v/i.test(command) ? 1 : index % 2]),
    );
    return command + values.join(" ");
  });
}
