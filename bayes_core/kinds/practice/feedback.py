"""Marking an attempt at a practice problem: its table, its denominator and its answer."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from bayes_core.bases.exercise import Feedback, near_miss
from bayes_core.bases.journal import Entries
from bayes_core.errors import Ambiguous, InputError
from bayes_core.figures.text import capital
from bayes_core.formatting import percent
from bayes_core.markup import Content, join, tag
from bayes_core.models.counts import COLUMNS, EVERYTHING, FAULTY, ROWS
from bayes_core.parsing import parse_number
from bayes_core.practice.marking import Mark, mark
from bayes_core.practice.problems import total
from bayes_core.practice.slip_words import diagnosis
from bayes_core.practice.slips import slips
from bayes_core.practice.stories import ToldProblem, were
from bayes_core.probability import share

CELLS = ("faulty-1", "faulty-2", "healthy-1", "healthy-2")
GROUPS = {"all": EVERYTHING, "faulty": FAULTY, "column-1": COLUMNS[0], "column-2": COLUMNS[1]}


def cell_name(told: ToldProblem, place: int) -> str:
    return f"{told.story.states[place // 2]} and {told.columns[place % 2]}"


def read_cell(text: str) -> Fraction | None:
    """None for an empty cell. Raises `InputError`."""
    if not text.strip():
        return None
    value, form, _ = parse_number(text, counting=True)
    if form in ("percent", "ratio"):
        raise InputError("Enter a count, not a share.")
    return value


class Attempt:
    """The table and the denominator are aids: each is marked if it was filled in, and neither is required."""

    def __init__(self, told: ToldProblem, entries: Entries) -> None:
        self.told = told
        self.given = entries.get("given", "").strip()
        self.group = GROUPS.get(entries.get("group", ""))
        self.counts: dict[int, Fraction] = {}
        for place, name in enumerate(CELLS):
            try:
                if (value := read_cell(entries.get(name, ""))) is not None:
                    self.counts[place] = value
            except InputError as error:
                error.args, error.field = (f"{capital(cell_name(told, place))}: {error}",), name
                raise
        self.wrong_cells = [place for place, value in self.counts.items() if value != told.cells[place]]
        self.wrong_group = self.group not in (None, told.seen)

    def feedback(self) -> Feedback:
        notes = [tag("p", note) for note in self._notes()]
        if not self.given and (self.counts or self.group):
            if self.wrong_cells or self.wrong_group:
                return Feedback("wrong", "", "", join(notes))
            return Feedback("partial", "", "", join(notes, tag("p", self._next_step())))
        found = slips(self.told.problem)
        marked = mark(self.given, self.told.answer, {name: slip.value for name, slip in found.items()})
        said: Content = [
            diagnosis(self.told, name, found[name], also=index > 0) for index, name in enumerate(marked.slips)
        ]
        return Feedback(
            marked.verdict, self.given, marked.read_as, join(said or tag("p", self._comment(marked)), notes)
        )

    def _comment(self, marked: Mark[str]) -> str:
        told = self.told
        if marked.verdict == "right":
            if told.answer is None:
                return f"There are no {told.group}, and 0 out of 0 has no value."
            top, bottom = told.count(told.seen[:1]), told.count(told.seen)
            found = f"{top} {were(top)} {told.faulty}"
            group = f"{bottom} {told.seen_items} that {told.verb}"
            return f"Of the {group}, {found}. That is {percent(told.answer)}."
        if self._follows_table():
            return "This matches the right division, made with the counts in your table. Mend the table."
        if marked.verdict == "close":
            return near_miss(marked)
        if marked.value is None:
            return f"An answer is undefined only when its denominator is 0. Are there any {told.group}?"
        if marked.value > 1:
            return "A probability cannot be more than 100%. The numerator is a part of the denominator."
        return f"This matches none of the usual slips. {self._next_step()}"

    def _follows_table(self) -> bool:
        seen = self.told.seen
        if not all(place in self.counts for place in seen) or not set(seen) & set(self.wrong_cells):
            return False
        hit, false = (self.counts[place] for place in seen)
        with suppress(Ambiguous):
            return mark(self.given, share(hit, hit + false), {}).verdict == "right"
        return False

    def _next_step(self) -> str:
        if self.wrong_cells:
            return "Start with the table."
        if len(self.counts) < len(CELLS):
            return "Next, fill in all four cells of the table, and check again."
        if self.group != self.told.seen:
            return f"Next, pick the group that this {self.told.item} is known to be in."
        return f"Next, divide the {self.told.faulty} count in that group by the group’s total."

    def _notes(self) -> Iterator[str]:
        told = self.told
        for row, places in enumerate(ROWS):
            if wrong := [place for place in places if place in self.wrong_cells]:
                names = " and ".join(f"“{capital(told.columns[place % 2])}”" for place in wrong)
                tip = f"That row must add up to {told.count(places)}."
                if sum(self.counts.get(place, 0) for place in places) == total(told.cells, places):
                    tip = f"The total is right. How many of them {told.verbs[0]}?"
                yield f"In the {told.story.states[row]} row, look again at {names}. {tip}"
        if len(self.counts) == len(CELLS) and not self.wrong_cells:
            yield "Your table is right."
        elif self.counts and not self.wrong_cells:
            yield "The cells that you have filled in are right."
        if self.group == told.seen:
            yield "You picked the right group for the denominator."
        elif self.group == EVERYTHING:
            yield f"You picked all the {told.items} for the denominator, but the result rules some out."
        elif self.group == FAULTY:
            yield (
                f"You picked the {told.faulty} {told.items} for the denominator, but you do not know "
                f"that this one is {told.faulty}. What do you know about it?"
            )
        elif self.group:
            yield f"You picked the other column for the denominator, but this {told.item} {told.verb}."
