import io
import re
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from bayes_site import assets, cache, npm
from bayes_site.assets import esbuild, fonts
from bayes_site.errors import SourceError
from tests.support.lessons import write


@pytest.fixture(scope="module")
def shipped():
    return assets.collect()


PUBLISHED = {"package": "assets/package.1.js", "dot.svg": "assets/dot.1.svg"}
SOURCES = {
    "js/main.js": """// gone
import { shared } from './parts/shared.js';
window.text = shared + `
// kept
`;
window.later = () => import("./parts/later.js");
window.worker = new URL('./trial-worker.js', import.meta.url);""",
    "js/parts/shared.js": "export const shared = window.name; export const unused = 'gone';",
    "js/parts/later.js": "import { shared } from './shared.js'; window.lazy = shared;",
    "js/trial-worker.js": "import 'package';",
    "js/early.js": "import { shared } from './parts/shared.js'; window.early = shared;",
    "css/2-last.css": """/* gone */
p::after { content: "/* kept */"; background: url("../static/dot.svg"), url("data:,") }
b { user-select: none; backdrop-filter: blur(1px); hyphens: auto; mask-size: 1px; text-size-adjust: 100% }
i { box-decoration-break: clone; print-color-adjust: exact }""",
    "css/1-first.css": "a { top: 0 }",
}


def bundled(folder, changes=None):
    return esbuild.bundle(write(folder, SOURCES | (changes or {})), "", PUBLISHED, npm.quiet)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return bundled(tmp_path_factory.mktemp("template"))


def text(bundles, entry):
    return bundles["files"][bundles["names"][entry]]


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
    names = {name for text in texts for name in re.findall(r'["(]\./([\w.-]+\.(?:js|woff2))', text)}
    assert {shipped.url("worker.js"), *shipped.fonts} <= {f"assets/{name}" for name in names}
    assert {f"assets/{name}" for name in names} <= shipped.files.keys()


def test_a_page_loads_few_scripts_and_none_that_can_wait(shipped):
    code = [shipped.files[path] for path in (shipped.url("main.js"), *shipped.preloads("main.js"))]
    assert len(code) <= 4
    for sign in (b"loadPyodide", b"insertLineBreak", b"OffscreenCanvas"):  # Python, the editor, figure files
        assert sign not in b"".join(code)
        assert any(sign in data for data in shipped.files.values())


def test_a_warm_cache_needs_no_node(shipped, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(cache, "_held", {})
    steps = []
    assert assets.collect(steps.append) == shipped
    assert steps == []


def test_comments_and_unused_code_go_and_strings_stay(small):
    assert "gone" not in "".join(small["files"].values())
    assert "// kept" in text(small, "main.js")
    assert '"/* kept */"' in text(small, "site.css")


def test_each_kind_of_reference_leads_to_a_hashed_name(small):
    (shared,) = small["imports"]["main.js"]
    (later,) = (name for name, code in small["files"].items() if "window.lazy" in code)
    for name in (shared, later, small["names"]["trial-worker.js"]):
        assert f'"./{name}"' in text(small, "main.js")
    assert small["imports"]["trial-worker.js"] == ["package.1.js"]
    assert "import" not in text(small, "early.js")
    assert "url(./dot.1.svg),url(data:,)" in text(small, "site.css")
    assert text(small, "site.css").startswith("a{top:0}p:")


def test_properties_that_ios_knows_by_another_name_get_it(small):
    assert set(re.findall("-webkit-([a-z-]+)", text(small, "site.css"))) == {
        *("user-select", "backdrop-filter", "hyphens", "text-size-adjust"),
        *("box-decoration-break", "print-color-adjust", "mask-size"),
    }


def test_a_change_renames_only_what_leads_to_it(small, tmp_path):
    changed = bundled(tmp_path, {"js/trial-worker.js": "self.changed = 1;", "css/1-first.css": ""})["names"]
    assert {entry for entry in changed if changed[entry] == small["names"][entry]} == {"early.js"}


def test_the_bytes_depend_on_no_folder_or_line_ending(small, tmp_path, monkeypatch):
    memo = cache.memo
    monkeypatch.setattr(
        cache, "memo", lambda kind, key, make: make() if kind == "bundles" else memo(kind, key, make)
    )
    for name, source in SOURCES.items():
        (write(tmp_path, {name: ""}) / name).write_bytes(source.replace("\n", "\r\n").encode())
    assert esbuild.bundle(tmp_path, "", PUBLISHED, npm.quiet) == small


def test_each_mistake_has_its_file_and_line(tmp_path):
    mistakes = {
        "js/parts/later.js": "\nlet = = 1;",
        "js/early.js": "\n\nimport './gone.js';",
        "js/other.js": "\nnew URL('./gone-worker.js', import.meta.url);",
        "css/1-first.css": "\na { background: url(nowhere.png) }",
        "css/2-last.css": "\n\n\na { color red }",
    }
    with pytest.raises(SourceError, match=r"nowhere\.png") as raised:
        bundled(tmp_path, mistakes)
    assert {(problem.file, problem.line, problem.excerpt) for problem in raised.value.problems} == {
        (str(tmp_path / name), source.count("\n") + 1, source.strip()) for name, source in mistakes.items()
    }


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


@pytest.mark.parametrize("name", ["source-serif-4-latin-400-italic", "source-sans-3-latin-600-normal"])
def test_a_power_of_ten_is_set_in_its_line_s_own_face(shipped, name):
    face = font(shipped, name)
    minus, *digits = (face["glyf"][face.getBestCmap()[ord(power)]] for power in "⁻²⁰¹³⁴⁵⁶⁷⁸⁹")
    assert [digit.yMax for digit in digits] == pytest.approx([digits[0].yMax] * 10, abs=25)
    assert digits[0].yMin < minus.yMin < minus.yMax < digits[0].yMax


def test_preloaded_fonts_leave_room_for_the_page(shipped):
    assert sum(len(shipped.files[path]) for path in shipped.fonts) < 66_000


def faces_in(found):
    """The path and the `unicode-range` of each rule that has a file, with its family, weight and style."""
    rules = re.findall(
        r"@font-face\{(.*?);font-display.*?/(.*?woff2)(.*?)\}",
        found.files[found.url("site.css")].decode().replace("@font-face", "\n@font-face"),
    )
    return [(face, f"assets/{file}", rest) for face, file, rest in rules]


def drawn_from(found, face, character):
    """The file that a browser takes a character from: the last in range that has it."""
    for _, path, rest in reversed([rule for rule in faces_in(found) if rule[0] == face]):
        ranges = [
            (int(a, 16), int(b or a, 16))
            for a, b in re.findall(r"U\+(\w+)(?:-(\w+))?", rest.replace("U+??", "U+0-FF"))
        ]
        in_range = not ranges or any(first <= ord(character) <= last for first, last in ranges)
        if in_range and ord(character) in TTFont(io.BytesIO(found.files[path])).getBestCmap():
            return path
    return None


def test_a_letter_that_the_basic_fonts_lack_is_in_the_same_face(shipped):
    maths, *texts = dict.fromkeys(face for face, _, _ in faces_in(shipped))
    assert len(texts) == 5
    for face in texts:
        assert {drawn_from(shipped, face, letter) for letter in "Az9%’×é"} <= set(shipped.fonts)
        for letter in "ñßØ¿{&⁶ł":
            assert "/source-s" in drawn_from(shipped, face, letter)
    assert {drawn_from(shipped, maths, sign) for sign in "P𝑃(∣∑≈⁶"} <= set(shipped.fonts)
    assert {drawn_from(shipped, maths, sign) for sign in "[𝜃√"} == {shipped.url(fonts.whole(fonts.MATHS))}


@pytest.mark.parametrize("language", ["es", "de-AT"])
def test_another_language_starts_with_all_its_letters_in_one_file(shipped, language):
    assert shipped.for_language("en-GB") is shipped
    other = shipped.for_language(language)
    _, *texts = dict.fromkeys(face for face, _, _ in faces_in(other))
    for face in texts:
        (path,) = {drawn_from(other, face, letter) for letter in "Tñß¿Ü„"}
        assert path in other.fonts
        assert [rule[1] for rule in faces_in(other)].count(path) == 1
    assert {path for _, path, _ in faces_in(other)} <= other.files.keys()


def test_formulas_that_pass_the_basic_font_start_with_a_larger_one(shipped):
    assert shipped.with_glyphs(set("<mi>P(x∣y)</mi>")) is shipped
    for signs in ("θ[", "θℵ"):
        larger = shipped.with_glyphs(set(signs))
        held = TTFont(io.BytesIO(larger.files[larger.fonts[-1]])).getBestCmap()
        assert {ord(sign) for sign in f"{signs}𝜃"} <= held.keys()
        assert {path for _, path, _ in faces_in(larger)} <= larger.files.keys()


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
