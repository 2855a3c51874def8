"""A cohort counted by hidden state and by reading: what the bars, icons, tree and table all draw."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.canvas import Texture
from bayes_core.formatting import count
from bayes_core.messages import _, all_of, labelled, pgettext, sentences, stopped
from bayes_core.models.counts import COLUMNS, ROWS, Counts
from bayes_core.models.sensor import STATES
from bayes_core.nouns import Story, Word


class Group(NamedTuple):
    """The parts that gave one reading."""

    name: Word
    texture: Texture
    counts: dict[str, Fraction]
    """By state."""
    total: Fraction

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
            others = Word(pgettext("pairs of readings", "other"), _("other pairs"))
            looks = [(story.observed(first, second), looks["quiet" in (first, second)][1]), (others, "pale")]
        self.groups = [
            Group(
                *look,
                {state: counts.cells[at] for state, at in zip(STATES, places, strict=True)},
                counts.total(places),
            )
            for look, places in zip(looks, COLUMNS, strict=True)
        ]
        self.chosen = self.groups[counts.column]
        self.counted = story.item.counted(self.size)

    def by_state(self, counts: dict[str, Fraction]) -> list[str]:
        return [self.story.in_state(count(amount), state) for state, amount in counts.items()]

    def describe(self) -> str:
        """Every cell, in words."""
        groups = (labelled(group.counted(), all_of(self.by_state(group.counts))) for group in self.groups)
        return sentences(*map(stopped, (self.counted, *groups)))
