"""The packs of Python for a site that adds to the core."""

from dataclasses import replace

from bayes_site import npm, runtime
from bayes_site.assets import Assets, hashed
from bayes_site.reading.own_labs import SiteCode
from bayes_site.runtime import library


def for_site(assets: Assets, code: SiteCode, progress: npm.Progress) -> Assets:
    if not (code.kinds or code.catalogue):
        return assets
    extras = library.needed_by(code.imports)
    if code.catalogue:
        extras.update(library.FOR_CATALOGUE)
    core = assets.files[assets.runtime["core"]["url"]]
    packs = {
        "core": runtime.with_site(core, tuple(code.kinds), code.sources, code.catalogue),
        "stdlib": runtime.stdlib(progress, extras),
    }
    files, manifest = dict(assets.files), dict(assets.runtime)
    for name, data in packs.items():
        del files[manifest[name]["url"]]
        files[path := hashed(f"{name}.bin", data)] = data
        manifest[name] = {"url": path, "size": len(data)}
    return replace(assets, files=files, runtime=manifest)
