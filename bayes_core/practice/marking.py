"""Marking a learner's typed answer against the truth and the known slips."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeVar

from bayes_core.errors import Ambiguous, which_of
from bayes_core.messages import one_of
from bayes_core.parsing.conventions import boxed
from bayes_core.parsing.typed import as_given
from bayes_core.practice.interpretation import Interpretation, read_answer

Name = TypeVar("Name")
Verdict = Literal["right", "close", "wrong"]


class Mark(NamedTuple, Generic[Name]):
    verdict: Verdict
    value: Fraction | None
    read_as: str
    slips: tuple[Name, ...] = ()
    """Every slip that the answer matches."""
    exact: bool = False
    """Whether a close answer was a fraction or a sum, which has no last digit to blame."""


def mark(
    text: str, truth: Fraction | None, slips: Mapping[Name, Fraction | None], *, probability: bool = True
) -> Mark[Name]:
    """Of text in the one form. Raises `InputError` if it is no answer at all, or could be either of two."""
    sides = read_answer(text, probability=probability)
    # What comes last is the answer, unless it only says an earlier side roughly: 16/65 ≈ 1/4.
    side, ways = sides[-1]
    _ask_if_either(side, ways, truth, probability=probability)
    for way in ways:
        if way.fits(truth):
            return Mark("right", way.value, way.text)
    if any(way.approximates(truth) for way in ways):
        for way in (earlier[0] for _, earlier in sides[:-1] if earlier[0].fits(truth)):
            return Mark("right", way.value, way.text)
    if matched := tuple(name for name, value in slips.items() if any(way.fits(value) for way in ways)):
        used = [way for way in ways if any(way.fits(slips[name]) for name in matched)]
        return Mark("wrong", used[0].value, one_of(dict.fromkeys(way.text for way in used)), matched)
    for way in ways:
        if way.nears(truth):
            return Mark("close", way.value, way.text, exact=not way.step)
    return Mark("wrong", ways[0].value, ways[0].text)


def collide(one: Fraction | None, other: Fraction | None, *, probability: bool = True) -> bool:
    """Whether some typed answer would be accepted for both."""
    if not one or not other:
        return one == other
    scales = (1, 100, Fraction(1, 100)) if probability else (1,)
    return any(_round_alike(one, other * scale) for scale in scales)


def _ask_if_either(
    text: str, ways: list[Interpretation], truth: Fraction | None, *, probability: bool
) -> None:
    """A bare 0.62 is 62% by custom. Where the truth is about 1% or less, it could as well be 0.62%."""
    usual, other = ways[0], ways[-1]
    if (
        not (truth and usual.value and other.value)
        or other is usual
        or (probability and other.value > usual.value)
    ):
        return
    tiny = probability and truth <= Fraction(1, 100)
    if (tiny or other.nears(truth)) and not (usual.fits(truth) or usual.nears(truth)):
        first, second = (way.typed for way in ways)
        # A fourth decimal settles 1.234, which would only be asked about again.
        first = re.sub(r"\.[0-9]{3}$", r"\g<0>0", first)
        readings = boxed(first), boxed(second)
        raise Ambiguous(which_of(*readings), as_given(text), readings)


def _round_alike(one: Fraction, other: Fraction) -> bool:
    """Numbers that agree to many digits also agree to two or to three, so no more need trying."""
    low, high = sorted((one, other))
    if 4 * high > 5 * low:
        return False
    step = Fraction(1)
    while high >= 100 * step:
        step *= 10
    while high < 10 * step:
        step /= 10
    # From 0.095 on, both round up to 0.10, which has two digits too.
    return low >= 95 * step or any(
        (2 * low / unit + 1) // 2 == (2 * high / unit + 1) // 2 for unit in (step, step / 10)
    )
