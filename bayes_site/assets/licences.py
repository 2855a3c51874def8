"""The `licences/` folder: the notices that must go wherever a site's code and fonts go."""

from bayes_site import npm, runtime

INDEX = "licences/notices.html"

# The source of the edits to Pyodide, which its licence says must be on offer.
EDITS = ("engine.py", "shake.mjs", "slim.py", "wasm.py", "profile.json", "library.py", "packer.py")


def files(progress: npm.Progress = npm.quiet) -> dict[str, bytes]:
    """Every text that the template licences.html links to."""
    texts = {path.name: path.read_bytes() for path in sorted(npm.VENDOR.glob("licences/*.txt"))}
    texts["idiomorph.txt"] = npm.read("idiomorph/LICENSE", progress)
    texts["minisearch.txt"] = npm.read("minisearch/LICENSE.txt")
    texts["pyodide-edits.txt"] = b"\n\n".join(
        f"# bayes_site/runtime/{name}\n\n".encode() + (runtime.HERE / name).read_bytes() for name in EDITS
    )
    return {f"licences/{name}": text for name, text in texts.items()}
