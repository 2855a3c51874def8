"""How many things to count, so that probabilities can be told as counts."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from bayes_core.parsing import MAX_COUNT

_ROUND: list[int] = [10**power for power in range(2, 13)]
_PICTURABLE = 100_000


def whole_cohort(shares: Iterable[Fraction], preferred: int = 0) -> int | None:
    """A size of which every share is a whole number: `preferred`, a power of ten, or else the least.

    None if even the least is past the limit on counts.
    """
    least = lcm(*(share.denominator for share in shares))
    sizes = (preferred, *_ROUND, least)
    return next((size for size in sizes if 0 < size <= MAX_COUNT and size % least == 0), None)


def round_cohort(shares: Iterable[Fraction]) -> int:
    """The least power of ten that gives whole numbers and is easy to picture, or that gives ten of each."""
    present = [share for share in shares if share]
    for size in _ROUND:
        counts = [size * share for share in present]
        if all(count.denominator == 1 for count in counts) or (size >= _PICTURABLE and min(counts) >= 10):
            return size
    return _ROUND[-1]
