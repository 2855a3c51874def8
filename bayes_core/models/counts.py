"""The 2×2 table of counts: a row for each hidden state, and a column for each reading."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.models.sensor import STATES, Sensor
from bayes_core.probability import share

Cells = tuple[int, ...]
"""Places in the table: 0 and 1 are the faulty row, 2 and 3 the healthy row."""

FAULTY, HEALTHY, EVERYTHING = (0, 1), (2, 3), (0, 1, 2, 3)
ROWS, COLUMNS = (FAULTY, HEALTHY), ((0, 2), (1, 3))
MARGINS = (*ROWS, *COLUMNS, EVERYTHING)


class Counts(NamedTuple):
    """The columns are alarm and quiet; or else one pair of readings, and all the other pairs."""

    cells: tuple[Fraction, ...]
    column: int
    """The one that was observed."""

    @property
    def seen(self) -> Cells:
        return COLUMNS[self.column]

    @property
    def posterior(self) -> Fraction | None:
        return share(self.cells[self.column], self.total(self.seen))

    @property
    def is_whole(self) -> bool:
        return all(cell.denominator == 1 for cell in self.cells)

    def total(self, places: Cells = EVERYTHING) -> Fraction:
        return sum((self.cells[place] for place in places), Fraction(0))


def expected_counts(
    sensor: Sensor, size: int, first: str, second: str | None = None, overlap: Fraction = Fraction(0)
) -> Counts:
    result = sensor.observe(first if second else "alarm", second, overlap)
    shares = (x for state in STATES for x in (result.joint[state], result.prior[state] - result.joint[state]))
    return Counts(tuple(size * part for part in shares), int(first == "quiet" and not second))
