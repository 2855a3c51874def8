"""A site's own labs, `labs/NAME.py`: how they load, and what their author is told."""

import gzip
import json
import lzma
import marshal
import sys
import threading

import pytest

from bayes_core import site
from bayes_core.labs import KINDS
from bayes_core.labs.protocol import answer
from bayes_site import assets, npm
from bayes_site.cli import main
from bayes_site.errors import SourceError
from bayes_site.publishing import trials
from bayes_site.publishing.packs import importable
from bayes_site.publishing.preview import Preview
from bayes_site.publishing.publication import LazyPublication
from bayes_site.rendering.content import Reader
from tests.support.lessons import ALARM, prose, read, snapshot, write

LAB = """\
from bayes_core import InputError
from bayes_core.labs.controls import slider
from bayes_core.labs.fields import Count
from bayes_core.labs.frame import frame
from bayes_core.labs.lab import Lab, Value
TOP


class Twice(Lab):  # class
    n = Count("3", "A number.", stops=("1", "2", "3"))  # field
    MEMBER

    def values(self):  # values
        return {"twice": Value("Twice", str(VALUE))}

    def summary(self):  # summary
        return SUMMARY

    def view(self):  # view
        VIEW
        return frame(self.values()["twice"].text, slider(self, "n", "N"))
"""
PAGE = ":::{lab} twice\n:id: t\n:::\n\nIt is {live}`t.twice`. [Seven](?t.n=7)\n"


def lab(top="", member="", value="2 * self.n", summary='"Done."', view=""):
    text = LAB.replace("TOP", top).replace("MEMBER", member).replace("VALUE", value)
    return text.replace("SUMMARY", summary).replace("VIEW", view)


def content(folder, files):
    return Reader(write(folder, {"index.md": PAGE} | files)).read()


def twice(folder, files):
    """What the page says."""
    return prose(read(folder, {"index.md": PAGE} | files)["index"]).split("</span>")[0].rpartition(">")[2]


def complaints(folder, files):
    with pytest.raises(SourceError) as caught:
        trials.try_here(content(folder, files))
    return caught.value.problems


@pytest.mark.parametrize("name", ["two-times", "two_times", "2x", "statistics", "sensor", "Удвоение"])
def test_the_files_name_is_the_kind(tmp_path, name):
    source = lab("import statistics", value="statistics.mean([2 * self.n])")
    assert (
        twice(tmp_path, {f"labs/{name}.py": source, "index.md": PAGE.replace("} twice", f"}} {name}")}) == "6"
    )


@pytest.mark.parametrize(
    "statement",
    [
        "import _shared\nK = _shared.K",
        "from _shared import K",
        "from . import _shared as s\nK = s.K",
        "from ._shared import K",
        "from .the_other import K",
        "K = 5\nif __name__ == '__main__':\n    import matplotlib",
    ],
)
def test_files_import_one_another(tmp_path, statement):
    files = {"labs/_shared.py": "K = 5", "labs/the-other.py": lab("from _shared import K")}
    assert twice(tmp_path, files | {"labs/twice.py": lab(statement, value="K * self.n")}) == "15"


def test_a_scenario_can_set_its_fields(tmp_path):
    page = ":::{scenario} pair\n:n: 2\n:::\n\n" + PAGE.replace(":id:", ":scenario: pair\n:id:")
    assert twice(tmp_path, {"index.md": page, "labs/twice.py": lab()}) == "4"
    (problem,) = complaints(tmp_path, {"index.md": page + "{value}`pair.twice`", "labs/twice.py": "("})
    assert "SyntaxError" in problem.message


def test_files_as_people_save_them(tmp_path):
    saved = "\ufeff" + lab("# coding: latin-1", value='"é"').replace("    ", "\t").replace("\n", "\r\n")
    litter = ("twice.py~", "#twice.py#", ".#twice.py", "._twice.py", "twice.py.bak", "old/twice.py", "a.py/b")
    files = {"labs/twice.PY": saved, "labs/__init__.py": ""} | {f"labs/{name}": b"\xff(" for name in litter}
    assert twice(tmp_path, files) == "é"
    assert snapshot(tmp_path).keys() == {"index.md", *files}


def test_nothing_outlasts_its_site(tmp_path):
    before = dict(KINDS), dict(vars(site)), list(sys.meta_path)
    source = lab("from . import _k", view="from _k import K", value="_k.K")
    files = {"labs/twice.py": source, "labs/sensor.py": source}
    sites = [content(tmp_path / k, files | {"labs/_k.py": f"K = {k}"}) for k in "12"]
    for each, expected in zip(sites * 2, "1212", strict=True):
        with each.code.running():
            assert answer({"lab": each.site.pages[0].labs[0].spec})["live"] == {"twice": expected}
    assert (KINDS, vars(site), sys.meta_path) == before
    assert not [name for name in sys.modules if name.startswith("bayes_core.site.")]


def mistake(words, marker="# here", **parts):
    return pytest.param(lab(**parts), marker, words, id=words)


def changed(words, marker, old, new):
    return pytest.param(lab().replace(old, new), marker, words, id=words)


@pytest.mark.parametrize(
    ("source", "marker", "words"),
    [
        mistake("SyntaxError: invalid syntax.", top="x = = 1  # here"),
        mistake("SyntaxError: 'return' outside function.", top="return  # here"),
        mistake("IndentationError", top="  x = 1  # here"),
        mistake("NameError: name 'x' is not defined.", top="x  # here"),
        mistake(
            "ImportError: cannot import name 'Rat'", top="from bayes_core.labs.fields import Rat  # here"
        ),
        mistake("A lab cannot exit", top="import sys\nsys.exit(3)  # here"),
        mistake("check(). It happens at ?t.n=1", view="import sys; self.n > 1 or sys.exit()  # here"),
        mistake("has no “numpy”", view="import numpy as np  # here"),
        mistake("has no “tkinter”", top="from tkinter import Tk  # here"),
        mistake("has no “inspect”", top="import inspect  # here"),
        mistake("has no “bayes_site”", top="import bayes_site  # here"),
        mistake("no helper “_shared”", top="import _shared  # here"),
        mistake("no file “shared”", top="from . import shared  # here"),
        mistake("with no folder", top="from labs import _shared  # here"),
        mistake("none of your files", view="open('rates.csv')  # here"),
        mistake("the clock", top="import time  # here"),
        mistake("read the clock", top="from datetime import date as d\nd.today()  # here"),
        mistake("with a seed", top="import random\nX = random.random()  # here"),
        mistake("random.Random(1)", top="from random import Random\nRandom()  # here"),
        mistake("Use gauss", top="import statistics as s\ns.NormalDist().samples(2, seed=1)  # here"),
        mistake("keep nothing", "# class", top="calls = []", summary="str(calls.append(1) or len(calls))"),
        mistake("by zero. It happens in the lab “t”, as written.", view="1 / (self.n - 3)  # here"),
        mistake("by zero. It happens at ?t.n=2", view="1 / (self.n - 2)  # here"),
        mistake("by zero. It happens at ?t.n=7", "str(1 /", value="1 / (self.n - 7)"),
        mistake("KeyError: 3. It happens in", "str({}", value="{}[self.n]"),
        mistake("KeyError: 1. It happens at ?t.n=1", "return {2", summary="{2: '', 3: '', 7: ''}[self.n]"),
        mistake("KeyError: 2. It", member="def captured(self): return {1: {}, 3: {}, 7: {}}[self.n]  # here"),
        mistake("KeyError: 7. It", member="def check(self): {1: 0, 2: 0, 3: 0}[self.n]  # here"),
        mistake("no field “nn”. Did you mean “n”?", view="slider(self, 'nn', 'N')  # here"),
        mistake("needs stops", member="m = Count('1', 'M.')", view="slider(self, 'm', 'M')  # here"),
        mistake("Pass a number through", view="frame(self.n, None)  # here"),
        mistake("self.replace(n=…)", view="self.n += 1  # here"),
        mistake(
            "lower case",
            top="from bayes_core.labs.fields import Choice",
            member="c = Choice(('A',), 'C.')  # here",
        ),
        mistake("RecursionError", view="self.view()  # here"),
        mistake("Only check() can refuse", view="raise InputError('No.')  # here"),
        mistake("view() returns a plain str", "# view", view="return '<p>Hello</p>'"),
        mistake("view() returns None", "# view", view="if self.n == 1: return"),
        mistake("summary() returns a plain int", "# summary", summary="self.n"),
        mistake("step() returns None", member="def step(self, action): pass  # here"),
        mistake("Write step_", member="step = Count('1', 'A step.')  # here"),
        mistake("name “id”", member="id_ = Count('1', 'An id.')  # here"),
        mistake("Move Twice to its own", "# class", top="class More(Lab): view = summary = repr"),
        changed("no Lab subclass", "import InputError", "Twice(Lab)", "Twice"),
        changed("needs a method view(self)", "# class", "def view", "def veiw"),
        changed("needs a method summary(self)", "# class", "def summary", "def sumary"),
        changed("plain method", "# summary", "    def summary", "    @property\n    def summary"),
        changed("TypeError", "# class", "def summary(self)", "def summary()"),
        changed("The default “three” is refused", "# field", 'Count("3"', 'Count("three"'),
        changed('default as text, as in Markdown: "3"', "# field", 'Count("3"', "Count(3"),
        changed("stops as texts", "# field", '"1", "2", "3"', "1, 2, 3"),
        changed("rising order", "# field", '"1", "2"', '"2", "1"'),
        changed("The stop “x” is refused", "# field", '"1", "2"', '"1", "x"'),
        changed("gives 'twice' as a int", "# values", 'Value("Twice", str(2 * self.n))', "6"),
        changed("must be str", "# values", "str(2 * self.n)", "6"),
        changed("is a float. Give as_fraction(x)", "# values", "str(2 * self.n)", "'6', 6.0"),
    ],
)
def test_a_mistake_is_reported_once_at_its_line(tmp_path, source, marker, words):
    (problem,) = complaints(tmp_path, {"labs/twice.py": source})
    assert problem.file == str(tmp_path / "labs/twice.py")
    assert marker in problem.excerpt
    assert words in problem.message


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"_k.py": "\nK = 1 / 0", "twice.py": lab("import _k")}, {("_k.py", 2, "ZeroDivisionError")}),
        ({"_k.py": "\nimport scipy", "twice.py": lab("import _k")}, {("_k.py", 2, "no “scipy”")}),
        (
            {"_k.py": "f = lambda: {}[0]", "twice.py": lab("import _k", view="_k.f()")},
            {("_k.py", 1, "KeyError")},
        ),
        (
            {"helpers.py": "K = 1", "twice.py": lab("import helpers")},
            {("helpers.py", 1, "start its name with _"), ("twice.py", 6, "name it _helpers.py")},
        ),
        ({"twice.py": lab("# é").encode("latin-1")}, {("twice.py", 6, "not UTF-8")}),
        ({"twice copy.py": lab()}, {("twice copy.py", 1, "Rename")}),
        ({"a-b.py": lab(), "a_b.py": lab()}, {("a_b.py", 1, "from a-b.py")}),
        ({"__init__.py": "K = 1"}, {("__init__.py", 1, "never run")}),
    ],
)
def test_a_mistake_among_the_files(tmp_path, files, expected):
    found = complaints(
        tmp_path, {f"labs/{name}": text for name, text in ({"twice.py": lab()} | files).items()}
    )
    for problem, (name, line, words) in zip(found, sorted(expected), strict=True):
        assert (problem.file, problem.line) == (str(tmp_path / "labs" / name), line)
        assert words in problem.message


def test_a_broken_lab_does_not_hide_a_pages_own_mistakes(tmp_path):
    found = complaints(tmp_path, {"labs/twice.py": "(", "index.md": f"{PAGE}\n[a](gone.md)"})
    assert [problem.file for problem in found] == [str(tmp_path / x) for x in ("index.md", "labs/twice.py")]


@pytest.mark.parametrize("command", ["check", "build"])
def test_the_commands_report_a_mistake_at_a_stop(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(
        write(tmp_path, {"content/index.md": PAGE, "content/labs/twice.py": lab(view="1 / (self.n - 2)")})
    )
    assert main([command]) == 1
    assert (
        "twice.py:20: ZeroDivisionError: division by zero. It happens at ?t.n=2\n" in capsys.readouterr().err
    )
    assert not (tmp_path / "dist").exists()


def test_a_build_asks_the_browsers_python_too(tmp_path, capsys):
    files = {
        "index.md": PAGE + ":::{lab} wide\n:id: w\n:::",
        "labs/twice.py": lab(view="len(range(2**40))"),
        "labs/wide.py": lab("import sys", summary="str(sys.maxsize)"),
    }
    assert main(["build", "--content", str(write(tmp_path / "c", files)), "--out", str(tmp_path / "d")]) == 1
    said = capsys.readouterr().err
    assert "twice.py:20: In the browser's Python, OverflowError" in said
    assert f"wide.py:9: This lab gives “{sys.maxsize}” here, but “2147483647” in the browser's" in said


def test_a_site_ships_only_the_modules_that_it_imports(tmp_path):
    published = LazyPublication(content(tmp_path, {"labs/twice.py": lab()}), assets.collect())
    own = lzma.decompress(importable(published.assets)[-1])
    assert sorted(marshal.loads(own)) == ["bayes_core/site/__init__.py", "messages.mo"]
    assert str(tmp_path).encode() not in own


@pytest.fixture
def preview(tmp_path):
    preview = Preview(write(tmp_path, {"index.md": PAGE + ALARM, "labs/twice.py": lab()}), assets.collect())
    preview.refresh()
    return preview


def served(preview):
    """The path of the lab's first moves, and the values in them."""
    page = preview.get("index.html")[2].decode()
    path = next(path for path in preview.draft.deferred if path in page)
    return path, {
        reply["live"]["twice"] for reply in json.loads(gzip.decompress(preview.get(path)[2]))["replies"]
    }


def test_the_preview_follows_every_change_without_node(preview, tmp_path, monkeypatch):
    def save(files):
        write(tmp_path, files)
        preview.refresh()
        return preview.status["error"]

    monkeypatch.setattr(npm, "run", None)
    (path, values), core = served(preview), importable(preview.draft.assets)[-1]
    assert values == {"2", "4", "6", "14"}
    assert "twice.py:6: The folder labs has no helper" in save(
        {"labs/twice.py": lab("import _k", value="_k.K")}
    )
    assert served(preview) == (path, values)
    for k in "89":
        assert not save({"labs/_k.py": f"K = {k}  # {tmp_path}"})
        assert served(preview)[1] == {k}
    assert served(preview)[0] != path
    assert importable(preview.draft.assets)[-1] != core
    assert "It happens at ?t.n=1" in save({"labs/twice.py": lab(view="1 / (self.n - 1)")})
    (tmp_path / "labs/twice.py").unlink()
    assert "no kind of lab “twice”" in save({})


def test_a_reload_waits_for_a_request_that_is_running_the_old_code(preview, tmp_path):
    old, spec = preview.draft.code, preview.draft.site.pages[0].labs[0].spec
    write(tmp_path, {"labs/twice.py": lab(value="10 * self.n")})
    reload = threading.Thread(target=preview.refresh)
    with old.running():
        reload.start()
        reload.join(0.2)
        assert answer({"lab": spec})["live"] == {"twice": "6"}
    reload.join()
    assert served(preview)[1] == {"10", "20", "30", "70"}
