"""A glossary's terms: its headings that have text of their own, and the terms of its definition lists."""

from itertools import takewhile
from typing import NamedTuple

from bayes_site.reading.blocks import Block, blocks
from bayes_site.reading.headings import slug, words_of
from bayes_site.reading.labels import Names
from bayes_site.reading.markdown.positions import line_of


class Term(NamedTuple):
    id: str
    words: str
    definition: list[Block]


def listed_ids(page: list[Block]) -> list[str]:
    """Of the terms in a glossary's definition lists."""
    parts = (part for block in page if block[0].type == "dl_open" for part in blocks(block[1:-1]))
    return [str(part[0].attrs.get("id", "")) for part in parts if part[0].type == "dt_open"]


def read_terms(page: list[Block], names: Names, ids: list[str]) -> dict[str, Term]:
    """By the slug of each term, and by its id. A translation's lists take the original's `ids` in turn."""
    terms = []
    given = iter(ids if ids and len(ids) == len(listed_ids(page)) else ())
    for index, block in enumerate(page):
        if block[0].type == "heading_open" and block[0].tag != "h1":
            under = takewhile(lambda each: each[0].type not in ("heading_open", "dl_open"), page[index + 1 :])
            definition = [each for each in under if each[0].type != "directive_open"]
            terms.append(Term(block[0].meta["id"], words_of(block[1].children or []), definition))
        elif block[0].type == "dl_open":
            for part in blocks(block[1:-1]):
                if part[0].type == "dt_open":
                    words = words_of(part[1].children or [])
                    part[0].attrs["id"] = id = next(given, f"term-{slug(words)}")
                    names.claim(line_of(part[1]), id, "term other words.")
                    terms.append(Term(id, words, []))
                else:
                    terms[-1].definition.extend(blocks(part[1:-1]))
    defined = [term for term in terms if term.definition]
    return {slug(term.id): term for term in defined} | {slug(term.words): term for term in defined}
