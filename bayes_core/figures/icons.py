"""The cohort as a countable array. A part of an icon is drawn as that part, so no group is rounded away."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from bayes_core.figures.canvas import Canvas, span
from bayes_core.figures.cohort import Cohort
from bayes_core.figures.text import fitting, least
from bayes_core.formatting import count
from bayes_core.markup import Attribute, Html, tag
from bayes_core.messages import _, listed, sentences, stopped
from bayes_core.models.sensor import STATES
from bayes_core.nouns import numbered

MOST_ICONS = 1000
_CELL = 12  # Drawing units to an icon, its gap included.


def icon_worth(size: Fraction) -> int:
    """How many parts one icon stands for: the least of 1, 2, 5, 10, 20… that fits the array."""
    worths: Iterator[int] = (digit * 10**power for power in range(13) for digit in (1, 2, 5))
    return next(worth for worth in worths if size <= worth * MOST_ICONS)


def icons(key: str, cohort: Cohort) -> Html:
    worth = icon_worth(cohort.size)
    total = cohort.size / worth
    rows = 20 if total > 250 else 10 if total > 60 else 5 if total > 10 else 1
    canvas = Canvas(key)
    unit = _("1 square = {some} of the {all}", some=count(worth), all=cohort.counted)
    short = _("1 square = {counted}", counted=cohort.story.item.counted(worth))
    canvas.text(0, 1, fitting(100, unit, short), class_="bold")

    shapes, keys, start = [], [], Fraction(0)
    for group in cohort.groups:
        for state in STATES:
            cell = group.counts[state]
            outline = "".join(_run(start, start + cell / worth, rows))
            texture = "solid" if group.texture == "solid" else "pale"
            shapes.append(
                tag("path", d=outline, class_=f"area {texture} tone-{state}", data_group=group.cell(state))
            )
            if group.texture == "hatched":
                shapes.append(tag("path", d=outline, fill=f"url(#{key}-slash)"))
            start += cell / worth
            amount = span(count(cell) + "*" * (0 < cell < worth), state, group=group.cell(state))
            keys.append(
                (listed([cohort.story.in_state(numbered(amount, cell), state), group.name.one]), state, group)
            )

    # The key takes two columns, or else one column and some of the array's height.
    deep, room = (2, 44.5) if least(*(key[0] for key in keys)) <= 44.5 else (4, 95.5)
    for index, (label, state, group) in enumerate(keys):
        x, y = 51 * (index // deep), 14.8 + 1.25 * (index % deep - deep)
        canvas.area(x, y - 0.75, 3, 0.85, state, group.texture, group=group.cell(state))
        canvas.text(x + 4.2, y, label, room=room)

    width, height = ceil(total / rows) * _CELL, rows * _CELL
    array: dict[str, Attribute] = {"viewBox": f"0 0 {width} {height}", "preserveAspectRatio": "xMinYMid"}
    gaps = [tag("rect", width=width, height=height, fill=f"url(#{key}-{name})") for name in ("gap", "block")]
    tall = "63%" if deep == 2 else "46%"
    canvas.add("svg", _patterns(key), shapes, gaps, y="10.5%", height=tall, aria_hidden="true", **array)
    if any(0 < cell < worth for group in cohort.groups for cell in group.counts.values()):
        canvas.text(0, 14.75, _("* Less than one square, perhaps too thin to see"), class_="muted")
    return canvas.render(sentences(_("Icon array."), stopped(unit), cohort.describe()))


def _run(start: Fraction, end: Fraction, rows: int) -> Iterator[str]:
    """Rectangles that cover icons `start` to `end`, counting down each column in turn."""
    while start < end:
        column, top = divmod(start, rows)
        columns = max((end - start) // rows, 1) if top == 0 else 1
        bottom = min(top + end - start, Fraction(rows))
        across = columns * _CELL
        yield f"M{column * _CELL} {_down(top)}h{across}V{_down(bottom)}h-{across}z"
        start += (bottom - top) * columns


def _down(icons: Fraction) -> str:
    # A fraction of an icon is measured on the square itself, never in the gap around it.
    whole, part = divmod(icons, 1)
    return f"{float(whole * _CELL + (1 + part * (_CELL - 2) if part else 0)):.4g}"


def _patterns(key: str) -> list[Html]:
    def pattern(name: str, side: int, outline: str, class_: str) -> Html:
        units: dict[str, Attribute] = {"patternUnits": "userSpaceOnUse"}
        mark = tag("path", d=outline, class_=class_)
        return tag("pattern", mark, id=f"{key}-{name}", width=side, height=side, **units)

    block = 10 * _CELL
    return [
        pattern("gap", _CELL, f"M0 0h{_CELL}v{_CELL}H0z", "gap"),
        pattern("block", block, f"M0 0h{block}v{block}H0z", "gap wide"),
        pattern("slash", _CELL, f"M0 {_CELL}L{_CELL} 0", "gap"),
    ]
