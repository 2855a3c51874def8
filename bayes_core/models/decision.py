"""Whether to inspect a part or ship it, by least expected cost."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from bayes_core.models.sensor import READINGS, Sensor
from bayes_core.probability import share

POLICIES = {"ship-all": (), "inspect-all": READINGS, "inspect-alarm": ("alarm",), "inspect-quiet": ("quiet",)}
"""Every rule that one reading allows, with the readings after which it inspects."""


class Bill(NamedTuple):
    """An expected cost, in its two parts."""

    inspections: Fraction
    losses: Fraction

    @property
    def total(self) -> Fraction:
        return self.inspections + self.losses


class Costs(NamedTuple):
    inspection: Fraction
    """Of inspecting any part. It catches any fault."""
    loss: Fraction
    """Of shipping a faulty part."""

    @property
    def threshold(self) -> Fraction | None:
        """The chance of a fault at which the actions tie. None if they tie at none, or at all."""
        return share(self.inspection, self.loss) if self.inspection <= self.loss else None

    def actions(self, chance: Fraction) -> dict[str, Fraction]:
        """The expected cost of each action, for a part with this chance of a fault."""
        return {"ship": chance * self.loss, "inspect": self.inspection}

    def bill(self, sensor: Sensor, policy: str, parts: int = 1) -> Bill:
        inspected = missed = Fraction(0)
        for reading in READINGS:
            faulty = sensor.prior * sensor.likelihood("faulty", reading)
            if reading in POLICIES[policy]:
                inspected += faulty + (1 - sensor.prior) * sensor.likelihood("healthy", reading)
            else:
                missed += faulty
        return Bill(parts * inspected * self.inspection, parts * missed * self.loss)

    def informed(self, sensor: Sensor) -> Fraction:
        """The least expected cost for one part, if it is read first."""
        return min(self.bill(sensor, policy).total for policy in POLICIES)

    def worth(self, sensor: Sensor) -> Fraction:
        """What a reading saves a part, against the better action taken with no reading."""
        return min(self.actions(sensor.prior).values()) - self.informed(sensor)

    def band(self, sensor: Sensor) -> tuple[Fraction, Fraction] | None:
        """The priors strictly between which a reading is worth something, if there are any."""
        if not 0 < self.inspection < self.loss or sensor.detection == sensor.false_alarm:
            return None

        def tie(reading: str) -> Fraction:
            """The prior that this reading carries exactly to the threshold."""
            wasted = sensor.likelihood("healthy", reading) * self.inspection
            return wasted / (wasted + sensor.likelihood("faulty", reading) * (self.loss - self.inspection))

        low, high = sorted(map(tie, READINGS))
        return low, high


def cheapest(costs: Mapping[str, Fraction]) -> list[str]:
    """More than one if they tie."""
    least = min(costs.values())
    return [name for name, cost in costs.items() if cost == least]
