"""A double tree: the cohort splits by state from above, and the same four cells gather by reading below."""

from fractions import Fraction

from bayes_core.figures.canvas import Anchor, Canvas, span
from bayes_core.figures.cohort import Cohort
from bayes_core.figures.long_words import too_wide
from bayes_core.figures.text import fitting, least, wrapped
from bayes_core.formatting import count, marked, percent, rate, rough
from bayes_core.markup import Html
from bayes_core.messages import _, all_of
from bayes_core.models.sensor import STATES

_HEIGHT, _LINE, _RATES = 15, 1.1, 1.3
_BRANCH, _LEAF, _RATE = 48, 24, 19.5
_TINY = Fraction(1, 10_000)
_GAPS = (0.23, 0.1, 0.44, 0.23)
"""How the height that the nodes leave is shared between their five rows."""


def tree(key: str, cohort: Cohort) -> Html:
    canvas = Canvas(key, _HEIGHT)
    states = [wrapped(label, _BRANCH - 2) for label in cohort.by_state(cohort.totals)]
    names = [wrapped(group.name.one, _LEAF - 1) for group in cohort.groups]
    if any(too_wide(_LEAF - 1, *lines) for lines in names):
        names = [[], []]  # Each leaf's branch leads down to its name.
    groups = [wrapped(group.counted(), _BRANCH - 2) for group in cohort.groups]
    depths = (1, max(map(len, states)), 1 + max(map(len, names)), max(map(len, groups)), 1)
    heights = [0.4 + _LINE * depth for depth in depths]
    spare = _HEIGHT - 0.1 - _RATES - 0.4 * len(depths) - _LINE * sum(depths)
    tops = [0.05]
    for level, gap in enumerate(_GAPS):
        tops.append(tops[-1] + heights[level] + gap * spare + _RATES * (level == 1))

    def node(x: float, level: int, width: float, lines: list[str], group: str, class_: str = "node") -> None:
        canvas.rect(x - width / 2, tops[level], width, heights[level], class_, rx=5, data_group=group)
        for row, line in enumerate(lines):
            y = tops[level] + 1.08 + _LINE * (row + (depths[level] - len(lines)) / 2)
            canvas.text(x, y, line, room=width - (1 if level == 2 else 2), anchor="middle")

    def branch(x1: float, x2: float, level: int, class_: str = "branch") -> None:
        canvas.line(x1, tops[level] + heights[level], x2, tops[level + 1], class_)

    everything = span(cohort.counted, bold=True)
    whole = _BRANCH if least(everything) <= _BRANCH - 2 else 99
    node(50, 0, whole, [everything], cohort.cells(*STATES))
    for row, state in enumerate(STATES):
        middle, total = 25 + 50 * row, cohort.totals[state]
        branch(50, middle, 0, f"branch tone-{state}")
        node(
            middle,
            1,
            _BRANCH,
            [span(line, state) for line in states[row]],
            cohort.cells(state),
            f"node tone-{state}",
        )
        for column, group in enumerate(cohort.groups):
            side, look = 2 * column - 1, f"tone-{state}{' lit' * (group is cohort.chosen)}"
            x, cell = middle + 12.5 * side, group.counts[state]
            branch(middle + side, middle + 4 * side, 1, f"branch {look}")
            branch(x, 25 + 50 * column, 2, f"branch {look}")
            amount = span(fitting(_LEAF - 1, count(cell), rough(cell)), state)
            node(x, 2, _LEAF, [amount, *names[column]], group.cell(state), f"node {look}")
            if total:
                anchor: Anchor = "start" if column else "end"
                share = _share(cell / total)
                canvas.text(
                    middle + 4.8 * side, tops[2] - 0.45, share, room=_RATE, anchor=anchor, class_="muted"
                )

    for column, group in enumerate(cohort.groups):
        x, lit = 25 + 50 * column, " lit" * (group is cohort.chosen)
        node(x, 3, _BRANCH, [span(line, bold=True) for line in groups[column]], group.cells, f"node{lit}")
        branch(x, 50, 3)
    node(50, 4, whole, [everything], cohort.cells(*STATES))

    told = {"states": all_of(cohort.by_state(cohort.totals)), "readings": cohort.describe()}
    return canvas.render(_("Double tree. By state: {states}. By reading: {readings}", **told))


def _share(chance: Fraction) -> str:
    """With fewer digits, or only a bound, where a branch has no room for them all."""
    bound = [f"<{rate(_TINY)}"] if chance < _TINY else []
    return fitting(_RATE, rate(chance), marked(percent(chance)), *bound)
