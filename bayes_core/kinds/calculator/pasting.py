"""Cells copied from a spreadsheet. Each is put in its box as if it were typed there, and is checked so."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import zip_longest
from typing import TypeVar

from bayes_core.bases.hypotheses.fields import MOST_HYPOTHESES, MOST_READINGS
from bayes_core.errors import InputError
from bayes_core.kinds.calculator import labels
from bayes_core.kinds.calculator.sheets.fields import MOST_RATIOS, SheetState
from bayes_core.labs.boxes import PROPORTIONS, Boxes, Draft, bare
from bayes_core.labs.table_field import Grid
from bayes_core.messages import _
from bayes_core.parsing import parse_count, parse_number
from bayes_core.parsing.typed import typed

Rows = list[list[str]]
Lab = TypeVar("Lab", bound=SheetState)

_MOST_LINES, _LONGEST_LINE = 40, 1000
_LEFT_OVER, _IN_DOUBT = "\t…", "\t…?"


class _Unfit(Exception):
    """The cells cannot be laid out. `ending` marks what is left in the box."""

    def __init__(self, ending: str = _LEFT_OVER) -> None:
        self.ending = ending


def pasted(lab: Lab, control: str, text: str) -> Lab:
    """What cannot be laid out stays in the box, cut short. `refusal` then says what would do."""
    ending = _LEFT_OVER
    try:
        lines = text.rstrip().split("\n", _MOST_LINES)
        if len(lines) <= _MOST_LINES and max(map(len, lines)) <= _LONGEST_LINE and (rows := _cells(lines)):
            if lab.form == "study":
                return _in_study(lab, rows)
            if lab.form == "ratios":
                return _in_ratios(lab, control, rows)
            if lab.form == "test" and (rates := _named(rows, labels.test_boxes())):
                return _typed(lab, rates)
            if lab.form != "events":
                return _in_table(lab, control, rows)
    except _Unfit as unfit:
        ending = unfit.ending
    except InputError:
        pass
    return _typed(lab, {control: " ".join(text[:20].split()) + ending})


def is_left_over(text: str) -> bool:
    return text.endswith((_LEFT_OVER, _IN_DOUBT))


def refusal(form: str, text: str) -> InputError:
    if text.endswith(_IN_DOUBT):
        why = _(
            "Is the first column of counts each group’s size, or one of its results? Head it “Size”, or "
            "add a column of totals, and paste again."
        )
        return InputError(why)
    if form == "study":
        return InputError(_("Paste two rows of two counts: the positives, and then the negatives."))
    if form == "ratios":
        return InputError(_("Paste one row or column of up to {most} ratios.", most=MOST_RATIOS))
    if form == "events":
        return InputError(_("Paste one number at a time here."))
    why = _(
        "Paste 2 to {rows} rows, each with a name, a prior or a size, and then up to {readings} readings.",
        rows=MOST_HYPOTHESES,
        readings=MOST_READINGS,
    )
    return InputError(why)


def _cells(lines: list[str]) -> Rows:
    """With no empty row or column. Markdown and CSV are taken too."""
    lines = [line for line in lines if not re.fullmatch(r"[-|:\s]*", line)]
    marks = "|;" + "," * all(re.search(r"[^\W\d]", line) for line in lines)
    mark = (
        "\t" if "\t" in "".join(lines) else next((x for x in marks if all(x in line for line in lines)), "\t")
    )
    outside_quotes = re.compile(f'[{mark}](?=(?:[^"]*"[^"]*")*[^"]*$)' if mark == "," else f"[{mark}]")
    rows = [[cell.strip().strip('"') for cell in outside_quotes.split(line)] for line in lines]
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    return [list(row) for row in zip(*columns, strict=True)]


def _number(cell: str) -> Fraction | None:
    with suppress(InputError):
        return parse_number(typed(cell), counting=True).value
    return None


def _is_words(cell: str) -> bool:
    """A number with a slip in it is still meant as a number."""
    return not re.match(r"[-−(]*[.,]?\d[^a-z]*$", typed(cell), re.IGNORECASE) and _number(cell) is None


def _is_sum(lines: Rows) -> bool:
    """Whether the last line is the total of the others."""
    columns = ([_number(cell) or 0 for cell in column] for column in zip(*lines, strict=False))
    return all(sum(parts) == total for *parts, total in columns)


def _typed(lab: Lab, texts: Mapping[str, str]) -> Lab:
    return lab.with_drafts({**lab.drafts, **{control: Draft(text) for control, text in texts.items()}})


def _named(rows: Rows, boxes: Mapping[str, str]) -> dict[str, str]:
    """By control, if the cells are a list of those boxes' names and numbers, either way round."""
    for pairs in (rows, _turned(rows)):
        if all(len(pair) == 2 and pair[0].lower() in boxes for pair in pairs):
            return {boxes[name.lower()]: text for name, text in pairs}
    return {}


def _turned(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def _in_ratios(lab: Lab, control: str, rows: Rows) -> Lab:
    numbers = [cell for row in rows for cell in row if not _is_words(cell)]
    name, _dot, place = control.partition(".")
    first = int(place) if name == "ratios" and place in map(str, range(len(lab.ratios))) else 0
    if not 0 < len(numbers) <= MOST_RATIOS - first or 1 < len(rows) < len(numbers):
        raise _Unfit
    added = [Fraction(1)] * (first + len(numbers) - len(lab.ratios))
    texts = {f"ratios.{index}": text for index, text in enumerate(numbers, first)}
    return _typed(lab.replace(ratios=(*lab.ratios, *added)), texts)


def _in_study(lab: Lab, rows: Rows) -> Lab:
    if named := _named(rows, labels.study_boxes()):
        return _typed(lab, named)
    counts = [line for row in rows if (line := [cell for cell in row if not _is_words(cell)])]
    if not _are_two(counts) or len({*map(len, counts)}) > 1 or not _are_two(columns := _turned(counts)):
        raise _Unfit
    # Papers put the test's results either way round, and some put the negatives first.
    header = [cell for row in rows if all(map(_is_words, row)) for cell in row if cell][-len(columns) :]
    side = [row[0] for row in rows if _is_words(row[0]) and not all(map(_is_words, row))]
    if header and labels.like_a_test(header) > labels.like_a_test(side):
        counts, header, side = columns, side, header
    order = [(1, 0) if names and labels.is_negative(names[0]) else (0, 1) for names in (side, header)]
    cells = (counts[row][column] for row in order[0] for column in order[1])
    return _typed(lab, {f"study.{place}": text for place, text in enumerate(cells)})


def _are_two(lines: Rows) -> bool:
    """Two lines, and perhaps their total."""
    return len(lines) == 2 or (len(lines) == 3 and _is_sum(lines))


def _are_priors(cells: list[str]) -> bool:
    return sum(_number(cell) or 0 for cell in cells) in (1, 100) and not any(map(_is_words, cells))


def _upright(rows: Rows) -> Rows:
    """A table with a column for each possibility has its priors along a row."""
    across = (
        len(rows) > 2 and len(rows[0]) > 2 and all(map(_is_words, rows[0][1:])) and _are_priors(rows[1][1:])
    )
    columns = _turned(rows)
    counted = not any(re.search("[.%/]", typed(cell)) for cell in rows[-1][1:])
    return columns if across and not counted and not _are_priors(columns[1][1:]) else rows


def _is_worked(rows: Rows) -> bool:
    """Whether the fourth column is a Bayes table's joint, which is no further reading."""
    lines = [[_number(cell) or Fraction(0) for cell in row[1:4]] for row in rows]
    if len(lines[0]) < 3 or not any(joint for _prior, _rate, joint in lines):
        return False
    return all(abs(prior * rate - joint) <= joint / 100 for prior, rate, joint in lines)


def _in_order(header: list[str], rows: Rows) -> tuple[list[str], Rows]:
    """Name, prior and readings, without the columns that a worked table has after those."""
    worked = (n for n, name in enumerate(header) if n > 2 and labels.is_worked_out(name))
    order = list(range(3 if _is_worked(rows) else next(worked, len(rows[0]))))
    columns = _turned(rows)
    priors = [n for n in order[1:] if _are_priors(columns[n])]
    rates = all((_number(cell) or 0) < 1 for cell in columns[1])
    if header and rates and len(priors) == 1 and not labels.is_prior(header[1]):
        order.insert(1, order.pop(priors[0]))
    return header and [header[n] for n in order], [[row[n] for n in order] for row in rows]


def _in_table(lab: Lab, control: str, rows: Rows) -> Lab:
    if len(rows) > 2 and len(rows[0]) > 2 and not any(rows[0][1:]):  # A title.
        rows = rows[1:]
    rows = _upright(rows)
    worded = [all(map(_is_words, row[1:] or row)) for row in rows[:2]]
    header = rows.pop(0) if worded == [True, False] else []
    rows = [row for row in rows if not labels.is_total(row[0])]
    if len(rows) > 2 and labels.is_all(rows[-1][0]) and _is_sum([row[1:] for row in rows]):
        rows.pop()
    if not rows:
        raise _Unfit
    cell = re.fullmatch(r"(table|cohort)\.([0-9]{1,2})\.([0-9])", control)
    top, left = (int(cell[2]), int(cell[3]) + (cell[1] == "cohort")) if cell else (0, 0)
    if any(_is_words(row[0]) for row in rows) or (header and len(header) > 2):
        left = 0
    elif not left and len(rows[0]) < 3:
        left = 1
    if not left and len(rows[0]) > 2:
        return _whole_table(lab, header, rows)
    if lab.form == "test" and left:
        raise _Unfit
    if lab.form == "test" and len(rows[0]) + len(rows) > 3:  # More than its two names.
        lab = lab.replace(form="rates")
    return _block(lab, rows, top, left)


def _block(lab: Lab, rows: Rows, top: int, left: int) -> Lab:
    """From the box that it was pasted in, as a spreadsheet would. The grid grows to hold it."""
    more_rows, more_readings = top + len(rows) - len(lab.names), left + len(rows[0]) - 2 - len(lab.events)
    if len(lab.names) + more_rows > MOST_HYPOTHESES or len(lab.events) + more_readings > MOST_READINGS:
        raise _Unfit
    for action in ["add"] * more_rows + ["add-reading"] * more_readings:
        lab = lab.step(action)
    texts = {}
    for row, line in enumerate(rows, top):
        for column, text in enumerate(line, left):
            counted = column and lab.form == "counts"
            texts[f"cohort.{row}.{column - 1}" if counted else f"table.{row}.{column}"] = text
    return _typed(lab, texts)


def _whole_table(lab: Lab, header: list[str], rows: Rows) -> Lab:
    """It takes the place of the problem."""
    numbers = [[_number(cell) for cell in row[1:]] for row in rows]
    whole = all(x is None or x.denominator == 1 for line in numbers for x in line)
    signed = any(re.search("[%/]", typed(cell)) for row in rows for cell in row[1:])
    first = sum((line[0] for line in numbers if line[0]), Fraction(0))
    counting = (
        whole
        and not signed
        and (lab.form == "counts" or abs(first - 100) > 1 or any(map(labels.is_total, header)))
    )
    if counting:
        header, rows = _with_sizes(header, rows, [[x or Fraction(0) for x in line] for line in numbers])
    else:
        header, rows = _in_order(header, rows)
        first = sum((_number(row[1]) or Fraction(0) for row in rows), Fraction(0))
    readings = len(rows[0]) - 2
    if not 2 <= len(rows) <= MOST_HYPOTHESES or readings > MOST_READINGS:
        raise _Unfit
    events = [_("Reading {number}", number=n + 1) for n in range(readings)]
    blank = ((str(n + 1), Fraction(1, len(rows)), *[Fraction(0)] * readings) for n in range(len(rows)))
    fresh = {
        name: lab.fields[name].initial() for name in ("seen", "repeats", "dependent", "sizes", "reading")
    }
    table = Grid((*lab.table.header[:2], *events), tuple(blank))
    lab = lab.replace(form="counts" if counting else "rates", table=table, ask="1", cohort=len(rows), **fresh)
    # Priors of 0.5, 0.3 and 0.2 leave no doubt that a bare number is a proportion.
    proportions = (
        not counting
        and abs(first - 1) < Fraction(1, 10)
        and all(bare(x) <= 1 for row in rows for x in row[1:])
    )
    lab = lab.with_boxes(Boxes(unit=PROPORTIONS * (proportions and any(bare(row[1]) for row in rows))))
    if counting:
        # Cell by cell, each count would be worked out again for every other. Only a bad one needs that.
        with suppress(InputError):
            counts = [[parse_count(typed(cell)) for cell in row[1:]] for row in rows]
            if all(line[0] == max(line) for line in counts):
                lab, rows = lab.with_counts(counts, equal=False), [row[:1] for row in rows]
    names = {f"table.head.{column}": text for column, text in enumerate(header) if column > 1 and text}
    return _typed(_block(lab, rows, 0, 0), names)


def _with_sizes(header: list[str], rows: Rows, numbers: list[list[Fraction]]) -> tuple[list[str], Rows]:
    """A cross-table has a column for each result, and perhaps their total. The grid needs the size first."""
    width = len(numbers[0])
    total = next((i for i in (0, width - 1) if width > 2 and all(2 * x[i] == sum(x) for x in numbers)), None)
    if total is None and header and labels.is_total(header[-1]):
        total = width - 1
    opposed = width == 2 and any(map(labels.is_negative, header[1:]))
    if total is None and not opposed and all(line[0] == max(line) for line in numbers):
        if header and not labels.is_size(header[1]):
            raise _Unfit(_IN_DOUBT)  # As with Survived and Died, where more survived in every row.
        return header, rows
    sizes = [sum(line) if total is None else line[total] for line in numbers]
    results = [column + 1 for column in range(width) if column != total]
    if len(results) == 2:  # One is all that the other is not.
        results = [results[bool(header) and labels.is_negative(header[results[0]])]]
    lines = [[row[0], str(size), *(row[i] for i in results)] for row, size in zip(rows, sizes, strict=True)]
    return header and ["", "", *(header[i] for i in results)], lines
