"""Curves as runs of points, in a frame that goes from 0 to 1 each way."""

from bisect import insort
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from math import sqrt
from typing import Any

from bayes_core.figures.scales import Linear, Number

Point = tuple[float, float]
Shape = Callable[[Any], Number] | Iterable[tuple[Number, Number]]
"""A function of x, or points to be joined in order."""

_FIRST, _BATCH, _MOST = 24, 48, 960
_CLOSE, _FINEST = 0.001, 2**-20
_Sample = tuple[float, float | None]


def trace(
    shape: Shape, x: Linear, y: Linear, through: Iterable[Number] = (), left: float = 0, right: float = 1
) -> list[list[Point]]:
    """The runs between the gaps, from `left` to `right`, with a point wherever one crosses an edge.

    A function is tried at each x of `through`, as well as wherever it bends.
    """
    if callable(shape):
        points: Iterable[tuple[float | None, float | None]] = _sampled(shape, x, y, through, left, right)
    else:
        points = ((x.share(across), y.share(up)) for across, up in shape)
    defined = (None if a is None or b is None else (a, b) for a, b in points)
    runs = (_cut(list(filter(None, run)), left, right) for kept, run in groupby(defined, bool) if kept)
    return _parts(runs, 0, left, right)


def clipped(runs: Iterable[list[Point]]) -> list[list[Point]]:
    """Less what is above the frame or below it."""
    return _parts(runs, 1, 0, 1)


def _parts(runs: Iterable[list[Point]], side: int, low: float, high: float) -> list[list[Point]]:
    return [
        list(part) for run in runs for kept, part in groupby(run, lambda p: low <= p[side] <= high) if kept
    ]


def _sampled(
    function: Callable[[Any], Number],
    x: Linear,
    y: Linear,
    through: Iterable[Number],
    left: float,
    right: float,
) -> list[_Sample]:
    """Halves the stretch that strays most from a straight line, until none does."""

    def sample(share: float) -> _Sample:
        try:
            height = function(x.value(share))
        except (ArithmeticError, ValueError):
            return share, None
        return share, None if isinstance(height, complex) else y.share(height)

    def queue(a: _Sample, b: _Sample) -> None:
        if b[0] - a[0] > _FINEST:
            middle = sample((a[0] + b[0]) / 2)
            insort(stretches, (_stray(a, middle, b), b[0] - a[0], a, middle, b))

    wanted = {right, *(left + (right - left) * step / _FIRST for step in range(_FIRST))}
    wanted |= {share for share in map(x.share, through) if share is not None and left < share < right}
    samples = [sample(share) for share in sorted(wanted)]
    stretches: list[tuple[float, float, _Sample, _Sample, _Sample]] = []
    for a, b in pairwise(samples):
        queue(a, b)
    # In whole batches, since a path glides only into another with as many points.
    while len(samples) < _MOST and stretches and (stretches[-1][0] > _CLOSE or len(samples) % _BATCH):
        a, middle, b = stretches.pop()[2:]
        samples.append(middle)
        queue(a, middle)
        queue(middle, b)
    samples.sort()
    # A leap from one side of the frame to the other is a pole, and no part of the curve.
    poles = [
        ((a + b) / 2, None)
        for (a, p), (b, q) in pairwise(samples)
        if p and q and min(p, q) < 0 and max(p, q) > 1
    ]
    return sorted(samples + poles)


def _stray(a: _Sample, middle: _Sample, b: _Sample) -> float:
    """How much a straight line from a to b might miss."""
    width, p, m, q = b[0] - a[0], a[1], middle[1], b[1]
    if p is None or m is None or q is None:
        return 0 if p is m is q else 100 * width  # Close in on the edge of a gap.
    if min(p, m, q) > 1 or max(p, m, q) < 0:
        return 0
    length = sqrt(width * width + (q - p) * (q - p))
    # A long stretch can hide an S, whose middle is on the line.
    return max(abs(m - (p + q) / 2) * width / length, length / 150)


def _cut(run: list[Point], left: float, right: float) -> list[Point]:
    if all(left <= x <= right and 0 <= y <= 1 for x, y in run):
        return run
    for side, edge in ((0, left), (0, right), (1, 0), (1, 1)):
        cut = run[:1]
        for a, b in pairwise(run):
            if (a[side] - edge) * (b[side] - edge) < 0:
                other = a[1 - side] + (b[1 - side] - a[1 - side]) * (edge - a[side]) / (b[side] - a[side])
                cut.append((other, edge) if side else (edge, other))
            cut.append(b)
        run = cut
    return run
