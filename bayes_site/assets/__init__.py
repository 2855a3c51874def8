"""Every file of a site that does not come from its content: scripts, styles, fonts and Python."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bayes_site import cache, npm, runtime
from bayes_site.assets import fonts, licences, scripts
from bayes_site.errors import BuildError

TEMPLATE = Path(__file__).parents[2] / "site_template"

CSS_COMMENT_OR_INDENT = re.compile(
    r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|/\*.*?\*/|^[ \t]+""", re.DOTALL | re.MULTILINE
)
CSS_FILE = re.compile(r"""url\(["']?(?:\.\./static/|\./)?([\w.-]+)["']?\)""")
# What the oldest browsers in docs/hosting.md, or all of iOS, know only by a -webkit- name.
CSS_NEEDING_PREFIX = re.compile(
    r"(?<=[\n{;]) *(?:backdrop-filter|box-decoration-break|hyphens|mask(?:-\w+)?"
    r"|print-color-adjust|text-size-adjust|user-select):[^;{}]+(?=[;}])"
)


@dataclass(frozen=True)
class Assets:
    """All paths are relative to the site's root."""

    files: dict[str, bytes]
    fonts: tuple[str, ...]
    """The fonts worth preloading."""
    runtime: dict[str, Any]
    """The manifest for `new Python(manifest, rootUrl)` in python.js."""
    paths: Mapping[str, str]
    imports: Mapping[str, tuple[str, ...]]

    def url(self, name: str) -> str:
        """The path of a file such as `main.js`, `site.css` or `favicon.svg`."""
        return self.paths[name]

    def preloads(self, name: str) -> tuple[str, ...]:
        """The paths of all that a module imports statically, at any depth, without its own."""
        return self.imports[name]


def hashed(name: str, data: bytes) -> str:
    """Where a file goes: `assets/site.0123456789.css` for `site.css`.

    Some hosts hide a name that starts with `_` or `.`, so those characters are dropped.
    """
    file = Path(name)
    return f"assets/{file.stem.lstrip('_.') or 'file'}.{cache.digest(data)[:10]}{file.suffix}"


def collect(progress: npm.Progress = npm.quiet, template: Path = TEMPLATE) -> Assets:
    """Gather the assets. `progress` hears of each slow step; a warm cache has none."""
    packages = _vendored_scripts(progress)  # First, since it reports the wait for npm.
    files = licences.files()
    paths: dict[str, str] = {}

    def add(name: str, data: bytes) -> str:
        paths[name] = hashed(name, data)
        files[paths[name]] = data
        return paths[name]

    def pack(name: str, data: bytes) -> dict[str, object]:
        # Not .gz, which some hosts would label as Content-Encoding, nor .zip or .wasm, which some block.
        return {"url": add(f"{name}.bin", data), "size": len(data)}

    typefaces = fonts.collect()
    for name, data in typefaces.files.items():
        add(name, data)
    for path in sorted(template.glob("static/[!.]*")):
        add(path.name, path.read_bytes())
    add("site.css", _stylesheet(typefaces.css + "".join(_texts(template, "css").values()), paths))

    vendored = {specifier: add(name, data) for specifier, name, data in packages}
    linked = scripts.link(_texts(template, "js"), vendored, hashed)
    for name, script in linked.items():
        paths[name] = script.path
        files[script.path] = script.data

    manifest = {
        "lock": runtime.lock(),
        "scripts": [linked["boot.js"].path, *linked["boot.js"].imports],
        "wasm": pack("python", runtime.wasm(progress)),
        "stdlib": pack("stdlib", runtime.stdlib(progress)),
        "fullStdlib": pack("full-stdlib", runtime.full_stdlib()),
        "core": pack("core", runtime.core()),
    }
    return Assets(
        files=files,
        fonts=tuple(paths[name] for name in typefaces.preload),
        runtime=manifest,
        paths=paths,
        imports={name: script.imports for name, script in linked.items()},
    )


def _texts(template: Path, kind: str) -> dict[str, str]:
    found = {path.name: path for path in template.glob(f"{kind}/[!.]*.{kind}")}
    return {name: found[name].read_text(encoding="utf-8") for name in sorted(found)}


def _stylesheet(css: str, paths: Mapping[str, str]) -> bytes:
    def rewrite(match: re.Match[str]) -> str:
        if match[1] not in paths:
            raise BuildError(f'A style sheet refers to "{match[1]}", which is not in site_template/static.')
        return f'url("{paths[match[1]].removeprefix("assets/")}")'

    css = CSS_COMMENT_OR_INDENT.sub(r"\1", css)
    css = CSS_NEEDING_PREFIX.sub(lambda rule: f"-webkit-{rule[0].lstrip()};{rule[0]}", css)
    return CSS_FILE.sub(rewrite, css).encode()


def _vendored_scripts(progress: npm.Progress) -> list[tuple[str, str, bytes]]:
    """For each script from npm: the specifier that imports it, its name and its code."""
    idiomorph = npm.read("idiomorph/dist/idiomorph.min.js", progress)
    return [
        # The package's own ES module is not minified.
        ("idiomorph", "idiomorph.js", idiomorph + b"\nexport{Idiomorph};\n"),
        ("pyodide", "pyodide.js", runtime.loader()),
        ("pyodide/pyodide.asm.mjs", "pyodide-asm.js", runtime.glue()),
    ]
