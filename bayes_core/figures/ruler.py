"""The log-odds ruler: each reading is an arrow that starts where the last one ended."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bayes_core.figures.axis import Axis
from bayes_core.figures.canvas import Canvas, Texture, short, span
from bayes_core.figures.handles import Grip
from bayes_core.figures.labels import label_at
from bayes_core.figures.log_scale import OddsAxis
from bayes_core.figures.scales import LogOdds
from bayes_core.figures.text import abreast, capital, full_stop, least, with_number
from bayes_core.formatting import local, no_value, percent
from bayes_core.formatting.odds import odds_text, ratio_text
from bayes_core.markup import Html
from bayes_core.messages import _, labelled, sentences
from bayes_core.models.odds import Ratio

_TOP, _KEY, _PITCH, _NAMED_PITCH, _HEAD = 3.3, 1.5, 1.6, 2.2, 2.6
_MOST_ROWS, _MOST_LABELS = 4, 6


class Arrow(NamedTuple):
    """A reading, or the result of a test."""

    name: str
    ratio: Ratio
    texture: Texture

    @property
    def tone(self) -> str:
        top, bottom = self.ratio
        return "faulty" if top > bottom else "healthy" if top < bottom else "12"

    @property
    def factor(self) -> str:
        text = ratio_text(self.ratio) if self.ratio.bottom else "∞"
        return f"× {text if self.ratio.defined else local('0/0')}"


class _CloseAxis(OddsAxis):
    """From 1 : 100 to 100 : 1. On the usual ruler, a ratio of 2 would be all arrowhead."""

    def __init__(self) -> None:
        usual = OddsAxis([], odds=True)
        ticks = (usual.scale.ticks or ())[2:-2]
        scale = LogOdds(ticks[0], ticks[-1], ticks=ticks, format=usual.scale.format)
        Axis.__init__(self, scale, usual.start, usual.end)


def ruler_axis(shown: Sequence[Ratio], *, named: bool) -> OddsAxis:
    """One that holds all that is `shown`. Only `named` arrows get the close one."""
    close = named and all(not all(odds) or max(odds) <= 100 * min(odds) for odds in shown)
    return _CloseAxis() if close else OddsAxis(shown, odds=True)


def ruler(
    key: str,
    kinds: Sequence[Arrow],
    arrows: Sequence[Arrow],
    stops: Sequence[Ratio],
    *,
    rows: int,
    reveal: bool,
    scale: OddsAxis | None = None,
    grip: Grip | None = None,
) -> Html:
    """`stops` are the odds before the arrows and after each. The height suits `rows` arrows.

    A key names the two `kinds` of reading. Past four the arrows close up, and past six only it labels them.
    With no `kinds`, each arrow has its name above it. `grip` is the prior's.
    """
    top, most = (_TOP, _PITCH) if kinds else (_TOP - _KEY, _NAMED_PITCH)
    depth = most * max(min(rows, _MOST_ROWS) if kinds else rows, 2)
    axis, shown = top + depth + 0.9, stops if reveal else stops[:1]
    canvas, scale = Canvas(key, round(axis + 4.2, 2)), scale or ruler_axis(shown, named=not kinds)
    canvas.handle(grip, lambda prior: (scale.at(prior), top))
    scale.grid(canvas, top - 0.3, axis)
    scale.draw(canvas, axis)

    def x(odds: Ratio) -> float:
        return 50 if (chance := odds.probability) is None else scale.at(chance)

    if kinds:
        _key(canvas, kinds)
    start, before = x(stops[0]), _("Before: {odds}", odds=odds_text(stops[0]))
    label_at(canvas, start, top - (1 if grip else 0.75), before, "bold")
    if not reveal:
        canvas.placeholder(top + 0.7, depth - 0.4, _("Where does it end up?"))
        _mark(canvas, start, top, stops[0], "12")
        return canvas.render(sentences(_("Ruler of odds."), full_stop(before), _("The rest is hidden.")))

    pitch, y, spoken = min(most, depth / max(len(arrows), 1)), top, [before]
    for arrow, (old, new) in zip(arrows, pairwise(stops), strict=True):
        tail, tip = x(old), x(new)
        canvas.line(tail, y, tail, y + pitch, "drop")
        y += pitch
        spoken.append(
            _(
                "{reading}, ratio {ratio}: {odds}",
                reading=capital(arrow.name),
                ratio=ratio_text(arrow.ratio),
                odds=odds_text(new.simplest()),
            )
        )
        if not new.defined:
            canvas.dot(tail, y, "hole tone-12", 0.28)
            _beside(canvas, tail, tail, y, span(labelled(arrow.factor, no_value()), arrow.tone))
            break
        _arrow(canvas, arrow, tail, tip, y)
        if not kinds:
            label = span(with_number(arrow.name, arrow.factor), arrow.tone)
            label_at(canvas, (tail + tip) / 2, y - 0.65, label, "haloed")
        elif len(arrows) <= _MOST_LABELS:
            _beside(canvas, min(tail, tip), max(tail, tip), y, span(arrow.factor, arrow.tone))
    _mark(canvas, start, top, stops[0], "12")

    last = stops[-1]
    after = _after(last)
    if last.defined:
        canvas.line(x(last), y, x(last), axis, "drop")
        _mark(canvas, x(last), axis, last, "faulty")
    label_at(canvas, x(last), axis + 3.9, after, "bold")
    return canvas.render(sentences(_("Ruler of odds."), *map(full_stop, (*spoken, after))))


def _key(canvas: Canvas, kinds: Sequence[Arrow]) -> None:
    arrows = sorted(kinds, key=lambda arrow: arrow.tone != "healthy")
    for side, arrow in enumerate(arrows):
        canvas.area(95 * side, 0.3, 5, 0.7, arrow.tone, arrow.texture)
    keys = [span(with_number(arrow.name, arrow.factor), arrow.tone) for arrow in arrows]
    if not abreast(*keys, room=87):
        keys = [span(arrow.name, arrow.tone) for arrow in arrows]
    canvas.ends(1, *keys, inset=6.5)


def _after(odds: Ratio) -> str:
    text = odds_text(odds.simplest())
    if all(odds):
        return _("After: {odds}, or {chance}", odds=text, chance=percent(odds.probability))
    return _("After: {odds}, off the ruler", odds=text) if odds.defined else _("After: {odds}", odds=text)


def _beside(canvas: Canvas, left: float, right: float, y: float, label: Html) -> None:
    """On the side with more room, or over the middle of an arrow that leaves none."""
    room = max(left, 100 - right) - 2.5
    if room < least(label):
        canvas.text((left + right) / 2, y + 0.33, label, anchor="middle", class_="haloed")
    elif left > 100 - right:
        canvas.text(left - 2.5, y + 0.33, label, room=room, anchor="end")
    else:
        canvas.text(right + 2.5, y + 0.33, label, room=room)


def _mark(canvas: Canvas, x: float, y: float, odds: Ratio, tone: str) -> None:
    """Hollow for a certainty, which has no place on the ruler."""
    canvas.dot(x, y, f"{'point' if all(odds) else 'hole'} tone-{tone}", 0.42 if all(odds) else 0.3)


def _arrow(canvas: Canvas, arrow: Arrow, tail: float, tip: float, y: float) -> None:
    if tail == tip:
        canvas.dot(tail, y, f"point tone-{arrow.tone}", 0.28)
        return
    side = 1 if tip > tail else -1
    neck = tip - side * min(_HEAD, abs(tip - tail))
    canvas.area(min(tail, neck), y - 0.22, abs(neck - tail) + 0.1, 0.44, arrow.tone, arrow.texture)
    head = f"M{short(neck)} {short(y - 0.42)}L{short(tip)} {short(y)}L{short(neck)} {short(y + 0.42)}Z"
    canvas.path(head, f"area tone-{arrow.tone}")
    if not all(arrow.ratio):  # It has no true length, so it is drawn broken.
        for gap in (2, 3.5):
            canvas.line(neck - side * gap, y - 0.3, neck - side * gap, y + 0.3, "gap")
