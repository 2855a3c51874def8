"""Runs the bundle that a site ships, the trimmed library and the compiled core, in Pyodide under Node."""

import gzip
import json

from bayes_site import runtime


def evaluate(code, given=None, core=None, stdlib=None):
    """The value that `code` leaves in `result`. It reads `given`; both pass as JSON."""
    script = f"""
import json, sys
sys.path.append("/io/core.zip")
with open("/io/given", encoding="utf-8") as file:
    scope = {{"given": json.load(file)}}
exec({code!r}, scope)
with open("/io/out", "w", encoding="utf-8") as file:
    json.dump(scope["result"], file)
"""
    files = {"core.zip": gzip.decompress(core or runtime.core()), "given": json.dumps(given).encode()}
    if stdlib:
        files["python_stdlib.zip"] = gzip.decompress(stdlib)
    return json.loads(runtime.run(script, files))


def packs(publication):
    """A site's own `core` and `stdlib`, for the other two functions."""
    manifest = publication.assets.runtime
    return {name: publication.assets.files[manifest[name]["url"]] for name in ("core", "stdlib")}


def respond_all(requests, **packs):
    """The browser's answer to each request, from one start of Pyodide."""
    code = "from bayes_core.worker import respond\nresult = [respond(request) for request in given]"
    return evaluate(code, list(requests), **packs)
