"""How soon a lesson answers, beside stock Pyodide: `python -m benchmarks.page_speed`.

docs/performance.md gives the method.
"""

import io
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Page, Playwright, sync_playwright

from bayes_site import cache, npm
from benchmarks.browser import fresh_browser
from tests.support.bare_page import end_shared_workers, wait_until_kept
from tests.support.hosts import Host
from tests.support.sites import CONTENT, build

PROBES = Path(__file__).with_name("probes.js")
LESSON, NEXT = "update-beliefs/", "bayes-theorem/"
CALCULATOR = "calculator/?calc.table=Possibility:Prior:Positive;Ill:0.125:0.9;Well:0.875:0.05"
RUNS = 3
SLOW = {"bits_per_second": 1.6e6, "latency": 0.15}
FAST = {"bits_per_second": 10e6, "latency": 0.04}
PATIENCE_MS = 180_000
READING_MS = 1000

STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const core = fetch("core.zip").then((reply) => reply.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await core, "zip");
const lab = { id: "alarm", kind: "sensor", options: {}, live: [] };
postMessage(pyodide.pyimport("bayes_core.labs.protocol").respond(JSON.stringify({ lab })));
"""
STOCK_PAGE = """<!doctype html><script>
new Worker("worker.js", { type: "module" }).onmessage = () => { window.answeredAt = performance.now() }
</script>"""


def stock_site() -> dict[str, bytes]:
    """Pyodide as its makers ship it, with the same core as source, and no lesson around it."""
    core = io.BytesIO()
    with zipfile.ZipFile(core, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, source in cache.core_sources().items():
            archive.writestr(path, source)
    files = {
        path.name: path.read_bytes() for path in (npm.packages() / "pyodide").iterdir() if path.is_file()
    }
    return files | {
        "index.html": STOCK_PAGE.encode(),
        "worker.js": STOCK_WORKER.encode(),
        "core.zip": core.getvalue(),
    }


class Visit(NamedTuple):
    seconds: float
    sent: float
    readable: float
    shift: float


def answered(page: Page, probe: str) -> float:
    """Seconds from the start of the page's navigation until `probe` has its answer."""
    page.evaluate(f"void {probe}")
    clock = page.wait_for_function("() => window.answeredAt", timeout=PATIENCE_MS, polling=50)
    return float(clock.json_value()) / 1000


def opening(path: str, probe: str) -> Callable[[Page, str], float]:
    def go(page: Page, root: str) -> float:
        page.goto("about:blank")
        page.goto(root + path, wait_until="commit")
        return answered(page, probe)

    return go


def onward(page: Page, root: str) -> float:
    with page.expect_navigation(url=root + NEXT, wait_until="commit"):
        page.evaluate("document.querySelector('a[rel=next]').click()")
    return answered(page, "type('names')")


def measure(
    playwright: Playwright,
    site: Any,
    go: Callable[[Page, str], float],
    line: dict[str, Any],
    before: Callable[[Page, str], object] | None = None,
) -> Visit:
    """Medians of visits in new profiles, each of which may first do something that is not timed."""
    runs = []
    for _ in range(RUNS if line != SLOW or isinstance(site, Path) else 1):  # Stock's slow visit is all line.
        with (
            Host(site, gzip=True, cache_control="max-age=600") as host,
            fresh_browser(playwright, PROBES) as page,
        ):
            for file in site if isinstance(site, dict) else ():
                # The host compresses each file once; that is not the line's time.
                page.request.get(host.url + file)
            if before:
                before(page, host.url)
            host.log.clear()
            vars(host).update(line)
            seconds = go(page, host.url)
            readable = host.sent() - sum(map(host.sent, ("*.bin", "*pyodide*.js", "*worker.*")))
            runs.append((seconds, host.sent(), readable, page.evaluate("window.layoutShift")))
    return Visit(*map(median, zip(*runs, strict=True)))


def report(playwright: Playwright, site: Path) -> None:
    typing, bare = opening(LESSON, "type('alarm')"), opening("", "0")

    def read_a_lesson(page: Page, root: str) -> None:
        typing(page, root)
        wait_until_kept(page)
        page.wait_for_timeout(READING_MS)

    def come_back_later(page: Page, root: str) -> None:
        read_a_lesson(page, root)
        end_shared_workers(page)

    def row(name: str, ours: float, theirs: float, unit: str = "s") -> None:
        print(f"| {name} | {ours:.2f} {unit} | {theirs:.2f} {unit} | {ours / theirs:.3f} |", flush=True)

    stock = stock_site()
    slow, fast = (measure(playwright, stock, bare, line) for line in (SLOW, FAST))
    cached = measure(playwright, stock, bare, {}, lambda *visit: (bare(*visit), bare(*visit)))
    print("| Measure | Ours | Stock | Ratio |\n|---|--:|--:|--:|")
    first = measure(playwright, site, typing, FAST)
    row("Bytes until any state", first.sent / 1e6, fast.sent / 1e6, "MB")
    row("Any state, first visit, 10 Mbit/s", first.seconds, fast.seconds)
    shifts = [first.shift]
    for name, go, line, before, theirs in (
        ("Any state, first visit, 1.6 Mbit/s", typing, SLOW, None, slow),
        ("Any state, runtime cached", typing, {}, come_back_later, cached),
        ("Any state, on the next lesson by its link", onward, {}, read_a_lesson, cached),
        ("The same, 1.6 Mbit/s", onward, SLOW, read_a_lesson, cached),
        ("First slider answer, 1.6 Mbit/s", opening(LESSON, "slide('alarm')"), SLOW, None, slow),
        (
            "The calculator from a cold link, 10 Mbit/s",
            opening(CALCULATOR, "shows('calc', '72.00%')"),
            FAST,
            None,
            fast,
        ),
    ):
        ours = measure(playwright, site, go, line, before)
        row(name, ours.seconds, theirs.seconds)
        shifts.append(ours.shift)
    print(f"| Bytes for the readable page, with scripts and fonts | {first.readable / 1e3:.0f} kB | | |")
    print(f"| Layout shift, at worst | {max(shifts):.4f} | | |\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        report(driver, build(CONTENT, Path(scratch) / "dist"))
