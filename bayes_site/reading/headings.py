"""Headings' levels and ids. No id is ever numbered, so none depends on the order of the sections."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from markdown_it.token import Token

from bayes_site.cache import digest
from bayes_site.reading.blocks import Mistakes
from bayes_site.reading.markdown.positions import line_of

_EXPLICIT_ID = re.compile(r"\s*\{\s*#([^{}]*?)\s*\}$")
_UNNUMBERED = re.compile(r"\s*\{(?:\.unnumbered|-)\}$| \.unnumbered(?=\}$)")


@dataclass
class Heading:
    opening: Token
    children: list[Token]
    id: str
    explicit: bool
    under: list[str]
    """The text from here to the next heading."""

    @property
    def level(self) -> int:
        return int(self.opening.tag[1])

    @property
    def words(self) -> str:
        return words_of(self.children)


def read_headings(
    tokens: list[Token], title: str, mistakes: Mistakes, originals: tuple[str, ...]
) -> list[Heading]:
    """Also sets each one's `id` in its token. `title` is the front matter's.

    A translation's sections that are given no id take the rest of the `originals`, in turn.
    """
    headings: list[Heading] = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            headings.append(_heading(token, tokens[index + 1], mistakes))
        elif headings and token.content:
            headings[-1].under.append(token.content)
    _make_one_title(headings, title, below_text=_opens_with_text(tokens))
    _tell_apart(headings)
    unnamed = [heading for heading in headings if heading.level > 1 and not heading.explicit]
    taken = {heading.id for heading in headings if heading.explicit}
    if len(free := [id for id in originals if id not in taken]) == len(unnamed):
        for heading, id in zip(unnamed, free, strict=True):
            heading.id = id
    for heading in headings:
        heading.opening.meta = {"id": heading.id, "explicit": heading.explicit}
    return headings


def github_anchors(headings: list[Heading]) -> dict[str, str]:
    """The id that each heading has on GitHub, and the one that it has here."""
    anchors: dict[str, str] = {}
    for heading in headings:
        text = "".join(token.content for token in heading.children if token.type != "html_inline")
        text = re.sub("[‘’“”]", "", text.strip().lower())
        anchor = first = "".join(c for c in text.replace(" ", "-") if is_wordlike(c) or c in "-_")
        repeats = 0
        while anchor in anchors:
            anchor = f"{first}-{(repeats := repeats + 1)}"
        anchors[anchor] = heading.id
    return anchors


def words_of(children: list[Token]) -> str:
    """Values and formulas are left out, so that editing a rate cannot move a section's address."""
    words: dict[str, Callable[[str], str]] = {
        "state": lambda text: text.split(" ", 1)[-1],
        "term": lambda text: text.partition("<")[0],
    }
    return "".join(
        words.get(token.info, str)(token.content)
        for token in children
        if token.type in ("text", "code_inline") or token.info in words
    ).strip()


def slug(text: str) -> str:
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", text).lower())
    return "-".join("".join(char if is_wordlike(char) else " " for char in text).split())


def is_wordlike(char: str) -> bool:
    # Vowel signs are marks, not letters, in Devanagari and Thai.
    return unicodedata.category(char)[0] in "LNM" and char != "\ufe0f"


def _heading(opening: Token, inline: Token, mistakes: Mistakes) -> Heading:
    children = inline.children or []
    if children and children[-1].type == "text":  # No heading is numbered here.
        children[-1].content = _UNNUMBERED.sub("", children[-1].content)
    explicit = _EXPLICIT_ID.search(children[-1].content) if children and children[-1].type == "text" else None
    if not explicit:
        formulas = (x.content for x in children if x.type.startswith("math_") and "\\value" not in x.content)
        id = slug(words_of(children)) or slug(" ".join(formulas))
        return Heading(opening, children, id, explicit=False, under=[])
    children[-1].content = children[-1].content[: explicit.start()]
    id = unicodedata.normalize("NFC", explicit[1])
    if " ." in id:
        mistakes.append((line_of(opening), f"A heading takes an id and no classes: {{#{id.split()[0]}}}."))
    elif not all(is_wordlike(char) or char in "-_" for char in id):
        mistakes.append((line_of(opening), f"An id has only letters, digits and hyphens: {{#{slug(id)}}}."))
    return Heading(opening, children, id, explicit=True, under=[])


def _opens_with_text(tokens: list[Token]) -> bool:
    """A sentence above the first heading, and not only badges or a link back."""
    above = takewhile(lambda token: token.type != "heading_open", tokens)
    texts = (
        x.content for token in above if token.level == 1 for x in token.children or () if x.type == "text"
    )
    return any(len(text.split()) > 3 for text in texts)


def _make_one_title(headings: list[Heading], title: str, *, below_text: bool) -> None:
    """Where # starts each section, those headings move down a level, and take all below them along."""
    tops = [index for index, heading in enumerate(headings) if heading.level == 1]
    leads = tops[:1] == [0] and not headings[0].opening.level and not below_text
    if not tops or (leads and not tops[1:]):
        return
    is_title = leads and slug(title) in ("", slug(headings[0].words))
    for heading in headings[tops[is_title] :]:
        heading.opening.tag = f"h{min(heading.level + 1, 6)}"


def _tell_apart(headings: list[Heading]) -> None:
    """A repeated heading adds the id of the one above it and, if that is not enough, a mark of its text."""
    sections = [heading for heading in headings if heading.level > 1]
    repeats = Counter(heading.id for heading in sections)
    parents: list[Heading] = []
    siblings: dict[tuple[int, str], list[Heading]] = {}
    parent_of: dict[int, Heading | None] = {}
    for heading in sections:
        parents = [parent for parent in parents if parent.level < heading.level]
        parent_of[id(heading)] = parent = parents[-1] if parents else None
        siblings.setdefault((id(parent), heading.id), []).append(heading)
        parents.append(heading)
    for heading in sections:
        if heading.id and not heading.explicit and repeats[heading.id] > 1:
            parent = parent_of[id(heading)]
            twins = len(siblings[id(parent), heading.id]) > 1
            mark = digest(*heading.under[1:])[:4] if twins and heading.under[1:] else ""
            heading.id = "-".join(filter(None, (parent.id if parent else "", heading.id, mark)))
