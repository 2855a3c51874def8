"""Errors that an author can put right."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

# By spelling alone, the nearest name to “sensitivity” would be “specificity”: another rate.
_SYNONYMS = {
    "sensitivity": "detection",
    "true-positive": "detection",
    "false-positive": "false-alarm",
    "false-negative": "missed",
    "true-negative": "specificity",
    "prevalence": "prior",
    "base-rate": "prior",
    "population": "cohort",
}


def quoted(text: str) -> str:
    """An author's text, short enough to repeat. The build speaks English, whatever the page's language."""
    return f"“{text if len(text) <= 40 else text[:20] + '…'}”"


class BuildError(Exception):
    """The build cannot go on; the message says why, in plain words."""


class Problem(NamedTuple):
    """One mistake in a source file. Lines count from 1."""

    file: str
    line: int
    message: str
    excerpt: str = ""

    def __str__(self) -> str:
        heading = f"{self.file}:{self.line}: {self.message}"
        return f"{heading}\n{self.line:>6} | {self.excerpt}" if self.excerpt else heading


class SourceError(BuildError):
    """Every problem that one run found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        count = "1 problem" if len(self.problems) == 1 else f"{len(self.problems)} problems"
        super().__init__("\n\n".join([*map(str, self.problems), f"{count}. Nothing was written."]))


def unknown(what: str, name: str, known: Iterable[str], where: str = "There is") -> str:
    """A message for a name that is not among the known ones, with the likeliest of those."""
    names = {choice.casefold(): choice for choice in sorted(known)}
    message = f"{where} no {what} {quoted(name)}."
    typed = name[:100].casefold()
    meant = _SYNONYMS.get(typed)
    if close := get_close_matches(meant if meant in names else typed, names, n=1):
        return f"{message} Did you mean “{names[close[0]]}”?"
    return f"{message} Choose from: {', '.join(names.values())}." if 0 < len(names) <= 40 else message
