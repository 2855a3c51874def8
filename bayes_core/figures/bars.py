"""The whole cohort as one bar, and the observed group opened out to the full width beneath it."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from bayes_core.figures.canvas import Canvas, span
from bayes_core.figures.cohort import Cohort, Group
from bayes_core.figures.handles import Grip
from bayes_core.figures.text import abreast, fitting, least, wrapped
from bayes_core.formatting import count, percent
from bayes_core.markup import Html, join
from bayes_core.messages import _, labelled, listed, sentences, stopped
from bayes_core.models.sensor import STATES
from bayes_core.nouns import of_state

_TOP, _BOTTOM, _THICK = 3.0, 9.9, 2.2

Edge = tuple[Grip, Callable[[float], float]]
"""A control, and the share of the cohort that lies left of its boundary at any of its values."""


def bars(key: str, cohort: Cohort, *, reveal: bool = True, edges: Sequence[Edge] = ()) -> Html:
    """Each of `edges` hangs from the upper bar as a named pin, below the one before."""
    canvas, chosen, names = Canvas(key), cohort.chosen, cohort.story.states
    canvas.text(0, 1, _("All {counted}", counted=cohort.counted), class_="bold")
    left, right = map(_sum, cohort.groups)
    top, thick, deep = _TOP, _THICK, len(edges) > 1
    if abreast(left, right):
        canvas.ends(2.45, left, right)
    else:
        # A second pin has no room to go lower, so the bar gives way.
        top, thick = (top + 0.8, thick - 0.8) if deep else (top + 1, thick)
        canvas.text(0, 2.3, left)
        canvas.text(100, 3.45, right, anchor="end")
    x, stretch = Fraction(0), {}
    for index, group in enumerate(cohort.groups):
        for state in STATES:
            width = 100 * group.counts[state] / cohort.size
            canvas.area(
                x, top, width, thick, state, group.texture, f"all {index} {state}", group=group.cell(state)
            )
            if group is chosen:
                stretch[state] = (x, x + width)
            x += width
    for row, edge in enumerate(edges):
        _pin(canvas, edge, top + thick + 1.05 + 1.6 * row, "captioned low" if row else "captioned")

    opened, readings = _("Only the {counted}", counted=chosen.counted()), chosen.name.many
    if not reveal:
        _empty(canvas, _("How do the {readings} divide?", readings=readings))
        return canvas.render(sentences(_("Bar."), cohort.describe()))
    if not chosen.total:
        _empty(canvas, _("No {readings}, so nothing to open out", readings=readings))
        return canvas.render(sentences(_("Bar."), cohort.describe(), _("There is no group to open out.")))

    x, shares = Fraction(0), {state: chosen.counts[state] / chosen.total for state in STATES}
    for state, share in shares.items():
        canvas.ribbon(stretch[state], (x, x + 100 * share), top + thick, _BOTTOM, state, chosen.cell(state))
        canvas.area(
            x,
            _BOTTOM,
            100 * share,
            _THICK,
            state,
            chosen.texture,
            f"chosen {state}",
            group=chosen.cell(state),
        )
        x += 100 * share
    texts = zip(cohort.by_state(chosen.counts), STATES, strict=True)
    counts = [span(text, state, group=chosen.cell(state)) for text, state in texts]
    below: list[str] = [percent(share) for share in shares.values()]
    told = listed(of_state(percent(share), names[state]) for state, share in shares.items())
    if not abreast(*counts):
        counts = [span(count(chosen.counts[state]), state, group=chosen.cell(state)) for state in STATES]
        below = [join(span(names[state], state), f" {percent(shares[state])}") for state in STATES]
    canvas.ends(13.3, *counts)
    canvas.ends(14.6, *below)
    lines = [fitting(96, opened, chosen.counted())] if deep else wrapped(opened, 96)
    for row, line in enumerate(lines, 1 - len(lines)):
        canvas.text(
            50,
            _BOTTOM - 0.35 + 1.1 * row,
            span(line, group=chosen.cells),
            room=96,
            anchor="middle",
            class_="bold",
        )
    return canvas.render(sentences(_("Two bars."), cohort.describe(), stopped(labelled(opened, told))))


def _empty(canvas: Canvas, message: str) -> None:
    canvas.placeholder(_BOTTOM, _THICK + (least(message) > 94), message)


def _pin(canvas: Canvas, edge: Edge, y: float, look: str) -> None:
    grip, share = edge
    canvas.handle(grip, lambda value: (100 * share(value), y), look)


def _sum(group: Group) -> str:
    faulty, healthy = (span(count(group.counts[state]), state, group=group.cell(state)) for state in STATES)
    return labelled(group.name.one, join(faulty, " + ", healthy))
