"""All that a simple lab needs, in one import. docs/plotting.md has an example."""

from collections.abc import Callable
from fractions import Fraction
from math import isfinite

from bayes_core import formatting
from bayes_core.errors import InputError
from bayes_core.figures.answer import answer, question
from bayes_core.figures.canvas import Canvas, blank, span
from bayes_core.figures.plot import Plot
from bayes_core.figures.scales import Linear, Log, LogOdds
from bayes_core.figures.text import toned
from bayes_core.formatting import Formatted
from bayes_core.labs.controls import button, entry, radios, slider
from bayes_core.labs.fields import Amount, Choice, Count, Flag, Noun, Rate, Signed, Text
from bayes_core.labs.frame import frame, hidden_answer, remark, undefined
from bayes_core.labs.lab import Lab, Value
from bayes_core.markup import Html, tag
from bayes_core.probability import share, update

__all__ = [  # noqa: RUF022
    "Lab", "Value", "InputError", "Fraction",
    "Amount", "Choice", "Count", "Flag", "Noun", "Rate", "Signed", "Text",
    "button", "entry", "radios", "slider",
    "frame", "question", "answer", "hidden_answer", "remark", "undefined", "toned", "tag", "Html",
    "percent", "rate", "one_in", "number", "count", "as_fraction",
    "update", "share",
    "Plot", "Linear", "Log", "LogOdds", "Canvas", "blank", "span",
]  # fmt: skip


def as_fraction(value: float | Fraction | None) -> Fraction | None:
    """A float, to the twelve digits on which Pythons agree. NaN and infinity give None, for undefined."""
    if isinstance(value, float):
        return Fraction(f"{value:.11e}") if isfinite(value) else None
    return Fraction(value) if isinstance(value, int) else value


def _for_any_number(formatter: Callable[..., Formatted]) -> Callable[..., Formatted]:
    def formatted(value: float | Fraction | None, *digits: int, **options: object) -> Formatted:
        exact = as_fraction(value)
        return formatting.no_value() if exact is None else formatter(exact, *digits, **options)

    return formatted


percent = _for_any_number(formatting.percent)
rate = _for_any_number(formatting.rate)
one_in = _for_any_number(formatting.one_in)
number = _for_any_number(formatting.number)
count = _for_any_number(formatting.count)
