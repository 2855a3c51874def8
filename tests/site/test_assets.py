import io
import re
import shutil
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from bayes_site import assets, cache
from bayes_site.assets import scripts
from bayes_site.errors import BuildError


@pytest.fixture(scope="module")
def shipped():
    return assets.collect()


@pytest.fixture
def template(tmp_path):
    return Path(shutil.copytree(assets.TEMPLATE, tmp_path / "template"))


def link(**sources):
    modules = {f"{name}.js": text for name, text in sources.items()}
    return scripts.link(modules, {"package": "assets/package.1.js"}, assets.hashed)


def beside(script):
    return script.path.replace("assets/", "./")


def font(shipped, name):
    return TTFont(io.BytesIO(shipped.files[shipped.url(f"{name}.woff2")]))


def test_names_are_hashed_and_suit_any_host(shipped):
    for path in shipped.files:
        assert re.fullmatch(r"assets/[a-z][\w-]*\.[0-9a-f]{10}\.\w+|licences/[\w-]+\.txt", path)
        assert Path(path).suffix not in {".zip", ".mjs", ".wasm", ".gz"}
    assert assets.hashed("_plot.png", b"1").startswith("assets/plot.")
    assert assets.hashed("plot.png", b"1") != assets.hashed("plot.png", b"2")


def test_every_reference_leads_to_a_shipped_file(shipped):
    texts = [data.decode() for path, data in shipped.files.items() if path.endswith((".js", ".css"))]
    names = {name for text in texts for name in re.findall(r'"(?:\./)?([\w.-]+\.(?:js|woff2))"', text)}
    assert shipped.url("worker.js").removeprefix("assets/") in names
    assert {f"assets/{name}" for name in names} <= shipped.files.keys()


def test_a_page_does_not_preload_pyodide(shipped):
    assert shipped.url("python.js") in shipped.preloads("main.js")
    assert not {shipped.url("worker.js"), *shipped.runtime["scripts"]} & set(shipped.preloads("main.js"))


def test_a_warm_cache_needs_no_node(shipped, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(cache, "_held", {})
    steps = []
    assert assets.collect(steps.append) == shipped
    assert steps == []


def test_a_change_of_style_renames_only_the_style_sheet(shipped, template):
    (template / "css/99-more.css").write_text(
        '/* gone */\np::after {\n  content: "/* kept */";\n  background: url("../static/favicon.svg");\n}'
    )
    changed = assets.collect(template=template)
    assert changed.files.keys() - shipped.files.keys() == {changed.url("site.css")}
    icon = shipped.url("favicon.svg").removeprefix("assets/")
    css = changed.files[changed.url("site.css")].decode()
    assert css.endswith(f'\np::after {{\ncontent: "/* kept */";\nbackground: url("{icon}");\n}}')
    assert "gone" not in css


def test_a_style_sheet_cannot_refer_to_a_missing_file(template):
    (template / "css/99-more.css").write_text("p { background: url(nowhere.png) }")
    with pytest.raises(BuildError, match=r"nowhere\.png"):
        assets.collect(template=template)


def test_each_kind_of_reference_is_rewritten():
    linked = link(
        main='import {\n  a,\n} from "./a.js";\nimport "package";\nexport * from "./a.js";\n'
        'import("./b.js");\nnew URL("./b.js", import.meta.url);\nnew URL("./", location.href);\n'
        'export const text = `from "./a.js"`;',
        a="",
        b="1;",
    )
    a, b = beside(linked["a.js"]), beside(linked["b.js"])
    assert linked["main.js"].data.decode() == (
        f'import {{\n  a,\n}} from "{a}";\nimport "./package.1.js";\nexport * from "{a}";\n'
        f'import("{b}");\nnew URL("{b}", import.meta.url);\nnew URL("./", location.href);\n'
        'export const text = `from "./a.js"`;'
    )
    assert linked["main.js"].imports == (linked["a.js"].path, "assets/package.1.js")


def test_comments_go_and_code_stays():
    source = (
        '// gone\n/**\n * @param {import("./types.js").T} x\n */\nf(/** @type {T} */ (x), "http://a/*b*/");\n'
    )
    assert link(main=source)["main.js"].data == b'f((x), "http://a/*b*/");\n'


def test_a_change_renames_all_that_leads_to_it_even_round_a_cycle():
    sources = {"main": 'import("./a.js");', "a": 'import "./b.js";', "b": 'import "./a.js";', "other": ""}
    before, after = link(**sources), link(**sources | {"b": 'import "./a.js"; 1;'})
    assert {name for name in before if before[name].path != after[name].path} == {"main.js", "a.js", "b.js"}


def test_a_worker_names_its_whole_graph():
    linked = link(worker='import "./a.js";', a='import "package";')
    assert b'import "./package.1.js";' in linked["worker.js"].data


def test_a_script_cannot_refer_to_a_missing_one():
    with pytest.raises(BuildError, match=r'main\.js refers to "\./gone\.js"'):
        link(main='import "./gone.js";')


def test_the_maths_font_can_lay_out_formulas(shipped):
    maths = font(shipped, "stix-two-math-latin-400-normal")
    glyphs = maths.getBestCmap()
    assert [character for character in "P𝑃𝑥ℎθ𝜃∣¬∑∏√≈×−→⁻⁴₁" if ord(character) not in glyphs] == []
    stretchy = maths["MATH"].table.MathVariants.VertGlyphCoverage.glyphs
    assert {glyphs[ord(character)] for character in "()[]{}|∑√"} <= set(stretchy)


@pytest.mark.parametrize("name", ["source-serif-4-latin-400-normal", "source-sans-3-latin-600-normal"])
def test_text_fonts_have_tabular_numerals_and_typographic_marks(shipped, name):
    face = font(shipped, name)
    glyphs = face.getBestCmap()
    assert [character for character in "×−÷‘’“”–…éñüœ" if ord(character) not in glyphs] == []
    assert len({face["hmtx"][glyphs[ord(digit)]][0] for digit in "0123456789"}) == 1


def test_preloaded_fonts_leave_room_for_the_page(shipped):
    assert sum(len(shipped.files[path]) for path in shipped.fonts) < 120_000


def test_no_subset_takes_a_reserved_name_and_each_carries_its_notice(shipped):
    faces = [TTFont(io.BytesIO(data)) for path, data in shipped.files.items() if path.endswith(".woff2")]
    names = [{record.nameID: str(record) for record in face["name"].names} for face in faces]
    assert {found[6] for found in names} == {
        "CountingSans-Regular",
        "CountingSansSemiBold-Regular",
        "CountingSerif-Regular",
        "CountingSerif-Italic",
        "CountingSerifSemiBold-Regular",
        "STIXTwoMath-Regular",
    }
    assert b'"Source S' not in shipped.files[shipped.url("site.css")]
    for found in names:
        assert re.search("Adobe.*Reserved Font Name|STIX Fonts Project", found.pop(0))
        assert "SIL Open Font License" in found[13]
        assert [text for text in found.values() if "Source" in text] == []


def test_properties_that_ios_knows_by_another_name_get_it(template):
    (template / "css/99-more.css").write_text(
        "p {\n  user-select: none;\n  --mask: 1;\n}\nb { backdrop-filter: blur(1px) }\n"
        ".mask:hover { top: 0; }"
    )
    found = assets.collect(template=template)
    css = found.files[found.url("site.css")].decode()
    assert "-webkit-text-size-adjust: 100%;" in css
    assert css.endswith(
        "p {\n-webkit-user-select: none;user-select: none;\n--mask: 1;\n}\n"
        "b {-webkit-backdrop-filter: blur(1px) ; backdrop-filter: blur(1px) }\n.mask:hover { top: 0; }"
    )
