"""Invisible marks that keep sums and labels in order, in a language that is written from right to left.

`markup.tag` puts them in the HTML alone. A node's parts have none, so neither has a record or a spoken text.
"""

import re

_LTR, _RTL, _EITHER, _END = "\u2066", "\u2067", "\u2068", "\u2069"
_LETTER = "\u200e"
"""Acts as a Latin letter. Without one between them, Arabic digits pull a sum round even in an isolate."""

_MARKS = "[\u061c\u200e\u200f]*"
_SIGN = "[:×÷=≈+−/–^<>≤≥-]"
_LEAD = "[≈<>+−×÷]{1,2}"
_NUMBER = rf"{_MARKS}(?:(?<!\w){_LEAD}{_MARKS})?(?:\d+(?:[.,٫٬]\d+)*[⁻⁰¹²³⁴-⁹]*|∞)(?:{_MARKS}[%٪])?{_MARKS}"
# Spaced alike on both sides, since the colon of “Test 1: 15%” is the sentence's.
_JOINT = rf"(?:\s{_SIGN}\s|{_SIGN})"
_TERM = rf"(?:{_NUMBER}|\({_NUMBER}(?:{_JOINT}{_NUMBER})+\))"
_PIECES = rf"(?<=[“«])([^“”«»]+)(?=[”»])|\bP\(([^()]+)\)|{_TERM}(?:{_JOINT}{_TERM})*"

_on = False


def use(*, right_to_left: bool) -> None:
    global _on
    _on = right_to_left


def is_on() -> bool:
    return _on


def ordered(text: str) -> str:
    """1 : 7999, −3 and P(A | B) run from left to right, as in a formula. A quotation goes its own way."""
    return re.sub(_PIECES, _isolated, text) if _on else text


def label(html: str) -> str:
    """A figure is laid out from left to right in any language, yet its labels are in the language's order."""
    return f"{_RTL}{html}{_END}"


def formula(html: str) -> str:
    """Its parts stay in order, though each is an element."""
    return f"{_LTR}{html}{_END}" if _on else html


def arrowed(before: str, name: str, after: str) -> str:
    """A name with an arrow on its left or its right, which must stay on that side."""
    return f"{_LTR}{before}{_EITHER}{name}{_END}{after}{_END}" if _on else before + name + after


def onward() -> str:
    """The arrow that points to the next word."""
    return "←" if _on else "→"


def unmarked(text: str) -> str:
    """As it was before `ordered` and `label`."""
    return re.sub(f"[{_LTR}-{_END}]|{_LETTER}(?={_SIGN})", "", text) if _END in text else text


def _isolated(found: re.Match[str]) -> str:
    if found[1]:
        return f"{_EITHER}{ordered(found[1])}{_END}"
    if found[2]:
        events = re.sub(r"[^|,\s](?:[^|,]*[^|,\s])?", rf"{_EITHER}\g<0>{_END}", found[2])
        return f"{_LTR}P({events}){_END}"
    text, signs = re.subn(f"(?={_SIGN})", _LETTER, found[0])
    return f"{_LTR}{text}{_END}" if signs else text
