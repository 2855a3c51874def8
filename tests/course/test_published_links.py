"""Teachers keep links for years. published_links.txt lists each one that the course has ever offered."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from bayes_core.labs.protocol import answer
from bayes_site.rendering.content import Reader
from tests.support.sites import CONTENT

PUBLISHED = Path(__file__).with_name("published_links.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def course():
    return Reader(CONTENT).read()


def test_every_section_has_an_explicit_id(course):
    headings = ((page.name, heading) for page in course.site.pages for heading in page.headings)
    assert [(name, heading.text) for name, heading in headings if not heading.explicit] == []


def test_every_link_on_offer_is_listed(course):
    offered = []
    for page in course.site.pages:
        offered += [f"/{page.url}", *(f"/{page.url}#{part.id}" for part in (*page.headings, *page.labs))]
        offered += [f"/{page.url}{preset.href}" for preset in page.presets if preset.page == page.name]
    missing = [link for link in dict.fromkeys(offered) if link not in PUBLISHED]
    assert not missing, "Add these to published_links.txt:\n" + "\n".join(missing)


def test_every_published_link_still_arrives_with_its_state(course):
    pages = {page.name: page for page in course.site.pages} | course.redirects
    for link in PUBLISHED:
        address = urlsplit(link)
        page = pages[address.path.strip("/") or "index"]
        assert address.fragment in ("", *(part.id for part in (*page.headings, *page.labs))), link
        settings = {}
        for key, text in parse_qsl(address.query, keep_blank_values=True):
            lab, field = key.split(".", 1)
            settings.setdefault(lab, {})[field] = text
        for lab, values in settings.items():
            (spec,) = (placed.spec for placed in page.labs if placed.id == lab)
            position = {"link": values, "work": {}, "drafts": {}}
            assert answer({"lab": spec, "position": position})["problems"] == [], link
