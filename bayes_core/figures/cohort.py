"""A cohort counted by hidden state and by reading: what the bars, icons, tree and table all draw."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.canvas import Texture
from bayes_core.formatting import count
from bayes_core.models.sensor import STATES
from bayes_core.nouns import Word


class Group(NamedTuple):
    """The parts that gave one reading."""

    name: str
    plural: str
    texture: Texture
    counts: dict[str, Fraction]
    """By state."""

    @property
    def total(self) -> Fraction:
        return self.counts["faulty"] + self.counts["healthy"]

    @property
    def noun(self) -> str:
        """What follows its total: 1 alarm, 2 alarms, 1 quiet reading."""
        return Word(self.name, self.plural).in_full().after(self.total)

    @property
    def counted(self) -> str:
        return f"{count(self.total)} {self.noun}"


class Cohort(NamedTuple):
    item: Word
    """What is counted, and its plural."""
    names: dict[str, str]
    """What each state is called."""
    groups: tuple[Group, Group]
    chosen: Group
    """The group that was observed."""

    @property
    def size(self) -> Fraction:
        return self.groups[0].total + self.groups[1].total

    @property
    def counted(self) -> str:
        return self.item.counted(self.size)

    def total(self, state: str) -> Fraction:
        return self.groups[0].counts[state] + self.groups[1].counts[state]

    def describe(self) -> str:
        """Every cell, in words."""
        sentences = [f"{self.counted}."]
        for group in self.groups:
            cells = " and ".join(f"{count(group.counts[state])} {self.names[state]}" for state in STATES)
            sentences.append(f"{group.counted}: {cells}.")
        return " ".join(sentences)
