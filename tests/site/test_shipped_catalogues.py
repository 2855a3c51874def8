"""The catalogues that are shipped are complete, and a German site with stories of its own is grammatical."""

import io
from fractions import Fraction

import pytest
from babel.messages.pofile import read_po

from bayes_core import messages
from bayes_core.labs import KINDS
from bayes_core.parsing.typed import typed
from bayes_core.practice.marking import mark
from bayes_site.messages import extract
from bayes_site.reading import cldr, forms
from bayes_site.reading.catalogue import SHIPPED, read_catalogue
from bayes_site.rendering.content import Reader
from tests.support.labs import make, text_of
from tests.support.sites import ROOT

GERMAN = ROOT / "tests/support/german"
each_catalogue = pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.po")), ids=lambda path: path.stem)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    messages.use(b"")


def keys(entries):
    return {(x.context or "", x.id[0] if x.pluralizable else x.id) for x in entries if x.id} - {*cldr.ENTRIES}


@each_catalogue
def test_every_message_is_translated(path, tmp_path):
    catalogue, problems = read_po(io.BytesIO(path.read_bytes())), []
    done = (x for x in catalogue if not x.fuzzy and all(x.string if x.pluralizable else [x.string]))
    assert keys(done) == keys(extract())
    assert read_catalogue(tmp_path, path.stem, problems)
    assert problems == []


@each_catalogue
def test_the_header_says_who_wrote_it(path):
    header = read_po(io.BytesIO(path.read_bytes())).header_comment
    assert "model" in header
    assert "native speaker" in header


def test_a_german_site_has_every_kind_and_lacks_no_form(caplog):
    forms._tell.cache_clear()  # Each warning is given only once.
    pages = Reader(GERMAN).read().site.pages
    labs = [lab for page in pages for lab in page.labs]
    assert caplog.messages == []
    assert {lab.kind for lab in labs} == set(KINDS)
    text = " ".join(text_of(" ".join(lab.html for lab in labs)).split())
    for sentence in (
        "Welcher Anteil der Alarme stammt von defekten Teilen?",
        "Welcher Anteil an den positiven Befunden stammt von kranken Frauen?",
        "Insgesamt 1.000 Frauen",
        "nach 1 Druckverlustwarnung, dass der Hochdruckschlauch reparaturbedürftig ist?",
        "stammt von Rindern („infiziert“)?",
        "Wie wahrscheinlich ist eine Kopflage beim nächsten Wurf?",
        "Einer der Koffer wird zufällig ausgewählt.",
    ):
        assert sentence in text


@pytest.mark.parametrize(
    ("alarms", "sentence"),
    [
        (("16", "49"), "65 Teile lösten Alarm aus; 16 davon waren defekt."),
        (("1", "0"), "1 Teil löste Alarm aus; 1 davon war defekt."),
    ],
)
def test_a_german_verb_agrees_with_its_count(tmp_path, alarms, sentence):
    messages.use(read_catalogue(tmp_path, "de", []))
    assert sentence in make("practice", faulty_alarm=alarms[0], healthy_alarm=alarms[1]).told.verdict()


@pytest.mark.parametrize(
    "text",
    [
        *["1 von 4", "1 aus 4", "1 durch 4", "0,1 geteilt durch 0,4", "250 pro Tausend", "ca. 25 Prozent"],
        *["Die Wahrscheinlichkeit beträgt etwa 25 %.", "1/4 bzw. 25 %", "250.000 von einer Million"],
    ],
)
def test_a_quarter_as_a_german_types_it(tmp_path, text):
    messages.use(read_catalogue(tmp_path, "de", []))
    assert mark(typed(text, with_noun=True), Fraction(1, 4), {}).verdict == "right"
