"""Old addresses: pages that were renamed, and sections and labs that moved. js/moved/rule.js follows them."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from bayes_core.errors import InputError
from bayes_site.errors import Problem, quoted, unknown
from bayes_site.reading.addresses import reserved_file
from bayes_site.reading.documents import Document
from bayes_site.reading.front_matter import Arrival
from bayes_site.reading.sources import page_name

MAX_NAME_BYTES = 255


class Place(NamedTuple):
    page: str
    id: str


class Moves(NamedTuple):
    """No place is both an old one and a new one, so no link can go round in a loop."""

    renamed: dict[str, str]
    """The pages' names, by their old ones."""
    places: dict[Place, Place]
    """Where each section or lab is, by where it was."""


def read_moves(
    pages: Mapping[str, Document | None],
    problems: list[Problem],
    notices: list[Problem],
    folders: Collection[str],
) -> Moves:
    """`folders` are those of the translations, where no old page can have its redirect."""
    documents = [document for _, document in sorted(pages.items()) if document]
    moves = Moves(_renamed(documents, problems, folders), {})
    names = {name.casefold(): name for name in (*pages, *moves.renamed)}
    claims: dict[Place, str] = {}
    for document in documents:
        for arrival in document.front.moved_from:
            old, line = Place(arrival.page, arrival.old), arrival.line
            try:
                if old.page.casefold() not in names:
                    _check_name(old.page, old.page, folders)
                    if close := get_close_matches(old.page, pages, n=1, cutoff=0.85):
                        message = (
                            f"{quoted(old.page)} is taken for a page that is gone. Did you mean “{close[0]}”?"
                        )
                        notices.append(document.source.problem(line, message)._replace(excerpt=""))
                if (name := names.setdefault(old.page.casefold(), old.page)) != old.page:
                    raise InputError(f"Write this page's name as it is elsewhere: {quoted(name)}.")
                _check_arrival(arrival, document, pages.get(old.page))
                if old in claims:
                    raise InputError(
                        f"{claims[old]} already claims {quoted(old.id)} of {old.page}. Keep one."
                    )
                claims[old] = f"Line {line} of {document.source.path.name}"
                moves.places[old] = Place(document.name, arrival.id)
            except InputError as error:
                problems.append(document.source.problem(line, str(error)))
    return moves


def new_place(pages: Mapping[str, Document | None], page: str, id: str) -> Place | None:
    """Where a section or a lab has gone, if it has."""
    if (old := pages.get(page)) and id in old.ids:
        return None
    for document in filter(None, pages.values()):
        for arrival in document.front.moved_from:
            if (arrival.page, arrival.old) == (page, id):
                return Place(document.name, arrival.id)
    return None


def _check_arrival(arrival: Arrival, document: Document, old: Document | None) -> None:
    if arrival.id not in document.ids:
        message = unknown("section or lab", arrival.id, document.ids, "This page has")
        raise InputError(
            message + f" If it has a new id, write “{arrival.old} as new-id”." * (arrival.old == arrival.id)
        )
    if not old:
        return
    if old is document and arrival.old == arrival.id:
        raise InputError(f"{quoted(arrival.id)} has not moved. For a new id, write “old-id as {arrival.id}”.")
    for id, line in old.ids.items():
        # The ids inside a lab start with its own, and go with it.
        if id == arrival.old or (arrival.id in document.labs and id.startswith(f"{arrival.old}--")):
            raise InputError(
                f"{old.source.path.name} still has {quoted(id)}, on line {line}, and an old link can lead to "
                "only one place. Give that another id, or remove this."
            )


def _renamed(documents: list[Document], problems: list[Problem], folders: Collection[str]) -> dict[str, str]:
    taken = {document.name.casefold(): document for document in documents}
    renamed = {}
    for document in documents:
        for written in document.front.redirect_from:
            old = page_name(written.removesuffix("/index.html").strip("/"))
            try:
                _check_name(old, written, folders)
                if other := taken.get(old.casefold()):
                    raise InputError(
                        f"{other.source.path.name} already has the address {quoted(old)}. Remove it here."
                    )
                taken[old.casefold()], renamed[old] = document, document.name
            except InputError as error:
                problems.append(document.source.problem(document.front.lines["redirect-from"], str(error)))
    return renamed


def _check_name(name: str, written: str, folders: Collection[str]) -> None:
    """A redirect will stand in a folder of this name."""
    parts = name.split("/")
    allowed = all(re.fullmatch(r'(?!\.)[^\\:*?"<>|#\x00-\x1f\ud800-\udfff]+', part) for part in parts)
    if not allowed or len(name.encode()) > MAX_NAME_BYTES:
        raise InputError(f"{quoted(written)} is not a page's name. Give the old file's name, without .md.")
    if parts[0].lower() in map(str.lower, folders):
        raise InputError(f"The site keeps {quoted(parts[0] + '/')} for its translation. Remove this name.")
    if file := reserved_file(name):
        raise InputError(f"The site keeps {quoted(file)} for a file of its own. Remove this name.")
