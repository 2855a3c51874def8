"""Small sums, worked out exactly. Their length, powers and results are bounded, so none takes long."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from bayes_core.errors import InputError
from bayes_core.messages import _
from bayes_core.parsing.conventions import local

MAX_POWER = 100
_MOST_BITS = 1000


class ZeroOverZero(InputError):
    """No number, but to a question it can be the answer."""


class Term(NamedTuple):
    value: Fraction
    percent: bool = False


Token = Fraction | str
"""A number; or one of + - * / ^ % ( ), `in` or `of`."""

Operation = Callable[[Fraction, str, Fraction], Fraction]
"""Two numbers, and one of + - * / ^ between them."""


def operate(left: Fraction, sign: str, right: Fraction, most_power: int = MAX_POWER) -> Fraction:
    if sign == "^":
        if right.denominator != 1 or abs(right) > most_power:
            raise InputError(
                _("A power must be a whole number from −{most} to {most}.", most=local(f"{most_power:,}"))
            )
        return left ** int(right) if right >= 0 else operate(Fraction(1), "/", left ** -int(right))
    if sign == "/":
        if not right:
            raise (InputError if left else ZeroOverZero)(_("A fraction cannot have 0 below the line."))
        return left / right
    return left * right if sign == "*" else left + right if sign == "+" else left - right


def bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(left: Fraction, sign: str, right: Fraction) -> Fraction:
    if bits(value := operate(left, sign, right)) > _MOST_BITS:
        raise InputError(_("This has too many digits to keep exactly."))
    return value


def evaluate(tokens: list[Token], operation: Operation = _bounded) -> Fraction:
    """Raises `InputError` for a sum with no value, and `SyntaxError` if the tokens make no sum."""
    reader = _Reader(["", *reversed(tokens)], operation)
    value = reader.ratio()
    if reader.rest != [""]:
        raise SyntaxError
    return value


class _Reader(NamedTuple):
    rest: list[Token]
    operation: Operation

    def take(self, *signs: str) -> str:
        return str(self.rest.pop()) if isinstance(self.rest[-1], str) and self.rest[-1] in signs else ""

    def ratio(self) -> Fraction:
        """In words, the division comes last: 16 out of 16 + 49."""
        value = self.sum()
        return self.operation(value, "/", self.sum()) if self.take("in", "of") else value

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("+", "-"):
            value = self.operation(value, sign, self.product())
        return value

    def product(self) -> Fraction:
        value, percent = self.signed(self.power)
        last = ""
        # 90% of 20 and ½ of 20 are products, where 9 of 20 is a share.
        while sign := self.take("*", "/", *["of"] * (percent or 0 < value < 1)) or "*" * (
            self.rest[-1] == "("
        ):
            if sign == last == "/" and self.rest[-1] != "(":
                raise InputError(_("Two divisions in a row can be read two ways. Add brackets."))
            factor, percent = self.signed(self.power)
            value, last = self.operation(value, "/" if sign == "/" else "*", factor), sign
        return value

    def signed(self, read: Callable[[], Term]) -> Term:
        """The sign comes after the power: −2^2 is −4."""
        sign, term = self.take("+", "-"), read()
        return Term(self.operation(Fraction(0), "-", term.value), term.percent) if sign == "-" else term

    def power(self) -> Term:
        base = self.term()
        return Term(self.operation(base.value, "^", self.signed(self.term).value)) if self.take("^") else base

    def term(self) -> Term:
        if self.take("("):
            value = self.ratio()
            if not self.take(")"):
                raise InputError(_("A bracket is not closed."))
        elif isinstance(token := self.rest.pop(), Fraction):
            value = token
        else:
            raise SyntaxError
        return Term(value / 100, percent=True) if self.take("%") else Term(value)
