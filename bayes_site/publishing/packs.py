"""The packs of Python for a site that adds to the core."""

from dataclasses import replace

from bayes_site import npm, runtime
from bayes_site.assets import Assets, hashed
from bayes_site.rendering.content import Content
from bayes_site.runtime import library


def for_site(assets: Assets, content: Content, progress: npm.Progress) -> Assets:
    if not content.catalogue:
        return assets
    packs = {
        "core": runtime.with_site(assets.files[assets.runtime["core"]["url"]], content.catalogue),
        "stdlib": runtime.stdlib(progress, library.FOR_CATALOGUE),
    }
    files, manifest = dict(assets.files), dict(assets.runtime)
    for name, data in packs.items():
        del files[manifest[name]["url"]]
        files[path := hashed(f"{name}.bin", data)] = data
        manifest[name] = {"url": path, "size": len(data)}
    return replace(assets, files=files, runtime=manifest)
