"""The wait for the editor, an export, a worksheet and search: `python -m benchmarks.task_speed`."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.browser import fresh_browser
from benchmarks.page_speed import FAST, PATIENCE_MS, PROBES, RUNS
from tests.support.browser import box, button, settled, wait_for_python
from tests.support.hosts import IMMUTABLE, Host
from tests.support.sites import CONTENT, build, page_of

Timings = Iterator[tuple[str, float]]


def timed(page: Page, act: Callable[[], object], selector: str, text: str = "") -> float:
    """Seconds until an element has the text, by the page's clock from the last input that `act` gives."""
    page.evaluate("([selector, text]) => void timeUntil(selector, text)", [selector, text])
    act()
    return page.wait_for_function("() => window.waited", timeout=PATIENCE_MS).json_value() / 1000


def saved(page: Page, label: str) -> float:
    button(page, label).scroll_into_view_if_needed()
    started = time.perf_counter()
    with page.expect_download(timeout=PATIENCE_MS):
        button(page, label).dispatch_event("click")
    return time.perf_counter() - started


def editor(page: Page, root: str) -> Timings:
    page.goto(f"{root}{page_of('code')}/")
    wait_for_python(page)
    lab, printed = page.locator("#code"), "#code .run:not(.outdated)"
    for number, (name, pause_ms) in enumerate(
        (
            ("The editor's first Run, straight after pasting", 0),
            ("Its second, at once", 0),
            ("Another, after 10 s of thought", 10_000),
            ("Another, at once", 0),
        )
    ):
        page.wait_for_timeout(pause_ms)
        lab.get_by_role("textbox").fill(f"print(7001 * {number + 2})")
        run = lab.get_by_role("button", name="Run", exact=True).click
        yield name, timed(page, run, printed, str(7001 * (number + 2)))


def exports(page: Page, root: str) -> Timings:
    page.goto(f"{root}{page_of('alarm')}/")
    lab = page.locator("#alarm")
    for prior in ("3.7", "41/97", "0.0123456"):
        box(lab, "prior").fill(prior)
        button(settled(lab), "Capture").click()
    page.locator("#work-notice button").first.click()
    yield "A first report, with three captures", saved(page, "Download report")
    yield "The same as JSON", saved(page, "Download JSON")


def worksheet(page: Page, root: str) -> Timings:
    page.goto(f"{root}worksheet/?sheet.problems=24")
    lab = settled(page.locator("#sheet"))
    new_seed = lambda: box(lab, "seed").fill("904")  # noqa: E731
    yield "A new worksheet of 24 problems", timed(page, new_seed, "#sheet[data-status=ready]", "904")
    yield "The same for Moodle", saved(page, "Download for Moodle")


def search(page: Page, root: str) -> Timings:
    page.goto(f"{root}glossary/")

    def look_up(words: str) -> Callable[[], None]:
        def act() -> None:
            page.keyboard.press("Control+k")
            page.keyboard.insert_text(words)

        return act

    yield "Search, the first time", timed(page, look_up("prosecutor"), "#page-search ol", "rosecutor")
    page.keyboard.press("Escape")
    yield "Search, again", timed(page, look_up("the wilson interval"), "#page-search ol", "Wilson")


if __name__ == "__main__":
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        course = build(CONTENT, Path(scratch) / "dist")
        for _ in range(RUNS):
            for task in (editor, exports, worksheet, search):
                host = Host(course, gzip=True, asset_cache_control=IMMUTABLE, **FAST)
                with host, fresh_browser(driver, PROBES) as tab:
                    for name, seconds in task(tab, host.url):
                        times[name].append(seconds)
    print("| Task, in a new profile at 10 Mbit/s | Time |\n|---|--:|")
    for name, seconds in times.items():
        print(f"| {name} | {median(seconds):.2f} s |")
