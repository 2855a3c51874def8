"""A site's own catalogue, `locale/LANGUAGE.po`, which gives the product's messages in its language."""

import io
from pathlib import Path

from bayes_core.errors import quoted
from bayes_core.messages import PLACEHOLDER
from bayes_site.errors import Problem, SourceError
from bayes_site.reading.sources import SourceFile, read_source


def read_catalogue(folder: Path, language: str, problems: list[Problem]) -> bytes:
    """Compiled; or empty, if the site has none. For pt-BR, `pt.po` will do."""
    names = (language, language.replace("-", "_"), language.partition("-")[0])
    for path in (folder / "locale" / f"{name}.po" for name in names):
        try:
            if path.is_file():
                return _compiled(read_source(path))
        except SourceError as error:
            problems += error.problems
    return b""


def _compiled(source: SourceFile) -> bytes:
    # Babel is slow to import, and an English site has no use for it.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    try:
        catalogue = read_po(io.StringIO(source.text), abort_invalid=True)
    except PoFileError as error:
        raise SourceError(
            [source.problem(error.lineno + 1, "This line of the catalogue cannot be read.")]
        ) from None
    problems = []
    for message in (message for message in catalogue if message.id and not message.fuzzy):
        originals, translations = (
            [x] if isinstance(x, str) else x or [] for x in (message.id, message.string)
        )
        known = sorted({*PLACEHOLDER.findall(" ".join(originals))})
        for text in filter(None, translations):
            rest = PLACEHOLDER.sub("", text)
            strange = "{" in rest or "}" in rest or not {*PLACEHOLDER.findall(text)} <= {*known}
            # One form of a plural may spell its count out.
            lacking = not message.pluralizable and any(f"{{{name}}}" not in text for name in known)
            if lacking or strange:
                names = ", ".join(f"{{{name}}}" for name in known) or "none"
                why = f"The translation {quoted(text)} needs these placeholders: {names}."
                problems.append(source.problem(message.lineno or 1, why))
    if problems:
        raise SourceError(problems)
    catalogue.charset, buffer = "utf-8", io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()
