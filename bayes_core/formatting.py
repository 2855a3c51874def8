"""The one formatter. It rounds half up from the exact value, in integers, so every Python agrees."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from bayes_core.parsing import MAX_EXPONENT, MAX_LENGTH

UNDEFINED = "undefined"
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


def formatted(digits: str, *, rounded: bool, text: str = "", floor: str = "") -> Formatted:
    """Unless its `text` is given, it is marked with ≈ if it is rounded."""
    result = Formatted(text or (f">{floor}" if floor else ABOUT * rounded + digits))
    result.digits, result.rounded, result.floor = digits, rounded, floor
    return result


_NO_VALUE = formatted(UNDEFINED, rounded=False)


def percent(probability: Fraction | None) -> Formatted:
    """A result: 15.38%, 0.106%, >99.99%, 1.23×10⁻⁵%. Only exact 0 and 1 show as 0% and 100%."""
    if probability is None:
        return _NO_VALUE
    value = probability * 100
    if probability in (0, 1):
        return formatted(f"{value}%", rounded=False)
    if value < 100 and _units(value, 2) == 100_00:
        nines = _nines(probability, 100)
        return formatted(f"{nines.digits}%", rounded=nines.rounded, floor="99.99%")
    shown = decimals(value, 2) if value >= 1 else _significant(value, 3, trim=False)
    return formatted(f"{shown.digits}%", rounded=shown.rounded, text=f"{shown.digits}%")


def marked(result: Formatted) -> Formatted:
    """With ≈ if it is rounded, as a percentage must be where the reader is to add or multiply it."""
    return formatted(result.digits, rounded=result.rounded, floor=result.floor)


def rate(probability: Fraction) -> Formatted:
    """An input, with no padding: 1%, 0.5%, ≈33.33%."""
    value = probability * 100
    if _places(value) is not None and len(text := exact(value)) <= 12:
        return formatted(f"{text}%", rounded=False)
    result = percent(probability)
    if result == "100.00%":  # Only a sum of shares gets here.
        return formatted(result, rounded=True, text="just over 100%")
    return marked(result)


def count(value: Fraction | int) -> Formatted:
    """An expected count: 9,405, 259.875, ≈33.33. A real group never shows as 0."""
    if value.denominator == 1 and value >= 0:
        return formatted(f"{value.numerator:,}", rounded=False)
    value = Fraction(value)
    if 0 < value < 1:
        return number(value, 3, exact_to=3)
    places = _places(value)
    if places is None or places > (3 if value < 10**6 else 0):
        places = 2 if value < 1000 else 0
    return decimals(value, places)


@lru_cache(maxsize=256)
def number(value: Fraction | None, digits: int = 4, *, exact_to: int = 5, trim: bool = False) -> Formatted:
    """A probability in an equation, or a ratio: whole if `exact_to` digits hold it, else ≈ `digits`.

    With `trim`, a rounded number loses its final zeros too.
    """
    if value is None:
        return _NO_VALUE
    if not value:
        return formatted("0", rounded=False)
    if value < 0:
        size = number(-value, digits, exact_to=exact_to, trim=trim)
        return formatted(f"−{size.digits}", rounded=size.rounded)
    if _fits(value, exact_to - 1 - magnitude(value)):
        return _significant(value, exact_to, trim=True)
    if value < 1 and _units(value, digits) == 10**digits:
        nines = _nines(value, 1)
        return formatted(nines.digits, rounded=nines.rounded, floor="0." + "9" * digits)
    return _significant(value, digits, trim=trim)


def rough(value: Fraction) -> Formatted:
    """A count in little room: 81, ≈24.8, ≈9.41×10¹¹."""
    return _significant(value, 3, trim=True, below=10**6) if value >= 1 else count(value)


def power_of_ten(power: int) -> str:
    return f"10{str(power).translate(_SUPERSCRIPT)}"


def decimals(value: Fraction, places: int) -> Formatted:
    """`fixed`, marked if it is rounded."""
    return formatted(fixed(value, places), rounded=not _fits(value, places))


def subtrahend(value: Fraction) -> Formatted:
    """For 1 − value: with digits enough that the difference keeps four of its own."""
    if not Fraction(9, 10) < value < 1:
        return number(value)
    places = 3 - magnitude(1 - value)
    if _fits(value, places + 1):
        return formatted(fixed(value, places + 1).rstrip("0"), rounded=False)
    return decimals(value, places)


def relation(left_rounded: bool, right: Formatted) -> tuple[str, str]:
    """The sign between two sides of a line, and the digits of the right one.

    A line with any rounded term is no equality. Nor need a rounded side be above what its value is above.
    """
    if right.floor and right.rounded and not left_rounded:
        return ">", right.floor
    return ABOUT if left_rounded or right.rounded else "=", right.digits


def line(*sides: str | Sequence[str]) -> str:
    """Working in plain text: `line([count(16), "/", count(65)], rate(x))` is 16/65 ≈ 24.62%."""
    whole = [side if isinstance(side, Formatted) else _side(side) for side in sides]
    steps = ("\xa0".join(relation(left.rounded, right)) for left, right in pairwise(whole))
    return " ".join((whole[0].digits, *steps))


def agreeing(amount: Fraction | int, one: str, many: str = "") -> str:
    """The form of a noun or a verb that goes with a count. Unless it is given, `many` adds an s."""
    return one if amount == 1 else many or f"{one}s"


def counted(amount: Fraction | int, one: str, many: str = "") -> str:
    """1 alarm, 0.5 alarms, 2 batches."""
    return f"{count(amount)} {agreeing(amount, one, many)}"


def fixed(value: Fraction, places: int) -> str:
    """Exactly `places` decimals, with thousands separated."""
    whole, part = divmod(_units(abs(value), places), 10**places)
    sign = "−" if value < 0 and (whole or part) else ""
    return f"{sign}{whole:,}.{part:0{places}}" if places else f"{sign}{whole:,}"


@lru_cache(maxsize=256)
def exact(value: Fraction, *, probability: bool = False) -> str:
    """Text that the grammar reads back as this very value: 0.2, 1/3, 1e-30."""
    forms = _decimal_forms(value)
    if probability:
        forms += [f"{form}%" for form in _decimal_forms(value * 100)]
    fitting = (form for form in forms if len(form.removesuffix("%")) <= MAX_LENGTH)
    return next(fitting, f"{value.numerator}/{value.denominator}")


def rounded(value: Fraction, places: int) -> Fraction:
    return Fraction(_units(value, places) * 10 ** max(-places, 0), 10 ** max(places, 0))


def magnitude(value: Fraction) -> int:
    """floor(log₁₀ value), for values far past the range of a float."""
    top, bottom = value.numerator, value.denominator
    power = (top.bit_length() - bottom.bit_length() - 1) * 30103 // 100000 - 1
    while top * 10 ** max(-power - 1, 0) >= bottom * 10 ** max(power + 1, 0):
        power += 1
    return power


def _side(parts: str | Sequence[str]) -> Formatted:
    """Numbers, and the signs between them."""
    numbers = [part if isinstance(part, Formatted) else formatted(part, rounded=False) for part in parts]
    return formatted("".join(part.digits for part in numbers), rounded=any(part.rounded for part in numbers))


def _nines(value: Fraction, scale: int) -> Formatted:
    """`scale` times a value just under 1, as far as two digits past its nines. It never reaches `scale`."""
    places = min(1 - magnitude(1 - value), _MOST_NINES)
    near = Fraction(min(_units(value, places), 10**places - 1), 10**places)
    return formatted(fixed(near * scale, places).rstrip("0"), rounded=near != value)


def _fits(value: Fraction, places: int) -> bool:
    """Whether rounding to `places` decimals leaves the value as it is."""
    return not value.numerator * 10 ** max(places, 0) % (value.denominator * 10 ** max(-places, 0))


def _units(value: Fraction, places: int) -> int:
    """value × 10^places, rounded half up."""
    top: int = value.numerator * 10 ** max(places, 0)
    bottom: int = value.denominator * 10 ** max(-places, 0)
    return (2 * top + bottom) // (2 * bottom)


def _decimal_forms(value: Fraction) -> list[str]:
    places = _places(value)
    if places is None:
        return []
    plain = fixed(value, places).replace(",", "")
    if places == 0:
        return [plain]
    shift = min(max(-magnitude(value), 0), MAX_EXPONENT)
    scientific = f"{fixed(value * 10**shift, places - shift)}e-{shift}".replace(",", "")
    return [scientific, plain] if shift > 6 else [plain, scientific]


def _places(value: Fraction) -> int | None:
    """How many decimals hold the value exactly, if a reasonable number do."""
    if 10**80 % value.denominator:
        return None
    return next(places for places in range(81) if 10**places % value.denominator == 0)


def _significant(value: Fraction, digits: int, *, trim: bool, below: int = 10**13) -> Formatted:
    scientific = not Fraction(1, 10**4) <= value < below
    places = digits - 1 - magnitude(value)
    near = rounded(value, places if scientific else max(places, 0))
    power = magnitude(near)
    if scientific:
        text = fixed(near / Fraction(10) ** power, digits - 1)
    else:
        text = fixed(near, max(digits - 1 - power, 0))
    if trim and "." in text:
        text = text.rstrip("0").rstrip(".")
    return formatted(f"{text}×{power_of_ten(power)}" if scientific else text, rounded=near != value)
