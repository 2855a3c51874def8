"""A language's catalogue: CLDR's numbers, then the shipped messages, then a site's `locale/LANGUAGE.po`."""

import gettext
import io
from datetime import UTC, datetime
from pathlib import Path

from bayes_core.messages import DIRECTION
from bayes_site import cache
from bayes_site.assets import TEMPLATE
from bayes_site.errors import Problem, SourceError
from bayes_site.reading import cldr, languages
from bayes_site.reading.po_files import Entry, Layer, base_of, code_digest, read_layer
from bayes_site.reading.sources import SourceFile, read_source

SHIPPED = TEMPLATE / "locale"

# Enough to meet each form of any language's plural.
_AMOUNTS = (*range(200), 10**6)


def read_catalogue(folder: Path, language: str, problems: list[Problem]) -> bytes:
    """Compiled; or empty, if all is as in English."""
    layers = read_layers(catalogue_files(folder, language), language, problems)
    if language == "en" and not layers:
        return b""
    key = cache.digest(code_digest(), language, *(part for x, _ in layers for part in _identity(x)))
    try:
        return cache.memo("catalogues", key, lambda: _compiled(layers, language))
    except SourceError as error:
        problems += error.problems
        return b""


def catalogue_files(folder: Path, language: str) -> list[Path]:
    """Each is laid over the ones before it: the shipped es, a site's es, and its es-MX."""
    parts = language.lower().split("-")
    tags = ["-".join(parts[:end]) for end in range(1, len(parts) + 1)]
    found = (path for place in (SHIPPED, folder / "locale") for tag in tags for path in named(place, tag))
    return list(found)


def named(place: Path, language: str) -> list[Path]:
    """pt-BR.po, pt_BR.po and pt-br.po are all for one language."""
    paths = sorted(place.glob("*.po"))
    return [x for x in paths if x.stem.lower().replace("_", "-") == language.lower() and x.is_file()]


def read_layers(paths: list[Path], language: str, problems: list[Problem]) -> list[tuple[SourceFile, Layer]]:
    """One that gives no rule for plurals has that of the one below it."""
    layers: list[tuple[SourceFile, Layer]] = []
    for path in paths:
        try:
            layer = read_layer(source := read_source(path), language, layers[-1][1].plural if layers else "")
        except SourceError as error:
            problems += error.problems
            continue
        if path.parent == SHIPPED:  # Spain's marks are not Mexico's.
            layer = layer._replace(entries={k: x for k, x in layer.entries.items() if k not in cldr.ENTRIES})
        layers.append((source, layer))
    return layers


def _identity(source: SourceFile) -> tuple[str, str]:
    return str(source.path.parent == SHIPPED), source.text


def _compiled(layers: list[tuple[SourceFile, Layer]], language: str) -> bytes:
    # Babel is slow to import, and an English site has no use for it.
    from babel.messages.catalog import Catalog
    from babel.messages.mofile import write_mo

    entries = {key: Entry("", [text], 0) for key, text in cldr.number_entries(language).items()}
    entries[DIRECTION] = Entry("", [languages.direction(language)], 0)
    # Where the header has no date, Babel writes the time, and the same source would give other bytes.
    never = datetime.fromtimestamp(0, UTC)
    catalogue = Catalog(base_of(language), creation_date=never, revision_date=never, fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", layer.plural) for _source, layer in layers[-1:]]
    for _source, layer in layers:
        order = _forms_by(catalogue.plural_expr, catalogue.num_plurals, layer.rule)
        for key, entry in layer.entries.items():
            entries[key] = entry._replace(texts=[entry.texts[n] for n in order]) if entry.plural else entry
    _check_marks(entries, layers)
    for (context, text), (plural, texts, _line) in entries.items():
        if plural:
            catalogue.add((text, plural), texts, context=context or None)
        elif texts != [text]:
            catalogue.add(text, texts[0], context=context or None)
    if not len(catalogue):
        return b""
    write_mo(buffer := io.BytesIO(), catalogue)
    return buffer.getvalue()


def _forms_by(rule: str, forms: int, own_rule: str) -> list[int]:
    """For each form of `rule`, the one that a file with its own rule has for the same amount."""
    wanted, own = gettext.c2py(rule), gettext.c2py(own_rule)
    first = {wanted(amount): own(amount) for amount in reversed(_AMOUNTS)}
    return [first.get(form, own(2)) for form in range(forms)]


def _check_marks(entries: dict[cldr.Key, Entry], layers: list[tuple[SourceFile, Layer]]) -> None:
    keys = cldr.DECIMAL, cldr.GROUP
    decimal, group = (entries[key].texts[0] if key in entries else key[1] for key in keys)
    if decimal == group:
        why = f"“{decimal}” would be both the decimal mark and the thousands mark. Give the two of them."
        given = [x.problem(y.entries[key].line, why) for x, y in layers for key in keys if key in y.entries]
        raise SourceError(given[-1:])
