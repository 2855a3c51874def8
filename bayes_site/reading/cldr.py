"""How a language writes numbers, from Unicode's CLDR, as entries of a catalogue."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

Key = tuple[str, str]
"""A message's context and its text."""

DECIMAL, GROUP = ("decimal mark", "."), ("thousands mark", ",")
DIGITS, MINUS = ("digits", "0123456789"), ("minus sign", "−")
PERCENTAGE = ("a percentage", "{number}%")
SIZE = ("digits in each group before the last three", "3")
LEAST = ("fewest digits that have a thousands mark", "4")
ENTRIES = (DECIMAL, GROUP, DIGITS, MINUS, PERCENTAGE, SIZE, LEAST)

_BETA = ("", "Beta({a},\xa0{b})")

# Babel leaves out these two parts of CLDR. The tests compare them with Node's copy.
_ZEROS = {
    "adlm": 0x1E950,
    "arab": 0x660,
    "arabext": 0x6F0,
    "beng": 0x9E6,
    "cakm": 0x11136,
    "deva": 0x966,
    "hmnp": 0x1E140,
    "mtei": 0xABF0,
    "mymr": 0x1040,
    "nkoo": 0x7C0,
    "olck": 0x1C50,
    "tibt": 0xF20,
}
_UNGROUPED_THOUSANDS = re.compile(
    r"(be|bg|et|hu|hy|ia|ie|it|ka|lv|pl|sl|sq)(_.*)?|es(_(EA|ES|GQ|IC|PH))?|pt_(?!AO|BR).*|ru_UA"
)


def locale_of(language: str) -> "Locale | None":
    """The nearest that CLDR knows: de-CH for de-CH-1996."""
    from babel import Locale, UnknownLocaleError

    parts = language.split("-")
    for end in range(len(parts), 0, -1):
        with suppress(ValueError, UnknownLocaleError):
            return Locale.parse("_".join(parts[:end]))
    return None


def number_entries(language: str) -> dict[Key, str]:
    """Those that differ from English. An unknown language has none."""
    if not (locale := locale_of(language)) or locale.variant == "POSIX":
        return {}
    asked = re.search(r"-u-(?:.+-)?nu-([a-z]+)", language.lower())
    system = asked[1] if asked and asked[1] in ("latn", *_ZEROS) else locale.default_numbering_system
    symbols = {**locale.number_symbols["latn"], **locale.number_symbols.get(system, {})}
    zero = _ZEROS.get(system, ord("0"))
    percent = re.sub("[#0,]+", "{number}", locale.percent_formats[None].pattern.partition(";")[0])
    entries = {
        DECIMAL: symbols["decimal"],
        GROUP: symbols["group"],
        DIGITS: "".join(map(chr, range(zero, zero + 10))),
        # With any marks that hold it on its side of the number.
        MINUS: symbols["minusSign"].replace("-", "−"),
        PERCENTAGE: percent.replace("%", symbols["percentSign"]),
        SIZE: "2" if locale.decimal_formats[None].grouping == (3, 2) else "3",
        LEAST: "6"
        if locale.language == "ee"
        else "5"
        if _UNGROUPED_THOUSANDS.fullmatch(str(locale))
        else "4",
        _BETA: _BETA[1].replace(",", ";" if symbols["decimal"] == "," else ","),
    }
    return {key: text for key, text in entries.items() if text != key[1]}


def faults(key: Key, text: str) -> Iterator[str]:
    """Of a translation that is data, and not words."""
    if key in (DECIMAL, GROUP) and not re.fullmatch(r"[^\w%/()*+^:;\\<>&\n-]", text):
        yield "Give one mark, and not a digit, a letter or a sign of arithmetic."
    if key == DECIMAL and text.isspace():
        yield "A space cannot be the decimal mark."
    if key == DIGITS and not (text.isdecimal() and [*map(int, text)] == [*range(10)]):
        yield "Give the ten digits from 0 to 9, such as ٠١٢٣٤٥٦٧٨٩."
    if key == MINUS and not re.fullmatch("[\u061c\u200e\u200f]?[-−–][\u061c\u200e\u200f]?", text):
        yield "Give − or -."
    if key == SIZE and text not in ("2", "3"):
        yield "Give 3, as in 1,000,000; or 2, as in 10,00,000."
    if key == LEAST and not re.fullmatch("[4-9]|[1-9][0-9]", text):
        yield "Give 4, as in 1,000; or more, as 5 is for 1000 and 10,000."
    scale = r"[^=|]*[^=|\s][^=|]*= ?[0-9]{1,2} ?"
    if key[1].startswith("thousand=3") and not re.fullmatch(rf"{scale}(\|{scale})*", text):
        yield "Give each word with its power of ten, divided by |, as in mil=3|millón=6."
