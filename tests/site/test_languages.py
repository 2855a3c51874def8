"""Pages in their own language, and translations that take all but their words from the originals."""

import gzip
import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from bayes_core import messages
from bayes_site import assets
from bayes_site.cli import main
from bayes_site.errors import SourceError
from bayes_site.publishing.preview import Preview
from bayes_site.publishing.publication import LazyPublication
from bayes_site.reading import languages
from bayes_site.reading.translating.findings import fingerprint
from bayes_site.rendering.content import Reader
from tests.support.lessons import prose, write
from tests.support.sites import CONTENT, PAGES, ROOT
from tests.support.translated import CATALOGUE, LESSON, NOTE, SPANISH, TRANSLATED


@pytest.fixture(autouse=True)
def english_again():
    yield
    messages.use(b"")


def read(folder, **changes):
    return Reader(write(folder, TRANSLATED | changes)).read()


def labs(content, name="trip"):
    return {lab.id: lab.instance for lab in content.translations[0].by_name[name].labs}


def refusals(folder, files):
    with pytest.raises(SourceError) as caught:
        read(folder, **files)
    return [f"{x.file.removeprefix(str(folder))[1:]}: {x.message}" for x in caught.value.problems]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    publication = LazyPublication(read(tmp_path_factory.mktemp("translated")), assets.collect())
    return lambda path: publication.file(path).decode()


def data_of(html):
    return json.loads(re.search('id="page-data">(.*?)</script>', html, re.DOTALL)[1])


def test_a_translation_has_its_own_words_and_the_originals_numbers(tmp_path):
    content = read(tmp_path)
    page, found = content.translations[0].by_name["trip"], labs(content)
    assert found["journey"].table.column(0) == ["Bici", "Autobús"]
    assert found["journey"].ask == "Autobús"
    assert "Llega tarde." in found["journey"].view()
    assert found["quiz"].answer == Fraction(12, 19)
    assert found["pick"].right == "En autobús"
    assert "Complétalo" in found["code"].starter
    assert "Is one" in found["code"].checks
    assert [heading.id for heading in page.headings] == ["how-she-came", "turn"]
    assert 'href="?journey.ask=Bici#journey"' in prose(page)
    assert 'href="../../es/glossary/#term-prior"' in prose(page)


DIFFERENCES = [
    (":id: journey\n", ":id: journey\n:cohort: 50\n", "gives only words, and not “cohort”"),
    ("| 30% | 20% |", "| 30% | 25% |", "The original has “20%” here"),
    (":id: quiz\n", ":id: quiz\n:answer: 1/2\n", "not “answer”. The original has “journey.posterior”"),
    (":id: pick\n", ":id: pick\n:right: En bici\n", "The original's “right” is another one"),
    ("En bici | En autobús", "By bus | By bike", "Keep its order"),
    ("En bici | En autobús", "En bici | En autobús | A pie", "The original lists 2"),
    ("Cuenta.\n\n---\n\n", "", "has 3 parts"),
    ("x = ...", "x = 1", "Keep the original's code"),
    ("{pin}`journey.posterior > 50%`", "", "lacks the claim `journey.posterior > 50%`"),
    (SPANISH[SPANISH.index(":::{lab} python") :], "", "lacks the lab “code”"),
    ("## Mañana te toca {#turn}", "", "lacks the section “turn”"),
]


@pytest.mark.parametrize(("old", "new", "why"), DIFFERENCES, ids=[each[2] for each in DIFFERENCES])
def test_a_difference_is_refused_or_in_an_older_translation_named(tmp_path, old, new, why):
    changed = {"es/trip.md": SPANISH.replace(old, new).replace("llegó", "llegó {#how-she-came}")}
    (refusal,) = refusals(tmp_path, changed)
    assert refusal.startswith("es/trip.md")
    assert why in refusal

    content = read(tmp_path, **changed, **{"trip.md": f"{LESSON}\nMore.\n"})
    assert any(why in notice for notice in content.notices)
    found = labs(content)
    assert found["quiz"].answer == Fraction(12, 19)
    assert found["pick"].choices.index(found["pick"].right) == 1


def test_an_edit_of_the_original_reaches_its_translation_which_is_named_as_older(tmp_path):
    reader = Reader(write(tmp_path, TRANSLATED))
    first = reader.read()
    assert not [notice for notice in first.notices if "older" in notice]
    assert labs(reader.read()) == labs(first)  # Nothing is rendered again.

    write(tmp_path, {"trip.md": (edited := LESSON.replace("| 5% |", "| 1% |"))})
    content = reader.read()
    assert labs(content)["quiz"].answer == Fraction(60, 67)
    (notice,) = (notice for notice in content.notices if "older" in notice)
    assert "trip.md:2" in notice
    assert f"translated-from: {fingerprint(edited)}" in notice


def test_a_fingerprint_never_changes_and_ignores_spacing():
    assert fingerprint("a\r\n  b\n") == fingerprint("a b") == "c8687a08aa"


def test_a_pin_that_the_original_has_given_up_stops_the_build(tmp_path):
    edited = LESSON.replace("| 5% |", "| 50% |").replace("> 50%", "< 50%")
    (refusal,) = refusals(tmp_path, {"trip.md": edited})
    assert refusal.startswith("es/trip.md: The text relies on this being > 50%")


def test_words_that_change_a_result_are_refused(tmp_path):
    lab = ":::{lab} classifier\n:id: mail\n:message: %s\n\n| Word | a | b |\n|---|---|---|\n"
    lab += "| %s | 9 | 1 |\n| x | 1 | 9 |\n:::\n"
    files = {"mail.md": lab % ("free", "free"), "es/mail.md": lab % ("libre", "gratis")}
    (refusal,) = refusals(tmp_path, files)
    assert "results differ" in refusal
    assert (
        labs(read(tmp_path, **{"es/mail.md": lab % ("gratis", "gratis")}), "mail")["mail"].message == "gratis"
    )


def test_a_scenario_of_an_untranslated_page_takes_its_words_from_any_page(tmp_path):
    lab = ":::{lab} partition\n:id: test\n%s:::\n\n{value}`test.posterior.Ill`\n"
    files = {
        "story.md": ":::{scenario} clinic\n:faulty: ill\n:prior: 1/3\n:detection: 1\n:false-alarm: 0\n:::\n",
        "use.md": lab % ":scenario: clinic\n",
        "es/use.md": lab % "",
    }
    assert any("“clinic” still has the original's words" in x for x in read(tmp_path, **files).notices)
    content = read(
        tmp_path,
        **{"es/use.md": ":::{scenario} clinic\n:faulty: enferma; many: enfermas\n:::\n\n" + lab % ""},
    )
    assert labs(content, "use")["test"].table.rows[0][:2] == ("Enferma", Fraction(1, 3))


def test_a_story_keeps_its_rates_and_takes_its_sentences(tmp_path):
    words = ":opening: %s {n}.\n:item: bag\n:alarm: beep\n:quiet: none\n:alarm-verb: beeped\n"
    words += ":quiet-verb: slept\n:faulty: bad\n:healthy: good\n"
    rates = ":prior: 5% to 10%\n:detection: 80% or 90%\n:false-alarm: 10% to 20%\n"
    page = ":::{scenario} bags\n%s:::\n\n:::{lab} practice\n:id: drill\n%s:::\n"
    files = {
        "drill.md": page % (words % "We saw" + rates, ":stories: bags\n:seed: bags-1\n"),
        "es/drill.md": page % (words % "Vimos", ""),
    }
    content = read(tmp_path, **files)
    ours, theirs = labs(content, "drill")["drill"].told, content.site.by_name["drill"].labs[0].instance.told
    assert "Vimos" in ours.statement()
    assert ours.answer == theirs.answer


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"es/trips.md": "# Viajes\n"}, "Did you mean “trip”?"),
        ({"es.md": "# Es\n"}, "has the address that this translation needs"),
        ({"a.md": "---\nredirect-from: es/a\n---\n"}, "keeps “es/” for its translation"),
        ({"es/site.toml": 'nav = ["trip"]\n'}, "has no setting “nav”"),
        ({"es/site.toml": "[[parts]]\n[[parts]]\n"}, "Give each a [[parts]] here"),
        ({"es/later.md": "## Más\n\n:::{lab} odds\n:id: alarm\n:::\n"}, "this is a sensor lab"),
        ({"site.toml": 'translations = ["fr"]\n'}, "There is no folder fr"),
        ({"site.toml": 'translations = ["../es"]\n'}, "is not a language tag"),
    ],
)
def test_mistakes(tmp_path, files, why):
    (refusal,) = refusals(tmp_path, files)
    assert why in refusal


def test_what_earlier_sites_have_still_builds(tmp_path):
    content = read(tmp_path, **{"site.toml": "", "a.md": "---\nlanguage: python\n---\n"})
    assert content.translations == []
    assert content.site.by_name["a"].language == "en"
    assert any(notice.startswith("Left out es/*.md") for notice in content.notices)


def test_a_draft_on_either_side_is_no_translation(tmp_path):
    draft = "---\ndraft: true\n---\n"
    content = read(tmp_path, **{"es/later.md": draft, "new.md": draft, "es/new.md": "# Nuevo\n"})
    assert [page.name for page in content.translations[0].pages] == ["glossary", "index", "trip"]


def test_each_page_speaks_and_downloads_its_own_language(built):
    english, spanish, german = (built(f"{path}/index.html") for path in ("trip", "es/trip", "german"))
    assert '<html lang="es">' in spanish
    assert "Saltar al texto" in spanish
    assert NOTE in spanish
    assert '<html lang="de">' in german
    assert "Zum Text" in german
    assert '<html lang="ar" dir="rtl">' in built("arabic/index.html")
    assert len({json.dumps(data_of(html)["runtime"]) for html in (english, spanish, german)}) == 3
    assert data_of(spanish)["review"] == NOTE
    assert "de antes" in str(data_of(spanish)["terms"])
    for path in ("search.json", "labs.json"):
        assert "El viaje" in built(f"es/{path}")
        assert "The trip" not in built(f"es/{path}")
        assert "El viaje" not in built(path)
    assert not re.search("viaje|bici|saltar", english, re.IGNORECASE)


def test_a_page_and_its_translation_name_each_other(built):
    links = [("en", "trip/"), ("x-default", "trip/"), ("es", "es/trip/")]
    for path in ("trip", "es/trip"):
        html = built(f"{path}/index.html")
        assert (
            re.findall(r'"alternate" hreflang="(.*?)" href="https://example.org/course/(.*?)"', html) == links
        )
    assert 'rel="alternate"' not in built("later/index.html")
    assert "/es/trip/<" in built("sitemap.xml")
    assert "/es/later/" not in built("sitemap.xml")
    assert "No hay ninguna página" in built("404.html")


def test_every_way_to_an_untranslated_page_says_so(built):
    for path, count in (("es/trip/index.html", 3), ("es/index.html", 2)):
        links = re.findall(
            r'<a [^>]*href="[./]*later/.*?(?:</a>(?: <small.*?</small>)?)', built(path), re.DOTALL
        )
        assert len(links) == count
        assert all("(en inglés)" in link and 'hreflang="en"' in link for link in links)
    assert 'title="Esta página no está traducida">Español' in built("later/index.html")
    assert "<h1>Esta página no está traducida</h1>" in built("es/later/index.html")


def test_languages_are_named_and_turned_as_cldr_has_them():
    assert [languages.own_name(tag) for tag in ("es", "en-GB", "zh-Hant", "qqq")] == [
        "Español",
        "English",
        "中文",
        "qqq",
    ]
    assert languages.name_in("en-GB", "de") == "Englisch"
    assert [languages.direction(tag) for tag in ("he", "fa-IR", "az-Arab", "de", "qqq")] == ["rtl"] * 3 + [
        "ltr"
    ] * 2


def test_an_english_site_never_imports_babel(tmp_path):
    write(tmp_path / "content", {"index.md": "# Front\n", "site.toml": 'language = "en-GB"\n'})
    script = (
        "import sys; from bayes_site.cli import main; main(sys.argv[1:]); sys.exit('babel' in sys.modules)"
    )
    options = ["build", "--content", tmp_path / "content", "--out", tmp_path / "dist"]
    assert main(list(map(str, options))) == 0  # What is worked out once is then in the cache.
    assert subprocess.run([sys.executable, "-c", script, *options], cwd=ROOT, check=False).returncode == 0
    assert (tmp_path / "dist/index.html").exists()


def test_translate_copies_words_and_writes_over_nothing(tmp_path, capsys):
    write(tmp_path, TRANSLATED)
    assert main(["translate", "--content", str(tmp_path), "es", "trip"]) == 0
    assert (tmp_path / "es/trip.md").read_text(encoding="utf-8") == SPANISH
    assert main(["translate", "--content", str(tmp_path), "fr", "trip.md"]) == 0
    assert 'translations = ["es", "fr"]' in capsys.readouterr().out
    copy = (tmp_path / "fr/trip.md").read_text(encoding="utf-8")
    assert "## How she came {#how-she-came}" in copy
    assert ":choices:" in copy
    assert not re.search(":(right|answer|ask|scenario):|moved-from", copy)


def test_a_fresh_copy_of_each_page_of_the_course_is_a_whole_translation(tmp_path):
    files = {f"{name}.md": (CONTENT / f"{name}.md").read_bytes() for name in PAGES}
    write(tmp_path, files | {"site.toml": 'translations = ["en-CA"]\n'})
    assert main(["translate", "--content", str(tmp_path), "en-CA", *PAGES]) == 0
    content = Reader(tmp_path).read()
    assert content.notices == []
    assert len(content.translations[0].pages) == len(PAGES)


def test_the_preview_serves_a_translation_and_follows_its_edits(tmp_path):
    preview = Preview(write(tmp_path, TRANSLATED), assets.collect())
    preview.refresh()
    assert all(preview.is_page(f"es/{name}index.html") for name in ("", "trip/", "later/", "old-trip/"))
    moves = data_of(preview.get("es/trip/index.html")[2].decode())["labs"][0]["cache"]
    assert "Llega tarde." in gzip.decompress(preview.get(moves)[2]).decode()

    write(tmp_path, {"es/trip.md": SPANISH.replace("| Bici", "| Moto").replace("=Bici", "=Bike")})
    (tmp_path / "es/glossary.md").unlink()
    preview.refresh()
    html = preview.get("es/trip/index.html")[2].decode()
    assert "journey.ask=Moto" in html
    assert 'href="../../glossary/#term-prior" hreflang="en">previa</a> <small' in html
    assert data_of(html)["terms"] == {}


def test_a_sites_own_lab_runs_in_each_language(tmp_path):
    own = ROOT / "tests/support/handles/labs/square.py"
    lab = ":::{lab} square\n:id: own\n:title: %s\n:::\n"
    files = {
        "site.toml": 'translations = ["es"]\n',
        "locale/es.po": CATALOGUE,
        "labs/square.py": own.read_bytes(),
    }
    write(tmp_path / "content", files | {"index.md": lab % "Square", "es/index.md": lab % "Cuadrado"})
    assert main(["build", "--content", str(tmp_path / "content"), "--out", str(tmp_path / "dist")]) == 0
    assert "Cuadrado" in (tmp_path / "dist/es/index.html").read_text(encoding="utf-8")


def test_only_a_page_with_a_shipped_catalogue_says_that_a_model_wrote_it(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "TEMPLATE", write(tmp_path / "template", {"locale/es.po": ""}))
    publication = LazyPublication(read(tmp_path / "content"), assets.collect())
    pages = ("es/trip", "trip", "german")
    assert [b'class="unreviewed"' in publication.file(f"{x}/index.html") for x in pages] == [
        True,
        False,
        False,
    ]


def test_a_page_with_no_translation_can_be_listed_in_the_readers_words(tmp_path):
    titles = '[titles]\nLater = "Más <tarde>"\n"Since renamed" = "Otro"\n'
    content = read(tmp_path, **{"es/site.toml": TRANSLATED["es/site.toml"] + titles})
    publication = LazyPublication(content, assets.collect())
    html = publication.file("es/index.html").decode()
    assert 'hreflang="en">Más &lt;tarde&gt; <small class="elsewhere">(en inglés)' in html
    assert "<strong>Más &lt;tarde&gt;</strong>" in html
    assert "Más" not in publication.file("index.html").decode()
    assert sum("site.toml:8" in x and "“Since renamed”" in x for x in content.notices) == 1


@pytest.mark.parametrize("titles", ['titles = "x"', "titles.Later = 1", 'titles.Later = " "'])
def test_titles_that_are_not_words_are_refused(tmp_path, titles):
    (refusal,) = refusals(tmp_path, {"es/site.toml": f"{titles}\n{TRANSLATED['es/site.toml']}"})
    assert "Under [titles]" in refusal
