"""What every problem offers, whatever its type: text, answer, hints, worked solution and slips."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from bayes_core.figures import equation as eq
from bayes_core.figures.text import capital
from bayes_core.formatting import count, line, no_value, number, percent, rate
from bayes_core.markup import Content, Html, classes, join, tag
from bayes_core.messages import N_, _, sentences, stopped
from bayes_core.models.counts import Cells
from bayes_core.nouns import Word, numbered
from bayes_core.practice.marking import Mark, collide, mark
from bayes_core.practice.table import Row, Table, cell_grid

_VERBS = {"verb", "other_verb", "alarm_verb", "quiet_verb", "source", "rival"}


class SlipWords(NamedTuple):
    name: str
    question: str
    """The question that the number does answer."""
    advice: str


class ToldSlip(NamedTuple):
    key: str
    value: Fraction
    name: str
    question: str
    advice: str
    sum: str
    """16/20 = 80%"""
    top: Cells = ()
    bottom: Cells = ()
    rough: Fraction | None = None
    """The same slip as people say it: 1 in 5,000 for 1 in 5,001."""
    floor: Fraction | None = None
    """Any answer from here to just under 1 is taken for it too."""

    @property
    def values(self) -> tuple[Fraction, ...]:
        return (self.value, self.rough) if self.rough else (self.value,)

    @property
    def shown(self) -> str:
        return percent(self.value) if self.value <= 1 else number(self.value)

    @property
    def feedback(self) -> str:
        """In plain text, for where the table cannot be drawn."""
        return sentences(self.question, stopped(self.sum), self.advice)


class Problem:
    """A table of counts, with a row for each hypothesis, and a question about one cell's share of its column.

    A type supplies `statement`, `hints`, `steps`, `every_slip` and `verdict`.
    """

    not_known: str
    """Why the row that is asked about is not the denominator."""
    other_column = N_("You picked the other column for the denominator, but this {item} {verb}.")
    look = ""
    """A class for its tables."""

    def __init__(
        self, table: Table, item: Word, rows: Sequence[Row], columns: Sequence[str], verbs: Sequence[str]
    ) -> None:
        self.table, self.item, self.rows, self.columns, self.verbs = table, item, rows, columns, verbs
        self.answer = table.posterior
        self.phrases = {"item": item.one, "items": item.many, "faulty": rows[table.asked].name}
        self.phrases |= {"verb": verbs[table.column], "other_verb": verbs[1 - table.column]}
        self.phrases["group"] = self.say(N_("{items} that {verb}"))

    def statement(self) -> Html:
        raise NotImplementedError

    def hints(self) -> list[Html]:
        raise NotImplementedError

    def steps(self) -> Iterable[str]:
        """How the column that was seen is counted."""
        raise NotImplementedError

    def every_slip(self) -> Iterable[ToldSlip]:
        """The likeliest come first."""
        raise NotImplementedError

    def verdict(self) -> str:
        """What a right answer means."""
        raise NotImplementedError

    @cached_property
    def slips(self) -> list[ToldSlip]:
        """Those that can be told from the right answer, however either is typed."""
        return [slip for slip in self.every_slip() if not any(collide(x, self.answer) for x in slip.values)]

    def mark(self, text: str) -> Mark[ToldSlip]:
        """Raises `InputError` if the text is no answer."""
        marked = mark(text, self.answer, {(slip, x): x for slip in self.slips for x in slip.values})
        matched = tuple(dict.fromkeys(slip for slip, _value in marked.slips))
        return Mark(marked.verdict, marked.value, marked.read_as, matched, marked.exact)

    def solution(self) -> Html:
        return join(tag("div", self.filled_grid(), data_picture=True), self.working())

    def working(self) -> Html:
        table, tone = self.table, self.rows[self.table.asked].tone
        quotient = eq.fraction(eq.number(self.count(table.hit), tone), eq.number(self.count(table.seen)))
        result = no_value() if self.answer is None else rate(self.answer)
        denominator = self.say(N_("So the denominator is the {counted} that {verb}."), counted=self.added())
        closing = tag("p", _("There is no such group to take a share of. Undefined is not zero."))
        return join(
            tag("p", sentences(*self.steps(), denominator)),
            eq.equation(quotient, eq.number(result, tone)),
            closing if self.answer is None else None,
        )

    def batch(self) -> tuple[Fraction | int, ...]:
        """The row that is asked about and its first column; then the same for all the other rows."""
        table = self.table
        row, first = table.total(table.row), table.cells[table.row[0]]
        return row, first, table.total(table.everything) - row, table.total(table.columns[0]) - first

    def say(self, message: str, **more: str) -> str:
        """A message, with the story's words in it."""
        words = self.phrases | more
        return _(message, **words | {name: self.item.did(words[name]) for name in _VERBS & words.keys()})

    def count(self, places: Cells) -> str:
        total = self.table.total(places)
        return numbered(count(total), total)

    def seen_items(self, shown: str = "") -> str:
        """65 parts"""
        return self.item.counted(self.table.total(self.table.seen), shown)

    def added(self) -> str:
        """16 + 49 = 65 parts"""
        terms = [term for place in self.table.seen for term in ("\xa0+\xa0", self.count((place,)))][1:]
        return self.seen_items(line(terms, self.count(self.table.seen), space="\xa0"))

    def grid(self, label: str, cells: Sequence[Content], class_: str | None = None, **marks: Any) -> Html:
        long = any(len(word) > 10 for row in self.rows for word in row.name.split())
        look = classes(class_, self.look, "long-names" * long)
        return cell_grid(label, self.rows, list(map(capital, self.columns)), cells, class_=look, **marks)

    def filled_grid(self) -> Html:
        table = self.table
        cells, totals = list(map(count, table.cells)), list(map(self.count, table.margins))
        return self.grid(_("The completed table"), cells, top=table.hit, bottom=table.seen, totals=totals)

    def slip(
        self,
        key: str,
        words: SlipWords,
        value: Fraction,
        top: Cells = (),
        bottom: Cells = (),
        terms: Sequence[str] = (),
        **more: str,
    ) -> ToldSlip:
        """`terms` are the sum that gives it, unless that is `top` over `bottom`."""
        shown: str = rate(value) if value <= 1 else number(value)
        if terms := terms or ([self.count(top), "/", self.count(bottom)] if bottom else ()):
            shown = line(terms, shown)
        name, question, advice = (self.say(each, **more) for each in words)
        return ToldSlip(key, value, name, question, advice, shown if value else "0", top, bottom)

    def diagnosis(self, slip: ToldSlip, *, also: bool = False) -> Html:
        """Which question the number answers, with those cells lit. The others are left to the learner."""
        lit = slip.top + slip.bottom
        cells = [count(cell) if place in lit else "" for place, cell in enumerate(self.table.cells)]
        grid = self.grid(_("The cells behind this number"), cells, top=slip.top, bottom=slip.bottom)
        key = (
            tag("span", _("Numerator"), class_="in-numerator"),
            tag("span", _("Denominator"), class_="in-denominator"),
        )
        legend = tag("p", key, class_="cells-key") if slip.bottom else None
        # A number does not show how it was reached, so it only ever "matches".
        lead = (
            N_("It also matches this one: {question} {sum}.")
            if also
            else N_("This matches another question: {question} {sum}.")
        )
        return join(
            tag("p", _(lead, question=tag("b", slip.question), sum=slip.sum)),
            tag("div", grid, legend, class_="lit-cells", data_slip=slip.key, data_picture=True)
            if lit
            else None,
            tag("p", slip.advice),
        )
