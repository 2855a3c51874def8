"""Numbers as links, Markdown and exports hold them. This form is the same in every language."""

from fractions import Fraction
from functools import lru_cache

from bayes_core.formatting.digits import exact_places, magnitude, spelt
from bayes_core.parsing import MAX_EXPONENT, MAX_LENGTH

UNDEFINED = "undefined"


@lru_cache(maxsize=256)
def exact(value: Fraction, *, probability: bool = False) -> str:
    """Text that the grammar reads back as this very value: 0.2, 1/3, 1e-30."""
    forms = [(form, "") for form in _decimal_forms(value)]
    if probability:
        forms += [(form, "%") for form in _decimal_forms(value * 100)]
    fitting = (form + sign for form, sign in forms if len(form) <= MAX_LENGTH)
    return next(fitting, f"{value.numerator}/{value.denominator}")


def _decimal_forms(value: Fraction) -> list[str]:
    if not (places := exact_places(value)):
        return [] if places is None else [spelt(value, 0)]
    shift = min(max(-magnitude(value), 0), MAX_EXPONENT)
    plain, scientific = spelt(value, places), f"{spelt(value * 10**shift, places - shift)}e-{shift}"
    return [scientific, plain] if shift > 6 else [plain, scientific]
