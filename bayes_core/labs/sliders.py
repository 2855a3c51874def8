"""The options that come with every slider, its range and its form, and the stops that follow from them."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Any

from bayes_core.errors import InputError
from bayes_core.formatting import OneIn
from bayes_core.formatting.digits import magnitude
from bayes_core.labs.fields import ONE_IN, Amount, Complement, Count, Field, Rate, not_one_of
from bayes_core.parsing import MAX_COUNT, MAX_EXPONENT, parse_number

Number = Fraction | int
Span = tuple[Number, Number]

_MOST_STOPS = 50
_TENTHS = [Fraction(n, 100) for n in (0, *range(10, 100, 10), 95, 99, 100)]


class Range(Field[Span | None]):
    def __init__(self, name: str, end: Field[Any]) -> None:
        super().__init__("", "The ends of its slider. The box takes any value.", scope="author")
        self.name, self.end, self.accepts = f"{name}-range", end, f"two ends, each {end.accepts}"

    def parse(self, text: str) -> Span | None:
        if not text:
            return None
        ends = re.split(r"\s+(?:to|-)\s+|\s*(?:–|\.\.+)\s*", text.strip())
        if len(ends) != 2:
            raise InputError("Give the two ends, as in 0 to 10%, or 1 in 10,000,000 to 1 in 100.")
        if ends[1].endswith("%") and parse_number(ends[0]).form == "bare":  # 1 to 10%
            ends[0] += "%"
        low, high = sorted(map(self.end.parse, ends))
        if low == high:
            raise InputError("The two ends must differ.")
        return low, high

    def dump(self, value: Span | None) -> str:
        return " to ".join(map(self.end.dump, value or ()))


class Form(Field[str]):
    accepts = f"percent, or {ONE_IN}"

    def __init__(self, name: str) -> None:
        doc = f"How the rate is shown. If it is not given, `{ONE_IN}` for a rate that is written so."
        super().__init__("percent", doc, scope="author")
        self.name = f"{name}-form"

    def parse(self, text: str) -> str:
        forms = {"percent": "percent", "percentage": "percent", "%": "percent", ONE_IN.lower(): ONE_IN}
        if form := forms.get(" ".join(text.lower().split())):
            return form
        raise not_one_of(text, ("percent", ONE_IN))


def is_one_in(text: str) -> bool:
    return bool(re.match(r"\s*1\s+in\s", text))


def options_of(name: str, field: Field[Any]) -> Iterator[Field[Any]]:
    if field.stops and isinstance(field, Rate | Count | Amount):
        yield Range(name, field)
    if isinstance(field, Rate) and not isinstance(field, Complement):
        yield Form(name)


def stops(field: Field[Any], authored: Number | None, span: Span | None) -> dict[Number, str]:
    """Each stop's value and its text, in order. The author's value is always among them."""
    usual = {field.parse_box(text): text for text in map(field.in_box, field.stops)}
    if authored is None:
        return usual
    values: set[Number] = set(usual)
    if span and span[0] <= authored <= span[1]:
        values = _between(*span, authored, whole=isinstance(field, Count))
    elif isinstance(field, Rate):
        near = min(authored, 1 - authored)
        if near and (isinstance(authored, OneIn) or 10 * near < min(filter(None, usual))):
            tail = {*_ladder(Fraction(near, 10), Fraction(1, 10)), *_TENTHS}
            values = set(tail) if near == authored else {1 - value for value in tail}
    elif isinstance(field, Amount) and min(usual) >= 0 and min(authored, max(usual)) > 0:
        values |= {*_ladder(Fraction(authored, 2), min(filter(None, usual)))}
        values |= {*_ladder(Fraction(max(usual)), min(2 * authored, MAX_COUNT))}
    if isinstance(authored, OneIn):
        # A space would end the stop.
        return {
            value: field.dump_box(OneIn(value)).replace(" ", "\xa0") for value in sorted({*values, authored})
        }
    return {value: usual.get(value) or field.dump_box(value) for value in sorted({*values, authored})}


def _between(low: Number, high: Number, authored: Number, *, whole: bool) -> set[Number]:
    """Even steps; or steps that multiply, where even ones would pass over most of the range."""
    width = Fraction(high - low)
    step = next(size for size in _ladder(width / _MOST_STOPS, width) if size >= 1 or not whole)
    inner: Iterable[Fraction] = (n * step for n in range(ceil(low / step), floor(high / step) + 1))
    if 0 < 100 * (least := low or (authored < step) * Fraction(authored) / 10) <= high:
        inner = _ladder(Fraction(least), high)
    elif 0 <= low < high < 1 and 1 - low >= 100 * (1 - high):
        inner = (1 - gap for gap in _ladder(Fraction(1 - high), 1 - low))
    return {low, high, *(int(value) if whole else value for value in inner)}


def _ladder(low: Fraction, high: Number) -> list[Fraction]:
    """1, 2, 5, 10, 20…; or only the powers of ten, if those would be too many."""
    powers = range(max(magnitude(low), -MAX_EXPONENT), magnitude(Fraction(high)) + 1)
    digits = (1, 2, 5) if 3 * len(powers) <= _MOST_STOPS else (1,)
    return [x for power in powers for digit in digits if low <= (x := digit * Fraction(10) ** power) <= high]
