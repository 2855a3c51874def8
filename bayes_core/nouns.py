"""A story's nouns. The English spelling rules here only fill in an English form that the author left out."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from bayes_core import grammar
from bayes_core.formatting import count, rate
from bayes_core.grammar import COUNTED, MANY, NONE, NUMBERS, ONE, WHOLE, Names, Phrase, inflected
from bayes_core.messages import _, is_english, is_singular, pgettext, plural_form


class Word(NamedTuple):
    one: str
    many: str

    @classmethod
    def read(cls, text: str, many: str = "") -> "Word":
        """From “part, parts” and any other forms. `many` is the plural, if the text has none."""
        given = grammar.spelt(text, noun=True)
        given.forms.setdefault(MANY, many or plural(given.forms[NONE]))
        if is_english() and not given.gender and all(names <= NUMBERS for names in given.forms):
            return cls(given.forms[NONE], ", ".join(x for names, x in given.forms.items() if names))
        one = grammar.from_forms(given, text, ONE)
        return cls(one, inflected(one, MANY))

    def after(self, amount: Fraction | int) -> str:
        """The form that follows a count."""
        if isinstance(self.one, Phrase):
            return inflected(self.one, _number(amount))
        return self.one if is_singular(amount) else self.many

    def counted(self, amount: Fraction | int, shown: str = "") -> str:
        """1 alarm, 0.5 alarms. `shown` is the count, if it needs markup."""
        return of_noun(shown or count(amount), self.after(amount))

    def that_are(self, state: str) -> str:
        if grammar.has(state, WHOLE):
            return inflected(state, MANY | {WHOLE})
        return pgettext("as in: faulty parts", "{state} {items}", state=state, items=self.many)

    def that_is(self, state: str) -> str:
        if grammar.has(state, WHOLE):
            return inflected(state, ONE | {WHOLE})
        return pgettext("as in: faulty part", "{state} {item}", state=state, item=self.one)

    def said_of(self, state: str, *, whole: bool = True) -> str:
        """The state in this noun's gender, and always with a whole phrase: its own, if that may be used."""
        if is_english():
            return state
        gender = grammar.traits(self.one) - NUMBERS
        source = state if whole and grammar.has(state, WHOLE) else self.one
        names = (source.names if isinstance(source, Phrase) else NONE) | {WHOLE}
        make = partial(_state_form, self, inflected(state, gender), source is state)
        return grammar.derived(make, grammar.traits(source) - NUMBERS or gender, names)

    def did(self, verb: str) -> str:
        """The verb with this noun's gender, for a sentence that says only “those that”."""
        if not (gender := grammar.traits(self.one) - NUMBERS):
            return verb
        return grammar.derived(partial(_form, verb), gender, verb.names if isinstance(verb, Phrase) else NONE)

    def labelled(self, label: str) -> "Word":
        """With a shorter name for one, where it stands alone."""
        if not isinstance(self.one, Phrase):
            return Word(label, self.many)
        make = partial(_label_form, self.one, label)
        return Word(grammar.derived(make, self.one.traits, self.one.names), self.many)

    def in_full(self) -> "Word":
        """“quiet, quiet readings” gives “quiet reading” for one."""
        phrase = is_english() and self.many.startswith(f"{self.one} ") and not self.many.endswith("es")
        return Word(self.many.removesuffix("s"), self.many) if phrase else self


class Story(NamedTuple):
    """What is counted, and what its two hidden states and two readings are called, each by its key."""

    item: Word
    states: dict[str, str]
    readings: dict[str, Word]

    def those(self, state: str, shown: str = "") -> str:
        """faulty parts. `shown` is the state's name, if it needs markup."""
        return self.item.that_are(shown or self.states[state])

    def one_that_is(self, state: str) -> str:
        return self.item.that_is(self.states[state])

    def in_state(self, amount: str, state: str) -> str:
        """90 faulty"""
        return of_state(amount, self.states[state])

    def observed(self, first: str, second: str | None) -> Word:
        """The name of a reading or of a pair, and of many."""
        if not second:
            return self.readings[first]
        name = f"{self.readings[first].one}–{self.readings[second].one}"
        pair = Word.read(_("{pair} pair, {pair} pairs"))
        return Word(*(grammar.alike(form, _named, name) for form in pair)).labelled(name)

    def letters(self) -> dict[str, str]:
        """A letter for each state and reading: its initial, if the four differ. P is taken."""
        names = [*self.states.values(), *(word.one for word in self.readings.values())]
        initials = [name[0].upper() for name in names]
        if len({*initials, "P"}) < 5:
            initials[2:] = "+−"
        letters = initials if len({*initials, "P"}) == 5 else "FHAQ"
        return dict(zip((*self.states, *self.readings), letters, strict=True))


def numbered(shown: str, amount: Fraction | int) -> str:
    """A displayed amount that a verb or a state can agree with."""
    return shown if is_english() else grammar.with_traits(shown, _number(amount))


def as_percentage(share: Fraction) -> str:
    """Like `numbered`, and marked, since a percentage may take an article where a count takes none."""
    shown = rate(share)
    return shown if is_english() else grammar.with_traits(shown, _number(100 * share) | {"percent"})


def of_noun(amount: str, noun: str) -> str:
    return pgettext("a count of something", "{count} {noun}", count=amount, noun=noun)


def of_state(amount: str, state: str) -> str:
    return pgettext("as in: 90 faulty", "{amount} {state}", amount=amount, state=state)


def plural(noun: str) -> str:
    if not is_english():
        return noun
    if noun.endswith(("s", "x", "ch", "sh")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun.endswith("y") and noun[-2:-1] not in "aeiou" else f"{noun}s"


def _number(amount: Fraction | int) -> Names:
    return (ONE if is_singular(amount) else MANY) | {COUNTED[plural_form(amount)]}


def _form(text: str, wanted: Names) -> str:
    return text.make(wanted) if isinstance(text, Phrase) else text


def _state_form(item: Word, state: str, whole: bool, wanted: Names) -> str:
    if whole or WHOLE not in wanted:
        return _form(state, wanted)
    # The catalogue's own pattern, which must be grammatical with any state.
    name = _form(state, wanted & NUMBERS)
    if isinstance(state, Phrase):  # Its number tells an adjective from a name.
        name = grammar.with_traits(name, wanted & NUMBERS or ONE)
    return _form(item.that_are(name) if wanted >= MANY else item.that_is(name), wanted - {WHOLE})


def _label_form(noun: Phrase, label: str, wanted: Names) -> str:
    return noun.make(wanted) if wanted else label


def _named(form: str, name: str) -> str:
    return form.replace("{pair}", name)
