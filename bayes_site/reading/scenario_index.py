"""The site's scenarios, as one page uses them."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from bayes_core.errors import InputError
from bayes_site.errors import Problem, quoted, unknown
from bayes_site.reading.documents import Directive, Document
from bayes_site.reading.lab_options import AlreadyReported
from bayes_site.reading.own_stories import is_story, read_story
from bayes_site.reading.scenario_values import ScenarioValues
from bayes_site.reading.scenarios import Scenario, read_scenario


class ScenarioIndex:
    """It notes each name that was asked for, even in vain: a new scenario can change a page too."""

    def __init__(
        self,
        documents: Mapping[str, Document | None],
        problems: list[Problem],
        exact: Callable[[str, str], str],
    ) -> None:
        self.documents, self.problems = documents, problems
        self._exact = exact  # The number for a value's text, as it is written on the page of that name.
        self._asked: dict[str, object] = {}
        self._read: dict[str, ScenarioValues | None] = {}
        self._unfinished: list[str] = []

    def is_current(self) -> bool:
        return all(self._wording(name) == seen for name, seen in self._asked.items())

    def names(self) -> list[str]:
        return [each.id for page in self.documents.values() if page for each in page.scenarios]

    def declared(self, name: str) -> list[tuple[Document, Directive]]:
        self._asked[name] = self._wording(name)
        return self._find(name)

    def check(self, document: Document) -> None:
        """Reports the mistakes in a page's own scenarios, used or not."""
        for directive in document.scenarios:
            with suppress(AlreadyReported):
                self.get(directive.id)

    def get(self, name: str) -> Scenario:
        return self.values(name).scenario

    def values(self, name: str) -> ScenarioValues:
        """Raises `InputError` for an unknown name, and `AlreadyReported` for a scenario with mistakes."""
        if not (found := self.declared(name)):
            if not all(self.documents.values()):  # It may be in the file that could not be read.
                raise AlreadyReported
            raise InputError(unknown("scenario", name, self.names()))
        if name in self._unfinished:
            document, directive = self._find(min(self._unfinished[self._unfinished.index(name) :]))[0]
            message = f"The scenario {quoted(directive.id)} would build on itself. Break the circle."
            self.problems.append(document.source.problem(directive.line, message))
            raise AlreadyReported
        if name not in self._read:
            self._unfinished.append(name)
            scenario, *twins = (self._one(*each) for each in found)
            self._unfinished.pop()
            first = f"Line {found[0][1].line} of {found[0][0].source.path.name}"
            for document, directive in found[1:]:
                message = f"{first} already has a scenario {quoted(name)}. Use that one, or rename this."
                self.problems.append(document.source.problem(directive.line, message))
            self._read[name] = ScenarioValues(scenario) if scenario and not twins else None
        if not (values := self._read[name]):
            raise AlreadyReported
        return values

    def _one(self, document: Document, directive: Directive) -> Scenario | None:
        def report(line: int, message: str) -> None:
            self.problems.append((directive.source or document.source).problem(line, message))

        named = directive.options.get("scenario")
        try:
            base = self.get(named.text) if named else None
            read = read_story if is_story(directive, base) else read_scenario
            return read(directive, base, lambda text: self._exact(text, document.name), report)
        except InputError as error:
            report(directive.options["scenario"].line, str(error))
        except AlreadyReported:
            pass
        return None

    def _wording(self, name: str) -> object:
        found = [(page.name, each.text, each.closed, each.names) for page, each in self._find(name)]
        return found or all(self.documents.values())

    def _find(self, name: str) -> list[tuple[Document, Directive]]:
        pages = (page for _, page in sorted(self.documents.items()) if page)
        return [(page, each) for page in pages for each in page.scenarios if each.id == name]
