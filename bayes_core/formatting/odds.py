"""Odds and ratios, each given as its two terms."""

from fractions import Fraction

from bayes_core.formatting import Formatted, formatted, no_value, number
from bayes_core.formatting.digits import rounded
from bayes_core.messages import _

Terms = tuple[Fraction, Fraction]


def terms(odds: Terms) -> list[Formatted]:
    """With no final zeros, since 1 : 5.000 reads as thousands."""
    return [number(term, trim=True) for term in odds]


def odds_text(odds: Terms) -> str:
    """1 : 199, ≈1 : 10.15, 1 : 0 or undefined."""
    if not any(odds):
        return no_value()
    top, bottom = terms(odds)
    return formatted(f"{top.digits}\xa0:\xa0{bottom.digits}", rounded=top.rounded or bottom.rounded)


def ratio_text(ratio: Terms) -> str:
    """19.6, ≈0.0211, 0, infinite or undefined. Only an exact 1 shows as 1."""
    top, bottom = ratio
    if not bottom:
        return _("infinite") if top else no_value()
    text = number(top / bottom, 3)
    return _("just over 1") if top > bottom and text.rounded and rounded(top / bottom, 2) == 1 else text
