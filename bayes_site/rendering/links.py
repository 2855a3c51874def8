"""Links within the site: checked, and made relative."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode

from bayes_core.errors import InputError
from bayes_site.errors import quoted, unknown
from bayes_site.reading.attachments import REMOTE
from bayes_site.reading.documents import Document
from bayes_site.reading.names import renamed
from bayes_site.reading.references import References
from bayes_site.reading.sources import page_name
from bayes_site.reading.values import with_settings

MAX_LENGTH = 8000


class Link(NamedTuple):
    href: str
    page: str = ""
    settings: dict[str, dict[str, str]] | None = None
    """For a preset: by lab, then by field."""


def resolve(href: str, references: References) -> Link:
    """Raises `InputError`."""
    if REMOTE.match(href):
        if re.match(r"[A-Za-z]:", href):
            raise InputError("This is a path on your own computer. Copy the file into the content folder.")
        return Link(href)
    if not href:
        raise InputError("This link has no address. Put one between the round brackets.")
    if len(href) > MAX_LENGTH:
        raise InputError("This link is over the limit of 8 kB. Set fewer fields in it.")
    before, _, fragment = href.partition("#")
    path, _, query = before.partition("?")
    home = references.document
    name = page_named(path := unquote(path)) if path else home.name
    if name not in references.documents and not path.lower().endswith((".md", "/")) and "." in name:
        if path.startswith("www."):
            raise InputError(f"A link to another site starts with https://, as in https://{path}")
        if (page := name.removesuffix(".html")) in references.documents:
            raise InputError(f"Link to a page by its file's name: {page}.md")
        published = home.root + references.attachments.file(path)
        return Link(f"{published}#{fragment}" if fragment else published)

    for key, text in parse_qsl(query):
        lab, dot, _field = key.partition(".")
        if dot or key == "embed":
            form = "{file}?{id}.FIELD=VALUE" if dot else "{file}?embed={id}"
            references.refuse_moved(name, lab if dot else text, form)
    references.refuse_moved(name, unicodedata.normalize("NFC", unquote(fragment)), "{file}#{id}")
    target = references.page(name)
    query = _renamed(query, target) if home.folder else query
    settings = _settings(query, target, references)
    fragment = unicodedata.normalize("NFC", unquote(fragment)) or next(iter(settings), "")
    if "?" in fragment:
        raise InputError("The settings go before the section: ?lab.field=value#section")
    if fragment and fragment not in target.ids and (id := _other_name(fragment, target)) is not None:
        fragment = id
    elif fragment and fragment not in target.ids:
        where = "This page has" if target is home else f"{target.source.path.name} has"
        raise InputError(unknown("section or lab", fragment, target.ids, where))
    return Link(address(home, target, fragment, query), name, settings)


def address(home: Document, target: Document, id: str = "", query: str = "") -> str:
    ending = (f"?{query}" if query else "") + (f"#{quote(id)}" if id in target.ids else "")
    return ("" if target is home and ending else home.root + target.url) + ending


def elsewhere(href: str, references: References) -> Document | None:
    """The page with no translation that this link on a translated page leads to, if it does."""
    if not (home := references.document).folder:
        return None
    path, pages = re.split("[?#]", href)[0], filter(None, references.documents.values())
    return next((page for page in pages if not page.folder and path == home.root + page.url), None)


def _renamed(query: str, target: Document) -> str:
    """A translation may call a row by the original's name for it."""
    given, pairs = parse_qsl(query, keep_blank_values=True), []
    for key, text in given:
        lab = target.labs.get(key.partition(".")[0])
        pairs.append((key, renamed(f"{key}={text}", lab.names).partition("=")[2] if lab else text))
    return query if pairs == given else urlencode(pairs, safe=":;,/")


def _other_name(fragment: str, target: Document) -> str | None:
    """The id of what has this label, or this anchor on GitHub."""
    if fragment in target.labels:
        return target.labels[fragment].id
    return target.anchors.get(fragment.lower().replace(" ", "-"), "" if fragment == "top" else None)


def page_named(path: str) -> str:
    """NAME.md, ../NAME/ and /NAME/index.html all name one page."""
    path = re.sub(r"^(\.{0,2}/|\.{1,2}$)+|(^|/)index\.html$", "", path).rstrip("/")
    return "index" if path in ("", "index.html") else page_name(path)


def _settings(query: str, target: Document, references: References) -> dict[str, dict[str, str]]:
    settings: dict[str, dict[str, str]] = {}
    for key, text in parse_qsl(query, keep_blank_values=True):
        lab, dot, field = key.partition(".")
        if key == "embed":
            references.lab(target, text)
        elif not dot:
            first = min(target.labs.values(), key=lambda at: (key not in at.options, at.line), default=None)
            example = f"{first.id if first else 'lab'}.{key}"
            raise InputError(f"{quoted(key)} does not say which lab it sets. Write it as {example}.")
        elif field in settings.setdefault(lab, {}):
            raise InputError(f"{quoted(key)} is given twice. Keep one.")
        else:
            settings[lab][field] = text
    for lab, fields in settings.items():
        with_settings(references.lab(target, lab), fields)
    return settings
