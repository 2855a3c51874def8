"""A problem in words: its story, its question, its hints and its working."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from bayes_core.figures import equation as eq
from bayes_core.figures.cells import cell_grid
from bayes_core.figures.text import toned
from bayes_core.formatting import count, line, no_value, rate
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import N_, _, all_of, ngettext, sentences
from bayes_core.models.counts import FAULTY, HEALTHY, MARGINS, Cells
from bayes_core.models.sensor import STATES
from bayes_core.nouns import Story, Word
from bayes_core.practice.problems import WordProblem


def titles() -> dict[str, tuple[str, str]]:
    """Each story's name: as a label, and within a sentence."""
    return {
        "factory": (_("Factory"), _("factory")),
        "clinic": (_("Clinic"), _("clinic")),
        "spam": (_("Spam filter"), _("spam filter")),
        "fraud": (_("Fraud"), _("fraud")),
    }


def _setting(name: str, size: int) -> tuple[str, ...]:
    """Its opening, its item, its two states, its two readings and their verbs."""
    n = count(size)
    match name:
        case "factory":
            opening = ngettext(
                "A sensor checked a batch of {n} part.", "A sensor checked a batch of {n} parts.", size, n=n
            )
            words = _("part"), _("parts"), _("faulty"), _("healthy"), _("alarm"), _("quiet")
            return opening, *words, _("set off the alarm"), _("passed quietly")
        case "clinic":
            opening = ngettext(
                "A clinic tested {n} patient for an illness.",
                "A clinic tested {n} patients for an illness.",
                size,
                n=n,
            )
            words = _("patient"), _("patients"), _("ill"), _("well"), _("positive"), _("negative")
            return opening, *words, _("tested positive"), _("tested negative")
        case "spam":
            opening = ngettext("A filter checked {n} email.", "A filter checked {n} emails.", size, n=n)
            words = _("email"), _("emails"), _("spam"), _("genuine"), _("flagged"), _("passed")
            return opening, *words, _("got flagged"), _("passed the filter")
    opening = ngettext("A bank screened {n} card payment.", "A bank screened {n} card payments.", size, n=n)
    words = _("payment"), _("payments"), _("fraudulent"), _("honest"), _("alert"), _("no alert")
    return opening, *words, _("raised an alert"), _("raised no alert")


class ToldProblem:
    """One problem, told in its story's words."""

    def __init__(self, problem: WordProblem) -> None:
        self.problem, self.counts = problem, problem.counts
        self.answer, self.seen = self.counts.posterior, self.counts.seen
        self.opening, item, items, faulty, healthy, alarm, quiet, *verbs = _setting(
            problem.story, problem.size
        )
        readings = {"alarm": Word(alarm, alarm), "quiet": Word(quiet, quiet)}
        self.story = story = Story(Word(item, items), {"faulty": faulty, "healthy": healthy}, readings)
        self.phrases = {"item": item, "items": items, **story.states, "alarm": alarm, "quiet": quiet}
        self.phrases |= {f"{state}_items": story.those(state) for state in STATES}
        self.phrases |= {"alarm_verb": verbs[0], "quiet_verb": verbs[1]}
        self.columns, self.verbs = [alarm, quiet], verbs
        if problem.paired:
            name, verb = {
                "twice": (N_("{alarm} twice"), N_("{alarm_verb} twice")),
                "copy": (N_("{alarm} twice"), N_("got logged as “{alarm}” twice")),
                "mismatch": (N_("{alarm}, then {quiet}"), N_("got logged as “{alarm}”, then “{quiet}”")),
            }[problem.ask]
            self.columns = [self.say(name), _("other pairs")]
            self.verbs = [self.say(verb), _("gave any other pair")]
        self.phrases |= {
            "verb": self.verbs[self.counts.column],
            "other_verb": self.verbs[1 - self.counts.column],
        }
        self.phrases["group"] = self.say(N_("{items} that {verb}"))

    def say(self, message: str, **more: str) -> str:
        """A message, with the story's words in it."""
        return _(message, **self.phrases | more)

    def count(self, places: Cells) -> str:
        return count(self.counts.total(places))

    def were(self, state: str, amount: Fraction | int) -> str:
        return ngettext(
            "{count} was {state}", "{count} were {state}", amount, count=count(amount), state=state
        )

    def seen_items(self, shown: str = "") -> str:
        """65 parts"""
        return self.story.item.counted(self.counts.total(self.seen), shown)

    def grid(self, label: str, cells: Sequence[Content], **marks: Any) -> Html:
        return cell_grid(label, self.story, self.columns, cells, **marks)

    def statement(self) -> Html:
        problem, say = self.problem, self.say
        faulty, healthy = (toned(name, state) for state, name in self.story.states.items())
        if problem.given == "rates":
            some, hits, false = map(rate, problem.sensor)
            split = _(
                "Of these, {share} were {faulty} and the rest were {healthy}.",
                share=some,
                faulty=faulty,
                healthy=healthy,
            )
        else:
            hits, false = count(problem.faulty_alarm), count(problem.healthy_alarm)
            rows = self.were(faulty, problem.faulty), self.were(healthy, problem.healthy)
            split = _("Of these, {parts}.", parts=all_of(rows))
        alarms = N_("Of the {faulty_items}, {hits} {alarm_verb}. Of the {healthy_items}, {false} did.")
        facts = [self.opening, split, say(alarms, hits=hits, false=false)]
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
            tag("p", sentences(_("That column holds {counted}.", counted=self._sum()), say(last))),
        ]

    def filled_grid(self) -> Html:
        cells, totals = list(map(count, self.counts.cells)), list(map(self.count, MARGINS))
        return self.grid(_("The completed table"), cells, top=self.seen[:1], bottom=self.seen, totals=totals)

    def working(self) -> Html:
        quotient = eq.fraction(
            eq.number(self.count(self.seen[:1]), "faulty"), eq.number(self.count(self.seen))
        )
        result = no_value() if self.answer is None else rate(self.answer)
        denominator = self.say(N_("So the denominator is the {counted} that {verb}."), counted=self._sum())
        closing = tag("p", _("There is no such group to take a share of. Undefined is not zero."))
        return join(
            tag("p", sentences(*self._counting(), denominator)),
            eq.equation(quotient, eq.number(result, "faulty")),
            closing if self.answer is None else None,
        )

    def _sum(self) -> str:
        terms = [self.count(self.seen[:1]), "\xa0+\xa0", self.count(self.seen[1:])]
        return self.seen_items(line(terms, self.count(self.seen), space="\xa0"))

    def _counting(self) -> Iterator[str]:
        """How the two cells that matter are found."""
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
        cells = map(self._cell, problem[3::2], problem[4::2], sensor[1:], self.seen)
        yield self.say(
            N_("Those that {verb}: {cells}."), cells=all_of(map(self.story.in_state, cells, STATES))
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
