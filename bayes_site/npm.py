"""The pinned npm packages that a site ships or is built with, fetched once into the cache."""

import io
import json
import platform
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from bayes_site import cache
from bayes_site.errors import BuildError

VENDOR = Path(__file__).parent / "vendor"

# The part of node_modules that is kept.
USED = (
    "pyodide/*",
    "idiomorph/LICENSE",
    "idiomorph/dist/idiomorph.esm.js",
    "minisearch/LICENSE.txt",
    "minisearch/dist/es/index.js",
    "xz-decompress/dist/package/xz-decompress.js",
    "esbuild-wasm/esbuild.wasm",
    "esbuild-wasm/lib/browser.js",
    "@fontsource/*/unicode.json",
    "@fontsource/*/files/*-latin-*.woff2",
)

Progress = Callable[[str], None]


def quiet(message: str) -> None:
    """Report no progress."""


def lock_digest() -> str:
    """A hash that changes whenever a pinned package does."""
    return cache.digest((VENDOR / "package-lock.json").read_bytes())


def version(package: str) -> str:
    return str(json.loads((VENDOR / "package.json").read_bytes())["dependencies"][package])


def packages(progress: Progress = quiet) -> zipfile.Path:
    """`node_modules`, as one entry of the cache, so that no file of it can be lost or damaged unseen."""

    def make() -> bytes:
        progress("Fetching Pyodide and the fonts with npm (first build only)")
        return _install()

    return zipfile.Path(io.BytesIO(cache.memo("npm", cache.digest(lock_digest(), *USED), make)))


def read(name: str, progress: Progress = quiet) -> bytes:
    """A file in `node_modules`. It has an entry of its own, so that a warm build never loads them all."""
    return cache.memo(
        "npm", cache.digest(lock_digest(), name), lambda: (packages(progress) / name).read_bytes()
    )


def run(program: str, *arguments: str | Path, cwd: Path, failure: str) -> None:
    """Run `node` or `npm`. If it fails, the error starts with `failure`."""
    # Given the bare name, Python 3.12.0 finds the shell script beside npm.cmd, which Windows cannot run.
    endings = (".exe", ".cmd") if platform.system() == "Windows" else ("",)
    path = next(filter(None, (shutil.which(program + ending) for ending in endings)), None)
    if path is None:
        raise BuildError(
            f"Cannot find `{program}`. The build needs Node.js 18 or later, with npm, to prepare Python "
            "for the browser. Install it from https://nodejs.org and build again."
        )
    done = subprocess.run(
        [path, *arguments],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise BuildError(f"{failure}\n{done.stderr.strip()[-2000:]}")


def run_script(script: Path, files: Mapping[str, bytes], what: str) -> bytes:
    """What a script writes to `out`, run by Node in a folder with these files."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, data in {**files, "main.mjs": script.read_bytes()}.items():
            (folder / name).write_bytes(data)
        run("node", "main.mjs", cwd=folder, failure=f"{what} failed under Node.js:")
        return (folder / "out").read_bytes()


def run_esbuild(script: Path, files: Mapping[str, bytes]) -> bytes:
    """The same, for a script that imports `./start-esbuild.mjs`."""
    esbuild = {
        "start-esbuild.mjs": (VENDOR / "start-esbuild.mjs").read_bytes(),
        "esbuild.cjs": read("esbuild-wasm/lib/browser.js"),
        "esbuild.wasm": read("esbuild-wasm/esbuild.wasm"),
    }
    return run_script(script, esbuild | dict(files), "esbuild")


def _install() -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(VENDOR / name, folder / name)
        run(
            "npm",
            *("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--engine-strict"),
            cwd=folder,
            failure="npm could not fetch Pyodide and the fonts. "
            "The first build needs Node.js 18 or later and a network connection. npm said:",
        )
        modules, buffer = folder / "node_modules", io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for path in (path for pattern in USED for path in modules.glob(pattern)):
                archive.writestr(path.relative_to(modules).as_posix(), path.read_bytes())
        return buffer.getvalue()
