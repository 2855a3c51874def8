"""A page whose language has no catalogue still writes and reads its numbers, on the slim engine."""

import pytest
from playwright.sync_api import expect

from tests.support.hosts import Host
from tests.support.lessons import write
from tests.support.sites import build

LESSON = "# A\n\n{live}`a.cohort`\n\n:::{lab} sensor\n:id: a\n:controls: prior cohort\n:::\n"


@pytest.mark.parametrize(
    ("language", "cohort", "prior", "result"),
    [("tr", "20.000", "%2,5", "%31,58"), ("ar-EG", "٢٠٬٠٠٠", "٢٫٥", "٣١٫٥٨٪\u061c")],
)
def test_what_is_typed_gives_the_same_link(tmp_path, new_page, language, cohort, prior, result):
    content = write(tmp_path / "content", {"index.md": LESSON, "site.toml": f'language = "{language}"'})
    with Host(build(content, tmp_path / "dist")) as host:
        page = new_page()
        page.goto(host.url)
        page.fill("[name=cohort]", cohort)
        page.fill("[name=prior]", prior)
        expect(page.locator("[data-value=posterior]").first).to_have_text(result, timeout=60_000)
        expect(page.locator(".live")).to_have_text(cohort)
        page.wait_for_url(lambda url: "a.prior=0.025" in url and "a.cohort=20000" in url)
