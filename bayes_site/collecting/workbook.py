"""One student's file as checked records. docs/exports.md has the format."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from bayes_core.work.export import FORMAT
from bayes_site.collecting.files import File, Unusable
from bayes_site.collecting.reports import report_data

MOST_ANSWERS = 2000
MOST_ATTEMPTS = 5000
LONGEST_NAME = 200

T = TypeVar("T")


class Attempt(NamedTuple):
    given: str
    read_as: str
    reported: bool | None
    """The verdict of the student's browser, which is never taken for a mark."""
    feedback: str
    plain: str
    """`given` in the one form, as the student's page read it: 1,000 for a Spanish 1.000."""


class Check(NamedTuple):
    name: str
    passed: bool
    expected: str
    actual: str


class Source(NamedTuple):
    """A lab, as the student's copy of the site had it."""

    lesson: str
    lab: str
    kind: str
    title: str
    link: str


class Answer(NamedTuple):
    """The work on one question, one practice problem or one piece of code."""

    source: Source
    question: str = ""
    seed: str = ""
    attempts: tuple[Attempt, ...] = ()
    truth: str = ""
    """What the page gave as the answer to a guess."""
    skipped: bool = False
    hints: int = 0
    solution_shown: bool = False
    unchecked: str = ""
    dropped: int = 0
    code: str | None = None
    error: str = ""
    checks: tuple[Check, ...] = ()
    unread: str = ""


class Capture(NamedTuple):
    source: Source
    time: str
    summary: str


class Workbook(NamedTuple):
    path: str
    is_report: bool
    site: str
    name: str
    exported: datetime
    note: str
    answers: tuple[Answer, ...]
    captures: tuple[Capture, ...]


def read_workbook(file: File) -> Workbook:
    """Raises `Unusable`."""
    try:
        text = file.data.decode(json.detect_encoding(file.data)).lstrip()
    except UnicodeError:
        raise Unusable("It is not text in UTF-8 or UTF-16.") from None
    if not text.startswith(("{", "<")):
        raise Unusable("It is not a workbook." if text else "It is empty.")
    is_report = text.startswith("<")
    try:
        data = report_data(text) if is_report else json.loads(text)
        return _workbook(file.path, is_report, data)
    except (ValueError, RecursionError):
        raise Unusable("It is damaged or cut short.") from None


def _workbook(path: str, is_report: bool, data: object) -> Workbook:
    if not isinstance(data, dict) or not {"format", "exercises"} <= data.keys():
        raise Unusable("It is not a workbook.")
    if data["format"] != FORMAT:
        raise Unusable(f"Its format is not {FORMAT}. A later release of bayes-site may read it.")
    answers = tuple(answer for record in _records(data, "exercises") for answer in _answers(record))
    if len(answers) > MOST_ANSWERS or sum(len(answer.attempts) for answer in answers) > MOST_ATTEMPTS:
        raise Unusable(f"It has more than {MOST_ANSWERS:,} questions or {MOST_ATTEMPTS:,} attempts.")
    return Workbook(
        path=path,
        is_report=is_report,
        site=_get(data, "site", ""),
        name=" ".join(_get(data, "name", "").split())[:LONGEST_NAME],
        exported=_time(_get(data, "exported", "")),
        note=_lines(_get(data, "note", "")).strip(),
        answers=answers,
        captures=tuple(
            Capture(_source(each), _get(each, "captured", ""), _get(each, "summary", ""))
            for each in _records(data, "captures")
        ),
    )


def _answers(record: dict[str, Any]) -> Iterator[Answer]:
    source = _source(record)
    if "unread" in record:
        yield Answer(source, unread=json.dumps(record["unread"], ensure_ascii=False))
        return
    if "code" in record:
        checks = tuple(
            Check(
                _get(x, "name", ""), _get(x, "passed", False), _get(x, "expected", ""), _get(x, "actual", "")
            )
            for x in _records(record, "checks")
        )
        yield Answer(
            source, code=_lines(_get(record, "code", "")), error=_get(record, "error", ""), checks=checks
        )
        return
    several, dropped = "problems" in record, _get(record, "attempts_dropped", 0)
    attempts: dict[object, list[Attempt]] = {}
    for each in _records(record, "attempts"):
        reported = None if each.get("correct") is None else _get(each, "correct", False)
        given, read_as, feedback = (_get(each, key, "") for key in ("given", "read_as", "feedback"))
        plain = _get(_get(each, "plain", dict[str, Any]()), "given", given)
        attempts.setdefault(several and _problem(each), []).append(
            Attempt(given, read_as, reported, feedback, plain)
        )
    for problem in _records(record, "problems") if several else [record]:
        yield Answer(
            source,
            *_problem(problem),
            attempts=tuple(attempts.pop(several and _problem(problem), ())),
            truth=_get(problem, "answer", ""),
            skipped=_get(problem, "skipped", False),
            hints=_get(problem, "hints", 0),
            solution_shown=_get(problem, "solution_shown", False),
            unchecked=_get(_get(problem, "unchecked", dict[str, Any]()), "given", ""),
            dropped=dropped,
        )
        dropped = 0  # The count is the lab's, so only its first problem has it.
    if attempts:
        raise _damaged("attempts")


def _problem(record: dict[str, Any]) -> tuple[str, str]:
    seed = record.get("seed", "")
    if not isinstance(seed, int | str):
        raise _damaged("seed")
    return _get(record, "question", ""), str(seed)


def _source(record: dict[str, Any]) -> Source:
    return Source(*(_get(record, key, "") for key in Source._fields))


def _lines(text: str) -> str:
    return re.sub("\r\n?", "\n", text)


def _time(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise _damaged("exported") from None


def _records(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found: list[Any] = _get(record, key, [])
    if not all(isinstance(each, dict) for each in found):
        raise _damaged(key)
    return found


def _get(record: dict[str, Any], key: str, default: T) -> T:
    """A value of the default's type."""
    value = record.get(key)
    if isinstance(value, type(default)):
        return value
    if value is None:
        return default
    raise _damaged(key)


def _damaged(key: str) -> Unusable:
    return Unusable(f"It is damaged: “{key}” is not as a workbook writes it.")
