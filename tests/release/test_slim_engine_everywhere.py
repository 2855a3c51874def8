"""In all three browsers, the slim engine gives CPython's replies and never needs the whole one."""

import hashlib
import json

import pytest

from bayes_core import messages
from bayes_core.worker import respond
from bayes_site import assets
from bayes_site.runtime import library, packs
from tests.support import pseudo, workload
from tests.support.bare_page import bare_site
from tests.support.hosts import STRICT_POLICY, Host
from tests.support.other_browsers import eventually, firefox, webkit
from tests.support.sites import PAGES, page_data

pytestmark = pytest.mark.release

ANSWER_ALL = """
window.digests = undefined;
open_();
answerAll().then(async () => {
  const hash = (text) => crypto.subtle.digest("SHA-1", new TextEncoder().encode(text));
  window.digests = (await Promise.all(answers.map(hash))).map((bytes) => new DataView(bytes).getUint32(0));
});
"""
IS_KEPT = "new python.constructor(manifest, './').isKept.then((x) => window.kept = x); return window.kept"


@pytest.fixture(scope="module")
def trial(site):
    """The tests of the messages meet every one. The visits are not those that made the profile."""
    specs = [lab["spec"] for name in PAGES for lab in page_data(site, name)["labs"]]
    requests = workload.asked_by("tests/labs/test_messages.py")
    requests += [request for spec in specs for request in workload.visit(spec, 6, "trial")]
    catalogue = pseudo.catalogue(compiled=True)
    messages.use(catalogue)
    try:
        digests = [int(hashlib.sha1(respond(x).encode()).hexdigest()[:8], 16) for x in requests]
    finally:
        messages.use(b"")
    translated = packs.site((), {}, catalogue, library.FOR_CATALOGUE)
    return bare_site(assets.collect(), requests=requests, site=translated), requests, digests


def check(trial, open_, run):
    """Half of the requests go to a Python that has just started, and half to one from its snapshot."""
    files, requests, digests = trial
    with Host(dict(files), policy=STRICT_POLICY) as host:
        open_(host.url)  # Only once: WebDriver's WebKit is private, and keeps no cache past a reload.
        for half in (0, 1):
            host.site["requests.json"] = json.dumps(requests[half::2]).encode()
            host.log.clear()
            run(ANSWER_ALL)
            got = eventually(lambda: run("return window.digests"), seconds=400)
            assert host.sent("assets/full-python.*") == 0, "run `make profile`"
            assert [
                x for x, a, b in zip(requests[half::2], digests[half::2], got, strict=True) if a != b
            ] == []
            eventually(lambda: run(IS_KEPT))
        assert [each.path for each in host.log if each.path.endswith(".bin")] == []


def test_in_chromium(trial, new_page):
    page = new_page()
    check(trial, page.goto, lambda script: page.evaluate(f"() => {{ {script} }}"))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_elsewhere(start, trial, tmp_path):
    with start(tmp_path) as command:
        check(
            trial, lambda url: command("open", url=url), lambda script: command("run", script=script, args=[])
        )


HEAR_KEPT = """
window.Worker = class extends Worker {
  terminate() { super.terminate(); window.hasEnded = true; }
};
open_(600); python.start();
"""


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_snapshot_outlasts_its_maker_though_no_page_has_looked_for_it_since(start, tmp_path):
    with Host(bare_site(assets.collect())) as host, start(tmp_path) as command:
        command("open", url=host.url)
        command("run", script=HEAR_KEPT, args=[])
        eventually(lambda: command("run", script="return window.hasEnded", args=[]))
        for page in "ab":
            command("open", url=f"{host.url}?{page}")
            eventually(lambda: command("run", script=f"open_(); {IS_KEPT}", args=[]), seconds=10)
