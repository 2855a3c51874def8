"""From a document to a page: its title, and its prose and labs arranged in spreads."""

import textwrap
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from bayes_core.labs.protocol import Spec
from bayes_core.markup import escape, tag
from bayes_site.reading.blocks import Block
from bayes_site.reading.documents import Directive
from bayes_site.reading.glossary import Term
from bayes_site.reading.lab_options import AlreadyReported
from bayes_site.reading.references import References
from bayes_site.rendering.minutes import estimate
from bayes_site.rendering.pages import Page, PlacedLab, Spread
from bayes_site.rendering.passages import passages
from bayes_site.rendering.pictures import pictured
from bayes_site.rendering.prose import Renderer

DESCRIPTION_LENGTH = 200


class Rendered(NamedTuple):
    page: Page
    references: References
    includes: list[tuple[str, int]]
    """The blocks that the page asks for, with their lines."""


@dataclass
class _OpenSpread:
    section: str
    before: list[str] = field(default_factory=list)
    lab: PlacedLab | None = None
    after: list[str] = field(default_factory=list)

    def spread(self) -> Spread:
        return Spread(Markup("".join(self.before)), self.lab, Markup("".join(self.after)), self.section)


def lay_out(references: References) -> Rendered:
    """Any mistakes are left in `references.problems`."""
    document, front, prose = references.document, references.document.front, Renderer(references)
    references.scenarios.check(document)
    h1 = next((block for block in document.blocks if block[0].tag == "h1"), None)
    title = front.title or (h1 and prose.text(h1[1].children)) or document.name
    heading = (h1 and prose.html(h1[1].children or [])) or escape(title)
    if h1 and h1[0].meta["explicit"]:
        heading = tag("span", id=h1[0].meta["id"]) + heading

    body = [block for block in document.blocks if block is not h1]
    spreads = _spreads(body, prose)
    paragraphs = (prose.text(block[1].children) for block in document.blocks if block[0].tag == "p")
    labs, text = [spread.lab for spread in spreads if spread.lab], passages(body, prose)
    page = Page(
        name=document.name,
        folder=document.folder,
        language=front.language,
        review_note=front.review_note,
        title=title,
        short_title=front.short_title or title,
        description=front.description or _shorten(next(filter(None, paragraphs), "")),
        goals=front.goals,
        prerequisites=front.prerequisites,
        heading=Markup(heading),
        headings=prose.headings,
        presets=prose.presets,
        labs=labs,
        spreads=spreads,
        footnotes=Markup(prose.footnotes()),
        passages=text if front.search else [],
        definitions={term.id: _definition(term, references) for term in document.terms.values()},
        terms=prose.roles.terms,
        glyphs=prose.glyphs,
        minutes=front.minutes or estimate(body, text, labs),
        pictured=pictured(references, [lab.instance for lab in labs]),
    )
    return Rendered(page, references, prose.includes)


def _definition(term: Term, references: References) -> str:
    """By a renderer of its own, so that the page's links and headings are not gathered twice."""
    return "".join(map(Renderer(references).html, term.definition))


def _spreads(blocks: list[Block], prose: Renderer) -> list[Spread]:
    drafts = [_OpenSpread("")]
    for block in blocks:
        first, draft = block[0], drafts[-1]
        if first.tag in ("h2", "h3"):
            prose.section = first.meta["id"] if first.tag == "h2" else prose.section
            drafts.append(_OpenSpread(prose.section, [prose.html(block)]))
        elif "lab" in first.meta:
            if draft.lab:
                drafts.append(_OpenSpread(prose.section))
            with suppress(AlreadyReported):
                drafts[-1].lab = placed = _place(first.meta["lab"], prose)
                # The block just above a lab introduces it, unless it is all the text beside the last one.
                stays = len(draft.after) == 1 and draft.lab and draft.lab.layout == "side" != placed.layout
                # A sentence that works the last lab stays beside it too.
                if draft.after and not stays and not (draft.lab and _works(draft.after[-1], draft.lab)):
                    drafts[-1].before.append(draft.after.pop())
        elif html := prose.html(block):
            (draft.after if draft.lab else draft.before).append(html)
    return [draft.spread() for draft in drafts if draft.before or draft.lab]


def _works(html: str, lab: PlacedLab) -> bool:
    return f'href="?{lab.id}.' in html or f'data-live="{lab.id}.' in html


def _place(directive: Directive, prose: Renderer) -> PlacedLab:
    # A translation's lab is more than was written in its file.
    if (whole := prose.document.labs[directive.id]).line == directive.line:
        directive = whole
    lab, options = prose.references.author(directive, prose.document, prose.lab_html)
    # The list of live values fills as the rest of the page is rendered.
    spec = Spec(id=lab.id, kind=directive.kind, options=options, live=prose.roles.live[lab.id])
    return PlacedLab(lab.id, directive.kind, lab.title, lab.layout, prose.section, lab, spec, directive.names)


def _shorten(text: str) -> str:
    if len(text) <= DESCRIPTION_LENGTH:
        return text
    return textwrap.wrap(text[: DESCRIPTION_LENGTH + 1], DESCRIPTION_LENGTH - 1)[0] + "…"
