"""The sheets' fields, and the state that holds them."""

import re
from fractions import Fraction
from typing import Any

from bayes_core.bases.accuracy import Confidence
from bayes_core.bases.hypotheses.fields import CHANCE
from bayes_core.errors import InputError
from bayes_core.formatting.links import exact
from bayes_core.kinds.calculator.repeats import RepeatingState
from bayes_core.labs.fields import Amount, Choice, Count, Field, Flag, Rate, Text, not_one_of, too_many_digits
from bayes_core.labs.list_field import Several
from bayes_core.messages import N_, _
from bayes_core.models.two_events import NAMES, RATIOS
from bayes_core.parsing import parse_number
from bayes_core.parsing.typed import part_of, typed

MOST_RATIOS = 12
_LONGEST = 10**36


class Ratio(Amount):
    keypad = False

    def parse(self, text: str) -> Fraction:
        if len(terms := _terms(text)) == 2:
            text = part_of(text, "({})/({})".format(*terms))
        value, form = parse_number(text)[:2]
        if form == "percent":
            raise InputError(
                _("A likelihood ratio is a plain number, such as 6 or 0.2, with no per cent sign.")
            )
        if max(value.as_integer_ratio()) > _LONGEST:
            raise too_many_digits()
        return value

    def dump(self, value: Fraction) -> str:
        return exact(value)


class ChanceOrOdds(Rate):
    accepts = "a probability, or odds such as 1 : 4"
    keypad = False

    def parse(self, text: str) -> Fraction:
        return CHANCE.parse(_from_odds(text))

    def parse_box(self, text: str) -> Fraction:
        return CHANCE.parse_box(_from_odds(typed(text)))


class Blank(Field[Fraction | None]):
    """A number that need not be given."""

    keypad = False

    def __init__(self, number: Field[Fraction], doc: str) -> None:
        super().__init__("", doc)
        self.number, self.unit, self.accepts = number, number.unit, f"{number.accepts}, or nothing"

    def parse(self, text: str) -> Fraction | None:
        return self.number.parse(text) if text.strip() else None

    def parse_box(self, text: str) -> Fraction | None:
        return self.number.parse_box(text) if text.strip() else None

    def dump(self, value: Fraction | None) -> str:
        return "" if value is None else self.number.dump(value)

    def dump_box(self, value: Fraction | None) -> str:
        return "" if value is None else self.number.dump_box(value)


_RATIO = Ratio(None, "A likelihood ratio.")
_BLANKS = {True: Blank(_RATIO, ""), False: Blank(CHANCE, "")}


class Known(Field[dict[str, Fraction]]):
    """Its controls are named `NAME.QUANTITY`."""

    accepts = "names and values, as in a:10%;b-if-a:7%;b:5%"

    def parse(self, text: str) -> dict[str, Fraction]:
        known: dict[str, Fraction | None] = {}
        for part in filter(str.strip, text.split(";")):
            name, _colon, number = map(str.strip, part.partition(":"))
            known[name] = self.locate({}, name)[0].parse(number)
        return _in_order(known)

    def dump(self, value: dict[str, Fraction]) -> str:
        return ";".join(f"{name}:{_BLANKS[name in RATIOS].dump(number)}" for name, number in value.items())

    def locate(self, value: dict[str, Fraction], path: str) -> tuple[Field[Any], Any]:
        if path not in NAMES:
            raise not_one_of(path, NAMES)
        return _BLANKS[path in RATIOS], value.get(path)

    def edit(self, value: dict[str, Fraction], path: str, text: str) -> dict[str, Fraction]:
        field, old = self.locate(value, path)
        return _in_order({**value, path: field.edit(old, "", text)})


class Independence(Flag):
    """Another way to say that a likelihood ratio is 1."""

    stored = False

    def load(self, state: dict[str, Any]) -> bool:
        return bool(state["known"].get("ratio-b") == 1)

    def store(self, state: dict[str, Any], value: bool) -> None:
        if value != self.load(state):
            state["known"] = _in_order({**state["known"], "ratio-b": Fraction(1) if value else None})


class SheetState(RepeatingState):
    known = Known("", "What is known in the `events` form. The names are those of `wanted`.")
    wanted = Choice(
        ("auto", *NAMES),
        "What the `events` form asks. `auto` takes the prior, if that is not known, and then the posterior.",
    )
    independent = Independence("", "With yes, its events are independent: another way to set `ratio-b` to 1.")
    event_a = Text(N_("A"), "The first event's name.")
    event_b = Text(N_("B"), "The second's.")

    before = ChanceOrOdds("20%", "The prior of the `ratios` form.")
    ratios = Several("6", "Its likelihood ratios.", _RATIO, 1, MOST_RATIOS)

    study = Several(
        "90;45;10;855",
        "The `study` form's true positives, false positives, false negatives and true negatives.",
        Count(None, "A cell."),
        4,
        4,
    )
    elsewhere = Blank(CHANCE, "The prevalence for its predictive values, if not the study's own.")
    test_result = Choice(("positive", "negative"), "The result that it asks about.")
    confidence = Confidence("95%", "The level of its intervals.")


def _in_order(known: dict[str, Fraction | None]) -> dict[str, Fraction]:
    return {name: value for name in NAMES if (value := known.get(name)) is not None}


def _terms(text: str) -> list[str]:
    """Of odds such as 1 : 4, 1 to 4 or 4 to 1 against. Other text is one term."""
    odds = re.sub(r"\s+against\s*$", "", text[:200], flags=re.IGNORECASE)
    terms = re.split(r":|\sto\s", odds, flags=re.IGNORECASE)
    # 10 to 20% is a range.
    return [text] if len(terms) != 2 or "%" in text or text[200:] else terms[:: 1 if odds == text else -1]


def _from_odds(text: str) -> str:
    if len(terms := _terms(text)) != 2:
        return text
    in_favour, against = (_RATIO.parse(part_of(text, term.strip())) for term in terms)
    if not in_favour + against:
        raise InputError(_("Odds of 0 : 0 have no value."))
    return "{}/{}".format(*(in_favour / (in_favour + against)).as_integer_ratio())
