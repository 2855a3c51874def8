"""Frames from input to paint, and memory, while Python answers: `python -m benchmarks.drag_speed`.

docs/performance.md gives the method.
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from playwright.sync_api import Page, Playwright, sync_playwright

from bayes_core.labs.protocol import answer
from benchmarks.browser import fresh_browser
from tests.support.hosts import Host
from tests.support.sites import CONTENT, PAGES, build, page_data, page_path

PROBES = Path(__file__).with_name("drag_probes.js")
LABS_IN_A_ROW = 2
STEPS = 100

# The browser's measure of a worker leaves out the wasm's memory.
WATCH_GROWTH = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  self.grown = 0;
  WebAssembly.Memory.prototype.grow = function (pages) {
    self.grown += pages * 65536;
    return grow.call(this, pages);
  };
}"""

Samples = list[list[float]]


class Trial(NamedTuple):
    page: str
    lab: str
    row: str


def trials(site: Path) -> list[Trial]:
    """For each kind's slider, for handles and for the crowd: the labs whose views have the most elements."""
    rows: dict[str, list[tuple[int, Trial]]] = defaultdict(list)
    for name in PAGES:
        for spec in (lab["spec"] for lab in page_data(site, name)["labs"]):
            html = answer({"lab": spec})["html"]
            marks = {spec["kind"]: 'type="range"', "handles": 'class="handles"', "crowd": "data-plays"}
            for row in (row for row, mark in marks.items() if mark in html):
                rows[row].append((html.count("<"), Trial(name, spec["id"], row)))
    return sorted(trial for labs in rows.values() for _, trial in sorted(labs)[-LABS_IN_A_ROW:])


def start(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_selector("html[data-python=ready]")


def measure(page: Page, trial: Trial) -> Iterator[tuple[str, Samples]]:
    if trial.row == "crowd":
        moves, flights = page.evaluate(f"stepCrowd({trial.lab!r}, 40, 5)")
        yield "The crowd: a step", moves
        yield "The crowd: in flight", flights
    elif trial.row == "handles":
        knob = page.locator(f"#{trial.lab} .handle:not([hidden])").first
        knob.evaluate("knob => knob.scrollIntoView({block: 'center', behavior: 'instant'})")
        x, y = knob.evaluate(
            "knob => { const box = knob.getBoundingClientRect();"
            " return [box.x + box.width / 2, box.y + box.height / 2] }"
        )
        page.mouse.move(x, y)
        page.mouse.down()
        yield "Handles", page.evaluate(f"dragHandle({trial.lab!r}, {STEPS}, {x}, {y})")
        page.mouse.up()
    else:
        yield trial.row, page.evaluate(f"dragSlider({trial.lab!r}, {STEPS})")


def report_dragging(playwright: Playwright, site: Path) -> None:
    rows: dict[str, list[tuple[float, float, float, str]]] = defaultdict(list)
    with Host(site, faults={"assets/states.*": "missing"}) as host, fresh_browser(playwright, PROBES) as page:
        for trial in trials(site):
            start(page, host.url + page_path(trial.page))
            for row, samples in measure(page, trial):
                times, frames = zip(*samples, strict=True)
                slow = (quantiles(column, n=20)[-1] for column in (frames, times))
                rows[row].append((next(slow), next(slow), median(times), f"{trial.page}#{trial.lab}"))
    print("| Kind | Frames | To the patch | Median | Slower lab |\n|---|--:|--:|--:|---|")
    for row, labs in sorted(rows.items()):
        print("| {} | {:.0f} | {:.0f} ms | {:.0f} ms | {} |".format(row, *max(labs)), flush=True)


def report_memory(playwright: Playwright, site: Path) -> None:
    isolated = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
    with Host(site, headers=isolated) as host, fresh_browser(playwright, PROBES) as page:
        start(page, host.url + "update-beliefs/")
        (worker,) = page.workers
        worker.evaluate(WATCH_GROWTH)
        print("\n| Updates | Worker's JavaScript heap | Growth of Python's memory |\n|---|---|---|")
        for first, last in ((1, 100), (101, 1000), (1001, 2000)):
            heap = page.evaluate(f"workerBytesAfter({first}, {last})")
            print(f"| {last:,} | {heap / 1e6:.1f} MB | {worker.evaluate('self.grown') / 1e6:.1f} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        course = build(CONTENT, Path(scratch) / "dist")
        report_dragging(driver, course)
        report_memory(driver, course)
