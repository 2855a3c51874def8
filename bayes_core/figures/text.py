"""Text that keeps to its room at any width, with no measuring in the browser."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import TypeVar

from bayes_core.grammar import Phrase, alike
from bayes_core.markup import Content, Html, join, tag
from bayes_core.markup.tree import letters
from bayes_core.messages import pgettext, quotation

NARROWEST = 18
"""A lab's inner width on a 320 px screen, in ems of figure text."""

SMALLEST, USUAL = 12, 14
"""Sizes of figure text, in px."""

GAP = 3
"""Between two labels on a line, in per cent."""

_OPENING, _CLOSING = "（「『《“‘(", "）」』》”’)，。、：；？！ー%"

_Wording = TypeVar("_Wording", bound=Content)

_WIDTHS = {
    **dict.fromkeys(" .,:;!|'’ijl", 0.27),
    **dict.fromkeys("frtI()⁻⁰¹²³⁴⁵⁶⁷⁸⁹", 0.39),
    **dict.fromkeys('mwMW%@—&<>"', 0.88),
    # Marks of direction and joining, and the vowel points of Hebrew and Arabic.
    **dict.fromkeys("\u061c\u200c\u200d\u200e\u200f\u2066\u2067\u2068\u2069", 0.0),
    **dict.fromkeys(map(chr, (*range(0x5B0, 0x5BE), *range(0x64B, 0x653))), 0.0),
}


def width(content: Content) -> float:
    """A generous estimate, in ems."""
    return _width(content if isinstance(content, str) else join(content))


def needs(*lines: Content) -> float:
    """The per cent of the narrowest figure that a label takes."""
    return 100 * max(map(width, lines)) / NARROWEST


def least(*lines: Content) -> float:
    """The same, once it has shrunk as far as it may."""
    return needs(*lines) * SMALLEST / USUAL


def fitting(room: float, *wordings: _Wording) -> _Wording:
    """The first wording that can fit, or else the last."""
    return next((wording for wording in wordings[:-1] if least(wording) <= room), wordings[-1])


def abreast(left: Content, right: Content, *, room: float = 100) -> bool:
    """Whether two labels can share a line."""
    return least(left) + GAP + least(right) <= room


def wrapped(text: str, room: float) -> list[str]:
    """One line if it can fit. Otherwise two even ones, broken at a space or, failing that, after a dash.

    Chinese and Japanese, which have no spaces, break beside any character. Markup is never broken.
    """
    lines = [text]
    for marks in () if isinstance(text, Html) else (" ", " –-"):
        if least(*lines) > room:
            breaks = (
                at + 1
                for at, letter in enumerate(text[:-1])
                if _ends_line(letter, text[at + 1], marks) and at
            )
            halves = ([text[:at].rstrip(), text[at:].lstrip()] for at in breaks)
            lines = min(halves, key=lambda half: needs(*half), default=lines)
    return lines


def fit(content: Content, room: float, size: float = 1) -> str | None:
    """A style that shrinks text, of `size` ems, only where `room` per cent of the container is too little."""
    needed = width(content)
    if needed * size <= NARROWEST * room / 100:
        return None
    # The Nu checker knows no container units, so the stylesheet defines --cqw as one.
    return f"font-size:min(1em,max({SMALLEST}px,{room / needed:.2f}*var(--cqw)))"


def toned(content: Content, tone: str, group: str | None = None) -> Html:
    if isinstance(content, Phrase):
        return alike(content, toned, tone, group)
    return tag("b", content, class_=f"tone-{tone}", data_group=group)


def after_number(name: str) -> str:
    """In quotes, if it would otherwise run into the number before it: 120 “0.7”."""
    return quotation(name) if name.lstrip("+-−.,<>≈≤≥")[:1].isdigit() else name


def before_number(name: str) -> str:
    """The same, for a number after it: “Line 2” 15%."""
    return quotation(name) if name.rstrip("%.,")[-1:].isdigit() else name


def with_number(name: str, number: str) -> str:
    """Alder 60%"""
    return pgettext("a name and its number", "{name} {number}", name=name, number=number)


def clauses(items: Iterable[str]) -> str:
    """A; B; C"""
    return reduce(lambda a, b: pgettext("two clauses", "{a}; {b}", a=a, b=b), items)


def full_stop(phrase: str) -> str:
    """A label, as a sentence of a figure's description."""
    return pgettext("a label read as a sentence", "{label}.", label=phrase)


def capital(text: str) -> str:
    return alike(text, capital) if isinstance(text, Phrase) else text[:1].upper() + text[1:]


@lru_cache(maxsize=1024, typed=True)
def _width(label: str) -> float:
    text = letters(label) if isinstance(label, Html) else label
    return sum(round(100 * _letter(letter)) for letter in text) / 100


def _ends_line(letter: str, following: str, marks: str) -> bool:
    unspaced = "\u2e80" <= max(letter, following) < "\uac00" or letter in "，：；？！）"
    return letter in marks or (unspaced and letter not in _OPENING and following not in _CLOSING)


def _letter(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    return 1.05 if letter >= "\u2e80" else 0.68 if letter.isupper() or letter > "\u036f" else 0.55
