"""The one formatter: numbers as a reader sees them. `links` has their form in links."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from bayes_core.formatting.digits import exact_places, fits, magnitude, rounded, spelt, units
from bayes_core.formatting.links import exact
from bayes_core.messages import _, per_language
from bayes_core.parsing.conventions import local as local
from bayes_core.parsing.conventions import percentage as percentage

ABOUT = "≈"

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_NINES = 8


class Formatted(str):
    """A number's text, which knows how it may be used in a line of working."""

    digits: str
    """What stands in a line of working, where the relation carries any ≈ or >."""
    rounded: bool
    """Whether `digits` differ from the value."""
    floor: str
    """For a value too near 1 to round, what it is said to be above. Otherwise empty."""
    defined = True
    scientific = False


class OneIn(Fraction):
    """A rate that is told as “1 in 800”. Whatever is worked out from it is a plain `Fraction` again."""

    __slots__ = ()


def formatted(digits: str, *, rounded: bool, text: str = "", floor: str = "") -> Formatted:
    """Unless its `text` is given, it is marked with ≈ if it is rounded."""
    result = Formatted(text or (f">{floor}" if floor else ABOUT * rounded + digits))
    result.digits, result.rounded, result.floor = digits, rounded, floor
    return result


def no_value() -> Formatted:
    result = formatted(_("undefined"), rounded=False)
    result.defined = False
    return result


def is_undefined(text: str) -> bool:
    return isinstance(text, Formatted) and not text.defined


@per_language(maxsize=256)
def percent(probability: Fraction | None) -> Formatted:
    """A result: 15.38%, 0.106%, >99.99%, 1.23×10⁻⁵%. Only exact 0 and 1 show as 0% and 100%."""
    if probability is None:
        return no_value()
    value = probability * 100
    if probability in (0, 1):
        return formatted(percentage(local(str(value))), rounded=False)
    if value < 100 and units(value, 2) == 100_00:
        nines = _nines(probability, 100)
        return formatted(percentage(nines.digits), rounded=nines.rounded, floor=percentage(local("99.99")))
    shown = decimals(value, 2) if value >= 1 else _significant(value, 3, trim=False)
    return formatted(text := percentage(shown.digits), rounded=shown.rounded, text=text)


def marked(result: Formatted) -> Formatted:
    """With ≈ if it is rounded, as a percentage must be where the reader is to add or multiply it."""
    return formatted(result.digits, rounded=result.rounded, floor=result.floor) if result.defined else result


@per_language(maxsize=256)
def rate(probability: Fraction) -> Formatted:
    """An input, with no padding: 1%, 0.5%, ≈33.33%; or 1 in 800."""
    if isinstance(probability, OneIn) and 0 < 2 * probability <= 1:
        return one_in(probability)
    value = probability * 100
    if exact_places(value) is not None and len(text := exact(value)) <= 12:
        return formatted(percentage(local(text)), rounded=False)
    result = percent(probability)
    if value > 100 and units(value, 2) == 100_00:  # Only a sum of shares gets here.
        return formatted(result, rounded=True, text=_("just over {percentage}", percentage=rate(Fraction(1))))
    return marked(result)


@per_language(maxsize=256)
def brief(probability: Fraction) -> Formatted:
    """As `rate` gives it, if that is short."""
    value = probability * 100
    short = fits(value, 3) and len(spelt(value, 3, trim=True)) <= 5
    return (
        rate(probability)
        if short or (isinstance(probability, OneIn) and value <= 50)
        else percent(probability)
    )


def one_in(probability: Fraction | None) -> Formatted:
    """1 in 800, 3 in 1,000, ≈1 in 81. Nothing is one in anything, so 0 stays 0%."""
    if not probability:
        return percent(probability)
    some, whole = probability.numerator, count(probability.denominator)
    if some > 99 or (some > 9 and probability < Fraction(1, 100)) or probability.denominator >= 10**13:
        if probability > Fraction(1, 2):
            return marked(percent(probability))
        some, whole = 1, number(1 / probability, 3, exact_to=3, trim=True)
    return formatted(_("{some} in {whole}", some=some, whole=whole.digits), rounded=whole.rounded)


@per_language(maxsize=256)
def count(value: Fraction | int) -> Formatted:
    """An expected count: 9,405, 259.875, ≈33.33. A real group never shows as 0."""
    if value.denominator == 1 and value >= 0:
        return formatted(local(f"{value.numerator:,}"), rounded=False)
    value = Fraction(value)
    if 0 < value < 1:
        return number(value, 3, exact_to=3)
    places = exact_places(value)
    if places is None or places > (3 if value < 10**6 else 0):
        places = 2 if value < 1000 else 0
    return decimals(value, places)


@per_language(maxsize=256)
def number(value: Fraction | None, digits: int = 4, *, exact_to: int = 5, trim: bool = False) -> Formatted:
    """A probability in an equation, or a ratio: whole if `exact_to` digits hold it, else ≈ `digits`.

    With `trim`, a rounded number loses its final zeros too.
    """
    if value is None:
        return no_value()
    if not value:
        return formatted(local("0"), rounded=False)
    if value < 0:
        size = number(-value, digits, exact_to=exact_to, trim=trim)
        return formatted(local("−") + size.digits, rounded=size.rounded)
    if fits(value, exact_to - 1 - magnitude(value)):
        return _significant(value, exact_to, trim=True)
    if value < 1 and units(value, digits) == 10**digits:
        nines = _nines(value, 1)
        return formatted(nines.digits, rounded=nines.rounded, floor=local("0." + "9" * digits))
    return _significant(value, digits, trim=trim)


def rough(value: Fraction) -> Formatted:
    """A count in little room: 81, ≈24.8, ≈9.41×10¹¹."""
    return _significant(value, 3, trim=True, below=10**6) if value >= 1 else count(value)


def power_of_ten(power: int) -> str:
    return local("10") + str(power).translate(_SUPERSCRIPT)


def scientific(value: Fraction, digits: int, *, times: int = 0, trim: bool = False) -> str:
    """value × 10^times, as 1.15×10⁻⁴²."""
    near = rounded(value, digits - 1 - magnitude(value))
    power = magnitude(near)
    return f"{fixed(near / Fraction(10) ** power, digits - 1, trim=trim)}×{power_of_ten(power + times)}"


def decimals(value: Fraction, places: int) -> Formatted:
    """`fixed`, marked if it is rounded."""
    return formatted(fixed(value, places), rounded=not fits(value, places))


def subtrahend(value: Fraction) -> Formatted:
    """For 1 − value: with digits enough that the difference keeps four of its own."""
    if not Fraction(9, 10) < value < 1:
        return number(value)
    places = 3 - magnitude(1 - value)
    if fits(value, places + 1):
        return formatted(fixed(value, places + 1, trim=True), rounded=False)
    return decimals(value, places)


def relation(left_rounded: bool, right: Formatted) -> tuple[str, str]:
    """The sign between two sides of a line, and the digits of the right one.

    A line with any rounded term is no equality. Nor need a rounded side be above what its value is above.
    """
    if right.floor and right.rounded and not left_rounded:
        return ">", right.floor
    return ABOUT if left_rounded or right.rounded else "=", right.digits


def line(*sides: str | Sequence[str], space: str = " ") -> str:
    """Working in plain text: `line([count(16), "/", count(65)], rate(x))` is 16/65 ≈ 24.62%."""
    whole = [side if isinstance(side, Formatted) else _side(side) for side in sides]
    steps = ("\xa0".join(relation(left.rounded, right)) for left, right in pairwise(whole))
    return space.join((whole[0].digits, *steps))


def fixed(value: Fraction, places: int, *, trim: bool = False) -> str:
    """Exactly `places` decimals, with thousands separated."""
    return local(spelt(value, places, grouped=True, trim=trim))


def _side(parts: str | Sequence[str]) -> Formatted:
    """Numbers, and the signs between them."""
    numbers = [part if isinstance(part, Formatted) else formatted(part, rounded=False) for part in parts]
    return formatted("".join(part.digits for part in numbers), rounded=any(part.rounded for part in numbers))


def _nines(value: Fraction, scale: int) -> Formatted:
    """`scale` times a value just under 1, as far as two digits past its nines. It never reaches `scale`."""
    places = min(1 - magnitude(1 - value), _MOST_NINES)
    near = Fraction(min(units(value, places), 10**places - 1), 10**places)
    return formatted(fixed(near * scale, places, trim=True), rounded=near != value)


def _significant(value: Fraction, digits: int, *, trim: bool, below: int = 10**13) -> Formatted:
    places = digits - 1 - magnitude(value)
    if Fraction(1, 10**4) <= value < below:
        near = rounded(value, max(places, 0))
        return formatted(fixed(near, max(digits - 1 - magnitude(near), 0), trim=trim), rounded=near != value)
    result = formatted(scientific(value, digits, trim=trim), rounded=rounded(value, places) != value)
    result.scientific = True
    return result
