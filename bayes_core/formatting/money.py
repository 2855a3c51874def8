"""Costs, in any one unit."""

from collections.abc import Iterable
from fractions import Fraction

from bayes_core.formatting import Formatted, decimals, number
from bayes_core.formatting.digits import magnitude, rounded


def money(amount: Fraction | None, more: int = 0) -> Formatted:
    """16,700, 76.50, ≈76.92, 0.0045, or with `more` digits. A real cost never shows as 0."""
    if amount is None or not Fraction(1, 10) <= amount < 10**13:
        return number(amount, 3 + more, exact_to=3 + more)
    most = _places(amount, more)
    return decimals(amount, next((n for n in (0, *range(2, most)) if rounded(amount, n) == amount), most))


def told_apart(amounts: Iterable[Fraction]) -> dict[Fraction, Formatted]:
    """Costs that are compared, with as many digits as it takes for those that differ to look different."""
    distinct, more = set(amounts), 0
    while len({rounded(amount, _places(amount, more)) for amount in distinct}) < len(distinct):
        more += 1
    return {amount: money(amount, more) for amount in distinct}


def _places(amount: Fraction, more: int) -> int:
    """The decimals that `money` rounds to."""
    if amount and not Fraction(1, 10) <= amount < 10**13:
        return 2 + more - magnitude(amount)
    return 0 if amount >= 10**9 and not more else 2 + more
