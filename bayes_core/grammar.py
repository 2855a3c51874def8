"""Phrases that have several forms, and the placeholders with which a translation picks one.

    krank; phrase: kranke Frau, kranke Frauen; phrase dative: kranken Frau, kranken Frauen
    Welcher Anteil der {readings:genitive} stammt von {those:dative}?

Nothing here knows a language: cases and genders are whatever a catalogue calls them. See docs/grammar.md.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar, cast

from bayes_core.markup import Html, Node, join, tag

Names = frozenset[str]
"""A form, such as {"dative", "many"}."""

NONE: Names = frozenset()
ONE, MANY = frozenset({"one"}), frozenset({"many"})
COUNTED = tuple(f"count-{index}" for index in range(6))
"""After a count that takes each of a language's plural forms."""
NUMBERS = ONE | MANY | {*COUNTED}
WHOLE = "phrase"
"""The form of a state that has its noun with it."""

SLOT = re.compile(r"\{([a-z_]+|\*(?=:))(?::([^{}]+))?\}")
_NEXT_FORM = re.compile(r";\s*(\w[\w -]*?)\s*:")

_Text = TypeVar("_Text", bound=str)


class Phrase(str):
    """Text in its plain form, which can `make` its others."""

    make: "partial[str]"
    traits: Names
    """Its gender and number, with which other words agree."""
    names: Names
    """Those of the forms that it has."""
    written = ""
    """The text that it was read from, if any."""

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        # A cache must not take it for one that is spelt alike and has other forms.
        alike = not isinstance(other, Phrase) or self.make.args == other.make.args
        return str.__eq__(self, other) is True and alike

    def __ne__(self, other: object) -> bool:
        return not self == other


class _Marked(Phrase, Node):
    """A phrase in markup."""


class Spelt(NamedTuple):
    """A phrase as it is written down. `forms` has the plain form under `NONE`."""

    forms: dict[Names, str]
    gender: Names


def spelt(text: str, *, noun: bool = False) -> Spelt:
    """Commas divide a form's singular, plural and counted forms; in the plain one, only for a `noun`."""
    plain, *rest = _NEXT_FORM.split(" ".join(text.split()))
    forms, gender = _by_number(NONE, plain) if noun else {NONE: plain.strip()}, NONE
    for names, said in zip(rest[::2], rest[1::2], strict=True):
        if names == "gender":
            gender = frozenset(said.split())
        else:
            forms |= _by_number(frozenset(names.split()) - ONE, said)
    return Spelt(forms, gender)


def phrase(text: str) -> str:
    """A word or a verb, with any forms that follow it."""
    forms, gender = spelt(text)
    return from_forms(Spelt(forms, gender), text) if gender or len(forms) > 1 else forms[NONE]


def from_forms(given: Spelt, text: str, number: Names = NONE) -> str:
    made = derived(partial(_nearest, given), given.gender | number, NONE.union(*given.forms) - NUMBERS)
    made.written = " ".join(text.split())
    return made


def derived(make: "partial[str]", traits: Names, names: Names) -> Phrase:
    text: Any = make(NONE)
    made: Any = (_Marked if isinstance(text, Html) else Phrase)(text)
    if isinstance(text, Html):
        node = text if isinstance(text, Node) else join(text)
        made.element, made.attributes, made.children = node.element, node.attributes, node.children
    made.make, made.traits, made.names = make, traits, names
    return cast(Phrase, made)


def written(text: str) -> str:
    """What `phrase` reads."""
    return text.written or text if isinstance(text, Phrase) else text


def traits(value: object) -> Names:
    return value.traits if isinstance(value, Phrase) else NONE


def has(value: object, name: str) -> bool:
    return isinstance(value, Phrase) and name in value.names


def inflected(text: str, wanted: Names) -> str:
    """In this form, or the nearest that it has. It can be inflected further."""
    if not (wanted and isinstance(text, Phrase)):
        return text
    return derived(partial(_further, text, wanted), _merged(text.traits, wanted & NUMBERS), text.names)


def alike(text: Any, change: Callable[..., _Text], *more: object) -> _Text:
    """`change(text, *more)`, and the same for each of its other forms."""
    if not isinstance(text, Phrase):
        return change(text, *more)
    return cast(_Text, derived(partial(_changed, text, change, more), text.traits, text.names))


def with_traits(text: str, given: Names) -> str:
    """Text that never changes, but which other words can agree with."""
    return derived(partial(_same, text, given), given, NONE)


def capitalised(text: str) -> str:
    if not isinstance(text, Node):
        return text[:1].upper() + text[1:]
    first, *rest = [child for child in text.children if child] or [""]
    parts = capitalised(first), rest
    return tag(text.element, parts, **text.attributes) if text.element else join(parts)


def plain_placeholders(translation: str) -> str:
    """With {name} for each {name:form}, so that it can be checked against the original."""
    return SLOT.sub(lambda found: "" if found[1] == "*" else f"{{{found[1]}}}", translation)


class Slot(NamedTuple):
    """A placeholder. It has `choices`, each with the names that it needs, or else asks for a form."""

    name: str
    asked: Names
    choices: tuple[tuple[Names, str], ...]


@lru_cache(maxsize=4096)
def slots(message: str) -> tuple[str | Slot, ...]:
    """The message in pieces; or nothing, if all its placeholders are plain."""
    parts = SLOT.split(message)
    if not any(parts[2::3]):
        return ()
    pieces: list[str | Slot] = [parts[0]]
    for name, spec, text in zip(parts[1::3], (x or "" for x in parts[2::3]), parts[3::3], strict=True):
        if "=" in spec or "|" in spec:
            choices = (choice.rpartition("=") for choice in spec.split("|"))
            pieces += Slot(name, NONE, tuple((frozenset(a.split()), b) for a, _, b in choices)), text
        else:
            pieces += Slot(name, frozenset(spec.split()), ()), text
    return tuple(pieces)


def filled(pieces: tuple[str | Slot, ...], values: Mapping[str, object]) -> str:
    """With a * in it, the result is a phrase too: the word so marked takes the form that is asked of it."""
    heads = [x for x in pieces if isinstance(x, Slot) and (x.name == "*" or "*" in x.asked)]
    if not heads:
        return _said(pieces, values, NONE)
    head = next((values.get(slot.name) for slot in heads if slot.name != "*"), None)
    own = (names for slot in heads for names, _ in slot.choices)
    names = (head.names if isinstance(head, Phrase) else NONE).union(*own) - NUMBERS
    return derived(partial(_said, pieces, values), traits(head), names)


def _said(pieces: Iterable[str | Slot], values: Mapping[str, object], wanted: Names) -> str:
    parts: list[str] = []
    for piece in pieces:
        if isinstance(piece, str):
            parts.append(piece)
        elif piece.name == "*":
            parts.append(_choice(piece, wanted)[1])
        else:
            # A message may be fetched first, and filled in later.
            given = values.get(piece.name, f"{{{piece.name}}}")
            value = given if isinstance(given, str) else str(given)
            parts += _chosen(piece, value) if piece.choices else [_asked(piece, value, values, wanted)]
    return join(parts) if any(isinstance(x, Html) for x in values.values()) else "".join(parts)


def _asked(slot: Slot, value: str, values: Mapping[str, object], outer: Names) -> str:
    wanted = slot.asked - {"*", "capital", *values}
    for other in sorted(slot.asked & values.keys()):
        # A typed name or a percentage has no number of its own.
        wanted = _merged(traits(values[other]) or MANY, wanted)
    if isinstance(value, Phrase):
        value = value.make(_merged(wanted, outer) if "*" in slot.asked else wanted)
    return capitalised(value) if "capital" in slot.asked else value


def _chosen(slot: Slot, value: str) -> list[str]:
    """A ~ in the choice stands for the phrase itself, in the form that led to that choice."""
    names, text = _choice(slot, value.traits | value.names if isinstance(value, Phrase) else NONE)
    before, mark, after = text.partition("~")
    return [before, inflected(value, names), after] if mark else [text]


def _choice(slot: Slot, known: Names) -> tuple[Names, str]:
    return next((choice for choice in slot.choices if choice[0] <= known), slot.choices[-1])


def _by_number(names: Names, text: str) -> dict[Names, str]:
    keys = names, names | MANY, *(names | {counted} for counted in COUNTED)
    return dict(zip(keys, map(str.strip, text.split(",", len(keys) - 1)), strict=False))


def _nearest(given: Spelt, wanted: Names) -> str:
    """A form never has a name that was not asked for. Of the rest, case matters more than number."""
    fitting = (names for names in given.forms if names <= wanted)
    best = max(fitting, key=lambda x: (WHOLE in x, len(x - NUMBERS), not x.isdisjoint(COUNTED), len(x)))
    return given.forms[best]


def _merged(old: Names, new: Names) -> Names:
    """Asking for a number replaces the one that it had."""
    return (old if new.isdisjoint(NUMBERS) else old - NUMBERS) | new


def _further(text: Phrase, first: Names, wanted: Names) -> str:
    return text.make(_merged(first, wanted))


def _changed(text: Phrase, change: Callable[..., str], more: tuple[object, ...], wanted: Names) -> str:
    return change(text.make(wanted), *more)


def _same(text: str, _traits: Names, _wanted: Names) -> str:
    return text
