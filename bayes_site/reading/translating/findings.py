"""What the build says of a translation. One that is only out of date never stops it."""

import hashlib

from bayes_site.errors import Problem
from bayes_site.reading.sources import SourceFile


def fingerprint(text: str) -> str:
    """Translators record it, so it may never change. Spaces and line breaks do not count."""
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:10]


class Findings:
    def __init__(self, source: SourceFile, problems: list[Problem], notices: list[Problem]) -> None:
        self._source, self._problems, self._notices = source, problems, notices
        self.is_older = False

    def check_age(self, recorded: str, now: str, line: int, *, original: str, form: str) -> None:
        """`form` is the line that records a fingerprint, with {} for that."""
        self.is_older = recorded not in ("", now)
        if self.is_older:
            message = f"This translation is older than {original}. Bring it up to date, and then write"
            self.note(line, f"{message} {form.format(now)}")
        elif not recorded:
            self.note(
                line, f"To be told when {original} changes, record its version here: {form.format(now)}"
            )

    def refuse(self, line: int, message: str) -> None:
        self._problems.append(self._source.problem(line, message))

    def note(self, line: int, message: str) -> None:
        self._notices.append(self._source.problem(line, message)._replace(excerpt=""))

    def differs(self, line: int, message: str) -> None:
        """A mistake, unless the original has changed since. Either way, the original's numbers stand."""
        (self.note if self.is_older else self.refuse)(line, message)
