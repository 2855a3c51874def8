"""Puts the errors that a learner's code raises into words that they can act on."""

import re
import unicodedata

from bayes_core.messages import N_, _, is_english, pgettext
from bayes_core.runner.comparison import GAP, shortened

# What a phone's keyboard, or a paste from a page of prose, puts in place of Python's own signs.
LOOKALIKES = {
    "“”„‘’": N_("This line has a curly quotation mark. Python needs a straight one."),
    "−–—": N_("This line has a long dash. Python subtracts with a hyphen."),
    "×·": N_("This line has a times sign. Python multiplies with a star, *."),
    "÷": N_("This line has a division sign. Python divides with a slash, /."),
    "…": N_("This line has an ellipsis. Put your own code in its place."),
}

COMMA = N_(
    "A number here has a comma in it. Python writes decimals with a point, as in 0.05, and thousands with "
    "no mark."
)

ENDINGS = {
    KeyboardInterrupt: N_("Your code ran out of time. Look for a loop that never ends."),
    SystemExit: N_("Your code called exit() before the checks were done. Take that call out."),
    RecursionError: N_("Your code went too deep. Look for a function that calls itself without end."),
    MemoryError: N_("Your code ran out of memory. Look for data that grows too large."),
}


def ending(error: BaseException) -> str:
    """Why the run cannot go on, if this is an error of that kind."""
    return next((_(words) for kind, words in ENDINGS.items() if isinstance(error, kind)), "")


def describe(error: BaseException) -> str:
    """The last line of a traceback."""
    text = error.msg if isinstance(error, SyntaxError) else error
    first = str(text).partition("\n")[0]
    if isinstance(error, ModuleNotFoundError) and error.name:
        # Pyodide's own message recommends an installer that is not here.
        first = f"No module named {error.name!r}"
    return shortened(f"{type(error).__name__}: {first}" if first else type(error).__name__)


def advice(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        if error.msg.startswith("leading zeros") and re.search(r"\d,0\d", error.text or ""):
            return _(COMMA)
        return _lookalike(error)
    if isinstance(error, ModuleNotFoundError):
        return _("Only the standard library is here.")
    if isinstance(error, NameError):
        return _("Check the spelling, and that the name has been given a value by then.")
    if isinstance(error, TypeError | AttributeError):
        if "'ellipsis'" in str(error):
            return _(GAP)
        if "'NoneType'" in str(error):
            return _("Something here is None. A function gives None if it reaches no return.")
    return ""


def _lookalike(error: SyntaxError) -> str:
    suspects = ""
    if named := re.search(r"U\+([0-9A-F]{4,6})", error.msg):
        suspects = chr(int(named[1], 16))
    elif error.msg.startswith("unterminated string"):
        suspects = "".join(re.findall("[“”„‘’]", error.text or ""))
    for suspect in suspects:
        for signs, words in LOOKALIKES.items():
            if suspect in signs:
                return _(words)
        if not suspect.isprintable():
            name = (is_english() and unicodedata.name(suspect, "").lower()) or pgettext(
                "in a line of code", "character"
            )
            return _("This line has an invisible {character}. Type it again.", character=name)
    return ""
