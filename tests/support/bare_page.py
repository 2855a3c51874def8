"""A page with nothing on it but python.js."""

import json

from bayes_site.assets import hashed
from bayes_site.runtime import packs
from tests.support.other_browsers import eventually

SCRIPT = """
import { Python } from "./%s";
window.manifest = %s;
window.open_ = (patience, options) => {
  window.python = new Python({ ...manifest, patience }, "./", options);
  window.seen = [];
  python.addEventListener("change", () => seen.push([python.status, python.progress]));
};
window.ask = (request) => python.call(request).catch((error) => `rejected: ${error.message}`);
window.answerAll = async () => {
  const requests = await (await fetch("requests.json")).json();
  window.answers = await Promise.all(requests.map(ask));
};
"""

EVALUATING_CORE = {
    "bayes_core/__init__.py": b"",
    "bayes_core/worker.py": b"def respond(request):\n    return str(eval(request))",
    "bayes_core/late.py": b"ANSWER = 42",
}
"""It answers with the value of an expression."""


def bare_site(assets, sources=None, requests=(), **more):
    """Its files. `sources` take the core's place, and `more` has packs for the manifest."""
    if sources:
        more |= {name: packs.core(sources)[name] for name in ("core", "rest")}
    paths = {name: hashed("python.bin" if name == "wasm" else f"{name}.bin", more[name]) for name in more}
    manifest = assets.runtime | {name: {"url": paths[name], "size": len(more[name])} for name in more}
    script = SCRIPT % (assets.url("python.js"), json.dumps(manifest | ({"kinds": {}} if sources else {})))
    return (
        assets.files
        | {paths[name]: more[name] for name in more}
        | {
            "index.html": b'<!doctype html><script type="module" src="page.js"></script>',
            "page.js": script.encode(),
            "requests.json": json.dumps(list(requests)).encode(),
        }
    )


def wait_until_kept(page, entries=1):
    """Playwright would take a promise itself for a true answer."""
    page.evaluate(
        """async (entries) => {
          for (let tries = 0; tries < 900; tries++) {
            if ((await (await caches.open("bayes-python")).keys()).length >= entries) return;
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
          throw new Error("Python was never kept");
        }""",
        entries,
    )


def end_shared_workers(page):
    """As the browser does some time after the last page has gone, or when it is short of memory."""
    session = page.context.new_cdp_session(page)
    origin = page.evaluate("location.origin")

    def running():
        targets = session.send("Target.getTargets")["targetInfos"]
        return [
            x["targetId"] for x in targets if x["type"] == "shared_worker" and x["url"].startswith(origin)
        ]

    for target in eventually(running):
        session.send("Target.closeTarget", {"targetId": target})
    eventually(lambda: not running())
