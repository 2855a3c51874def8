"""The names of a lab's rows, columns and choices, which a translation may call by the original's words."""

import re
from collections.abc import Mapping

Names = Mapping[str, str]
"""The translation's names, by the original's."""

POINTERS = ("ask", "right", "result", "last-positive")
"""The options that pick one of those names. js/languages.js has the same list."""


def renamed(text: str, names: Names) -> str:
    """A value, a sum or `field=text`, with the translation's names."""
    known = {name: name for name in names.values()} | dict(names)
    if not known:
        return text
    either = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    named = r"""[A-Za-z][\w-]*\.[a-z][\w-]*\.|\b(?:table|counts|{})=["'“]?""".format("|".join(POINTERS))
    # In a table, a name such as “3” could as well be a number.
    pattern = rf"({named}|[:;](?![\d.]+(?:[%/;\s]|$)))({either})(?![\w-])"
    return re.sub(pattern, lambda found: found[1] + known[found[2]], text)
