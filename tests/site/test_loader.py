"""python.js, boot.js and their workers in a browser, with a core that does what each test tells it."""

import json
import shutil

import pytest

from bayes_site import assets, runtime
from tests.support.hosts import IMMUTABLE, STRICT_POLICY, Host

PROTOCOL = b"""
def respond(request):
    return str(eval(request))
"""

EDITOR_WORKER = """
import { serve } from "./boot.js";
serve((pyodide) => (code) => String(pyodide.runPython(code)));
"""

PAGE_SCRIPT = """
import {{ Python }} from "./{python}";
window.open_ = (patience, options) => {{
  window.python = new Python({{ ...{manifest}, patience }}, "./", options);
  window.seen = [];
  python.addEventListener("change", () => seen.push([python.status, python.progress]));
}};
window.ask = (request) => python.call(request).catch((error) => `rejected: ${{error.message}}`);
window.editor = {{ worker: new URL("{editor}", location.href), fullStdlib: true }};
"""

WASM, CORE, GLUE = "assets/python.*.bin", "assets/core.bin", "assets/pyodide-asm.*"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    template = shutil.copytree(assets.TEMPLATE, tmp_path_factory.mktemp("loader") / "template")
    (template / "js/trial-worker.js").write_text(EDITOR_WORKER)
    found = assets.collect(template=template)
    core = runtime.core({"bayes_core/__init__.py": b"", "bayes_core/worker.py": PROTOCOL})
    manifest = json.dumps(found.runtime | {"core": {"url": CORE, "size": len(core)}})
    script = PAGE_SCRIPT.format(
        python=found.url("python.js"), editor=found.url("trial-worker.js"), manifest=manifest
    )
    page = b'<!doctype html><script type="module" src="page.js"></script>'
    return found.files | {CORE: core, "page.js": script.encode(), "index.html": page}


@pytest.fixture
def host(files):
    with Host(files, prefix="/a/b/", policy=STRICT_POLICY, asset_cache_control=IMMUTABLE) as host:
        yield host


@pytest.fixture
def page(new_page, host):
    page = new_page()
    page.goto(host.url)
    page.evaluate("open_()")
    return page


def ask(page, request):
    return page.evaluate("request => ask(request)", request)


def statuses(page):
    seen = [status for status, _ in page.evaluate("seen")]
    return [status for before, status in zip([None, *seen], seen, strict=False) if status != before]


def test_calls_are_answered_in_order_and_an_exception_spoils_only_its_own(page, host):
    first, raised, last = page.evaluate("""Promise.all(["6 * 7", "1 / 0", "'é≈𝑥' * 2"].map(ask))""")
    assert (first, last) == ("42", "é≈𝑥é≈𝑥")
    assert "ZeroDivisionError" in raised
    assert statuses(page) == ["loading", "ready"]
    progress = [share for _, share in page.evaluate("seen")]
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == 1
    paths = [request.path for request in host.log]
    assert len(paths) == len(set(paths))
    assert host.sent("assets/full-stdlib.*") == 0


@pytest.mark.parametrize(
    ("pattern", "fault", "words"),
    [
        (WASM, "missing", "error 404"),
        (WASM, "cut", "cut short"),
        (CORE, "short", "cut short"),
        (CORE, "blocked", "blocking"),
        (CORE, "damaged", "damaged"),
        (GLUE, "blocked", "blocking"),
        ("assets/worker.*", "missing", "error 404"),
    ],
)
def test_a_bad_download_fails_plainly_and_retry_passes_over_the_cache(page, host, pattern, fault, words):
    host.faults[pattern] = fault
    assert words in ask(page, "1")
    assert page.evaluate("python.status") == "failed"
    assert ask(page, "1") == f"rejected: {page.evaluate('python.problem')}"
    host.faults.clear()
    page.evaluate("python.retry()")
    assert ask(page, "6 * 7") == "42"
    assert page.evaluate("python.problem") == ""


@pytest.mark.parametrize(("pattern", "fault"), [(WASM, "stalled"), (GLUE, "silent")])
def test_a_stalled_download_fails(page, host, pattern, fault):
    host.faults[pattern] = fault
    page.evaluate("open_(1)")
    assert "stalled" in ask(page, "1")


def test_a_slow_download_does_not_fail(page, host):
    host.bits_per_second = 8e6  # The download takes longer than the patience.
    page.evaluate("open_(3)")
    assert ask(page, "6 * 7") == "42"


def test_a_crashed_worker_restarts_and_gets_the_call_again(page, host):
    ask(page, "1")
    downloaded = host.sent("*.bin")
    page.workers[0].evaluate("self.onmessage = () => { throw new Error('out of memory') }; 0")
    assert ask(page, "6 * 7") == "42"
    assert statuses(page) == ["loading", "ready", "loading", "ready"]
    assert host.sent("*.bin") == downloaded


def test_a_call_that_always_crashes_python_ends_in_failure(page):
    assert "could not run" in ask(page, "__import__('os').abort()")
    assert statuses(page) == ["loading", "ready"] * 3 + ["failed"]


def test_another_worker_has_the_whole_library_and_can_be_stopped(page):
    page.evaluate("open_(undefined, editor)")
    assert ask(page, "import statistics, bayes_core; statistics.median([1, 2, 9])") == "2"
    stopped = page.evaluate("{ const loop = ask('while True: pass'); python.stop(); loop }")
    assert stopped == "rejected: Python was stopped."
    assert ask(page, "6 * 7") == "42"
