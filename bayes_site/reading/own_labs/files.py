"""The Python files of a site's `labs/` folder."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from bayes_site.errors import Problem, SourceError
from bayes_site.reading.sources import SourceFile, read_source


class LabFile(NamedTuple):
    name: str
    """Its kind; or a helper's name, which starts with `_`."""
    source: SourceFile
    unreadable: tuple[Problem, ...] = ()

    @property
    def module(self) -> str:
        return self.name.replace("-", "_")

    @property
    def is_helper(self) -> bool:
        return self.name.startswith("_")

    @property
    def label(self) -> str:
        """Its name in a traceback. That is published, so it says nothing of the author's disk."""
        return f"labs/{self.source.path.name}"


def read_lab_files(folder: Path, problems: list[Problem]) -> tuple[LabFile, ...]:
    files: dict[str, LabFile] = {}
    for path in sorted(folder.glob("labs/*")):
        if path.suffix.lower() != ".py" or path.name.startswith((".", "~$")) or path.is_dir():
            continue
        name = unicodedata.normalize("NFC", path.stem)
        try:
            file = LabFile(name, read_source(path))
        except SourceError as error:
            file = LabFile(name, SourceFile(path, ""), tuple(error.problems))
        if name == "__init__":
            if not file.source.text.strip():
                continue
            why = "This file is never run. Move what the labs share to a helper, such as _shared.py."
        elif not re.fullmatch(r"\w[\w-]*", name):
            why = (
                "A lab's file is named with letters, digits, hyphens and underscores. "
                "Rename this one, or move it to a subfolder if it is a draft or a copy."
            )
        elif (other := files.setdefault(file.module, file)) is not file:
            why = f"Python cannot tell this file from {other.source.path.name}. Rename one."
        else:
            continue
        problems.append(Problem(str(path), 1, why))
    return tuple(files.values())
