"""One numeral, and which of its points and commas group thousands."""

import re
from fractions import Fraction
from typing import Literal

from bayes_core.errors import Ambiguous
from bayes_core.messages import _, one_of, pgettext

Habit = Literal["rate", "count", "money", "point", "comma"]
"""What settles a doubtful mark: the kind of quantity, or the decimal mark that a neighbour has shown."""

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])(?:[0-9]{2,3}\1)*[0-9]{3}(?:(?!\1)[.,]([0-9]+))?")
_MISGROUPED = re.compile(r"[1-9][0-9]*([,' ])[0-9]+(?:\1[0-9]+)*")
_DECIMAL = re.compile(r"([0-9]*)(?:([.,])([0-9]*))?")


def read_numeral(text: str, habit: Habit) -> tuple[Fraction, Fraction] | None:
    """The value and the worth of its last digit; None if it is no numeral. Raises `Ambiguous`."""
    digits = re.sub("[^0-9]", "", text)
    if decimal := _DECIMAL.fullmatch(text):
        before, mark, after = decimal.groups("")
        places = len(after)
        if places and before[:1] not in ("", "0"):
            thousands = len(before) <= 3 and places == 3
            if mark == "," and thousands and habit not in ("rate", "comma"):
                places = 0
            elif _doubtful(mark, after, habit, thousands=thousands):
                raise either(before, mark, after, grouped=habit not in ("rate", "comma"))
    elif (grouped := _GROUPED.fullmatch(text)) and not re.search(r"\.[0-9]{2}\.", text):
        places = len(grouped[2] or "")
    elif _MISGROUPED.fullmatch(text):
        whole = typeable(int(digits))
        message = _("The digits of {text} are not in threes. Did you mean {whole}?", text=text, whole=whole)
        raise Ambiguous(message, text, (whole,))
    else:
        return None
    return Fraction(int(digits), 10**places), Fraction(1, 10**places)


def decimal_mark(text: str) -> str:
    """The mark in a numeral, if it can only be a decimal one."""
    found = re.fullmatch(r"0?([.,])[0-9]+|[0-9]+([.,])[0-9]?[1-9]|[0-9]+(\.)(?![0-9]{3}$)[0-9]+", text)
    return "".join(found.groups("")) if found else ""


def typeable(whole: int) -> str:
    """A whole number as it stands in a box. Where the comma is the decimal mark, it has none."""
    return str(whole) if _decimal_comma() else f"{whole:,}"


def ask_about_comma(text: str) -> None:
    """A reader whose results show 1,665 for a little under two may mean the same by typing it."""
    if _decimal_comma() and (
        found := re.search(r"(?<![0-9.,])([1-9][0-9]{0,2}),([0-9]{3})(?![0-9.,])", text)
    ):
        raise either(found[1], ",", found[2])


def either(before: str, mark: str, after: str, *, grouped: bool = True) -> Ambiguous:
    """The likely readings: the digits as typed; a slip of one zero in the thousands; a decimal."""
    wholes = [int(before + after)]
    if len(after) != 3 and len(before) <= 3 and len(kept := after.rstrip("0")) <= 3:
        wholes.append(int(before + kept.ljust(3, "0")))
    small = f"{before}.{after}".rstrip("0").rstrip(".")
    if small[-4:-3] == "." and grouped:
        small += "0"  # A fourth decimal cannot be taken for thousands.
    plain = [*map(str, wholes), small]
    # Plain digits read the same whichever mark the reader is used to.
    message = _("{text} could mean {readings}.", text=before + mark + after, readings=one_of(plain))
    readings = tuple(typeable(int(text)) if grouped and text.isdigit() else text for text in plain)
    return Ambiguous(message, before + mark + after, readings)


def _decimal_comma() -> bool:
    return pgettext("decimal mark", ".") == ","


def _doubtful(mark: str, after: str, habit: Habit, *, thousands: bool) -> bool:
    if mark == ".":
        return thousands and habit in ("count", "money", "comma")
    if habit in ("rate", "comma"):
        return thousands
    # A digit too many or too few in 10,000 must not pass for a decimal comma. Only prices end in 0: 12,50.
    price = habit == "money" and after.strip("0")
    return len(after) > 2 or (after.endswith("0") and not price)
