"""A practice problem: a counted batch, and a question about a reading."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.models.counts import COLUMNS, Cells
from bayes_core.models.sensor import STATES, Sensor
from bayes_core.probability import share

ASKS = {
    "alarm": ("alarm", None, 0),
    "quiet": ("quiet", None, 0),
    "twice": ("alarm", "alarm", 0),
    "copy": ("alarm", "alarm", 1),
    "mismatch": ("alarm", "quiet", 1),
}
"""Each question's first reading, second reading and overlap, from the easiest to the hardest."""


class WordProblem(NamedTuple):
    story: str
    ask: str
    given: str
    """Whether it is told in `counts` or in `rates`."""
    faulty: int
    faulty_alarm: int
    healthy: int
    healthy_alarm: int

    @property
    def size(self) -> int:
        return self.faulty + self.healthy

    @property
    def sensor(self) -> Sensor:
        return Sensor(
            Fraction(self.faulty, self.size),
            Fraction(self.faulty_alarm, self.faulty),
            Fraction(self.healthy_alarm, self.healthy),
        )

    @property
    def paired(self) -> bool:
        return ASKS[self.ask][1] is not None

    @property
    def column(self) -> int:
        """The one that was observed. The columns are alarm and quiet, or else a pair and all other pairs."""
        return int(self.ask == "quiet")

    def cells(self) -> tuple[Fraction, ...]:
        first, second, overlap = ASKS[self.ask]
        joint = self.sensor.observe(first if second else "alarm", second, Fraction(overlap)).joint
        faulty, healthy = (self.size * joint[state] for state in STATES)
        return faulty, self.faulty - faulty, healthy, self.healthy - healthy

    def answer(self) -> Fraction | None:
        cells = self.cells()
        return share(cells[self.column], total(cells, COLUMNS[self.column]))

    def is_whole(self) -> bool:
        return all(cell.denominator == 1 for cell in self.cells())


def total(cells: tuple[Fraction, ...], places: Cells) -> Fraction:
    return sum((cells[place] for place in places), Fraction(0))
