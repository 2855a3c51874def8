"""The built course on hosts that misbehave. tests/site/test_loader.py has more faults."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    box,
    button,
    drag,
    output,
    scrolls_sideways,
    settled,
    slider,
    wait_for_python,
)
from tests.support.hosts import IMMUTABLE, STRICT_POLICY, Host
from tests.support.sites import build, page_of

LESSON = "update-beliefs/"


def ask_python(page, prior="12.5", answer="72.00%"):
    """No slider stops at these priors, so the build has no answer ready."""
    lab = page.locator("#alarm")
    box(lab, "prior").fill(prior)
    wait_for_python(page)
    expect(output(settled(lab))).to_have_text(answer)


def test_a_host_with_every_bad_habit(new_page, site):
    page, complaints = new_page(), []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    with Host(
        site,
        prefix="/~maths/year 1/",
        hide_underscores=True,
        blocked_suffixes=(".zip",),
        types=dict.fromkeys((".wasm", ".mjs"), "application/octet-stream"),
        policy=STRICT_POLICY,
        headers={"X-Content-Type-Options": "nosniff"},
    ) as host:
        page.goto(host.url + LESSON.rstrip("/"))
        ask_python(page)
        assert complaints == []
        assert host.sent() < 6_000_000, "this host compresses nothing, yet should not double the download"


def test_the_documented_policy_is_the_pages_own_and_blocks_nothing(new_page, site, host):
    def figures(page):
        button(page.locator("#alarm"), "Share").click()
        for format in ("PNG", "SVG"):
            with page.expect_download() as saved:
                button(page, f"Download {format}").click()
            yield saved.value.path().read_bytes()
        page.keyboard.press("Escape")

    plain, page, complaints = new_page(), new_page(), []
    plain.goto(host.url + LESSON)
    ask_python(plain)
    expect(plain.locator("meta[http-equiv]")).to_have_attribute("content", STRICT_POLICY)
    page.on("console", lambda message: "Security Policy" in message.text and complaints.append(message.text))
    with Host(site, policy=STRICT_POLICY) as strict:
        for path in ("404.html", "licences/notices.html", LESSON):
            page.goto(strict.url + path)
        ask_python(page)
        (png, svg), (plain_png, _) = figures(page), figures(plain)
        assert png[:24] == plain_png[:24], "the format and the size"
        assert b"data:font/woff2" in svg

        page.goto(f"{strict.url}{page_of('code')}/")
        button(page.locator("#code"), "Run").click()
        expect(page.locator("#code .checks")).to_be_attached(timeout=90_000)
        with page.expect_download():
            button(page, "Download report").click()
    assert complaints == []


@pytest.mark.parametrize("fault", ["missing", "cut", "blocked", "stalled"])
def test_without_the_runtime_the_lesson_reads_and_retry_mends_it(new_page, site, fault):
    page = new_page()
    page.clock.install()
    with Host(site, faults={"assets/python.*.bin": fault}) as host:
        page.goto(host.url + LESSON)
        lab, retry = page.locator("#alarm"), page.get_by_role("button", name="Retry")
        if fault == "stalled":
            box(lab, "prior").fill("12.5")
            expect(lab.locator(".lab-status")).to_contain_text(re.compile(r"Python: [4-6]\d%"))
            for _ in range(10):
                page.clock.run_for(25_000)
                if retry.is_visible():
                    break
        expect(page.locator("html")).to_have_attribute("data-python", "failed")
        expect(retry).to_be_in_viewport()
        expect(page.locator("#page-trouble")).to_contain_text("Python")

        slider(lab, "prior").press("End")
        expect(output(settled(lab))).to_have_text("100%")
        box(lab, "prior").fill("12.5")
        expect(lab).to_have_attribute("data-status", "failed")
        expect(output(lab)).to_have_css("text-decoration-line", "line-through")

        host.faults.clear()
        retry.click()
        expect(output(settled(lab))).to_have_text("72.00%")
        expect(retry).to_be_hidden()


def test_without_the_pre_rendered_states_python_answers(new_page, site):
    page = new_page()
    with Host(site, faults={"assets/states.*": "blocked"}) as host:
        page.goto(host.url + LESSON)
        ask_python(page, "20", "81.82%")


def test_a_crashed_worker_restarts_with_the_state_intact(new_page, host):
    page = new_page()
    page.goto(f"{host.url}{LESSON}?alarm.detection=0.45")
    wait_for_python(page)
    with page.expect_worker():
        page.workers[0].evaluate("setTimeout(() => { throw new Error('crash') })")
    ask_python(page, answer="56.25%")


def test_a_deploy_under_an_open_page_mixes_nothing_and_keeps_the_runtime(new_page, tmp_path):
    content = tmp_path / "content"
    content.mkdir()
    versions = []
    for detection in ("90%", "45%"):
        lesson = f"# Title\n\n:::{{lab}} sensor\n:id: alarm\n:detection: {detection}\n:::\n"
        (content / "index.md").write_text(lesson, encoding="utf-8")
        versions.append(build(content, tmp_path / detection.rstrip("%")))
    old, new = ({path.name: path.read_bytes() for path in (site / "assets").iterdir()} for site in versions)
    assert [name.split(".")[0] for name in new if new[name] != old.get(name)] == ["states"]

    page = new_page()
    with Host(versions[0], asset_cache_control=IMMUTABLE, cache_control="no-cache") as host:
        page.goto(host.url)
        ask_python(page)
        host.site = versions[1]
        ask_python(page, "20", "81.82%")
        page.reload()
        expect(output(settled(page.locator("#alarm")))).to_have_text("69.23%")


def test_a_german_browser_at_double_zoom_in_forced_colours(new_page, host):
    window = {"width": 640, "height": 360}
    page = new_page(locale="de-DE", forced_colors="active", viewport=window, device_scale_factor=2)
    page.goto(host.url + LESSON)
    ask_python(page, "12,5")
    lab = page.locator("#alarm")
    drag(lab, "prior", "10", "20")
    expect(output(settled(lab))).to_have_text("81.82%")
    fills = lab.locator("[data-area^=chosen]").evaluate_all(
        "all => all.map(area => getComputedStyle(area).fill)"
    )
    assert len(set(fills)) == 2
    assert not scrolls_sideways(page)
