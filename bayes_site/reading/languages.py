"""What CLDR says of a language: its names and its direction."""

import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from bayes_site.assets import TEMPLATE

if TYPE_CHECKING:
    from babel import Locale

TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")


def base(tag: str) -> str:
    return tag.partition("-")[0].lower()


def is_shipped(tag: str) -> bool:
    """Whether the product comes with a catalogue for it."""
    return (TEMPLATE / "locale" / f"{base(tag)}.po").is_file()


def direction(tag: str) -> str:
    # Babel is slow to import, and an English site has no use for it.
    locale = None if base(tag) == "en" else _locale(tag)
    return locale.text_direction if locale else "ltr"


def has_other_script(tag: str) -> bool:
    """Whether it is written in something other than the alphabets that the styles were made for."""
    if base(tag) == "en" or not (locale := _locale(tag)):
        return False
    from babel.core import get_global, parse_locale

    script = locale.script or parse_locale(get_global("likely_subtags").get(locale.language, "en_Latn"))[2]
    return script not in ("Latn", "Grek", "Cyrl")


def name_in(tag: str, spoken: str) -> str:
    """What speakers of one language call another. Its region is named only if that is all that differs."""
    locale, speaker = _locale(tag), _locale(spoken)
    if locale and speaker and tag != spoken and base(tag) == base(spoken):
        return locale.get_display_name(speaker) or tag
    return str(speaker.languages.get(base(tag), "") if speaker else "") or own_name(tag)


def own_name(tag: str, *, in_full: bool = False) -> str:
    """As it stands in a list: Español. The tag, for a language that CLDR lacks."""
    locale = _locale(tag)
    name = (locale and (locale.display_name if in_full else locale.language_name)) or ""
    return name[:1].title() + name[1:] or tag


@cache
def _locale(tag: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    parts = tag.split("-")
    for end in range(len(parts), 0, -1):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse("_".join(parts[:end]))
    return None
