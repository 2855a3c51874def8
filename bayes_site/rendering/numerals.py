"""The numbers that an author types in a formula have Markdown's one form, and are shown in the page's."""

import re

from bayes_core.errors import InputError
from bayes_core.formatting import local, percentage
from bayes_core.markup import tag
from bayes_core.messages import has_catalogue
from bayes_core.parsing.conventions import conventions

_DOUBTFUL = re.compile(r"(?<![\d.}])([1-9]\d{0,2})(?:\{,\}(?!000)(\d{3})|\.(\d{3}))(?!\d|\{,\}|\.\d)")
_NUMBER = r"(?:<mo[^>]*>−</mo>)?<mn[^>]*>[^<]*</mn>(?:<mi>[^<]*%[^<]*</mi>)?"
_COMMA = r"(?:<mo[^>]*>,</mo>(?:<mspace[^>]*>|<mtext>\s*</mtext>)*)"
_LIST = re.compile(rf"{_NUMBER}(?:{_COMMA}{_NUMBER})+")


def refuse_doubtful(tex: str) -> None:
    """An author who writes German may mean 1.665 either way. One who writes 10{,}000 means thousands."""
    marks = conventions()
    for found in _DOUBTFUL.finditer(tex):
        if marks.decimal == "," if found[2] else marks.group == ".":
            whole, part = found[1], found[2] or found[3]
            raise InputError(
                f"In this page's language, {found[0]} could mean two things. "
                rf"Write \value{{{whole}{part}}} for the whole number, or {whole}.{part}0 for the decimal."
            )


def written(text: str) -> str:
    """A numeral with thousands marks, or a per cent sign with its space."""
    if text != "%":
        return local(text)
    before, after = percentage("0").split("0")
    return before + after


def with_local_numerals(mathml: str) -> str:
    if not has_catalogue():
        return mathml
    return re.sub(r"(<mn[^>]*>)([0-9.]+)(?=</mn>)", lambda found: found[1] + local(found[2]), mathml)


def with_signs_placed(mathml: str) -> str:
    """Turkish has %15."""
    if percentage("0").startswith("0"):
        return mathml
    sign = re.escape(tag("mi", written("%")))
    return re.sub(rf"(<mn[^>]*>[^<]*</mn>)({sign})", r"\2\1", mathml)


def with_list_marks(mathml: str) -> str:
    """Beta(0,5; 2). A list of whole numbers keeps its commas, unless a lab could change one."""

    def marked(found: re.Match[str]) -> str:
        decimals = re.search(r"\d,\d|data-live", found[0])
        return found[0].replace(">,</mo>", ">;</mo>") if decimals else found[0]

    return _LIST.sub(marked, mathml) if conventions().decimal == "," else mathml
