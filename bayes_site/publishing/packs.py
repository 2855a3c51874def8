"""The packs of Python for a site that adds to the core, and those that one page waits for."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from bayes_site import npm
from bayes_site.assets import Assets, hashed
from bayes_site.reading.own_labs import SiteCode
from bayes_site.runtime import library, packs


def for_site(assets: Assets, code: SiteCode, progress: npm.Progress) -> Assets:
    if not (code.kinds or code.catalogue):
        return assets
    extras = library.needed_by(code.imports)
    if code.catalogue:
        extras.update(library.FOR_CATALOGUE)
    files, manifest = dict(assets.files), dict(assets.runtime)

    def add(part: str, name: str, data: bytes) -> None:
        files[path := hashed(name, data)] = data
        manifest[part] = {"url": path, "size": len(data)}

    add("site", "site.bin", packs.site(tuple(code.kinds), code.sources, code.catalogue, extras))
    if code.kinds:
        del files[manifest["wasm"]["url"]]
        add("wasm", "python.bin", packs.engine_for_own_labs(progress))
    return replace(assets, files=files, runtime=manifest)


def for_page(manifest: Mapping[str, Any], kinds: Collection[str]) -> dict[str, Any]:
    """A site's own kind may import anything, so its page has no `kinds`, and waits for `rest`."""
    known = manifest["kinds"]
    chosen = {kind: known[kind] for kind in known if kind in kinds}
    return {**manifest, "kinds": chosen if len(chosen) == len(set(kinds)) else None}


def paths(manifest: Mapping[str, Any]) -> Iterator[str]:
    for part in (*manifest.values(), *manifest["kinds"].values()):
        if isinstance(part, dict) and "url" in part:
            yield part["url"]


def importable(assets: Assets) -> list[bytes]:
    """All of a site's packs of modules, in the order that a worker adds them."""
    return [assets.files[assets.runtime[x]["url"]] for x in ("core", "rest", "site") if x in assets.runtime]
