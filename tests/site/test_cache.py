"""The cache only ever saves time. tests/release/test_damaged_cache.py damages a real build's."""

import os
import platform
import tempfile

import pytest

from bayes_site import assets, cache, npm
from bayes_site.errors import BuildError
from bayes_site.publishing import ahead, first_moves
from bayes_site.rendering.content import Reader
from tests.support.damage import DAMAGE
from tests.support.lessons import write

DATA = b"what was made " * 20


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("BAYES_SITE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_held", {})
    return tmp_path / "cache"


def in_a_new_build(key, data):
    cache._held.clear()
    return cache.memo("kind", key, lambda: data)


def test_each_thing_is_made_once_and_no_failure_is_kept():
    with pytest.raises(ZeroDivisionError):
        cache.memo("kind", "key", lambda: 1 / 0)
    assert in_a_new_build("key", b"first") == b"first"
    assert in_a_new_build("key", b"second") == b"first"
    assert in_a_new_build("other", b"third") == b"third"
    assert cache.digest("ab", "c") != cache.digest("a", "bc")


def test_what_has_long_gone_unused_is_forgotten(root):
    for key in ("old", "used"):
        in_a_new_build(key, DATA)
    for entry in (root / "kind").iterdir():
        os.utime(entry, (0, 0))
    for key in ("used", "new"):
        in_a_new_build(key, DATA)
    assert {entry.stem for entry in (root / "kind").iterdir()} == {"used", "new"}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_made_again_and_kept(root, damage):
    in_a_new_build("key", DATA)
    DAMAGE[damage](*(root / "kind").iterdir())
    assert in_a_new_build("key", b"again") == b"again"
    assert in_a_new_build("key", b"a third time") == b"again"


def test_a_read_only_cache_is_read_and_the_rest_is_made_once(monkeypatch, capsys):
    def refuse(*arguments, **options):
        raise OSError(30, "Read-only file system")

    in_a_new_build("kept", DATA)
    # File modes would not stop root.
    monkeypatch.setattr(tempfile, "NamedTemporaryFile", refuse)
    monkeypatch.setattr(os, "utime", refuse)
    assert in_a_new_build("kept", b"again") == DATA
    assert in_a_new_build("new", b"first") == b"first"
    assert cache.memo("kind", "new", lambda: b"second") == b"first"
    assert in_a_new_build("other", b"third") == b"third"
    assert capsys.readouterr().err.count("BAYES_SITE_CACHE") == 1


def test_a_cache_that_cannot_exist_stops_nothing(root):
    root.write_text("a file, where a folder should be")
    assert in_a_new_build("key", DATA) == DATA


def test_only_a_whole_install_is_kept(monkeypatch):
    def install(*arguments, cwd, failure):
        write(cwd, {"node_modules/pyodide/pyodide.mjs": "whole"})

    def interrupt(*arguments, cwd, failure):
        write(cwd, {"node_modules/pyodide/pyodide.mjs": "wh"})
        raise KeyboardInterrupt

    monkeypatch.setattr(npm, "run", interrupt)
    with pytest.raises(KeyboardInterrupt):
        npm.read("pyodide/pyodide.mjs")
    monkeypatch.setattr(npm, "run", install)
    assert npm.read("pyodide/pyodide.mjs") == b"whole"


def test_without_node_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BuildError, match=r"needs Node\.js 18 or later"):
        assets.collect()


@pytest.mark.skipif(os.name == "nt", reason="shell scripts stand in for the programs")
@pytest.mark.parametrize(("program", "file"), [("npm", "npm.cmd"), ("node", "node.exe")])
def test_on_windows_the_shell_script_beside_a_program_is_passed_over(tmp_path, monkeypatch, program, file):
    for name in (program, file):
        (write(tmp_path, {name: f"#!/bin/sh\necho {name} > ran"}) / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    npm.run(program, cwd=tmp_path, failure="")
    assert (tmp_path / "ran").read_text() == f"{file}\n"


def test_moves_that_other_processes_work_out_are_those_of_the_build(tmp_path, monkeypatch):
    labs = "".join(
        f":::{{lab}} odds\n:id: a{n}\n:prior: {n + 1}%\n:controls: reading\n:::\n\n" for n in range(5)
    )
    files = {"index.md": f"# T\n\n{labs}", "site.toml": 'language = "fr"'}
    content = Reader(write(tmp_path / "content", files)).read()
    specs = [lab.spec for lab in content.site.pages[0].labs]
    with ahead.working_out_moves(content):
        pass
    assert all(cache.has("moves", first_moves.key(spec, [], content.code)) for spec in specs)
    theirs = [first_moves.first_moves(spec, [], content.code) for spec in specs]
    monkeypatch.setenv("BAYES_SITE_CACHE", str(tmp_path / "other"))
    assert theirs == [first_moves.first_moves(spec, [], content.code) for spec in specs]
