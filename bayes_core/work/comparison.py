"""Captures side by side: a card for each, and a table that marks what differs."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bayes_core.figures.table import grid, heading, row, scrolling
from bayes_core.markup import Content, Html, join, tag
from bayes_core.markup.tree import has_class
from bayes_core.messages import _, all_of, ngettext, pgettext
from bayes_core.work.capture import Capture, Row

MOST_ROWS = 20
"""In the page, a longer table folds away the rows that do not differ, as a lone capture does."""


class Line(NamedTuple):
    cells: list[Row | None]

    @property
    def differs(self) -> bool:
        return len(set(map(_identity, self.cells))) > 1


def card(capture: Capture) -> Html:
    """The question, the answer, the first figure, any reason for no answer, and the remarks."""
    outputs = [Html(html) for html in capture["frozen"]["outputs"]]

    def first(name: str) -> Html | None:
        return next((html for html in outputs if has_class(html, name)), None)

    answer = first("answer") or tag("p", capture["frozen"]["summary"])
    picture = first("figure") or first("numbers")
    return join(first("question"), answer, picture, first("special"), first("remarks"))


def tables(captures: Sequence[Capture], *, fold: bool) -> Html:
    """One for each kind of lab, since the same name can mean different things in two kinds."""
    kinds = dict.fromkeys(capture["spec"]["kind"] for capture in captures)
    groups = ([capture for capture in captures if capture["spec"]["kind"] == kind] for kind in kinds)
    return join(_tables(group, fold) for group in groups)


def _tables(captures: list[Capture], fold: bool) -> Content:
    letters = [capture["name"] for capture in captures]
    columns = [capture["frozen"]["values"] for capture in captures]
    lines: list[Line] = []
    for name in _merged(columns):
        cells = [column.get(name) for column in columns]
        # A lab may offer one value under two names.
        if all(cells != line.cells for line in lines):
            lines.append(Line(cells))
    different = [line for line in lines if line.differs]
    n, names = len(different), all_of(letters)
    if len(letters) == 1:
        caption = _("Capture {name} in numbers", name=names)
    elif different:
        caption = ngettext(
            "Captures {names}: {n} of {rows} rows differs, marked ≠",
            "Captures {names}: {n} of {rows} rows differ, marked ≠",
            n,
            names=names,
            n=n,
            rows=len(lines),
        )
    else:
        caption = _("Captures {names}: no row differs", names=names)
    if not fold or different == lines or (len(letters) > 1 and len(lines) <= MOST_ROWS):
        return _table(caption, letters, lines)
    same = [line for line in lines if not line.differs]
    label = _("The same in {names}", names=names) if different else caption
    folded = tag("details", tag("summary", label), _table(label, letters, same, unseen=True))
    return [_table(caption, letters, different) if different else None, folded]


def _merged(columns: list[dict[str, Row]]) -> list[str]:
    """Every name, with one that only a later column has kept beside its neighbour."""
    names: list[str] = []
    for column in columns:
        at = 0
        for name in column:
            if name not in names:
                names.insert(at, name)
            at = names.index(name) + 1
    return names


def _table(caption: str, letters: list[str], lines: list[Line], *, unseen: bool = False) -> Html:
    title = tag("caption", caption, class_="unseen" if unseen else None)
    return scrolling(
        grid(
            map(heading, (pgettext("a noun: a saved state of a lab", "Capture"), *letters)),
            map(_line, lines),
            caption=title,
        ),
        caption,
        "numbers",
    )


def _line(line: Line) -> Html:
    label, own = _shared(list(dict.fromkeys(cell["label"] for cell in line.cells if cell)))
    first = line.cells[0]
    cells = []
    for cell in line.cells:
        text, changed = cell["text"] if cell else "–", _identity(cell) != _identity(first)
        notes = [own[cell["label"]]] if cell else []
        if changed and first and text == first["text"]:
            notes.append(_("differs in later digits"))
        cells.append(tag("td", tag("mark", text) if changed else text, (tag("small", n) for n in notes if n)))
    sign = tag("span", "≠", role="img", aria_label=_("Differs:")) if line.differs else None
    return row([sign, label], cells, class_="differs" if line.differs else None)


def _shared(labels: list[str]) -> tuple[str, dict[str, str]]:
    """Captures can name a value differently. What starts every name, up to a pause, and the rest of each."""
    if not labels[1:]:
        return labels[0], {labels[0]: ""}
    same = takewhile(lambda letters: len(set(letters)) == 1, zip(*labels, strict=False))
    common = "".join(letters[0] for letters in same)
    start = re.match(r".+(?=[,:] )|.+?(?= [(“])|.+(?= )|", common)
    head = start[0] if start else ""
    return head or " / ".join(labels), {label: label[len(head) :].lstrip(",: ") for label in labels}


def _identity(cell: Row | None) -> str | None:
    return (cell["exact"] or cell["text"]) if cell else None
