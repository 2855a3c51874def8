"""One numeral, and which of its points and commas group thousands."""

import re
from fractions import Fraction
from typing import Literal

from bayes_core.errors import Ambiguous
from bayes_core.messages import _, one_of
from bayes_core.parsing.conventions import local
from bayes_core.parsing.typed import as_given, offered, part_of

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
                raise either(text, before, mark, after, grouped=habit not in ("rate", "comma"))
    elif (grouped := _GROUPED.fullmatch(text)) and not re.search(r"\.[0-9]{2}\.", text):
        places = len(grouped[2] or "")
    elif _MISGROUPED.fullmatch(text):
        given, whole = as_given(text), offered(text, f"{int(digits):,}")
        message = _("The digits of {text} are not in threes. Did you mean {whole}?", text=given, whole=whole)
        raise Ambiguous(message, given, (whole,))
    else:
        return None
    return Fraction(int(digits), 10**places), Fraction(1, 10**places)


def decimal_mark(text: str) -> str:
    """The mark in a numeral, if it can only be a decimal one."""
    found = re.fullmatch(r"0?([.,])[0-9]+|[0-9]+([.,])[0-9]?[1-9]|[0-9]+(\.)(?![0-9]{3}$)[0-9]+", text)
    return "".join(found.groups("")) if found else ""


def typeable(whole: int) -> str:
    """A whole number as it stands in a box."""
    return local(f"{whole:,}")


def either(text: str, before: str, mark: str, after: str, *, grouped: bool = True) -> Ambiguous:
    """The likely readings: the digits as typed; a slip of one zero in the thousands; a decimal."""
    wholes = [int(before + after)]
    if len(after) != 3 and len(before) <= 3 and len(kept := after.rstrip("0")) <= 3:
        wholes.append(int(before + kept.ljust(3, "0")))
    small = f"{before}.{after}".rstrip("0").rstrip(".")
    if small[-4:-3] == "." and grouped:
        small += "0"  # A fourth decimal cannot be taken for thousands.
    plain = [*map(str, wholes), small]
    # Plain digits read the same whichever mark the reader is used to.
    given, said = as_given(part_of(text, before + mark + after)), one_of(offered(text, x) for x in plain)
    readings = tuple(offered(text, f"{int(x):,}" if grouped and x.isdigit() else x) for x in plain)
    return Ambiguous(_("{text} could mean {readings}.", text=given, readings=said), given, readings)


def _doubtful(mark: str, after: str, habit: Habit, *, thousands: bool) -> bool:
    if mark == ".":
        return thousands and habit in ("count", "money", "comma")
    if habit in ("rate", "comma"):
        return thousands
    # A digit too many or too few in 10,000 must not pass for a decimal comma. Only prices end in 0: 12,50.
    price = habit == "money" and after.strip("0")
    return len(after) > 2 or (after.endswith("0") and not price)
