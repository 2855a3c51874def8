"""A reader goes between a page and its translation, and loses nothing."""

import csv
import json

import pytest
from playwright.sync_api import expect

from bayes_site.cli import main
from tests.support.browser import PHONE, axe_findings, before_python, box, output, scrolls_sideways, settled
from tests.support.hosts import STRICT_POLICY, Host
from tests.support.lessons import write
from tests.support.offline import save
from tests.support.sites import build
from tests.support.translated import NOTE, TRANSLATED


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return write(tmp_path_factory.mktemp("languages") / "content", TRANSLATED)


@pytest.fixture(scope="module")
def url(content):
    with Host(build(content, content.parent / "dist"), prefix="/course/", policy=STRICT_POLICY) as host:
        yield host.url


def switch(page, name):
    page.locator(".masthead").get_by_role("link", name=name, exact=True).click()


def test_the_switch_keeps_the_section_and_a_tables_values(new_page, url):
    page = new_page()
    page.goto(f"{url}trip/?journey.table=Journey:Share:Late;Bike:0.5:0.05;Bus:0.5:0.2&journey.ask=Bike#turn")
    answer = output(page.locator("#journey")).first
    switch(page, "Español")
    expect(page.locator("#journey")).to_contain_text("Llega tarde.")
    settled(page.locator("#journey"))
    expect(answer).to_contain_text("20")
    assert page.url.startswith(f"{url}es/trip/?")
    assert page.url.endswith("#turn")
    assert "ask=Bici" in page.url
    switch(page, "English")
    expect(settled(page.locator("#journey"))).to_contain_text("She is late.")
    expect(answer).to_have_text("20.00%")
    assert "Bic" not in page.url
    assert page.url.endswith("#turn")


def test_answers_survive_the_switch_a_saved_file_and_collect(new_page, url, content, tmp_path):
    page = new_page()
    page.goto(f"{url}es/trip/")
    page.locator("#pick").get_by_role("button", name="En autobús").click()
    expect(page.locator("#pick .result")).to_be_visible()
    box(page.locator("#quiz"), "given").fill("12/19")
    page.locator("#quiz [data-action=check]").click()
    expect(page.locator("#quiz .feedback")).to_contain_text("12/19", timeout=90_000)
    page.locator(".work-foot button").click()
    with page.expect_download() as started:
        page.locator("[data-work=json]").click()
    started.value.save_as(saved := tmp_path / "in/saved.json")
    assert json.loads(saved.read_bytes())["format"] == 1
    assert NOTE in saved.read_text(encoding="utf-8")
    page.keyboard.press("Escape")

    def has_the_answers(page):
        expect(page.locator("#quiz .feedback")).to_contain_text("12/19", timeout=90_000)
        expect(page.locator("#pick")).to_contain_text("By bus Your choice is right")

    switch(page, "English")
    has_the_answers(page)

    (other := new_page()).goto(f"{url}trip/")
    other.locator(".work-foot button").click()
    other.locator("#work-dialog input[type=file]").set_input_files(saved)
    expect(other.locator(".keeping")).to_contain_text("Opened saved.json.", timeout=90_000)
    expect(other.locator(".keeping")).not_to_contain_text("changed")
    has_the_answers(other)

    assert main(["collect", str(saved.parent), "--out", str(tmp_path), "--content", str(content)]) == 0
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["lab"]: row["result"] for row in csv.DictReader(file)} == {
            "trip#pick": "right",
            "trip#quiz": "right",
        }


def test_an_address_with_no_translation_leads_on_with_its_values(new_page, url):
    page = before_python(new_page(viewport=PHONE), f"{url}es/later/?alarm.prior=0.2#more")
    assert axe_findings(page) == []
    page.locator("main a.language").click()
    expect(output(page.locator("#alarm"))).to_have_text("81.82%")
    assert page.url == f"{url}later/?alarm.prior=0.2#more"


@pytest.mark.parametrize("old", ["es/old-trip/", "es/later/"])
def test_an_old_address_stays_in_its_language(new_page, url, old):
    page = before_python(new_page(), f"{url}{old}?journey.ask=Bike#journey")
    page.wait_for_url(f"{url}es/trip/?journey.ask=Bici#journey")
    expect(output(settled(page.locator("#journey"))).first).to_contain_text("36")


def test_the_switch_needs_no_script_and_fits_a_phone(new_page, url):
    page = new_page(viewport=PHONE, java_script_enabled=False)
    page.goto(f"{url}trip/")
    switch(page, "Español")
    expect(page.locator("h1")).to_have_text("El viaje")
    page = before_python(new_page(viewport=PHONE), page.url)
    assert not scrolls_sideways(page)
    assert axe_findings(page) == []


def test_an_embed_of_a_translation_has_no_switch(new_page, url):
    page = before_python(new_page(), f"{url}es/trip/?embed=journey")
    expect(page.locator("#journey")).to_contain_text("Llega tarde.")
    expect(page.locator("a.language")).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "query", "found", "marked"),
    [
        ("es/", "manana", "es/trip/#turn", "Mañana"),
        ("es/", "COMO LLEGO", "es/trip/#how-she-came", "Cómollegó"),
        ("german/", "groesse", "german/", "Größe"),
        ("german/", "prufung", "german/#pr%C3%BCfung", "Prüfung"),
        ("chinese/", "叶斯定", "chinese/#%E5%85%AC%E5%BC%8F", "叶斯定"),
        ("chinese/", "先验贝叶斯", "chinese/#%E5%85%AC%E5%BC%8F", "贝叶斯先验"),
        ("chinese/", "式", "chinese/#%E5%85%AC%E5%BC%8F", "式"),
    ],
)
def test_search(new_page, url, path, query, found, marked):
    page = before_python(new_page(), url + path)
    page.locator(".masthead .search").click()
    page.locator("#page-search input").fill(query)
    expect(first := page.locator("#page-search a").first).to_have_attribute("href", url + found)
    assert "".join(first.locator("mark").all_inner_texts()) == marked


@pytest.mark.parametrize(
    ("path", "says"), [("es/trip/", ['lang="es"', "Viajes", NOTE]), ("arabic/", ['dir="rtl"'])]
)
def test_a_report_is_in_its_pages_language(new_page, url, path, says):
    (page := new_page()).goto(url + path)
    page.locator(".work-foot button").click()
    page.locator("#work-dialog textarea").first.fill("Una nota")
    with page.expect_download(timeout=90_000) as started:
        page.locator("[data-work=report]").click()
    report = started.value.path().read_text(encoding="utf-8")
    assert [words for words in says if words not in report] == []


def test_a_saved_site_has_every_language_and_its_python(new_page, url, content):
    with Host(content.parent / "dist") as host:
        page = save(new_page(), gone := host.url)
    page.goto(f"{gone}trip/")
    switch(page, "Español")
    box(page.locator("#quiz"), "given").fill("12/19")
    page.locator("#quiz [data-action=check]").click()
    expect(page.locator("#quiz .feedback.right")).to_be_visible(timeout=90_000)
