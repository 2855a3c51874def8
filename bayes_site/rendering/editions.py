"""One translation of a site: its folder read, set on the originals, and rendered."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from bayes_site.errors import Problem, SourceError, unknown
from bayes_site.reading.attachments import stamp
from bayes_site.reading.config import Config
from bayes_site.reading.documents import Document, IsDraft, read_document
from bayes_site.reading.folder import pages_in, why_private
from bayes_site.reading.sources import read_source
from bayes_site.reading.tex.macros import Macros
from bayes_site.reading.translating import translate
from bayes_site.reading.translating.findings import Findings, fingerprint
from bayes_site.reading.translating.settings import translate_config
from bayes_site.rendering.layout import Rendered
from bayes_site.rendering.pages import Page

Numbers = dict[str, Counter[object]]
"""By lab, its exact values. Their names and their order may hang on its words."""


class Edition:
    """Asked again, it repeats only the work that a change has touched."""

    def __init__(self, folder: Path, *, drafts: bool) -> None:
        self.folder, self.drafts = folder, drafts
        self.documents: dict[str, Document | None] = {}
        """Every page: its translation, or else its original. Each page's `References` holds this."""
        self.findings: dict[str, Findings] = {}
        """For each translated page."""
        self.left_out: dict[str, str] = {}
        self._written: dict[str, tuple[object, Document]] = {}

    def settings(
        self, config: Config, originals: list[Page], problems: list[Problem], notices: list[Problem]
    ) -> tuple[Config, str, dict[str, str]]:
        listed = {
            text
            for page in originals
            for text in (page.title, page.short_title, page.description, *page.goals, *page.prerequisites)
        }
        return translate_config(config, self.folder, listed, problems, notices)

    def read(
        self,
        originals: Mapping[str, Document],
        held_back: Mapping[str, str],
        macros: Macros,
        language: str,
        problems: list[Problem],
        notices: list[Problem],
    ) -> list[Document]:
        """The translated pages. `language` is that of the originals."""
        self.left_out, self.findings = {}, {}
        written = {}
        paths = pages_in(self.folder)
        for name, path in paths.items():
            try:
                if name in originals:
                    written[name] = self._parse(path, originals[name], macros)
                elif why := why_private(name, paths) or (name in held_back and "its original is left out"):
                    self.left_out[path.name] = why
                else:
                    message = unknown("page", name, originals, "The site has")
                    problems.append(
                        Problem(str(path), 1, f"A translation has its original's name. {message}")
                    )
            except IsDraft:
                self.left_out[path.name] = "it is a draft"
            except SourceError as error:
                problems += error.problems
        for name, page in written.items():
            source = originals[name].source
            self.findings[name] = Findings(page.source, problems, notices)
            self.findings[name].check_age(
                page.front.translated_from,
                fingerprint(source.text),
                page.front.lines.get("translated-from", 1),
                original=source.path.name,
                form="“translated-from: {}”",
            )
        now = translate(
            originals, written, self.findings, language=self.folder.name, original_language=language
        )
        # A document that is the same object need not be rendered again.
        kept = {name: old for name, old in self.documents.items() if old == now.get(name)}
        self.documents.clear()
        self.documents.update(now | kept)
        return [kept.get(name) or now[name] for name in written]

    @staticmethod
    def numbers_of(page: Page) -> Numbers:
        return {lab.id: Counter(value.exact for value in lab.instance.values().values()) for lab in page.labs}

    def check_numbers(self, rendered: Rendered, original: Numbers) -> None:
        """Words can change a result, as those of a classifier's message do."""
        document = rendered.references.document
        for id, numbers in self.numbers_of(rendered.page).items():
            if numbers != original.get(id, numbers):
                message = "With these words, this lab's results differ from the original's. Make them match."
                self.findings[document.name].refuse(document.labs[id].line, message)

    def _parse(self, path: Path, original: Document, macros: Macros) -> Document:
        now, name = (stamp(path), original.source.text, macros), original.name
        if name not in self._written or self._written[name][0] != now:
            page = read_document(name, read_source(path), macros, drafts=self.drafts, original=original)
            self._written[name] = now, page
        return self._written[name][1]
