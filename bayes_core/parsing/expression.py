"""Small sums, worked out exactly. Their length, powers and results are bounded, so none takes long."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.errors import InputError

MAX_POWER = 100
_MOST_BITS = 1000


class ZeroOverZero(InputError):
    """No number, but to a question it can be the answer."""


class Term(NamedTuple):
    value: Fraction
    percent: bool = False


Token = Fraction | str
"""A number; or one of + - * / ^ % ( ), `in` or `of`."""


def evaluate(tokens: list[Token]) -> Fraction:
    """Raises `InputError` for a sum with no value, and `SyntaxError` if the tokens make no sum."""
    rest: list[Token] = ["", *reversed(tokens)]
    value = _ratio(rest)
    if rest != [""]:
        raise SyntaxError
    return value


def _take(rest: list[Token], *signs: str) -> str:
    return str(rest.pop()) if isinstance(rest[-1], str) and rest[-1] in signs else ""


def _ratio(rest: list[Token]) -> Fraction:
    """In words, the division comes last: 16 out of 16 + 49."""
    value = _sum(rest)
    return _divided(value, _sum(rest)) if _take(rest, "in", "of") else value


def _sum(rest: list[Token]) -> Fraction:
    value = _product(rest)
    while sign := _take(rest, "+", "-"):
        term = _product(rest)
        value = _bounded(value + term if sign == "+" else value - term)
    return value


def _product(rest: list[Token]) -> Fraction:
    value, percent = _power(rest)
    last = ""
    # 90% of 20 and ½ of 20 are products, where 9 of 20 is a share.
    while sign := _take(rest, "*", "/", *["of"] * (percent or 0 < value < 1)) or "*" * (rest[-1] == "("):
        if sign == last == "/" and rest[-1] != "(":
            raise InputError("Two divisions in a row can be read two ways. Add brackets.")
        factor, percent = _power(rest)
        value, last = _divided(value, factor) if sign == "/" else _bounded(value * factor), sign
    return value


def _power(rest: list[Token]) -> Term:
    base = _term(rest)
    if not _take(rest, "^"):
        return base
    power = _term(rest).value
    if power.denominator != 1 or abs(power) > MAX_POWER:
        raise InputError(f"A power must be a whole number from −{MAX_POWER} to {MAX_POWER}.")
    value = _bounded(base.value ** abs(int(power)))
    return Term(value if power >= 0 else _divided(Fraction(1), value))


def _term(rest: list[Token]) -> Term:
    sign = -1 if _take(rest, "+", "-") == "-" else 1
    if _take(rest, "("):
        value = _ratio(rest)
        if not _take(rest, ")"):
            raise InputError("A bracket is not closed.")
    elif isinstance(token := rest.pop(), Fraction):
        value = token
    else:
        raise SyntaxError
    return Term(sign * value / 100, percent=True) if _take(rest, "%") else Term(sign * value)


def _divided(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise (InputError if top else ZeroOverZero)("A fraction cannot have 0 below the line.")
    return _bounded(top / bottom)


def _bounded(value: Fraction) -> Fraction:
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
        raise InputError("This has too many digits to keep exactly.")
    return value
