"""Arithmetic on labs' values, for the build and for the live numbers in the text."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from bayes_core.errors import InputError, quoted
from bayes_core.formatting import (
    Formatted,
    OneIn,
    brief,
    count,
    formatted,
    is_undefined,
    local,
    marked,
    no_value,
    number,
    one_in,
    percent,
    rate,
)
from bayes_core.formatting.digits import magnitude, rounded
from bayes_core.formatting.links import UNDEFINED
from bayes_core.labs.fields import SMALL
from bayes_core.labs.lab import HIDDEN, Lab, Value
from bayes_core.parsing.expression import Token, bits, evaluate, operate

MOST_POWER = 10**6
# A million digits; and 20,000 for the shorter of two numbers, since a sum costs the product of their lengths.
_MOST_BITS, _MOST_SHORTER_BITS = 3_321_929, 66_439
_SHOWN_BITS, _KEPT_DIGITS = 3322, 60
GONE = "–"

Unit = Literal["share", "amount", "bare", "undefined"]
Part = Value | Fraction | str
"""A value, a bare number, or one of + - * / ^ ( )."""

_SHOWN: dict[str, Callable[[Fraction], Formatted]] = {
    "as percent": lambda value: marked(brief(value)),
    "as count": count,
    "as number": number,
    "as 1 in N": one_in,
}
_WHOLE: dict[str, Callable[[Fraction], Fraction | int]] = {
    "rounded": lambda value: rounded(value, 0),
    "rounded up": ceil,
    "rounded down": floor,
}
FORMS = (*_SHOWN, *_WHOLE)


class _Quantity(Fraction):
    """A number that knows what it measures, so that a result can be shown in a form that suits it."""

    __slots__ = ("unit",)
    unit: Unit


def work_out(parts: Sequence[Part], form: str = "") -> tuple[Value, str]:
    """The result, and the form that it took. Raises `InputError` and `SyntaxError`, as `evaluate` does."""
    tokens: list[Token] = [_measured(part) if isinstance(part, Value) else part for part in parts]
    result = evaluate(tokens, _operate)
    exact, unit = Fraction(result), _unit(result)
    answer = any(part.answer for part in parts if isinstance(part, Value))
    if unit == "undefined":
        return Value("", no_value(), None, answer), form
    if exact and abs(exact.numerator.bit_length() - exact.denominator.bit_length()) > _SHOWN_BITS:
        raise InputError("A result must lie between 10⁻¹⁰⁰⁰ and 10¹⁰⁰⁰ in size, or be 0.")
    if form in _WHOLE:
        whole = Fraction(_WHOLE[form](exact))
        text = _signed(whole, count)
        # The author asked for this number, so it has no mark; but no formula may call it equal.
        return Value("", formatted(text.digits, rounded=whole != exact, text=text), whole, answer), form
    values = [part for part in parts if isinstance(part, Value)]
    rare = any(isinstance(value.exact, OneIn) for value in values)
    if not form and rare and 0 < exact <= SMALL and all(_measured(x).unit == "share" for x in values):
        form = "as 1 in N"
    form = form or ("as percent" if unit == "share" and abs(exact) <= 1 else "as count")
    if form == "as 1 in N" and not 0 <= exact <= 1:
        raise InputError("Only a probability can be shown as 1 in N.")
    return Value("", _signed(shortened(exact), _SHOWN[form]), exact, answer), form


def shortened(value: Fraction) -> Fraction:
    """Short enough for Python to print. It rounds as `value` does: its last digit stands for the rest."""
    if bits(value) <= _SHOWN_BITS:
        return value
    step = Fraction(10) ** (magnitude(abs(value)) - _KEPT_DIGITS)
    return (value // step + Fraction(1, 2)) * step


def live_name(parts: Sequence[Part], form: str) -> str:
    """What the page asks a lab for, to follow this sum. Each value's `label` must be its name."""
    spelt = ([part.label] if isinstance(part, Value) and part.label else _spelt(part) for part in parts)
    return json.dumps([form, *spelt], separators=(",", ":"))


def follow(lab: Lab, names: Sequence[str]) -> dict[str, str]:
    """Values, and sums by their `live_name`, as the reader may see them now."""
    shown = lab.shown() if names else {}
    # A table's row can be removed from under a sentence that follows it.
    return {name: _sum_now(lab, name) if name[0] == "[" else shown.get(name, GONE) for name in names}


def as_number(value: Value) -> Fraction | None:
    """None if it is undefined. Raises `InputError` for a value that is words."""
    if value.exact is None and not is_undefined(value.text) and value.text != UNDEFINED:
        raise InputError(f"This value is {quoted(value.text)}, which is not a number.")
    return value.exact


def _sum_now(lab: Lab, name: str) -> str:
    form, *spelt = json.loads(name)
    values = lab.values()
    with suppress(InputError, KeyError):
        parts = [values[part[0]] if isinstance(part, list) else _read(part) for part in spelt]
        if not lab.reveal and any(part.answer for part in parts if isinstance(part, Value)):
            return HIDDEN
        return work_out(parts, form)[0].text
    return GONE


def _spelt(part: Part) -> str:
    exact = part.exact if isinstance(part, Value) else part
    return UNDEFINED if exact is None else str(exact)


def _read(text: str) -> Part:
    return Value("", no_value()) if text == UNDEFINED else Fraction(text) if text[0].isdigit() else text


def _measured(value: Value) -> _Quantity:
    if (exact := as_number(value)) is None:
        return _quantity(Fraction(1), "undefined")
    share = 0 <= exact <= 1 and value.text in (percent(exact), rate(exact), one_in(exact))
    return _quantity(exact, "share" if share else "amount")


def _quantity(value: Fraction, unit: Unit) -> _Quantity:
    quantity = _Quantity(value)
    quantity.unit = unit
    return quantity


def _unit(value: Fraction) -> Unit:
    return value.unit if isinstance(value, _Quantity) else "bare"


def _operate(left: Fraction, sign: str, right: Fraction) -> Fraction:
    divides_by_zero = (sign == "/" and not right) or (sign == "^" and not left and right < 0)
    if divides_by_zero or "undefined" in (_unit(left), _unit(right)):
        return _quantity(Fraction(1), "undefined")
    if sign == "^":
        too_long = abs(right) <= MOST_POWER and (bits(left) - 1) * abs(right) > _MOST_BITS
    else:
        too_long = min(bits(left), bits(right)) > _MOST_SHORTER_BITS
    if too_long or bits(value := operate(left, sign, right, MOST_POWER)) > _MOST_BITS:
        raise InputError(
            "This has too many digits to work out exactly. A step can give up to 1,000,000, "
            "and only one of its two numbers can have more than 20,000."
        )
    return _quantity(value, _unit_of(left, sign, right))


def _unit_of(left: Fraction, sign: str, right: Fraction) -> Unit:
    units = _unit(left), _unit(right)
    if sign == "^":
        return units[0]
    if sign == "/":
        return "amount" if units in (("amount", "bare"), ("amount", "share"), ("bare", "share")) else "share"
    # 1,000 × a share is so many things.
    if "amount" in units or (sign == "*" and max(left, right) > 1 and "bare" in units):
        return "amount"
    return "share" if "share" in units else "bare"


def _signed(value: Fraction, show: Callable[[Fraction], Formatted]) -> Formatted:
    size = show(abs(value))
    return formatted(local("−") + size.digits, rounded=size.rounded) if value < 0 else size
