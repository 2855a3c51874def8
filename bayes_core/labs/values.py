"""A lab's named results, and the usual ways to show them."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.formatting import count, number, percent, rate
from bayes_core.messages import _


class Value(NamedTuple):
    """A named result, for `{live}`, `{value}` and captures."""

    label: str
    text: str
    exact: Fraction | None = None
    answer: bool = False
    """True if it would give the answer away."""


def rate_value(label: str, exact: Fraction) -> Value:
    return Value(label, rate(exact), exact)


def count_value(label: str, exact: Fraction | int, *, answer: bool = False) -> Value:
    return Value(label, count(exact), Fraction(exact), answer)


def result_value(label: str, exact: Fraction | None, *, answer: bool = True) -> Value:
    return Value(label, percent(exact), exact, answer)


def number_value(label: str, exact: Fraction | None, *, answer: bool = False) -> Value:
    return Value(label, number(exact), exact, answer)


def posterior_label(name: str) -> str:
    return _("Posterior, {name}", name=name)


def as_decimal(value: Value) -> Value:
    return number_value(_("{label}, as a decimal", label=value.label), value.exact, answer=value.answer)
