"""A problem with two states in words: its story, its question, its hints and its working."""

from collections.abc import Iterator
from fractions import Fraction

from bayes_core.figures.text import toned
from bayes_core.formatting import count, line, percent, rate
from bayes_core.grammar import phrase
from bayes_core.markup import Html, join, tag
from bayes_core.messages import N_, _, all_of, ngettext, pgettext, sentences
from bayes_core.models.counts import FAULTY, HEALTHY, ROWS
from bayes_core.models.sensor import STATES
from bayes_core.nouns import Word, as_percentage, numbered, of_state
from bayes_core.practice.hypotheses import Setting
from bayes_core.practice.problems import WordProblem
from bayes_core.practice.slip_words import SLIP_WORDS
from bayes_core.practice.slips import every_slip
from bayes_core.practice.table import Row, Table
from bayes_core.practice.told import Problem, ToldSlip


def _words(name: str, size: int) -> tuple[str, ...]:
    """Its opening, its item, its two states, its two readings and their verbs."""
    n = count(size)
    match name:
        case "factory":
            opening = ngettext(
                "A sensor checked a batch of {n} part.", "A sensor checked a batch of {n} parts.", size, n=n
            )
            item, states = _("part, parts"), (_("faulty"), _("healthy"))
            columns = (
                pgettext("a heading in a story’s table", "alarm"),
                pgettext("a heading in a story’s table", "quiet"),
            )
            return (
                opening,
                item,
                *states,
                *columns,
                pgettext("what an item did", "set off the alarm"),
                pgettext("what an item did", "passed quietly"),
            )
        case "clinic":
            opening = ngettext(
                "A clinic tested {n} patient for an illness.",
                "A clinic tested {n} patients for an illness.",
                size,
                n=n,
            )
            item, states = (
                _("patient, patients"),
                (pgettext("a state of patients", "ill"), pgettext("a state of patients", "well")),
            )
            columns = (
                pgettext("a heading in a story’s table", "positive"),
                pgettext("a heading in a story’s table", "negative"),
            )
            return (
                opening,
                item,
                *states,
                *columns,
                pgettext("what an item did", "tested positive"),
                pgettext("what an item did", "tested negative"),
            )
        case "spam":
            opening = ngettext("A filter checked {n} email.", "A filter checked {n} emails.", size, n=n)
            item, states = (
                _("email, emails"),
                (pgettext("a state of emails", "spam"), pgettext("a state of emails", "genuine")),
            )
            columns = (
                pgettext("a heading in a story’s table", "flagged"),
                pgettext("a heading in a story’s table", "passed"),
            )
            return (
                opening,
                item,
                *states,
                *columns,
                pgettext("what an item did", "got flagged"),
                pgettext("what an item did", "passed the filter"),
            )
    opening = ngettext("A bank screened {n} card payment.", "A bank screened {n} card payments.", size, n=n)
    item, states = (
        _("payment, payments"),
        (pgettext("a state of payments", "fraudulent"), pgettext("a state of payments", "honest")),
    )
    columns = (
        pgettext("a heading in a story’s table", "alert"),
        pgettext("a heading in a story’s table", "no alert"),
    )
    return (
        opening,
        item,
        *states,
        *columns,
        pgettext("what an item did", "raised an alert"),
        pgettext("what an item did", "raised no alert"),
    )


def _setting(problem: WordProblem) -> Setting:
    opening, item, *rest = _words(problem.story, problem.size)
    words = tuple(map(phrase, rest))
    return Setting(opening, Word.read(item), words[:2], words[2:4], words[4:])


class ToldProblem(Problem):
    """Told in its story's words, or in an author's `setting`."""

    not_known = N_(
        "You picked the {faulty_items} for the denominator, but you do not know that this one is "
        "{faulty}. What do you know about it?"
    )

    def __init__(self, problem: WordProblem, setting: Setting | None = None) -> None:
        self.problem, self.setting = problem, setting or _setting(problem)
        _opening, item, names, columns, verbs, _sources = self.setting
        names = tuple(map(item.said_of, names))
        words = dict(zip(("alarm", "quiet", "alarm_verb", "quiet_verb"), (*columns, *verbs), strict=True))
        if problem.paired:
            name, verb = {
                "twice": (N_("{alarm} twice"), N_("{alarm_verb} twice")),
                "copy": (N_("{alarm} twice"), N_("got logged as “{alarm}” twice")),
                "mismatch": (N_("{alarm}, then {quiet}"), N_("got logged as “{alarm}”, then “{quiet}”")),
            }[problem.ask]
            columns = _(name, **words), pgettext("a heading in a story’s table", "other pairs")
            verbs = _(verb, **words), _("gave any other pair")
        super().__init__(Table(*problem.counts), item, list(map(Row, names, STATES)), columns, verbs)
        self.phrases |= words
        for name, state in self.rows:
            self.phrases |= {state: name, f"{state}_items": item.that_are(name)}

    def were(self, state: str, amount: Fraction | int) -> str:
        return ngettext(
            "{count} was {state}",
            "{count} were {state}",
            amount,
            count=numbered(count(amount), amount),
            state=state,
        )

    def statement(self) -> Html:
        problem, say = self.problem, self.say
        faulty, healthy = (toned(*row) for row in self.rows)
        if problem.given == "rates":
            some, hits, false = map(as_percentage, problem.sensor)
            split = _(
                "Of these, {share} were {faulty} and the rest were {healthy}.",
                share=some,
                faulty=faulty,
                healthy=healthy,
            )
        else:
            hits, false = (numbered(count(n), n) for n in (problem.faulty_alarm, problem.healthy_alarm))
            rows = self.were(faulty, problem.faulty), self.were(healthy, problem.healthy)
            split = _("Of these, {parts}.", parts=all_of(rows))
        alarms = N_("Of the {faulty_items}, {hits} {alarm_verb}. Of the {healthy_items}, {false} did.")
        if not problem.story:  # After an author's “did not start”, a bare “did” would say the opposite.
            alarms = N_(
                "Of the {faulty_items}, {hits} {alarm_verb}. Of the {healthy_items}, {false} {alarm_verb}."
            )
        facts = [self.setting.opened(problem.size), split, say(alarms, hits=hits, false=false)]
        if problem.ask == "twice":
            again = N_(
                "Each {item} then had a second check, with the same rates. Take the two checks as "
                "independent given the {item}’s state."
            )
            facts.append(say(again))
        elif problem.paired:
            facts.append(
                _("The log holds each result twice: the second entry is always a copy of the first.")
            )
        case = (
            N_("Suppose that one of the {items} {verb}.")
            if self.answer is None
            else N_("One of the {items}, picked at random, {verb}.")
        )
        asked = tag("strong", say(N_("What is the probability that this {item} was {faulty}?")))
        return join(tag("p", sentences(*facts)), tag("p", sentences(say(case), asked)))

    def hints(self) -> list[Html]:
        problem, say = self.problem, self.say
        rows = N_("The {faulty} row must add up to {first} and the {healthy} row to {second}.")
        if problem.ask == "twice":
            split = N_("Apply each row’s rate once for the first check, and again to those for the second.")
        elif problem.paired:
            split = N_("A copy always agrees with the first entry, so the first entry settles the pair.")
        elif problem.given == "rates":
            split = N_("Take each row’s rate of its own total, to find how many {alarm_verb}.")
        else:
            split = N_("You are told how many in each row {alarm_verb}. The rest {quiet_verb}.")
        aside = N_(
            "You know the result, and not the state. So set aside all but the {group}, {faulty} and "
            "{healthy} alike. They are the denominator."
        )
        last = (
            N_("Can you take a share of that?")
            if self.answer is None
            else N_("What share of them were {faulty}?")
        )
        return [
            tag("p", sentences(say(rows, first=self.count(FAULTY), second=self.count(HEALTHY)), say(split))),
            tag("p", say(aside)),
            tag("p", sentences(_("That column holds {counted}.", counted=self.added()), say(last))),
        ]

    def every_slip(self) -> Iterator[ToldSlip]:
        hit, false = ([self.count((place,)), "/", self.count(ROWS[place // 2])] for place in self.table.seen)
        sums = {
            "subtracted": [*hit, " − ", *false],
            "equal-priors": ["(", *hit, ") ÷ (", *hit, " + ", *false, ")"],
        }
        for key, (value, top, bottom) in every_slip(self.problem).items():
            yield self.slip(key, SLIP_WORDS[key], value, top, bottom, sums.get(key, ()))

    def verdict(self) -> str:
        if self.answer is None:
            return self.say(N_("There are no {group}, and 0 out of 0 has no value."))
        found = self.were(self.phrases["faulty"], self.table.total(self.table.hit))
        right = N_("Of the {counted} that {verb}, {found}. That is {share}.")
        return self.say(right, counted=self.seen_items(), found=found, share=percent(self.answer))

    def batch(self) -> tuple[int, ...]:
        return self.problem[3:]

    def steps(self) -> Iterator[str]:
        problem, sensor = self.problem, self.problem.sensor
        if problem.ask == "mismatch":
            yield _("A copy cannot disagree with the first entry, in either state.")
            return
        if problem.given == "rates":
            rows = N_("{prior} of {size} is {first} {faulty}, which leaves {second} {healthy}.")
            yield self.say(
                rows,
                prior=rate(sensor.prior),
                size=count(problem.size),
                first=self.count(FAULTY),
                second=self.count(HEALTHY),
            )
        if problem.ask == "copy":
            yield _("The copy adds nothing, so count the first entries.")
        sums = map(self._cell, problem[3::2], problem[4::2], sensor[1:], self.table.seen)
        cells = map(numbered, sums, (self.table.cells[place] for place in self.table.seen))
        yield self.say(
            N_("Those that {verb}: {cells}."),
            cells=all_of(map(of_state, cells, (row.name for row in self.rows))),
        )

    def _cell(self, size: int, alarms: int, share: Fraction, place: int) -> str:
        ask, cell, times = self.problem.ask, self.count((place,)), "\xa0×\xa0"
        if self.problem.given == "rates":
            terms = [
                count(size),
                *[times, rate(1 - share if ask == "quiet" else share)] * (2 if ask == "twice" else 1),
            ]
        elif ask == "twice":
            terms = [count(alarms), times, count(alarms), "/", count(size)]
        elif ask == "quiet":
            terms = [count(size), "\xa0−\xa0", count(alarms)]
        else:
            return cell
        return line(terms, cell, space="\xa0")
