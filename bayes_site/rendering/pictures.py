"""A lesson's picture: the shapes of one of its figures, as an SVG file that needs nothing else."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle
from xml.etree.ElementTree import Element, SubElement, tostring

from bayes_core.errors import InputError
from bayes_core.labs.lab import Lab
from bayes_core.markup import Node
from bayes_core.markup.tree import children, elements
from bayes_site.errors import quoted
from bayes_site.reading import values
from bayes_site.reading.lab_options import AlreadyReported
from bayes_site.reading.references import References

EM = 14
NARROWEST = 300
ASPECT = 1.5
MARGIN = 6

_SHAPES = {"rect", "circle", "ellipse", "line", "path", "polygon", "polyline", "use"}
_GROUPS = {"svg", "g", "defs", "symbol", "pattern", "marker", "mask", "clippath", "stop"}
_KEPT = _SHAPES | _GROUPS | {"lineargradient", "radialgradient"}
_LEFT_OUT = {"handle", "leader"}  # A leader points to a label.
# A figure that came as text was read as HTML, in lower case. A file of SVG minds.
_SPELT = {
    name.lower(): name
    for name in re.findall(
        r"\w+",
        "viewBox preserveAspectRatio pathLength patternUnits patternTransform clipPath clipPathUnits "
        "linearGradient radialGradient gradientUnits gradientTransform markerWidth markerHeight refX refY",
    )
}
_BOLDER = ".trace:not(.broad,.faint){stroke-width:4}"
_DARK = re.compile(r"@media[^{]*prefers-color-scheme:\s*dark")


def pictured(references: References, labs: list[Lab]) -> list[Lab]:
    """The labs that may give the page its picture: the one that its front matter names, or else any."""
    front = references.document.front
    id, _, settings = front.picture.partition(" ")
    if not id or re.search(r"[./]", id):  # Other tools name an image file here.
        return labs
    if id == "none" and id not in references.document.labs:
        return []
    try:
        lab = references.lab(references.document, id)
        query = values.parse_query(f"{id}.picture {settings}")
        if query.name != "picture":
            raise InputError(f"After the lab's id come its settings, as in “picture: {id} prior=20%”.")
        if not figure_of(lab := values.with_settings(lab, query.settings)):
            raise InputError(
                f"The lab {quoted(id)} shows no figure. Name another lab or view, or write none."
            )
        return [lab]
    except InputError as error:
        references.report(front.lines["picture"], str(error))
    except AlreadyReported:
        pass
    return []


def figure_of(lab: Lab) -> Node | None:
    drawings = (part for figure in elements(lab.view(), "figure") for part in children(figure))
    return next((part for part in drawings if isinstance(part, Node) and part.element == "svg"), None)


def picture(figure: Node, css: str, *, dark: bool) -> bytes:
    """One file for each scheme, so that the page chooses, and paper gets the light one."""
    root = Element("svg", xmlns="http://www.w3.org/2000/svg")
    style = SubElement(root, "style")
    drawing = _copy(figure, SubElement(root, "g", {"class": "figure"}), css)
    width, height = _size(drawing)
    root.set("viewBox", f"{-MARGIN} {-MARGIN} {width + 2 * MARGIN:g} {height + 2 * MARGIN:g}")
    drawing.attrib |= {"width": f"{width:g}", "height": f"{height:g}"}
    for inner in drawing.iterfind(".//svg[@preserveAspectRatio='none']"):
        _stretch(inner, width, height)
    classes = {name for element in root.iter() for name in element.get("class", "").split()}
    style.text = _style(css, frozenset(classes), dark=dark)
    # A share of the figure's width would here be one of the small image's.
    text = re.sub(
        r"(\d*\.?\d+)cq[wi]\b", lambda x: f"{float(x[1]) * width / 100:g}px", tostring(root, "unicode")
    )
    return text.encode()


def _size(figure: Element) -> tuple[float, float]:
    """A canvas has a height, and stretches to any width."""
    if box := re.fullmatch(r"\S+[ ,]+\S+[ ,]+(\d+\.?\d*)[ ,]+(\d+\.?\d*)", figure.get("viewBox", "")):
        return NARROWEST, NARROWEST * float(box[2]) / (float(box[1]) or 1)
    given = re.fullmatch(r"(\d+\.?\d*)(em|px|)", figure.get("height", ""))
    height = float(given[1]) * (EM if given[2] == "em" else 1) if given else NARROWEST / ASPECT
    return max(NARROWEST, height * ASPECT), height


def _stretch(inner: Element, width: float, height: float) -> None:
    """A stretched path's stroke keeps its width on the screen, and so would not shrink with the picture.

    This stretches the path's own numbers instead.
    """
    box = re.fullmatch(r"0 0 (\d+\.?\d*) (\d+\.?\d*)", inner.get("viewBox", ""))
    size = [inner.get(name, "100%") for name in ("width", "height")]
    plain = all(
        re.fullmatch(r"[^Aa]+", path.get("d", "")) and "transform" not in path.attrib for path in inner
    )
    if not (box and plain and all(side.endswith("%") for side in size)):
        return
    across, down = (
        float(side[:-1]) / 100 * whole / (float(units) or 1)
        for side, whole, units in zip(size, (width, height), box.groups(), strict=True)
    )

    def stretched(step: re.Match[str]) -> str:
        scales = cycle({"h": [across], "v": [down]}.get(step[1].lower(), [across, down]))
        numbers = re.findall(r"-?(?:\d*\.\d+|\d+)(?:e-?\d+)?", step[2])
        return step[1] + " ".join(f"{round(float(number) * next(scales), 2):g}" for number in numbers)

    del inner.attrib["viewBox"]
    for path in inner:
        path.set("d", re.sub(r"(?i)([a-df-z])([^a-df-z]*)", stretched, path.attrib["d"]))
        path.set("style", f"vector-effect:none;{path.get('style', '')}")


def _copy(node: Node, parent: Element, css: str) -> Element:
    copy = SubElement(parent, _SPELT.get(node.element, node.element))
    for name, value in node.attributes.items():
        if not re.match(r"aria-|data-|role$|tabindex$|xmlns", name) or (
            name[:5] == "data-" and f"[{name}" in css
        ):
            copy.set(_SPELT.get(name, name.removeprefix("xlink:")), "" if value is True else str(value))
    for child in children(node):
        if isinstance(child, Node) and _is_shape(child):
            _copy(child, copy, css)
    return copy


def _is_shape(node: Node) -> bool:
    return node.element.lower() in _KEPT and _LEFT_OUT.isdisjoint(str(node.attributes.get("class")).split())


@lru_cache(maxsize=64)  # Lessons share their kinds of figure.
def _style(css: str, classes: frozenset[str], *, dark: bool) -> str:
    return "".join(_rules(re.sub(r"(?s)/\*.*?\*/", "", css), classes, dark=dark)) + _BOLDER


def _rules(css: str, classes: frozenset[str], *, dark: bool) -> Iterator[str]:
    """Those that may bear on a figure with these classes. The browser does the exact matching."""
    start = depth = 0
    for brace in re.finditer("[{}]", css):
        depth += 1 if brace[0] == "{" else -1
        if depth:
            continue
        rule, start = css[start : brace.end()].strip(), brace.end()
        selector, _, body = rule.partition("{")
        if selector.startswith("@"):
            yield from _rules(body[:-1], classes, dark=dark) if dark and _DARK.match(selector) else ()
        elif re.search(r":root|\[class", selector) or classes & set(re.findall(r"\.([\w-]+)", selector)):
            yield rule
