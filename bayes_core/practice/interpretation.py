"""The ways to read a learner's typed answer, and how near each is to a given number."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from bayes_core import formatting
from bayes_core.errors import Ambiguous, InputError, quoted
from bayes_core.formatting.digits import magnitude, spelt
from bayes_core.formatting.links import exact
from bayes_core.messages import _
from bayes_core.parsing import UNSEEN, parse_number
from bayes_core.parsing.expression import ZeroOverZero
from bayes_core.parsing.typed import as_given, part_of

FLOAT_ERROR = Fraction(1, 10**10)
"""Relative. A float's last digits are noise, and this leaves room for a subtraction to swell it."""
_CUT_FROM = 10**5
"""From six digits on, a number may be cut short, as a calculator's display cuts it."""

_ABOUT = r"(?:about|around|roughly|nearly|almost|approx(?:imately|\.)?|circa|ca?\.|exactly)"
_BEFORE = re.compile(rf"^(?:(?:so|it'?s|it is|(?:the )?answer(?: is|:)|{_ABOUT}|an?(?= [0-9])) ?)+")
_AFTER = re.compile(r"(?: ?(?:[×x.!?]|times|chance|or so|-?ish|\(?(?:to )?[0-9] ?(?:d\.?p|s\.?f)\.?\)?))+$")
# What is counted, as in 585 alarms or 25% of them; but not 2 thirds, or 5% of a million.
_NOUN = re.compile(
    r"(?<=[0-9%]) (?!.*(?:llion|thousand|hundred|ths|thirds|quarters|halves|cent))(?:of [a-z ]+|[a-z]+s)$"
)
_CUT = re.compile(r"(?<=[0-9]) ?(?:…|\.\.\.)")
_SIDES = re.compile(rf"[=≈≃≅~]|->|→|;|,? (?:or(?! so)|i\.e\.|which is) |,? (?={_ABOUT})")
_GLOSS = re.compile(r"(.*[0-9%](?= )|undefined|[0-9.,]+(?:%|/[0-9.,]+)) ?\(([^()]*)\)")
_ROUGHLY = re.compile(f"[≈≃≅~(]|{_ABOUT}", re.IGNORECASE)
_OF_100 = re.compile(r"^([0-9.]+) (?:in|of|out of) (?:every )?100$")
_THOUSANDS_OR_DECIMAL = re.compile(r"[^0-9.,]*[1-9][0-9]{0,2}([.,])[0-9]{3}[^0-9k]{0,2}")
_LABEL = re.compile(r"[^0-9¼-¾⅐-⅞]*|[a-z_]+[0-9]?|(?:pr?|prob) ?[(\[].*[)\]]")
_UNDEFINED = re.compile(r"undefined|not defined|no answer|indeterminate")
_ODDS = re.compile(r"(?<=[0-9]) ?(?::|to) ?(?=[0-9.])")


class Interpretation(NamedTuple):
    value: Fraction | None
    step: Fraction
    """The worth of the last digit typed; 0 if the answer is exact."""
    text: str
    """How it was read, for the learner."""
    certainty: Fraction | None = None
    """1 for a probability: a value that only the very number may be rounded to."""
    cut: bool = False
    """Whether dots show that more digits follow."""

    @property
    def typed(self) -> str:
        """Text that can be read in no other way."""
        value, step = (x * (100 if self.certainty else 1) for x in (self.value or Fraction(0), self.step))
        digits = spelt(value, _places(step)) if step and _places(step) < 12 else exact(value)
        return (f"({digits})" if "/" in digits else digits) + "%" * bool(self.certainty)

    def fits(self, truth: Fraction | None) -> bool:
        """Whether this is the truth, or the truth rounded to two or more significant digits."""
        if self.value is None or truth is None or self.value == truth:
            return self.value == truth
        if not self.step or self.value < 10 * self.step or self.value == self.certainty:
            return False
        over, step = truth - self.value, self._coarsest(digits=2)
        if (self.cut or self.value >= _CUT_FROM * self.step) and 0 < over < self.step:
            return True
        return -step <= 2 * over < step or abs(over) <= FLOAT_ERROR * truth

    def approximates(self, truth: Fraction | None) -> bool:
        """Whether this is a fair way to say the truth roughly: 0.2, or 1 in 4, for 16/65."""
        if not self.value or not truth or self.value == self.certainty:
            return False
        gap = abs(self.value - truth)
        if self.step:
            return 2 * gap <= self._coarsest(digits=1)
        top, bottom = self.value.as_integer_ratio()
        return gap <= truth / 10 and 2 * abs(top / truth - bottom) <= 1

    def nears(self, truth: Fraction | None) -> bool:
        """Whether rounding, done too early, too roughly or the wrong way, could explain the gap."""
        if not self.value or not truth:
            return False
        gap = abs(self.value - truth)
        # 25.0% is 25% with a zero too many.
        if self.step and self.value != self.certainty and 2 * gap <= self._coarsest(digits=2, padded=True):
            return True
        return self.approximates(truth) or gap <= truth / 100 or gap < self.step <= self.value / 10

    def _coarsest(self, digits: int, *, padded: bool = False) -> Fraction:
        """The step, if the zeros that end a whole number such as 4,400 only hold places."""
        step = self.step
        value = self.value if self.value and (padded or step >= 1) else 0
        while value >= step * 10**digits and not value % (10 * step):
            step *= 10
        return step


def read_answer(text: str, *, probability: bool) -> list[tuple[str, list[Interpretation]]]:
    """Each side of an answer such as 16/65 = 25%, with the ways to read it. Raises `InputError`."""
    sides = [(side, _interpret(side, probability=probability)) for side in _sides(text)]
    roughly = bool(_ROUGHLY.search(text))
    for (left, earlier), (right, later) in pairwise(sides):
        # In 1/200 = 0.5, the fraction shows which 0.5 is meant.
        later[:] = [way for way in later if any(_agree(way, other, roughly=roughly) for other in earlier)]
        if not later:
            told = {"left": quoted(as_given(left)), "value": earlier[0].text, "right": as_given(right)}
            raise InputError(_("The two sides disagree: {left} is {value}, not {right}.", **told))
    return sides


def _interpret(side: str, *, probability: bool) -> list[Interpretation]:
    """The ways to read one number, the likeliest first. Raises `InputError`."""
    undefined = [Interpretation(None, Fraction(0), formatting.no_value())]
    text, cut = _CUT.subn("", side)
    if _means_undefined(text):
        return undefined
    if text == "none":
        raise Ambiguous(
            _("Do you mean undefined, as in Python, or 0?"), as_given(side), (formatting.no_value(), "0")
        )
    if probability and _ODDS.search(text):
        raise InputError(_("That looks like odds. Give a probability, such as 1/4 or 25%."))
    if probability:
        text = _OF_100.sub(r"\1%", text)
    if either := _THOUSANDS_OR_DECIMAL.fullmatch(text):
        if not probability:
            return _thousands_or_decimal(text, either[1], cut=bool(cut))
        text = text if ",000" in text else text.replace(",", ".")  # No probability is 24,615%.
    try:
        value, form, step = parse_number(part_of(side, _ODDS.sub("/", text)), money=not probability)
    except ZeroOverZero:
        return undefined
    if not probability:
        if form == "percent" and value > 1:
            raise InputError(_("Give a plain number, with no per cent sign."))
        read = _digits(value, step) if step else formatting.number(value)
        return [Interpretation(value, step, read, cut=bool(cut))]
    scales = (1,) if form != "bare" else (1, 100) if value <= 1 else (100, 1)
    return [
        Interpretation(value / n, step / n, _percent(value / n, step / n), Fraction(1), bool(cut))
        for n in scales
    ]


def _sides(whole: str) -> list[str]:
    """The numbers that an answer says are equal, without the words round them."""
    text = " ".join(re.sub(f"[{UNSEEN}\"“”„«»`]|^['‘]|['’]$", "", whole.lower().strip()).split())
    # As Python prints them.
    text = re.sub(r"fraction\(([0-9]+), ?([0-9]+)\)|np\.float64\((.*)\)", _unwrapped, text)
    text = _AFTER.sub("", _CUT.sub("…", text))
    parts = gloss.groups() if (gloss := _GLOSS.fullmatch(text)) else [text]
    pieces = (piece.strip() for part in parts for piece in _SIDES.split(part))
    sides = [side for piece in pieces if (side := _NOUN.sub("", _AFTER.sub("", _BEFORE.sub("", piece))))]
    if not sides:
        raise InputError(_("Type an answer first."))
    numbers = [side for side in sides[:-1] if _means_undefined(side) or not _LABEL.fullmatch(side)]
    return [part_of(whole, side) for side in (*numbers, sides[-1])]


def _means_undefined(text: str) -> bool:
    return bool(_UNDEFINED.fullmatch(text)) or text == formatting.no_value().lower()


def _unwrapped(found: re.Match[str]) -> str:
    return found[3] or f"{found[1]}/{found[2]}"


def _thousands_or_decimal(text: str, sign: str, *, cut: bool) -> list[Interpretation]:
    """147,692 and 147.692, each first as the course writes numbers."""
    whole = parse_number(text.replace(sign, ""), money=True).value
    steps = (Fraction(1), Fraction(1, 1000))[:: 1 if sign == "," else -1]
    return [Interpretation(whole * step, step, _digits(whole * step, step), cut=cut) for step in steps]


def _agree(one: Interpretation, other: Interpretation, *, roughly: bool) -> bool:
    if not (one.step or other.step or roughly):  # Two fractions are equal, or they are not.
        return one.value == other.value
    return any(a.fits(b.value) or a.nears(b.value) for a, b in ((one, other), (other, one)))


def _digits(value: Fraction, step: Fraction) -> str:
    """With as many decimals as were typed."""
    places = _places(step)
    return formatting.fixed(value, places) if places < 12 and value < 10**15 else formatting.number(value)


def _places(step: Fraction) -> int:
    return max(-magnitude(step), 0)


def _percent(value: Fraction, step: Fraction) -> str:
    if step:
        return formatting.percentage(_digits(100 * value, 100 * step))
    return formatting.rate(value) if value <= 1 else formatting.percentage(formatting.number(100 * value))
