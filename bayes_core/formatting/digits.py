"""Rounding half up from the exact value, in integers, so that every Python agrees."""

from fractions import Fraction


def rounded(value: Fraction, places: int) -> Fraction:
    return Fraction(units(value, places) * 10 ** max(-places, 0), 10 ** max(places, 0))


def units(value: Fraction, places: int) -> int:
    """value × 10^places, rounded."""
    top: int = value.numerator * 10 ** max(places, 0)
    bottom: int = value.denominator * 10 ** max(-places, 0)
    return (2 * top + bottom) // (2 * bottom)


def magnitude(value: Fraction) -> int:
    """floor(log₁₀ value), for values far past the range of a float."""
    top, bottom = value.numerator, value.denominator
    power = (top.bit_length() - bottom.bit_length() - 1) * 30103 // 100000 - 1
    while top * 10 ** max(-power - 1, 0) >= bottom * 10 ** max(power + 1, 0):
        power += 1
    return power


def fits(value: Fraction, places: int) -> bool:
    """Whether rounding to `places` decimals leaves the value as it is."""
    return not value.numerator * 10 ** max(places, 0) % (value.denominator * 10 ** max(-places, 0))


def exact_places(value: Fraction) -> int | None:
    """How many decimals hold the value exactly, if a reasonable number do."""
    if 10**80 % value.denominator:
        return None
    return next(places for places in range(81) if 10**places % value.denominator == 0)


def spelt(value: Fraction, places: int, *, grouped: bool = False, trim: bool = False) -> str:
    """With `places` decimals after a point; or, with `trim`, less their final zeros."""
    whole, part = divmod(units(abs(value), places), 10**places)
    text = "−" * bool(value < 0 and (whole or part)) + (f"{whole:,}" if grouped else str(whole))
    decimals = f"{part:0{places}}".rstrip("0" * trim) if places else ""
    return f"{text}.{decimals}" if decimals else text
