"""A site's `locale/LANGUAGE.po`: how it is read, and that it reaches the browser's Python."""

import json
import re
from fractions import Fraction

import pytest

from bayes_core import messages
from bayes_core.labs.protocol import respond
from bayes_core.messages import _, ngettext
from bayes_site import assets, runtime
from bayes_site.publishing.packs import importable
from bayes_site.publishing.preview import Preview
from bayes_site.publishing.publication import LazyPublication
from bayes_site.rendering.content import Reader
from tests.support import pseudo
from tests.support.lessons import ALARM, problems, read, write
from tests.support.pyodide import evaluate, respond_all
from tests.support.reader import Reader as Typist

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'
STALE = "The result is out of date."
PLURAL = 'msgid "{count} batch"\nmsgid_plural "{count} batches"\n'
THREE_FORMS = PLURAL + 'msgstr[0] "один"\nmsgstr[1] "{count} б"\nmsgstr[2] "{count} в"\n'
OWN_LAB = "from bayes_core.kinds.sensor import SensorLab\nclass Mine(SensorLab): ..."


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    messages.use(b"")


def site(po, language="ru", name="ru"):
    return {"site.toml": f'language = "{language}"', f"locale/{name}.po": po}


def entry(original, translation):
    return f'msgid "{original}"\nmsgstr "{translation}"\n\n'


def batches(*amounts):
    return [ngettext("{count} batch", "{count} batches", n, count=n) for n in amounts]


@pytest.mark.parametrize("labs", [{}, {"labs/sensor.py": OWN_LAB}], ids=["alone", "with a lab"])
def test_both_workers_speak_from_the_catalogue(tmp_path, labs):
    files = {"index.md": ALARM} | labs
    content = Reader(write(tmp_path, site(pseudo.catalogue()) | files)).read()
    shipped = importable(LazyPublication(content, assets.collect()).assets)
    spec = content.site.pages[0].labs[0].spec
    requests = [json.dumps({"lab": spec, "event": {"control": "prior", "text": x}}) for x in ("37", "?")]
    replies = respond_all(requests, shipped)
    with content.code.running():
        assert replies == [respond(request) for request in requests]
    assert pseudo.pseudo(STALE) in json.loads(replies[1])["summary"]

    code = "import bayes_core.runner\nfrom bayes_core.messages import _\nresult = _(given)"
    assert evaluate(code, STALE, shipped, runtime.full_stdlib()) == pseudo.pseudo(STALE)


def test_an_english_site_ships_the_common_packs(tmp_path):
    content = Reader(write(tmp_path, {"index.md": ALARM, "locale/ru.po": entry(STALE, "я")})).read()
    assert LazyPublication(content, assets.collect()).assets.runtime == assets.collect().runtime


@pytest.mark.parametrize(
    ("po", "line", "words"),
    [
        (HEADER + 'msgid "a"\nnonsense\n', 6, "cannot be read"),
        (HEADER + 'msgid "a"\n', 5, "missing msgstr"),
        (HEADER + 'msgid "a"\nmsgstr "b\n', 6, "cannot be read"),
        (HEADER + 'msgid "a"\nmsgstr b\n', 6, "cannot be read"),
        (HEADER + 'msgid "a"\nmsgstr "say "b""\n', 6, "cannot be read"),
        (HEADER + PLURAL + 'msgstr[x] "b"\n', 7, "cannot be read"),
        (HEADER + entry("{first}, {second}", "{first}"), 5, "placeholders: {first}, {second}"),
        (HEADER + entry("{first}", "{first} {frist}"), 5, "placeholders: {first}"),
        (HEADER + entry("a", "{0}"), 5, "placeholders: none"),
        (HEADER + THREE_FORMS.replace("один", "{n}"), 5, "placeholders: {count}"),
        (HEADER + PLURAL + 'msgstr[0] "a"\nmsgstr[1] "b"\n', 5, "each of its 3 forms"),
        (HEADER + PLURAL + 'msgstr[0] "a"\nmsgstr[1] ""\nmsgstr[2] "c"\n', 5, "each of its 3 forms"),
        (HEADER[:-1] + '"Plural-Forms: nplurals=2; plural=n ?? 1;\\n"\n', 4, "Plural-Forms"),
        (HEADER[:-1] + '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n', 4, "Plural-Forms"),
        (HEADER[:-1] + '"Plural-Forms: nplurals=2; plural=n;\\n"\n', 4, "Plural-Forms"),
        ((HEADER + entry("a", "я")).encode("cp1251"), 6, "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_a_mistake_is_reported_at_its_line(tmp_path, po, line, words):
    (problem,) = problems(tmp_path, site(po))
    assert (problem.file, problem.line) == (str(tmp_path / "locale/ru.po"), line)
    assert words in problem.message


@pytest.mark.parametrize("header", ["", HEADER, "#, fuzzy\n" + HEADER, HEADER.replace("UTF-8", "CHARSET")])
def test_without_plural_forms_the_sites_language_gives_them(tmp_path, header):
    read(tmp_path, site(header + THREE_FORMS))
    assert batches(1, 2, 5) == ["один", "2 б", "5 в"]


def test_the_catalogues_own_plural_forms_win(tmp_path):
    header = HEADER[:-1] + '"Plural-Forms: nplurals=3; plural=n%3;\\n"\n\n'
    read(tmp_path, site(header + THREE_FORMS))
    assert batches(3, 4, 5) == ["один", "4 б", "5 в"]


def test_fuzzy_empty_and_obsolete_entries_stay_english(tmp_path):
    po = HEADER + "#, fuzzy\n" + entry("a", "{я}") + entry("b", "") + entry("c", "ц")
    po += PLURAL + 'msgstr[0] ""\nmsgstr[1] ""\nmsgstr[2] ""\n\n#~ msgid "d"\n#~ msgstr "д"\n'
    read(tmp_path, site(po))
    assert [*map(_, "abcd"), *batches(1, 21)] == ["a", "b", "ц", "d", "1 batch", "21 batches"]


@pytest.mark.parametrize(("language", "name"), [("pt-BR", "pt-BR"), ("pt-BR", "pt_BR"), ("tlh-x-a", "tlh")])
def test_the_file_is_named_for_the_language(tmp_path, language, name):
    read(tmp_path, site("\ufeff" + entry("a", "ã").replace("\n", "\r\n"), language, name))
    assert _("a") == "ã"


def test_the_compiled_bytes_do_not_hold_the_time(tmp_path):
    content = Reader(write(tmp_path, site(entry("a", "б")) | {"index.md": ""})).read()
    assert set(re.findall(rb"Date: (\d+)", content.catalogue)) == {b"1970"}


def test_the_preview_follows_an_edit(tmp_path):
    preview, seen = Preview(write(tmp_path, {"index.md": ALARM}), assets.collect()), []
    for word in ("раз", "два"):
        write(tmp_path, site(entry(STALE, word)))
        preview.refresh()
        preview.get("index.html")
        seen += [*preview.draft.deferred, importable(preview.draft.assets)[-1]]
        assert _(STALE) == word
    assert len(set(seen)) == 4


GERMAN = HEADER + entry("{some} in {whole}", "unter {whole}: {some}")


def test_a_decimal_comma_is_not_taken_for_thousands(tmp_path):
    read(tmp_path, site(GERMAN, "de", "de"))
    reader = Typist("decision", loss="2500")
    assert reader.enter("loss", "1,665").marked == {"loss": "1,665"}
    assert reader.tap("1,6650").lab.loss == Fraction("1.665")
    assert reader.enter("loss", "2,500").tap("2.500").lab.loss == 2500
    assert reader.enter("loss", "1,66").lab.loss == Fraction("1.66")
    assert Typist("sensor").enter("prior", "1,665/200").marked == {"prior": "1,665/200"}


def test_one_in_can_be_typed_as_it_is_displayed(tmp_path):
    read(tmp_path, site(GERMAN, "de", "de"))
    reader = Typist("sensor", prior="1 in 8,000")
    assert reader.boxes["prior"] == "unter 8.000: 1"
    assert reader.enter("prior", "Unter 500: 3").lab.prior == Fraction(3, 500)
    for stop in reader.view.sliders["prior"]:
        assert reader.slide("prior", stop).drafts == {}


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("a.ratio-alarm == 1.665", True),
        ("a.ratio-alarm == 1,665", False),
        ("a.simplest-odds == 1.11 : 1", True),
    ],
)
def test_a_pin_means_the_same_in_every_language(tmp_path, claim, holds):
    lesson = ":::{lab} odds\n:id: a\n:prior: 40%\n:detection: 16.65%\n:false-alarm: 10%\n:::\n\n"
    files = {"index.md": f"{lesson}{{pin}}`{claim}`"}
    for name, language in (("en", {}), ("de", site(GERMAN, "de", "de"))):
        if holds:
            read(tmp_path / name, files | language)
        else:
            (problem,) = problems(tmp_path / name, files | language)
            assert "equal to 1,665, but it is 1.665" in problem.message
