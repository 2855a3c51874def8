"""`bayes-site messages`: the catalogue for a translator to fill in, and what it still lacks."""

import io
import re
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING

from bayes_site import cache
from bayes_site.assets import TEMPLATE
from bayes_site.errors import Problem, SourceError
from bayes_site.reading import cldr
from bayes_site.reading.catalogue import SHIPPED, catalogue_files, named, read_layers
from bayes_site.reading.po_files import Entry, Layer, base_of, code_digest, forms_of, key_of, parsed
from bayes_site.reading.sources import SourceFile, read_source

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

_HEADER = """\
# An empty or fuzzy entry keeps the words that it has now. `bayes-site messages {language}` updates this file.
msgid ""
msgstr ""
"Language: {base}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plural}\\n"
"""
_OWN_HEADER = re.compile(r'(?:(?:#.*)?\n)*msgid ""\nmsgstr .*\n(?:".*\n)*')
_OWN_SOURCES = ("labs/**/*.py", "templates/**/*.html")
_SHOWN = 3


def missing(folder: Path, language: str) -> list[cldr.Key]:
    """The messages that would be in English. Raises `SourceError`."""
    if base_of(language) == "en":
        return []
    layers = _layers(catalogue_files(folder, language), language)
    known = set(cldr.ENTRIES).union(*(layer.entries for layer in layers))
    sources = _sources(folder)
    key = cache.digest(code_digest(), *(source.text for source in sources))

    def keys() -> bytes:
        return "\0".join("\x04".join(key_of(x)) for x in _template(folder, sources) if x.id).encode()

    every = (each.partition("\x04")[::2] for each in cache.memo("messages", key, keys).decode().split("\0"))
    return [each for each in every if each not in known]


def notice(folder: Path, language: str) -> str:
    """For the build to print. It is empty if nothing is missing."""
    if not (keys := missing(folder, language)):
        return ""
    some = ", ".join(f"“{text[:40]}{'…' * bool(text[40:])}”" for _context, text in keys[:_SHOWN])
    return (
        f"Left in English, with no translation for {language} ({len(keys):,}): {some}"
        f"{', …' if keys[_SHOWN:] else '.'}\n"
        f"  To fill them in, run: bayes-site messages {language}    To list them, add --missing"
    )


def update(folder: Path, language: str) -> Path:
    """Writes `locale/LANGUAGE.po`, with all that it held before. Raises `SourceError`."""
    from babel.messages.pofile import write_po

    place = folder / "locale"
    path = next(iter(named(place, language)), place / f"{language}.po")
    text = read_source(path).text if path.exists() else ""
    lower = _layers([x for x in catalogue_files(folder, language) if x.resolve() != path.resolve()], language)
    catalogue = parsed(SourceFile(path, text), language, lower[-1].plural if lower else "")
    present = {key: entry for layer in lower for key, entry in layer.entries.items()}
    _bring_up_to_date(catalogue, _template(folder, _sources(folder)), present, language)

    # Babel would drop the lines of a header that it does not know.
    own, plural = _OWN_HEADER.match(text + "\n"), catalogue.plural_forms
    header = own[0] if own else _HEADER.format(language=language, base=base_of(language), plural=plural)
    catalogue.charset = "utf-8"
    write_po(body := io.BytesIO(), catalogue, width=0, omit_header=True, include_lineno=False)
    place.mkdir(exist_ok=True)
    # A full disk must not take the earlier work with it.
    (draft := place / f".{path.name}").write_bytes(f"{header}\n".encode() + body.getvalue())
    draft.replace(path.resolve())
    return path


def _bring_up_to_date(
    catalogue: "Catalog", template: "Catalog", lower: dict[cldr.Key, Entry], language: str
) -> None:
    """A translation whose message has gone stays at the end, and is offered as fuzzy for a similar one."""
    current = [message for message in catalogue if message.id]
    old = {
        (key_of(message), message.id): message
        for message in (*catalogue.obsolete.values(), *current)
        if any(forms_of(message.string)) or message.user_comments
    }
    for message in current:
        catalogue.delete(message.id, message.context)
    wanted = {(key_of(message), message.id): message for message in template if message.id}
    gone = {key: message for key, message in old.items() if key not in wanted}
    similar = {key_of(message)[1]: message for message in gone.values()}
    numbers = cldr.number_entries(language)
    for key, new in wanted.items():
        if now := lower[key[0]].texts if key[0] in lower else forms_of(numbers.get(key[0])):
            new.auto_comments.append("Now: " + " | ".join(now))
        if kept := old.get(key):
            new.string, new.user_comments = kept.string, kept.user_comments
            new.flags |= kept.flags & {"fuzzy"}
        elif not now:
            _offer(new, [similar[text] for text in get_close_matches(key[0][1], similar, 1, 0.8)])
        catalogue[new.id] = new
    catalogue.obsolete = {str(key): message for key, message in gone.items()}


def _offer(new: "Message", earlier: list["Message"]) -> None:
    for old in earlier:
        if old.pluralizable == new.pluralizable and any(forms_of(old.string)):
            new.string = old.string
            new.flags.add("fuzzy")


def _layers(paths: list[Path], language: str) -> list[Layer]:
    problems: list[Problem] = []
    layers = read_layers(paths, language, problems)
    if problems:
        raise SourceError(problems)
    return [layer for _source, layer in layers]


def _sources(folder: Path) -> list[SourceFile]:
    """The list of the product's messages, and then the files that may hold a site's own."""
    own = [] if _is_ours(folder) else sorted(path for x in _OWN_SOURCES for path in folder.glob(x))
    return [read_source(path) for path in (TEMPLATE / "messages.pot", *own) if not path.name.startswith(".")]


def _is_ours(folder: Path) -> bool:
    return (folder / "locale").resolve() == SHIPPED.resolve()


def _template(folder: Path, sources: list[SourceFile]) -> "Catalog":
    from jinja2 import TemplateSyntaxError

    from bayes_site.messages import add_messages

    template = parsed(sources[0], "en")
    for source in sources[1:]:
        try:
            add_messages(template, source.path.relative_to(folder).as_posix(), source.text)
        except (SyntaxError, TemplateSyntaxError) as error:
            raise SourceError([source.problem(error.lineno or 1, "This line cannot be read.")]) from None
    return template
