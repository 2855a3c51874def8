"""Which files of a content folder are pages, and which are left out."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path

from bayes_site.errors import BuildError
from bayes_site.reading.addresses import reserved_file
from bayes_site.reading.sources import page_name

_CONFLICT = re.compile(
    r"\.sync-conflict-|conflicted copy|\((?:case )?conflict\b|[ _-]conflict-\d"
    r"|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d",
    re.IGNORECASE,
)
_COPY = re.compile(r"(.+?)(?: \(\d+\)|(?: -)? [Cc]opy(?: \(?\d+\)?)?|-(?:DESKTOP|LAPTOP)-[A-Z0-9-]+)")
OTHER_FORMATS = (".qmd", ".rmd", ".markdown", ".mdx")


def find_pages(folder: Path) -> dict[str, Path]:
    """The Markdown files directly in the folder, by page name."""
    if not folder.is_dir():
        raise BuildError(
            f"There is no folder {folder}. Name yours with --content, or start one with: bayes-site new DIR"
        )
    if "index" not in (pages := pages_in(folder)):
        raise BuildError(f"{folder} has no index.md, which is the front page. Add one.")
    return pages


def pages_in(folder: Path) -> dict[str, Path]:
    pages: dict[str, Path] = {}
    folded: dict[str, Path] = {}
    for path in folder.iterdir():
        if path.suffix.lower() == ".md" and not path.name.startswith((".", "~$")):
            name = page_name(path.name)
            if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
                raise BuildError(f"The name of {path} is not plain UTF-8 text. Rename it.")
            if file := reserved_file(name):
                raise BuildError(f"{path} would take the address of the site's own {file}. Rename it.")
            if (other := folded.setdefault(name.casefold(), path)) != path:
                raise BuildError(f"{other} and {path} would have the same address on some hosts. Rename one.")
            pages[name] = path
    return dict(sorted(pages.items()))


def why_private(name: str, names: Collection[str]) -> str:
    """The reason, if there is one in a page's name, for leaving it out."""
    if name.startswith("_"):
        return "its name starts with _"
    if name.casefold() == "readme":
        return "it is a README"
    if name.endswith(".excalidraw"):
        return "it is a drawing's source"
    if _CONFLICT.search(name):
        return "it is a conflicting copy"
    copy = _COPY.fullmatch(name)
    return f"it is a copy of {copy[1]}.md" if copy and copy[1] in names else ""


def not_pages(folder: Path, translations: Collection[str] = ()) -> dict[str, str]:
    """Files that their author may take for pages, and why they are none."""
    found = {
        path.name: "a page's name ends in .md"
        for path in folder.glob("[!.]*")
        if path.suffix.lower() in OTHER_FORMATS
    }
    for inner in (path for path in folder.glob("[!.]*/") if path.name not in ("node_modules", *translations)):
        if next(inner.glob("*.md"), None):
            why = "pages stand in the content folder itself"
            unless = ", unless site.toml lists the folder under translations"
            found[f"{inner.name}/*.md"] = why + unless * bool(re.fullmatch(r"[a-z]{2}(-\w+)*", inner.name))
    return found
