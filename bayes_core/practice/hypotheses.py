"""A problem about several hypotheses, each with its own rate of one result."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, line, percent, rate
from bayes_core.markup import Html, join, tag
from bayes_core.messages import N_, _, all_of, labelled, listed, pgettext, sentences, stopped
from bayes_core.models.counts import Cells
from bayes_core.nouns import Word, as_percentage, numbered
from bayes_core.practice.slip_words import SLIP_WORDS
from bayes_core.practice.table import Row, Table
from bayes_core.practice.told import Problem, SlipWords, ToldSlip


class Setting(NamedTuple):
    """A story's words. Its verbs are in the past tense, so that they suit one item or many."""

    opening: str
    """With {n} for the number of items."""
    item: Word
    names: tuple[str, ...]
    """Of the hypotheses."""
    columns: tuple[str, ...]
    verbs: tuple[str, ...]
    """What the items in each column did."""
    sources: tuple[str, ...] = ()
    """What the items in each row did: came by bus. Empty if the two names are adjectives."""

    def opened(self, size: Fraction | int) -> str:
        return self.opening.replace("{n}", count(size))


_WORDS = {
    "reversed": SLIP_WORDS["reversed"]._replace(
        advice=N_("That starts from the row. Here you know only the result, so count within the {group}.")
    ),
    "joint": SLIP_WORDS["joint"]._replace(
        question=N_("Of all the {items}, what share both {source} and {verb}?")
    ),
    "equal-priors": SLIP_WORDS["equal-priors"]._replace(
        question=N_("What would the answer be if every row held the same number of {items}?"),
        advice=N_("The rows differ in size. Apply each rate to its own row’s total before you compare them."),
    ),
    "left-out": SlipWords(
        N_("A hypothesis left out"),
        N_("Leaving aside those that {rival}, what share of the {group} {source}?"),
        N_("Nothing rules out the {items} that {rival}. The denominator takes a count from every row."),
    ),
    "prior": SLIP_WORDS["prior"]._replace(question=N_("Of all the {items}, what share {source}?")),
    "evidence": SLIP_WORDS["evidence"],
    "odds": SlipWords(
        SLIP_WORDS["odds"].name,
        N_("Among the {group}, how many {source}, for each one from the other rows?"),
        N_("Those are odds. A probability compares a part with the whole: divide by the whole column."),
    ),
    "other-state": SlipWords(
        N_("The other hypotheses"),
        N_("Of the {group}, what share belong to the other rows?"),
        N_("That counts within the right group, but you are asked about those that {source}."),
    ),
    "all-faulty": SLIP_WORDS["all-faulty"]._replace(
        question=N_("How many {items} {source} in all, for each {item} that {verb}?"),
        advice=N_("The numerator must lie inside the denominator. Leave out those that {other_verb}."),
    ),
}


def slips_of(table: Table) -> dict[str, tuple[Fraction, Cells, Cells]]:
    """Each slip's value, numerator and denominator. The table's answer lies between 0 and 1."""
    hit, seen, everything = table.hit, table.seen, table.everything
    likelihoods = [table.ratio((place,), row) for place, row in zip(seen, table.rows, strict=True)]

    def over(top: Cells, bottom: Cells) -> tuple[Fraction, Cells, Cells]:
        return table.ratio(top, bottom), top, bottom

    rivals = [place for place in table.rivals if table.cells[place]]
    return {
        "reversed": over(hit, table.row),
        "joint": over(hit, everything),
        "equal-priors": (likelihoods[table.asked] / sum(likelihoods), seen, ()),
        **{
            f"left-out-{left // 2 + 1}": over(hit, tuple(place for place in seen if place != left))
            for left in rivals
            if rivals[1:]
        },
        "prior": over(table.row, everything),
        "evidence": over(seen, everything),
        "odds": over(hit, table.rivals),
        "other-state": over(table.rivals, seen),
        "all-faulty": over(table.row, seen),
    }


class HypothesesProblem(Problem):
    not_known = N_(
        "You picked the {faulty_items} for the denominator, but you do not know that this one {source}. "
        "What do you know about it?"
    )

    def __init__(self, table: Table, setting: Setting, given: str) -> None:
        rows = [Row(name, str(place)) for place, name in enumerate(setting.names, 1)]
        super().__init__(table, setting.item, rows, setting.columns, setting.verbs)
        self.setting, self.in_rates = setting, given == "rates"
        source = setting.sources[table.asked]
        self.phrases |= {"source": source, "alarm_verb": self.verbs[0], "quiet_verb": self.verbs[1]}
        self.phrases["faulty_items"] = self.say(N_("{items} that {verb}"), verb=source)

    def statement(self) -> Html:
        table, say, sources = self.table, self.say, self.setting.sources
        parts = (
            _did(self._given(places, table.everything), toned(source, row.tone))
            for places, source, row in zip(table.rows, sources, self.rows, strict=True)
        )
        results = (
            say(
                N_("Of those that {source}, {some} {alarm_verb}."),
                source=source,
                some=self._given(places[:1], places),
            )
            for places, source in zip(table.rows, sources, strict=True)
        )
        opening = self.setting.opened(table.total(table.everything))
        asked = tag("strong", say(N_("What is the probability that this {item} {source}?")))
        return join(
            tag("p", sentences(opening, _("Of these, {parts}.", parts=all_of(parts)))),
            tag("p", sentences(*results)),
            tag("p", sentences(say(N_("One of the {items}, picked at random, {verb}.")), asked)),
        )

    def hints(self) -> list[Html]:
        say = self.say
        totals = listed(map(labelled, map(capital, self.setting.names), map(self.count, self.table.rows)))
        split = (
            N_("Take each row’s rate of its own total, to find how many {alarm_verb}.")
            if self.in_rates
            else N_("You are told how many in each row {alarm_verb}. The rest {quiet_verb}.")
        )
        aside = N_(
            "You know the result, and not the row. So set aside all but the {group}, from every row. They "
            "are the denominator."
        )
        column = _("That column holds {counted}.", counted=self.added())
        return [
            tag("p", sentences(_("Start with each row’s total."), stopped(totals), say(split))),
            tag("p", say(aside)),
            tag("p", sentences(column, say(N_("What share of them {source}?")))),
        ]

    def steps(self) -> Iterator[str]:
        table, times = self.table, "\xa0×\xa0"
        for name, row, place in zip(self.setting.names, table.rows, table.seen, strict=True):
            found = self.count((place,))
            if self.in_rates:
                share, likelihood = table.ratio(row, table.everything), table.ratio((place,), row)
                terms = [self.count(table.everything), times, rate(share), times, rate(likelihood)]
                found = line(terms, found, space="\xa0")
            elif table.column:
                found = line([self.count(row), "\xa0−\xa0", self.count(row[:1])], found, space="\xa0")
            found = numbered(found, table.cells[place])
            yield join(stopped(labelled(capital(name), _did(found, self.phrases["verb"]))), tag("br"))

    def every_slip(self) -> Iterator[ToldSlip]:
        table = self.table
        rates = [rate(table.ratio((place,), row)) for place, row in zip(table.seen, table.rows, strict=True)]
        weighed = [rates[table.asked], " ÷ (", *[term for each in rates for term in (" + ", each)][1:], ")"]
        for key, (value, top, bottom) in slips_of(table).items():
            if key.startswith("left-out"):
                (left,) = set(table.seen) - set(bottom)
                yield self.slip(
                    key, _WORDS["left-out"], value, top, bottom, rival=self.setting.sources[left // 2]
                )
            else:
                yield self.slip(key, _WORDS[key], value, top, bottom, () if bottom else weighed)

    def verdict(self) -> str:
        return self.say(
            N_("Of the {counted} that {verb}, {found}. That is {share}."),
            counted=self.seen_items(),
            found=_did(self.count(self.table.hit), self.phrases["source"]),
            share=percent(self.answer),
        )

    def _given(self, part: Cells, whole: Cells) -> str:
        if not self.in_rates:
            return self.count(part)
        return as_percentage(self.table.ratio(part, whole))


def _did(some: str, verb: str) -> str:
    return pgettext("as in: 30% came by bus", "{some} {verb}", some=some, verb=verb)
