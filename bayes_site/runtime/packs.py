"""The files of Python that a site serves. Each is xz that the worker unpacks, so no host changes its size."""

import lzma
import marshal
from collections.abc import Callable, Iterable, Mapping

from bayes_site import cache, npm, runtime
from bayes_site.runtime import division

SITE = "bayes_core/site/__init__.py"
SPELLINGS = "bayes_core/parsing/spellings.pyc"

Packs = dict[str, bytes]


def engine(progress: npm.Progress = npm.quiet) -> Packs:
    """Those that no edit to a site or to the core changes. The `full` ones are for a learner's code."""

    def make() -> Packs:
        progress("Preparing Python for the browser (first build only)")
        runtime.glue()  # The threads share it.
        return _side_by_side(
            {
                "full-python": runtime.whole_wasm,
                "full-stdlib": runtime.full_stdlib,
                "python": runtime.slim_wasm,
                "stdlib": runtime.stdlib,
            }
        )

    return _memo("engine packs", make)


def engine_for_own_labs(progress: npm.Progress = npm.quiet) -> bytes:
    def make() -> bytes:
        progress("Preparing Python for a site's own labs (first build only)")
        return squeezed(runtime.slim_wasm(own_labs=True))

    return runtime.memo("engine for own labs", make)


def core(sources: Mapping[str, bytes] | None = None) -> Packs:
    """`bayes_core`, or other `sources` by path, as division.py divides it."""
    modules = cache.core_sources() if sources is None else sources

    def make() -> Packs:
        compiled = runtime.core(modules)
        parts = {
            name: {f"{path}c": compiled[f"{path}c"] for path in paths}
            for name, paths in division.divide(modules).items()
        }
        # An empty file tells finder.py that the real one is to come.
        parts["core"] |= dict.fromkeys(parts["rest"], b"")
        return {name: squeezed(marshalled(files)) for name, files in parts.items()}

    return _memo(cache.digest("core packs", *modules, *modules.values()), make)


def site(
    kinds: tuple[str, ...], sources: Mapping[str, tuple[str, str]], catalogue: bytes, extras: Iterable[str]
) -> bytes:
    """A site's own `bayes_core.site`, and the standard modules that only it needs.

    The package is source, so that no edit starts Node.
    """
    package = f"NAMES = {kinds!r}\nCATALOGUE = __import__('_packs').FILES['messages.mo']\n"
    if kinds:
        package += (runtime.HERE / "importer.py").read_text(encoding="utf-8")
        package += f"import sys\nsys.meta_path.insert(0, Importer({dict(sources)!a}))\n"
    files = runtime.beyond_stdlib(extras) | {SITE: package.encode(), "messages.mo": catalogue}
    if catalogue:  # Or its pages would wait for `rest`.
        files[SPELLINGS] = runtime.core()[SPELLINGS]
    return squeezed(marshalled(files))


def marshalled(files: Mapping[str, bytes]) -> bytes:
    """Every Python reads version 2, and its bytes do not depend on reference counts."""
    return marshal.dumps(dict(sorted(files.items())), 2)


def squeezed(data: bytes) -> bytes:
    # The browser sets aside the whole dictionary.
    options = {"id": lzma.FILTER_LZMA2, "dict_size": min(max(len(data), 2**12), 2**22), "pb": 0}
    # Keyed by content, so that a change of recipe that leaves the bytes alone costs nothing.
    return cache.memo(
        "xz", cache.digest(data), lambda: lzma.compress(data, check=lzma.CHECK_CRC32, filters=[options])
    )


def _side_by_side(makers: Mapping[str, Callable[[], bytes]]) -> Packs:
    from concurrent.futures import ThreadPoolExecutor  # A warm build has no use for it.

    with ThreadPoolExecutor() as pool:
        return dict(zip(makers, pool.map(lambda make: squeezed(make()), makers.values()), strict=True))


def _memo(name: str, make: Callable[[], Packs]) -> Packs:
    return dict(marshal.loads(runtime.memo(name, lambda: marshalled(make()))))
