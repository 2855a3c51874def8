"""The errors that bad input raises."""

import re


class InputError(ValueError):
    """The message is for the person who gave the input. `field` says where, when that is known."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class WrongSum(InputError):
    """Shares that are each good, and miss 100% together."""


class Ambiguous(InputError):
    """Text that could mean several things. Each of `readings` is plain, and can take the place of `part`."""

    def __init__(self, message: str, part: str, readings: tuple[str, ...]) -> None:
        super().__init__(message)
        self.part, self.readings = part, readings

    def mended(self, text: str) -> dict[str, str]:
        """For each reading, the whole text with that reading in it."""
        around = re.compile(rf"(?<![0-9.,]){re.escape(self.part)}(?![0-9])", re.IGNORECASE)
        return {reading: around.sub(reading, text, 1) for reading in self.readings if around.search(text)}


def quoted(text: str) -> str:
    """Someone's input, short enough to repeat in a message."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:20]}…”"
