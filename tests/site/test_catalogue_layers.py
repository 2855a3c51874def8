"""Shipped catalogues, a site's own over them, and the command that writes one."""

import pytest

from bayes_core import messages
from bayes_core.formatting import count, local
from bayes_core.messages import _, ngettext
from bayes_site import cache, translators
from bayes_site.cli import main
from bayes_site.reading import catalogue, po_files
from bayes_site.reading.catalogue import read_catalogue
from tests.support.lessons import write

POT = """\
#. A note.
msgid "Undo"
msgstr ""

msgid "Enter a number."
msgstr ""

msgctxt "decimal mark"
msgid "."
msgstr ""

msgid "{count} batch"
msgid_plural "{count} batches"
msgstr[0] ""
msgstr[1] ""
"""
LOTS = """msgid ""
msgstr "Plural-Forms: nplurals=2; plural=n != 1;\\n"

msgid "{count} batch"
msgid_plural "{count} batches"
msgstr[0] "un lote"
msgstr[1] "{count} lotes"

"""
POINT = 'msgctxt "decimal mark"\n'


def entry(original, translation):
    return f'msgid "{original}"\nmsgstr "{translation}"\n\n'


@pytest.fixture(autouse=True)
def product(tmp_path, monkeypatch):
    """A small stand-in for site_template."""
    spanish = (
        LOTS + entry("Undo", "Deshacer") + entry("a", "uno") + entry("b", "dos") + POINT + entry(".", ",")
    )
    folder = write(tmp_path / "product", {"messages.pot": POT, "locale/es.po": spanish})
    monkeypatch.setattr(translators, "TEMPLATE", folder)
    for module in (catalogue, translators):
        monkeypatch.setattr(module, "SHIPPED", folder / "locale")
    yield folder
    messages.use(b"")


@pytest.fixture
def site(tmp_path):
    return write(tmp_path / "site", {"index.md": "# Front\n"})


def speak(site, language, files=None):
    problems = []
    messages.use(read_catalogue(write(site, files or {}), language, problems))
    return problems


def run(site, *words):
    return main([*words, "--content", str(site)])


def test_each_message_comes_from_the_nearest_catalogue(site):
    files = {
        "locale/es.po": entry("a", "1") + entry("b", "2"),
        "locale/es_MX.po": entry("a", "mx") + entry("b", ""),
    }
    assert speak(site, "es-MX", files) == []
    assert [_("a"), _("b"), _("Undo"), _("c")] == ["mx", "2", "Deshacer", "c"]


def test_a_site_can_put_the_english_back(site):
    speak(site, "es", {"locale/es.po": entry("Undo", "Undo")})
    assert _("Undo") == "Undo"


def test_shipped_marks_never_overrule_a_region(site):
    speak(site, "es-MX")
    assert local("1,234.5") == "1,234.5"


def test_a_site_can_overrule_cldr(site):
    speak(
        site, "es", {"locale/es.po": POINT + entry(".", ".") + 'msgctxt "thousands mark"\n' + entry(",", " ")}
    )
    assert (local("12,345.5"), count(1000)) == ("12\xa0345.5", "1000")


@pytest.mark.parametrize(
    ("context", "text", "given", "words"),
    [
        ("decimal mark", ".", ".", "both the decimal mark and the thousands mark"),
        ("decimal mark", ".", "coma", "one mark"),
        ("digits", "0123456789", "012", "ten digits"),
        ("fewest digits that have a thousands mark", "4", "cuatro", "Give 4"),
        ("digits in each group before the last three", "3", "0", "Give 3"),
        ("typed words", "thousand=3|million=6|billion=9", "mil|millón", "power of ten"),
    ],
)
def test_conventions_that_cannot_work_are_refused(site, context, text, given, words):
    (problem,) = speak(site, "es", {"locale/es.po": f'msgctxt "{context}"\n' + entry(text, given)})
    assert problem.file == str(site / "locale/es.po")
    assert words in problem.message


def test_a_site_has_the_shipped_rule_for_plurals(site):
    own = 'msgid "x"\nmsgid_plural "xs"\nmsgstr[0] "una"\nmsgstr[1] "varias"\n'
    assert speak(site, "es", {"locale/es.po": own}) == []
    assert ngettext("x", "xs", 10**6) == "varias"


def test_plurals_keep_their_meaning_under_another_rule(site):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=n==0 ? 0 : n==1 ? 1 : 2;\\n"\n\n'
    own = 'msgid "x"\nmsgid_plural "xs"\nmsgstr[0] "nada"\nmsgstr[1] "una"\nmsgstr[2] "varias"\n'
    assert speak(site, "es", {"locale/es.po": header + own}) == []
    assert [ngettext("x", "xs", n) for n in range(3)] == ["nada", "una", "varias"]
    lots = [ngettext("{count} batch", "{count} batches", n, count=n) for n in range(3)]
    assert lots == ["0 lotes", "un lote", "2 lotes"]


@pytest.mark.parametrize("language", ["en", "en-GB", "en-US", "zh", "tlh", "xxx-QQ-12345678"])
def test_english_conventions_need_no_catalogue(site, language):
    assert read_catalogue(site, language, []) == b""


def test_a_second_build_parses_nothing(site, monkeypatch):
    compiled = [read_catalogue(site, language, []) for language in ("es", "de")]
    monkeypatch.setattr(cache, "_held", {})
    monkeypatch.setattr(po_files, "parsed", None)
    monkeypatch.setattr(catalogue, "_compiled", None)
    assert [read_catalogue(site, language, []) for language in ("es", "de")] == compiled


def test_the_build_says_what_is_missing(site, capsys):
    assert run(site, "check") == 0
    assert "English" not in capsys.readouterr().out
    assert run(write(site, {"site.toml": 'language = "es"'}), "check") == 0
    assert "no translation for es (1): “Enter a number.”" in capsys.readouterr().out
    assert run(site, "messages", "fr", "--missing") == 0
    assert capsys.readouterr().out == "Undo\nEnter a number.\n{count} batch\nLeft to translate: 3.\n"
    assert not (site / "locale").exists()


def test_a_new_catalogue_changes_nothing_and_shows_the_present_words(site):
    before = read_catalogue(site, "es", [])
    assert run(site, "messages", "es") == 0
    text = (site / "locale/es.po").read_text("utf-8")
    assert '#. A note.\n#. Now: Deshacer\nmsgid "Undo"\nmsgstr ""' in text
    assert read_catalogue(site, "es", []) == before


def test_a_new_catalogue_has_the_languages_plural_forms(site):
    run(site, "messages", "ru")
    assert 'msgstr[2] ""' in (site / "locale/ru.po").read_text("utf-8")
    assert speak(site, "ru") == []


def test_an_update_loses_no_work(site, product):
    header = '# Ours.\nmsgid ""\nmsgstr ""\n"X-Team: Vigo\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
    old = (
        "# Short.\n"
        + entry("Undo", "Annuler")
        + entry("Enter a number", "Un nombre")
        + entry("Gone", "Parti")
    )
    path = write(site, {"locale/fr.po": f"{header}\n{old}"}) / "locale/fr.po"
    run(site, "messages", "fr")
    text = path.read_text("utf-8")
    assert text.startswith(header)
    assert '# Short.\n#. A note.\nmsgid "Undo"\nmsgstr "Annuler"' in text
    assert '#, fuzzy\nmsgid "Enter a number."\nmsgstr "Un nombre"' in text
    assert '#~ msgid "Gone"\n#~ msgstr "Parti"' in text
    run(site, "messages", "fr")
    assert path.read_text("utf-8") == text

    write(product, {"messages.pot": POT + "\n" + entry("Gone", "")})
    run(site, "messages", "fr")
    speak(site, "fr")
    assert [_("Gone"), _("Enter a number.")] == ["Parti", "Enter a number."]


def test_a_file_that_cannot_be_read_is_left_alone(site, capsys):
    write(site, {"locale/fr.po": 'msgid "a"\nnonsense\n'})
    assert run(site, "messages", "fr") == 1
    assert "fr.po:2" in capsys.readouterr().err
    assert (site / "locale/fr.po").read_text("utf-8") == 'msgid "a"\nnonsense\n'


def test_a_sites_own_messages_are_listed(site):
    write(
        site,
        {"labs/a.py": '# Translators: A row.\nX = _("Streak")', "templates/page.html": '{{ _("Hello") }}'},
    )
    run(site, "messages", "fr")
    text = (site / "locale/fr.po").read_text("utf-8")
    assert '#. A row.\n#: labs/a.py\nmsgid "Streak"' in text
    assert 'msgid "Hello"' in text


def test_maintainers_update_a_shipped_catalogue_in_place(product):
    assert run(product, "messages", "es") == 0
    text = (product / "locale/es.po").read_text("utf-8")
    assert '#. A note.\nmsgid "Undo"\nmsgstr "Deshacer"' in text
    assert 'msgid "Enter a number."\nmsgstr ""' in text
