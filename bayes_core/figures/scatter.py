"""Batches stacked by their observed share, one block each, round the share that was expected."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from bayes_core.figures.axis import Axis
from bayes_core.figures.canvas import Canvas, short, span
from bayes_core.figures.scales import Linear
from bayes_core.figures.text import abreast, fitting
from bayes_core.formatting import count, percent, rate
from bayes_core.markup import Html
from bayes_core.messages import _, ngettext, pgettext, sentences
from bayes_core.models.batches import Batch

HEIGHT = 13.2
_BINS, _TOP, _FLOOR, _BLOCK = 50, 2.0, 10.2, 0.8
_MOST_COUNTABLE = 32


def scatter(key: str, batches: Sequence[Batch], expected: Fraction | None, alarm: str, *, zoom: bool) -> Html:
    """`alarm` names the reading that some batches lack. With `zoom`, the scale may stop short of 100%."""
    canvas = Canvas(key, HEIGHT)
    columns = dict(sorted(Counter(_bin(batch) for batch in batches if batch.alarms).items()))
    empty = len(batches) - sum(columns.values())
    bins = _BINS
    if zoom and expected is not None:
        bins = min(max([int(2 * expected * _BINS), *columns]) // 10 * 10 + 10, _BINS)

    axis = Axis(
        Linear(
            0, Fraction(bins, _BINS), format=rate, ticks=[Fraction(n * bins, 4 * _BINS) for n in range(5)]
        ),
        0,
        100,
    )
    axis.draw(canvas, _FLOOR)

    tallest = max(columns.values(), default=1)
    block = min(_BLOCK, (_FLOOR - _TOP) / tallest)

    def box(column: int, level: int, blocks: int = 1) -> str:
        gap = 0.18 * block if blocks == 1 else 0
        x, y, height = 100 * column / bins + 0.15, _FLOOR - level * block - gap, blocks * block - gap
        return f"M{short(x)} {short(y)}v-{short(height)}h{short(100 / bins - 0.3)}V{short(y)}z"

    if tallest <= _MOST_COUNTABLE:
        shapes = [box(column, level) for column, n in columns.items() for level in range(n)]
        legend = _("1 block = 1 batch")
    else:
        shapes = [box(column, 0, n) for column, n in columns.items()]
        legend = ngettext("Tallest: {count} batch", "Tallest: {count} batches", tallest, count=count(tallest))
    canvas.path("".join(shapes), "area tone-faulty")

    if expected is not None:
        x = axis.at(expected)
        canvas.line(x, 1.35, x, _FLOOR, "guide expected")
        share = span(percent(expected), bold=True)
        label = fitting(44, _("Expected: {share}", share=share), share)
        canvas.text(min(max(x, 22), 78), 1, label, room=44, anchor="middle")
        if batches[-1].alarms:
            column, corner = _bin(batches[-1]), 81 if x <= 50 else 0
            canvas.path(box(column, columns[column] - 1), "latest")
            canvas.rect(corner, 0.35, 2.4, 0.65, "latest")
            canvas.text(corner + 3.6, 1, pgettext("the last batch drawn", "latest"), room=15, class_="muted")
    if not columns:
        canvas.text(50, 6, _("No batch has a share"), anchor="middle", class_="muted")

    none = {"alarm": alarm, "count": span(count(empty), bold=True)}
    lacking = _("Batches with no {alarm}: {count}", **none)
    if not abreast(legend, lacking):
        lacking = _("No {alarm}: {count}", **none)
    canvas.ends(HEIGHT - 0.3, legend, lacking, class_="muted")

    tenths: Counter[int] = Counter()
    for column, n in columns.items():
        tenths[column * 10 // _BINS] += n
    spread = (
        _(
            "{low} to {high}: {count}.",
            low=rate(Fraction(tenth, 10)),
            high=rate(Fraction(tenth + 1, 10)),
            count=count(n),
        )
        for tenth, n in tenths.items()
    )
    return canvas.render(
        sentences(
            _("Numbers of batches by observed share."),
            *spread,
            _("No {alarm}, so no share: {count}.", alarm=alarm, count=count(empty)),
            _("The expected share is {share}.", share=percent(expected)),
        )
    )


def _bin(batch: Batch) -> int:
    return min(_BINS * batch.faulty // batch.alarms, _BINS - 1)
