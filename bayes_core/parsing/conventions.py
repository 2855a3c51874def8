"""How the language writes numbers. The build puts CLDR's data in the catalogue, for a site to change."""

import re
from typing import NamedTuple

from bayes_core.messages import digits, per_language, pgettext

UNSEEN = "\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u2060\u2066\u2067\u2068\u2069\ufeff"
"""What pasted text can carry without showing it."""

_THOUSANDS = re.compile(r"((?<![0-9.,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9]))")


class Conventions(NamedTuple):
    decimal: str = "."
    group: str = ","
    size: str = "3"
    least: str = "4"
    minus: str = "−"


@per_language(maxsize=1)
def conventions() -> Conventions:
    return Conventions(
        pgettext("decimal mark", "."),
        # A plain space would break a line, and end a slider's stop.
        pgettext("thousands mark", ",").replace(" ", "\xa0"),
        pgettext("digits in each group before the last three", "3"),
        pgettext("fewest digits that have a thousands mark", "4"),
        pgettext("minus sign", "−"),
    )


def local(text: str) -> str:
    """Numerals in their one form, such as −1,234.5, as the language writes them."""
    if (marks := conventions()) != Conventions():
        parts = _THOUSANDS.split(text)
        parts[::2] = (part.replace(".", marks.decimal).replace("−", marks.minus) for part in parts[::2])
        parts[1::2] = (_grouped(part.replace(",", ""), marks) for part in parts[1::2])
        text = "".join(parts)
    return digits(text)


def percentage(number: str) -> str:
    return pgettext("a percentage", "{number}%", number=number)


def boxed(text: str) -> str:
    """The same as `local`, for text that may end in a per cent sign."""
    return percentage(local(text[:-1])) if re.fullmatch(r"[0-9.,e-]+%", text) else local(text)


def word_for_out_of() -> str:
    return pgettext("between a part and its whole", "out of")


def _grouped(whole: str, marks: Conventions) -> str:
    if len(whole) < int(marks.least):
        return whole
    return marks.group.join(re.split(rf"(?<=.)(?=(?:.{{{marks.size}}})*...$)", whole))
