"""The docs' examples run, their links lead somewhere, and the lab reference is current."""

import doctest
import inspect
import re
import sys
from types import ModuleType
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from bayes_core.labs import KINDS, lab_class
from bayes_site.messages import template
from bayes_site.publishing.first_moves import moves
from bayes_site.reference import reference
from tests.support.lessons import prose, read
from tests.support.sites import ROOT

DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ARCHITECTURE = ROOT / "docs/architecture.md"


def tokens(path):
    return MarkdownIt().enable("table").parse(path.read_text(encoding="utf-8"))


def anchors(path):
    found = tokens(path)
    titles = (found[n + 1].content for n, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    inline = (child for token in tokens(path) for child in token.children or ())
    for link in filter(None, (child.attrGet("href") or child.attrGet("src") for child in inline)):
        name, _, anchor = unquote(link).partition("#")
        if "://" not in name:
            target = path.parent / name if name else path
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = DOCS[0].read_text(encoding="utf-8")
    assert [path.name for path in DOCS[1:] if f"(docs/{path.name})" not in readme] == []


def test_the_lab_reference_is_current():
    assert (ROOT / "docs/labs.md").read_text(encoding="utf-8") == reference()


def test_the_examples_in_the_lab_reference_make_a_lesson(tmp_path):
    docs = "\n\n".join(inspect.getdoc(lab_class(kind)) for kind in KINDS)
    examples = [token.content for token in MarkdownIt().parse(docs) if token.type == "code_block"]
    page = read(tmp_path, {"index.md": "\n".join(examples)})["index"]
    assert {lab.kind for lab in page.labs} == set(KINDS)


def test_the_library_example():
    failed, tried = doctest.testfile(str(ARCHITECTURE), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, 5)


def test_a_new_kind_is_one_file_and_one_line(tmp_path, monkeypatch):
    (source,) = (token.content for token in tokens(ARCHITECTURE) if token.info == "python")
    module = ModuleType("bayes_core.labs.streak")
    exec(source, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(KINDS, "streak", "streak.StreakLab")

    lesson = ":::{lab} streak\n:id: run\n:length: 2\n:::\n\n{live}`run.chance` [more](?run.length=3)"
    page = read(tmp_path, {"index.md": lesson})["index"]
    assert ">81.00%<" in prose(page)
    answers = {reply["live"]["chance"] for _, _, reply in moves(page.labs[0].spec, [])}
    assert {"72.90%", "25.00%"} <= answers


def test_the_list_of_messages_is_current():
    """Run: python -m bayes_site.messages > site_template/messages.pot"""
    assert (ROOT / "site_template/messages.pot").read_bytes() == template()
