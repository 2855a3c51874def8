"""Real batches, drawn at random a cell at a time. A seed gives the same batches on every platform."""

from bisect import bisect_right
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bayes_core.models.seeded import Draws
from bayes_core.models.sensor import Sensor
from bayes_core.probability import share

MOST_PARTS = 1_000_000
_NEGLIGIBLE = 2.0**-60


class Batch(NamedTuple):
    """Its alarms, by the state of the part."""

    faulty: int
    healthy: int

    @property
    def alarms(self) -> int:
        return self.faulty + self.healthy

    @property
    def share(self) -> Fraction | None:
        return share(self.faulty, self.alarms)


def draw(sensor: Sensor, size: int, batches: int, seed: int) -> list[Batch]:
    """Each batch takes two draws from the stream, so asking for more leaves the earlier ones as they were."""
    joint = sensor.observe("alarm").joint
    true = float(joint["faulty"])
    # Among the parts that did not give a true alarm.
    false = float(share(joint["healthy"], 1 - joint["faulty"]) or 0)
    draws, found = Draws(seed), []
    for _ in range(batches):
        faulty = binomial(size, true, draws.bits())
        found.append(Batch(faulty, binomial(size - faulty, false, draws.bits())))
    return found


def binomial(trials: int, chance: float, bits: int) -> int:
    """The number of successes, by inverting the distribution at 64 random bits."""
    least, cumulative = _distribution(trials, chance)
    position = (bits >> 11) / 2**53 * cumulative[-1]
    return least + bisect_right(cumulative, position, hi=len(cumulative) - 1)


@lru_cache(maxsize=256)
def _distribution(trials: int, chance: float) -> tuple[int, list[float]]:
    """The least count that matters, and running totals of weights from there.

    Only + − × ÷ are used, which IEEE 754 rounds alike everywhere; it promises no such thing of exp or log.
    """
    if chance in (0, 1):
        return int(chance) * trials, [1.0]
    mode = min(int((trials + 1) * chance), trials)
    odds = chance / (1 - chance)
    below = _tail(trials, trials - mode, 1 / odds)
    return mode - len(below), list(accumulate([*reversed(below), 1.0, *_tail(trials, mode, odds)]))


def _tail(trials: int, mode: int, odds: float) -> list[float]:
    """The weights of the counts above the mode, whose own weight is 1, until they no longer matter."""
    weights, weight = [], 1.0
    for count in range(mode, trials):
        weight *= odds * (trials - count) / (count + 1)
        if weight < _NEGLIGIBLE:
            break
        weights.append(weight)
    return weights
