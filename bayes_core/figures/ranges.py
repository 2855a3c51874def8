"""Estimates with their intervals, on one scale from 0 to 100%."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.answer import answer_beside
from bayes_core.figures.axis import Axis
from bayes_core.figures.canvas import Canvas, span
from bayes_core.figures.scales import Linear
from bayes_core.figures.text import abreast, fit, full_stop, with_number
from bayes_core.formatting import no_value, number, percent, percentage, rate
from bayes_core.markup import Html, tag
from bayes_core.messages import _, labelled, sentences
from bayes_core.models.intervals import Estimate

_PITCH = 3.1


class Row(NamedTuple):
    label: str
    estimate: Estimate | None
    tone: str
    missing: str
    """What stands in place of the interval when there is no estimate."""


def best(estimate: Estimate | None) -> str:
    """15.38%; or, where the counts give no one number, the bound that they do give: below 58.12%."""
    if estimate is None or estimate.value is not None:
        return percent(estimate.value if estimate else None)
    if estimate.low:
        low = percent(estimate.low)
        return _("above {bound}", bound=low.floor or low)
    high = percent(estimate.high)
    return _("below {bound}", bound=percent(Fraction(1)) if high.floor else high)


def ends(estimate: Estimate | None) -> tuple[str, str]:
    """Both ends, with as many digits as it takes to tell them apart."""
    if estimate is None:
        return no_value(), no_value()
    low: str = percent(estimate.low)
    high: str = percent(estimate.high)
    digits, roundable = 4, not percent(estimate.low).floor
    while low == high and estimate.low < estimate.high and roundable:
        digits += 1
        low, high = (percentage(number(100 * end, digits, exact_to=1).digits) for end in estimate[1:])
    return low, high


def extent(estimate: Estimate | None) -> str:
    """7.01% to 30.48%."""
    low, high = ends(estimate)
    if low != high or estimate is None:
        return _("{low} to {high}", low=low, high=high) if estimate else no_value()
    if estimate.low == estimate.high:
        return _("exactly {value}", value=low)
    return _("all above {bound}", bound=percent(estimate.low).floor)


def ranged_answer(estimate: Estimate | None, caption: str, name: str, tone: str) -> Html:
    """A lab's answer, with its interval where a count would have its numerator and denominator."""
    interval = extent(estimate)
    lines = [
        tag("span", tag("span", caption, style=fit(caption, 52)), class_="muted"),
        " ",
        tag("span", tag("b", interval, data_value=f"{name}-interval", style=fit(interval, 50))),
    ]
    return answer_beside(best(estimate), lines, name, tone)


def ranges(key: str, rows: Sequence[Row], legend: str) -> Html:
    canvas, spoken = Canvas(key, _PITCH * len(rows) + 1.4), []
    axis = Axis(Linear(format=rate, ticks=(0, 1)), 0, 100)
    for index, (label, estimate, tone, missing) in enumerate(rows):
        y = _PITCH * index
        name = label.removesuffix(labelled("", "").rstrip())  # A sentence brings its own colon.
        if estimate is None:
            canvas.text(0, y + 1.1, span(label, bold=True))
            canvas.placeholder(y + 1.5, 1.3, missing)
            spoken.append(full_stop(labelled(name, missing)))
            continue
        title: str = span(label, bold=True)
        if estimate.value is not None:
            title = with_number(title, span(percent(estimate.value), tone))
        interval = extent(estimate)
        if abreast(title, interval):
            canvas.ends(y + 1.1, title, interval)
            top, thick = y + 1.6, 1.1
        else:
            canvas.text(0, y + 1, title)
            canvas.text(100, y + 2.05, interval, anchor="end")
            top, thick = y + 2.45, 0.45
        canvas.rect(0, top, 100, thick, "track")
        for quarter in (25, 50, 75):
            canvas.line(quarter, top, quarter, top + thick, "gap")
        low, high = axis.at(estimate.low), axis.at(estimate.high)
        canvas.rect(low, top, high - low, thick, f"area range tone-{tone}")
        if estimate.value is not None:
            x = axis.at(estimate.value)
            canvas.line(x, top - 0.15, x, top + thick + 0.15, f"mark tone-{tone}")
        spoken.append(
            _(
                "{label}: {estimate}, interval {interval}.",
                label=name,
                estimate=best(estimate),
                interval=interval,
            )
        )
    axis.label(canvas, canvas.height - 0.4)
    canvas.text(48, canvas.height - 0.4, legend, room=74, anchor="middle", class_="muted")
    return canvas.render(sentences(_("Intervals on a scale from 0 to 100%."), *spoken))
