"""Which typed percentages Moodle takes for the right answer, and which for each slip."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from bayes_core.formatting.digits import magnitude, rounded, spelt
from bayes_core.parsing.conventions import conventions
from bayes_core.practice.told import ToldSlip

Matched = list[ToldSlip | None]
"""None stands for the right answer given as a proportion."""


class Range(NamedTuple):
    """Of percentages, with both ends included."""

    low: Fraction
    high: Fraction

    @property
    def centre(self) -> Fraction:
        return (self.low + self.high) / 2

    @property
    def tolerance(self) -> Fraction:
        return (self.high - self.low) / 2

    def holds(self, value: Fraction) -> bool:
        return self.low <= value <= self.high


def right_ranges(answer: Fraction, slips: Sequence[ToldSlip]) -> list[Range]:
    """One unit in the third digit each way, but at most half way to a slip. Then any rounding outside it."""
    value = 100 * answer
    centre = _digits(value, 4)
    rivals = (_digits(100 * each, n) for slip in slips for each in slip.values for n in (3, 4))
    tolerance = min([_unit(value), *(abs(rival - centre) / 2 for rival in rivals)])
    main = Range(centre - tolerance, centre + tolerance)
    roundings = dict.fromkeys(_digits(value, n) for n in (3, 2))
    return [main, *(Range(each, each) for each in roundings if not main.holds(each))]


def wrong_ranges(answer: Fraction, slips: Sequence[ToldSlip]) -> list[tuple[Range, Matched]]:
    """Moodle tells of the first match only, so each range names every slip that reaches into it.

    Single numbers come first: 100 may be a slip's own value, and another's rounding.
    """
    right = right_ranges(answer, slips)
    each: list[tuple[Range, ToldSlip | None]] = [(_around(answer, right), None)]
    for slip in slips:
        each += [(_around(100 * value, right), slip) for value in slip.values]
        if slip.floor:
            each.append((Range(100 * slip.floor, Fraction(100)), slip))
    # A single number is no reason to name its slip for the whole of a range round it.
    wide = [(span, slip) for span, slip in each if span.tolerance]
    single = dict.fromkeys(span for span, _slip in each if not span.tolerance)
    return [
        *((span, _reaching(span, each)) for span in single),
        *((span, _reaching(span, wide)) for span in _merged([span for span, _slip in wide])),
    ]


def for_moodle(text: str) -> str:
    """With a decimal comma, if the language has one. Moodle reads no digits but 0 to 9."""
    return text.replace(".", ",") if conventions().decimal == "," else text


def spellings(slips: Sequence[ToldSlip]) -> dict[str, list[ToldSlip]]:
    """For a question that compares text, in which * stands for any further characters."""
    found: dict[str, list[ToldSlip]] = {}
    for slip in slips:
        texts = [text for value in slip.values for text in _spelt(100 * value)]
        for text in dict.fromkeys([*map(for_moodle, texts), *texts]):
            found.setdefault(text, []).append(slip)
    return found


def _spelt(value: Fraction) -> Iterator[str]:
    unit = _unit(value) if value else Fraction(1, 100)
    places = max(-magnitude(unit), 0)
    if places:  # A longer number starts with the digits as they are before rounding.
        yield from (f"{spelt(each, places)}*" for each in (value, value // unit * unit))
    if (short := spelt(value, places, trim=True)) != spelt(value, places) or not places:
        yield from (short, f"{short}%", f"{short} %")


def _around(value: Fraction, right: Sequence[Range]) -> Range:
    """Where a wrong percentage may land when it is rounded. It stops half way to any right one."""
    roundings = _digits(value, 3), _digits(value, 4)
    if roundings[0] == value:
        return Range(value, value)
    low, high = roundings[1] - _unit(value), roundings[1] + _unit(value)
    for span in right:
        if span.high < value:
            low = max(low, (span.high + min(roundings)) / 2)
        else:
            high = min(high, (span.low + max(roundings)) / 2)
    return Range(low, high)


def _reaching(span: Range, ranges: Sequence[tuple[Range, ToldSlip | None]]) -> Matched:
    return list(dict.fromkeys(slip for (low, high), slip in ranges if low <= span.high and span.low <= high))


def _merged(ranges: Sequence[Range]) -> list[Range]:
    merged: list[Range] = []
    for span in sorted(ranges):
        if merged and span.low <= merged[-1].high:
            merged[-1] = Range(merged[-1].low, max(merged[-1].high, span.high))
        else:
            merged.append(span)
    return merged


def _unit(value: Fraction) -> Fraction:
    """Of the third significant digit."""
    return Fraction(10) ** (magnitude(value) - 2)


def _digits(value: Fraction, digits: int) -> Fraction:
    return rounded(value, digits - 1 - magnitude(value)) if value else value
