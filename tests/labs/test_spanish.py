"""The shipped Spanish agrees with any story's nouns, and reads answers as people type them."""

from fractions import Fraction

import pytest

from bayes_core import messages
from bayes_core.nouns import Word
from bayes_core.parsing.typed import typed
from bayes_core.practice.marking import mark
from bayes_site.reading.catalogue import read_catalogue
from tests.support.labs import ask, make, text_of
from tests.support.learner import Learner

WOMEN = {"item": "mujer, mujeres; gender: f", "faulty": "enferma; many: enfermas"}
PAYMENTS = {"item": "pago, pagos; gender: m", "alarm": "aviso, avisos; gender: m"}


@pytest.fixture(autouse=True)
def spanish(tmp_path):
    messages.use(read_catalogue(tmp_path, "es", []))
    yield
    messages.use(b"")


def plain(markup):
    return " ".join(text_of(markup).split())


@pytest.mark.parametrize(
    ("kind", "options", "sentence"),
    [
        ("sensor", {}, "¿Qué parte de las alarmas viene de piezas defectuosas?"),
        ("sensor", PAYMENTS, "¿Qué parte de los avisos viene de pagos defectuosos?"),
        ("odds", WOMEN, "Tras 1 alarma, ¿qué probabilidad hay de que sea una mujer enferma?"),
        ("odds", {}, "Tras 1 alarma, las odds pasan de 1 : 99 a 1 : 5,5"),
        ("practice", {}, "De las piezas defectuosas, 16 activaron la alarma."),
        ("practice", {}, "Las que activaron la alarma"),
        ("practice", {"faulty-alarm": "1"}, "De las piezas defectuosas, 1 activó la alarma."),
        ("practice", {"seed": "1"}, "De los pacientes enfermos, el 75 % dieron positivo."),
        ("practice", {"seed": "1"}, "Los que dieron positivo"),
    ],
)
def test_words_agree(kind, options, sentence):
    reply = ask(kind, options)
    assert sentence in plain(reply["html"] + reply["summary"])


def test_an_answer_typed_as_it_is_shown_is_not_read_back():
    assert "Tu respuesta: 12 %." in plain(
        Learner("practice", {}).type(given="12 %").press("check").reply["html"]
    )


def test_an_adjective_joins_its_noun_and_a_name_is_quoted():
    assert make("sensor", **WOMEN).story.those("faulty") == "mujeres enfermas"
    assert Word.read("correo, correos; gender: m").that_are("legítimo") == "correos «legítimo»"


@pytest.mark.parametrize(
    "text",
    [
        *["0,25", "25 %", "el 25 %", "25 por ciento", "1 de 4", "1 de cada 4", "1 entre 4", "1 sobre 4"],
        *["La probabilidad es del 25 %.", "aprox. 25 %", "1/4, o sea 25 %", "250 de cada mil"],
        *[
            "2.500 de 10.000",
            "250.000 de cada millón",
            "16 de 64 piezas",
            "250.000 en un millón",
            "25 % de probabilidad",
        ],
    ],
)
def test_a_quarter_as_it_is_typed(text):
    assert mark(typed(text, with_noun=True), Fraction(1, 4), {}).verdict == "right"


@pytest.mark.parametrize("text", ["indefinido", "Indefinida", "no está definido", "es indeterminado"])
def test_undefined_as_it_is_typed(text):
    assert mark(typed(text, with_noun=True), None, {}).verdict == "right"
