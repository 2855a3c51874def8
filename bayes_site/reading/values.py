"""The text of a `{value}` or a `{pin}`: `PAGE/LAB.NAME field=text … == claim`."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from bayes_core.errors import InputError
from bayes_core.formatting import ABOUT, is_undefined, number
from bayes_core.formatting.links import UNDEFINED
from bayes_core.labs.arithmetic import shortened
from bayes_core.labs.lab import Lab, Value
from bayes_core.messages import _ as translated
from bayes_core.messages import has_catalogue
from bayes_core.parsing import Number, parse_number
from bayes_core.parsing.conventions import conventions
from bayes_core.parsing.spellings import folded, one_in_pattern, sign_last
from bayes_site.errors import quoted, unknown
from bayes_site.reading.sources import page_name

QUOTED = r"""(?<!\w)(?:"[^"]*"|'[^']*'|“[^”]*”)"""
_CLAIM = re.compile(rf"{QUOTED}|(==|[<>]=?)")
_SETTING = re.compile(rf"{QUOTED}|\s([\w-]+) ?=")
_FINAL_ZEROS = re.compile(r"(?:(\.\d*[1-9])|\.)0+\b")
_ADDRESS = re.compile(r"(?:([^/]+)/)??([A-Za-z][\w-]*)\.(?!md/)(.+)")


class Query(NamedTuple):
    page: str | None
    lab: str
    name: str
    settings: dict[str, str]


def split_claim(text: str) -> tuple[str, str, str]:
    """The query, then the operator and the claim, which are empty if there is none."""
    for found in _CLAIM.finditer(text):
        if found[1]:
            return text[: found.start()].strip(), found[1], text[found.end() :].strip()
    return text, "", ""


def is_plain(claim: str) -> bool:
    """Whether it is words, or a number whose digits say how closely it must match. If not, it is a sum."""
    if re.search(r"[A-Za-z][\w-]*\.[^\s\d]", re.sub(rf"^{QUOTED}$", "", claim)):
        return False
    try:
        step = _claimed(claim).step
    except InputError:
        return not re.search(r"[\d)] ?[-−–+*/÷×^] ?[\d(]", claim) or bool(re.fullmatch(QUOTED, claim))
    return bool(step) or not claim.startswith(("-", "−"))


def reads_as(value: Value, claim: str) -> bool:
    """A claim in words, such as infinite, holds for their translation too."""
    claim = _unquoted(claim)
    return _gist(_as_written(value.text)) == _gist(claim) or value.text == translated(claim) != claim


def parse_query(text: str) -> Query:
    starts = [found for found in _SETTING.finditer(text) if found[1]]
    ends = [*(found.start() for found in starts), len(text)]
    if not (address := _ADDRESS.fullmatch(_unquoted(text[: ends[0]]))):
        raise InputError(f"{quoted(text)} does not name a lab and its value, as alarm.posterior does.")
    settings: dict[str, str] = {}
    for found, end in zip(starts, ends[1:], strict=True):
        if found[1] in settings:
            raise InputError(f"{quoted(found[1])} is given twice. Keep one.")
        settings[found[1]] = _unquoted(text[found.end() : end])
    return Query(address[1] and page_name(address[1]), address[2], _unquoted(address[3]), settings)


def with_settings(lab: Lab, settings: Mapping[str, str]) -> Lab:
    """`lab.linked`, with messages for an author."""
    known = [name for name, field in lab.fields.items() if field.scope == "link"]
    for name in settings:
        if name in lab.fields and name not in known:
            raise InputError(f"{quoted(name)} cannot be changed by a link or a value. Set it in the lab.")
        if name not in known:
            raise InputError(unknown("field", name, known, f"The lab {quoted(lab.id)} has"))
    try:
        return lab.linked(settings)
    except InputError as error:
        raise InputError(f"{lab.id}.{error.field}: {error}" if error.field else str(error)) from None


def evaluate(lab: Lab, query: Query) -> Value:
    values = with_settings(lab, query.settings).values()
    if query.name not in values:
        message = unknown("value", query.name, values, f"The lab {quoted(lab.id)} has")
        minus = re.fullmatch(r"(.+)-[\d.,%]+", query.name)
        raise InputError(
            message + " To subtract, put spaces round the sign." * bool(minus and minus[1] in values)
        )
    return values[query.name]


def check_claim(value: Value, operator: str, claim: str, other: Value | None) -> None:
    """Raise `InputError` unless the claim holds. `other` is its value, unless it `is_plain`."""
    if operator not in ("==", "<", ">"):
        raise InputError(f"A claim uses ==, < or >, not {operator}.")
    if not _holds(value, operator, claim, other):
        claim = f"{claim}, which is {_as_written(other.text)}" if other else claim
        shown = _as_written(value.text)
        if value.exact and shown.endswith("%"):
            shown += f" ({_as_written(number(shortened(value.exact), 6))})"
        raise InputError(
            f"The text relies on this being {operator.strip('=') or 'equal to'} {claim}, but it is "
            f"{shown}. Change the lab back, or reword the text and its pin."
        )


def _holds(value: Value, operator: str, claim: str, other: Value | None) -> bool:
    if operator == "==" and claim == UNDEFINED:
        return is_undefined(value.text) or value.text == UNDEFINED
    if operator == "==" and value.exact is None:
        return _gist(value.text) == _gist(other.text) if other else reads_as(value, claim)
    if operator == "==" and reads_as(value, claim):
        return True
    if other:
        target, step = other.exact, Fraction(0)
    else:
        target, _, step = _claimed(claim)
        target = -target if claim.startswith(("-", "−")) else target
    if value.exact is None and target is not None and re.fullmatch(r"[\d.,]+%", _as_written(value.text)):
        # The end of an interval has no exact value, but it lies within its last digit.
        shown, _, digit = _claimed(_as_written(value.text))
        return shown + digit <= target if operator == "<" else shown - digit >= target
    if value.exact is None or target is None:
        return False
    if operator != "==":
        return value.exact < target if operator == "<" else value.exact > target
    # As in the formatter, only exactly 0 is 0, and only exactly 1 is 100%.
    if not step or target == 0 or (target == 1 and claim.endswith("%")):
        return value.exact == target
    return value.exact * target > 0 and -step <= 2 * (abs(value.exact) - abs(target)) < step


def _claimed(claim: str) -> Number:
    return parse_number(claim.removeprefix("≈").lstrip("-−"), counting="," in claim)


def _as_written(text: str) -> str:
    """With its numbers as Markdown has them, whatever the page's language."""
    if not has_catalogue():
        return text
    marks = conventions()
    plain = {marks.decimal: ".", marks.group: ","}
    text = re.sub(r"(?<=\d)\D(?=\d)", lambda found: plain.get(found[0], found[0]), text)
    text = sign_last(re.sub(r"[^\x00-\x7f]", lambda found: folded(found[0]), text)).replace(" %", "%")
    return one_in_pattern().sub(r"\g<some> in \g<whole>", text)


def _gist(text: str) -> str:
    """A claim need not repeat a value's ≈, its thousands marks, or the final zeros of its odds."""
    text = " ".join(re.sub(rf"{ABOUT}|(?<=\d),(?=(?:\d\d,)*\d{{3}}\b)", "", text).split())
    return _FINAL_ZEROS.sub(r"\1", text) if " : " in text else text


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if re.fullmatch(QUOTED, text) else text
