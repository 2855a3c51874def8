"""A test's results, a row each: how common each is in either state, and what pooling them hides."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from bayes_core.figures.canvas import Canvas, span
from bayes_core.figures.text import abreast, clauses, fitting, needs
from bayes_core.formatting import count, percent
from bayes_core.labs.lab import HIDDEN
from bayes_core.markup import Html, join
from bayes_core.markup.bidi import onward
from bayes_core.messages import _, labelled, listed, sentences, stopped
from bayes_core.models.levels import Levels
from bayes_core.models.sensor import STATES

ROOMY = 5
"""With more rows than this, the bars have no room for their counts."""


class Row(NamedTuple):
    name: str
    ratio: str
    chance: Fraction | None


def height(rows: int) -> float:
    """The same for every figure, so that the tabs move nothing."""
    return max(1.6 + rows * _pitch(rows), 12.4)


def results(
    key: str, levels: Levels, rows: Sequence[Row], states: Sequence[str], chosen: int, *, reveal: bool
) -> Html:
    """A pair of bars for each result. The ratio of their lengths is its likelihood ratio."""
    canvas, told = Canvas(key, height(len(rows))), []
    pitch = (canvas.height - 1.6) / len(rows)
    keys = [span(name, state) for name, state in zip(states, STATES, strict=True)]
    legend, columns = join(keys[0], " · ", keys[1]), _("ratio → chance")
    if abreast(legend, columns):
        canvas.ends(1, legend, columns)
    else:
        canvas.ends(1, *keys)
    shares = [levels.ratio(row) for row in range(len(rows))]
    counts = [
        [_("{some} of {whole}", some=count(each[row]), whole=count(sum(each))) for each in levels]
        for row in range(len(rows))
    ]
    room = ceil(needs(*(text for pair in counts for text in pair)))
    roomy = len(rows) <= ROOMY and room < 60
    scale = (96 - room * roomy) / max(map(max, shares))
    for index, row in enumerate(rows):
        y, chance = 1.6 + pitch * index, percent(row.chance) if reveal else HIDDEN
        _backing(canvas, index, y, pitch, chosen)
        y += (pitch - _pitch(len(rows))) / 2
        name, figures = span(row.name, bold=True), join(row.ratio, f" {onward()} ", span(chance, bold=True))
        canvas.ends(y + 1.1, name, figures if abreast(name, figures, room=96) else row.ratio, inset=2)
        for line, (state, share, text) in enumerate(zip(STATES, shares[index], counts[index], strict=True)):
            top, thick = (y + 1.45 + 0.95 * line, 0.75) if roomy else (y + 1.35 + 0.45 * line, 0.38)
            length = scale * share
            canvas.area(2, top, length, thick, state, name=f"{index} {state}")
            if roomy:
                canvas.text(3.5 + length, top + 0.68, text, class_="small muted")
        facts = [*map(labelled, states, counts[index]), labelled(_("Ratio"), row.ratio)]
        told.append(stopped(clauses([row.name, *facts, *[labelled(_("Posterior"), chance)] * reveal])))
    return canvas.render(sentences(_("Two bars for each result."), *told))


def pooling(key: str, rows: Sequence[Row], pools: Sequence[Row], positives: int, chosen: int) -> Html:
    """Each result's own posterior as a bar, crossed by that of the pool that it was put in."""
    canvas, told = Canvas(key, height(len(rows))), []
    pitch, y = (canvas.height - 3.2) / len(rows), 0.0
    for pool, members in zip(pools, (range(positives), range(positives, len(rows))), strict=True):
        chance = percent(pool.chance)
        whole = _("All told as {pool}: {chance}", pool=pool.name, chance=chance)
        title = fitting(100, whole, labelled(pool.name, chance))
        canvas.text(50, y + 1.15, title, anchor="middle", class_="bold")
        y += 1.6
        for index in members:
            name, own = rows[index].name, rows[index].chance
            _backing(canvas, index, y, pitch, chosen)
            top = y + (pitch - 2.2) / 2
            canvas.ends(top + 1, name, span(percent(own), "faulty"), inset=2)
            canvas.rect(2, top + 1.35, 96, 0.6, "ribbon tone-12")
            if own is not None:
                canvas.area(2, top + 1.35, 96 * own, 0.6, "faulty", name=f"{index} own")
            if pool.chance is not None:
                x = 2 + 96 * pool.chance
                canvas.line(x, top + 1.15, x, top + 2.15, "pooled")
            y += pitch
        alone = (labelled(rows[index].name, percent(rows[index].chance)) for index in members)
        told += [stopped(whole), _("Told apart: {chances}.", chances=listed(alone))]
    return canvas.render(sentences(_("A bar for each result."), *told))


def _pitch(rows: int) -> float:
    return 3.45 if rows <= ROOMY else 2.5


def _backing(canvas: Canvas, row: int, y: float, depth: float, chosen: int) -> None:
    """A tap on it does what the row's radio button does."""
    look = "pick track" if row == chosen else "pick"
    canvas.rect(0, y, 100, depth, look, rx=6, data_action=f"result {row}")
