import gc
import os
import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from filelock import FileLock
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import LAPTOP, before_python, follow, wait_for_python
from tests.support.hosts import IMMUTABLE, Host
from tests.support.sites import CONTENT, LABS, NOTES, build, page_of, page_path

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # A view makes thousands of small objects.
# Only a failing test waits this long; a passing one on a busy machine must not be cut short.
expect.set_options(timeout=30_000)

FLAGS = [
    "--js-flags=--liftoff-only",  # Optimising the wasm anew for each short-lived page would never pay.
    "--font-render-hinting=none",  # The shell would round each letter to whole pixels, as browsers do not.
    "--in-process-gpu",
]

# A page does without a font that comes late, as it may on a busy machine.
INSIST_ON_FONTS = """async () => {
    for (const rule of document.styleSheets[0].cssRules) {
        if (rule instanceof CSSFontFaceRule) rule.style.setProperty("font-display", "block");
    }
    document.body.offsetHeight;
    await document.fonts.ready;
}"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The course, built once for all the workers. `BAYES_TEST_SITE` names a build to use instead."""
    if built := os.environ.get("BAYES_TEST_SITE"):
        return Path(built)
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "course"
    with FileLock(folder.with_suffix(".lock")):
        return folder if folder.exists() else build(CONTENT, folder)


@pytest.fixture(scope="session")
def notes(tmp_path_factory):
    """A site with one of each kind of formula and block."""
    return build(NOTES, tmp_path_factory.mktemp("notes"))


@pytest.fixture(scope="session")
def host(site):
    with Host(site, asset_cache_control=IMMUTABLE) as host:
        yield host


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # The shell opens a page in half the time.
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def new_page(browser):
    """Makes pages, each in a fresh browser profile.

    An uncaught script error fails the test. So does a lab that needs the whole engine: run `make profile`.
    """
    contexts, errors = [], []

    def make(whole_engine=False, **options):
        contexts.append(browser.new_context(**{"viewport": LAPTOP, "reduced_motion": "reduce", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if not whole_engine:
            page.on("console", lambda said: "lacks a function" in said.text and errors.append(said.text))
        return page

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def opened(new_page, host):
    """`opened("odds")`: a fresh page that has its first moves and its fonts, but never Python.

    For tests that go through the whole course, since each Python costs seconds and stays in memory.
    """

    def get(name, viewport=LAPTOP):
        page = before_python(new_page(viewport=viewport), host.url + page_path(name))
        page.evaluate(INSIST_ON_FONTS)
        return page

    return get


@pytest.fixture(scope="session")
def started_pages(browser, host):
    context = browser.new_context(reduced_motion="reduce", has_touch=True)
    pages = {}

    def get(name):
        if name not in pages:
            pages[name] = context.new_page()
            pages[name].goto(host.url + page_path(name))
            wait_for_python(pages[name])
            pages[name].evaluate(INSIST_ON_FONTS)
        return pages[name]

    yield get
    context.close()


@pytest.fixture
def started(started_pages):
    """`started("update-beliefs", "?alarm.prior=0.2")`: a page that tests share, with Python running.

    Its labs go back to the authored values. A test that leaves a learner's work behind needs `new_page`.
    """

    def get(name, query="", viewport=LAPTOP):
        # A page ignores the settings of a lab that has moved away, and the test would prove nothing.
        named = {key.split(".")[0] for key, _ in parse_qsl(query.lstrip("?")) if "." in key}
        assert named <= {id for page, _, id in LABS if page == name}
        page = started_pages(name)
        page.bring_to_front()
        page.set_viewport_size(viewport)
        page.emulate_media(media="screen", color_scheme="light", forced_colors="none")
        follow(page, query)
        return page

    return get


@pytest.fixture
def started_lab(started):
    """`started_lab("several", "?several.prior=0.2")`: a lab, on whichever `started` page has it."""

    def get(id, query="", viewport=LAPTOP, kind=None):
        return started(page_of(id, kind), query, viewport).locator(f"#{id}")

    return get
