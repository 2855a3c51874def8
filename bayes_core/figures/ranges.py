"""Estimates with their intervals, on one scale from 0 to 100%."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.answer import answer_beside
from bayes_core.figures.canvas import Anchor, Canvas, span
from bayes_core.figures.text import fit
from bayes_core.formatting import UNDEFINED, number, percent
from bayes_core.intervals import Estimate
from bayes_core.markup import Html, tag

_PITCH = 3.1


class Row(NamedTuple):
    label: str
    estimate: Estimate | None
    tone: str
    missing: str
    """What stands in place of the interval when there is no estimate."""


def ends(estimate: Estimate | None) -> tuple[str, str]:
    """Both ends, with as many digits as it takes to tell them apart."""
    if estimate is None:
        return UNDEFINED, UNDEFINED
    low: str = percent(estimate.low)
    high: str = percent(estimate.high)
    digits = 4
    while low == high and estimate.low < estimate.high and not low.startswith(">"):
        digits += 1
        low, high = (number(100 * end, digits, exact_to=1).digits + "%" for end in estimate[1:])
    return low, high


def extent(estimate: Estimate | None) -> str:
    """7.01% to 30.48%."""
    low, high = ends(estimate)
    if low != high or estimate is None:
        return f"{low} to {high}" if estimate else UNDEFINED
    return f"exactly {low}" if estimate.low == estimate.high else f"all above {low[1:]}"


def ranged_answer(estimate: Estimate | None, caption: str, name: str, tone: str) -> Html:
    """A lab's answer, with its interval where a count would have its numerator and denominator."""
    text = percent(estimate.value if estimate else None)
    interval = extent(estimate)
    lines = [
        tag("span", tag("span", caption, style=fit(caption, 52)), class_="muted"),
        " ",
        tag("span", tag("b", interval, data_value=f"{name}-interval", style=fit(interval, 50))),
    ]
    return answer_beside(text, lines, name, tone)


def ranges(key: str, rows: Sequence[Row], legend: str) -> Html:
    canvas, spoken = Canvas(key, _PITCH * len(rows) + 1.4), []
    for index, (label, estimate, tone, missing) in enumerate(rows):
        y = _PITCH * index
        if estimate is None:
            canvas.text(0, y + 1.1, span(label, bold=True))
            canvas.placeholder(y + 1.5, 1.3, missing)
            spoken.append(f"{label}: {missing}.")
            continue
        canvas.text(0, y + 1.1, [span(label, bold=True), " ", span(percent(estimate.value), tone)], room=54)
        canvas.text(100, y + 1.1, extent(estimate), room=44, anchor="end")
        canvas.rect(0, y + 1.6, 100, 1.1, "track")
        for quarter in (25, 50, 75):
            canvas.line(quarter, y + 1.6, quarter, y + 2.7, "gap")
        width = 100 * (estimate.high - estimate.low)
        canvas.rect(100 * estimate.low, y + 1.6, width, 1.1, f"area range tone-{tone}")
        canvas.line(100 * estimate.value, y + 1.45, 100 * estimate.value, y + 2.85, f"mark tone-{tone}")
        spoken.append(f"{label}: {percent(estimate.value)}, interval {extent(estimate)}.")
    anchor: Anchor
    for end, anchor in ((0, "start"), (1, "end")):
        canvas.text(100 * end, canvas.height - 0.4, percent(Fraction(end)), anchor=anchor, class_="muted")
    canvas.text(48, canvas.height - 0.4, legend, room=74, anchor="middle", class_="muted")
    return canvas.render(f"Intervals on a scale from 0 to 100%. {' '.join(spoken)}")
