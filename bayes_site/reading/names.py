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
    worded = sorted((name for name in known if re.search(r"[^\W\d]", name)), key=len, reverse=True)
    if not worded:
        return text
    before = r"""\w\.[\w-]+\.|(?:\b(?:table|counts|{})=|==\s*|[:;])["'“]?""".format("|".join(POINTERS))
    pattern = rf"({before})({'|'.join(map(re.escape, worded))})(?![\w-])"
    return re.sub(pattern, lambda found: found[1] + known[found[2]], text)
