"""From a `:::{scenario}` with an opening and verbs to a story that practice and worksheets can deal."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from bayes_core.bases.stories import OwnStories, Stories
from bayes_core.errors import InputError
from bayes_core.figures.text import capital
from bayes_core.labs.fields import Inflected, Noun, Text
from bayes_core.labs.table_field import split_cells
from bayes_core.messages import is_english, stopped
from bayes_core.parsing import parse_probability
from bayes_core.practice.dealing import BUILT_IN
from bayes_core.practice.hypotheses import Setting
from bayes_core.practice.recipes import LEAST_IN_ROW, SIZES, Rates, Recipe
from bayes_site.errors import quoted, unknown
from bayes_site.reading.cells import row_line, table_option, worked_out
from bayes_site.reading.documents import Directive
from bayes_site.reading.forms import check_story
from bayes_site.reading.markdown.directive_bodies import Option
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.scenarios import CLINICAL, RATES, TABLE, Scenario, Told

MOST_LISTED = 40

_VERBS = ("alarm-verb", "quiet-verb")
_STATES = ("faulty", "healthy")
_EXAMPLES = {
    "opening": "A scanner checked {n} bags.",
    "item": "bag",
    "alarm": "beep",
    "quiet": "no beep",
    "alarm-verb": "set off the scanner",
    "quiet-verb": "went through quietly",
    "faulty": "dangerous",
    "healthy": "harmless",
    "prior": "1% to 5%",
    "detection": "80% or 90%",
    "false-alarm": "5% to 20%",
}
# What a range draws from. Authors publish seeds, so it may not change.
_ROUND = [
    *(Fraction(n, 10_000) for n in (1, 2, 5, 10, 20, 50)),
    *(Fraction(n, 100) for n in (1, 2, 3, 4, 5, 6, 8, 10, 12, *range(15, 100, 5), 98, 99)),
]
# These change with their subject, or are plainly in the present tense.
_AGREEING = re.compile(
    r"(?:(?:was|were|is|are|has|have|does)(?:n['’]t)?|gets?|tests?|fails?|pass(?:es)?|sets|raises?|shows?"
    r"|gives?|comes?|goes)\b",
    re.IGNORECASE,
)
_NEAR = "its answer is too near {}, so that slip would pass for it"
_FLAWS = {
    "shares": "its shares never add up to 100%, with some in every row",
    "whole": f"no batch of up to {SIZES[-1]:,} has whole counts and {LEAST_IN_ROW} in every row",
    "certain": "its answer is 0%, 100% or undefined",
    "prior": _NEAR.format("the prior"),
    "equal-priors": _NEAR.format("the answer for equal priors"),
    "reversed": _NEAR.format("the row's own rate"),
    "joint": _NEAR.format("the joint probability"),
    "evidence": _NEAR.format("the probability of the evidence"),
    "other": "some slip, such as a row left out of the denominator, would pass for its answer",
}


def is_story(directive: Directive, base: Scenario | None) -> bool:
    opening = directive.options.get("opening", Option("", 0))
    return bool(directive.options.keys() & _VERBS or "{n}" in opening.text or (base and base.story))


def stories_named(text: str, scenario: Callable[[str], Scenario]) -> dict[str, str]:
    """The option that carries the site's own stories among these. Raises `InputError`."""
    own = {}
    for name in Stories("").parse(text):
        if name not in BUILT_IN:
            try:
                story = scenario(name).story
            except InputError as error:
                raise InputError(f"{quoted(name)} is not one of {', '.join(BUILT_IN)}. {error}") from None
            if not story:
                raise InputError(
                    f"The scenario {quoted(name)} has no sentences for practice. Write one that builds on "
                    "it, with an :opening:, an :alarm-verb: and a :quiet-verb:."
                )
            own[name] = story
    return {"own-stories": OwnStories().dump(own)} if own else {}


def read_story(
    directive: Directive,
    base: Scenario | None,
    exact: Callable[[str], str],
    report: Callable[[int, str], None],
) -> Scenario | None:
    """None if it has mistakes, which are all reported."""
    reader = _Reader(directive, base, exact)
    story = reader.story()
    if not reader.mistakes and (flaws := story.flaws()):
        why = _FLAWS[Counter(flaws).most_common(1)[0][0]]
        message = f"No fair problem can be drawn from this story: {why}. Change its rates, or give it more."
        reader.mistakes.append((directive.line, message))
    for mistake in reader.mistakes:
        report(*mistake)
    if reader.mistakes or not directive.closed:
        return None
    check_story(story.setting)
    told = {name: Told(_field(name, text), text) for name, (text, _) in reader.given.items()}
    return Scenario(directive.id, told, story)


class _Reader:
    """A part that has a mistake is noted, and read as empty."""

    def __init__(self, directive: Directive, base: Scenario | None, exact: Callable[[str], str]) -> None:
        self.directive, self.exact = directive, exact
        self.mistakes: list[tuple[int, str]] = []
        self.given: dict[str, Option] = {}
        self.own_table = False
        for name, (field, text) in base.told.items() if base else ():
            if name in _EXAMPLES or (name == TABLE and base and base.story):
                text = field.parse(text).one if isinstance(field, Noun) and name != "item" else text
                self.given[name] = Option(text, directive.options["scenario"].line)
        for block in directive.body:
            if block[0].type == "table_open" and not self.own_table:
                self.given[TABLE], self.own_table = table_option(block), True
            else:
                message = "A story holds options and one table. Move this below the closing :::."
                self.mistakes.append((line_of(block[0]), message))
        self.needed = [name for name in _EXAMPLES if TABLE not in self.given or name not in _STATES + RATES]
        known = [*self.needed, "title", "scenario"]
        for written, option in directive.options.items():
            if (name := CLINICAL.get(written, written)) in known:
                self.given[name] = option
            elif name in _EXAMPLES:
                message = "A table of hypotheses holds its own names and rates. Remove this, or the table."
                self.mistakes.append((option.line, message))
            else:
                self.mistakes.append((option.line, unknown("option", written, known, "A story has")))

    def story(self) -> Recipe:
        name, line = self.directive.id, self.directive.line
        if name in (*BUILT_IN, "none") or name != name.lower():
            message = f"A story's name is in lower case, and is not none, {', '.join(BUILT_IN)}. Rename this."
            self.mistakes.append((line, message))
        for missing in (name for name in self.needed if name not in self.given):
            message = f"This story needs a line such as :{missing}: {_EXAMPLES[missing]}"
            self.mistakes.append((line, message))
        names, sources, shares, rates = self._table() if TABLE in self.given else self._two_states()
        columns = self._text("alarm", _name), self._text("quiet", _name)
        verbs = self._text("alarm-verb", _verb), self._text("quiet-verb", _verb)
        for words in (names, sources, columns, verbs):
            for twin in (x for x, n in Counter(map(str.casefold, filter(None, words))).items() if n > 1):
                self.mistakes.append((line, f"Two rows or columns are both {quoted(twin)}. Change one."))
        item = Noun(None, "").parse(self._text("item", _noun) or "item")
        setting = Setting(self._text("opening", _opening), item, names, columns, verbs, sources)
        title = self._text("title", _name) or capital(re.sub("[-_]", " ", name))
        return Recipe(title, setting, shares, rates)

    def _two_states(self) -> tuple[tuple[str, ...], tuple[str, ...], tuple[Rates, ...], tuple[Rates, ...]]:
        lists: dict[str, Rates] = dict.fromkeys(RATES, ())
        for name in (name for name in RATES if name in self.given):
            with self._at(self.given[name].line, name):
                lists[name] = self._rates(self.given[name].text)
        prior, *rates = lists.values()
        return tuple(self._text(name, _adjective) for name in _STATES), (), (prior, ()), tuple(rates)

    def _table(self) -> tuple[tuple[str, ...], tuple[str, ...], tuple[Rates, ...], tuple[Rates, ...]]:
        text, line = self.given[TABLE]
        header, *rows = split_cells(text)
        read: list[tuple[str, str, Rates, Rates]] = []
        if len(header) != 4 or not 2 <= len(rows) <= 4:
            message = "A story's table has 2 to 4 rows, each with a name, a verb, a share and a rate, as in"
            self.mistakes.append((line, f"{message} | Bus | took the bus | 20% to 50% | 10% or 20% |"))
            rows = []
        for index, (name, verb, share, rate) in enumerate(rows):
            with self._at(row_line(self.directive, line, index if self.own_table else None), TABLE):
                shares = () if share.lower() in ("rest", "the rest") else self._rates(share)
                if not shares and any(not row[2] for row in read):
                    raise InputError("Only one row's share can be the rest.")
                read.append((_name(name), _verb(verb), shares, self._rates(rate)))
        names, verbs, splits, rates = zip(*read, strict=True) if read else ((), (), (), ())
        return names, verbs, splits, rates

    def _text(self, name: str, read: Callable[[str], str]) -> str:
        if name in self.given:
            with self._at(self.given[name].line, name):
                return read(self.given[name].text)
        return ""

    def _rates(self, text: str) -> Rates:
        """Rates and ranges, divided by “or”, a semicolon, or a comma and a space."""
        found: set[Fraction] = set()
        for part in re.split(r"(?:,? or |, |;)(?=[^`]*(?:`[^`]*`[^`]*)*$)", text):
            ends = [end.strip() for end in re.split(r" to |(?<=[0-9%]) ?– ?|(?<=%) ?- ?", part, maxsplit=1)]
            if ends[-1].endswith("%") and re.fullmatch(r"[0-9.,]+", ends[0]):  # 1 to 5%
                ends[0] += "%"
            rates = [parse_probability(worked_out(end, self.exact, table=False)) for end in ends]
            found |= {*rates, *(rate for rate in _ROUND if min(rates) < rate < max(rates))}
        if len(found) > MOST_LISTED:
            raise InputError(f"Give at most {MOST_LISTED} rates to draw from.")
        return tuple(sorted(found))

    @contextmanager
    def _at(self, line: int, name: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.mistakes.append((line, f"{name}: {error}"))


def _field(name: str, text: str) -> Noun | Text:
    if name == "item":
        return Noun(None, "")
    return (Inflected if name in (*_STATES, *_VERBS) else Text)("", "", most=len(text))


def _line(text: str, most: int, field: type[Text] = Text) -> str:
    if re.search(r"\{[a-z]+\}`", text):
        raise InputError("A story's words are plain text, so this role would be shown as it is typed.")
    return field(None, "", most=most).parse(text)


def _name(text: str) -> str:
    return _line(text, 24)


def _noun(text: str) -> str:
    _without_article(Noun(None, "").parse(text).one, "Give the noun alone, as in: bag")
    return text


def _adjective(text: str) -> str:
    return _without_article(
        _line(text, 24, Inflected), "Give a word that fits both “the … bags” and “this bag was …”."
    )


def _without_article(text: str, advice: str) -> str:
    if is_english() and re.match("(?:an?|the) ", text):
        raise InputError(f"The sentences bring their own articles. {advice}")
    return text


def _verb(text: str) -> str:
    if is_english() and _AGREEING.match(text):
        raise InputError(
            "This has to follow both “one of them” and “20 of them”. Use a past tense without “was” or "
            "“were”, as in: got flagged, tested positive, had a crack."
        )
    return _line(text.removesuffix("."), 48, Inflected)


def _opening(text: str) -> str:
    if text.count("{n}") != 1:
        raise InputError(f"Put {{n}} once, where the number goes: {_EXAMPLES['opening']}")
    line = _line(text, 300)
    return stopped(line) if text[-1].isalnum() else line
