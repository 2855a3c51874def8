"""A site's own labs, `labs/NAME.py`: loaded, checked, and in force only while that site is worked on."""

import ast
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from types import ModuleType
from typing import ClassVar

from bayes_core import labs, messages, site
from bayes_site.cache import digest
from bayes_site.errors import BuildError, Problem, SourceError
from bayes_site.reading.lab_options import AlreadyReported
from bayes_site.reading.own_labs import contract, rules
from bayes_site.reading.own_labs.blame import Place, blame
from bayes_site.reading.own_labs.files import LabFile
from bayes_site.runtime.importer import PACKAGE, Importer


class SiteCode:
    """One version of what a site adds to the core. An edit makes another."""

    _turn: ClassVar[threading.Condition] = threading.Condition()
    _users: ClassVar[list["SiteCode"]] = []
    _undo: ClassVar[ExitStack] = ExitStack()

    def __init__(self, files: tuple[LabFile, ...], catalogue: bytes) -> None:
        self.files, self.catalogue = files, catalogue
        self.kinds = {file.name: file for file in files if not file.is_helper}
        self.sources = {file.module: (file.label, file.source.text) for file in files}
        self.key = digest(catalogue, *(part for source in self.sources.values() for part in source))
        """For the key of any cache of a lab's replies."""
        self.imports: set[str] = set()
        self.problems: list[Problem] = []
        self._importer = _Importer(self.sources)
        self._modules: dict[str, ModuleType] = {}
        self._places: dict[type, Place] = {}

        trees: dict[LabFile, ast.Module] = {}
        for file in files:
            with self._noting(file):
                trees[file] = self._parse(file)
        for file in sorted(trees, key=lambda file: not file.is_helper):
            with self._noting(file), self.running():
                self._load(file, trees[file])

    @contextmanager
    def running(self) -> Iterator[None]:
        """Puts these kinds and messages in force. What the site's code raises becomes a `SourceError`.

        The core has one set of them, so threads that share a version run together, and another waits.
        """
        with self._turn:
            self._turn.wait_for(lambda: not self._users or self in self._users)
            if not self._users:
                self._undo.enter_context(self._installed())
            self._users.append(self)
        try:
            yield
        except (BuildError, AlreadyReported):
            raise
        except (Exception, SystemExit) as error:
            if problem := blame(error, {file.label: file for file in self.files}, self._places):
                raise SourceError([problem]) from error
            raise
        finally:
            with self._turn:
                self._users.pop()
                if not self._users:
                    self._undo.close()
                    self._turn.notify_all()

    def problem(self, kind: str, message: str) -> Problem:
        """One that belongs to a kind as a whole. Call it while running."""
        return self.kinds[kind].source.problem(self._places[labs.lab_class(kind)][1], message)

    @contextmanager
    def _installed(self) -> Iterator[None]:
        messages.use(self.catalogue)
        kinds, package = dict(labs.KINDS), dict(vars(site))
        sys.meta_path.insert(0, self._importer)
        sys.modules.update(self._modules)
        vars(site).update({name.rpartition(".")[2]: module for name, module in self._modules.items()})
        site.NAMES = tuple(self.kinds)
        labs.register("site")
        yield
        sys.meta_path.remove(self._importer)
        self._modules = {
            name: sys.modules.pop(name) for name in self._importer.sources if name in sys.modules
        }
        for now, before in ((labs.KINDS, kinds), (vars(site), package)):
            for name in now.keys() - before.keys():
                del now[name]
            now.update(before)

    def _parse(self, file: LabFile) -> ast.Module:
        if file.unreadable:
            raise SourceError(file.unreadable)
        try:
            tree = ast.parse(file.source.text, file.label)
            compile(tree, file.label, "exec", dont_inherit=True)
        except SyntaxError as error:
            why = f"{type(error).__name__}: {error.msg.rstrip('.?')}."
            raise SourceError([file.source.problem(error.lineno or 1, why)]) from None
        self.imports.update(name for _, name in rules.imports(tree))
        _refuse(file, rules.mistakes(tree, self.files))
        return tree

    def _load(self, file: LabFile, tree: ast.Module) -> None:
        module = import_module(f"{PACKAGE}.{file.module}")
        if not file.is_helper:
            _refuse(file, contract.mistakes(module, tree))
            kind = labs.lab_class(file.name)
            self._places[kind] = file.label, contract.line_of(tree, kind)
            contract.watch(kind)

    @contextmanager
    def _noting(self, file: LabFile) -> Iterator[None]:
        """Keeps the file's problems, and marks it as broken."""
        try:
            yield
        except (SourceError, AlreadyReported) as error:
            self.problems += error.problems if isinstance(error, SourceError) else ()
            self._importer.broken.add(name := f"{PACKAGE}.{file.module}")
            self._modules.pop(name, None)


class _Importer(Importer):
    """A file with a mistake is not run again, so what depends on it adds no false alarms."""

    def __init__(self, sources: dict[str, tuple[str, str]]) -> None:
        super().__init__(sources)
        self.broken: set[str] = set()

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in self.broken:
            raise AlreadyReported
        super().exec_module(module)


def _refuse(file: LabFile, mistakes: Iterator[rules.Mistake]) -> None:
    if problems := [file.source.problem(*mistake) for mistake in mistakes]:
        raise SourceError(problems)
