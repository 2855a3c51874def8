"""A scale of odds on which equal steps multiply by equal amounts."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, isfinite

from bayes_core.figures.canvas import Canvas
from bayes_core.formatting import ABOUT, count, number, percent, percentage, power_of_ten
from bayes_core.messages import per_language
from bayes_core.models.odds import Ratio

_HALF, _BEYOND = 40, 48.5


class LogScale:
    def __init__(self, shown: Iterable[Ratio]) -> None:
        """It grows in big steps to hold all that is `shown`, so that most changes leave it still."""
        finite = (abs(x) for odds in shown if (x := odds.decades) is not None and isfinite(x))
        self.reach = 4 * max(1, ceil(max(finite, default=0) / 4))

    def x(self, odds: Ratio) -> float:
        """Odds of 0 and of infinity lie past the ends."""
        decades = odds.decades or 0
        if isfinite(decades):
            return 50 + _HALF * decades / self.reach
        return 50 + (_BEYOND if decades > 0 else -_BEYOND)

    def probabilities(self, steps: int) -> list[Fraction]:
        """Spread along the scale, `steps` to each side, near enough evenly to trace a curve through."""
        odds = (Fraction(f"{10 ** (self.reach * step / steps):.1e}") for step in range(-steps, steps + 1))
        return [x / (1 + x) for x in odds]

    def draw(self, canvas: Canvas, top: float, y: float, *, odds: bool) -> None:
        """Grid lines from `top` down to the axis at `y`. Below it go probabilities, after any `odds`."""
        for step in range(-4, 5):
            x = 50 + step * _HALF / 4
            canvas.line(x, top, x, y)
            canvas.line(x, y, x, y + 0.3, "edge")
            if step % 2 == 0:
                lines = _tick(step * self.reach // 4)[not odds :]
                for row, line in enumerate(lines):
                    canvas.text(x, y + 1.3 + 1.15 * row, line, room=19.5, anchor="middle", class_="muted")
        canvas.line(50 - _HALF, y, 50 + _HALF, y, "edge")
        for side in (-1, 1):
            canvas.line(50 + side * _HALF, y, 50 + side * 50, y, "guide")


@per_language(maxsize=64)
def _tick(power: int) -> tuple[str, str]:
    size = Fraction(10) ** abs(power)
    near = abs(power) <= 4
    term = count(size) if near else power_of_ten(abs(power))
    if power == 0:
        return "1:1", percentage("50")
    if power < 0:
        return f"1:{term}", ABOUT + percentage(number(100 / size) if near else power_of_ten(power + 2))
    return f"{term}:1", ABOUT + percentage(number(100 - 100 / size)) if near else percent(1 - 1 / size)
