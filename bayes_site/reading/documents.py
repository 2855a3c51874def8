"""One page, parsed but not yet rendered: its blocks, labs, scenarios, footnotes and ids."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from markdown_it.token import Token

from bayes_site.errors import Problem
from bayes_site.reading.addresses import page_url, root_from
from bayes_site.reading.blocks import Block, Mistakes, block_at, blocks
from bayes_site.reading.footnotes import take_footnotes
from bayes_site.reading.front_matter import FrontMatter, split_front_matter
from bayes_site.reading.glossary import Term, listed_ids, read_terms
from bayes_site.reading.headings import github_anchors, read_headings
from bayes_site.reading.labels import Label, Names
from bayes_site.reading.languages import TAG
from bayes_site.reading.markdown import parse
from bayes_site.reading.markdown.directive_bodies import Option
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.sources import SourceFile
from bayes_site.reading.tex import Formulas, page_macros
from bayes_site.reading.tex.macros import Macros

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
    names: Mapping[str, str] = field(default_factory=dict)
    """In a translation: what its rows, columns and choices are called, by the original's names."""
    source: SourceFile | None = None
    """The file that its lines are in, if that may not be its page's."""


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
    anchors: dict[str, str]
    """The ids of the headings, by their anchors on GitHub."""
    labels: dict[str, Label]
    terms: dict[str, Term]
    title: str
    """In words alone."""
    problems: list[Problem]
    notices: list[Problem]
    sections: tuple[str, ...]
    """The ids of its headings below the title, in order."""
    folder: str
    """For a translation, as in `es/`."""

    @cached_property
    def url(self) -> str:
        return self.folder + page_url(self.name)

    @cached_property
    def root(self) -> str:
        return root_from(self.name, self.folder)

    @cached_property
    def interface(self) -> object:
        """All that another page's links and values can depend on."""
        labs = [(lab.text, lab.closed, lab.names) for lab in self.labs.values()]
        terms = {name: term.id for name, term in self.terms.items()}
        return (
            self.ids.keys(),
            self.anchors,
            self.labels,
            terms,
            self.title,
            labs,
            self.url,
            self.front.language,
        )


class IsDraft(Exception):
    """Nothing else of a draft is read, so its mistakes stop no build."""


def read_document(
    name: str, source: SourceFile, macros: Macros, *, drafts: bool, original: Document | None = None
) -> Document:
    """Raises `IsDraft`, unless `drafts` are wanted. A translation takes its ids from its `original`."""
    problems: list[Problem] = []
    front, text = split_front_matter(source, problems)
    if front.draft and name == "index" and not original:
        problems.append(source.problem(front.lines["draft"], "The front page cannot be a draft."))
    elif front.draft and not drafts:
        raise IsDraft
    tokens, mistakes, notices = parse(text)
    if original:
        glossary = original.front.glossary
        front = replace(front, math=original.front.math | front.math, glossary=glossary, language="")
    elif front.language and not TAG.fullmatch(front.language):  # Other tools have “language: python”.
        message = "This is not a language tag, such as de or pt-BR, so the page keeps the site's language."
        notices.append((front.lines["language"], message))
        front = replace(front, language="")
    labs = list(_directives("lab", tokens, text, mistakes))
    scenarios = [each for each in _directives("scenario", tokens, text, mistakes) if each.kind]

    headings = read_headings(tokens, front.title, mistakes, original.sections if original else ())
    names = Names(mistakes)
    names.read(tokens, headings, Formulas(page_macros(macros, front.math)))
    for lab in (lab for lab in labs if "id" in lab.options):
        names.claim(lab.options["id"].line, lab.id, "another :id:")
    tokens, footnotes = take_footnotes(tokens, mistakes)
    drawn = [block for block in blocks(tokens) if "scenario" not in block[0].meta]
    is_glossary = front.glossary or name.casefold() == "glossary"
    terms = read_terms(drawn, names, listed_ids(original.blocks) if original else []) if is_glossary else {}
    return Document(
        name=name,
        source=source,
        front=front,
        blocks=drawn,
        labs={lab.id: lab for lab in reversed(labs)},
        scenarios=scenarios,
        footnotes=footnotes,
        ids=names.ids(lab.id for lab in labs),
        anchors=github_anchors(headings),
        labels=names.labels,
        terms=terms,
        title=front.title or next((each.words for each in headings if each.level == 1), "") or name,
        problems=problems + [source.problem(*mistake) for mistake in mistakes],
        notices=[source.problem(*notice)._replace(excerpt="") for notice in notices],
        sections=tuple(each.id for each in headings if each.level > 1),
        folder=f"{source.path.parent.name}/" if original else "",
    )


def _directives(name: str, tokens: list[Token], text: str, mistakes: Mistakes) -> Iterator[Directive]:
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
            body = list(blocks(block_at(tokens, index)[2:-1]))
            written = "\n".join(lines[slice(*token.map)])
            token.meta[name] = Directive(
                id.text or f" {line}", token.content, line, options, body, token.meta["closed"], written
            )
            yield token.meta[name]
