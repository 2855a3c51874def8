"""How soon the first lesson answers, beside stock Pyodide: `python -m benchmarks.page_speed`.

docs/performance.md gives the method.
"""

import io
import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Page, Playwright, sync_playwright

from bayes_site import cache, npm
from tests.support.hosts import Host
from tests.support.sites import CONTENT, PAGES, build, page_data, page_path

PROBES = Path(__file__).with_name("probes.js")
LESSON = "update-beliefs/"
RUNS = 3
SLOW = {"bits_per_second": 1.6e6, "latency": 0.15}
FAST = {"bits_per_second": 10e6, "latency": 0.04}
PATIENCE_MS = 180_000
SETTLE_MS = 2000
"""The labs' modules load, and the browser optimises the wasm, just after Python has started."""

STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const core = fetch("core.zip").then((reply) => reply.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await core, "zip");
const lab = { id: "alarm", kind: "sensor", options: {}, live: [] };
postMessage(pyodide.pyimport("bayes_core.labs.protocol").respond(JSON.stringify({ lab })));
"""
# The browser's measure of a worker leaves out the wasm's memory.
WATCH_GROWTH = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  self.grown = 0;
  WebAssembly.Memory.prototype.grow = function (pages) {
    self.grown += pages * 65536;
    return grow.call(this, pages);
  };
}"""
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


@contextmanager
def fresh_browser(playwright: Playwright) -> Iterator[Page]:
    """With a profile on disk, since a private window does not cache large files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=["--enable-blink-features=ForceEagerMeasureMemory"],
            viewport={"width": 1366, "height": 768},
        )
        context.add_init_script(path=PROBES)
        yield context.pages[0]
        context.close()


def visit(page: Page, url: str, probe: str) -> float:
    """Seconds from the navigation until `probe` has its answer."""
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    page.evaluate(f"void {probe}")
    answered = page.wait_for_function("() => window.answeredAt", timeout=PATIENCE_MS, polling=100)
    return float(answered.json_value()) / 1000


def start_up(
    playwright: Playwright, site: Any, path: str, probe: str, line: dict[str, Any]
) -> dict[str, float]:
    """Medians. With no `line` to throttle, the visit is the third in one browser."""
    runs = []
    for _ in range(RUNS):
        with Host(site, gzip=True, cache_control="max-age=600") as host, fresh_browser(playwright) as page:
            for _ in range(0 if line else 2):
                visit(page, host.url + path, probe)
            for file in site if isinstance(site, dict) else ():
                # The host compresses each file once; that is not the line's time.
                page.request.get(host.url + file)
            host.log.clear()
            vars(host).update(line)
            seconds = visit(page, host.url + path, probe)
            python = ("*.bin", "*pyodide*.js", "*worker.*")
            readable = host.sent() - sum(map(host.sent, python))
            runs.append((seconds, host.sent(), readable, page.evaluate("window.layoutShift")))
    return dict(
        zip(("seconds", "sent", "readable", "shift"), map(median, zip(*runs, strict=True)), strict=True)
    )


def report_start_up(playwright: Playwright, site: Path) -> None:
    stock = stock_site()
    print("| Measure | Ours | Stock | Ratio |\n|---|---|---|---|")
    seen = []
    for name, probe, line in (
        ("first slider answer, first visit, 1.6 Mbit/s", "slideFirst()", SLOW),
        ("any state, first visit, 10 Mbit/s", "typeFirst()", FAST),
        ("any state, runtime cached", "typeFirst()", {}),
    ):
        ours, theirs = (
            start_up(playwright, site, LESSON, probe, line),
            start_up(playwright, stock, "", "0", line),
        )
        a, b = ours["seconds"], theirs["seconds"]
        print(f"| {name} | {a:.2f} s | {b:.2f} s | {a / b:.3f} |", flush=True)
        seen.append((ours, theirs))
    ours, theirs = seen[1]
    a, b = ours["sent"] / 1e6, theirs["sent"] / 1e6
    print(f"| bytes sent until any state | {a:.2f} MB | {b:.2f} MB | {a / b:.3f} |")
    print(
        f"| bytes for the readable page, scripts and fonts included | {ours['readable'] / 1e3:.0f} kB | | |"
    )
    print(f"| layout shift, worst line | {max(run['shift'] for run, _ in seen):.4f} | | |\n")


def start(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_selector("html[data-python=ready]")
    page.wait_for_timeout(SETTLE_MS)


def drags(playwright: Playwright, site: Path, faults: dict[str, str]) -> dict[str, str]:
    """For each kind's slowest lab, the 95th percentile of the frames to paint, and of the time to patch."""
    kinds: dict[str, list[tuple[float, float]]] = {}
    with Host(site, faults=faults) as host, fresh_browser(playwright) as page:
        for name in PAGES:
            if labs := page_data(site, name)["labs"]:
                start(page, host.url + page_path(name))
            for lab in labs:
                if steps := page.evaluate(f"drag({json.dumps(lab['spec']['id'])}, 100)"):
                    patched, frames = (quantiles(column, n=20)[-1] for column in zip(*steps, strict=True))
                    kinds.setdefault(lab["spec"]["kind"], []).append((frames, patched))
    return {kind: "{:.0f} ({:.0f} ms)".format(*max(labs)) for kind, labs in sorted(kinds.items())}


def report_dragging(playwright: Playwright, site: Path) -> None:
    shipped, live = (drags(playwright, site, faults) for faults in ({}, {"assets/states.*": "missing"}))
    print("| Kind | From the authored state | Python answers every step |\n|---|---|---|")
    for kind in shipped:
        print(f"| {kind} | {shipped[kind]} | {live[kind]} |", flush=True)


def report_memory(playwright: Playwright, site: Path) -> None:
    isolated = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
    with Host(site, headers=isolated) as host, fresh_browser(playwright) as page:
        start(page, host.url + LESSON)
        (worker,) = page.workers
        worker.evaluate(WATCH_GROWTH)
        print("\n| Updates | Worker's JavaScript heap | Growth of Python's memory |\n|---|---|---|")
        for first, last in ((1, 100), (101, 2500), (2501, 5000)):
            heap = page.evaluate(f"workerBytesAfter({first}, {last})")
            print(f"| {last:,} | {heap / 1e6:.1f} MB | {worker.evaluate('self.grown') / 1e6:.1f} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        course = build(CONTENT, Path(scratch) / "dist")
        report_start_up(driver, course)
        report_dragging(driver, course)
        report_memory(driver, course)
