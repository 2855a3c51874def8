"""One `.po` file: its translations, checked."""

import gettext
import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from bayes_core import grammar
from bayes_core.messages import PLACEHOLDER
from bayes_site.cache import digest, memo
from bayes_site.errors import Problem, SourceError, quoted
from bayes_site.reading import cldr
from bayes_site.reading.sources import SourceFile

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

# Babel takes the first and the last character of any text for its quotes.
_LINE = re.compile(r'(#.*|(msg(ctxt|id|id_plural|str|str\[[0-9]+\]) )?"([^"\\]|\\.)*")?')
_UNREADABLE = "This line of the catalogue cannot be read."


class Entry(NamedTuple):
    plural: str
    texts: list[str]
    line: int


class Layer(NamedTuple):
    rule: str
    forms: int
    entries: dict[cldr.Key, Entry]
    """Without the empty and the fuzzy ones."""

    @property
    def plural(self) -> str:
        """As a header has it."""
        return f"nplurals={self.forms}; plural={self.rule};"


def read_layer(source: SourceFile, language: str, plural: str) -> Layer:
    """Raises `SourceError`."""
    key = digest(code_digest(), language, plural, source.text)
    rule, forms, entries = json.loads(memo("po", key, lambda: _checked(source, language, plural)))
    return Layer(rule, forms, {(context, text): Entry(*rest) for context, text, *rest in entries})


@cache
def code_digest() -> str:
    """Of all that turns a `.po` file into a catalogue."""
    here = Path(__file__)
    babel: Any = find_spec("babel")  # Its first file has its version, and importing that is slow.
    paths = (here, here.with_name("catalogue.py"), here.with_name("cldr.py"), Path(grammar.__file__))
    return digest(*(path.read_bytes() for path in (Path(babel.origin), *paths)))


def base_of(language: str) -> str:
    return language.partition("-")[0].lower()


def key_of(message: "Message") -> cldr.Key:
    return message.context or "", forms_of(message.id)[0]


def _checked(source: SourceFile, language: str, plural: str) -> bytes:
    catalogue = parsed(source, language, plural)
    # Left in, an empty plural would give English words by this language's rule.
    messages = [x for x in catalogue if x.id and not x.fuzzy and any(forms_of(x.string))]
    problems = list(_plural_problems(source, catalogue))
    problems += (source.problem(x.lineno or 1, why) for x in messages for why in _faults(x))
    if problems:
        raise SourceError(problems)
    entries = [(*key_of(x), "".join(forms_of(x.id)[1:]), forms_of(x.string), x.lineno or 1) for x in messages]
    return json.dumps([catalogue.plural_expr, catalogue.num_plurals, entries]).encode()


def parsed(source: SourceFile, language: str, plural: str = "") -> "Catalog":
    """Without a Plural-Forms header, it has `plural` for one, or else the language's rule."""
    from babel.messages.catalog import Catalog
    from babel.messages.pofile import PoFileError, PoFileParser

    lines = [line.strip() for line in source.text.split("\n")]
    if bad := [number for number, line in enumerate(lines, 1) if not _LINE.fullmatch(line)]:
        raise SourceError(source.problem(number, _UNREADABLE) for number in bad)
    catalogue = Catalog(base_of(language))
    catalogue.mime_headers = [("Plural-Forms", plural)] * bool(plural)
    try:
        PoFileParser(catalogue, abort_invalid=True).parse(lines)
        return catalogue
    except PoFileError as error:
        why = f"{_UNREADABLE} Babel says: {error}".rpartition(" on ")[0]
        raise SourceError([source.problem(error.lineno + 1, f"{why}.")]) from None
    except (ValueError, LookupError) as error:
        why = f"The header's dates, Language or Plural-Forms cannot be read: {error}."
        raise SourceError([source.problem(_header_line(source), why)]) from None


def _plural_problems(source: SourceFile, catalogue: "Catalog") -> Iterator[Problem]:
    try:
        chosen = set(map(gettext.c2py(catalogue.plural_expr), (*range(200), 10**6)))
    except (ValueError, ArithmeticError):
        chosen = {-1}
    if not chosen <= set(range(catalogue.num_plurals)):
        why = "Plural-Forms must give each number a form below nplurals. Mend it, or remove the line."
        yield source.problem(_header_line(source), why)


def _header_line(source: SourceFile) -> int:
    return source.line_at(max(source.text.find("Plural-Forms"), 0))


def _faults(message: "Message") -> Iterator[str]:
    known = sorted({*PLACEHOLDER.findall(" ".join(forms_of(message.id)))})
    translations = forms_of(message.string)
    if not all(translations):
        yield f"This message needs a translation for each of its {len(translations)} forms, or for none."
    for text in filter(None, translations):
        yield from cldr.faults(key_of(message), text)
        plain = grammar.plain_placeholders(text)
        rest = PLACEHOLDER.sub("", plain)
        strange = "{" in rest or "}" in rest or not {*PLACEHOLDER.findall(plain)} <= {*known}
        # One form of a plural may spell its count out.
        lacking = not message.pluralizable and any(f"{{{name}}}" not in plain for name in known)
        if lacking or strange:
            names = ", ".join(f"{{{name}}}" for name in known) or "none"
            yield f"The translation {quoted(text)} needs these placeholders: {names}."


def forms_of(text: str | Sequence[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())
