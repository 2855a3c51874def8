"""An axis of odds, on which equal steps multiply by equal amounts, and which has room for certainty."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, isfinite

from bayes_core.figures.axis import Axis
from bayes_core.figures.canvas import Canvas
from bayes_core.figures.scales import LogOdds
from bayes_core.formatting import ABOUT, count, number, percent, percentage, power_of_ten, rate
from bayes_core.formatting.digits import magnitude
from bayes_core.messages import per_language
from bayes_core.models.odds import Ratio


class OddsAxis(Axis):
    def __init__(self, shown: Iterable[Ratio], *, odds: bool) -> None:
        """It grows in big steps to hold all that is `shown`, so that most changes leave it still.

        Its ticks give probabilities, below the `odds` if they are wanted.
        """
        finite = (abs(x) for ratio in shown if (x := ratio.decades) is not None and isfinite(x))
        super().__init__(_scale(max(1, ceil(max(finite, default=0) / 4)), odds), 10, 90)

    def at(self, value: float | Fraction) -> float:
        """0 and 1 lie past the ends. Short of them lies whatever a held handle has pushed off the scale."""
        if not 0 < value < 1:
            return 98.5 if value else 1.5
        share = self.scale.share(value) or 0
        return self.along(min(max(share, -0.05), 1.05))

    def draw(self, canvas: Canvas, y: float) -> None:
        super().draw(canvas, y)
        canvas.line(self.start, y, 0, y, "guide")
        canvas.line(self.end, y, 100, y, "guide")


@per_language(maxsize=16)
def _scale(step: int, odds: bool) -> LogOdds:
    powers = range(-4 * step, 4 * step + 1, step)
    ticks = [1 / (1 + Fraction(10) ** -power) if odds else LogOdds.decade(power) for power in powers]
    return LogOdds(ticks[0], ticks[-1], ticks=ticks, format=_both if odds else None)


def _both(chance: Fraction) -> str:
    power = magnitude(chance / (1 - chance))
    size, near = Fraction(10) ** abs(power), abs(power) <= 4
    term = count(size) if near else power_of_ten(abs(power))
    if power == 0:
        return f"{count(1)}:{count(1)}\n{rate(chance)}"
    if power < 0:
        return (
            f"{count(1)}:{term}\n{ABOUT}{percentage(number(100 / size) if near else power_of_ten(power + 2))}"
        )
    return f"{term}:{count(1)}\n{ABOUT + percentage(number(100 - 100 / size)) if near else percent(chance)}"
