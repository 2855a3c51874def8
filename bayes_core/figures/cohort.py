"""A cohort counted by hidden state and by reading: what the bars, icons, tree and table all draw."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.canvas import Texture
from bayes_core.formatting import count
from bayes_core.messages import _, all_of, labelled, pgettext, sentences, stopped
from bayes_core.models.counts import COLUMNS, ROWS, Counts
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.nouns import Story, Word, numbered


class Group(NamedTuple):
    """The parts that gave one reading."""

    name: Word
    texture: Texture
    counts: dict[str, Fraction]
    """By state."""
    total: Fraction
    key: str
    """alarm or quiet; or, of two readings, pair or other."""

    def cell(self, state: str) -> str:
        """The `data-group` of its parts in one state."""
        return f"{state}-{self.key}"

    @property
    def cells(self) -> str:
        return " ".join(map(self.cell, STATES))

    def counted(self, shown: str = "") -> str:
        return self.name.in_full().counted(self.total, shown)


class Cohort:
    def __init__(self, story: Story, counts: Counts, first: str, second: str | None) -> None:
        """`first` and `second` are the readings that were seen."""
        self.story, self.size = story, counts.total()
        self.totals = dict(zip(STATES, map(counts.total, ROWS), strict=True))
        looks: list[tuple[Word, Texture]] = [
            (story.readings["alarm"], "solid"),
            (story.readings["quiet"], "hatched"),
        ]
        if second:
            others = Word.read(_("other pair, other pairs")).labelled(pgettext("pairs of readings", "other"))
            looks = [(story.observed(first, second), looks["quiet" in (first, second)][1]), (others, "pale")]
        self.groups = [
            Group(
                *look,
                {state: counts.cells[at] for state, at in zip(STATES, places, strict=True)},
                counts.total(places),
                key,
            )
            for look, places, key in zip(
                looks, COLUMNS, ("pair", "other") if second else READINGS, strict=True
            )
        ]
        self.chosen = self.groups[counts.column]
        self.counted = story.item.counted(self.size)

    def cells(self, *states: str) -> str:
        """The `data-group` of all the parts in these states."""
        return " ".join(group.cell(state) for state in states for group in self.groups)

    def terms(self) -> list[tuple[str, str]]:
        """The groups of the working: each state, and its parts that gave what was seen."""
        return [(self.cells(state), self.chosen.cell(state)) for state in STATES]

    def value_groups(self) -> dict[str, str]:
        """By the names that the labs about a sensor give their counts."""
        chosen = self.chosen
        named = {"cohort": self.cells(*STATES), "denominator": chosen.cells, "evidence": chosen.cells}
        named |= {"numerator": chosen.cell("faulty"), "others": chosen.cell("healthy")}
        for state in STATES:
            named |= {state: self.cells(state), f"joint-{state}": chosen.cell(state)}
            named |= {group.cell(state): group.cell(state) for group in self.groups}
        return named

    def by_state(self, counts: dict[str, Fraction]) -> list[str]:
        return [
            self.story.in_state(numbered(count(amount), amount), state) for state, amount in counts.items()
        ]

    def describe(self) -> str:
        """Every cell, in words."""
        groups = (labelled(group.counted(), all_of(self.by_state(group.counts))) for group in self.groups)
        return sentences(*map(stopped, (self.counted, *groups)))
