"""What holds for every page of the course."""

import pytest
from playwright.sync_api import Error

from tests.support.browser import LAPTOP, NARROW, axe_findings, label_faults, scrolls_sideways
from tests.support.sites import PAGES, page_path

WITHOUT_FIGURES = ("glossary", "teachers", "worksheet")


@pytest.mark.parametrize("name", PAGES)
def test_accessible_and_legible(new_page, host, name):
    page = new_page()
    page.route("**/assets/*.bin", lambda route: None)  # Nothing here needs Python.
    page.goto(host.url + page_path(name))
    for viewport, scheme in ((LAPTOP, "light"), (NARROW, "dark")):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        assert axe_findings(page) == []
        if name not in WITHOUT_FIGURES:
            assert label_faults(page) == []
        assert not scrolls_sideways(page)


def test_a_page_with_no_labels_does_not_pass_for_legible(new_page):
    with pytest.raises(Error, match="no label on show"):
        label_faults(new_page())
