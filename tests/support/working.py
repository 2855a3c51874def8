"""Reads a view's lines of working back, as a learner with a calculator would."""

import html
import re
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?(?:e-\d+|×10[⁻⁰¹²³⁴-⁹]+)?%?"
_SIDE = rf"\(*[≈>]?{_NUMBER}\)*(?: ?[+−×÷/] ?\(*[≈>]?{_NUMBER}\)*)*"
_PLAIN = re.compile(rf"{_SIDE}(?: [=≈>] {_SIDE})+")
_OPERATORS = str.maketrans({"−": "-", "×": "*", "÷": "/", ":": "/", "^": "**"})

CLOSE = Fraction(1, 100)
"""How far apart the sides of ≈ may be. Counts under 10 have only three digits."""


def lines(view):
    """Each as text, such as `(0.009)/(0.0585) ≈ 15.38%`. One that starts at a sign continues the last."""
    found = []
    for equation in re.findall(r'<span class="equation">(.*?)</span>', view):
        text = _text(ElementTree.fromstring(f"<line>{equation}</line>"))
        found.append(found.pop() + text if text.startswith(" ") else text)
    prose = re.sub(r"</?(?:b|span|tspan|strong)\b[^>]*>", "", re.sub("<math.*?</math>", "\n", view))
    prose = html.unescape(re.sub("<[^>]*>", "\n", prose)).replace("\xa0", " ")
    return found + _PLAIN.findall(re.sub(rf"({_NUMBER}) of ({_NUMBER}) is ", r"\1 × \2 = ", prose))


def verdicts(line):
    """Whether each relation holds, leaving out those beside symbols, ∞ or a division by 0."""
    parts = re.split(" ([=≈>]) ", line)
    if any(re.search("[≈>]", side) for side in parts[::2]):
        yield False
    for sign, (left, right) in zip(parts[1::2], pairwise(map(value, parts[::2])), strict=True):
        if left is not None and right is not None:
            yield {"=": left == right, ">": left > right, "≈": abs(left - right) <= CLOSE * right}[sign]


def value(side):
    numbers = []

    def kept(found):
        digits = found[0].replace(",", "").replace("×10", "e").translate(_SUPERSCRIPTS)
        numbers.append(Fraction(digits.removesuffix("%")) / (100 if digits.endswith("%") else 1))
        return "#"

    shape = re.sub(_NUMBER, kept, side.rpartition(":\xa0")[2]).translate(_OPERATORS)
    if not re.fullmatch(r"[#()+*/ -]+", shape):
        return None
    try:
        return eval(shape.replace("#", "next(numbers)"), {"numbers": iter(numbers)})
    except ZeroDivisionError:
        return None


def _text(element):
    parts = [_text(child) for child in element]
    if element.tag in ("mfrac", "msup"):
        return f"(({parts[0]}){'/' if element.tag == 'mfrac' else '^'}({parts[1]}))"
    if element.tag == "mo" and element.text in "=≈>":
        return f" {element.text} "
    return (element.text or "") + "".join(parts)
