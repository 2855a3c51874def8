"""What one page can refer to: the site's pages, labs and scenarios, and the content folder's files."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from bayes_core.errors import InputError
from bayes_core.formatting.links import UNDEFINED
from bayes_core.labs.arithmetic import as_number, shortened
from bayes_core.labs.lab import Lab, Value
from bayes_core.markup import tag
from bayes_site.errors import Problem, quoted, unknown
from bayes_site.reading import values
from bayes_site.reading.attachments import Attachments
from bayes_site.reading.blocks import Block
from bayes_site.reading.documents import Directive, Document
from bayes_site.reading.glossary import Term
from bayes_site.reading.headings import slug
from bayes_site.reading.lab_options import AlreadyReported, Authored, author_lab
from bayes_site.reading.labels import Label
from bayes_site.reading.moves import new_place
from bayes_site.reading.names import renamed
from bayes_site.reading.scenario_index import ScenarioIndex
from bayes_site.reading.scenario_values import has_values
from bayes_site.reading.sources import page_name
from bayes_site.reading.sums import Sum, SumReader


class References:
    """It notes what was looked up, so that a page is rendered again only when some of that changes."""

    def __init__(
        self,
        document: Document,
        documents: Mapping[str, Document | None],
        left_out: Mapping[str, str],
        folder: Path,
    ) -> None:
        self.left_out = left_out  # By page name, the reason.
        self.document = document
        self.documents = documents  # None for a file that could not be read.
        self.attachments = Attachments(folder)
        self.problems: list[Problem] = []
        self.scenarios = ScenarioIndex(
            documents, self.problems, lambda text, name: self.exact(text, self.page(name))
        )
        self._interfaces: dict[str, object] = {}
        self._looked_everywhere: set[str] = set()
        self._labs: dict[tuple[str, str], Lab] = {}
        self._stand_ins: set[tuple[str, str]] = set()
        self._unfinished: set[tuple[str, str]] = set()

    def report(self, line: int, message: str) -> None:
        self.problems.append(self.document.source.problem(line, message))

    def is_current(self) -> bool:
        return (
            self.attachments.are_current()
            and self.scenarios.is_current()
            and self._looked_everywhere in (set(), self.documents.keys())
            and all(
                (document := self.documents.get(name)) and document.interface == interface
                for name, interface in self._interfaces.items()
            )
        )

    def page(self, name: str) -> Document:
        if name in self.left_out:
            raise InputError(
                f"{name}.md is not published: {self.left_out[name]}. Remove this, or publish it."
            )
        if name not in self.documents:
            raise InputError(unknown("page", name, self.documents))
        if not (document := self.documents[name]):
            self._interfaces[name] = None
            raise AlreadyReported
        self._interfaces[name] = document.interface
        return document

    def refuse_moved(self, page: str, id: str, form: str) -> None:
        """If it has moved, says how to name it now. `form` has {page} or {file}, and {id}."""
        if new := new_place(self.documents, page, id):
            there = "" if new.page == self.document.name else new.page
            now = form.format(page=there and f"{there}/", file=there and f"{there}.md", id=new.id)
            where = f"in {there}.md" if there else "on this page"
            renamed = f"{quoted(new.id)} " * (new.id != id)
            raise InputError(f"{quoted(id)} is now {renamed}{where}. Write {now}")

    def label(self, name: str) -> tuple[Document, Label]:
        """This page's, or else that of the one page that has it."""
        if name in self.document.labels:
            return self.document, self.document.labels[name]
        page = self._only_page_with("label", name, lambda page: page.labels)
        return page, page.labels[name]

    def term(self, words: str) -> tuple[Document, Term]:
        if not any(page and page.terms for page in self.documents.values()):
            raise InputError("The site has no glossary. Write glossary.md, with a heading for each term.")
        page = self._only_page_with("term", slug(words), lambda page: page.terms)
        return page, page.terms[slug(words)]

    def _only_page_with(self, what: str, name: str, names: Callable[[Document], Collection[str]]) -> Document:
        self._looked_everywhere = set(self.documents)
        pages = [self.page(each) for each in self.documents]
        if not (found := [page for page in pages if name in names(page)]):
            raise InputError(unknown(what, name, {each for page in pages for each in names(page)}))
        if found[1:]:
            files = " and ".join(page.source.path.name for page in found[:2])
            raise InputError(f"{files} both have the {what} {quoted(name)}. Rename one.")
        return found[0]

    def lab(self, document: Document, id: str) -> Lab:
        """A lab for its numbers alone. Its prose is not rendered, and so may quote those numbers."""
        if id not in document.labs:
            where = "This page has" if document is self.document else f"{document.source.path.name} has"
            raise InputError(unknown("lab", id, _named(document), where))
        key = document.name, id
        if key in self._unfinished:
            raise InputError(f"The lab {quoted(id)} would depend on its own value. Name another lab.")
        if key not in self._labs:
            self._unfinished.add(key)
            try:
                self._labs[key] = self.author(
                    document.labs[id],
                    document,
                    lambda part: tag("p", (token.content for block in part for token in block)),
                ).lab
            except AlreadyReported as broken:
                if not broken.stand_in:
                    raise
                self._labs[key] = broken.stand_in
                self._stand_ins.add(key)
            finally:
                self._unfinished.remove(key)
        return self._labs[key]

    def author(
        self, directive: Directive, document: Document, prose: Callable[[list[Block]], str]
    ) -> Authored:
        return author_lab(
            directive,
            prose=prose,
            exact=lambda text: self.exact(text, document),
            scenario=self.scenarios.get,
            report=lambda *mistake: self.problems.append(document.source.problem(*mistake)),
        )

    def sum(self, text: str, home: Document) -> Sum:
        """A value, a number or arithmetic on them, as it is written on the page `home`."""

        def is_source(name: str) -> bool:
            pages = filter(None, self.documents.values())
            return (
                any(name in page.labs for page in pages)
                or name in old_ids
                or bool(self.scenarios.declared(name))
            )

        arrivals = [each for page in self.documents.values() if page for each in page.front.moved_from]
        old_ids, names = {each.old for each in arrivals}, {*self.documents, *(each.page for each in arrivals)}
        text = self._renamed(text, home)
        return SumReader(names, is_source, lambda query: self._look_up(query, home)).read(text)

    def value(self, text: str, home: Document) -> tuple[Sum, Value]:
        """What a role on the page `home` shows, once any claim about it has been checked."""
        text, operator, claim = values.split_claim(text)
        read = self._sound_sum(text, home)
        value = read.result()[0]
        # A claim that a result is certain words is the original's to keep.
        in_words = operator == "==" and value.exact is None and re.match(r"[\"'“]|\S*[^\W\d]", claim)
        if operator and not (self.document.folder and in_words and claim != UNDEFINED):
            plain = values.reads_as(value, claim) or values.is_plain(claim)
            other = None if plain else self._sound_sum(claim, home).result()[0]
            if other and operator == "==" and not read.queries and values.is_plain(text):
                values.check_claim(other, operator, text, None)
            else:
                values.check_claim(value, operator, claim, other)
        return read, value

    def exact(self, text: str, home: Document) -> str:
        if not text:
            return text
        exact = as_number(self.value(text, home)[1])
        return UNDEFINED if exact is None else str(shortened(exact))

    def is_lab(self, query: values.Query, home: Document) -> bool:
        """Or else it names a scenario. A lab has the first claim to its name, unless it has no values."""
        lab = (self.page(query.page) if query.page else home).labs.get(query.lab)
        return bool(lab and has_values(lab.kind)) or not self.scenarios.declared(query.lab)

    def _renamed(self, text: str, home: Document) -> str:
        """A translation may call a row by the original's name for it."""
        if not self.document.folder:
            return text
        names: dict[str, str] = {}
        for page, id in re.findall(r"(?:([^\s/(]+)/)?([A-Za-z][\w-]*)\.", text):
            lab = (self.documents.get(page_name(page)) or home).labs.get(id)
            for directive in (*(each for _, each in self.scenarios.declared(id)), *filter(None, [lab])):
                names |= directive.names
        return renamed(text, names)

    def _sound_sum(self, text: str, home: Document) -> Sum:
        read = self.sum(text, home)
        for query, _ in read.queries:
            if (query.page or home.name, query.lab) in self._stand_ins:
                raise AlreadyReported
        return read

    def _look_up(self, query: values.Query, home: Document) -> Value:
        if not self.scenarios.declared(query.lab):
            self.refuse_moved(query.page or home.name, query.lab, "{page}{id} in its place.")
        document = self.page(query.page) if query.page else home
        if not self.is_lab(query, home):
            return self.scenarios.values(query.lab).get(query.name, query.settings)
        if query.lab not in document.labs and (names := self.scenarios.names()):
            where = f"{document.source.path.name} has" if query.page else "This page has"
            raise InputError(unknown("lab or scenario", query.lab, [*_named(document), *names], where))
        return values.evaluate(self.lab(document, query.lab), query)


def _named(document: Document) -> list[str]:
    return [name for name, lab in document.labs.items() if "id" in lab.options]
