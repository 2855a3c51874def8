"""A new site's first files."""

from pathlib import Path

from bayes_site.assets import TEMPLATE
from bayes_site.errors import BuildError


def start_site(folder: Path) -> None:
    content = folder / "content"
    if content.exists() and any(content.iterdir()):
        raise BuildError(f"{content} already holds files. Nothing was touched. Choose another folder.")
    content.mkdir(parents=True, exist_ok=True)
    for path in (TEMPLATE / "starter").iterdir():
        (content / path.name).write_bytes(path.read_bytes())
