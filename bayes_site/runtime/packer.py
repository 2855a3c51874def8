"""Compiles Python for the browser. It runs inside Pyodide, whose bytecode the host cannot write.

The build appends a call to `pack_library` or `pack_core`. Their input and output are JSON in `/io`.
"""

import _ast
import importlib
import json
import marshal
import sys
from typing import Any

# A .pyc header: this Python's magic number, then flags that mean "never compare with a source".
HEADER = importlib.import_module("importlib._bootstrap_external").MAGIC_NUMBER + b"\x01" + bytes(11)


def pack_library(names: list[str]) -> None:
    """Compile what Pyodide has loaded to start, and whatever importing `names` adds to that."""
    for name in [*names, "_packs"]:
        importlib.import_module(name)
    # Frozen and built-in modules are part of the wasm, and have another kind of loader.
    loaders = {name: getattr(module, "__loader__", None) for name, module in sys.modules.items()}
    compiled = {}
    for name, loader in loaders.items():
        if loader is not None and type(loader).__name__ == "zipimporter":
            path = loader.get_filename(name).removeprefix(f"{loader.archive}/")
            compiled[f"{path}c"] = _compile(loader.get_data(path), path)
    _write(compiled)


def pack_core() -> None:
    """Compile the sources in `/io/sources`."""
    with open("/io/sources", "rb") as file:  # noqa: PTH123 - the trimmed library has no pathlib
        sources = json.load(file)
    _write({f"{path}c": _compile(bytes.fromhex(text), path) for path, text in sources.items()})


def _compile(source: bytes, path: str) -> bytes:
    tree: Any = compile(source, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    _lighten(tree)
    return bytes(HEADER + marshal.dumps(compile(tree, path, "exec", dont_inherit=True, optimize=2)))


def _lighten(node: object) -> None:
    """Drop column numbers and functions' annotations, which weigh much and change nothing."""
    if isinstance(node, list):
        for child in node:
            _lighten(child)
    elif isinstance(node, _ast.AST):
        for name, value in vars(node).items():
            if name.endswith("col_offset"):
                setattr(node, name, -1)
            elif name == "returns" or (name == "annotation" and isinstance(node, _ast.arg)):
                setattr(node, name, None)
            else:
                _lighten(value)


def _write(compiled: dict[str, bytes]) -> None:
    with open("/io/out", "w") as file:  # noqa: PTH123
        json.dump({path: code.hex() for path, code in compiled.items()}, file)
