"""Tables of numbers."""

from collections.abc import Sequence

from bayes_core.figures.cohort import Cohort
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count
from bayes_core.markup import Content, Html, tag
from bayes_core.models.sensor import STATES


def table(
    caption: str,
    header: Sequence[Content],
    rows: Sequence[Sequence[Content]],
    *,
    lit: int = 0,
    totals: bool = False,
) -> Html:
    """Each row starts with its heading. `lit` is a column to pick out; with `totals` the last row is one."""

    def line(cells: Sequence[Content], *, top: bool = False) -> Html:
        return tag(
            "tr",
            (
                tag(
                    "th" if top or index == 0 else "td",
                    cell,
                    scope="col" if top else None if index else "row",
                    class_="lit" if index == lit > 0 else None,
                )
                for index, cell in enumerate(cells)
            ),
        )

    body, foot = (rows[:-1], tag("tfoot", line(rows[-1]))) if totals else (rows, None)
    parts = [
        tag("caption", caption),
        tag("thead", line(header, top=True)),
        tag("tbody", map(line, body)),
        foot,
    ]
    # Numbers at the limits are wider than a phone, so the table can scroll, by keyboard too.
    return tag("div", tag("table", parts), class_="numbers out", tabindex=0, role="group", aria_label=caption)


def cell_table(cohort: Cohort) -> Html:
    """The four cells and their totals."""
    rows: list[list[Content]] = [
        [
            toned(capital(cohort.names[state]), state),
            *(toned(count(group.counts[state]), state) for group in cohort.groups),
            count(cohort.total(state)),
        ]
        for state in STATES
    ]
    rows.append(["Total", *(count(group.total) for group in cohort.groups), count(cohort.size)])
    header = ["State", *(capital(group.name) for group in cohort.groups), "Total"]
    lit = 1 if cohort.chosen is cohort.groups[0] else 2
    return table(f"Expected numbers of {cohort.item[1]}", header, rows, lit=lit, totals=True)
