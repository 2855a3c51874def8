"""A language's digits, marks and words, in place of those that the grammar reads."""

import re
from collections.abc import Callable, Iterable
from unicodedata import east_asian_width

from bayes_core.messages import _, per_language, pgettext
from bayes_core.parsing.conventions import UNSEEN, conventions, word_for_out_of

_FOLDS = str.maketrans("٫٬٪،。’\xa0\u2009\u202f", ".'%,.'   ", UNSEEN) | {
    wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)
}
_NUMERAL = r"[.,]?[0-9]+(?:[.,'][0-9]+| [0-9]{3}(?![0-9]))*"
_MARKED = re.compile(rf"((?:\bc|fraction) ?\([0-9]+)[,;] ?([0-9]+\))|{_NUMERAL}", re.IGNORECASE)
_SIGN_FIRST = re.compile(rf"([0-9)¼-¾⅐-⅞⁰¹²³⁴-⁹] ?%)|% ?({_NUMERAL}(?:e-?[0-9]+|×10[⁻⁰¹²³⁴-⁹]+)?)")
_AFTER_NUMBER = "(?<=[0-9%)¼-¾⅐-⅞]) ?"
_ANY_NOUN = re.compile(r"(?<=[0-9%]) ?(?:of (?!.*[0-9]).+|(?![eE]$)[^\W\d¼-¾⅐-⅞⁰¹²³⁴-⁹][^\s0-9]*)$")
_PART_OF_NUMBER = re.compile(
    r"^ ?(?:[a-z]|in|of|to|or|pct)\W*$|llion|thousand|hundred|ths|thirds|quarters|halves|percent",
    re.IGNORECASE,
)


def in_one_form(text: str, *, with_noun: bool) -> str:
    text = _MARKED.sub(_marks, folded(text))
    for pattern, meaning in _words():
        text = pattern.sub(meaning, text)
    text = sign_last(" ".join(text.split()))
    noun = with_noun and _knows_number_words() and _ANY_NOUN.search(text)
    return text[: noun.start()] if noun and not _PART_OF_NUMBER.search(noun[0]) else text


def folded(text: str) -> str:
    """With ASCII for the digits and the signs of any script. Points and commas stay as they are."""
    marks = conventions()
    for mark, plain in (marks.group, "'"), (marks.decimal, "."):
        if mark not in ".," and not mark.isspace():
            text = re.sub(rf"(?<=\d){re.escape(mark)}(?=\d)", plain, text)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text.translate(_FOLDS))


def sign_last(text: str) -> str:
    """%15 gives 15%."""
    return _SIGN_FIRST.sub(lambda found: found[1] or f"{found[2]}%", text)


@per_language(maxsize=1)
def one_in_pattern() -> re.Pattern[str]:
    """“1 in 800” as the language displays it."""
    pattern = re.escape(folded(_("{some} in {whole}", some="<some>", whole="<whole>")))
    pattern = pattern.replace("<some>", "(?P<some>[0-9]+(?:[,' ][0-9]{2,3}(?![0-9/]))*)")
    pattern = pattern.replace("<whole>", f"(?P<whole>{_NUMERAL})")
    return re.compile(rf"(?<![0-9/.,^]){pattern}(?![/.,^]?[0-9])", re.IGNORECASE)


def _knows_number_words() -> bool:
    """Whether the catalogue tells the words that are part of a number from the noun that it counts."""
    return "halves" not in _part_words()


def _marks(found: re.Match[str]) -> str:
    """A lone mark is a point unless the language groups with it. Several marks explain themselves."""
    if found[1]:
        return f"{found[1]}, {found[2]}"
    numeral, group = found[0], conventions().group
    if numeral.count(",") + numeral.count(".") != 1 or group == ",":
        return numeral
    # A point before a few digits is then as doubtful as an English comma is.
    if group == "." and re.search(r"\.[0-9]{1,4}$", numeral):
        return numeral.replace(".", ",")
    return numeral.replace(",", ".")


def _part_words() -> str:
    # Translators: Words that change the number before them, divided by |; -tel stands for any that ends so.
    # An answer with one is refused. Once this is translated, any other last word is ignored: 585 alarms.
    return pgettext("typed words", "half|halves|third|thirds|quarter|quarters|fifths|tenths|hundredths|dozen")


@per_language(maxsize=1)
def _words() -> list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]]:
    """What to replace, in order."""
    # Translators: Words that a reader may type after a number, divided by |, each with its power of ten.
    # Give every form, and those with an article: mil=3|millón=6|un millón=6|millones=6|mil millones=9
    scales = pgettext("typed words", "thousand=3|million=6|billion=9")
    powers = dict(each.strip().lower().split("=") for each in scales.split("|"))
    parts = [word.strip().lower() for word in _part_words().split("|")]
    undefined = _("undefined")
    meanings = {
        # Translators: This and the other “typed words” list what a reader may type, divided by |. Give as
        # many as the language has. Capitals do not matter, and the English ones always work too.
        "%": pgettext("typed words", "percent|per cent"),
        # Translators: Before a rough answer: about 25%.
        "about": pgettext("typed words", "about|roughly|approx."),
        # Translators: Before an answer: the answer is 25%.
        "so": pgettext("typed words", "the answer is|it is|so"),
        # Translators: The answer to 0 out of 0.
        "undefined": pgettext("typed words", "undefined|not defined|no answer") + f"|{undefined}",
        # Translators: Between two forms of one answer: 1/4 or 25%.
        "or": pgettext("typed words", "or|which is"),
        # Translators: After odds that are the other way round: 4 to 1 against.
        "against": pgettext("typed words", "against"),
    }
    between = {
        # Translators: Between a part and its whole: 16 out of 65, 1 in 800, 10 per 1000.
        "in": pgettext("typed words", "in|in every|out of|per") + "|" + word_for_out_of(),
        # Translators: As in 90% of 20, or 9 of 20.
        "of": pgettext("typed words", "of"),
        # Translators: Between the terms of odds: 1 to 4.
        "to": pgettext("typed words", "to"),
    }

    def scaled(found: re.Match[str]) -> str:
        return f"{found[1] or ' 1'}e{powers.get(found[2].lower(), found[2])} "

    def meant(lists: dict[str, str], before: str) -> tuple[re.Pattern[str], Callable[[re.Match[str]], str]]:
        table = {x.strip().lower(): word for word, words in lists.items() for x in folded(words).split("|")}
        pattern = re.compile(before + _any_of(table), re.IGNORECASE)
        return pattern, lambda found: f" {table.get(found[1].lower(), found[1])} "

    return [
        (one_in_pattern(), r"\g<some> in \g<whole>"),
        meant(meanings, ""),
        (re.compile(rf"(?:([0-9]) ?|\ba )?{_any_of(powers)}", re.IGNORECASE), scaled),
        (re.compile(_any_of(parts), re.IGNORECASE), " thirds "),
        meant(between, _AFTER_NUMBER + " ?"),
    ]


def _any_of(words: Iterable[str]) -> str:
    """A pattern for whole words, the longest first. Chinese and Japanese have no spaces to go by."""
    edge = r"[^\W\d]"
    patterns = (
        re.escape(x)
        if east_asian_width(x[0]) == "W"
        else rf"(?<!{edge}){f'{edge}+' * (x[0] == '-')}{re.escape(x.removeprefix('-'))}(?!{edge})"
        for x in sorted(filter(None, words), key=len, reverse=True)
    )
    return f"({'|'.join(patterns) or '(?!)'})"
