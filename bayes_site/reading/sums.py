"""Arithmetic on values, as an author types it: `1 − (1 − clinic.prior)^20 as percent`."""

import re
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from typing import NamedTuple

from bayes_core.errors import InputError
from bayes_core.formatting import no_value, rate
from bayes_core.formatting.links import UNDEFINED
from bayes_core.labs.arithmetic import FORMS, Part, work_out
from bayes_core.labs.lab import Value
from bayes_core.parsing import parse_number
from bayes_site.errors import quoted, unknown
from bayes_site.reading.sources import page_name
from bayes_site.reading.values import QUOTED, Query, parse_query

MAX_LENGTH, MOST_BRACKETS = 1000, 40
_LONGEST_NAME = 80

_SIGNS = {
    **dict.fromkeys(("**", "^"), "^"),
    **dict.fromkeys(("*", "×", "·", "⋅", "x ", r"\times", r"\cdot"), "*"),
    **dict.fromkeys(("/", "÷", r"\div"), "/"),
    **dict.fromkeys("-−–", "-"),
    **dict.fromkeys("([{", "("),
    **dict.fromkeys(")]}", ")"),
    "+": "+",
}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
_BINARY = "|".join(re.escape(sign.strip()) for sign, plain in _SIGNS.items() if plain not in "()")
_RAISED = re.compile("⁻?[⁰¹²³⁴-⁹]+")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_NUMERAL = (
    r"[$£€]?(?:\.?\d+(?:[.,]\d+| \d{3}\b)*(?:[eE][-+]?\d+)?|[¼-¾⅐-⅞])(?: (?:thousand|million|billion)\b)?"
)
_LITERAL = re.compile(rf"{_NUMERAL}(?: ?%| (?:in|out of) (?:{_NUMERAL}|a \w+))?")
_LAB = re.compile(r"""["'“]?([A-Za-z][\w-]*)\.(?!md/)(?= ?[^\s\d])""")
_PAGE = re.compile(rf"([^/]+)/(?={_LAB.pattern})")
_FORM = re.compile(rf",? ({'|'.join(FORMS)})(?:age)?$", re.IGNORECASE)
# What can follow a value's name. A hyphen joins, as in posterior-2, unless a bracket or a value is next.
_AFTER_NAME = re.compile(
    rf"$|(?= [\w-]+ ?=| (?:as|round\w*|in|of|out of)\b| ?{_RAISED.pattern}| (?:{_SIGN.pattern})"
    rf"|-(?:[\s(]|(?:[\w-]+/)?{_LAB.pattern})|(?![-x])(?:{_SIGN.pattern}))"
)
_SETTINGS = re.compile(r" [\w-]+ ?=")
_SUM_OR_SETTING = re.compile(rf"([\w-]+ ?= ?){_LITERAL.pattern} ((?:{_BINARY}) (?!10[\^⁻])[\d(.][^=]*)$")
_IN_SETTINGS = re.compile(rf"{QUOTED}|(?P<open>[(\[{{])|(?P<close>[)\]}}])|(?P<sign> (?:{_BINARY})(?= ))")


class Sum(NamedTuple):
    parts: list[Part]
    """Each value of a lab or a scenario has its name for its `label`."""
    queries: list[tuple[Query, Value]]
    form: str

    def result(self) -> tuple[Value, str]:
        """And the form that it is shown in, which is empty for a value that keeps its own."""
        if self.queries and len(self.parts) == 1 and not self.form:
            return self.queries[0][1], ""
        try:
            return work_out(self.parts, self.form)
        except SyntaxError:
            raise InputError("This sum has a sign, a bracket or a number too many or too few.") from None


class SumReader(NamedTuple):
    """Names can hold spaces and signs, so it takes a look at the site to tell where one ends."""

    pages: Container[str]
    is_source: Callable[[str], bool]
    """Whether some lab or scenario has this name."""
    look_up: Callable[[Query], Value]

    def read(self, text: str) -> Sum:
        """Raises `InputError`."""
        found = _FORM.search(text)
        form = next(form for form in FORMS if form.lower() == found[1].lower()) if found else ""
        text = text[: found.start()] if found else text
        if self._is_one_value(text):
            if found := _SUM_OR_SETTING.search(text):
                raise InputError(
                    f"Is {quoted(found[2])} part of the setting, or done to the value? Write "
                    f"{found[1]}({found[0].removeprefix(found[1])}), or bracket the value."
                )
            query = parse_query(text)
            return Sum([(value := self.look_up(query))._replace(label=query.name)], [(query, value)], form)
        if len(text) > MAX_LENGTH or sum(map(text.count, "([{")) > MOST_BRACKETS:
            raise InputError(
                f"A sum can have {MAX_LENGTH:,} characters and {MOST_BRACKETS} pairs of brackets."
            )
        read, rest = Sum([], [], form), text
        while rest := rest.lstrip():
            rest = rest[self._step(rest, text, read) :]
        return read

    def _is_one_value(self, text: str) -> bool:
        """A value and its settings, in which any sum is the last setting's: `prior=(100% − 5%)`."""
        start, settings = self._name_at(text), _SETTINGS.search(text)
        if not start or not settings:
            return False
        rest = re.sub(QUOTED, "", text[start:])
        if any(self.is_source(found[1]) for found in _LAB.finditer(rest)):
            return False
        if next(_ends(text, start)) > settings.start():
            return True
        with suppress(InputError):
            return bool(self.look_up(parse_query(text)))
        return False

    def _step(self, rest: str, whole: str, read: Sum) -> int:
        """Reads what comes next, and gives its length."""
        if start := self._name_at(rest):
            length, query, value = self._value(rest, start)
            read.parts.append(value._replace(label=query.name))
            read.queries.append((query, value))
            return length
        if found := _SIGN.match(rest):
            read.parts.append(_SIGNS[found[0]])
        elif found := _RAISED.match(rest):
            read.parts.extend(["^", *self.read(found[0].translate(_LOWERED)).parts])
        elif found := _LITERAL.match(rest):
            exact, written, _ = parse_number(found[0].lstrip("$£€"), counting="," in found[0])
            read.parts.append(exact if written == "bare" or exact > 1 else Value("", rate(exact), exact))
        elif found := re.match(rf"{UNDEFINED}\b", rest, re.IGNORECASE):
            read.parts.append(Value("", no_value()))
        else:
            raise InputError(_explain(rest, whole))
        return found.end()

    def _name_at(self, text: str) -> int:
        """Where the value's own name starts, if the text starts with `LAB.` or `PAGE/LAB.`; or else 0."""
        page = None if _LAB.match(text) else _PAGE.match(text)
        if page and page_name(page[1].lstrip("\"'“")) not in self.pages:
            # 1/alarm.prior is a division, and lesson-twoo/alarm.prior a slip of the pen.
            page = (
                page if re.fullmatch(r"[\w .-]*", page[1]) and re.match(r"\d*-?[^\W\dx]", page[1]) else None
            )
        lab = _LAB.match(text, page.end() if page else 0)
        return lab.end() if lab else 0

    def _value(self, text: str, start: int) -> tuple[int, Query, Value]:
        """The longest name that the lab has. If it has none, the mistake is the shortest one's."""
        shortest, *longer = _ends(text, start)
        for end in reversed(longer):
            with suppress(InputError):
                return end, (query := parse_query(text[:end])), self.look_up(query)
        return shortest, (query := parse_query(text[:shortest])), self.look_up(query)


def _explain(rest: str, whole: str) -> str:
    """Why the sum cannot go on with `rest`."""
    if re.match(r"(ceil|floor|round)\w*\(", rest):
        return "A sum has no functions. For a whole number, end it with rounded, rounded up or rounded down."
    if rest != whole and re.match(r"(as|round\w*)\b", rest):
        return unknown("way to show a result", rest, FORMS)
    if setting := re.match(r"[\w-]+ ?=[^)]*", rest):
        return f"A setting follows its value, after a space: (alarm.posterior {setting[0]})"
    if rest[0] == "=":
        return "A claim uses ==, < or >, not =."
    if not (word := re.match(r"out of\b|[^\W\d][\w-]*", rest)):
        return f"{quoted(rest[0])} has no place in a sum. Use + − × ÷ ^ and brackets."
    if word[0] in ("in", "of", "out of") or rest.startswith("(", word.end()):
        return f"{quoted(word[0])} has no place in a sum. Use + − × ÷ ^ and brackets."
    return f"{quoted(word[0])} does not name a lab and its value, as alarm.posterior does."


def _ends(text: str, start: int) -> Iterator[int]:
    """Where a value can end, with its settings."""
    for found in _AFTER_NAME.finditer(text, start + 1):
        end, settings = found.start(), _SETTINGS.match(text, found.start())
        yield _end_of_settings(text, end) if settings else end
        if settings or end > start + _LONGEST_NAME:
            return


def _end_of_settings(text: str, start: int) -> int:
    """At a sign with a space on each side, or at the bracket that the value stands in."""
    depth = 0
    for found in _IN_SETTINGS.finditer(text, start):
        depth += bool(found["open"]) - bool(found["close"])
        if depth < 0 or (found["sign"] and not depth):
            return found.start()
    return len(text)
