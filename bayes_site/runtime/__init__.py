"""Python for the browser: Pyodide's wasm, its standard library and `bayes_core`, packed to be served.

Each pack is a gzip file that the page unpacks, so its size does not depend on the host.
"""

import ast
import gzip
import io
import json
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import zopfli.gzip  # type: ignore[import-untyped]

from bayes_site import cache, npm
from bayes_site.errors import BuildError
from bayes_site.runtime import engine, library

HERE = Path(__file__).parent
SITE = "bayes_core/site"


def loader() -> bytes:
    """Pyodide's `loadPyodide`, as an ES module."""
    return _stock("pyodide.mjs").partition(b"//# sourceMappingURL")[0]


def glue() -> bytes:
    """The ES module that the wasm runs on."""
    return _memo("glue", lambda: _engine().glue)


def wasm(progress: npm.Progress = npm.quiet) -> bytes:
    """The pack of the interpreter."""
    return _memo("wasm.gz", lambda: _squeezed(_engine().wasm, "Python", progress))


def stdlib(progress: npm.Progress = npm.quiet, extras: Iterable[str] = ()) -> bytes:
    """The pack of a zip of the standard modules that the labs need, and of a site's `extras`, compiled."""
    names = sorted(extras)
    return _memo(
        f"stdlib.gz {names}",
        lambda: _squeezed(_trimmed_library(names), "Python's standard library", progress),
    )


def full_stdlib() -> bytes:
    """The pack of Pyodide's whole standard library, for a learner's own code.

    Every run has a new worker, so the modules that it starts with are compiled. The rest are source.
    """

    def make() -> bytes:
        stock = _stock_library()
        call = f"pack_library({list(library.MODULES)!r})"
        compiled = _unzip(_compile(call, {"python_stdlib.zip": _zip(stock)}))
        sources = {path: text for path, text in stock.items() if f"{path}c" not in compiled}
        return cache.gzipped(_zip(sources | compiled))

    return _memo("full", make)


def core(sources: Mapping[str, bytes] | None = None) -> bytes:
    """The pack of a zip of `bayes_core`, or of other `sources` by path, compiled."""
    modules = cache.core_sources() if sources is None else sources

    def make() -> bytes:
        for path, source in modules.items():
            _check_imports(path, source)
        listing = json.dumps({path: source.hex() for path, source in modules.items()}).encode()
        return cache.gzipped(_compile("pack_core()", {"sources": listing}))

    return _memo(cache.digest(*modules, *modules.values()), make)


def with_site(
    pack: bytes, kinds: tuple[str, ...], sources: Mapping[str, tuple[str, str]], catalogue: bytes
) -> bytes:
    """The core's pack with a site's own `bayes_core.site`. That is source, so that no edit starts Node."""
    package = f'NAMES = {kinds!r}\nCATALOGUE = __loader__.get_data(__path__[0] + "/messages.mo")\n'
    if kinds:
        package += (HERE / "importer.py").read_text(encoding="utf-8")
        package += f"import sys\nsys.meta_path.insert(0, Importer({dict(sources)!a}))\n"

    def make() -> bytes:
        files = _unzip(gzip.decompress(pack))
        del files[f"{SITE}/__init__.pyc"]
        files |= {f"{SITE}/__init__.py": package.encode(), f"{SITE}/messages.mo": catalogue}
        return cache.gzipped(_zip(files))

    return _memo(cache.digest(pack, package, catalogue), make)


def replies(core: bytes, stdlib: bytes, requests: list[str]) -> list[Any]:
    """What the labs' worker would make of each request, given these packs. trial.py has the form."""
    files = {
        "core.zip": gzip.decompress(core),
        "python_stdlib.zip": gzip.decompress(stdlib),
        "requests": json.dumps(requests).encode(),
    }
    script = (HERE / "trial.py").read_text(encoding="utf-8")
    return list(json.loads(_memo(cache.digest(*files.values()), lambda: run(script, files))))


def lock() -> dict[str, object]:
    """Pyodide's lock file, less the packages, none of which is served."""
    return {"info": json.loads(_stock("pyodide-lock.json"))["info"], "packages": {}}


def run(script: str, files: Mapping[str, bytes]) -> bytes:
    """What `script` writes to `/io/out`, run under Node by the Python that the labs get.

    `files` are put in `/io`. One named `python_stdlib.zip` takes the place of the trimmed library.
    """
    contents = {
        "script.py": script.encode(),
        "pyodide.mjs": loader(),
        "pyodide.asm.mjs": glue(),
        "pyodide.asm.wasm": gzip.decompress(wasm()),
        "pyodide-lock.json": json.dumps(lock()).encode(),
        **files,
    }
    if "python_stdlib.zip" not in contents:
        contents["python_stdlib.zip"] = _trimmed_library()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, data in contents.items():
            (folder / name).write_bytes(data)
        npm.run("node", HERE / "run.mjs", cwd=folder, failure="Pyodide failed under Node.js:")
        return (folder / "out").read_bytes()


def _memo(name: str, make: Callable[[], bytes]) -> bytes:
    recipe = [path.read_bytes() for path in sorted([*HERE.glob("*.py"), *HERE.glob("*.mjs")])]
    return cache.memo("runtime", cache.digest(name, npm.lock_digest(), *recipe), make)


def _stock(name: str) -> bytes:
    return npm.read(f"pyodide/{name}")


def _stock_library() -> dict[str, bytes]:
    return _unzip(_stock("python_stdlib.zip"))


def _engine() -> engine.Engine:
    stock = engine.Engine(_stock("pyodide.asm.wasm"), _stock("pyodide.asm.mjs"))
    return engine.without_gc_trampoline(engine.prune(stock, loader()))


def _trimmed_library(extras: Sequence[str] = ()) -> bytes:
    def make() -> bytes:
        sources = _stock_library() | {path: text.encode() for path, text in library.STAND_INS.items()}
        if "dataclasses" in extras:
            sources["inspect.py"] += library.INSPECT_FOR_DATACLASSES.encode()
        names = [*library.MODULES, *library.LATE_IMPORTS, *extras]
        return _compile(f"pack_library({names!r})", {"python_stdlib.zip": _zip(sources)})

    return _memo(f"stdlib {list(extras)}", make)


def _compile(call: str, files: Mapping[str, bytes]) -> bytes:
    """A zip of what a call in packer.py compiles."""
    script = (HERE / "packer.py").read_text(encoding="utf-8")
    compiled = json.loads(run(f"{script}\n{call}", files))
    return _zip({path: bytes.fromhex(code) for path, code in compiled.items()})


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
    """Members are stored as they are: gzip over the whole does better, and the browser undoes it faster."""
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


def _squeezed(data: bytes, what: str, progress: npm.Progress) -> bytes:
    """A smaller gzip, and a slow one, for what every reader waits for and no edit changes."""

    def make() -> bytes:
        progress(f"Compressing {what} for the browser (first build only)")
        return bytes(zopfli.gzip.compress(data, numiterations=1))

    # Keyed by content, so that a change of recipe that leaves the bytes alone costs nothing.
    return cache.memo("zopfli", cache.digest(data), make)
