"""Carries a table's translated names to every option that uses one, on any page."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bayes_core.bases.hypotheses.phrases import TOGETHER, Phrases
from bayes_core.labs import KINDS
from bayes_site.reading.documents import Directive, Document
from bayes_site.reading.names import POINTERS, Names
from bayes_site.reading.translating.words import Scenarios, fields_named, lineage


def with_names(documents: Mapping[str, Document]) -> dict[str, Document]:
    scenarios = {each.id: each for page in documents.values() for each in page.scenarios}

    def named(directive: Directive, among: Scenarios) -> Directive:
        told = reversed(list(lineage(directive, scenarios)))
        names = {was: now for each in told for was, now in each.names.items()}
        if not names or (among is None and directive.kind not in KINDS):
            return directive
        options = {
            name: option._replace(text=_option(name, option.text, names, directive, among))
            for name, option in directive.options.items()
        }
        return replace(directive, options=options, names=names)

    return {
        name: replace(
            page,
            labs={id: named(lab, None) for id, lab in page.labs.items()},
            scenarios=[named(each, scenarios) for each in page.scenarios],
        )
        for name, page in documents.items()
    }


def _option(name: str, text: str, names: Names, directive: Directive, among: Scenarios) -> str:
    def key(found: re.Match[str]) -> str:
        return found[1] + TOGETHER.join(names.get(each, each) for each in found[2].split(TOGETHER))

    if name in POINTERS:
        return names.get(text, text)
    if any(isinstance(field, Phrases) for field in fields_named(name, directive, among)):
        return re.sub(r"(^|\|\s*)([^|]+?)(?=\s=\s|\s*=(?![^|]*\s=\s))", key, text)
    return text
