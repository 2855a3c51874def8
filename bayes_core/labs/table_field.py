"""A table as one field. In a link, `;` ends a row, `:` ends a cell, and a backslash escapes either."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from bayes_core.errors import InputError, quoted
from bayes_core.labs.fields import Field, Text
from bayes_core.messages import _, labelled, ngettext

_HEADING = Text(None, "A column's heading.", most=48)


class Grid(NamedTuple):
    header: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]

    def column(self, index: int) -> list[Any]:
        return [row[index] for row in self.rows]


def join_cells(rows: Iterable[Iterable[str]]) -> str:
    return ";".join(":".join(re.sub(r"([\\:;])", r"\\\1", cell) for cell in row) for row in rows)


def split_cells(text: str) -> list[list[str]]:
    rows = [[""]]
    for token in re.findall(r"\\.|[:;]|[^\\:;]+", text, re.DOTALL):
        if token == ";":
            rows.append([""])
        elif token == ":":
            rows[-1].append("")
        else:
            rows[-1][-1] += token.removeprefix("\\")
    return rows


class Table(Field[Grid]):
    """Its controls are named `NAME.ROW.COLUMN`, from 0, and `NAME.head.COLUMN`.

    The first column holds names, which must differ. The last field in `columns` may repeat, up to
    `most_columns` in all.
    """

    source = "table"
    worded = True

    def __init__(
        self,
        default: str | None,
        doc: str,
        *,
        columns: tuple[Field[Any], ...],
        rows: tuple[int, int],
        most_columns: int = 0,
    ) -> None:
        super().__init__(default, doc)
        self.columns = columns
        self.least_rows, self.most_rows = rows
        self.most_columns = most_columns or len(columns)
        self.accepts = f"a Markdown table in the body, with {self.least_rows} to {self.most_rows} rows"

    def parse(self, text: str) -> Grid:
        header, *rows = split_cells(text)
        if not self.least_rows <= len(rows) <= self.most_rows:
            raise InputError(
                _(
                    "The table needs {least} to {most} rows, not {given}.",
                    least=self.least_rows,
                    most=self.most_rows,
                    given=len(rows),
                )
            )
        if not (least := len(self.columns)) <= len(header) <= self.most_columns:
            allowed = (
                _("{low} to {high}", low=least, high=self.most_columns)
                if least < self.most_columns
                else least
            )
            raise InputError(
                _("The table needs {allowed} columns, not {given}.", allowed=allowed, given=len(header))
            )
        try:
            headings = tuple(map(_HEADING.parse, header))
        except InputError as error:
            raise InputError(labelled(_("A column's heading"), str(error))) from None
        grid = Grid(headings, tuple(self._row(index, cells, headings) for index, cells in enumerate(rows)))
        self.check(grid)
        return grid

    def check(self, value: Grid) -> None:
        names = value.column(0)
        for row, name in enumerate(names):
            if name in names[:row]:
                raise InputError(_("Two rows are named {name}.", name=quoted(name)), row=row)

    def dump(self, value: Grid) -> str:
        rows = ([self._column(i).dump(cell) for i, cell in enumerate(row)] for row in value.rows)
        return join_cells([value.header, *rows])

    def locate(self, value: Grid, path: str) -> tuple[Field[Any], Any]:
        row, column = _address(value, path)
        if row is None:
            return _HEADING, value.header[column]
        return self._column(column), value.rows[row][column]

    def edit(self, value: Grid, path: str, text: str) -> Grid:
        field, cell = self.locate(value, path)
        cell = field.edit(cell, "", text)
        row, column = _address(value, path)
        if row is None:
            return Grid(_put(value.header, column, cell), value.rows)
        return Grid(value.header, _put(value.rows, row, _put(value.rows[row], column, cell)))

    def _column(self, index: int) -> Field[Any]:
        return self.columns[min(index, len(self.columns) - 1)]

    def _row(self, index: int, cells: list[str], header: tuple[str, ...]) -> tuple[Any, ...]:
        name, row = quoted(cells[0]), []
        if len(cells) != len(header):
            message = ngettext(
                "The row {name} has {given} cell, not {needed}.",
                "The row {name} has {given} cells, not {needed}.",
                len(cells),
                name=name,
                given=len(cells),
                needed=len(header),
            )
            raise InputError(message, row=index)
        for column, cell in enumerate(cells):
            try:
                row.append(self._column(column).parse(cell))
            except InputError as error:
                place = _("Row {row}, column {column}", row=name, column=quoted(header[column]))
                raise InputError(labelled(place, str(error)), row=index) from None
        return tuple(row)


def _address(grid: Grid, path: str) -> tuple[int | None, int]:
    match = re.fullmatch(r"(?:head|([0-9]{1,3}))\.([0-9]{1,3})", path)
    if not match or int(match[1] or 0) >= len(grid.rows) or int(match[2]) >= len(grid.header):
        raise InputError(_("The table has no such cell."))
    return (int(match[1]) if match[1] else None), int(match[2])


def _put(items: tuple[Any, ...], index: int, item: object) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])
