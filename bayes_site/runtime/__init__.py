"""Python for the browser: Pyodide's wasm, its standard library and `bayes_core`. packs.py readies them."""

import ast
import functools
import io
import json
import marshal
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from bayes_site import cache, npm
from bayes_site.errors import BuildError
from bayes_site.runtime import engine, library, slim

HERE = Path(__file__).parent


def loader() -> bytes:
    """Pyodide's `loadPyodide`, as an ES module."""
    return _stock("pyodide.mjs").partition(b"//# sourceMappingURL")[0]


def glue() -> bytes:
    """The ES module that either wasm runs on."""
    return memo("glue", lambda: npm.run_esbuild(HERE / "shake.mjs", {"glue.js": _engine().glue}))


def whole_wasm() -> bytes:
    return _engine().wasm


def slim_wasm(own_labs: bool = False) -> bytes:
    return slim.slim(whole_wasm(), slim.profiled(npm.version("pyodide"), own_labs))


def stdlib(extras: Iterable[str] = ()) -> bytes:
    """A zip of the standard modules that the labs need, and of a site's `extras`, compiled."""
    names = [*library.MODULES, *library.LATE_IMPORTS, *sorted(extras)]

    def make() -> bytes:
        sources = _stock_library() | {path: text.encode() for path, text in library.STAND_INS.items()}
        return _zip(_compile(f"pack_library({names!r})", {"python_stdlib.zip": _zip(sources)}))

    return memo(f"stdlib {names}", make)


def beyond_stdlib(extras: Iterable[str]) -> dict[str, bytes]:
    """What a site's `extras` add to the labs' library, by path."""
    common = _unzip(stdlib())
    return {path: code for path, code in _unzip(stdlib(extras)).items() if path not in common}


def full_stdlib() -> bytes:
    """A zip of Pyodide's whole standard library. The modules that it starts with are compiled."""

    def make() -> bytes:
        stock = _stock_library()
        compiled = _compile(f"pack_library({list(library.MODULES)!r})", {"python_stdlib.zip": _zip(stock)})
        return _zip({path: text for path, text in stock.items() if f"{path}c" not in compiled} | compiled)

    return memo("full", make)


def core(sources: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
    """`bayes_core`, or other `sources` by path, compiled."""
    modules = cache.core_sources() if sources is None else sources

    def make() -> bytes:
        for path, source in modules.items():
            _check_imports(path, source)
        listing = json.dumps({path: source.hex() for path, source in modules.items()}).encode()
        return marshal.dumps(_compile("pack_core()", {"sources": listing}))

    return dict(marshal.loads(memo(cache.digest(*modules, *modules.values()), make)))


def replies(packs: Iterable[bytes], requests: list[str]) -> list[Any]:
    """What the labs' worker would make of each request, given these packs. trial.py has the form."""
    files = {"requests": json.dumps(requests).encode()}
    script, given = (HERE / "trial.py").read_text(encoding="utf-8"), list(packs)
    return list(json.loads(memo(cache.digest(*files.values(), *given), lambda: run(script, files, given))))


def lock() -> dict[str, object]:
    """Pyodide's lock file, less the packages, none of which is served."""
    return {"info": json.loads(_stock("pyodide-lock.json"))["info"], "packages": {}}


def run(script: str, files: Mapping[str, bytes], packs: Iterable[bytes] = ()) -> bytes:
    """What `script` writes to `/io/out`, run under Node by the whole engine, with `packs` to import from.

    `files` are put in `/io`. One named `python_stdlib.zip` takes the place of the trimmed library.
    """
    import lzma  # A warm build has no use for it.

    contents = {
        "script.py": script.encode(),
        "pyodide.mjs": loader(),
        "pyodide.asm.mjs": glue(),
        "pyodide.asm.wasm": whole_wasm(),
        "pyodide-lock.json": json.dumps(lock()).encode(),
        **{f"{index:02}.pack": lzma.decompress(pack) for index, pack in enumerate(packs)},
        **files,
    }
    if "python_stdlib.zip" not in contents:
        contents["python_stdlib.zip"] = stdlib()
    return npm.run_script(HERE / "run.mjs", contents, "Pyodide")


def memo(name: str, make: Callable[[], bytes]) -> bytes:
    """`cache.memo`, for what depends on this folder and on the pinned packages."""
    return cache.memo("runtime", cache.digest(name, _recipe()), make)


@functools.cache
def _recipe() -> str:
    return cache.digest(npm.lock_digest(), *(path.read_bytes() for path in sorted(HERE.glob("[!.]*.*"))))


def _stock(name: str) -> bytes:
    return npm.read(f"pyodide/{name}")


def _stock_library() -> dict[str, bytes]:
    return _unzip(_stock("python_stdlib.zip")) | {"_packs.py": (HERE / "finder.py").read_bytes()}


@functools.cache
def _engine() -> engine.Engine:
    stock = engine.Engine(_stock("pyodide.asm.wasm"), _stock("pyodide.asm.mjs"))
    return engine.without_gc_trampoline(engine.without_libraries(engine.prune(stock, loader()), loader()))


def _compile(call: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """What a call in packer.py compiles."""
    script = (HERE / "packer.py").read_text(encoding="utf-8")
    return {path: bytes.fromhex(code) for path, code in json.loads(run(f"{script}\n{call}", files)).items()}


def _check_imports(path: str, source: bytes) -> None:
    """Refuse an import, even inside a function, that would work in the build and fail in the browser."""
    for statement in ast.walk(ast.parse(source, path)):
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and not statement.level:
            names = [str(statement.module)]
        else:
            continue
        for name in names:
            if name not in library.MODULES and name.partition(".")[0] != "bayes_core":
                raise BuildError(
                    f"{path}:{statement.lineno} imports {name}, which the labs' Python lacks. "
                    "To ship a standard module, add it to MODULES in bayes_site/runtime/library.py."
                )


def _zip(files: Mapping[str, bytes]) -> bytes:
    """Members are stored as they are, since compressing the whole does better."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # The default differs on Windows.
            archive.writestr(member, files[name])
    return buffer.getvalue()


def _unzip(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
