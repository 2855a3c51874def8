"""The fields of a table of hypotheses, and the shortcuts to its cells."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from bayes_core.errors import InputError
from bayes_core.formatting import rate
from bayes_core.labs.fields import EVEN_STOPS, Field, Flag, Rate, Text, in_form, too_many_digits
from bayes_core.labs.table_field import Grid, Table
from bayes_core.messages import N_, _

MOST_HYPOTHESES, MOST_READINGS = 12, 8

# With a full table, this keeps every exact result under the 4,300 digits that Python will print.
_FINEST = 10**36


_SHARE_STOPS = ("0", "0.1", "0.5", "1", "2", *EVEN_STOPS[1:-1], "98", "99", "99.5", "99.9", "100")

# Each step of a drag reads and writes the whole table, of which only one column has changed.
_parse = lru_cache(maxsize=512)(Rate(None, "").parse)
_dump = lru_cache(maxsize=512)(Rate(None, "").dump)


class _Chance(Rate):
    def parse(self, text: str) -> Fraction:
        chance = _parse(text)
        if chance.denominator > _FINEST:
            raise too_many_digits()
        return chance

    def dump(self, value: Fraction) -> str:
        return _dump(value)


CHANCE = _Chance(None, "A share or a likelihood.")
_NAME = Text(None, "A name.")
_OUTCOME = Flag(None, "Whether the event happened.")


def hypotheses_table(doc: str, readings: int) -> Table:
    return Table(
        # Translators: A table, as a link holds it. Translate the words, and keep the numbers.
        N_("Supplier:Share:Fails;Alder:60%:2%;Brant:40%:5%"),
        doc,
        columns=(_NAME, _Chance(None, "A share.", stops=_SHARE_STOPS), CHANCE),
        rows=(2, MOST_HYPOTHESES),
        most_columns=2 + readings,
    )


def with_column(grid: Grid, column: int, cells: Sequence[object]) -> Grid:
    rows = ((*row[:column], cell, *row[column + 1 :]) for row, cell in zip(grid.rows, cells, strict=True))
    return Grid(grid.header, tuple(rows))


def misses(total: Fraction) -> str:
    if rate(total).floor:
        return _("The shares add up to just under 100%, not 100%.")
    return _("The shares add up to {total}, not 100%.", total=rate(total))


class Outcomes(Field[tuple[bool, ...]]):
    """Always as long as the most readings. Its controls are named `NAME.READING`, from 0."""

    accepts = "yes or no for each reading, as in yes,no; any left out are yes"

    def parse(self, text: str) -> tuple[bool, ...]:
        words = text.replace(",", " ").split()
        if not 1 <= len(words) <= MOST_READINGS:
            raise InputError(_("Give yes or no for each reading, up to {most}.", most=MOST_READINGS))
        return (*map(_OUTCOME.parse, words), *[True] * (MOST_READINGS - len(words)))

    def dump(self, value: tuple[bool, ...]) -> str:
        last = max((index for index, happened in enumerate(value) if not happened), default=0)
        return ",".join(map(_OUTCOME.dump, value[: last + 1]))

    def locate(self, value: tuple[bool, ...], path: str) -> tuple[Field[Any], Any]:
        return _OUTCOME, value[int(path)]

    def edit(self, value: tuple[bool, ...], path: str, text: str) -> tuple[bool, ...]:
        return tuple(_OUTCOME.parse(text) if str(i) == path else old for i, old in enumerate(value))


class Names(Field[tuple[str, ...]]):
    accepts = "names, divided by |"

    def parse(self, text: str) -> tuple[str, ...]:
        return tuple(map(_NAME.parse, text.split("|"))) if text else ()

    def dump(self, value: tuple[str, ...]) -> str:
        return " | ".join(value)


class Column(Field[tuple[Fraction, ...]]):
    """Another way to set one column of the field `table`."""

    stored = False
    accepts = "a probability for each row, divided by ;"

    def __init__(self, column: int, doc: str) -> None:
        super().__init__("", doc)
        self.column, self.cell = column, CHANCE

    def load(self, state: dict[str, Any]) -> tuple[Fraction, ...]:
        cells = state["table"].column(self.column)
        return tuple(in_form(state, self.name, cell) for cell in cells)

    def store(self, state: dict[str, Any], value: tuple[Fraction, ...]) -> None:
        if len(value) != (rows := len(state["table"].rows)):
            why = _(
                "The table has {rows} rows, so give {rows} values, not {given}.", rows=rows, given=len(value)
            )
            raise InputError(why, self.name)
        if self.column == 1 and (total := sum(value, Fraction(0))) != 1:
            raise InputError(misses(total), self.name)
        state["table"] = with_column(state["table"], self.column, value)

    def parse(self, text: str) -> tuple[Fraction, ...]:
        return tuple(map(CHANCE.parse, text.split(";")))

    def dump(self, value: tuple[Fraction, ...]) -> str:
        return ";".join(map(CHANCE.dump, value))


class ClinicalRate(_Chance):
    """Another way to set a `table` of two rows, the illness first, whose reading is a positive."""

    stored = False

    def load(self, state: dict[str, Any]) -> Fraction:
        ill, healthy = state["table"].rows[:2]
        rates: dict[str, Fraction] = {
            "prevalence": ill[1],
            "sensitivity": ill[2],
            "specificity": 1 - healthy[2],
        }
        return in_form(state, self.name, rates[self.name])

    def store(self, state: dict[str, Any], value: Fraction) -> None:
        grid = state["table"]
        if len(grid.rows) != 2:
            raise InputError(_("This needs a table of two rows."), self.name)
        column, cells = {
            "prevalence": (1, (value, 1 - value)),
            "sensitivity": (2, (value, grid.rows[1][2])),
            "specificity": (2, (grid.rows[0][2], 1 - value)),
        }[self.name]
        state["table"] = with_column(grid, column, cells)
