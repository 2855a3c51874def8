"""Field types. A lab declares a field once; its option, link parameter, control and errors follow."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Generic, Literal, Self, TypeVar, overload

from bayes_core.errors import InputError, quoted
from bayes_core.formatting import OneIn, count
from bayes_core.formatting.links import UNDEFINED, exact
from bayes_core.grammar import NONE, Spelt, phrase, spelt, written
from bayes_core.markup import Html
from bayes_core.messages import _, is_english, listed
from bayes_core.nouns import Word, plural
from bayes_core.parsing import MAX_COUNT, parse_count, parse_number, parse_probability
from bayes_core.parsing.conventions import boxed
from bayes_core.parsing.numerals import typeable
from bayes_core.parsing.typed import part_of, typed

T = TypeVar("T")

Scope = Literal["author", "link", "learner"]
"""Who may set a field: only the author; also the reader and the address; only the reader, as their work."""

Source = Literal["option", "table", "prose", "code", "value"]
"""Where in the Markdown directive the build finds a field's text."""

_RARE = ["0", "0.01", "0.05", "0.1", "0.2", "0.5", *map(str, range(1, 11))]
_COMMON = [exact(100 - Fraction(stop)) for stop in reversed(_RARE)]
RATE_STOPS = (*_RARE, *map(str, range(15, 90, 5)), *_COMMON)
EVEN_STOPS = tuple(map(str, range(0, 101, 5)))
ONE_IN = "1 in N"
SMALL = Fraction(1, 10)
"""In a box that holds a rate no larger than this, a percentage under 1 is no surprise."""


class Field(Generic[T]):
    """On a lab, `lab.prior` gives the typed value. The attribute `false_alarm` is the field `false-alarm`."""

    source: Source = "option"
    stored = True
    """False for a field that is another way to set some other field."""
    stops: tuple[str, ...] = ()
    """A slider's stops, as they would be typed in its box on an English page."""
    numeric = False
    """Whether its box holds a number, which is then written and read as the language has it."""
    unit = ""
    keypad = True
    """Whether a phone's number pad will do for a number. It has no “/”."""
    accepts = "text"
    """For authors, and so always in English."""
    cell: "Field[Any] | None" = None
    """For a field that holds several values of one kind, the field of each."""
    worded = False
    """Whether its default is words, which follow the site's language."""

    def __init__(
        self, default: str | None, doc: str, *, stops: tuple[str, ...] = (), scope: Scope = "link"
    ) -> None:
        self.default = default  # None: the author must give it.
        self.doc = doc
        self.stops = stops or self.stops
        self.scope = scope
        self.name = ""

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.name = attribute.rstrip("_").replace("_", "-")

    @overload
    def __get__(self, lab: None, owner: type) -> Self: ...
    @overload
    def __get__(self, lab: object, owner: type) -> T: ...
    def __get__(self, lab: Any, owner: type) -> Self | T:
        return self if lab is None else self.load(lab.state)

    def initial(self) -> T:
        """The default's value."""
        return self.parse(_(self.default or "") if self.worded else self.default or "")

    def load(self, state: dict[str, Any]) -> T:
        value: T = state[self.name]
        return value

    def store(self, state: dict[str, Any], value: T) -> None:
        state[self.name] = value

    def parse(self, text: str) -> T:
        """Read the form used in Markdown and links."""
        raise NotImplementedError

    def dump(self, value: T) -> str:
        """Write the form that `parse` reads."""
        return str(value)

    def parse_box(self, text: str) -> T:
        return self.parse(typed(text) if self.numeric else text)

    def dump_box(self, value: T) -> str:
        return self.in_box(self.dump(value))

    def in_box(self, text: str) -> str:
        """A stop, or what `dump` wrote, for the page's language."""
        return boxed(text) if self.numeric else text

    def check(self, value: T) -> None:
        """Raise `InputError` if a compound value's parts, edited one by one, do not fit together."""

    def locate(self, value: T, path: str) -> "tuple[Field[Any], Any]":
        """The field and value behind the control named `NAME.path`. Only compound fields have paths."""
        return self, value

    def edit(self, value: T, path: str, text: str) -> T:
        """The value after `text` is typed into the control named `NAME.path`."""
        edited = self.parse_box(text)
        try:
            self.parse(self.dump(edited))
        except InputError:
            raise too_many_digits() from None
        return edited


class Rate(Field[Fraction]):
    numeric = True
    unit = "%"
    accepts = "a probability"
    stops = RATE_STOPS

    def load(self, state: dict[str, Any]) -> Fraction:
        return in_form(state, self.name, state[self.name])

    def parse(self, text: str) -> Fraction:
        return parse_probability(text)

    def dump(self, value: Fraction) -> str:
        return exact(value, probability=True)

    def parse_box(self, text: str) -> Fraction:
        return parse_probability(typed(text), percent_box=True)

    def dump_box(self, value: Fraction) -> str:
        if isinstance(value, OneIn) and 0 < 2 * value <= 1 and value.denominator <= MAX_COUNT:
            return _("{some} in {whole}", some=typeable(value.numerator), whole=typeable(value.denominator))
        # A fraction in the box is the rate itself, whatever sign stands beside it.
        if "/" in (text := exact(value * 100)):
            return boxed(f"{value.numerator}/{value.denominator}")
        return boxed(text + "%" * isinstance(value, OneIn))


class Complement(Rate):
    """100% minus another rate, as specificity is of the false-alarm rate."""

    stored = False

    def __init__(self, other: Rate, doc: str) -> None:
        super().__init__("", doc, stops=other.stops, scope=other.scope)
        self.other = other

    def load(self, state: dict[str, Any]) -> Fraction:
        return 1 - self.other.load(state)

    def store(self, state: dict[str, Any], value: Fraction) -> None:
        self.other.store(state, self.other.edit(value, "", self.dump_box(1 - value)))


class Count(Field[int]):
    numeric = True

    def __init__(
        self,
        default: str | None,
        doc: str,
        *,
        least: int = 0,
        most: int = MAX_COUNT,
        stops: tuple[str, ...] = (),
        scope: Scope = "link",
    ) -> None:
        super().__init__(default, doc, stops=stops, scope=scope)
        self.least, self.most = least, most
        self.accepts = f"a whole number, {least:,} to {most:,}"

    def parse(self, text: str) -> int:
        return parse_count(text, self.least, self.most)

    def dump_box(self, value: int) -> str:
        return typeable(value)


class Amount(Field[Fraction]):
    """A cost or a ratio: not negative, and not always whole."""

    numeric = True
    accepts = f"a number, 0 to {MAX_COUNT:,}"

    def parse(self, text: str) -> Fraction:
        value, form = parse_number(text, money=True)[:2]
        if form == "percent" or value > MAX_COUNT:
            raise InputError(
                _("Enter a number, 0 to {most}, with no per cent sign.", most=typeable(MAX_COUNT))
            )
        return value

    def dump(self, value: Fraction) -> str:
        text = exact(value)
        # A fourth decimal keeps 1.125 from being refused as a possible 1125.
        return f"{text}0" if value > 1 and text[-4:-3] == "." else text


class Signed(Amount):
    """A measurement, which may be below zero."""

    accepts = f"a number, −{MAX_COUNT:,} to {MAX_COUNT:,}"
    keypad = False  # Some have no minus sign.

    def parse(self, text: str) -> Fraction:
        # In −5 + 2 the sign is not the whole sum's.
        if negative := re.fullmatch(r"\s*[-−–]\s*((?:[^-−–+]|(?<=[eE])[-−+])+)", text):
            return -super().parse(part_of(text, negative[1]))
        return super().parse(text)

    def dump(self, value: Fraction) -> str:
        return "-" * (value < 0) + super().dump(abs(value))


class Choice(Field[str]):
    def __init__(self, options: tuple[str, ...], doc: str, *, scope: Scope = "link") -> None:
        super().__init__(options[0], doc, scope=scope)
        self.options = options
        self.accepts = "one of " + ", ".join(options)

    def parse(self, text: str) -> str:
        return _one_of(text, self.options)


class Choices(Field[tuple[str, ...]]):
    def __init__(self, options: tuple[str, ...], default: str, doc: str, *, scope: Scope = "author") -> None:
        super().__init__(default, doc, scope=scope)
        self.options = options
        self.accepts = "any of " + ", ".join(options) + "; or none"

    def parse(self, text: str) -> tuple[str, ...]:
        words = [_one_of(word, (*self.options, "none")) for word in text.replace(",", " ").split()]
        return tuple(dict.fromkeys(word for word in words if word != "none"))

    def dump(self, value: tuple[str, ...]) -> str:
        return ",".join(value) or "none"


class Flag(Field[bool]):
    accepts = "yes or no"

    def parse(self, text: str) -> bool:
        word = text.strip().lower()
        return _one_of({"true": "yes", "false": "no"}.get(word, word), ("yes", "no")) == "yes"

    def dump(self, value: bool) -> str:
        return "yes" if value else "no"


class Text(Field[str]):
    """One line. It may be empty only if its default is."""

    worded = True

    def __init__(self, default: str | None, doc: str, *, most: int = 24, scope: Scope = "link") -> None:
        super().__init__(default, doc, scope=scope)
        self.most = most
        self.accepts = f"text, up to {most:,} characters"

    def parse(self, text: str) -> str:
        return _line(text, self.most, required=self.default != "")


class Inflected(Text):
    """A word that goes into sentences, and so may have several forms."""

    def parse(self, text: str) -> str:
        _check_forms(spelt(text), self.most)
        return phrase(text)

    def dump(self, value: str) -> str:
        return written(value)


class Noun(Field[Word]):
    accepts = "a noun; add its plural after a comma if that is irregular"
    worded = True

    def parse(self, text: str) -> Word:
        _check_forms(spelt(text, noun=True), 24 if is_english() else 36)
        word = Word.read(text)
        if is_english() and "," in text:
            _line(word.many, 26)
        return word

    def dump(self, value: Word) -> str:
        text = written(value.one)
        return text if text is not value.one or value.many == plural(text) else f"{text}, {value.many}"


class _Built(Field[T]):
    """Only the build can make its text, so no link may set it."""

    def __init__(self, default: str | None, doc: str) -> None:
        super().__init__(default, doc, scope="author")


class Prose(_Built[Html]):
    """Markdown from the directive's body, which the build has rendered. Parts are divided by `---`."""

    source = "prose"
    accepts = "Markdown in the body"

    def parse(self, text: str) -> Html:
        return Html(text)


class Code(_Built[str]):
    """A fenced block in the directive's body, marked with the field's name: ```python starter."""

    source = "code"
    accepts = "a fenced block in the body"

    def parse(self, text: str) -> str:
        return text


class Reference(_Built[Fraction | None]):
    """A number, a sum or another lab's value, written as in `{value}`. The build works it out."""

    source = "value"
    accepts = "a value, a number or a sum, such as 1 − alarm.posterior"

    def parse(self, text: str) -> Fraction | None:
        return None if text in ("", UNDEFINED) else Fraction(text)

    def dump(self, value: Fraction | None) -> str:
        return UNDEFINED if value is None else str(value)


def in_form(state: dict[str, Any], name: str, rate: Fraction) -> Fraction:
    """The rate, as the option `NAME-form` says that it is to be told."""
    return OneIn(rate) if state.get(f"{name}-form") == ONE_IN else rate


def too_many_digits() -> InputError:
    return InputError(_("This has too many digits to keep exactly."))


def too_long(most: int) -> InputError:
    return InputError(_("Use at most {most} characters.", most=count(most)))


def not_one_of(text: str, options: Iterable[str], field: str = "") -> InputError:
    return InputError(_("{text} is not one of {options}.", text=quoted(text), options=listed(options)), field)


def _one_of(text: str, options: tuple[str, ...]) -> str:
    if (word := text.strip().lower()) not in options:
        raise not_one_of(text, options)
    return word


def _check_forms(given: Spelt, most: int) -> None:
    for names, form in given.forms.items():
        _line(form, most if names == NONE else 72)


def _line(text: str, most: int, *, required: bool = True) -> str:
    line = " ".join(text.split())
    if len(line) > most:
        raise too_long(most)
    if required and not line:
        raise InputError(_("This cannot be empty."))
    return line
