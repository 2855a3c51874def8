"""One page, parsed but not yet rendered: its blocks, labs, scenarios, footnotes and ids."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from markdown_it.token import Token

from bayes_core.errors import quoted
from bayes_site.errors import Problem, unknown
from bayes_site.reading.front_matter import FrontMatter, split_front_matter
from bayes_site.reading.markdown import parse
from bayes_site.reading.markdown.directives import Option
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.sources import SourceFile

Block = list[Token]
"""A paragraph, a table, a directive or the like, from its opening token to its closing one."""

_EXPLICIT_ID = re.compile(r"\s*\{\s*#([^{}]*?)\s*\}$")
_NAMING = {
    "lab": ("A lab needs a name for links to use. Add a line such as :id: alarm", "A lab's id"),
    "scenario": ("A scenario's name goes on its first line: :::{scenario} clinic", "A scenario's name"),
}


@dataclass(frozen=True)
class Directive:
    """A `:::{lab}` as it was written; or a `:::{scenario}`, whose `id` is its name."""

    id: str
    kind: str
    line: int
    options: dict[str, Option]
    body: list[Block]
    closed: bool
    text: str


@dataclass(frozen=True)
class Document:
    name: str
    source: SourceFile
    front: FrontMatter
    blocks: list[Block]
    labs: dict[str, Directive]
    scenarios: list[Directive]
    footnotes: dict[str, Block]
    """By label, in the order of their first mention."""
    ids: dict[str, int]
    problems: list[Problem]

    @cached_property
    def interface(self) -> tuple[frozenset[str], tuple[tuple[str, bool], ...]]:
        """All that another page's links and values can depend on."""
        return frozenset(self.ids), tuple((lab.text, lab.closed) for lab in self.labs.values())


def read_document(name: str, source: SourceFile) -> Document:
    problems: list[Problem] = []
    front, text = split_front_matter(source, problems)
    tokens, mistakes = parse(text)
    labs = list(_directives("lab", tokens, text, mistakes))
    scenarios = [each for each in _directives("scenario", tokens, text, mistakes) if each.kind]
    ids = _ids(tokens, labs, mistakes)
    tokens, footnotes = _take_footnotes(tokens, mistakes)
    problems += (source.problem(*mistake) for mistake in mistakes)
    by_id = {lab.id: lab for lab in reversed(labs)}
    drawn = [block for block in blocks(tokens) if "scenario" not in block[0].meta]
    return Document(name, source, front, drawn, by_id, scenarios, footnotes, ids, problems)


def blocks(tokens: list[Token]) -> Iterator[Block]:
    start = 0
    while start < len(tokens):
        block = _block_at(tokens, start)
        start += len(block)
        yield block


def _block_at(tokens: list[Token], start: int) -> Block:
    end, depth = start + 1, int(tokens[start].nesting)
    while depth > 0:
        depth += tokens[end].nesting
        end += 1
    return tokens[start:end]


def _directives(
    name: str, tokens: list[Token], text: str, mistakes: list[tuple[int, str]]
) -> Iterator[Directive]:
    lines = text.split("\n")
    nameless, misnamed = _NAMING[name]
    for index, token in enumerate(tokens):
        if token.type == "directive_open" and token.info == name and token.map:
            options, line = dict(token.meta["options"]), line_of(token)
            id = options.get("id", Option("", line)) if name == "lab" else Option(token.content, line)
            if not id.text:
                mistakes.append((line, nameless))
            elif not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*(-[A-Za-z0-9_]+)*", id.text):
                mistakes.append(
                    (id.line, f"{misnamed} is a letter, then letters, digits and single hyphens: two-alarms.")
                )
            if token.level:
                mistakes.append((line, f"A {name} cannot be inside another block. Move it out, unindented."))
            body = list(blocks(_block_at(tokens, index)[2:-1]))
            written = "\n".join(lines[slice(*token.map)])
            token.meta[name] = Directive(
                id.text or f" {line}", token.content, line, options, body, token.meta["closed"], written
            )
            yield token.meta[name]


def _ids(tokens: list[Token], labs: list[Directive], mistakes: list[tuple[int, str]]) -> dict[str, int]:
    """Give each heading its id. No id is ever numbered, so none depends on the order of the sections."""
    claims = [(lab.options["id"].line, lab.id, "another :id:") for lab in labs if "id" in lab.options]
    title_line = 0
    for index, token in enumerate(tokens):
        if token.type != "heading_open":
            continue
        line, children = line_of(token), tokens[index + 1].children or []
        explicit = (
            _EXPLICIT_ID.search(children[-1].content) if children and children[-1].type == "text" else None
        )
        if explicit:
            children[-1].content = children[-1].content[: explicit.start()]
        id = unicodedata.normalize("NFC", explicit[1]) if explicit else _slug(children)
        token.meta = {"id": id, "explicit": bool(explicit)}
        if token.tag == "h1":
            if title_line or token.level:
                mistakes.append((line, "A page has one # heading, its title. Use ## for a section."))
            title_line = line
            if not explicit:
                continue
        if not id:
            mistakes.append((line, "This heading has no words to make an id from. End it with {#an-id}."))
        elif explicit and not all(_is_wordlike(char) or char in "-_" for char in id):
            mistakes.append((line, f"An id has only letters, digits and hyphens: {{#{_words(id)}}}."))
        else:
            claims.append((line, id, "its own id: end it with {#another-id}"))

    ids: dict[str, int] = {}
    prefixes = tuple(f"{lab.id}--" for lab in labs)
    for line, id, remedy in sorted(claims):
        if id.startswith(prefixes):
            mistakes.append((line, f"The page itself uses the id {quoted(id)}. Give this {remedy}"))
        elif ids.setdefault(id, line) != line:
            mistakes.append((line, f"Line {ids[id]} already has the id {quoted(id)}. Give this {remedy}"))
    return ids


def _slug(children: list[Token]) -> str:
    """Values and formulas are left out, so that editing a rate cannot move a section's address."""
    words = (
        token.content.split(" ", 1)[-1] if token.type == "role" else token.content
        for token in children
        if token.type in ("text", "code_inline") or token.info == "state"
    )
    return _words("".join(words))


def _words(text: str) -> str:
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", text).lower())
    return "-".join("".join(char if _is_wordlike(char) else " " for char in text).split())


def _is_wordlike(char: str) -> bool:
    # Vowel signs are marks, not letters, in Devanagari and Thai.
    return unicodedata.category(char)[0] in "LNM" and char != "\ufe0f"


def _take_footnotes(tokens: list[Token], mistakes: list[tuple[int, str]]) -> tuple[Block, dict[str, Block]]:
    body: Block = []
    defined: dict[str, Block] = {}
    index = 0
    while index < len(tokens):
        if tokens[index].type == "footnote_reference_open":
            note = _block_at(tokens, index)
            if defined.setdefault(label := note[0].meta["label"], note) is not note:
                mistakes.append((line_of(note[0]), f"The footnote [^{label}] is already written. Keep one."))
            index += len(note)
        else:
            body.append(tokens[index])
            index += 1

    used: dict[str, Block] = {}
    unread = [body]
    for block in unread:
        for child in (child for token in block for child in token.children or ()):
            if child.type != "footnote_ref":
                continue
            if (label := child.meta["label"]) not in defined:
                message = unknown("footnote", label, defined)
                mistakes.append((line_of(child), message))
            elif label not in used:
                used[label] = defined[label][1:-1]
                unread.append(used[label])
                child.meta["first"] = True
    for label in defined.keys() - used.keys():
        message = f"Nothing refers to this footnote. Put [^{label}] in the text, or remove it."
        mistakes.append((line_of(defined[label][0]), message))
    return body, used
