"""The files of a content folder, as text that knows where it came from."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

from bayes_core.errors import InputError
from bayes_site.errors import Problem, SourceError, quoted

MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class SourceFile:
    path: Path
    text: str

    def problem(self, line: int, message: str) -> Problem:
        excerpt = "".join(self.text.split("\n", line)[line - 1 : line]).strip()
        # What cannot be seen may be the very cause.
        chars = (c if c.isprintable() or c == "\t" else f"<U+{ord(c):04X}>" for c in excerpt[:200])
        return Problem(str(self.path), line, message, "".join(chars) + "…" * (len(excerpt) > 200))

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1


def read_source(path: Path) -> SourceFile:
    """Raises `SourceError`."""
    line, message = 1, "This file is not UTF-8. Save it as UTF-8."
    try:
        if path.stat().st_size > MAX_BYTES:
            message = "This file is over the limit of 1 MB. Split it."
        elif "\0" in (text := path.read_text(encoding="utf-8-sig")):
            line = SourceFile(path, text).line_at(text.index("\0"))
            message = "This line holds a NUL character, as UTF-16 does. Save it as UTF-8, with none."
        else:
            return SourceFile(path, text)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
    except OSError as error:
        message = f"This file cannot be read: {error.strerror}."
    raise SourceError([Problem(str(path), line, message)])


def page_name(text: str) -> str:
    """One spelling for a name, since macOS keeps an accent apart from its letter."""
    return unicodedata.normalize("NFC", text[:-3] if text.lower().endswith(".md") else text)


def local_file(folder: Path, name: str) -> Path:
    """A file that may be published: inside the content folder and not hidden. Raises `InputError`."""
    try:
        root = folder.resolve()
        for form in ("NFC", "NFD"):
            path = (root / unicodedata.normalize(form, name.replace("\\", "/").lstrip("/"))).resolve()
            if not path.is_relative_to(root):
                raise InputError(f"{quoted(name)} lies outside the content folder. Copy it in.")
            if any(part.startswith(".") for part in path.relative_to(root).parts):
                raise InputError(f"{quoted(name)} is hidden, so it is not published. Rename it.")
            if path.is_file():
                return path
    except InputError:
        raise
    except (OSError, ValueError):
        raise InputError(f"{quoted(name)} cannot be a file's name.") from None
    raise FileNotFoundError(name)
