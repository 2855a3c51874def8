"""A live sum is worked out by the browser's Python, and hidden with the answers in it."""

from playwright.sync_api import expect

from tests.support.browser import box, wait_for_python
from tests.support.hosts import Host
from tests.support.lessons import write
from tests.support.sites import build

LESSON = r"""
# Sums

:::{scenario} clinic
:prior: 1%
:detection: 90%
:false-alarm: 5%
:::

## Twenty people

Someone is ill {live}`1 − (1 − a.prior)^20` of the time, and {live}`1 − a.posterior` of alarms are false.
At first, {value}`1 − clinic.posterior` were: $p = \value{1 - clinic.posterior}$.

:::{lab} odds
:id: a
:scenario: clinic
:::

:::{lab} odds
:id: b
:scenario: clinic
:::
"""


def test_a_sum_follows_its_lab_and_hides_with_it(new_page, tmp_path):
    with Host(build(write(tmp_path / "content", {"index.md": LESSON}), tmp_path / "dist")) as host:
        page = new_page()
        page.goto(host.url)
        wait_for_python(page)
        box(page.locator("#a"), "prior").fill("10")
        expect(page.locator(".live")).to_have_text(["≈87.84%", "≈33.33%"])
        masked = page.locator(".value[data-masked], [data-masked] .value")
        expect(masked).to_have_count(0)
        for lab in "ab":
            page.goto(f"{host.url}?{lab}.reveal=no")
            wait_for_python(page)
            expect(masked).to_have_count(2)
