"""What a reader types in the page's language, put into the one form that the grammar reads."""

import re
from importlib import import_module
from typing import Any

from bayes_core.errors import Ambiguous
from bayes_core.messages import has_catalogue
from bayes_core.parsing.conventions import boxed


class Typed(str):
    """Text in the one form, which remembers how the reader gave it, for a refusal to quote."""

    given: str

    @classmethod
    def of(cls, text: str, given: str) -> "Typed":
        result = cls(text)
        result.given = given
        return result

    def strip(self, letters: str | None = None, /) -> "Typed":
        return self.of(super().strip(letters), self.given.strip())


def typed(text: str, *, with_noun: bool = False) -> str:
    """In German, “1 von 8.000” gives “1 of 8,000”. English words are understood in every language.

    `with_noun` lets the text end in what is counted, as “585 Alarme” does.
    """
    if not has_catalogue() or isinstance(text, Typed):
        return text
    return Typed.of(_spellings().in_one_form(text, with_noun=with_noun), text)


def part_of(text: str, part: str) -> str:
    """A piece that was cut from `typed` text, with the reader's own spelling of it."""
    if not isinstance(text, Typed):
        return part
    pattern = "[.,]".join(map(re.escape, re.split("[.,]", part)))
    found = re.search(rf"(?<![0-9.,]){pattern}(?![0-9])", whole := folded(text.given), re.IGNORECASE)
    return Typed.of(part, found[0] if found else whole)


def as_given(text: str) -> str:
    return text.given if isinstance(text, Typed) else text


def offered(text: str, reading: str) -> str:
    """A reading of the text, in the form that it came in: a box's, or else a link's."""
    return boxed(reading) if isinstance(text, Typed) else reading


def mended(error: Ambiguous, given: str) -> dict[str, str]:
    """For each reading, what to put in the box."""
    return error.mended(folded(given))


def folded(text: str) -> str:
    """What a refusal's `part` is to be found in."""
    return str(_spellings().folded(text)) if has_catalogue() else text


def _spellings() -> Any:
    """An import statement would make English pages wait for it."""
    return import_module("bayes_core.parsing.spellings")
