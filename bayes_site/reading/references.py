"""What one page can refer to: the site's pages, their labs' values and the content folder's files."""

from collections.abc import Mapping
from pathlib import Path

from bayes_core.errors import InputError, quoted
from bayes_core.formatting import is_undefined
from bayes_core.formatting.links import UNDEFINED
from bayes_core.labs.lab import Lab, Value
from bayes_core.markup import tag
from bayes_site.errors import Problem, unknown
from bayes_site.reading import values
from bayes_site.reading.attachments import Attachments
from bayes_site.reading.documents import Document
from bayes_site.reading.lab_options import AlreadyReported, author_lab


class References:
    """It notes what was looked up, so that a page is rendered again only when some of that changes."""

    def __init__(self, document: Document, documents: Mapping[str, Document | None], folder: Path) -> None:
        self.document = document
        self.documents = documents  # None for a file that could not be read.
        self.attachments = Attachments(folder)
        self.problems: list[Problem] = []
        self._interfaces: dict[str, object] = {}
        self._labs: dict[tuple[str, str], Lab] = {}
        self._stand_ins: list[Lab] = []
        self._unfinished: set[tuple[str, str]] = set()

    def report(self, line: int, message: str) -> None:
        self.problems.append(self.document.source.problem(line, message))

    def is_current(self) -> bool:
        return self.attachments.are_current() and all(
            (document := self.documents.get(name)) and document.interface == interface
            for name, interface in self._interfaces.items()
        )

    def page(self, name: str) -> Document:
        if name not in self.documents:
            raise InputError(unknown("page", name, self.documents))
        if not (document := self.documents[name]):
            self._interfaces[name] = None
            raise AlreadyReported
        self._interfaces[name] = document.interface
        return document

    def lab(self, document: Document, id: str) -> Lab:
        """A lab for its numbers alone. Its prose is not rendered, and so may quote those numbers."""
        if id not in document.labs:
            where = "This page has" if document is self.document else f"{document.source.path.name} has"
            named = (name for name, lab in document.labs.items() if "id" in lab.options)
            raise InputError(unknown("lab", id, named, where))
        key = document.name, id
        if key in self._unfinished:
            raise InputError(f"The lab {quoted(id)} would depend on its own value. Name another lab.")
        if key not in self._labs:
            self._unfinished.add(key)
            try:
                self._labs[key] = author_lab(
                    document.labs[id],
                    prose=lambda part: tag("p", (token.content for block in part for token in block)),
                    exact=lambda text: self.exact(text, document),
                    report=lambda *mistake: self.problems.append(document.source.problem(*mistake)),
                ).lab
            except AlreadyReported as broken:
                if not broken.stand_in:
                    raise
                self._labs[key] = broken.stand_in
                self._stand_ins.append(broken.stand_in)
            finally:
                self._unfinished.remove(key)
        return self._labs[key]

    def value(self, text: str, home: Document) -> tuple[values.Query, Value]:
        """The value that a role on the page `home` names, once any claim about it has been checked."""
        text, operator, claim = values.split_claim(text)
        query = values.parse_query(text)
        lab = self.lab(self.page(query.page) if query.page else home, query.lab)
        value = values.evaluate(lab, query)
        if lab in self._stand_ins:
            raise AlreadyReported
        if operator:
            other = self.value(claim, home)[1] if values.is_query(claim) else None
            values.check_claim(value, operator, claim, other)
        return query, value

    def exact(self, text: str, home: Document) -> str:
        if not text:
            return text
        value = self.value(text, home)[1]
        if value.exact is None and not is_undefined(value.text) and value.text != UNDEFINED:
            raise InputError(f"This value is {quoted(value.text)}, which is not a number.")
        return UNDEFINED if value.exact is None else str(value.exact)
