"""A test's column is headed by its name and its result, as in “PCR positive”. Links hold only the heading."""

import re

from bayes_core.figures.text import capital
from bayes_core.messages import per_language, pgettext


def heading(test: str) -> str:
    """A colon keeps the result apart from a name such as “Gram-positive”."""
    positive = _results()[0]
    return _named(test, positive, colon=bool(_pattern().search(test))) if test else capital(positive)


def name_in(text: str) -> str:
    """The test's name, if `heading` makes this text of it."""
    names = ["", *(name for colon in (True, False) if (name := _name_before(text, colon=colon)))]
    return next((name for name in names if heading(name) == text), text)


def opposite(event: str) -> str | None:
    """The other result, if the heading names exactly one."""
    if name := _name_before(event, colon=True):  # After a name such as “Triple negative”.
        return _named(name, _results()[1], colon=True)
    swapped, swaps = _pattern().subn(lambda word: _swaps()[word[0]], event)
    return swapped if swaps == 1 else None


def _results() -> tuple[str, str]:
    return pgettext("a test’s result", "positive"), pgettext("a test’s result", "negative")


def _named(test: str, result: str, *, colon: bool) -> str:
    return f"{test}{':' * colon} {result}"


def _name_before(text: str, *, colon: bool) -> str:
    ending = _named("", _results()[0], colon=colon)
    return text.removesuffix(ending) if text.endswith(ending) else ""


@per_language(maxsize=1)
def _swaps() -> dict[str, str]:
    pairs = (_results(), _results()[::-1])
    return {case(one): case(other) for case in (str, capital, str.upper) for one, other in pairs}


def _pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, _swaps()))})\b")
