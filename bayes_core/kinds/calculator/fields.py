"""The calculator's own fields: what it counts, and how many."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from bayes_core.bases.hypotheses.fields import MOST_HYPOTHESES
from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.errors import InputError
from bayes_core.labs.fields import Count, Field, Noun, Text
from bayes_core.labs.table_field import Grid
from bayes_core.messages import _
from bayes_core.models.cohorts import round_cohort, whole_cohort
from bayes_core.models.shares import rescaled
from bayes_core.nouns import Word
from bayes_core.parsing import parse_count

_PLURAL = Text(None, "What is counted.")


class Plural(Noun):
    accepts = "a plural noun"

    def parse(self, text: str) -> Word:
        return Word(*[_PLURAL.parse(text)] * 2)

    def dump(self, value: Word) -> str:
        return value.many

    def load(self, state: dict[str, Any]) -> Word:
        # With nothing counted there is no box for the noun, which may be left over from another problem.
        return HypothesesLab.item.initial() if _in_probabilities(state) else super().load(state)


class Cohort(Count):
    """The stored size is only a wish. Each form counts as suits it, and 0 means in probabilities."""

    def load(self, state: dict[str, Any]) -> int:
        return 0 if _in_probabilities(state) else _size(state["form"], state["table"], state[self.name])


class Sizes(Field[tuple[int, ...]]):
    accepts = "a count for each row, divided by ;"

    def parse(self, text: str) -> tuple[int, ...]:
        if text.count(";") >= MOST_HYPOTHESES:
            raise InputError(_("Give at most {most} sizes.", most=MOST_HYPOTHESES))
        return tuple(map(parse_count, text.split(";"))) if text else ()

    def dump(self, value: tuple[int, ...]) -> str:
        return ";".join(map(str, value))


def priors(sizes: Sequence[int], *, equal: bool) -> list[Fraction]:
    """Nothing can be drawn from an empty group, so it is never picked."""
    return rescaled([Fraction(bool(size) if equal else size) for size in sizes])


def equally_likely(state: dict[str, Any]) -> bool:
    """Whether the groups have sizes apart from their priors. They lose them if the priors are changed."""
    return any(state["sizes"]) and priors(state["sizes"], equal=True) == state["table"].column(1)


def whole_counts(state: dict[str, Any]) -> list[list[int]]:
    """For each row, the size of its group and then how many of those give each reading; if any are whole."""
    rows = state["table"].rows
    if equally_likely(state):
        sizes = [wish and whole_cohort(row[2:], wish) for row, wish in zip(rows, state["sizes"], strict=True)]
    else:
        total = _size("counts", state["table"], state["cohort"])
        sizes = [total * row[1] if total else None for row in rows]
    lines = zip(rows, sizes, strict=True)
    counts = [[int(size * rate) for rate in (1, *row[2:])] for row, size in lines if size is not None]
    return counts if len(counts) == len(rows) else []


def _in_probabilities(state: dict[str, Any]) -> bool:
    return bool(state["form"] == "rates" or (state["form"] == "counts" and equally_likely(state)))


@lru_cache(maxsize=4)
def _size(form: str, table: Grid, wish: int) -> int:
    rows = table.rows
    if form == "counts":
        return whole_cohort((row[1] * rate for row in rows for rate in (1, *row[2:])), wish) or 0
    return (
        round_cohort(row[1] * rate for row in rows for rate in (row[2], 1 - row[2])) if len(rows) == 2 else 0
    )
