"""Two overlapping curves with a line through them, and the cost of each place for that line."""

from fractions import Fraction
from functools import partial
from math import exp

from bayes_core.figures.canvas import Canvas, Texture, span
from bayes_core.figures.costs import FOLLOW
from bayes_core.figures.handles import Grip, Grips
from bayes_core.figures.plot import Plot
from bayes_core.figures.scales import Linear
from bayes_core.figures.text import abreast, capital, fitting, least
from bayes_core.formatting import number, percent
from bayes_core.formatting.digits import magnitude
from bayes_core.kinds.cut_off.line import LineLab, measured
from bayes_core.markup import Html
from bayes_core.messages import _, pgettext
from bayes_core.models.cut_off import Measurement
from bayes_core.models.decision import Costs
from bayes_core.models.normal import Normal
from bayes_core.models.sensor import READINGS, Sensor
from bayes_core.nouns import Story

HEIGHT = 17.2
_STEPS = [n / 6 for n in range(-24, 25)]
"""Where a curve is drawn, in standard deviations from its mean."""


def place(x: Fraction, measurement: Measurement) -> str:
    """A measurement that was worked out, to about a thousandth of the narrower spread."""
    sd = min(measurement.faulty.sd, measurement.healthy.sd)
    digits = min(max(magnitude(abs(x) or sd) - magnitude(sd), 0) + 4, 13)
    return number(x, digits, exact_to=digits)


def overlap(key: str, lab: LineLab, share: Fraction, reading: str, description: str, offered: Grips) -> Html:
    """The faulty curve has this `share` of the area. The side of the line that was seen is shaded."""
    measurement, scale, cut_off, story = lab.measurement, lab.steady.scale, lab.cut_off, lab.story
    peaks = {"faulty": share / lab.faulty_sd, "healthy": (1 - share) / lab.healthy_sd}
    plot = Plot(key, scale, Linear(0, 1.3, ticks=()), height=HEIGHT, below=5.2)
    above = (reading == "alarm") == (measurement.side > 0)
    ends = (cut_off, scale.high) if above else (scale.low, cut_off)
    for state, curve in measurement.curves.items():
        peak = float(peaks[state] / max(peaks.values()))
        points = [(x, peak * exp(-z * z / 2)) for x, z in zip(_places(curve), _STEPS, strict=True)]
        if reading == "exact":
            plot.point(cut_off, peak * curve.density(cut_off) / curve.density(curve.mean), state)
        else:
            plot.area(points, state, start=ends[0], end=ends[1], group=f"{state}-{reading}")
        plot.curve(points, state, dashed=state == "healthy")
        plot.label(curve.mean, peak, capital(story.states[state]), state)
        plot.handle(offered.get(f"{state}-mean"), partial(_level, peak))
    plot.curve([(cut_off, 0), (cut_off, 2)], "ink")
    plot.handle(offered.get("cut-off"), partial(_level, 1.24))
    if reading == "exact":
        _heights(plot.canvas, HEIGHT - 5.2, lab)
    else:
        _cells(plot.canvas, HEIGHT - 5.2, lab.sensor, story, READINGS[:: -measurement.side])
    return plot.render(description)


def roc_points(measurement: Measurement) -> list[tuple[float, float]]:
    faulty, healthy, side = measurement
    places = sorted({*_places(faulty)[::2], *_places(healthy)[::2]}, reverse=side > 0)
    return [(0, 0), *((healthy.sketch(x, side), faulty.sketch(x, side)) for x in places), (1, 1)]


def cost_plot(key: str, lab: LineLab, costs: Costs, title: str, all_alike: str, grip: Grip | None) -> Plot:
    """Up to twice the cost of treating every part alike, since the dip is what matters."""
    (faulty, healthy, side), scale, prior = lab.measurement, lab.steady.scale, lab.prior
    chance, inspection, loss = map(float, (prior, *costs))

    def cost(x: float) -> float:
        found = faulty.sketch(x, side)
        inspected = chance * found + (1 - chance) * healthy.sketch(x, side)
        return inspected * inspection + chance * faulty.sketch(x, -side) * loss

    alike = sorted(costs.actions(prior).values())
    plot = Plot(
        key, scale, Linear.holding([0, min(2 * alike[0], alike[1]) or alike[1]], title), height=HEIGHT
    )
    places = sorted({float(scale.low), *_places(faulty), *_places(healthy), float(scale.high)})
    plot.curve([(x, cost(x)) for x in places], FOLLOW)
    plot.curve([(lab.cut_off, 0), (lab.cut_off, plot.y.scale.high)], "ink")
    plot.guide(y=alike[0], label=all_alike)
    plot.handle(grip, lambda x: (x, min(cost(x), float(plot.y.scale.high))))
    return plot


def _cells(canvas: Canvas, y: float, sensor: Sensor, story: Story, readings: tuple[str, ...]) -> None:
    """A bar for each state, divided as the line divides its curve."""
    canvas.ends(y + 1, *(span(capital(story.readings[each].one), bold=True) for each in readings))
    for row, (state, name) in enumerate(story.states.items()):
        top, shares = y + 1.3 + 2 * row, [sensor.likelihood(state, each) for each in readings]
        left, right = (
            span(percent(share), state, group=f"{state}-{each}")
            for share, each in zip(shares, readings, strict=True)
        )
        room = 94 - 2 * least(left, right)
        middle = fitting(room, _("of {those}", those=story.those(state)), name, "")
        canvas.text(0, top + 0.9, left, room=(97 - least(middle)) / 2 if middle else 48)
        canvas.text(100, top + 0.9, right, room=(97 - least(middle)) / 2 if middle else 48, anchor="end")
        if middle:
            canvas.text(
                50, top + 0.9, middle, room=max(room - 6, least(middle)), anchor="middle", class_="muted"
            )
        split = 100 * float(shares[0])
        for each, x, width in zip(readings, (0, split), (split, 100 - split), strict=True):
            texture: Texture = "solid" if each == "alarm" else "hatched"
            canvas.area(x, top + 1.2, width, 0.6, state, texture, f"{state} {each}", group=f"{state}-{each}")


def _heights(canvas: Canvas, y: float, lab: LineLab) -> None:
    """A bar for each state, as for one of a test's results. A whole bar is the higher of the two peaks."""
    curves = lab.measurement.curves
    peak = max(curve.density(curve.mean) for curve in curves.values())
    title = fitting(
        100, _("Heights at {place}", place=measured(lab.cut_off)), pgettext("of two curves", "Heights")
    )
    canvas.text(0, y + 1, span(title, bold=True))
    for row, (state, name) in enumerate(lab.story.states.items()):
        top, height = y + 1.3 + 2 * row, curves[state].density(lab.cut_off)
        label, size = span(capital(name), state), span(number(height, 3), state)
        canvas.ends(top + 0.9, label if abreast(label, size) else "", size)
        canvas.area(0, top + 1.2, 100 * float(height / peak), 0.6, state, name=f"{state} height")


def _level(y: float, x: float) -> tuple[float, float]:
    return x, y


def _places(curve: Normal) -> list[float]:
    mean, sd = map(float, curve)
    return [mean + sd * z for z in _STEPS]
