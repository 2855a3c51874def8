"""Finds the functions of Pyodide that the labs run, and writes the slim engine's profile: `make profile`."""

import json
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from bayes_site import assets, cache, npm, runtime
from bayes_site.runtime import library, packs, slim, wasm
from benchmarks import reply_speed
from tests.site.test_runtime import OPTIONAL_PATHS
from tests.support import languages, pseudo, workload
from tests.support.bare_page import EVALUATING_CORE, bare_site, wait_until_kept
from tests.support.hosts import Host
from tests.support.sites import CONTENT, PAGES, ROOT, build, page_data

RECORDED = ("messages", "workbook", "reopening", "moodle", "calculator_pasting", "python", "typing")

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


def main(browser: Browser, site: Path) -> None:
    specs = [lab["spec"] for name in PAGES for lab in page_data(site, name)["labs"]]
    requests = [request for spec in specs for request in workload.visit(spec, 20, "profile")]
    requests += [request for state in reply_speed.STATES for request in reply_speed.requests(state)[:3]]
    recorded = workload.asked_by(*(f"tests/labs/test_{name}.py" for name in RECORDED))
    translated = packs.site((), {}, pseudo.catalogue(compiled=True), library.FOR_CATALOGUE)
    everyday = Path(__file__).with_name("everyday.py").read_text(encoding="utf-8")

    built_in = functions_run(browser, requests + recorded[::3])
    built_in |= functions_run(browser, recorded + requests[::5], site=translated)
    typed = workload.asked_by("tests/labs/test_languages.py")
    for at, language in enumerate(("de", "ar-EG", "zh", "ff-Adlm")):
        spoken = packs.site((), {}, languages.catalogue(language), library.FOR_CATALOGUE)
        built_in |= functions_run(browser, typed + requests[at::8], site=spoken)
    for language, folder in (("es", site / "es"), ("de", build(GERMAN, site.with_name("german")))):
        labs = [lab for page in folder.rglob("index.html") for lab in labs_in(page)]
        visits = [request for lab in labs for request in workload.visit(lab, 12, "profile")]
        spoken = packs.site((), {}, read_catalogue(CONTENT, language, []), library.FOR_CATALOGUE)
        built_in |= functions_run(browser, visits + recorded[::4], site=spoken)
    built_in |= run_programs(browser, [f"{everyday}use_types()"])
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
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        main(driver.chromium.launch(executable_path=path), build(CONTENT, Path(scratch) / "dist"))
