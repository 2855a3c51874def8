"""How a table of hypotheses speaks: in its story's phrases where they still apply, and else by its names."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bayes_core.bases.hypotheses.phrases import THOSE, TOGETHER
from bayes_core.figures.text import capital, toned, width
from bayes_core.grammar import alike
from bayes_core.markup import join
from bayes_core.messages import N_, _, labelled, ngettext, quotation, sentences
from bayes_core.nouns import Word, of_noun


class Voice(NamedTuple):
    """`seen` is always the outcome of each reading, by name."""

    clues: Mapping[str, str]
    questions: Mapping[str, str]
    heaps: Mapping[str, Word]
    sources: Mapping[str, str]

    def heap(self, seen: Sequence[str]) -> Word | None:
        """late day, late days"""
        return self.heaps.get(TOGETHER.join(seen))

    def those(self, seen: Sequence[str]) -> str | None:
        heap = self.heap(seen)
        return heap.many if heap else None

    def part(self, name: str, seen: Sequence[str], amount: Fraction | int = 2) -> str | None:
        """late days by bus"""
        heap, source = self.heap(seen), self.sources.get(name)
        return alike(heap.after(amount), _within, source) if heap and source else None

    def clue(self, seen: Sequence[str]) -> str:
        """She is late."""
        if whole := self.clues.get(TOGETHER.join(seen)):
            return whole
        if all(outcome in self.clues for outcome in seen):
            return sentences(*(self.clues[outcome] for outcome in seen))
        return _("You have seen {seen}.", seen=observed(seen))

    def longest_clue(self, outcomes: Sequence[tuple[str, str]]) -> str:
        """Whichever of its two `outcomes` each reading has."""
        longest = [max(pair, key=lambda x: width(self.clue([x]))) for pair in outcomes]
        together = (clue for name, clue in self.clues.items() if TOGETHER in name)
        return max([self.clue(longest), *together], key=width)

    def question(self, name: str, tone: str) -> str:
        if not (question := self.questions.get(name)):
            return _("How likely is {name} now?", name=quotation(toned(name, tone)))
        parts = re.split(r"\*([^*]+)\*", question)
        return join(toned(part, tone) if index % 2 else part for index, part in enumerate(parts))

    def total_question(self, outcome: str) -> str:
        usual = _("All told, how likely is {seen}?", seen=quotation(outcome))
        return self.question(outcome, "evidence") if outcome in self.questions else usual

    def top(self, name: str, seen: Sequence[str], shown: str, count: Fraction | None) -> str:
        """The numerator. `shown` is a probability if there is no `count`."""
        if part := self.part(name, seen, 2 if count is None else count):
            return labelled(capital(part), shown) if count is None else of_noun(shown, part)
        if len(seen) == 1:
            usual = N_("{amount} chance of both") if count is None else N_("{amount} with both")
        else:
            usual = N_("{amount} by way of {name}") if count is None else N_("{amount} in the {name} group")
        return _(usual, amount=shown, name=quotation(name))

    def bottom(self, seen: Sequence[str], shown: str, count: Fraction | None) -> str:
        """The denominator."""
        if heap := self.heap(seen):
            return (
                _("All {items}: {amount}", items=heap.many, amount=shown)
                if count is None
                else heap.counted(count, shown)
            )
        if count is not None:
            return _("{amount} with {seen}", amount=shown, seen=observed(seen))
        usual = N_("{amount} chance of {seen}") if len(seen) == 1 else N_("{amount} by all the ways")
        return _(usual, amount=shown, seen=observed(seen))


def _within(those: str, source: str) -> str:
    return source.replace(THOSE, those)


def observed(seen: Sequence[str]) -> str:
    if (many := len(seen)) <= 2:
        return quotation(seen[0]) if many == 1 else _("both readings")
    return ngettext("all {count} reading", "all {count} readings", many, count=many)
