"""A site's translations: the words of `LANGUAGE/NAME.md`, on the numbers of `NAME.md`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bayes_site.errors import quoted, unknown
from bayes_site.reading.documents import Directive, Document
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.translating.findings import Findings
from bayes_site.reading.translating.naming import with_names
from bayes_site.reading.translating.words import has_words, lineage, with_words
from bayes_site.reading.values import split_claim


def translate(
    originals: Mapping[str, Document],
    written: Mapping[str, Document],
    findings: Mapping[str, Findings],
    *,
    language: str,
    original_language: str,
) -> dict[str, Document]:
    """Every page, as a reader of this language meets it. Call it with the language's catalogue in force."""
    told = _scenarios(originals, written, findings)
    documents = {}
    for name, original in originals.items():
        if name in written:
            document = _page(original, written[name], findings[name], language)
        else:
            front = replace(original.front, language=original.front.language or original_language)
            document = replace(original, front=front)
        scenarios = [told.get(x.id) or replace(x, source=original.source) for x in original.scenarios]
        documents[name] = replace(document, scenarios=scenarios)
    return with_names(documents)


def _scenarios(
    originals: Mapping[str, Document], written: Mapping[str, Document], findings: Mapping[str, Findings]
) -> dict[str, Directive]:
    """Any translated page may give a scenario its words, since its own page may have no translation."""
    known = {each.id: each for page in originals.values() for each in page.scenarios}
    told: dict[str, Directive] = {}
    for name, page in written.items():
        for each in page.scenarios:
            if each.id not in known:
                findings[name].differs(each.line, unknown("scenario", each.id, known, "The originals have"))
            elif (first := told.get(each.id)) and first.source:
                message = (
                    f"Line {first.line} of {first.source.path.name} already gives this scenario's words."
                )
                findings[name].refuse(each.line, f"{message} Keep one.")
            else:
                merged = with_words(known[each.id], each, findings[name], scenarios=known)
                told[each.id] = replace(merged, source=page.source)
    for name in written:
        for id in dict.fromkeys(_scenarios_told(originals[name], known)):
            if id not in told and has_words(known[id], known):
                message = f"The scenario {quoted(id)} still has the original's words. Give yours here, or on"
                findings[name].note(1, f"{message} any translated page, in :::{{scenario}} {id}")
    return told


def _scenarios_told(page: Document, known: Mapping[str, Directive]) -> Iterator[str]:
    """Those whose words this page's labs show."""
    return (each.id for lab in page.labs.values() for each in lineage(lab, known) if each is not lab)


def _page(original: Document, page: Document, findings: Findings, language: str) -> Document:
    file = original.source.path.name
    labs = {}
    for id, lab in page.labs.items():
        if id not in original.labs:
            findings.refuse(lab.line, unknown("lab", id, original.labs, f"The original, {file}, has"))
        elif lab.kind != original.labs[id].kind:
            findings.refuse(lab.line, f"In the original, this is a {original.labs[id].kind} lab.")
            labs[id] = replace(original.labs[id], line=lab.line)
        else:
            labs[id] = with_words(original.labs[id], lab, findings)
    for id, line in original.ids.items():
        if id not in page.ids and (id in original.labs or id in original.sections):
            what = "lab" if id in original.labs else "section"
            findings.differs(1, f"This lacks the {what} {quoted(id)}, of line {line} of {file}.")
    for id in page.sections:
        if id not in original.ids:
            message = unknown("section", id, original.sections, "The original has")
            findings.differs(page.ids.get(id, 1), f"{message} End the heading with the original's {{#id}}.")
    kept = Counter(gist for gist, _, _ in _claims(page))
    for gist, text, line in _claims(original):
        kept[gist] -= 1
        if kept[gist] < 0:
            findings.differs(1, f"This lacks the claim `{text}`, of line {line} of {file}. Keep it as it is.")

    front, first = page.front, original.front
    if not {*front.redirect_from} <= {*first.redirect_from}:
        findings.differs(front.lines["redirect-from"], "Old addresses are the original's. Give this there.")
    front = replace(
        front,
        language=language,
        redirect_from=first.redirect_from,
        moved_from=tuple(each for each in first.moved_from if each.id in page.ids),
        picture="none",  # The original's has no words.
        search=front.search and first.search,
    )
    by_id = {term.id: term for term in page.terms.values()}
    terms = {name: by_id[term.id] for name, term in original.terms.items() if term.id in by_id}
    labels = {name: page.labels[x.id] for name, x in original.labels.items() if x.id in page.labels}
    return replace(
        page,
        front=front,
        labs=page.labs | labs,
        terms=page.terms | terms,
        labels=labels | page.labels,
        anchors=page.anchors | {name: id for name, id in original.anchors.items() if id in page.ids},
    )


def _claims(page: Document) -> Iterator[tuple[object, str, int]]:
    """Each pin: its sign and numbers, which no translation changes; its text; and its line."""
    for block in (*page.blocks, *page.footnotes.values()):
        for token in (each for outer in block for each in (outer, *(outer.children or ()))):
            texts = re.findall(r"\\value\{([^{}]*)\}", token.content) if "formula" in token.meta else []
            texts += [token.content] * (token.type == "role" and token.info in ("value", "pin"))
            for text in texts:
                if sign := split_claim(text)[1]:
                    yield (sign, *re.findall(r"(?<!\w)\d+", text)), " ".join(text.split()), line_of(token)
