"""Every message that a reader can see: `python -m bayes_site.messages > site_template/messages.pot`."""

import ast
import io
import re
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import jinja2
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from jinja2.ext import extract_from_ast

import bayes_core
from bayes_site.assets import TEMPLATE
from bayes_site.assets.messages import Message, find_messages
from bayes_site.reading.cldr import ENTRIES

FUNCTIONS = ("_", "N_", "ngettext", "pgettext")

# Babel's own header would hold today's date.
_HEADER = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
_NOTE = "# Translators:"
_FROM_CLDR = (
    "Leave this empty, unless numbers are to be written otherwise than CLDR has them for the language."
)
_SOURCES = {
    Path(bayes_core.__file__).parent: ["**/*.py"],
    Path(__file__).parent: [
        "reading/scenario_options.py",
        "reading/forms.py",
        "reading/markdown/boxes.py",
        "rendering/**/*.py",
    ],
    TEMPLATE: ["templates/**/*.html", "js/**/*.js", "css/*.css"],
}


def extract() -> Catalog:
    catalogue = Catalog(charset="utf-8")
    for folder, patterns in _SOURCES.items():
        paths = (path for pattern in patterns for path in folder.glob(pattern))
        for name in sorted(path.relative_to(folder.parent).as_posix() for path in paths):
            add_messages(catalogue, name, (folder.parent / name).read_text("utf-8"))
    return catalogue


def add_messages(catalogue: Catalog, name: str, source: str) -> None:
    notes = _notes(source) if name.endswith(".py") and _NOTE in source else {}
    for text, plural, context, _ in messages_in(name, source):
        note = _FROM_CLDR if (context, text) in ENTRIES else notes.get(text)
        catalogue.add(
            (text, plural) if plural else text,
            locations=[(name, 0)],
            context=context or None,
            auto_comments=[note] if note else [],
        )


def messages_in(name: str, source: str) -> Iterator[Message]:
    """From syntax trees: Babel's own reader misses calls in f-strings, and some among another's values."""
    if name.endswith(".py"):
        calls = _python_calls(source)
    elif name.endswith(".html"):
        calls = (call[1:] for call in extract_from_ast(jinja2.Environment().parse(source), FUNCTIONS))
    else:
        yield from find_messages(name, source)
        return
    for function, arguments in calls:
        texts = [arguments] if isinstance(arguments, str) else arguments or ()
        literals = [str(text) for text in takewhile(lambda text: isinstance(text, str), texts)]
        if len(literals) >= (2 if function.endswith("gettext") else 1):
            yield Message.of_call(function, *literals[:2])


def _python_calls(source: str) -> Iterator[tuple[str, str | tuple[object, ...] | None]]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if function in FUNCTIONS:
            yield function, tuple(x.value if isinstance(x, ast.Constant) else None for x in call.args)


def _notes(source: str) -> dict[object, str]:
    """A comment that starts “Translators:” is about the message on the next line of code."""
    found = re.finditer(rf"(?m)^ *{_NOTE}(.*\n(?: *#.*\n)*)", source)
    notes = {source.count("\n", 0, x.end()) + 1: " ".join(re.sub(r"\n *#", "", x[1]).split()) for x in found}
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return {
        text.value: notes[call.lineno]
        for call in calls
        if call.lineno in notes and getattr(call.func, "id", None) in FUNCTIONS
        for text in call.args[getattr(call.func, "id", None) == "pgettext" :][:1]
        if isinstance(text, ast.Constant)
    }


def template() -> bytes:
    write_po(file := io.BytesIO(), extract(), width=0, omit_header=True, include_lineno=False)
    return _HEADER + file.getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(template())
