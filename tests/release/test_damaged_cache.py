from itertools import cycle

import pytest

from tests.support.damage import DAMAGE
from tests.support.lessons import ALARM, snapshot, write
from tests.support.sites import build

pytestmark = pytest.mark.release


def test_with_every_file_of_the_cache_damaged_the_site_is_the_same(tmp_path, monkeypatch):
    monkeypatch.setenv("BAYES_SITE_CACHE", str(tmp_path / "cache"))
    content = write(tmp_path / "content", {"index.md": ALARM})
    good = snapshot(build(content, tmp_path / "first"))
    entries = sorted(path for path in (tmp_path / "cache").rglob("*") if path.is_file())
    assert {path.parent.name for path in entries} == {
        "bundles",
        "fonts",
        "moves",
        "npm",
        "runtime",
        "templates",
        "xz",
    }
    for path, damage in zip(entries, cycle(DAMAGE.values())):
        damage(path)
    assert snapshot(build(content, tmp_path / "second")) == good
