"""Images, downloads and stylesheets from the content folder, published under hashed names."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from bayes_core.errors import InputError
from bayes_site import assets
from bayes_site.errors import Problem, quoted, unknown
from bayes_site.reading.folder import OTHER_FORMATS
from bayes_site.reading.sources import local_file, read_source

REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg")
_CSS_ADDRESS = re.compile(
    r"""/\*.*?\*/|(?:url\(\s*|@import\s*(?=["']))(?:"([^"]*)"|'([^']*)'|([^\s)]*))""", re.DOTALL | re.I
)


class Attachments:
    """Each method returns an address from the site's root, or raises `InputError`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}
        self._stamps: dict[Path, tuple[int, int] | None] = {}

    def are_current(self) -> bool:
        return all(stamp(path) == before for path, before in self._stamps.items())

    def file(self, name: str) -> str:
        if (path := self._find(name)).suffix.lower() == ".md":  # It may hold comments, or be a draft.
            raise InputError(
                f"{quoted(name)} is a page's source, which is never published. Link to the page."
            )
        if path.suffix.lower() in OTHER_FORMATS and path.parent.name != "downloads":
            raise InputError(
                f"{quoted(name)} is left out. To make it a page, end its name in .md. To offer it as it is, "
                "comments and all, move it to a folder named downloads."
            )
        try:
            return self._publish(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(f"{quoted(name)} cannot be read: {error.strerror}.") from None

    def image(self, name: str) -> tuple[str, int, int]:
        """The address, the width and the height."""
        address, path = self.file(name), self._find(name)
        width, height = _size(path) if path.suffix.lower() in _IMAGES else (0, 0)
        if width <= 0 or height <= 0:
            raise InputError(f"{quoted(name)} is not a picture with a size. Use PNG, JPEG, WebP, GIF or SVG.")
        return address, width, height

    def stylesheet(self, name: str, problems: list[Problem]) -> str:
        """The files that it names with `url()` are published beside it."""
        source = read_source(path := self._find(name))

        def relink(found: re.Match[str]) -> str:
            address = found[1] or found[2] or found[3]
            if not address or address.startswith(("data:", "#")):
                return found[0]
            try:
                if REMOTE.match(address):
                    raise InputError(
                        "Pages load nothing from other sites. Copy this into the content folder."
                    )
                if address.endswith(".css"):
                    raise InputError("List this stylesheet under css in site.toml, and remove this line.")
                target, mark, fragment = address.partition("#")
                folder = path.parent.relative_to(self.folder.resolve())
                published = self.file(str(folder / unquote(target.partition("?")[0])))
                return found[0].replace(address, published.rpartition("/")[2] + mark + fragment)
            except InputError as error:
                problems.append(source.problem(source.line_at(found.start()), str(error)))
                return found[0]

        return self._publish(path.name, _CSS_ADDRESS.sub(relink, source.text).encode())

    def _find(self, name: str) -> Path:
        try:
            path = local_file(self.folder, name)
        except FileNotFoundError:
            found = (path for depth in ("[!.]*.*", "[!.]*/[!.]*.*") for path in self.folder.glob(depth))
            known = (path.relative_to(self.folder).as_posix() for path in found if path.suffix != ".md")
            raise InputError(unknown("file", name, known)) from None
        self._stamps[path] = stamp(path)
        return path

    def _publish(self, name: str, data: bytes) -> str:
        path = assets.hashed(re.sub(r"[^\w.]+", "-", name), data)
        self.files[path] = data
        return quote(path)


def stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _size(path: Path) -> tuple[int, int]:
    import imagesize  # Slow to import, and many sites have no picture.

    try:
        width, height = imagesize.get(path)
    except ValueError:
        width = height = 0
    # Drawing programs often give an SVG only a viewBox.
    box = rb"""<svg[^>]*?viewBox=["']\s*\S+?[\s,]+\S+?[\s,]+(\d*\.?\d+)[\s,]+(\d*\.?\d+)"""
    if min(width, height) <= 0 and (found := re.search(box, path.read_bytes())):
        return round(float(found[1])), round(float(found[2]))
    return round(width), round(height)
