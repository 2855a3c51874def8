"""The scripts and the styles, bundled and minified by esbuild. docs/scripts.md describes the result."""

import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import TypedDict

from bayes_site import cache, npm
from bayes_site.errors import Problem, SourceError

SCRIPT = Path(__file__).with_name("esbuild.mjs")


class Bundles(TypedDict):
    files: dict[str, str]
    """The text of each file, by its hashed name."""
    names: dict[str, str]
    """For each entry point, such as `main.js`, its hashed name."""
    imports: dict[str, list[str]]
    """For each entry point, the hashed names of all that it imports statically."""


def read_sources(template: Path) -> dict[str, str]:
    """Every script and style sheet, by a path such as `js/lab/lab.js`."""
    paths = (path for kind in ("js", "css") for path in template.glob(f"{kind}/**/[!.]*.{kind}"))
    found = {path.relative_to(template).as_posix(): path for path in paths}
    return {name: found[name].read_text(encoding="utf-8") for name in sorted(found)}


def bundle(template: Path, font_rules: str, published: Mapping[str, str], progress: npm.Progress) -> Bundles:
    """`published` has the paths of the files that `url()` or `import` may name. Raises `SourceError`."""
    sources = read_sources(template)
    scripts = [name for name in sources if PurePosixPath(name).match("js/*.js")]
    sheets = [name for name in sources if name.endswith(".css")]
    sources |= {
        "site.css": "".join(f'@import "{name}";' for name in ["fonts.css", *sheets]),
        "fonts.css": font_rules,
        "idiomorph": npm.read("idiomorph/dist/idiomorph.esm.js").decode(),
        "minisearch": npm.read("minisearch/dist/es/index.js").decode(),
        "xz-decompress": npm.read("xz-decompress/dist/package/xz-decompress.js").decode(),
        "stream/web": "",  # It asks for this only under an old Node.
    }
    names = {name: PurePosixPath(path).name for name, path in published.items()}
    job = json.dumps({"sources": sources, "entries": ["site.css", *scripts], "published": names}).encode()

    def make() -> bytes:
        progress("Bundling the scripts and styles")
        made = npm.run_esbuild(SCRIPT, {"job.json": job})
        if errors := json.loads(made)["errors"]:
            raise SourceError(
                Problem(str(template / file), line, f"{text}.", sources[file].split("\n")[line - 1][:200])
                for file, line, text in errors
            )
        return made

    key = cache.digest(job, npm.lock_digest(), SCRIPT.read_bytes())
    bundles: Bundles = json.loads(cache.memo("bundles", key, make))
    return bundles
