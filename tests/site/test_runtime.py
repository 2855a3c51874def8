import io
import json
import zipfile

import pytest

from bayes_core.kinds import NAMES
from bayes_core.worker import respond
from bayes_site import cache, npm, runtime
from bayes_site.errors import BuildError
from bayes_site.runtime import division, library, packs
from tests.support.pyodide import evaluate
from tests.support.sites import PAGES, page_data
from tests.support.workload import wander

# Each line takes a path on which a standard module imports another late, or meets a stand-in.
LIBRARY_PATHS = r"""
import collections, enum, fractions, functools, html, json, re, typing

class Row(typing.NamedTuple):
    name: "str | None"

@typing.runtime_checkable
class Counted(typing.Protocol):
    def count(self): ...

def refusal(action):
    try:
        action()
    except Exception as error:
        return type(error).__name__

result = [
    repr(Row("a")._replace(name="b")),
    isinstance(Row("a"), Counted),
    repr(enum.Enum("Reading", "alarm quiet").quiet),
    repr(fractions.Fraction(7**30_000 // 7**15_000, 7**15_001)),
    collections.Counter("abb").most_common(1)[0][0],
    functools.singledispatch(str)(1),
    html.escape("<é'>"),
    re.sub(r"\N{NO-BREAK SPACE}", " ", "a\xa0b"),
    "é".encode("utf-8").decode("latin-1").encode("ascii", "replace").decode(),
    refusal(lambda: json.loads("{")),
    refusal(lambda: fractions.Fraction("1/0")),
    refusal(lambda: Row("a").nmae),
]
"""


# The same for what only a site's own labs import.
OPTIONAL_PATHS = {
    "array": "array.array('d', [1]).tolist()",
    "calendar": "calendar.month(2024, 2), calendar.day_name[0]",
    "cmath": "cmath.sqrt(-4)",
    "colorsys": "colorsys.hsv_to_rgb(0, 1, 1)",
    "copy": "copy.deepcopy({1: [{2}]})",
    "csv": "list(csv.DictReader(['a;b', '1;2'], dialect=csv.Sniffer().sniff('a;b')))",
    "dataclasses": "dataclasses.asdict(dataclasses.replace(dataclasses.make_dataclass("
    "'P', [('x', int)], frozen=True, slots=True, order=True, namespace={'f': lambda self: 0})(1), x=2))",
    "datetime": "datetime.datetime.strptime('3 May 2024', '%d %B %Y').strftime('%a %j')",
    "decimal": "f'{decimal.Decimal(2).sqrt():,.5f}', decimal.Decimal('1.5').as_tuple()",
    "graphlib": "list(graphlib.TopologicalSorter({1: [2]}).static_order())",
    "heapq": "heapq.nsmallest(2, [3, 1, 2])",
    "io": "io.StringIO('a').read()",
    "numbers": "isinstance(1, numbers.Real)",
    "random": "random.Random('a').sample(range(99), 3), round(random.Random(1).betavariate(2, 3), 9)",
    "statistics": "round(statistics.NormalDist().inv_cdf(0.9), 9), statistics.stdev([1, 3, 5]), "
    "statistics.quantiles([1, 2, 3]), len(statistics.NormalDist().samples(2, seed=1))",
    "string": "string.Template('$a').substitute(a=1), string.Formatter().format('{}', 1)",
    "textwrap": "textwrap.shorten('a b c d e f g h', 9)",
}


def members(pack):
    return zipfile.ZipFile(io.BytesIO(pack)).namelist()


def test_every_module_of_the_core_and_all_that_it_may_import_load():
    paths = [path.removesuffix(".py").removesuffix("/__init__") for path in cache.core_sources()]
    names = [*library.MODULES, *(path.replace("/", ".") for path in paths)]
    code = "import importlib\nresult = [importlib.import_module(name).__name__ for name in given]"
    assert evaluate(code, names) == names


def test_the_trimmed_library_behaves_as_the_whole_one():
    scope = {"__name__": "__main__"}
    exec(LIBRARY_PATHS, scope)
    assert evaluate(f"__name__ = '__main__'\n{LIBRARY_PATHS}") == scope["result"]


def test_the_optional_modules_behave_as_they_do_here():
    assert OPTIONAL_PATHS.keys() == library.OPTIONAL.keys()
    code = "result = [repr(eval(path, {name: __import__(name)})) for name, path in given.items()]"
    exec(code, scope := {"given": OPTIONAL_PATHS})
    extras = packs.site((), {}, b"", library.needed_by(library.OPTIONAL))
    assert evaluate(code, OPTIONAL_PATHS, [extras]) == scope["result"]


def test_the_labs_get_only_bytecode_and_the_editor_gets_everything():
    assert all(name.endswith(".pyc") for name in [*members(runtime.stdlib()), *runtime.core()])
    assert "statistics.pyc" not in members(runtime.stdlib())
    assert {"statistics.py", "asyncio/base_events.pyc"} <= set(members(runtime.full_stdlib()))


def test_the_core_is_no_part_of_the_runtime():
    assert not [name for name in members(runtime.stdlib()) if name.startswith("bayes_core")]
    assert sorted(runtime.core()) == sorted(f"{path}c" for path in cache.core_sources())


def test_the_pruned_engine_runs_the_whole_standard_library():
    script = """
import asyncio, ctypes, decimal, hashlib, json, lzma, random, sqlite3, statistics, time, unittest
from js import JSON
results = [
    sqlite3.connect(":memory:").execute("select 6 * 7").fetchone()[0],
    str(statistics.mean([decimal.Decimal("0.1"), decimal.Decimal("0.2")])),
    lzma.decompress(lzma.compress(b"abc")).decode(),
    JSON.parse('{"a": [1]}').to_py(),
    time.strftime("%Y", time.gmtime(0)),
]
with open("/io/out", "w") as file:
    json.dump(results, file)
"""
    output = runtime.run(script, {"python_stdlib.zip": runtime.full_stdlib()})
    assert json.loads(output) == [42, "0.15", "abc", {"a": [1]}, "1970"]


def test_the_glue_lacks_the_trampoline_that_hangs_ios():
    assert b"trampoline_call" in npm.read("pyodide/pyodide.asm.mjs")
    assert b"trampoline_call" not in runtime.glue()


def test_compiling_again_gives_the_same_bytes(monkeypatch):
    core, kept = runtime.core(), runtime.memo
    remade = []

    def memo_but_for_the_core(name, make):
        if name == "glue" or name.startswith("stdlib"):
            return kept(name, make)
        remade.append(make())
        return remade[-1]

    monkeypatch.setattr(runtime, "memo", memo_but_for_the_core)
    assert runtime.core() == core
    assert len(remade) == 1


def test_each_kind_answers_from_its_own_pack_and_the_common_one(site):
    parts = division.divide(cache.core_sources())
    assert parts["core"] | parts["rest"] == cache.core_sources().keys()
    assert "bayes_core/work/report.py" not in parts["core"] | parts["kind-sensor"]
    code = """
import sys, _packs
whole, result = dict(_packs.FILES), []
for paths, requests in given:
    _packs.FILES.update({path: code * (path[:-1] in paths) for path, code in whole.items()})
    for name in [name for name in sys.modules if name.startswith("bayes_core")]:
        del sys.modules[name]
    from bayes_core.worker import respond
    result += map(respond, requests)
"""
    specs = [lab["spec"] for name in PAGES for lab in page_data(site, name)["labs"]]
    asked = {kind: [] for kind in NAMES}
    for spec in specs:
        asked[spec["kind"]] += (json.dumps(request) for request, _ in wander(spec, 3))
    given = [([*parts["core"], *parts[f"kind-{kind}"]], asked[kind]) for kind in NAMES]
    assert evaluate(code, given) == [respond(request) for kind in NAMES for request in asked[kind]]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("def late():\n    import statistics", "statistics"),
        ("import re\nfrom numpy import array", "numpy"),
        ("import re\nimport inspect", "inspect"),
    ],
)
def test_an_import_that_the_browser_lacks_stops_the_build(source, name):
    with pytest.raises(BuildError, match=rf"bayes_core/new\.py:2 imports {name},.*MODULES"):
        runtime.core({"bayes_core/new.py": source.encode()})


def test_an_exception_in_pyodide_shows_its_place():
    with pytest.raises(BuildError, match=r"(?s)line 2.*ZeroDivisionError"):
        runtime.run("\n1 / 0", {})


def test_the_lock_pins_every_package_and_names_no_registry():
    packages = json.loads((npm.VENDOR / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert all("integrity" in package and "resolved" not in package for package in packages.values())
