"""The errors that bad input raises."""

import re

from bayes_core.messages import _, quotation


class InputError(ValueError):
    """The message is for the person who gave the input. `field` says where, when that is known."""

    def __init__(self, message: str, field: str = "", row: int | None = None) -> None:
        super().__init__(message)
        self.field = field
        self.row = row  # Of a table, from 0 below its headings.


class WrongSum(InputError):
    """Shares that are each good, and miss 100% together."""


class Ambiguous(InputError):
    """Text that could mean several things. Each of `readings` is plain, and can take the place of `part`."""

    def __init__(self, message: str, part: str, readings: tuple[str, ...]) -> None:
        super().__init__(message)
        self.part, self.readings = part, readings

    def mended(self, text: str) -> dict[str, str]:
        """For each reading, the whole text with that reading in it."""
        found = re.search(rf"(?<![0-9.,]){re.escape(self.part)}(?![0-9])", text, re.IGNORECASE)
        return {each: text[: found.start()] + each + text[found.end() :] for each in self.readings if found}


def which_of(first: str, second: str) -> str:
    return _("Do you mean {first}, or {second}?", first=first, second=second)


def quoted(text: str) -> str:
    """Someone's input, short enough to repeat in a message."""
    return quotation(text if len(text) <= 40 else f"{text[:20]}…")
