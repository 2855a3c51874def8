"""A site's own catalogue, `locale/LANGUAGE.po`, which gives the product's messages in its language."""

import gettext
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from bayes_core.errors import quoted
from bayes_core.grammar import plain_placeholders
from bayes_core.messages import PLACEHOLDER
from bayes_site.errors import Problem, SourceError
from bayes_site.reading.sources import SourceFile, read_source

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

# Babel takes the first and the last character of any text for its quotes.
_LINE = re.compile(r'(#.*|(msg(ctxt|id|id_plural|str|str\[[0-9]+\]) )?"([^"\\]|\\.)*")?')
_UNREADABLE = "This line of the catalogue cannot be read."


def read_catalogue(folder: Path, language: str, problems: list[Problem]) -> bytes:
    """Compiled; or empty, if the site has none. For pt-BR, `pt.po` will do."""
    names = (language, language.replace("-", "_"), language.partition("-")[0])
    for path in (folder / "locale" / f"{name}.po" for name in names):
        try:
            if path.is_file():
                return _compiled(read_source(path), names[-1])
        except SourceError as error:
            problems += error.problems
    return b""


@lru_cache(maxsize=1)
def _compiled(source: SourceFile, language: str) -> bytes:
    # Babel is slow to import, and an English site has no use for it.
    from babel.messages.mofile import write_mo

    catalogue = _parsed(source, language)
    problems = list(_plural_problems(source, catalogue))
    for message in [message for message in catalogue if message.id]:
        if message.fuzzy or not any(_forms(message.string)):
            # Left in, an empty plural would give English words by this language's rule.
            catalogue.delete(message.id, message.context)
        else:
            problems += (source.problem(message.lineno or 1, why) for why in _faults(message))
    if problems:
        raise SourceError(problems)
    # Where the header has no date, Babel writes the time, and the same source would give other bytes.
    catalogue.creation_date = catalogue.revision_date = datetime.fromtimestamp(0, UTC)
    catalogue.charset, buffer = "utf-8", io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def _parsed(source: SourceFile, language: str) -> "Catalog":
    """Without a Plural-Forms header, it has the language's rule."""
    from babel.messages.pofile import PoFileError, read_po

    lines = [line.strip() for line in source.text.split("\n")]
    if bad := [number for number, line in enumerate(lines, 1) if not _LINE.fullmatch(line)]:
        raise SourceError(source.problem(number, _UNREADABLE) for number in bad)
    try:
        return read_po(lines, locale=language, abort_invalid=True)
    except PoFileError as error:
        why = f"{_UNREADABLE} Babel says: {error}".rpartition(" on ")[0]
        raise SourceError([source.problem(error.lineno + 1, f"{why}.")]) from None
    except (ValueError, LookupError) as error:
        why = f"The header's dates, Language or Plural-Forms cannot be read: {error}."
        raise SourceError([source.problem(_header_line(source), why)]) from None


def _plural_problems(source: SourceFile, catalogue: "Catalog") -> Iterator[Problem]:
    try:
        chosen = set(map(gettext.c2py(catalogue.plural_expr), range(200)))
    except (ValueError, ArithmeticError):
        chosen = {-1}
    if not chosen <= set(range(catalogue.num_plurals)):
        why = "Plural-Forms must give each number a form below nplurals. Mend it, or remove the line."
        yield source.problem(_header_line(source), why)


def _header_line(source: SourceFile) -> int:
    return source.line_at(max(source.text.find("Plural-Forms"), 0))


def _faults(message: "Message") -> Iterator[str]:
    known = sorted({*PLACEHOLDER.findall(" ".join(_forms(message.id)))})
    translations = _forms(message.string)
    if not all(translations):
        yield f"This message needs a translation for each of its {len(translations)} forms, or for none."
    for text in filter(None, translations):
        plain = plain_placeholders(text)
        rest = PLACEHOLDER.sub("", plain)
        strange = "{" in rest or "}" in rest or not {*PLACEHOLDER.findall(plain)} <= {*known}
        # One form of a plural may spell its count out.
        lacking = not message.pluralizable and any(f"{{{name}}}" not in plain for name in known)
        if lacking or strange:
            names = ", ".join(f"{{{name}}}" for name in known) or "none"
            yield f"The translation {quoted(text)} needs these placeholders: {names}."


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())
