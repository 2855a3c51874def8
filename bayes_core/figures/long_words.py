"""A word cannot wrap, so a layout that may meet a long one asks here first."""

from bayes_core.figures.text import least
from bayes_core.markup import Content, join
from bayes_core.markup.tree import letters

_PHONE = 1.3
"""How much wider a lab is on a 375 px screen than on the narrowest."""


def longest_word(content: Content) -> str:
    return max(letters(join(content)).replace("–", " ").replace("-", " ").split(" "), key=least)


def too_wide(room: float, *lines: Content) -> bool:
    """Whether a label, at its smallest, takes more than `room` per cent of a usual phone's lab."""
    return least(*lines) > room * _PHONE
