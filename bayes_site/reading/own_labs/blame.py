"""From an exception to the line of a site's lab that caused it."""

from collections.abc import Mapping
from contextlib import suppress
from traceback import walk_tb
from types import FrameType

from bayes_core import markup
from bayes_core.errors import InputError
from bayes_core.labs.lab import Lab
from bayes_site.errors import Problem, unknown
from bayes_site.reading.own_labs.contract import WrongResult
from bayes_site.reading.own_labs.files import LabFile

Place = tuple[str, int]
"""A file's label, and a line."""


def blame(error: BaseException, files: Mapping[str, LabFile], kinds: Mapping[type, Place]) -> Problem | None:
    """None if the site's code had no part in it. `files` are by label."""
    frames = list(walk_tb(error.__traceback__))[::-1]
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, WrongResult):
        places.insert(0, (error.code.co_filename, error.code.co_firstlineno))
    lab = next((lab for frame, _ in frames for lab in _labs(frame) if type(lab) in kinds), None)
    if lab is not None:  # An inherited method can fail with no line of the author's in sight.
        places.append(kinds[type(lab)])
    for label, line in places:
        if label in files:
            return files[label].source.problem(
                line, (_advice(error, frames) or _explained(error)) + ("" if lab is None else at(lab))
            )
    return None


def _advice(error: BaseException, frames: list[tuple[FrameType, int]]) -> str:
    """For the slips that are commonest, and whose exceptions say nothing of their cause."""
    for frame, _ in frames:
        names = frame.f_locals
        if isinstance(error, KeyError) and frame.f_code is Lab.locate.__code__ and "field" not in names:
            return unknown("field", names["name"], names["self"].fields, "This lab has")
    if isinstance(error, TypeError) and frames[0][0].f_globals is vars(markup) and "iterable" in str(error):
        return "Only text and markup can be shown. Pass a number through count(), number() or percent()."
    return ""


def _explained(error: BaseException) -> str:
    if isinstance(error, WrongResult):
        return str(error)
    if isinstance(error, SystemExit):
        return "A lab cannot exit. To refuse a setting, raise InputError in check()."
    text = ": ".join(filter(None, (type(error).__name__, str(error)[:300]))).rstrip(".")
    return f"{text}. Only check() can refuse a setting." if isinstance(error, InputError) else f"{text}."


def at(lab: Lab) -> str:
    """Which lab it is, and how it was set, in the form of a link."""
    changes: dict[str, str] = {}
    with suppress(Exception):  # A field of the author's own may be what fails.
        changes = lab.changes("link") | lab.changes("learner")
    link = "&".join(f"{lab.id}.{name}={text}" for name, text in changes.items())
    return f" It happens at ?{link}" if link else f" It happens in the lab “{lab.id}”, as written."


def _labs(frame: FrameType) -> list[Lab]:
    return [value for value in frame.f_locals.values() if isinstance(value, Lab)]
