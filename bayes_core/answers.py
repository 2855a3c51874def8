"""A learner's typed answer: how it can be read, and whether it is a given number."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Generic, Literal, NamedTuple, TypeVar

from bayes_core import formatting
from bayes_core.errors import Ambiguous, InputError, quoted
from bayes_core.expression import ZeroOverZero
from bayes_core.parsing import UNSEEN, parse_number

Name = TypeVar("Name")
Verdict = Literal["right", "close", "wrong"]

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
_OF_100 = re.compile(r" (?:in|of|out of) (?:every )?100$")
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
        padded = (
            self.step and self.value != self.certainty and 2 * gap <= self._coarsest(digits=2, padded=True)
        )
        return (
            bool(padded)
            or self.approximates(truth)
            or gap <= truth / 100
            or gap < self.step <= self.value / 10
        )

    def _coarsest(self, digits: int, *, padded: bool = False) -> Fraction:
        """The step, if the zeros that end a whole number such as 4,400 only hold places."""
        step = self.step
        value = self.value if self.value and (padded or step >= 1) else 0
        while value >= step * 10**digits and not value % (10 * step):
            step *= 10
        return step


class Mark(NamedTuple, Generic[Name]):
    verdict: Verdict
    value: Fraction | None
    read_as: str
    slips: tuple[Name, ...] = ()
    """Every slip that the answer matches."""
    exact: bool = False
    """Whether a close answer was a fraction or a sum, which has no last digit to blame."""


def interpret(text: str, *, probability: bool = True) -> list[Interpretation]:
    """The ways to read one number, the likeliest first. Raises `InputError`."""
    undefined = [Interpretation(None, Fraction(0), formatting.UNDEFINED)]
    text, cut = _CUT.subn("", text)
    if _UNDEFINED.fullmatch(text):
        return undefined
    if text == "none":
        raise Ambiguous("Do you mean undefined, as in Python, or 0?", text, (formatting.UNDEFINED, "0"))
    if probability and _ODDS.search(text):
        raise InputError("That looks like odds. Give a probability, such as 1/4 or 25%.")
    if probability:
        text = _OF_100.sub("%", text) if re.match(r"[0-9.]+ [a-z ]+ 100$", text) else text
    if either := _THOUSANDS_OR_DECIMAL.fullmatch(text):
        if not probability:
            return _thousands_or_decimal(text, either[1], cut=bool(cut))
        text = text if ",000" in text else text.replace(",", ".")  # No probability is 24,615%.
    try:
        value, form, step = parse_number(_ODDS.sub("/", text), money=not probability)
    except ZeroOverZero:
        return undefined
    if not probability:
        if form == "percent" and value > 1:
            raise InputError("Give a plain number, with no per cent sign.")
        read = _digits(value, step) if step else formatting.number(value)
        return [Interpretation(value, step, read, cut=bool(cut))]
    scales = (1,) if form != "bare" else (1, 100) if value <= 1 else (100, 1)
    return [
        Interpretation(value / n, step / n, _percent(value / n, step / n), Fraction(1), bool(cut))
        for n in scales
    ]


def mark(
    text: str, truth: Fraction | None, slips: Mapping[Name, Fraction | None], *, probability: bool = True
) -> Mark[Name]:
    """Raises `InputError` if the text is no answer at all, or could be either of two."""
    sides = [(side, interpret(side, probability=probability)) for side in _sides(text)]
    roughly = bool(_ROUGHLY.search(text))
    for (left, earlier), (right, later) in pairwise(sides):
        if not (
            agreeing := [
                way for way in later if any(_agree(way, other, roughly=roughly) for other in earlier)
            ]
        ):
            raise InputError(f"The two sides disagree: {quoted(left)} is {earlier[0].text}, not {right}.")
        later[:] = agreeing  # In 1/200 = 0.5, the fraction shows which 0.5 is meant.

    # What comes last is the answer, unless it only says an earlier side roughly: 16/65 ≈ 1/4.
    side, ways = sides[-1]
    _ask_if_either(side, ways, truth, probability=probability)
    for way in ways:
        if way.fits(truth):
            return Mark("right", way.value, way.text)
    if any(way.approximates(truth) for way in ways):
        for way in (earlier[0] for _, earlier in sides[:-1] if earlier[0].fits(truth)):
            return Mark("right", way.value, way.text)
    if matched := tuple(name for name, value in slips.items() if any(way.fits(value) for way in ways)):
        used = [way for way in ways if any(way.fits(slips[name]) for name in matched)]
        return Mark("wrong", used[0].value, " or ".join(dict.fromkeys(way.text for way in used)), matched)
    for way in ways:
        if way.nears(truth):
            return Mark("close", way.value, way.text, exact=not way.step)
    return Mark("wrong", ways[0].value, ways[0].text)


def collide(one: Fraction | None, other: Fraction | None, *, probability: bool = True) -> bool:
    """Whether some typed answer would be accepted for both."""
    if not one or not other:
        return one == other
    scales = (1, 100, Fraction(1, 100)) if probability else (1,)
    return any(_round_alike(one, other * scale) for scale in scales)


def _sides(text: str) -> list[str]:
    """The numbers that an answer says are equal, without the words round them."""
    text = " ".join(re.sub(f"[{UNSEEN}\"“”„«»`]|^['‘]|['’]$", "", text.lower().strip()).split())
    # As Python prints them.
    text = re.sub(r"fraction\(([0-9]+), ?([0-9]+)\)|np\.float64\((.*)\)", _unwrapped, text)
    text = _AFTER.sub("", _CUT.sub("…", text))
    parts = gloss.groups() if (gloss := _GLOSS.fullmatch(text)) else [text]
    pieces = (piece.strip() for part in parts for piece in _SIDES.split(part))
    sides = [side for piece in pieces if (side := _NOUN.sub("", _AFTER.sub("", _BEFORE.sub("", piece))))]
    if not sides:
        raise InputError("Type an answer first.")
    numbers = [side for side in sides[:-1] if _UNDEFINED.fullmatch(side) or not _LABEL.fullmatch(side)]
    return [*numbers, sides[-1]]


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


def _ask_if_either(
    text: str, ways: list[Interpretation], truth: Fraction | None, *, probability: bool
) -> None:
    """A bare 0.62 is 62% by custom. Where the truth is about 1% or less, it could as well be 0.62%."""
    usual, other = ways[0], ways[-1]
    if (
        not (truth and usual.value and other.value)
        or other is usual
        or (probability and other.value > usual.value)
    ):
        return
    tiny = probability and truth <= Fraction(1, 100)
    if (tiny or other.nears(truth)) and not (usual.fits(truth) or usual.nears(truth)):
        first, second = (way.text.replace(",", "") for way in ways)
        raise Ambiguous(f"Do you mean {first}, or {second}?", text, (first, second))


def _round_alike(one: Fraction, other: Fraction) -> bool:
    """Numbers that agree to many digits also agree to two or to three, so no more need trying."""
    low, high = sorted((one, other))
    if 4 * high > 5 * low:
        return False
    step = Fraction(1)
    while high >= 100 * step:
        step *= 10
    while high < 10 * step:
        step /= 10
    # From 0.095 on, both round up to 0.10, which has two digits too.
    return low >= 95 * step or any(
        (2 * low / unit + 1) // 2 == (2 * high / unit + 1) // 2 for unit in (step, step / 10)
    )


def _digits(value: Fraction, step: Fraction) -> str:
    """With as many decimals as were typed."""
    places = 0
    while step * 10**places < 1:
        places += 1
    return formatting.fixed(value, places) if places < 12 and value < 10**15 else formatting.number(value)


def _percent(value: Fraction, step: Fraction) -> str:
    if step:
        return f"{_digits(100 * value, 100 * step)}%"
    return formatting.rate(value) if value <= 1 else f"{formatting.number(100 * value)}%"
