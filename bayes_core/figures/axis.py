"""A scale laid along a canvas, with as many ticks as can be labelled on the narrowest screen."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count, pairwise
from typing import NamedTuple

from bayes_core.figures.canvas import Canvas
from bayes_core.figures.labels import label_at
from bayes_core.figures.scales import MOST_TICKS, Linear
from bayes_core.figures.text import least, needs
from bayes_core.messages import per_language

LINE = 1.15


class Tick(NamedTuple):
    position: float
    lines: list[str]
    room: float = 100


class Axis:
    def __init__(self, scale: Linear, start: float, end: float, *, upright: bool = False) -> None:
        """`start` and `end` are in the canvas's units: per cent across, or ems down if it is `upright`."""
        self.scale, self.start, self.end = scale, start, end
        self.ticks = _ticks(scale, start, end, upright)

    def along(self, share: float) -> float:
        return self.start + (self.end - self.start) * share

    def at(self, value: float | Fraction) -> float:
        """Where a value lies. One that is off the scale is held at its end."""
        share = self.scale.share(value)
        if share is None:
            raise ValueError("An undefined value has no place on an axis.")
        return self.along(min(max(share, 0), 1))

    def draw(self, canvas: Canvas, y: float) -> None:
        """A level axis, with its ticks and their labels."""
        canvas.line(self.start, y, self.end, y, "edge")
        for tick in self.ticks:
            canvas.line(tick.position, y, tick.position, y + 0.3, "edge")
        self.label(canvas, y + 1.3)

    def label(self, canvas: Canvas, y: float) -> None:
        for x, lines, room in self.ticks:
            for row, line in enumerate(lines):
                label_at(canvas, x, y + LINE * row, line, "muted", room=room)

    def grid(self, canvas: Canvas, top: float, bottom: float) -> None:
        for tick in self.ticks:
            canvas.line(tick.position, top, tick.position, bottom)


@per_language(maxsize=64)
def _ticks(scale: Linear, start: float, end: float, upright: bool) -> list[Tick]:
    for ticks in _choices(scale, start, end):
        named = [tick for tick in ticks if tick.lines]
        if upright:
            if all(b.position - a.position >= 1.4 for a, b in pairwise(named)):
                break
        elif _apart(named, needs, 2):
            break
        elif _apart(named, least, 0.2):
            return [tick._replace(room=least(*tick.lines or [""]) + 0.2) for tick in ticks]
    return ticks


def _choices(scale: Linear, start: float, end: float) -> Iterator[list[Tick]]:
    """Ever sparser. Ticks that were asked for all stay, and only lose their labels."""

    def placed(values: list[Fraction] | tuple[Fraction, ...]) -> list[Tick]:
        shares = ((share, value) for value in values if (share := scale.share(value)) is not None)
        return sorted(
            Tick(start + (end - start) * share, _lines(scale.format(value)))
            for share, value in shares
            if 0 <= share <= 1
        )

    if scale.ticks is None:
        yield from (placed(values) for values in scale.choices() if len(values) <= MOST_TICKS)
    else:
        ticks = placed(scale.ticks)
        for power in count(scale.ticks[MOST_TICKS:] != ()):
            yield [tick._replace(lines=[]) if n % 2**power else tick for n, tick in enumerate(ticks)]


def _lines(label: str) -> list[str]:
    return label.split("\n") if "\n" in label else [label] if label else []


def _apart(ticks: list[Tick], measure: Callable[..., float], gap: float) -> bool:
    sizes = [measure(*tick.lines) for tick in ticks]
    starts = [max(min(t.position - size / 2, 100 - size), 0) for t, size in zip(ticks, sizes, strict=True)]
    return all(
        start + size + gap <= after for start, size, after in zip(starts, sizes, starts[1:], strict=False)
    )
