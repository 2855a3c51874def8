"""What a lab's boxes hold that its state does not: refused text, and the spelling of accepted text."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, Self, TypeVar

from bayes_core.errors import InputError
from bayes_core.labs.fields import Field
from bayes_core.parsing import parse_number
from bayes_core.parsing.typed import typed

T = TypeVar("T")

PROPORTIONS, PER_CENT, MIXED = "proportions", "per-cent", "mixed"


class Draft(NamedTuple):
    """Text in a control that was refused, and why."""

    text: str
    message: str = ""
    offers: tuple[tuple[str, str], ...] = ()
    """The label and the action of each button that would settle it."""
    share: Fraction | None = None
    """Its value, if it is good in itself and only waits for its column to add up."""


class Boxes(NamedTuple):
    drafts: Mapping[str, Draft] = {}
    typed: Mapping[str, str] = {}
    """Accepted text, by control, where the value alone does not tell how it was typed."""
    unit: str = ""
    """How the reader has said that a bare 0.85 is meant: `PROPORTIONS`, `PER_CENT`, or now `MIXED`."""

    def closed_up(self, pattern: str, gone: int) -> Self:
        """After a row or a column is removed. `pattern` matches its controls, with their index as a group."""

        def moved(texts: Mapping[str, T]) -> dict[str, T]:
            kept = {}
            for name, text in texts.items():
                found = re.fullmatch(pattern, name)
                if not found or int(found[1]) < gone:
                    kept[name] = text
                elif int(found[1]) > gone:
                    kept[f"{name[: found.start(1)]}{int(found[1]) - 1}{name[found.end(1) :]}"] = text
            return kept

        return self._replace(drafts=moved(self.drafts), typed=moved(self.typed))


def bare(text: str) -> Fraction:
    """The number in a text that does not say what it is a share of. Otherwise 0, which is never in doubt."""
    with suppress(InputError):
        value, form, _ = parse_number(typed(text))
        if form == "bare":
            return value
    return Fraction(0)


def is_doubtful(field: Field[Any], text: str) -> bool:
    """Whether it could be a percentage, as the sign beside the box says, or a proportion, as papers print."""
    return field.unit == "%" and 0 < bare(text) <= 1


def means(field: Field[Any], text: str, value: object) -> bool:
    with suppress(InputError):
        return field.parse_box(text) == value or (is_doubtful(field, text) and bare(text) == value)
    return False
