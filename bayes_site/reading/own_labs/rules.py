"""What would work in the build and not in the browser, as far as a file's syntax shows it."""

import ast
import sys
from collections.abc import Iterator, Sequence

from bayes_site.errors import quoted, unknown
from bayes_site.reading.own_labs.files import LabFile
from bayes_site.runtime import library

Mistake = tuple[int, str]

_PURE = "A lab must give the same picture every time."
_SEED = f"{_PURE} Make a generator with a seed where you need it: random.Random(1)."
_CLOCK = f"{_PURE} It cannot read the clock."
_SAMPLES = "NormalDist.samples draws differently in each Python. Use gauss, of a random.Random(1)."
_NO_FILES = "The browser has none of your files. Put the data in a helper, such as _data.py, or in a table."
_BUILT_INS = {
    "open": _NO_FILES,
    "__file__": _NO_FILES,
    "input": "A lab has no prompt. Declare a field, and give it a control.",
}
_CLOCKS = {f"datetime.{name}" for name in ("date.today", "datetime.today", "datetime.now", "datetime.utcnow")}
_NEVER_TRUE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")


def imports(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Each module's line and name, even inside a function. A relative name keeps its dots."""
    for node in _run(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = [node.module] if node.module else [alias.name for alias in node.names]
            yield from ((node.lineno, "." * node.level + name) for name in names)


def mistakes(tree: ast.Module, files: Sequence[LabFile]) -> Iterator[Mistake]:
    own = {file.module: file for file in files}
    for line, name in imports(tree):
        if why := _lacking(name, own):
            yield line, why
    meanings = dict(_meanings(tree))
    for node in _run(tree):
        if isinstance(node, ast.Name) and node.id in _BUILT_INS and node.id not in meanings:
            yield node.lineno, _BUILT_INS[node.id]
        elif isinstance(node, ast.Call):
            first, dot, rest = ast.unparse(node.func).partition(".")
            called = meanings.get(first, "") + dot + rest
            seeded = called.startswith(("random.Random(", "random.Random.")) or (
                called == "random.Random" and (node.args or node.keywords)
            )
            if called in _CLOCKS:
                yield node.lineno, _CLOCK
            elif called.startswith("random.") and not seeded:
                yield node.lineno, _SEED
            elif called.endswith(".samples") and {"statistics", "statistics.NormalDist"} & {
                *meanings.values()
            }:
                yield node.lineno, _SAMPLES


def _lacking(name: str, own: dict[str, LabFile]) -> str:
    top = name.partition(".")[0]
    if name in library.MODULES or name in library.OPTIONAL or top == "bayes_core":
        return ""
    if name.startswith("."):
        return "" if name[1:] in own else unknown("file", name[1:], own, "The folder labs has")
    if name in own:
        if own[name].is_helper:
            return ""
        if name not in sys.stdlib_module_names:
            return f"If {name}.py is a helper, name it _{name}.py. If it is a lab, use: from . import {name}"
    if top in ("labs", "content"):
        return "Name a file beside this one with no folder: import _shared, or from . import _shared"
    if name == "time":
        return _CLOCK
    if top.startswith("_"):
        return unknown("helper", top, (name for name in own if own[name].is_helper), "The folder labs has")
    offered = sorted({*library.MODULES, *library.OPTIONAL} - {"__future__", "importlib", "sys"})
    return (
        f"The labs' Python in the browser has no {quoted(name)}. "
        f"A lab can import bayes_core, your own helpers, and: {', '.join(offered)}."
    )


def _meanings(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """Each name that the file binds, with the dotted name that it imports, if it does."""
    nodes = list(_run(tree))
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((alias.asname or alias.name, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from ((alias.asname or alias.name, f"{module}.{alias.name}") for alias in node.names)
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, ""
        elif isinstance(node, ast.arg):
            yield node.arg, ""
        elif isinstance(node, ast.FunctionDef) and node in tree.body:
            yield node.name, ""


def _run(tree: ast.Module) -> Iterator[ast.AST]:
    """Every node, less those that only a script or a type checker reaches."""
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        yield node
        skipped = isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_TRUE
        nodes += node.orelse if isinstance(node, ast.If) and skipped else ast.iter_child_nodes(node)
