"""A per-user disk cache for work that depends only on its inputs."""

import functools
import hashlib
import os
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

import bayes_core

KEEP_SECONDS = 30 * 24 * 3600
GZIP = 31

# What this process has read or made, so that even with no cache on disk nothing is made twice.
_held: dict[Path, bytes] = {}


def digest(*parts: str | bytes) -> str:
    """A hash of the parts, in which their boundaries count."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:32]


def memo(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, kept on disk. `key` is a `digest` of everything that it depends on.

    An entry is a gzip file for the sake of its checksum: one that is missing or damaged is made again.
    """
    path = _path(kind, key)
    if path not in _held:
        data = _read(path)
        if data is None:
            _write(path, data := make())
        _held[path] = data
    return _held[path]


def has(kind: str, key: str) -> bool:
    return _path(kind, key).exists()


def root() -> Path:
    named = os.environ.get("BAYES_SITE_CACHE")
    return Path(named or platformdirs.user_cache_dir("bayes-site", appauthor=False)).absolute()


def gzipped(data: bytes) -> bytes:
    """Not `gzip.compress`, whose header differs between versions of Python."""
    return zlib.compress(data, 9, wbits=GZIP)


def core_sources() -> dict[str, bytes]:
    """Every module of `bayes_core`, by a path such as `bayes_core/kinds/sensor/__init__.py`."""
    root = Path(bayes_core.__file__).parent
    found = {path.relative_to(root.parent).as_posix(): path for path in root.rglob("[!.]*.py")}
    return {name: found[name].read_bytes() for name in sorted(found)}


def core_digest() -> str:
    """A hash that changes whenever the source of `bayes_core` does."""
    return digest(*(part for module in core_sources().items() for part in module))


def _path(kind: str, key: str) -> Path:
    return root() / kind / f"{key}.gz"


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        os.utime(path)
    try:
        return zlib.decompress(path.read_bytes(), wbits=GZIP)
    except (OSError, zlib.error):
        return None


def _write(path: Path, data: bytes) -> None:
    """An entry appears whole or not at all, so builds may run side by side or be killed."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(zlib.compress(data, 0, wbits=GZIP))
        # Windows refuses to replace a file that another build is reading; that file has the same bytes.
        with suppress(PermissionError):
            Path(draft.name).replace(path)
        _forget_unused(path.parent)
    except OSError:
        _say_unwritable(path.parent.parent)


def _forget_unused(kind: Path) -> None:
    for entry in kind.iterdir():
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - KEEP_SECONDS:
                entry.unlink()


@functools.cache
def _say_unwritable(root: Path) -> None:
    print(
        f"Cannot write to the cache at {root}, so builds are slower. BAYES_SITE_CACHE names another folder.",
        file=sys.stderr,
    )
