"""A sensor with two readings, on parts in one of two hidden states."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.probability import Update, update

STATES = ("faulty", "healthy")
READINGS = ("alarm", "quiet")


class Sensor(NamedTuple):
    prior: Fraction
    detection: Fraction
    false_alarm: Fraction

    def likelihood(self, state: str, reading: str) -> Fraction:
        alarm = self.detection if state == "faulty" else self.false_alarm
        return alarm if reading == "alarm" else 1 - alarm

    def observe(self, first: str, second: str | None = None, overlap: Fraction = Fraction(0)) -> Update:
        """Update on one reading or two. `overlap` is the chance that the second only repeats the first."""
        likelihood = {state: self.likelihood(state, first) for state in STATES}
        if second:
            for state in STATES:
                likelihood[state] *= overlap * (first == second) + (1 - overlap) * self.likelihood(
                    state, second
                )
        return update({"faulty": self.prior, "healthy": 1 - self.prior}, likelihood)
