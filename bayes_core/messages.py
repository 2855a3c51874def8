"""All that a reader is told, as whole messages that a gettext catalogue can replace.

    _("Given {seen}, how likely is {name}?", seen=…, name=…)

If a value is `Html`, so is the result, and the rest is escaped. docs/messages.md has the rules.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from importlib import import_module
from typing import Any, TypeVar, cast

from bayes_core import grammar, site
from bayes_core.markup import Html, bidi, join

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")

DIRECTION = "direction of text", "ltr"
"""An entry that the build adds from CLDR. It is not for translators."""

_Function = TypeVar("_Function", bound=Callable[..., object])

_catalogue: Any = None
_caches: list[Any] = []
_digits: dict[int, int] = {}


def use(catalogue: bytes) -> None:
    """From now on, speak from this compiled catalogue; or in English, if it is empty."""
    global _catalogue
    # Import statements would add these to an English site's library.
    _catalogue = catalogue and import_module("gettext").GNUTranslations(
        import_module("io").BytesIO(catalogue)
    )
    bidi.use(right_to_left=bool(_catalogue) and _catalogue.pgettext(*DIRECTION) == "rtl")
    _digits.clear()
    if (own := pgettext("digits", "0123456789")) != "0123456789":
        _digits.update(str.maketrans("0123456789", own))
    for cache in _caches:
        cache.cache_clear()


def has_catalogue() -> bool:
    """Without one, all words and numbers are as they are written here."""
    return bool(_catalogue)


def digits(text: str) -> str:
    """With the language's own, such as ٠١٢."""
    return text.translate(_digits) if _digits else text


def per_language(maxsize: int) -> Callable[[_Function], _Function]:
    """`lru_cache`, for a function whose results hold words or displayed numbers."""

    def decorate(function: _Function) -> _Function:
        _caches.append(lru_cache(maxsize, typed=True)(function))
        return cast(_Function, _caches[-1])

    return decorate


def _(message: str, /, **values: object) -> str:
    # In a catalogue, the empty message stands for the header.
    return _filled(_catalogue.gettext(message) if _catalogue and message else message, values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For a word or a pattern that a translator could not place without its context."""
    return _filled(_catalogue.pgettext(context, message) if _catalogue else message, values)


def ngettext(one: str, many: str, amount: Fraction | int, /, **values: object) -> str:
    """The form that goes with an amount."""
    if _catalogue:
        return _filled(_catalogue.ngettext(one, many, _whole(amount)), values)
    return _filled(one if amount == 1 else many, values)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it to `_` where it is shown."""
    return message


def is_singular(amount: Fraction | int) -> bool:
    """Whether the amount takes the same form of a noun as 1 does."""
    return bool(_catalogue.plural(_whole(amount)) == _catalogue.plural(1)) if _catalogue else amount == 1


def plural_form(amount: Fraction | int) -> int:
    """Which of the language's plural forms the amount takes, from 0."""
    return int(_catalogue.plural(_whole(amount)) if _catalogue else amount != 1)


def is_english() -> bool:
    """Only then may English rules of spelling be applied to an author's words."""
    return not _catalogue or re.split("[-_]", _catalogue.info().get("language") or "en")[0] == "en"


def listed(items: Iterable[str]) -> str:
    """A, B, C; or 0,2; 0,5, where a comma would be lost among the decimal ones."""
    items = list(items)
    if _catalogue and pgettext("decimal mark", ".") == "," and re.search(r"\d,\d", " ".join(items)):
        return _chained(items, lambda a, b: pgettext("numbers with decimal commas", "{a}; {b}", a=a, b=b))
    return _chained(items, lambda first, second: _("{first}, {second}", first=first, second=second))


def all_of(items: Iterable[str]) -> str:
    """A, B and C"""
    return _ended(items, lambda first, last: _("{first} and {last}", first=first, last=last))


def one_of(items: Iterable[str]) -> str:
    """A, B or C"""
    return _ended(items, lambda first, last: _("{first} or {last}", first=first, last=last))


def sentences(*parts: str | None) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return _chained(filter(None, parts), lambda a, b: pgettext("two sentences", "{a} {b}", a=a, b=b))


def labelled(label: str, text: str) -> str:
    return _("{label}: {text}", label=label, text=text)


def stopped(text: str) -> str:
    return pgettext("a phrase, as a sentence", "{text}.", text=text)


def quotation(text: str) -> str:
    return _("“{text}”", text=text)


def _chained(items: Iterable[str], pair: Callable[[str, str], str]) -> str:
    rest = iter(items)
    return reduce(pair, rest, next(rest, ""))


def _ended(items: Iterable[str], pair: Callable[[str, str], str]) -> str:
    parts = list(items)
    return pair(listed(parts[:-1]), parts[-1]) if parts[1:] else listed(parts)


def _whole(amount: Fraction | int) -> int:
    """gettext's rules take whole numbers. Most languages treat a fraction as they do 2."""
    return amount.numerator if amount.denominator == 1 else 2


def _filled(message: str, values: Mapping[str, object]) -> str:
    if _digits:
        values = {name: digits(str(x)) if isinstance(x, int) else x for name, x in values.items()}
    if _catalogue and (pieces := grammar.slots(message)):
        return grammar.filled(pieces, values)
    if not values:
        return message
    for value in values.values():
        if isinstance(value, Html):
            parts: list[Any] = PLACEHOLDER.split(message)
            parts[1::2] = (x if isinstance(x := values[name], str) else str(x) for name in parts[1::2])
            return join(parts)
    return message.format_map(values)


use(site.CATALOGUE)
