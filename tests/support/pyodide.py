"""Runs the bundle that a site ships, the trimmed library and the compiled core, in Pyodide under Node."""

import json

from bayes_site import runtime
from bayes_site.runtime import packs


def evaluate(code, given=None, shipped=None, stdlib=None):
    """The value that `code` leaves in `result`. It reads `given`; both pass as JSON."""
    script = f"""
import json
with open("/io/given", encoding="utf-8") as file:
    scope = {{"given": json.load(file)}}
exec({code!r}, scope)
with open("/io/out", "w", encoding="utf-8") as file:
    json.dump(scope["result"], file)
"""
    files = {"given": json.dumps(given).encode()} | ({"python_stdlib.zip": stdlib} if stdlib else {})
    return json.loads(runtime.run(script, files, shipped or [packs.core()[x] for x in ("core", "rest")]))


def respond_all(requests, shipped=None):
    """The browser's answer to each request, from one start of Pyodide."""
    code = "from bayes_core.worker import respond\nresult = [respond(request) for request in given]"
    return evaluate(code, list(requests), shipped)
