"""A problem's table of counts, with a numerator and a denominator picked out."""

from collections.abc import Sequence
from typing import NamedTuple

from bayes_core.markup import Content, Html, classes, tag
from bayes_core.models.counts import Cells
from bayes_core.models.sensor import STATES


class Headings(NamedTuple):
    rows: Sequence[Content]
    columns: Sequence[Content]


def cell_grid(
    label: str,
    headings: Headings,
    cells: Sequence[Content],
    *,
    top: Cells = (),
    bottom: Cells = (),
    totals: Sequence[Content] = (),
    class_: str | None = None,
) -> Html:
    """`totals` are those of the two rows, of the two columns and of everything."""

    def cell(place: int) -> Html:
        roles = [role for role, lit in (("numerator", top), ("denominator", bottom)) if place in lit]
        said = tag("span", f" (in the {' and '.join(roles)})", class_="unseen") if roles and bottom else None
        tone = f"tone-{STATES[place // 2]}" if place in top else None
        return tag("td", cells[place], said, class_=classes(*(f"in-{role}" for role in roles), tone))

    def row(heading: Content, *rest: Content) -> Html:
        return tag("tr", tag("th", heading, scope="row"), rest)

    sums = [tag("td", each, class_="total") for each in totals]
    header = (tag("th", name, scope="col") for name in (*headings.columns, *(["Total"] if sums else [])))
    body = [row(headings.rows[n], cell(2 * n), cell(2 * n + 1), sums[n : n + 1]) for n in range(2)]
    return tag(
        "table",
        tag("thead", tag("tr", tag("td"), header)),
        tag("tbody", body, row("Total", sums[2:]) if sums else None),
        class_=classes("cells", class_),
        aria_label=label,
    )
