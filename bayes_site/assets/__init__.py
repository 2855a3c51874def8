"""Every file of a site that does not come from its content: scripts, styles, fonts and Python."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bayes_core import kinds
from bayes_site import cache, npm, runtime
from bayes_site.assets import esbuild, fonts, licences
from bayes_site.assets.messages import Message, find_messages
from bayes_site.runtime import packs

TEMPLATE = Path(__file__).parents[2] / "site_template"


@dataclass(frozen=True)
class Assets:
    """All paths are relative to the site's root."""

    files: dict[str, bytes]
    fonts: tuple[str, ...]
    """The fonts worth preloading."""
    runtime: dict[str, Any]
    """The manifest for `new Python(manifest, rootUrl)` in python.js."""
    messages: tuple[Message, ...]
    """All that the scripts and the styles say."""
    paths: Mapping[str, str]
    imports: Mapping[str, list[str]]

    def url(self, name: str) -> str:
        """The path of a file such as `main.js`, `site.css` or `favicon.svg`."""
        return self.paths[name]

    def preloads(self, name: str) -> tuple[str, ...]:
        """The paths of all that a module imports statically, at any depth, without its own."""
        return tuple(f"assets/{file}" for file in self.imports[name])

    def with_glyphs(self, characters: set[str]) -> "Assets":
        """With a maths font that holds these too, and a style sheet that names it."""
        if not (font := fonts.maths_with(characters)):
            return self
        path = hashed(whole := fonts.whole(fonts.MATHS), font)
        assets = self._with_font(whole, path)._with_font(fonts.MATHS, path)
        return replace(assets, files=assets.files | {path: font})

    def for_language(self, language: str) -> "Assets":
        """Outside English, a page starts with the whole text faces: letters kern only within one file."""
        assets = self
        for name, path in () if language.lower().split("-")[0] == "en" else self.paths.items():
            if path in self.fonts and name != fonts.MATHS:
                assets = assets._with_font(name, self.paths[fonts.whole(name)])
        return assets

    def _with_font(self, name: str, new: str) -> "Assets":
        """With another file in a font's place, and none of the rules that already named that file."""
        old, files = self.paths[name], dict(self.files)
        del files[old]
        before, after = (Path(path).name.encode() for path in (old, new))
        css = re.sub(
            rb"@font-face\{[^}]*%b[^}]*\}" % re.escape(after), b"", files.pop(self.paths["site.css"])
        )
        css = css.replace(before, after)
        files[sheet := hashed("site.css", css)] = css
        preload = tuple(new if path == old else path for path in self.fonts)
        return replace(self, files=files, fonts=preload, paths={**self.paths, name: new, "site.css": sheet})


def hashed(name: str, data: bytes) -> str:
    """Where a file goes: `assets/site.0123456789.css` for `site.css`.

    Some hosts hide a name that starts with `_` or `.`, so those characters are dropped.
    """
    file = Path(name)
    return f"assets/{file.stem.lstrip('_.') or 'file'}.{cache.digest(data)[:10]}{file.suffix}"


def collect(progress: npm.Progress = npm.quiet, template: Path = TEMPLATE) -> Assets:
    """Gather the assets. `progress` hears of each slow step; a warm cache has none."""
    files = licences.files(progress)  # First, since it reports the wait for npm.
    paths: dict[str, str] = {}

    def add(name: str, data: bytes) -> str:
        paths[name] = hashed(name, data)
        files[paths[name]] = data
        return paths[name]

    python = packs.engine(progress) | packs.core()

    def pack(name: str) -> dict[str, object]:
        # Not .xz, which a host might label as Content-Encoding, nor .zip or .wasm, which some block.
        return {"url": add(f"{name}.bin", python[name]), "size": len(python[name])}

    typefaces = fonts.collect()
    for name, data in typefaces.files.items():
        add(name, data)
    for path in sorted(template.glob("static/[!.]*")):
        add(path.name, path.read_bytes())
    pyodide = {
        "pyodide": add("pyodide.js", runtime.loader()),
        "pyodide/pyodide.asm.mjs": add("pyodide-asm.js", runtime.glue()),
    }
    bundles = esbuild.bundle(template, typefaces.css, paths | pyodide, progress)
    files |= {f"assets/{name}": text.encode() for name, text in bundles["files"].items()}
    paths |= {entry: f"assets/{name}" for entry, name in bundles["names"].items()}

    manifest = {
        "lock": runtime.lock(),
        "scripts": list(pyodide.values()),
        "wasm": pack("python"),
        "fullWasm": pack("full-python"),
        "stdlib": pack("stdlib"),
        "fullStdlib": pack("full-stdlib"),
        "core": pack("core"),
        "rest": pack("rest"),
        "kinds": {kind: pack(f"kind-{kind}") for kind in kinds.NAMES},
    }
    return Assets(
        files=files,
        fonts=tuple(paths[name] for name in typefaces.preload),
        runtime=manifest,
        messages=tuple(
            found for file in esbuild.read_sources(template).items() for found in find_messages(*file)
        ),
        paths=paths,
        imports=bundles["imports"],
    )
