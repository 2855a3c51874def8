"""Marking an attempt at a practice problem: its table, its denominator and its answer."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from bayes_core.bases.exercise import Feedback, near_miss
from bayes_core.bases.journal import Entries
from bayes_core.errors import Ambiguous, InputError
from bayes_core.figures.text import capital
from bayes_core.markup import Content, join, tag
from bayes_core.messages import N_, _, all_of, labelled, pgettext, quotation, sentences
from bayes_core.models.counts import Cells
from bayes_core.parsing import parse_number
from bayes_core.practice.marking import Mark, mark
from bayes_core.practice.told import Problem, ToldSlip
from bayes_core.probability import share

# Stored work holds these names.
CELLS = tuple(f"{row}-{column}" for row in ("faulty", "healthy", "third", "fourth") for column in (1, 2))
GROUPS = ("all", "faulty", "column-1", "column-2")


def boxes_of(told: Problem) -> tuple[str, ...]:
    return CELLS[: len(told.table.cells)]


def picked(told: Problem, entries: Entries) -> Cells:
    """The learner's denominator; empty if there is none yet."""
    table = told.table
    groups = dict(zip(GROUPS, (table.everything, table.row, *table.columns), strict=True))
    return groups.get(entries.get("group", ""), ())


def cell_name(told: Problem, place: int) -> str:
    state, reading = told.rows[place // 2].name, told.columns[place % 2]
    return pgettext("a cell", "{state} and {reading}", state=state, reading=reading)


def read_cell(text: str) -> Fraction | None:
    """None for an empty cell. Raises `InputError`."""
    if not text.strip():
        return None
    value, form = parse_number(text, counting=True)[:2]
    if form in ("percent", "ratio"):
        raise InputError(_("Enter a count, not a share."))
    return value


class Attempt:
    """The table and the denominator are aids: each is marked if it was filled in, and neither is required."""

    def __init__(self, told: Problem, entries: Entries) -> None:
        self.told = told
        self.given = entries.get("given", "").strip()
        self.group = picked(told, entries)
        self.counts: dict[int, Fraction] = {}
        for place, name in enumerate(boxes_of(told)):
            try:
                if (value := read_cell(entries.get(name, ""))) is not None:
                    self.counts[place] = value
            except InputError as error:
                error.args, error.field = (labelled(capital(cell_name(told, place)), str(error)),), name
                raise
        self.wrong_cells = [place for place, value in self.counts.items() if value != told.table.cells[place]]
        self.wrong_group = self.group not in ((), told.table.seen)

    def feedback(self) -> Feedback:
        notes = [tag("p", note) for note in self._notes()]
        if not self.given and (self.counts or self.group):
            if self.wrong_cells or self.wrong_group:
                return Feedback("wrong", "", "", join(notes))
            return Feedback("partial", "", "", join(notes, tag("p", self._next_step())))
        marked = self.told.mark(self.given)
        said: Content = [self.told.diagnosis(slip, also=index > 0) for index, slip in enumerate(marked.slips)]
        return Feedback(
            marked.verdict, self.given, marked.read_as, join(said or tag("p", self._comment(marked)), notes)
        )

    def _comment(self, marked: Mark[ToldSlip]) -> str:
        told = self.told
        if marked.verdict == "right":
            return told.verdict()
        if self._follows_table():
            return _("This matches the right division, made with the counts in your table. Mend the table.")
        if marked.verdict == "close":
            return near_miss(marked)
        if marked.value is None:
            return told.say(
                N_("An answer is undefined only when its denominator is 0. Are there any {group}?")
            )
        if marked.value > 1:
            return _("A probability cannot be more than 100%. The numerator is a part of the denominator.")
        return sentences(_("This matches none of the usual slips."), self._next_step())

    def _follows_table(self) -> bool:
        seen = self.told.table.seen
        if not all(place in self.counts for place in seen) or not set(seen) & set(self.wrong_cells):
            return False
        hit, total = self.counts[self.told.table.hit[0]], sum((self.counts[x] for x in seen), Fraction(0))
        with suppress(Ambiguous):
            return mark(self.given, share(hit, total), {}).verdict == "right"
        return False

    def _next_step(self) -> str:
        if self.wrong_cells:
            return _("Start with the table.")
        if len(self.counts) < len(self.told.table.cells):
            if self.told.rows[2:]:
                return _("Next, fill in every cell of the table, and check again.")
            return _("Next, fill in all four cells of the table, and check again.")
        if self.group != self.told.table.seen:
            return self.told.say(N_("Next, pick the group that this {item} is known to be in."))
        return self.told.say(N_("Next, divide the {faulty} count in that group by the group’s total."))

    def _notes(self) -> Iterator[str]:
        told = self.told
        for state, places in zip((row.name for row in told.rows), told.table.rows, strict=True):
            if wrong := [place for place in places if place in self.wrong_cells]:
                names = all_of(quotation(capital(told.columns[place % 2])) for place in wrong)
                tip = _("That row must add up to {total}.", total=told.count(places))
                if sum(self.counts.get(place, 0) for place in places) == told.table.total(places):
                    tip = told.say(N_("The total is right. How many of them {verb}?"), verb=told.verbs[0])
                yield sentences(
                    _("In the {state} row, look again at {cells}.", state=state, cells=names), tip
                )
        if len(self.counts) == len(told.table.cells) and not self.wrong_cells:
            yield _("Your table is right.")
        elif self.counts and not self.wrong_cells:
            yield _("The cells that you have filled in are right.")
        if self.group == told.table.seen:
            yield _("You picked the right group for the denominator.")
        elif self.group == told.table.everything:
            yield told.say(
                N_("You picked all the {items} for the denominator, but the result rules some out.")
            )
        elif self.group:
            yield told.say(told.not_known if self.group == told.table.row else told.other_column)
