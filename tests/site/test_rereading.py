"""A second read repeats only what a change touches, and misses nothing that it touches."""

import pytest

from bayes_site.errors import SourceError
from bayes_site.rendering.content import Reader
from tests.support.lessons import ALARM, prose, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"/>'
FILES = {
    "index.md": "",
    "a.md": f"## Here\n\n{ALARM}",
    "b.md": "{value}`a/alarm.posterior` [there](a.md#here) ![](x.svg)",
    "x.svg": SVG.format(10),
}


@pytest.fixture
def reread(tmp_path):
    reader = Reader(write(tmp_path, FILES))
    reader.read()

    def reread(files):
        write(tmp_path, files)
        return {page.name: page for page in reader.read().site.pages}

    return reread


def test_an_edit_to_prose_renders_only_its_page(reread):
    before, after = reread({}), reread({"a.md": f"New.\n\n{FILES['a.md']}"})
    assert [name for name in after if after[name].spreads is not before[name].spreads] == ["a"]


def test_a_value_follows_another_pages_lab(reread):
    assert "81.82%" in prose(reread({"a.md": FILES["a.md"].replace(":id:", ":prior: 20%\n:id:")})["b"])


def test_a_picture_follows_its_file(reread):
    assert 'width="20"' in prose(reread({"x.svg": SVG.format(20)})["b"])


def test_a_link_breaks_and_is_mended_from_its_other_end(reread, tmp_path):
    with pytest.raises(SourceError, match=r"b\.md:1: a\.md has no section"):
        reread({"a.md": ALARM})
    with pytest.raises(SourceError, match="not UTF-8"):
        reread({"a.md": b"\xff"})
    assert "15.38%" in prose(reread({"a.md": FILES["a.md"]})["b"])
    (tmp_path / "a.md").unlink()
    with pytest.raises(SourceError, match="no page “a”"):
        reread({})


def test_the_order_follows_the_settings(reread):
    pages = reread({"site.toml": 'lessons = ["b"]'})
    assert (pages["a"].number, pages["a"].next, pages["b"].number, pages["b"].previous) == (
        None,
        None,
        1,
        None,
    )
