"""Imports from the packs that have come so far. The browser's standard library has it as `_packs`.

A pack is a marshalled dictionary from a path to bytecode, or to source.
"""

import marshal
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

PYC_HEADER_SIZE = 16
FILES: dict[str, bytes] = {}


class NotHereYet(BaseException):
    """No `except Exception` can take this for a lab's own error. boot.js knows it by name."""


def add(path: str) -> None:
    with open(path, "rb") as file:  # noqa: PTH123 - the trimmed library has no pathlib
        FILES.update(marshal.load(file))


def import_core() -> None:
    """Before a snapshot, so that no page has to."""
    for path in sorted(FILES):
        if path.startswith("bayes_core/"):
            import_module(path.partition(".")[0].removesuffix("/__init__").replace("/", "."))


class Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem, loader = name.replace(".", "/"), self
        # Source comes first, since a site's own `bayes_core.site` replaces the core's.
        for file in (f"{stem}/__init__.py", f"{stem}/__init__.pyc", f"{stem}.pyc"):
            if file in FILES:
                if not FILES[file]:
                    raise NotHereYet(name)
                return ModuleSpec(name, loader, origin=file, is_package="/__init__." in file)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        spec: Any = module.__spec__
        data = FILES[spec.origin]
        exec(marshal.loads(data[PYC_HEADER_SIZE:]) if spec.origin.endswith("c") else data, vars(module))


sys.meta_path.insert(0, Finder())
