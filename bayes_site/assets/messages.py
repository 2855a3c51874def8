"""Finds the messages in scripts and style sheets.

Babel's own reader of JavaScript misses a message among another's values, and all that follows some regex
literals. Since a message is always a literal that opens a call, it can be found without reading the rest.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

_STRING = r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\$]|\\.)*`)"""
_CALL = re.compile(rf"(?<![\w$#])(N?_|ngettext|pgettext)\(\s*{_STRING}(?:\s*,\s*{_STRING})?")
_PROPERTY = re.compile(rf"var\(\s*(--message-[\w-]+),\s*{_STRING}")


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""
    css_property: str = ""
    """The custom property that sets it, if it is in a style sheet."""

    @classmethod
    def of_call(cls, function: str, first: str, second: str = "") -> "Message":
        if function == "pgettext":
            return cls(second, context=first)
        return cls(first, second if function == "ngettext" else "")


def find_messages(name: str, source: str) -> Iterator[Message]:
    """Those of the file called `name`."""
    if name.endswith(".css"):
        return (Message(text[1:-1], css_property=key) for key, text in _PROPERTY.findall(source))
    return (Message.of_call(function, *map(_unquoted, texts)) for function, *texts in _CALL.findall(source))


def _unquoted(literal: str) -> str:
    return re.sub(r"\\(u\w{4}|[nt]|(.))", lambda x: x[2] or json.loads(f'"{x[0]}"'), literal[1:-1])
