"""What a command prints while it works, and when it is done."""

import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from bayes_site.rendering.content import Content

Listener = Callable[[str], None]


@contextmanager
def listeners() -> Iterator[tuple[Listener, Listener]]:
    """One listener for slow steps, which a log keeps, and one for a status that only a terminal shows."""
    if not sys.stderr.isatty():
        yield (lambda step: print(step, file=sys.stderr)), (lambda status: None)
        return
    from rich.console import Console  # Slow to import, and of no use to a log.
    from rich.text import Text

    with Console(stderr=True).status("Building") as spinner:

        def show(text: str) -> None:
            spinner.update(Text(text))

        yield show, show


def sizes(files: Mapping[str, bytes], pages: Iterable[str]) -> str:
    def row(path: str) -> tuple[str, str, str]:
        return path, _kb(len(files[path])), _kb(len(zlib.compress(files[path])))

    with ThreadPoolExecutor() as pool:  # zlib lets other threads run.
        rows = list(pool.map(row, pages))
    rows = [("Page", "Size", "Gzipped"), *rows]
    rows.append((f"All {len(files)} files", _kb(sum(map(len, files.values()))), ""))
    width = max(len(name) for name, _, _ in rows)
    return "\n".join(f"{name:<{width}}  {size:>10}  {packed:>8}".rstrip() for name, size, packed in rows)


def counts(content: Content) -> str:
    site = content.site
    pages, labs = len(site.pages), sum(len(page.labs) for page in site.pages)
    others = ", ".join(f"{len(each.pages)} in {each.language}" for each in content.translations)
    translated = f" ({others})" * bool(others)
    return f"{pages} page{'s' * (pages != 1)}{translated} and {labs} lab{'s' * (labs != 1)}"


def _kb(size: int) -> str:
    return f"{size / 1000:,.1f} kB"
