"""Shares of a whole: changing one, or mending their sum, so that they add up to exactly 1."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bayes_core.formatting.digits import rounded
from bayes_core.parsing import MAX_EXPONENT

_SIMPLE = 12
"""A fraction with no larger a denominator, such as 1/6, reads better than its decimals."""


def rescaled(weights: Sequence[Fraction], whole: Fraction = Fraction(1)) -> list[Fraction]:
    """`whole`, divided in proportion to the weights; or equally, if they are all 0."""
    total = sum(weights)
    return [whole * weight / total if total else whole / len(weights) for weight in weights]


def tidied(shares: Sequence[Fraction]) -> list[Fraction]:
    """Short decimals with the same sum. The largest takes up the rounding, and no share becomes 0."""
    if all(share.denominator <= _SIMPLE for share in shares):
        return list(shares)
    short = [_short(share) for share in shares]
    short[shares.index(max(shares))] += sum(shares) - sum(short)
    return short


def with_fixed(shares: Sequence[Fraction], fixed: Mapping[int, Fraction]) -> list[Fraction] | None:
    """Some shares are set, and the others divide the rest in the proportions that they had, if they can."""
    free, rest = [row for row in range(len(shares)) if row not in fixed], 1 - sum(fixed.values(), Fraction(0))
    if rest < 0 or (rest and not free):
        return None
    new = {**dict(zip(free, tidied(rescaled([shares[row] for row in free], rest)), strict=True)), **fixed}
    return [new[row] for row in range(len(shares))]


def _short(share: Fraction) -> Fraction:
    """Rounded as a percentage is shown: to two decimals, or to three digits if that is finer."""
    if not share:
        return share
    places = 4
    while places < MAX_EXPONENT and share * 10**places < 100:
        places += 1
    return max(rounded(share, places), Fraction(1, 10**places))
