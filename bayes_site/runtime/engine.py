"""The two edits to Pyodide's wasm and its JavaScript glue."""

import re
from collections.abc import Iterator
from typing import NamedTuple

HEADER_SIZE = 8
IMPORT_SECTION = 2
EXPORT_SECTION = 7

# The glue declares a variable for each export, and then a function sets them one by one.
BINDINGS = re.compile(r"var ([\w,]+);function assignWasmExports\(wasmExports\)\{([^{}]+)\}")
TRAMPOLINE_CHOICE = b"const ptr=getPyEMTrampolinePtr();"


class Engine(NamedTuple):
    wasm: bytes
    glue: bytes


def prune(stock: Engine, loader: bytes) -> Engine:
    """Keep each export that the rest of the glue, the loader or the wasm's own imports so much as mention.

    Pyodide exports some 8,000 symbols so that packages such as NumPy can link to it, and sets each one
    up at every start. A site serves no such package. No code is touched: only the lists of names shrink.
    """
    before, variables, assignments, after = BINDINGS.split(stock.glue.decode())
    sections = list(_sections(stock.wasm))
    mentioned = set(re.findall(r"\w+", before + after + loader.decode()))
    imports = dict(sections)[IMPORT_SECTION]

    def is_used(name: str) -> bool:
        # In JavaScript, a C name gains an underscore.
        return name in mentioned or f"_{name}" in mentioned or _vector(name.encode()) in imports

    exports = {name: entry for name, entry in _exports(dict(sections)[EXPORT_SECTION]) if is_used(name)}
    export_section = _leb128(len(exports)) + b"".join(exports.values())
    wasm = stock.wasm[:HEADER_SIZE] + b"".join(
        bytes([kind]) + _vector(export_section if kind == EXPORT_SECTION else body) for kind, body in sections
    )

    kept = ";".join(line for line in assignments.split(";") if line.split('"')[-2] in exports)
    bound = mentioned | set(re.findall(r"\w+", kept))
    declared = ",".join(name for name in variables.split(",") if name in bound)
    glue = f"{before}var {declared};function assignWasmExports(wasmExports){{{kept}}}{after}"
    return Engine(wasm, glue.encode())


def without_gc_trampoline(stock: Engine) -> Engine:
    """Have Python call C functions through JavaScript, as it does wherever wasm-GC is missing.

    Its other trampoline, in wasm-GC, hangs or crashes iOS 18 (WebKit bug 293113), and a worker cannot
    tell an iPad from a Mac. Only stack switching needs that one, and no lab switches stacks.
    """
    before, after = stock.glue.split(TRAMPOLINE_CHOICE)
    return stock._replace(glue=before + b"const ptr=0;" + after)


def _sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    at = HEADER_SIZE
    while at < len(wasm):
        size, start = _read_leb128(wasm, at + 1)
        yield wasm[at], wasm[start : start + size]
        at = start + size


def _exports(section: bytes) -> Iterator[tuple[str, bytes]]:
    """Each export's name and its whole entry: the name, a byte for its kind, and an index."""
    count, at = _read_leb128(section, 0)
    for _ in range(count):
        size, start = _read_leb128(section, at)
        _, end = _read_leb128(section, start + size + 1)
        yield section[start : start + size].decode(), section[at:end]
        at = end


def _vector(data: bytes) -> bytes:
    return _leb128(len(data)) + data


def _leb128(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _leb128(number >> 7)


def _read_leb128(data: bytes, at: int) -> tuple[int, int]:
    """The number at a place, and the place after it."""
    if data[at] < 0x80:
        return data[at], at + 1
    rest, end = _read_leb128(data, at + 1)
    return data[at] & 0x7F | rest << 7, end
