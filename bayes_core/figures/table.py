"""Tables of numbers."""

from collections.abc import Iterable, Sequence

from bayes_core.figures.long_words import longest_word, too_wide
from bayes_core.markup import Attribute, Content, Html, tag

_COLUMN = 28
"""In per cent. A longer word would push columns off a phone, so there its heading turns or shrinks."""


def row(heading: Content, *cells: Content, class_: str | None = None) -> Html:
    return tag("tr", tag("th", heading, scope="row"), cells, class_=class_)


def grid(
    header: Iterable[Html],
    rows: Content,
    *more: Content,
    caption: Html | None = None,
    **attributes: Attribute,
) -> Html:
    return tag("table", caption, tag("thead", tag("tr", header)), tag("tbody", rows), more, **attributes)


def heading(text: Content, class_: str | None = None) -> Html:
    return tag("th", text, scope="col", class_=class_)


def scrolling(content: Html, label: str, class_: str) -> Html:
    """Numbers at the limits are wider than a phone, so they can scroll, by keyboard too."""
    return tag("div", content, class_=class_, tabindex=0, role="group", aria_label=label)


def table(
    caption: str,
    header: Sequence[Content],
    rows: Sequence[Sequence[Content]],
    *,
    lit: int = 0,
    totals: bool = False,
    groups: Sequence[Sequence[str | None]] = (),
) -> Html:
    """Each row starts with its heading. `lit` is a column to pick out; with `totals` the last row is one.

    `groups` are what the cells count, laid out as the rows are without their headings.
    """
    looks = ["lit" if column == lit > 0 else None for column in range(len(header))]
    lines = [
        row(
            name,
            (
                tag("td", cell, class_=look, data_group=groups[down][across] if groups else None)
                for across, (cell, look) in enumerate(zip(cells, looks[1:], strict=True))
            ),
        )
        for down, (name, *cells) in enumerate(rows)
    ]
    foot = tag("tfoot", lines.pop()) if totals else None
    if turned := any(map(_long, header[1:])):
        header = [header[0], *(tag("span", name, class_="turns") for name in header[1:])]
    look = "long" if turned or any(_long(name) for name, *_ in rows) else None
    whole = grid(map(heading, header, looks), lines, foot, caption=tag("caption", caption), class_=look)
    return scrolling(whole, caption, "numbers out")


def _long(name: Content) -> bool:
    return too_wide(_COLUMN, longest_word(name))
