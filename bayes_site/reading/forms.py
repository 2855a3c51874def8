"""Tells an author which forms of a phrase the sentences need. The catalogue’s own are the pattern."""

import logging
from collections.abc import Iterable, Iterator
from functools import cache

from bayes_core.bases.hypotheses.phrases import Phrases
from bayes_core.grammar import COUNTED, NONE, NUMBERS, WHOLE, Names, spelt, written
from bayes_core.labs.fields import Inflected, Noun
from bayes_core.labs.lab import Lab
from bayes_core.messages import _, is_english, pgettext
from bayes_core.nouns import Word
from bayes_core.practice.hypotheses import Setting


def check_lab(lab: Lab, options: Iterable[str]) -> None:
    for name in () if is_english() else options:
        field, value = lab.fields[name], lab.state.get(name)
        if isinstance(field, Inflected):
            _check(name, lab.state[name], _(field.default or ""))
        elif type(field) is Noun or isinstance(field, Phrases):
            for word in value.values() if isinstance(value, dict) else [value]:
                if isinstance(word, Word):
                    _check(name, word.one, _("part, parts"), noun=True)


def check_story(story: Setting) -> None:
    if not is_english():
        _check("item", story.item.one, _("part, parts"), noun=True)
        for name, state in zip(("faulty", "healthy"), () if story.sources else story.names, strict=False):
            _check(name, state, _("faulty"))
        names = "alarm-verb", "quiet-verb", *["table"] * len(story.sources)
        for name, verb in zip(names, (*story.verbs, *story.sources), strict=True):
            _check(name, verb, pgettext("what an item did", "set off the alarm"))


def lacking(text: str, pattern: str, *, noun: bool = False) -> Iterator[str]:
    """What to add to the text."""
    given, usual = spelt(text, noun=noun), spelt(pattern, noun=noun)
    genders = pgettext("the genders of nouns, divided by spaces", "none").split()
    # A catalogue that is just begun may not list them yet.
    allowed = {*genders, *usual.gender} if genders[1:] else given.gender
    if usual.gender and given.gender.isdisjoint(allowed):
        yield f"“gender:” ({' or '.join(genders)})" if genders[1:] else "“gender:”"
    # An author knows the gender of the story's noun, and may leave its whole phrases to the catalogue.
    optional = {*genders} | ({WHOLE} - NONE.union(*given.forms))
    missing = [x for x in usual.forms if x not in given.forms and x.isdisjoint(optional)]
    for names in dict.fromkeys(x - NUMBERS for x in missing):
        form = " ".join(sorted(names, key=lambda name: (name != WHOLE, name)))
        parts = _numbers([x for x in usual.forms if x - NUMBERS == names])
        yield f"“{form}:”{parts}" if form else f"its plain form{parts}" if noun else "“many:”"


def _numbers(forms: list[Names]) -> str:
    counted = sum(not names.isdisjoint(COUNTED) for names in forms)
    return f" (singular, plural{f', then {counted} after counts' * bool(counted)})" * (len(forms) > 1)


def _check(name: str, text: str, pattern: str, *, noun: bool = False) -> None:
    if needs := ", ".join(lacking(written(text), pattern, noun=noun)):
        _tell(f"{name}: “{written(text)}” needs {needs}. Write it like “{pattern}”.")


@cache  # Once for a scenario, however many labs tell it.
def _tell(message: str) -> None:
    logging.getLogger(__name__).warning(message)
