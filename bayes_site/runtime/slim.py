"""The labs' engine: Pyodide's wasm, holding only the functions that they run. docs/runtime.md explains it."""

import json
from collections.abc import Collection
from pathlib import Path

from bayes_site.errors import BuildError
from bayes_site.runtime import wasm

PROFILE = Path(__file__).with_name("profile.json")

# Data cannot trap as code does, so a table goes only if a test shows that all its readers are emptied.
TABLES = {
    "the CJK codecs' maps": range(800_416, 1_391_104),
    "the names of Unicode's characters": range(1_681_776, 2_020_320),
    "iconv's maps": range(2_827_936, 2_946_896),
}
MARKS = TABLES["the CJK codecs' maps"].start
"""Where the counting engine sets a byte for each function that has run."""

ALARM = "emscripten_debugger"
"""An import that no lab uses. boot.js puts its own function there, to hear of a miss before Python can."""

_CALL, _UNREACHABLE, _STORE_BYTE = b"\x10", b"\x00", b"\x3a\x00\x00"


def profiled(version: str, own_labs: bool) -> set[int]:
    """The functions that the labs run, each by its place in the code section.

    A site with labs of its own also gets the compiler, and those that the optional modules run.
    """
    profile = json.loads(PROFILE.read_bytes())
    if profile["pyodide"] != version:
        raise BuildError(
            f"The profile is of Pyodide {profile['pyodide']}, not {version}. Run `make profile`."
        )
    return {*profile["built in"], *(profile["own labs"] if own_labs else ())}


def slim(whole: bytes, kept: Collection[int]) -> bytes:
    sections = wasm.sections(whole)
    functions = [name for name, is_function in wasm.imports(sections[wasm.IMPORTS]) if is_function]
    emptied = b"\0" + _CALL + wasm.number(functions.index(ALARM)) + _UNREACHABLE + wasm.END
    bodies = (body if n in kept else emptied for n, body in enumerate(wasm.bodies(sections[wasm.CODE])))
    code = wasm.vector(map(wasm.sized, bodies))
    return wasm.with_sections(whole, {wasm.CODE: code, **_without_tables(sections[wasm.DATA])})


def counting(whole: bytes) -> bytes:
    """For `make profile`: every function, each of which leaves a mark when it starts."""

    def marking(index: int, body: bytes) -> bytes:
        at = wasm.after_locals(body)
        return body[:at] + wasm.constant(MARKS + index) + wasm.constant(1) + _STORE_BYTE + body[at:]

    sections = wasm.sections(whole)
    code = wasm.vector(wasm.sized(marking(*each)) for each in enumerate(wasm.bodies(sections[wasm.CODE])))
    return wasm.with_sections(whole, {wasm.CODE: code, **_without_tables(sections[wasm.DATA])})


def _without_tables(data: bytes) -> dict[int, bytes]:
    """A few long segments, zeros and all, compress better than the linker's 14,000."""
    memory = wasm.memory(data)
    starts = [0, *(table.stop for table in TABLES.values())]
    ends = [*(table.start for table in TABLES.values()), len(memory)]
    segments = [wasm.segment(a, bytes(memory[a:b])) for a, b in zip(starts, ends, strict=True)]
    return {wasm.DATA: wasm.vector(segments), wasm.DATA_COUNT: wasm.number(len(segments))}
