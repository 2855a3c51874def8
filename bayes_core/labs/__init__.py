"""The framework that every kind of lab is built on. It knows the kinds only by name."""

from importlib import import_module
from types import ModuleType

from bayes_core.labs.lab import Lab

KINDS: dict[str, str] = {}
"""Each kind's `module.Class`, named from this package. `*` is the one lab that the module defines."""


def register(package: str) -> None:
    """Adds the kinds that a package of `bayes_core` lists. Each is imported when a page first needs it."""
    for name in import_module(f"bayes_core.{package}").NAMES:
        KINDS[name] = f".{package}.{name.replace('-', '_')}.*"


def lab_class(kind: str) -> type[Lab]:
    path, _, name = KINDS[kind].rpartition(".")
    module = import_module(f".{path}", __name__)
    (found,) = labs_in(module) if name == "*" else [getattr(module, name)]
    return found


def labs_in(module: ModuleType) -> list[type[Lab]]:
    """Those that it defines itself, less any that are only a base for another."""
    classes = {
        each: None for each in vars(module).values() if isinstance(each, type) and issubclass(each, Lab)
    }
    own = [each for each in classes if each.__module__ == module.__name__]
    return [each for each in own if not any(each in other.__mro__[1:] for other in own)]


register("kinds")
register("site")
