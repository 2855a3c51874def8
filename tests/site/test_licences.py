"""`licences/` has a notice for all that a site ships, and readers can find it."""

import re

import pytest

from bayes_site import runtime
from bayes_site.assets import licences
from tests.support.browser import NARROW, axe_findings, scrolls_sideways
from tests.support.sites import PAGES, ROOT, page_path

# A sign that the runtime holds a library, the library's file, and words of its notice.
BUILT_IN = [
    (b"expat_2.7.3", "expat", "2001-2025 Expat maintainers"),
    (b"libmpdec/", "libmpdec", "Stefan Krah"),
    (b"ZSTD_", "zstd", "Meta Platforms"),
    (b"ffi_call", "libffi", "Anthony Green"),
    (b"1.0.6, 6-Sept-2010", "bzip2", "version 1.0.6 of 6 September 2010"),
    (b"deflate 1.3.1", "zlib", "Jean-loup Gailly"),
    (b"mimalloc: ", "python-incorporated", "Daan Leijen"),
    (b"StackFrame", "stackframe", "Eric Wendelin"),
    (b"emscripten_", "emscripten", "Emscripten authors"),
    (b"pyodide", "pyodide", "Mozilla Public License Version 2.0"),
    (b"Copyright (c) 2001 Python Software Foundation", "python", "Copyright (c) 2001 Python Software"),
]


def text(name):
    return licences.files()[f"licences/{name}.txt"].decode()


def test_the_notices_are_those_of_the_pinned_runtime():
    engine = runtime.whole_wasm() + runtime.glue()
    assert [name for sign, name, words in BUILT_IN if sign not in engine or words not in text(name)] == []


@pytest.mark.parametrize("name", ["source-sans-3", "source-serif-4"])
def test_adobes_notice_heads_the_font_licence(name):
    assert re.match(r"Copyright .* Adobe .* Reserved Font Name .Source.", text(name))
    assert "SIL OPEN FONT LICENSE Version 1.1" in text(name)


def test_the_projects_own_licence_and_its_edits_to_pyodide_ship():
    assert text("bayes-by-counting") == (ROOT / "LICENSE").read_text(encoding="utf-8")
    assert all(
        name in text("pyodide-edits") for name in ("def prune", "def slim", "def without_gc", "STAND_INS")
    )


def test_every_page_leads_to_every_notice(site, host, new_page):
    page = new_page(viewport=NARROW, java_script_enabled=False)
    for name in PAGES:
        page.goto(host.url + page_path(name))
        page.get_by_role("link", name="Licences").click()
        assert page.url == host.url + licences.INDEX

    page = new_page(viewport=NARROW)
    page.goto(host.url + licences.INDEX)
    linked = {link.get_attribute("href") for link in page.locator("a[href$='.txt']").all()}
    assert linked == {path.name for path in site.glob("licences/*.txt")}
    assert not scrolls_sideways(page)
    assert axe_findings(page) == []
