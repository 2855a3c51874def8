"""python.js, boot.js and their workers in a browser, with a core that does what each test tells it."""

import shutil

import pytest

from bayes_site import assets
from tests.support.bare_page import EVALUATING_CORE, bare_site, end_shared_workers, wait_until_kept
from tests.support.hosts import IMMUTABLE, STRICT_POLICY, Host
from tests.support.other_browsers import eventually

EDITOR_WORKER = """
import { serve } from "./boot.js";
serve((pyodide) => (code) => String(pyodide.runPython(code)));
"""

WASM, CORE, REST, GLUE = "assets/python.*.bin", "assets/core.*", "assets/rest.*", "assets/pyodide-asm.*"
LATE = "__import__('bayes_core.late').late.ANSWER"
RARE = "__import__('cmath').sqrt(-4)"
# The glue turns a trap under JavaScript into an exception, which Python can catch.
CAUGHT = f"try: x = __import__('js').Array.of(0).map(lambda *_: {RARE})[0]\nexcept BaseException: x = 'wrong'"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    template = shutil.copytree(assets.TEMPLATE, tmp_path_factory.mktemp("loader") / "template")
    (template / "js/trial-worker.js").write_text(EDITOR_WORKER)
    found = assets.collect(template=template)
    made = bare_site(found, EVALUATING_CORE)
    editor = f'{{ worker: new URL("{found.url("trial-worker.js")}", location.href), fullStdlib: true }}'
    return made | {"page.js": made["page.js"] + f"window.editor = {editor};".encode()}


@pytest.fixture
def host(files):
    with Host(files, prefix="/a/b/", policy=STRICT_POLICY, asset_cache_control=IMMUTABLE) as host:
        yield host


@pytest.fixture
def page(new_page, host):
    page = new_page(whole_engine=True)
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
    assert host.sent("assets/full-*") == 0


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
    host.bits_per_second = 2.5e6  # The download takes longer than the patience.
    page.evaluate("open_(3)")
    assert ask(page, "6 * 7") == "42"


def test_a_crashed_worker_restarts_and_gets_the_call_again(page, host):
    ask(page, "1")
    downloaded = host.sent(WASM)
    page.workers[0].evaluate("self.onmessage = () => { throw new Error('out of memory') }; 0")
    assert ask(page, "6 * 7") == "42"
    assert statuses(page) == ["loading", "ready", "loading", "ready"]
    assert host.sent(WASM) == downloaded


def test_a_call_that_always_crashes_python_ends_in_failure(page):
    assert "could not run" in ask(page, "__import__('os').abort()")
    assert statuses(page) == ["loading", "ready"] * 4 + ["failed"], "the slim engine, then the whole thrice"


def test_another_worker_has_the_whole_library_and_can_be_stopped(page):
    page.evaluate("open_(undefined, editor)")
    assert ask(page, "import statistics, bayes_core; statistics.median([1, 2, 9])") == "2"
    stopped = page.evaluate("{ const loop = ask('while True: pass'); python.stop(); loop }")
    assert stopped == "rejected: Python was stopped."
    assert ask(page, "6 * 7") == "42"


def fetched(host):
    return [request.path.partition(".")[0] for request in host.log if request.path.endswith(".bin")]


def test_a_call_waits_for_the_rest_of_the_core_if_it_must(page, host):
    host.faults[REST] = "missing"
    assert ask(page, "6 * 7") == "42"
    eventually(lambda: "assets/rest" in fetched(host))
    assert ask(page, "6 * 8") == "48", "a call that needs none of it is not spoilt"
    assert "error 404" in ask(page, LATE)
    host.faults.clear()
    page.evaluate("python.retry()")
    assert ask(page, LATE) == "42"


def test_calls_keep_their_order_while_the_rest_comes(page):
    assert page.evaluate("calls => Promise.all(calls.map(ask))", [LATE, "1", LATE]) == ["42", "1", "42"]


@pytest.mark.parametrize(
    "call",
    [
        RARE,
        "__import__('unicodedata').name('é') == 'LATIN SMALL LETTER E WITH ACUTE' and 2j",
        f"exec({CAUGHT!r}, scope := {{}}) or scope['x']",
    ],
)
def test_a_missing_function_brings_the_whole_engine_and_no_wrong_reply(page, host, call):
    assert page.evaluate("calls => Promise.all(calls.map(ask))", ["1", call, "3"]) == ["1", "2j", "3"]
    assert fetched(host).count("assets/full-python") == 1


def test_a_later_page_starts_from_a_snapshot_that_holds_nothing_of_the_readers(page, host):
    secret = "'my own note'[::-1].upper()"
    assert ask(page, f"globals().update(kept={secret}) or kept") == "ETON NWO YM"
    wait_until_kept(page)
    stored = """async () => {
      const cache = await caches.open("bayes-python");
      return (await cache.matchAll())[0].text().then((text) => [/ETON NWO/.test(text), /ANSWER/.test(text)]);
    }"""
    assert page.evaluate(stored) == [False, True]
    host.log.clear()
    page.reload()
    page.evaluate("open_()")
    assert [ask(page, LATE), fetched(host)] == ["42", []]
    assert ask(page, RARE) == "2j", "the whole engine is still there to fall back on"


@pytest.mark.parametrize(
    "harm",
    [
        "cache.put(key, new Response('cut short', entry))",
        "cache.put(key, new Response(entry.body, { headers: { label: '{}' } }))",
        "cache.delete(key)",
    ],
)
def test_a_snapshot_that_is_damaged_stale_or_gone_is_made_again(page, host, harm):
    ask(page, "1")
    wait_until_kept(page)
    end_shared_workers(page)
    page.reload()
    page.evaluate(f"""async () => {{
      const cache = await caches.open("bayes-python"), [key] = await cache.keys();
      const entry = await cache.match(key);
      await {harm};
      open_();
    }}""")
    assert ask(page, "6 * 7") == "42"
    eventually(lambda: page.evaluate("new python.constructor(manifest, './').isKept"))


@pytest.fixture
def two_tabs(page, host):
    ask(page, "1")
    wait_until_kept(page)
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto(host.url)
        tab.evaluate("open_()")
    return tabs


def test_pages_share_one_running_python(two_tabs, host):
    first, second = two_tabs
    assert ask(first, "globals().update(mark=7) or mark") == "7"
    for tab, factor in ((first, 2), (second, 3)):
        tab.evaluate(
            f"void (window.all = Promise.all([...Array(50).keys()].map((n) => ask(`${{n}} * {factor}`))))"
        )
    assert [tab.evaluate("all") for tab in two_tabs] == [[str(n * k) for n in range(50)] for k in (2, 3)]
    second.close()
    first.goto(host.url + "?next")
    first.evaluate("open_()")
    assert ask(first, "mark") == "7"


def test_a_python_that_one_page_has_spoilt_answers_no_other(two_tabs):
    first, second = two_tabs
    assert ask(second, "globals().update(mark=7) or mark") == "7"
    assert ask(first, f"exec({CAUGHT!r}, scope := {{}}) or scope['x']") == "2j"
    assert ask(second, "'mark' in globals()") == "False"


def test_a_shared_python_that_the_browser_has_ended_starts_again_with_no_download(two_tabs, host):
    ask(page := two_tabs[0], "1")
    end_shared_workers(page)
    host.log.clear()
    assert [ask(page, "6 * 7"), fetched(host)] == ["42", []]


def test_without_shared_workers_each_page_starts_from_the_snapshot(page, host):
    page.add_init_script("delete window.SharedWorker")
    ask(page, "1")
    wait_until_kept(page)
    page.reload()
    host.log.clear()
    page.evaluate("open_()")
    assert [ask(page, LATE), fetched(host), len(page.workers)] == ["42", [], 1]
