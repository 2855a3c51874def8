"""A practice problem: a counted batch, and a question about a reading."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.models.counts import Counts, expected_counts
from bayes_core.models.sensor import Sensor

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
    def counts(self) -> Counts:
        first, second, overlap = ASKS[self.ask]
        return expected_counts(self.sensor, self.size, first, second, Fraction(overlap))
