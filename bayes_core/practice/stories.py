"""A problem in words: its story, its question, its hints and its working."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures import equation as eq
from bayes_core.figures.cells import Headings, cell_grid
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, line, percent, rate
from bayes_core.markup import Html, join, tag
from bayes_core.models.counts import COLUMNS, MARGINS, Cells
from bayes_core.models.sensor import STATES
from bayes_core.nouns import Word
from bayes_core.practice.problems import WordProblem, total


class Story(NamedTuple):
    title: str
    setting: str
    item: Word
    states: tuple[str, str]
    readings: tuple[str, str]
    verbs: tuple[str, str]
    """In the past tense, which is the same for one as for many."""


STORY_WORDS = {
    "factory": Story(
        "Factory",
        "A sensor checked a batch of {} parts.",
        Word("part", "parts"),
        ("faulty", "healthy"),
        ("alarm", "quiet"),
        ("set off the alarm", "passed quietly"),
    ),
    "clinic": Story(
        "Clinic",
        "A clinic tested {} patients for an illness.",
        Word("patient", "patients"),
        ("ill", "well"),
        ("positive", "negative"),
        ("tested positive", "tested negative"),
    ),
    "spam": Story(
        "Spam filter",
        "A filter checked {} emails.",
        Word("email", "emails"),
        ("spam", "genuine"),
        ("flagged", "passed"),
        ("got flagged", "passed the filter"),
    ),
    "fraud": Story(
        "Fraud",
        "A bank screened {} card payments.",
        Word("payment", "payments"),
        ("fraudulent", "honest"),
        ("alert", "no alert"),
        ("raised an alert", "raised no alert"),
    ),
}


class ToldProblem:
    """One problem, told in its story's words."""

    def __init__(self, problem: WordProblem) -> None:
        self.problem = problem
        self.story = story = STORY_WORDS[problem.story]
        self.cells = problem.cells()
        self.answer = problem.answer()
        self.item, self.items = story.item
        self.faulty, self.healthy = story.states
        alarm, quiet = story.readings
        pairs = {
            "twice": (f"{alarm} twice", f"{story.verbs[0]} twice"),
            "copy": (f"{alarm} twice", f"got logged as “{alarm}” twice"),
            "mismatch": (f"{alarm}, then {quiet}", f"got logged as “{alarm}”, then “{quiet}”"),
        }
        self.columns, self.verbs = story.readings, story.verbs
        if problem.paired:
            name, verb = pairs[problem.ask]
            self.columns, self.verbs = (name, "other pairs"), (verb, "gave any other pair")
        self.seen = COLUMNS[problem.column]
        self.verb, self.other_verb = self.verbs[problem.column], self.verbs[1 - problem.column]
        self.group = f"{self.items} that {self.verb}"
        self.seen_items = story.item.after(total(self.cells, self.seen))
        """What follows the count of that group."""

    def count(self, places: Cells) -> str:
        return count(total(self.cells, places))

    @property
    def headings(self) -> Headings:
        rows = [toned(capital(name), state) for name, state in zip(self.story.states, STATES, strict=True)]
        return Headings(rows, [capital(name) for name in self.columns])

    def statement(self) -> Html:
        problem, items, verb = self.problem, self.items, self.story.verbs[0]
        faulty, healthy = toned(self.faulty, "faulty"), toned(self.healthy, "healthy")
        if problem.given == "rates":
            some, hits, false = map(rate, problem.sensor)
            rest = "the rest"
        else:
            some, hits, rest, false = map(count, problem[3:])
        facts = [
            self.story.setting.format(count(problem.size)),
            [f" Of these, {some} {were(some)} ", faulty, f" and {rest} {were(rest)} ", healthy, "."],
            f" Of the {self.faulty} {items}, {hits} {verb}.",
            f" Of the {self.healthy} {items}, {false} did.",
        ]
        if problem.ask == "twice":
            facts.append(
                f" Each {self.item} then had a second check, with the same rates. Take the two checks as "
                f"independent given the {self.item}’s state."
            )
        elif problem.paired:
            facts.append(" The log holds each result twice: the second entry is always a copy of the first.")
        case = f"One of the {items}, picked at random, {self.verb}."
        if self.answer is None:
            case = f"Suppose that one of the {items} {self.verb}."
        asked = f"What is the probability that this {self.item} was {self.faulty}?"
        return join(tag("p", facts), tag("p", case, " ", tag("strong", asked)))

    def hints(self) -> list[Html]:
        problem = self.problem
        rows = (
            f"The {self.faulty} row must add up to {count(problem.faulty)} and the {self.healthy} row to "
            f"{count(problem.healthy)}. "
        )
        if problem.ask == "twice":
            split = "Apply each row’s rate once for the first check, and again to those for the second."
        elif problem.paired:
            split = "A copy always agrees with the first entry, so the first entry settles the pair."
        elif problem.given == "rates":
            split = f"Take each row’s rate of its own total, to find how many {self.verbs[0]}."
        else:
            split = f"You are told how many in each row {self.verbs[0]}. The rest {self.verbs[1]}."
        column = f"That column holds {self._sum()} {self.seen_items}. "
        return [
            tag("p", rows, split),
            tag(
                "p",
                f"You know the result, and not the state. So set aside all but the {self.group}, "
                f"{self.faulty} and {self.healthy} alike. They are the denominator.",
            ),
            tag(
                "p",
                column,
                "Can you take a share of that?"
                if self.answer is None
                else f"What share of them were {self.faulty}?",
            ),
        ]

    def filled_grid(self) -> Html:
        return cell_grid(
            "The completed table",
            self.headings,
            [count(cell) for cell in self.cells],
            top=self.seen[:1],
            bottom=self.seen,
            totals=[self.count(places) for places in MARGINS],
        )

    def working(self) -> Html:
        top, bottom = self.count(self.seen[:1]), self.count(self.seen)
        quotient = eq.fraction(eq.number(top, "faulty"), eq.number(bottom))
        result = percent(None) if self.answer is None else rate(self.answer)
        denominator = f"{self._sum()} {self.seen_items} that {self.verb}"
        closing = tag("p", "There is no such group to take a share of. Undefined is not zero.")
        return join(
            tag("p", self._counting(), f" So the denominator is the {denominator}."),
            eq.equation(quotient, eq.number(result, "faulty")),
            closing if self.answer is None else None,
        )

    def _sum(self) -> str:
        terms = [self.count(self.seen[:1]), " + ", self.count(self.seen[1:])]
        return unbroken(line(terms, self.count(self.seen)))

    def _counting(self) -> str:
        """How the two cells that matter are found."""
        problem, sensor = self.problem, self.problem.sensor
        if problem.ask == "mismatch":
            return "A copy cannot disagree with the first entry, in either state."
        rows = (
            (problem.faulty, problem.faulty_alarm, sensor.detection, self.faulty),
            (problem.healthy, problem.healthy_alarm, sensor.false_alarm, self.healthy),
        )
        found = [
            f"{unbroken(self._cell(size, alarms, share, count(self.cells[place])))} {state}"
            for (size, alarms, share, state), place in zip(rows, self.seen, strict=True)
        ]
        start = ""
        if problem.given == "rates":
            start = (
                f"{rate(sensor.prior)} of {count(problem.size)} is {count(problem.faulty)} {self.faulty}, "
                f"which leaves {count(problem.healthy)} {self.healthy}. "
            )
        if problem.ask == "copy":
            start += "The copy adds nothing, so count the first entries. "
        return f"{start}Those that {self.verb}: {found[0]} and {found[1]}."

    def _cell(self, size: int, alarms: int, share: Fraction, cell: str) -> str:
        ask = self.problem.ask
        if self.problem.given == "rates":
            factor = [" × ", rate(1 - share if ask == "quiet" else share)]
            return line([count(size), *factor * (2 if ask == "twice" else 1)], cell)
        if ask == "twice":
            return line([count(alarms), " × ", count(alarms), "/", count(size)], cell)
        return line([count(size), " − ", count(alarms)], cell) if ask == "quiet" else cell


def unbroken(sum_: str) -> str:
    return sum_.replace(" ", "\xa0")


def were(number: str) -> str:
    return "was" if number == "1" else "were"
