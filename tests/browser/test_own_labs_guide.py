"""The examples in docs/own-labs.md, and the architecture's, as one built site."""

import os
import pkgutil
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from bayes_site.cli import main
from bayes_site.runtime import library
from tests.support.browser import box, button, output, settled
from tests.support.hosts import Host
from tests.support.lessons import write
from tests.support.sites import ROOT
from tests.support.workbook import answers, capture, exported

GUIDE = (ROOT / "docs/own-labs.md").read_text(encoding="utf-8")


def fences(text):
    return {token.info: token.content for token in MarkdownIt().parse(text) if token.type == "fence"}


FILES = {"index.md": ""} | {info.split()[1]: text for info, text in fences(GUIDE).items() if " " in info}
STREAK = fences((ROOT / "docs/architecture.md").read_text(encoding="utf-8"))["python"]
BRITTLE = """\
from .streak import StreakLab

class Brittle(StreakLab):
    def summary(self):
        return str(1 / (100 * self.rate - 37))
"""
RUNS = "\n:::{lab} streak\n:id: run\n:::\n\n:::{lab} brittle\n:id: brittle\n:::"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    more = {"labs/streak.py": STREAK, "labs/brittle.py": BRITTLE, "heights.md": FILES["heights.md"] + RUNS}
    content = write(folder / "content", FILES | more)
    assert main(["build", "--content", str(content), "--out", str(folder / "dist")]) == 0
    with Host(folder / "dist") as host:
        yield host.url


def test_the_first_lab_has_all_that_a_built_in_one_has(url, new_page, tmp_path):
    page = new_page()
    page.goto(f"{url}screening/?yearly.tests=3")
    lab, live = page.locator("#yearly"), page.locator("[data-live]")
    expect(output(lab, "chance")).to_have_text("19.56%")
    box(lab, "tests").fill("51")
    expect(lab.locator(".refusal")).to_contain_text("50")
    capture(lab, false_alarm="37", tests="2")
    expect(live).to_have_text("60.31%")
    page.wait_for_url(re.compile(r"yearly\.false-alarm=0\.37"))

    button(lab, "Share").click()
    with page.expect_download() as saved:
        button(page, "Download SVG").click()
    assert "60.31%" in "".join(ElementTree.parse(saved.value.path()).getroot().itertext())
    page.keyboard.press("Escape")

    button(page, "Your workbook").click()
    expect(answers(page)).to_have_text(["60.31%"])
    (record,) = exported(page, tmp_path)["captures"]
    assert "6031/10000" in str(record)


def test_the_second_lab_refuses_and_one_that_raises_names_its_line(url, new_page):
    page = new_page()
    page.goto(f"{url}heights/?heights.reveal=no&heights.low=1&heights.high=999")
    lab = page.locator("#heights")
    expect(page.locator("[data-live]")).to_have_text("?")
    button(settled(lab), "Show the answer").click()
    button(settled(lab), "Draw again").click()
    page.wait_for_url(re.compile("seed=2"))
    expect(output(lab, "share")).to_have_text("100%")
    box(lab, "high").fill("0")
    expect(lab.locator(".refusal")).to_have_text("The first height must be below the second.")

    lab = page.locator("#brittle")
    with page.expect_console_message(lambda said: 'File "labs/brittle.py", line 5' in said.text):
        box(lab, "rate").fill("37")
    expect(lab).to_contain_text("Out of date: Python could not answer")
    box(page.locator("#run"), "rate").fill("37")
    expect(output(page.locator("#run"), "chance")).to_have_text("5.07%")
    button(lab, "Reset").click()
    expect(output(settled(lab), "chance")).to_have_text("72.90%")


def test_the_mistake_is_reported_as_shown(tmp_path, monkeypatch, capsys):
    shown = fences(GUIDE)["text"]
    wrong = re.sub('return f".*', re.search("return .*", shown)[0], FILES["labs/screening.py"])
    monkeypatch.chdir(tmp_path)
    write(Path("content"), FILES | {"labs/screening.py": wrong})
    assert main(["check"]) == 1
    assert capsys.readouterr().err.replace(os.sep, "/") == shown


def test_the_guide_lists_the_modules():
    table = GUIDE.partition("| Modules |")[2].partition("\n\n")[0]
    offered = {name.partition(".")[0] for name in (*library.MODULES, *library.OPTIONAL)}
    assert set(re.findall(r"`(\w+)`", table)) == offered - {"__future__", "importlib", "sys"}


def test_the_guides_dotted_names_exist():
    names = re.findall(r"`(bayes_core(?:\.\w+)+)`", GUIDE)
    assert names
    assert all(map(pkgutil.resolve_name, names))
