"""Where the better action changes: along the chance of a fault, and along the prior."""

from collections.abc import Mapping
from fractions import Fraction

from bayes_core.figures.canvas import Anchor, Canvas, blank, short, span
from bayes_core.figures.costs import FOLLOW, HEIGHT, TONES, priced
from bayes_core.figures.labels import label_at, spread
from bayes_core.figures.log_scale import LogScale
from bayes_core.figures.text import capital, fitting, needs, with_number
from bayes_core.formatting import percent, rate
from bayes_core.formatting.money import money, told_apart
from bayes_core.markup import Html, join
from bayes_core.messages import _, labelled, listed, pgettext, sentences
from bayes_core.models.decision import Costs
from bayes_core.models.odds import odds_of
from bayes_core.models.sensor import Sensor

_LEFT, _RIGHT, _TOP, _BOTTOM = 2, 98, 1.8, 9.2
_ZOOMS = sorted(Fraction(step, 10**power) for step in (2, 5, 10) for power in range(1, 5))
_SAMPLES = 24


def cost_lines(key: str, costs: Costs, chance: Fraction, verbs: Mapping[str, str], state: str) -> Html:
    """The cost of each action against the chance of `state`, with `chance` marked."""
    canvas, threshold = Canvas(key, HEIGHT), costs.threshold
    needed = max(chance, 2 * threshold if threshold else 1)
    widest = next((zoom for zoom in _ZOOMS if zoom >= needed), Fraction(1))
    tallest = max(costs.actions(widest).values()) or 1

    def x(p: Fraction) -> float:
        return _LEFT + (_RIGHT - _LEFT) * float(p / widest)

    def y(cost: Fraction) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * float(cost / tallest)

    edge = x(widest if threshold is None else threshold)
    if costs.inspection or costs.loss:
        for action, start, end in (("ship", _LEFT, edge), ("inspect", edge, _RIGHT)):
            canvas.rect(start, _TOP, end - start, _BOTTOM - _TOP, f"ribbon tone-{TONES[action]}")
            verb = capital(verbs[action])
            labels = [] if threshold is None else [_rule(action, verb, rate(threshold)), verb]
            if label := next((text for text in labels if needs(text) < end - start - 3), None):
                canvas.text(start + 2, _TOP + 1.15, label, class_="bold")
    canvas.line(_LEFT, _BOTTOM, _RIGHT, _BOTTOM, "edge")
    ticks: tuple[Anchor, ...] = ("start", "middle", "end")
    for half, anchor in enumerate(ticks):
        canvas.line(x(widest * half / 2), _BOTTOM, x(widest * half / 2), _BOTTOM + 0.3, "edge")
        canvas.text(50 * half, _BOTTOM + 1.35, rate(widest * half / 2), anchor=anchor, class_="muted")
    axis = fitting(
        100,
        _("Expected cost, by the chance of being {state}", state=state),
        _("Cost, by chance of being {state}", state=state),
    )
    canvas.text(50, 12.1, axis, anchor="middle", class_="muted")

    now = costs.actions(chance)
    canvas.line(x(chance), _BOTTOM, x(chance), y(max(now.values())), "drop")
    for action, tone in TONES.items():
        left, right = (short(y(costs.actions(p)[action])) for p in (Fraction(0), widest))
        canvas.path(f"M{_LEFT} {left}L{_RIGHT} {right}", f"trace tone-{tone}")
    # Each line is named on a side where the other cannot be.
    flat, dearest = y(costs.inspection), costs.loss * widest
    ship, inspect = (
        span(pgettext("names a line of costs", "to {act}", act=verbs[action]), tone)
        for action, tone in TONES.items()
    )
    if 2 * costs.inspection <= dearest and dearest:
        canvas.text(_RIGHT - 1, flat - 0.45, inspect, room=45, anchor="end")
        canvas.text(_RIGHT - 1, y(dearest) + 2.3, ship, room=45, anchor="end")
    elif costs.inspection:
        level = flat + 1.1 if threshold is None else max(flat + 1.1, _TOP + 2.3)
        canvas.text(_LEFT + 2, level, inspect, room=38)
        if 2 * dearest >= tallest:
            canvas.text(x(widest / 2), y(dearest / 2) + 1.1, ship, room=45)
        else:
            canvas.text(_RIGHT - 1, y(dearest) - 0.45, ship, room=45, anchor="end")
    if threshold is not None:
        canvas.line(edge, _TOP, edge, _BOTTOM, "guide")
    for action, tone in TONES.items():
        canvas.dot(x(chance), y(now[action]), f"point tone-{tone}", 0.42)
    shown = told_apart(now.values())
    amounts = {action: priced(shown[cost], verbs[action]) for action, cost in now.items()}
    ship, inspect = (span(amounts[action], tone) for action, tone in TONES.items())
    at = span(labelled(_("At {chance}", chance=rate(chance)), ""), bold=True)
    bare = [span(shown[now[action]], tone) for action, tone in TONES.items()]
    wordings = (join(at, listed([ship, inspect])), listed([ship, inspect]), listed(bare))
    canvas.text(0, 1, fitting(100, *wordings))
    return canvas.render(
        sentences(
            _("Lines of each action's expected cost against the chance of being {state}.", state=state),
            _("They have no one crossing.")
            if threshold is None
            else _("They cross at {chance}.", chance=rate(threshold)),
            _("At {chance}: {costs}.", chance=rate(chance), costs=listed(amounts.values())),
        )
    )


def _rule(action: str, verb: str, threshold: str) -> str:
    if action == "ship":
        return _("{act} below {chance}", act=verb, chance=threshold)
    return _("{act} above {chance}", act=verb, chance=threshold)


def prior_band(key: str, costs: Costs, sensor: Sensor, verbs: Mapping[str, str], prior_name: str) -> Html:
    """What a reading is worth at each prior: a hill over the band where it can change the action."""
    canvas, band, peak = Canvas(key, HEIGHT), costs.band(sensor), costs.threshold
    if band is None or peak is None:
        return blank(key, _("At no prior is a reading worth anything"), height=HEIGHT)

    (low, high), top, floor = band, 3, 7.2
    scale = LogScale(map(odds_of, (low, high, peak, sensor.prior)))
    scale.draw(canvas, top, floor + 0.8, odds=False)

    def x(prior: Fraction) -> float:
        return scale.x(odds_of(prior))

    def y(prior: Fraction) -> float:
        # The worth is linear in the prior on each side of the threshold.
        rise = (prior - low) / (peak - low) if prior < peak else (high - prior) / (high - peak)
        return floor - (floor - top) * float(max(rise, Fraction(0)))

    samples = (prior for prior in scale.probabilities(_SAMPLES) if low < prior < high)
    hill = "L".join(f"{x(p):.2f} {y(p):.2f}" for p in sorted({low, peak, high, *samples}))
    canvas.path(f"M{hill}Z", f"ribbon tone-{FOLLOW}")
    canvas.path(f"M{hill}", f"trace tone-{FOLLOW}")
    # A band that reaches a prior of 0 or 1 leaves no zone on that side.
    start, end = x(low) if low else 0, x(high) if high < 1 else 100
    below, above = (
        _("below {bound}", bound=percent(low or high)),
        _("above {bound}", bound=percent(high if high < 1 else low)),
    )
    middle = (
        _("in between")
        if low and high < 1
        else above
        if low
        else below
        if high < 1
        else _("unless you are certain")
    )
    zones = [
        (_("{act} all", act=capital(verbs["ship"])), below, TONES["ship"], 0, start),
        (_("Use the reading"), middle, FOLLOW, start, end),
        (_("{act} all", act=capital(verbs["inspect"])), above, TONES["inspect"], end, 100),
    ]
    zones = [zone for zone in zones if zone[2] == FOLLOW or zone[3] < zone[4]]
    centres = [100 * column / (len(zones) - 1) for column in range(len(zones))] if zones[1:] else [50]
    slots = spread(centres, [needs(*zone[:2]) for zone in zones])
    for slot, (name, where, tone, start, end) in zip(slots, zones, strict=True):
        canvas.area(start, floor + 0.1, end - start, 0.7, tone, name=f"zone {tone}")
        for line, text in enumerate((span(name, tone), where)):
            canvas.text(slot.x, 10.9 + 1.2 * line, text, room=slot.room, anchor=slot.anchor)

    now = with_number(prior_name, rate(sensor.prior))
    label_at(canvas, x(sensor.prior), top - 0.6, now, "bold")
    canvas.line(x(sensor.prior), top - 0.3, x(sensor.prior), floor, "drop")
    canvas.dot(x(sensor.prior), y(sensor.prior), f"point tone-{FOLLOW}", 0.42)
    most = _(
        "at most {worth}, at {prior}", worth=money(costs.worth(sensor._replace(prior=peak))), prior=rate(peak)
    )
    titles = (
        labelled(span(name, FOLLOW), most)
        for name in (_("A reading’s worth"), pgettext("of a reading", "Worth"))
    )
    canvas.text(0, 1, fitting(100, *titles))
    return canvas.render(
        _(
            "Curve of a reading’s worth against the prior: {most}, and nothing outside {low} to {high}. "
            "{prior} is marked.",
            most=most,
            low=percent(low),
            high=percent(high),
            prior=now,
        )
    )
