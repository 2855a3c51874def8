"""Compares what a learner's code gave with what was expected, and says what a difference suggests."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from importlib import import_module
from itertools import islice

from bayes_core.messages import N_, _

NUMBERS = (int, float, Fraction, import_module("decimal").Decimal)

TOLERANCE = 1e-9
"""Relative, so that a tiny number never passes for 0."""
NEAR = 0.005
SHARE_DIGITS = 6
DIGITS = 12
"""Enough to show any difference beyond the tolerance, and too few to show a float's own error."""
MOST_SHOWN = 200

GAP = N_("There is still a gap to fill. Look for three dots in your code.")


def matches(actual: object, expected: object) -> bool:
    return not any(_differences(actual, expected))


def diagnosis(actual: object, expected: object) -> str:
    """What the first difference looks like, if it is of a familiar kind."""
    if has_gap(actual):
        return _(GAP)
    actual, expected = next(_differences(actual, expected), ("", ""))
    got, wanted = _number(actual), _number(expected)
    if isinstance(actual, str) and not isinstance(expected, str):
        if expected is None:
            return _("This is text. Return None, with no quotes.")
        return _("This is text. Return the value itself, with no quotes.")
    if actual is None:
        return _("There is an answer here. A function also gives None if it reaches no return.")
    if got is None:
        return ""
    if expected is None:
        if math.isnan(got):
            return _("NaN passes unnoticed through later sums. Return None for undefined.")
        if got == 0:
            return _("Undefined is not 0. Return None.")
        return _("There is no answer here, so any number is an invented one. Return None.")
    if wanted and math.isclose(got, wanted, rel_tol=NEAR):
        return _("Close, but not equal. Look for rounding, or a small constant that was added.")
    if wanted and 0 < wanted <= 1 and math.isclose(got, 100 * wanted, rel_tol=NEAR):
        return _("This is 100 times too big. Return a share from 0 to 1, not a percentage.")
    return ""


def show(value: object, digits: int = SHARE_DIGITS) -> str:
    """`digits` is for numbers below 1."""
    return shortened(_show(value, digits, depth=3))


def show_both(actual: object, expected: object) -> tuple[str, str]:
    """Values that differ only slightly get the digits to show it."""
    if matches(actual, expected) or show(actual) != show(expected):
        return show(actual), show(expected)
    return show(actual, DIGITS), show(expected, DIGITS)


def shortened(text: str) -> str:
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}…"


def _differences(actual: object, expected: object) -> Iterator[tuple[object, object]]:
    """The innermost pairs that do not match."""
    got, wanted = _number(actual), _number(expected)
    if isinstance(expected, list | tuple):
        if isinstance(actual, list | tuple) and len(actual) == len(expected):
            for pair in zip(actual, expected, strict=True):
                yield from _differences(*pair)
            return
    elif isinstance(expected, dict):
        if isinstance(actual, dict) and actual.keys() == expected.keys():
            for key in expected:
                yield from _differences(actual[key], expected[key])
            return
    elif got is not None and wanted is not None:
        # Beyond a float's range, only exact equality can tell.
        if math.isclose(got, wanted, rel_tol=TOLERANCE) if 0 < abs(wanted) < math.inf else actual == expected:
            return
    elif wanted is None and isinstance(actual, type(expected)) and actual == expected:
        return
    yield actual, expected


def has_gap(value: object, depth: int = 3) -> bool:
    """`depth` is for a list that holds itself."""
    if depth and isinstance(value, list | tuple):
        return any(has_gap(item, depth - 1) for item in value)
    return value is ...


def _number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, NUMBERS):
        return None
    try:
        return float(value)
    except OverflowError:
        return math.inf


def _show(value: object, digits: int, depth: int) -> str:
    if value is ...:
        return "..."
    if (number := _number(value)) is not None:
        if math.isinf(number) and isinstance(value, int | Fraction):
            return _("a number of over 300 digits")
        return f"{number:.{digits if abs(number) < 1 else DIGITS}g}"
    if not isinstance(value, list | tuple | dict):
        return shortened(repr(value))
    if not depth:
        return "…"
    inner = partial(_show, digits=digits, depth=depth - 1)
    if isinstance(value, dict):
        items = (f"{inner(key)}: {inner(item)}" for key, item in value.items())
    else:
        items = (inner(item) for item in value)
    inside = ", ".join(islice(items, 12)) + (", …" if len(value) > 12 else "")
    if isinstance(value, tuple):
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    return f"[{inside}]" if isinstance(value, list) else f"{{{inside}}}"
