"""Every message that a reader can see: `python -m bayes_site.messages > site_template/messages.pot`."""

import sys
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import bayes_core
from bayes_site.assets import TEMPLATE

_SOURCES = {
    Path(bayes_core.__file__).parent: [("**.py", "python")],
    Path(__file__).parent: [("rendering/**.py", "python")],
    TEMPLATE: [("templates/**.html", "jinja2.ext:babel_extract"), ("js/**.js", "javascript")],
}
_OPTIONS: dict[str, dict[str, Any]] = {
    "js/**.js": {"parse_template_string": True},
    "templates/**.html": {"silent": "false"},
}


def extract() -> Catalog:
    catalogue = Catalog(charset="utf-8")
    for folder, methods in _SOURCES.items():
        for file, _, message, comments, context in extract_from_dir(
            folder, methods, _OPTIONS, comment_tags=["Translators:"], strip_comment_tags=True
        ):
            place = Path(folder.name, file).as_posix()
            catalogue.add(message, locations=[(place, 0)], auto_comments=comments, context=context)
    return catalogue


if __name__ == "__main__":
    write_po(sys.stdout.buffer, extract(), width=0, omit_header=True, include_lineno=False)
