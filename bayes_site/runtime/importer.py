"""Imports a site's own labs from their text, so that no bytecode is kept and no file is read twice.

The build uses it, and the browser gets it as `bayes_core.site`.
"""

import builtins
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

PACKAGE = "bayes_core.site"


class Importer:
    """For `sys.meta_path`. `sources` has each module's file name and text, by its name in the package."""

    def __init__(self, sources: Mapping[str, tuple[str, str]]) -> None:
        self.sources = {f"{PACKAGE}.{name}": source for name, source in sources.items()}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader) if name in self.sources else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file, text = self.sources[module.__name__]
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        exec(compile(text, file, "exec", dont_inherit=True, optimize=0), vars(module))

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """Within the site's files alone, `import _shared` means `from . import _shared`."""
        is_helper = name.startswith("_") and f"{PACKAGE}.{name}" in self.sources
        return __import__(name, globals, locals, fromlist, level or int(is_helper))
