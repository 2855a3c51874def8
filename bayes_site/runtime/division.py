"""Divides the core, so that a page waits only for the kinds that it has."""

import ast
from collections import Counter
from collections.abc import Iterable, Mapping

from bayes_core.kinds import NAMES

SHARED_BY = 4
"""A module that this many kinds import goes to every page. With 2, 3 or none, the course's pages get more."""


def divide(sources: Mapping[str, bytes]) -> dict[str, set[str]]:
    """The paths in `core`, in each kind's pack, and in `rest`, which has all that `core` lacks."""
    paths = {path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path for path in sources}
    imports = {name: _imported(name, sources[path]) & paths.keys() for name, path in paths.items()}

    def needed_by(*modules: str) -> set[str]:
        found = [name for name in modules if name in paths]
        for name in found:
            found += imports[name].difference(found)
        return {paths[name] for name in found}

    kinds = {kind: needed_by(f"bayes_core.kinds.{kind.replace('-', '_')}") for kind in NAMES}
    users = Counter(path for needed in kinds.values() for path in needed)
    core = needed_by("bayes_core.worker", "bayes_core.kinds", "bayes_core.site")
    core |= {path for path, count in users.items() if count >= SHARED_BY}
    return {"core": core, "rest": sources.keys() - core} | {f"kind-{x}": kinds[x] - core for x in kinds}


def _imported(module: str, source: bytes) -> set[str]:
    """Its package, and what it imports. Only the worker's late import, for the workbook, waits for `rest`."""
    tree = ast.parse(source)
    statements = tree.body if module == "bayes_core.worker" else ast.walk(tree)
    return {module.rpartition(".")[0]}.union(*map(_names, statements))


def _names(statement: ast.AST) -> Iterable[str]:
    if isinstance(statement, ast.ImportFrom):
        return [str(statement.module), *(f"{statement.module}.{alias.name}" for alias in statement.names)]
    return [alias.name for alias in statement.names] if isinstance(statement, ast.Import) else []
