"""Nothing that a build did not write is ever lost, and the last good site stays whole."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock

from bayes_site.errors import BuildError
from bayes_site.publishing import output
from bayes_site.publishing.output import LOCK, MANIFEST, check_destination, write_site
from tests.support.lessons import snapshot, write

OLD = {"index.html": b"old.js", "a/index.html": b"old.js", "assets/old.js": b"1"}
NEW = {"index.html": b"new.js", "b/index.html": b"new.js", "assets/new.js": b"2"}


def site(out):
    return {name: data for name, data in snapshot(out).items() if not name.startswith(".bayes-site")}


@pytest.mark.parametrize(
    "out", ["project/content", "project", ".", "project/content/../content", "own", "own/a"]
)
def test_folders_that_are_refused(tmp_path, out):
    write(tmp_path, {"project/content/index.md": "", f"project/{MANIFEST}": "[]", "own/a": ""})
    with pytest.raises(BuildError, match="--out"):
        check_destination(tmp_path / out, tmp_path / "project/content")


def test_only_what_an_earlier_build_wrote_is_removed(tmp_path):
    write_site(tmp_path, OLD | {"c/index.html": b""})
    theirs = {".git/HEAD": b"x", "CNAME": b"y", "a.whl": b"z", "c/notes.txt": b"mine"}
    write_site(write(tmp_path, theirs), NEW)
    assert site(tmp_path) == NEW | theirs
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize("name", ["b/index.html", "b", "b/index.html/inner"])
def test_a_file_in_the_way_is_not_overwritten(tmp_path, name):
    write_site(tmp_path, OLD)
    before = snapshot(write(tmp_path, {name: "mine"}))
    with pytest.raises(BuildError, match="in the way"):
        write_site(tmp_path, NEW)
    assert snapshot(tmp_path) == before


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    write(tmp_path, {"mine": "x", f"out/{MANIFEST}": json.dumps(["../mine", str(tmp_path / "mine")])})
    write_site(tmp_path / "out", NEW)
    assert (tmp_path / "mine").exists()


def test_a_damaged_manifest_stops_the_build(tmp_path):
    with pytest.raises(BuildError, match="damaged"):
        write_site(write(tmp_path, {MANIFEST: "<<<<<<< HEAD"}), NEW)


def test_unchanged_files_are_left_alone(tmp_path):
    write_site(tmp_path, OLD)
    before = (tmp_path / "index.html").stat().st_ino
    write_site(tmp_path, OLD | {"more": b""})
    assert (tmp_path / "index.html").stat().st_ino == before


def test_a_full_disk_leaves_the_old_site(tmp_path, monkeypatch):
    write_site(tmp_path, OLD)
    before = snapshot(tmp_path)

    def full(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(BuildError, match="No space"):
        write_site(tmp_path, NEW)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("names", [["é" * 300 + "/index.html"], ["c.html", "c.html/index.html"]])
def test_a_name_that_the_disk_refuses_leaves_the_old_site(tmp_path, names):
    write_site(tmp_path, OLD)
    before = snapshot(tmp_path)
    with pytest.raises(BuildError, match="Cannot write"):
        write_site(tmp_path, NEW | dict.fromkeys(names, b""))
    assert snapshot(tmp_path) == before


def test_builds_into_one_folder_take_turns(tmp_path):
    def build(out, files):
        check_destination(out, tmp_path / "content")
        write_site(out, files)

    write(tmp_path, {"content/index.md": ""})
    with ThreadPoolExecutor(2) as builds:
        for number in range(40):
            out = tmp_path / str(number // 2)
            list(builds.map(build, [out, out], [OLD, NEW]))
            assert site(out) in (OLD, NEW)


def test_a_build_that_never_gets_its_turn_says_why(tmp_path, monkeypatch):
    write_site(tmp_path, OLD)
    monkeypatch.setattr(output, "PATIENCE_SECONDS", 0)
    with FileLock(tmp_path / LOCK), pytest.raises(BuildError, match="Another build is still writing"):
        write_site(tmp_path, NEW)
    assert site(tmp_path) == OLD


@pytest.mark.parametrize("earlier", [OLD, {}], ids=["rebuild", "first build"])
def test_a_build_killed_at_any_step_leaves_whole_pages_and_is_tidied_later(tmp_path, monkeypatch, earlier):
    out, moments = tmp_path / "out", []
    if earlier:
        write_site(out, earlier)

    def watched(step):
        def run(*arguments):
            moments.append(snapshot(out))
            return step(*arguments)

        return run

    with monkeypatch.context() as patch:
        for step in ("write_bytes", "replace", "unlink"):
            patch.setattr(Path, step, watched(getattr(Path, step)))
        write_site(out, NEW)

    assert len(moments) >= 10
    for number, files in enumerate(moments):
        assert "index.html" in files or not earlier
        pages = [files[name] for name in files.keys() & (OLD | NEW).keys() if name.endswith(".html")]
        assert all(f"assets/{page.decode()}" in files for page in pages)
        killed = write(tmp_path / str(number), files)
        check_destination(killed, out)
        write_site(killed, {"index.html": b""})
        assert sorted(snapshot(killed)) == [MANIFEST, LOCK, "index.html"]
