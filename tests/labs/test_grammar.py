"""Sentences in German, Spanish, Russian and Chinese take the forms that their catalogues ask for."""

import io

import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bayes_core import grammar, messages
from bayes_core.errors import InputError
from bayes_core.figures.text import toned
from bayes_core.labs.fields import Noun
from bayes_core.messages import _
from bayes_core.models.naive_bayes import words
from bayes_core.nouns import Word
from bayes_site.messages import extract
from bayes_site.reading import forms
from tests.labs import message_cases as cases
from tests.support.labs import ask, make, text_of
from tests.support.lessons import problems, read
from tests.support.sites import ROOT

QUESTION = "What share of {readings} come from {those}?"
TEST = "Zustand:Anteil:Positive;Krank:1%:90%;Gesund:99%:5%"
GENDERS = ("the genders of nouns, divided by spaces", "none")
COUNTED = ("a count of something", "{count} {noun}")
THOSE = ("as in: faulty parts", "{state} {items}")
GERMAN = {
    GENDERS: "m f n",
    "part, parts": "Teil, Teile; gender: n; dative: Teil, Teilen",
    "faulty": "defekt; phrase: defektes Teil, defekte Teile; phrase dative: defekten Teil, defekten Teilen",
    "alarm, alarms": "Alarm, Alarme; gender: m; dative: Alarm, Alarmen",
    "patient, patients": "Patient, Patienten; gender: m; dative: Patienten, Patienten",
    ("a state of patients", "ill"): "krank; phrase: Kranker, Kranke; phrase dative: Kranken, Kranken",
    ("what an item did", "set off the alarm"): "löste aus; many: lösten aus; clause: auslöste, auslösten",
    COUNTED: "{count} {noun:*}",
    THOSE: "{items:*} mit dem Merkmal „{state}“",
    QUESTION: "Welcher Anteil von {readings:dative} stammt von {those:dative}?",
    "{items} that {verb}": "{items:*}, die {verb:clause many}",
    "Of the {group}, what share were {healthy}?": "Wie viele von den {group:dative}, waren {healthy}?",
    "Of the {faulty_items}, {hits} {alarm_verb}. Of the {healthy_items}, {false} did.": (
        "Von den {faulty_items:dative}: {hits} {alarm_verb:hits}. Von den {healthy_items:dative}: {false}."
    ),
    "Of the {faulty_items}, {hits} {alarm_verb}. Of the {healthy_items}, {false} {alarm_verb}.": (
        "Von den {faulty_items:dative}: {hits} {alarm_verb:hits}. Von den {healthy_items:dative}: {false}."
    ),
    "What is the probability that this {item} was {faulty}?": "War {item:m=der|f=die|das} {item} {faulty}?",
    "Of {cohort}, {count} would test positive: {ill} rightly, and {well} by mistake.": (
        "{cohort:dative=Von ~|Gezählt werden ~; davon} wären {count} positiv: {ill} zu Recht, {well} nicht."
    ),
    "both readings": "{*:dative=beiden Messwerten|beide Messwerte}",
}
SPANISH = {
    GENDERS: "m f",
    "part, parts": "pieza, piezas; gender: f",
    "alarm, alarms": "alarma, alarmas; gender: f",
    "faulty": "defectuoso; many: defectuosos; f: defectuosa, defectuosas; "
    "phrase: pieza defectuosa, piezas defectuosas",
    THOSE: "{items:*} «{state:items}»",
    ("as in: 90 faulty", "{amount} {state}"): "{amount} {state:amount}",
    QUESTION: "¿Qué parte de {readings:f=las|los} {readings} viene de {those}?",
    "After {seen}, how likely is it that the {item} is {state}?": (
        "Tras {seen}, ¿es {state} {item:f=la|el} {item}?"
    ),
}
WOMEN = {
    "item": "Frau, Frauen; gender: f; dative: Frau, Frauen",
    "faulty": "krank; phrase: kranke Frau, kranke Frauen; phrase dative: kranken Frau, kranken Frauen",
    "alarm": "positiver Befund, positive Befunde; gender: m; dative: positiven Befund, positiven Befunden",
}


def catalogue(language, entries):
    made = Catalog(locale=language, fuzzy=False)
    for key, text in entries.items():
        context, original = key if isinstance(key, tuple) else (None, key)
        made.add(original, text, context=context)
    return made


def speak(language, entries):
    write_mo(file := io.BytesIO(), catalogue(language, entries))
    messages.use(file.getvalue())


def site(text):
    write_po(file := io.BytesIO(), catalogue("de", GERMAN))
    return {"site.toml": 'language = "de"', "locale/de.po": file.getvalue(), "a.md": f"# A\n\n{text}"}


def directive(name, options):
    return f":::{name}\n" + "".join(f":{key}: {text}\n" for key, text in options.items()) + ":::\n\n"


def shown(kind, **options):
    return text_of(ask(kind, options)["html"])


def only_lab(page):
    (lab,) = page.labs
    return lab


@pytest.fixture(autouse=True)
def english_afterwards():
    forms._tell.cache_clear()
    yield
    messages.use(b"")


def test_these_catalogues_hold_real_messages():
    known = {(x.context, x.id) if x.context else x.id for x in extract()}
    assert {*GERMAN, *SPANISH} <= known


def test_a_scenario_gives_whole_phrases(tmp_path, caplog):
    text = directive("{scenario} s", {"prior": "1%", "detection": "90%", "false-alarm": "9%"} | WOMEN)
    page = read(tmp_path, site(text + directive("{lab} sensor", {"id": "a", "scenario": "s"})))["a"]
    lab = only_lab(page)
    assert "Welcher Anteil von positiven Befunden stammt von kranken Frauen?" in text_of(lab.html)
    assert 'von <b class="tone-faulty">kranken Frauen</b>?' in lab.html
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("options", "those"),
    [
        ({}, "defekten Teilen"),
        ({"faulty": "rostig"}, "Teilen mit dem Merkmal „rostig“"),
        ({"item": "Rad, Räder; dative: Rad, Rädern"}, "Rädern mit dem Merkmal „defekt“"),
    ],
)
def test_without_a_whole_phrase_nothing_is_glued(options, those):
    speak("de", GERMAN)
    assert f"Welcher Anteil von Alarmen stammt von {those}?" in shown("sensor", **options)


def test_the_build_names_what_to_add(tmp_path, caplog):
    options = {"id": "a", "item": "Rad", "faulty": "rostig; phrase: rostiges Rad, rostige Räder"}
    read(tmp_path, site(directive("{lab} sensor", options)))
    assert [message.partition(" Write")[0] for message in caplog.messages] == [
        "item: “Rad” needs “gender:” (m or f or n), its plain form (singular, plural), "
        "“dative:” (singular, plural).",
        "faulty: “rostig; phrase: rostiges Rad, rostige Räder” needs “phrase dative:” (singular, plural).",
    ]


@pytest.mark.parametrize(
    ("listed", "word", "needs"),
    [
        ("", "vis, vis; gender: m", []),
        ("", "vis, vis", ["“gender:”"]),
        ("m f", "vis, vis; gender: n", ["“gender:” (m or f)"]),
    ],
)
def test_any_gender_will_do_until_the_catalogue_lists_them(listed, word, needs):
    speak("fr", {GENDERS: listed})
    assert list(forms.lacking(word, "pièce, pièces; gender: f", noun=True)) == needs


def test_a_translation_still_needs_its_placeholders(tmp_path):
    po = f'msgid "{QUESTION}"\nmsgstr "{{readings:dative}} {{thoose:dative}}"\n'
    (problem,) = problems(tmp_path, site("") | {"locale/de.po": po})
    assert "needs these placeholders" in problem.message


def test_articles_and_states_agree():
    speak("es", SPANISH)
    assert "¿Qué parte de las alarmas viene de piezas defectuosas?" in shown("sensor")
    assert "es defectuosa la pieza?" in shown("odds")
    assert "es defectuoso el tornillo?" in shown("odds", item="tornillo, tornillos; gender: m")
    assert "de tornillos «defectuosos»?" in shown("sensor", item="tornillo, tornillos; gender: m")
    assert "90 defectuosas and" in ask("sensor")["html"]
    assert "1 defectuosa and" in ask("sensor", {"cohort": "100", "detection": "100%"})["html"]


def test_practice_stories_have_forms():
    speak("de", GERMAN)
    assert "Von den defekten Teilen: 16 lösten aus." in shown("practice")
    assert ": 1 löste aus." in shown("practice", **{"faulty-alarm": "1"})
    assert "War das Teil defekt?" in shown("practice")
    assert "Von den Kranken:" in shown("practice", stories="clinic", seed="1")
    told = make("practice").told
    said = told.say("Of the {group}, what share were {healthy}?")
    assert said == "Wie viele von den Teilen, die auslösten, waren healthy?"


def test_a_sites_own_story_has_forms(tmp_path, caplog):
    story = {
        "opening": "{n} Frauen kamen.",
        "prior": "2%",
        "detection": "80%",
        "false-alarm": "10%",
    }
    story |= WOMEN | {"alarm": "positiv", "quiet": "negativ", "healthy": "gesund", "quiet-verb": "ging"}
    story["alarm-verb"] = "fiel auf; many: fielen auf; clause: auffiel, auffielen"
    lab = directive("{lab} practice", {"id": "a", "stories": "s", "seed": "s-1"})
    text = text_of(only_lab(read(tmp_path, site(directive("{scenario} s", story) + lab))["a"]).html)
    assert "Von den kranken Frauen:" in text
    assert "fielen auf." in text
    assert "War die Frau krank?" in text
    (message,) = caplog.messages
    assert message.startswith("quiet-verb: “ging” needs “many:”, “clause:” (singular, plural).")


def test_typed_names_are_never_inflected():
    speak("de", GERMAN)
    assert "Kinder; davon wären" in text_of(
        ask("calculator", {"form": "test"}, link={"item": "Kinder", "table": TEST})["html"]
    )
    assert Word.read("Kind") == ("Kind", "Kind")
    assert make("levels", counts="Wert:Krebs:Gesunde;hoch:6:1;tief:1:6").faulty == "Krebs"


def test_a_message_can_take_a_form_and_a_capital():
    speak("de", GERMAN | {"{a}": "{a:dative capital}"})
    assert _("{a}", a=_("both readings")) == "Beiden Messwerten"
    assert _("both readings") == "beide Messwerte"
    odd = toned(grammar.phrase("x; dative: a<b"), "1")
    assert _("{a}", a=odd) == '<b class="tone-1">A&lt;b</b>'


def test_more_than_two_plural_forms():
    speak("ru", {COUNTED: "{count} {noun:*}", "{a}": "из {a:genitive}"})
    part = Noun(None, "").parse(
        "деталь, детали, деталь, детали, деталей; genitive: детали, деталей, детали, деталей, деталей"
    )
    assert [part.counted(n) for n in (1, 2, 5, 21)] == ["1 деталь", "2 детали", "5 деталей", "21 деталь"]
    assert [_("{a}", a=part.counted(n)) for n in (21, 2)] == ["из 21 детали", "из 2 деталей"]


def test_words_spelt_alike_differ_by_their_forms():
    speak("de", GERMAN)
    field = Noun(None, "")
    assert field.parse("See, Seen; gender: m") != field.parse("See, Seen; gender: f")
    assert field.parse(field.dump(word := field.parse(WOMEN["alarm"]))) == word
    with pytest.raises(InputError):
        field.parse("See, Seen; dative:")


@pytest.mark.parametrize(("kind", "options"), cases.LABS)
def test_no_kind_shows_how_its_forms_are_written(kind, options):
    nouns = [
        x.id
        for x in extract()
        if not x.pluralizable and x.id.count(", ") == 1 and x.id.islower() and "{" not in x.id
    ]
    marked = {x: f"{x}; gender: n" for x in nouns if x.partition(",")[0][:3] == x.partition(", ")[2][:3]}
    marked |= {x: f"{x}; gender: n" for x in ("person, people", "healthy", "inspect", "ship", "sensor")}
    speak("de", marked | GERMAN)
    reply = ask(kind, options)
    assert not {"gender:", "dative", "phrase:", "many:"} & {*f"{reply['html']} {reply['summary']}".split()}


def test_unspaced_text_is_cut_by_the_table():
    assert words("今天免费领取iPhone，免费！", ["免费", "今天", "免"]) == [
        "今天",
        "免费",
        "领取",
        "iphone",
        "免费",
    ]


def strange_names(translated):
    """Those that a placeholder asks for, and that nothing gives: misspelt, most likely."""
    entries = [(x, text) for x in translated if x.id for text in (x.string if x.pluralizable else [x.string])]
    asked = [(x, slot) for x, text in entries for slot in grammar.slots(text) if not isinstance(slot, str)]
    given = [grammar.spelt(text) for _entry, text in entries]
    known = {"*", "capital", "percent", grammar.WHOLE, *grammar.NUMBERS}.union(
        *(y for x in given for y in (x.gender, *x.forms))
    )
    known |= {*translated.get(*GENDERS[::-1]).string.split()}
    known |= {
        name for _entry, slot in asked if slot.name == "*" for names, _text in slot.choices for name in names
    }
    return {
        name
        for entry, slot in asked
        for name in slot.asked.union(*(names for names, _text in slot.choices)) - known
        if f"{{{name}}}" not in str(entry.id)
    }


def test_catalogues_ask_only_for_forms_that_they_give():
    assert strange_names(catalogue("de", GERMAN | {"{a}": "{a:dativ}"})) == {"dativ"}
    template = extract()
    for path in (
        path for folder in ("site_template", "bayes_site") for path in (ROOT / folder).rglob("*.po")
    ):
        translated = read_po(io.BytesIO(path.read_bytes()))
        assert strange_names(translated) == set(), path
        for entry in (x for x in translated if x.id and grammar.slots(str(x.string))):
            places = template.get(entry.id, entry.context).locations
            assert all(name.endswith(".py") for name, _line in places), entry.id
