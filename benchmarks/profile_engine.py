"""Finds the functions of Pyodide that the labs run, and writes the slim engine's profile: `make profile`."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from bayes_site import assets, cache, npm, runtime
from bayes_site.rendering.content import Reader
from bayes_site.runtime import library, packs, slim, wasm
from benchmarks import reply_speed
from tests.site.test_runtime import OPTIONAL_PATHS
from tests.support import languages, pseudo, workload
from tests.support.bare_page import EVALUATING_CORE, bare_site, wait_until_kept
from tests.support.hosts import Host
from tests.support.sites import CONTENT, ROOT

RECORDED = ("messages", "workbook", "reopening", "moodle", "calculator_pasting", "python", "typing")
LANGUAGES = ("de", "ar-EG", "zh", "ff-Adlm")
"""Their digits and marks take one, two and four bytes, and two of them run right to left."""

# Goes at the top of the worker. The one that makes the snapshot is ended as soon as it reports.
SEND_MARKS = """{
  const { instantiateStreaming } = WebAssembly, { postMessage } = self;
  const channel = new BroadcastChannel("marks");
  let memory;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiateStreaming(...given);
    ({ memory } = made.instance.exports);
    return made;
  };
  self.postMessage = (report) => {
    if (memory) channel.postMessage(new Uint8Array(memory.buffer, %d, %d).slice());
    postMessage(report);
  };
}"""
GATHER_MARKS = """
delete window.SharedWorker;
window.ran = new Set();
new BroadcastChannel("marks").onmessage = ({ data }) => data.forEach((mark, index) => mark && ran.add(index));
"""


def functions_run(browser: Browser, requests: list[str], **options: object) -> set[int]:
    """By a fresh start, by the making of a snapshot, and by a start from that."""
    found, whole = assets.collect(), runtime.whole_wasm()
    files = bare_site(found, requests=requests, wasm=packs.squeezed(slim.counting(whole)), **options)
    count = wasm.read_number(wasm.sections(whole)[wasm.CODE], 0)[0]
    files[found.url("worker.js")] = (SEND_MARKS % (slim.MARKS, count)).encode() + files[
        found.url("worker.js")
    ]
    with Host(files) as host, browser.new_context() as context:
        context.add_init_script(GATHER_MARKS)
        page = context.new_page()
        page.goto(host.url)
        page.evaluate("open_(600), answerAll()")
        if raised := page.evaluate("answers.filter((text) => text.startsWith('rejected'))"):
            raise SystemExit(raised[0])
        wait_until_kept(page)
        page.evaluate("open_(600)")
        for request in requests[:: len(requests) // 20 + 1]:
            page.evaluate("(request) => ask(request)", request)
        return set(page.evaluate("[...ran]"))


def run_programs(browser: Browser, programs: list[str]) -> set[int]:
    calls = [f"exec({program!r}, {{'__name__': '__main__'}})" for program in programs]
    optional = packs.site((), {}, b"", library.needed_by(library.OPTIONAL))
    return functions_run(browser, calls, sources=EVALUATING_CORE, site=optional)


def visits(folder: Path) -> Iterator[tuple[list[str], bytes]]:
    """For each of a site's languages: requests to all its labs, and its catalogue."""
    for part in Reader(folder).read().by_code():
        specs = [lab.spec for page in part.site.pages for lab in page.labs]
        with part.code.running():
            requests = [request for spec in specs for request in workload.visit(spec, 20, "profile")]
        yield requests, part.code.catalogue


def speaking(browser: Browser, requests: list[str], catalogue: bytes) -> set[int]:
    own = {"site": packs.site((), {}, catalogue, library.FOR_CATALOGUE)} if catalogue else {}
    return functions_run(browser, requests, **own)


def main(browser: Browser) -> None:
    (english, _), *others = (*visits(CONTENT), *visits(ROOT / "tests/support/german"))
    english += [request for state in reply_speed.STATES for request in reply_speed.requests(state)[:3]]
    recorded = workload.asked_by(*(f"tests/labs/test_{name}.py" for name in RECORDED))
    typed = workload.asked_by("tests/labs/test_languages.py")
    runs = [(english + recorded[::3], b""), (recorded + english[::5], pseudo.catalogue(compiled=True))]
    runs += [(requests + recorded[at::5], catalogue) for at, (requests, catalogue) in enumerate(others)]
    runs += [(typed + english[at::8], languages.catalogue(tag)) for at, tag in enumerate(LANGUAGES)]
    built_in = set().union(*(speaking(browser, *run) for run in runs))

    # Whether the collector meets an object is chance, unless it runs all the time.
    sources = cache.core_sources()
    sources["bayes_core/worker.py"] += b"__import__('gc').set_threshold(3)"
    built_in |= functions_run(browser, english[::9] + recorded[::9], sources=sources)

    everyday = Path(__file__).with_name("everyday.py").read_text(encoding="utf-8")
    built_in |= run_programs(browser, [f"{everyday}use_types(), drop_in_cycles()"])
    programs = [f"{everyday}use_modules()"]
    programs += [f"import {name}\n{path}" for name, path in OPTIONAL_PATHS.items()]
    samples = [*cache.core_sources().values(), *map(Path.read_bytes, ROOT.glob("bayes_site/r*/*.py"))]
    programs += [f"compile({source.decode()!r}, 'lab', 'exec')" for source in samples]
    own = run_programs(browser, programs) - built_in

    profile = {"pyodide": npm.version("pyodide"), "built in": sorted(built_in), "own labs": sorted(own)}
    slim.PROFILE.write_text(json.dumps(profile, separators=(",", ":")) + "\n", encoding="utf-8")
    print(
        f"The built-in kinds need {len(built_in):,} functions, and a site's own labs get {len(own):,} more."
    )


if __name__ == "__main__":
    with sync_playwright() as driver:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        main(driver.chromium.launch(executable_path=path))
