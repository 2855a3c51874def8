"""`bayes-site collect`: a class's files in; a table and a page out. docs/class.md is its manual."""

from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from bayes_site.collecting import page, table
from bayes_site.collecting.course import Course
from bayes_site.collecting.files import LeftOut, Unusable, find_files
from bayes_site.collecting.marking import Result, remark
from bayes_site.collecting.students import Roll, take_roll
from bayes_site.collecting.workbook import Workbook, read_workbook
from bayes_site.errors import BuildError
from bayes_site.rendering.content import Content

_OUTPUTS = {"results.csv": table.START, "index.html": page.START}
"""How each starts, by which a later run knows it."""


class Collected(NamedTuple):
    roll: Roll
    results: list[Result]
    left_out: list[LeftOut]


def check_paths(source: Path, out: Path) -> None:
    if not source.exists():
        raise BuildError(f"There is no folder or zip {source}.")
    if out.exists() and not out.is_dir():
        raise BuildError(f"{out} is a file. Choose a folder with --out.")
    for name in _OUTPUTS:
        if (out / name).exists() and not _is_ours(out / name):
            raise BuildError(
                f"{out / name} was not written by collect, or has been saved by another program since. "
                "Nothing was touched. Move it, or choose another folder with --out."
            )


def collect(source: Path, out: Path, content: Content | None) -> Collected:
    workbooks, left_out = _read(source)
    if not workbooks:
        causes = (f"{printable(file.path)}: {file.cause}" for file in left_out)
        raise BuildError("\n".join([*causes, f"There is no workbook in {source}. Nothing was written."]))
    course = Course(content)
    title = Counter(work.site for work in workbooks).most_common(1)[0][0]
    strangers = _of_other_sites(workbooks, title, course)
    roll = take_roll(work for work in workbooks if work.path not in strangers)
    left_out += (LeftOut(path, "It is a workbook from another site.") for path in sorted(strangers))
    left_out += roll.repeats
    results = remark(roll.students, course)
    with content.code.running() if content else nullcontext():
        files = {
            "results.csv": table.table(roll.students, results, course),
            "index.html": page.page(title, roll, results, left_out, typefaces=bool(content)),
        }
    out.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (out / name).write_bytes(data)
    return Collected(roll, results, left_out)


def printable(text: str) -> str:
    """A student's file name must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _read(source: Path) -> tuple[list[Workbook], list[LeftOut]]:
    workbooks, left_out = [], []
    for file in find_files(source):
        if isinstance(file, LeftOut):
            if not (file.path.endswith("results.csv") and _is_ours(source / file.path)):
                left_out.append(file)
        elif not file.data.startswith(page.START):
            try:
                workbooks.append(read_workbook(file))
            except Unusable as error:
                left_out.append(LeftOut(file.path, str(error)))
    return workbooks, left_out


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        # An empty file is what a full disk leaves.
        return file.read(len(start := _OUTPUTS.get(path.name, table.START))) in (start, b"")


def _of_other_sites(workbooks: list[Workbook], title: str, course: Course) -> set[str]:
    """A site may have been renamed, so another title is not enough: it must share no lab either."""
    places = [{course.locate(x.source).place for x in work.answers} for work in workbooks]
    books = list(zip(workbooks, places, strict=True))
    known = set(course.labs).union(*(used for work, used in books if work.site == title))
    return {
        work.path for work, used in books if work.site not in (title, *course.titles) and not used & known
    }
