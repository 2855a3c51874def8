"""Numbers in other languages: what a page shows can be typed back, and links keep their one form."""

import json
import re
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from babel import localedata
from hypothesis import given, settings
from hypothesis import strategies as st

from bayes_core import messages
from bayes_core.errors import Ambiguous, InputError
from bayes_core.formatting import OneIn, count, fixed, number, one_in, percent, percentage, rate
from bayes_core.formatting.money import money
from bayes_core.kinds.calculator.sheets.fields import ChanceOrOdds, Ratio
from bayes_core.labs.fields import Amount, Count, Rate, Signed
from bayes_core.messages import listed
from bayes_core.parsing.typed import mended, typed
from bayes_core.practice.marking import mark
from bayes_site.reading import cldr
from tests.labs import message_cases as cases
from tests.support.labs import ask, make
from tests.support.languages import LANGUAGES, speak
from tests.support.learner import Learner
from tests.support.reader import Reader, View

RATE, COUNT, AMOUNT = Rate(None, ""), Count(None, ""), Amount(None, "")
RATIO, ODDS = Ratio(None, ""), ChanceOrOdds(None, "")

wholes = st.integers(0, 12).flatmap(lambda digits: st.integers(0, 10**digits))
decimals = st.builds(lambda whole, places: Fraction(whole, 10**places), wholes, st.integers(0, 6))
amounts = decimals | st.builds(Fraction, wholes, st.integers(1, 9999))
chances = amounts.map(lambda x: min(x, 1 / x) if x else x) | decimals.map(lambda x: x % 1)
each_language = pytest.mark.parametrize("language", LANGUAGES)
quickly = settings(max_examples=60, deadline=None)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    messages.use(b"")


def test_every_locale_writes_numbers_as_node_does():
    """Node has its own copy of CLDR. The two may differ in age, so the marks are left to Babel."""
    tags = sorted({x.replace("_", "-") for x in localedata.locale_identifiers() if x.count("_") < 2})
    script = """
        const tags = Intl.NumberFormat.supportedLocalesOf(JSON.parse(process.argv[1]));
        const shown = (tag) => [1234, 12345, 1234567890].map((n) => n.toLocaleString(tag));
        console.log(JSON.stringify(tags.map((tag) => [tag, shown(tag)])));
    """
    tags = [tag for tag in tags if re.fullmatch("[a-z]{2}(-[A-Z]{2})?|es-419", tag)]
    output = subprocess.run(["node", "-e", script, json.dumps(tags)], capture_output=True, check=True).stdout
    differing = []
    for tag, (short, _, long) in (found := json.loads(output)):
        entries = cldr.number_entries(tag)
        ours = entries.get(cldr.DIGITS, "0")[0], cldr.LEAST in entries, cldr.SIZE in entries
        if ours != (long[-1], len(short) == 4, len(long) == 14):
            differing.append(tag)
    assert len(found) > 400
    assert len(differing) < len(found) / 50, differing
    assert not {*differing} & {*LANGUAGES, "pt-PT", "es-419", "it"}


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("de", "1.000 1.234.567 15,38\xa0% −0,5"),
        ("es", "1000 1.234.567 15,38\xa0% −0,5"),
        ("es-MX", "1,000 1,234,567 15.38% −0.5"),
        ("fr", "1\u202f000 1\u202f234\u202f567 15,38\xa0% −0,5"),
        ("de-CH-1996", "1'000 1'234'567 15.38% −0.5"),
        ("hi", "1,000 12,34,567 15.38% −0.5"),
        ("tr", "1.000 1.234.567 %15,38 −0,5"),
        ("he", "1,000 1,234,567 15.38% \u200e−0.5"),
        ("ar-EG", "١٬٠٠٠ ١٬٢٣٤٬٥٦٧ ١٥٫٣٨٪\u061c \u061c−٠٫٥"),
        ("ar-EG-u-nu-latn", "1,000 1,234,567 15.38\u200e%\u200e \u200e−0.5"),
        ("tlh", "1,000 1,234,567 15.38% −0.5"),
    ],
)
def test_how_numbers_are_shown(language, shown):
    speak(language)
    assert " ".join([count(1000), count(1234567), percent(Fraction(2, 13)), number(Fraction(-1, 2))]) == shown


def test_a_list_comma_gives_way_to_decimal_ones():
    speak("fr")
    assert [listed(["0,5", "2"]), listed(["1", "2"])] == ["0,5; 2", "1, 2"]
    assert "Beta(0,5;\xa01)" in ask("rate", {"alpha": "0.5"})["html"].replace("&nbsp;", "\xa0")


@each_language
@quickly
@given(chances, wholes, amounts)
def test_a_boxs_own_text_means_its_value(language, chance, whole, amount):
    speak(language)
    pairs = [(RATE, chance), (RATE, OneIn(chance)), (ODDS, chance), (COUNT, whole)]
    for field, value in [*pairs, (AMOUNT, amount), (RATIO, amount), (Signed(None, ""), -amount)]:
        assert field.parse_box(field.dump_box(value)) == value


def readings(field, text):
    try:
        return [field.parse_box(text)]
    except Ambiguous as error:
        return [field.parse_box(each) for each in mended(error, text).values()]


@each_language
@quickly
@given(chances, wholes, amounts)
def test_a_result_means_in_a_box_what_it_does_in_english(language, chance, whole, amount):
    def meanings():
        shown = [(RATE, show(chance)) for show in (percent, rate, one_in)] + [(COUNT, count(whole))]
        shown += [(field, show(amount)) for field in (AMOUNT, RATIO) for show in (count, money, number)]
        return [readings(field, text.digits) for field, text in shown]

    speak("en")
    english = meanings()
    speak(language)
    for ours, theirs in zip(english, meanings(), strict=True):
        # Where English has no doubt about 1,000, a language that shows 1000 has none either.
        assert ours == theirs or (len(theirs) == 1 and theirs[0] in ours)


@each_language
@quickly
@given(chances, amounts)
def test_a_shown_answer_is_marked_as_in_english(language, chance, amount):
    def verdicts():
        shown = [(show(chance), chance, True) for show in (percent, rate, number, one_in)]
        shown += [(show(amount), amount, False) for show in (count, number)]
        shown += [(f"{count(chance.numerator)}/{count(chance.denominator)}", chance, True)]
        return [verdict(text.removeprefix(">"), truth, probability) for text, truth, probability in shown]

    def verdict(text, truth, probability):
        try:
            return mark(typed(text, with_noun=True), truth, {}, probability=probability).verdict
        except Ambiguous:
            return "asked"

    speak("en")
    english = verdicts()
    speak(language)
    assert verdicts() == english


def first_of_each_kind():
    return list(dict(reversed(cases.LABS)).items())


@pytest.mark.parametrize("language", ["de", "fr", "tr", "ar-EG"])
@pytest.mark.parametrize(
    ("kind", "options"),
    [*first_of_each_kind(), *(("calculator", {"form": x}) for x in ("counts", "ratios", "study", "events"))],
)
def test_every_box_and_slider_gives_the_link_that_it_does_in_english(language, kind, options):
    def links():
        view = View(ask(kind, options)["html"])
        events = [
            {"control": x, "text": box.text} for x, box in view.boxes.items() if re.search(r"\d", box.text)
        ]
        for name, stops in view.sliders.items():
            events += [{"control": name, "text": stops[at], "slid": True} for at in (1, -1)]
        positions = (ask(kind, options, event)["position"] for event in events)
        return [(re.sub("[^0-9.:;/%-]", "", str(each["link"])), *each["drafts"]) for each in positions]

    english = links()
    speak(language)
    assert links() == english


@pytest.mark.parametrize(
    ("language", "field", "text", "value"),
    [
        ("de", COUNT, "1.000", "1000"),
        ("es", COUNT, "1.000", "1000"),
        ("fr", COUNT, "10 000", "10000"),
        ("de", COUNT, "1,5 Millionen", "1500000"),
        ("de", COUNT, "1 Billion", "1e12"),
        ("es", COUNT, "2 mil millones", "2e9"),
        ("zh", COUNT, "１．５万", "15000"),
        ("de", COUNT, "C(12,2)", "66"),
        ("de", COUNT, "C(12; 2)", "66"),
        ("de", AMOUNT, "1.234,50 €", "1234.5"),
        ("de", AMOUNT, "1,234.50", "1234.5"),
        ("de", RATE, "15,385", "0.15385"),
        ("de", RATE, "2.5", "0.025"),
        ("de", RATE, "90/1.000", "0.09"),
        ("de", RATE, "1 von einer Million", "1e-6"),
        ("de", RATE, "1 in a million", "1e-6"),
        ("es", RATE, "3 de cada mil", "0.003"),
        ("es", RATE, "50 % de 10 por ciento", "0.05"),
        ("tr", RATE, "%100 − %2,5", "0.975"),
        ("tr", RATE, "yüzde 15", "0.15"),
        ("zh", RATE, "800分之1", "1/800"),
        ("zh", RATE, "百分之2。5", "0.025"),
        ("ar-EG", RATE, "2.5", "0.025"),
        ("fa", RATE, "۲٫۵٪", "0.025"),
        ("de-CH", RATIO, "1,665", "1.665"),
        ("de", RATIO, "1 zu 1.000", "0.001"),
        ("es", ODDS, "4 a 1 en contra", "0.2"),
    ],
)
def test_as_people_type(language, field, text, value):
    speak(language)
    assert field.parse_box(text) == Fraction(value)


@pytest.mark.parametrize(
    ("language", "box", "text", "offers"),
    [
        ("de", "cohort", "10,000", {"10.000": "10000", "10": "10"}),
        ("de", "cohort", "20.0000", {"200.000": "200000", "20.000": "20000", "20": "20"}),
        ("de", "loss", "1,665", {"1.665": "1665", "1,6650": "1.665"}),
        ("fr", "loss", "1.665", {"1\u202f665": "1665", "1,6650": "1.665"}),
        ("de", "prior", "15.385", {"15,385": "0.15385"}),
        ("de", "prior", "1/2,000", {"2.000": "0.0005", "2": "0.5"}),
        ("de", "detection", "0,85", {"85\xa0%": "0.85", "0,85\xa0%": "0.0085"}),
        ("es", "prior", "0,2 de 0,5", {"0,2 × 0,5": None, "(0,2)/(0,5)": "0.4"}),
        ("ar-EG", "loss", "١٫٦٦٥", {"١٬٦٦٥": "1665", "١٫٦٦٥٠": "1.665"}),
    ],
)
def test_two_meanings_are_asked_about(language, box, text, offers):
    speak(language)
    for label, value in offers.items():
        reader = Reader("decision" if box == "loss" else "sensor").enter(box, text)
        assert reader.marked == {box: text}
        if value:
            assert reader.tap(label).drafts == {}
            assert reader.lab.state[box] == Fraction(value)


def test_a_refusal_quotes_what_was_typed():
    speak("de")
    assert "“1,5 von x” is not a number" in Reader("sensor").enter("prior", "1,5 von x").text
    assert "1,665 could mean 1665 or 1,6650." in Reader("decision").enter("loss", "1,665").text


@each_language
def test_links_and_options_have_one_form(language):
    speak(language)
    lab = make("decision", loss="1,250", prior="1.125%").linked({"inspection": "2,500"})
    assert (lab.loss, lab.prior, lab.inspection) == (1250, Fraction("0.01125"), 2500)
    assert (lab.dump("link")["loss"], lab.dump("link")["prior"]) == ("1250", "0.01125")
    with pytest.raises(InputError, match=r"1\.250 could mean 1250"):
        lab.linked({"loss": "1.250"})


@each_language
def test_pasted_cells(language):
    speak(language)

    def pasted(*rows):
        cells = "\n".join("\t".join(row) for row in rows)
        reader = Reader("calculator", form="rates").send(action=f"paste table.0.0 {cells}")
        assert reader.drafts == {}
        return reader.lab

    counts = pasted(("A", count(1200), count(1080)), ("B", count(98800), count(4940)))
    assert [*map(list, counts.counts)] == [[1200, 1080], [98800, 4940]]
    shown = [percentage(fixed(Fraction(x), 3)) for x in ("12.125", "90.5", "87.875", "5.125")]
    rates = pasted(("A", *shown[:2]), ("B", *shown[2:]))
    assert rates.table.rows[1][1:] == (Fraction("0.87875"), Fraction("0.05125"))
    shown = [number(Fraction(x)) for x in ("0.125", "0.9", "0.875", "0.05")]
    assert pasted(("A", *shown[:2]), ("B", *shown[2:])).table.rows[1][1:] == (Fraction(7, 8), Fraction(1, 20))


ANSWERS = [
    ("de", "ungefähr 25 Prozent", "16/65"),
    ("de", "Die Antwort ist 16 von 65, ca. 24,6 %.", "16/65"),
    ("de", "25 % Frauen", "16/65"),
    ("de", "90/1.000 = 0,09", "0.09"),
    ("de", "Nicht definiert.", "undefined"),
    ("de", "1.000 Alarme", "1000"),
    ("es", "15,38 %", "2/13"),
    ("es", "Es un 15,4 por ciento de probabilidad", "2/13"),
    ("es", "2 de cada 13 o 15 %", "2/13"),
    ("es", "2 millones de personas", "2000000"),
    ("fr", "1 000/6 500", "2/13"),
    ("tr", "yaklaşık %15,4", "2/13"),
    ("zh", "答案是大约15.4％。", "2/13"),
    ("zh", "585个", "585"),
    ("ar-EG", "١٥٫٣٨٪", "2/13"),
]


def quiz(answer):
    form = "number" if answer.isdigit() else "probability"
    return Learner("quiz", cases.PROSE | {"answer": answer, "form": form})


@pytest.mark.parametrize(("language", "text", "answer"), ANSWERS)
def test_an_answer_in_words_is_right_in_every_language(language, text, answer):
    speak(language)
    learner = quiz(answer).type(given=text).press("check")
    for other in (language, "en", "de"):
        speak(other)
        (attempt,) = learner.record["attempts"]
        assert (attempt["given"], attempt["correct"]) == (text, True)
        assert make("quiz", **learner.options).from_record(learner.record).record() == learner.record


def test_an_english_answer_keeps_its_meaning_in_german():
    learner = quiz("0.09").type(given="90/1,000").press("check")
    assert "plain" not in learner.record["attempts"][0]
    speak("de")
    assert learner.record["attempts"][0]["correct"]


@pytest.mark.parametrize(
    ("language", "text"), [("de", "2 Siebtel"), ("es", "2 tercios"), ("zh", "2成"), ("fr", "2 dixième")]
)
def test_a_word_that_changes_the_number_is_never_dropped(language, text):
    speak(language)
    assert f"“{text}” is not a number" in quiz("2").answer(text)


def test_a_doubtful_answer_is_asked_about_in_the_language():
    speak("de")
    learner = quiz("1/200")
    assert learner.answer("0,62") == "Do you mean 62\xa0%, or 0,62\xa0%?"
    assert "90/1,000" not in learner.answer("90/1,000")
    assert 'data-action="settle given 90/1.000"' in learner.html


def test_a_practice_table_is_read_in_the_language():
    speak("de")
    lab = make("practice", faulty="2000", healthy="8000", faulty_alarm="1500", healthy_alarm="1000")
    lab = lab.edit("faulty-1", "1.500").edit("faulty-2", "500").step("check")
    assert lab.feedback.verdict == "partial"
    assert "2.000" in lab.view()
    speak("en")
    assert lab.attempts()[0]["feedback"].startswith("Good so far.")


@pytest.mark.parametrize(("kind", "options"), first_of_each_kind())
def test_no_number_is_left_in_english_marks(kind, options):
    speak("ar-EG")
    html = re.sub("<(textarea|pre|code).*?</\\1>", "", ask(kind, options)["html"], flags=re.DOTALL)
    spoken = re.findall('(?:aria-valuetext|aria-label|data-shown)="([^"]*)"', html)
    text = " ".join([re.sub("<[^>]*>|&#?\\w+;", " ", html), *spoken])
    assert re.findall(r".{0,20}[0-9][.,][0-9].{0,10}", text) == []


@pytest.mark.parametrize(("kind", "options"), first_of_each_kind())
def test_no_line_can_break_within_a_number(kind, options):
    speak("fr")
    reply = ask(kind, options)
    text = re.sub("<[^>]*>", "|", reply["html"] + reply["summary"])
    assert re.findall(r".{0,20}[0-9] (?:%|000)", text) == []


@pytest.mark.parametrize("language", ["de", "ar-EG"])
def test_moodles_keys_have_one_form(language):
    def keys():
        sheet = ElementTree.fromstring(make("worksheet", problems="8").for_moodle()["file"])
        answers = sheet.iterfind("question[@type='numerical']/answer")
        return [(each.findtext("text"), each.findtext("tolerance")) for each in answers], sheet

    english = keys()[0]
    speak(language)
    assert keys()[0] == english
    assert ("12,3 or 0,0456" if language == "de" else "12.3 or 0.0456") in "".join(keys()[1].itertext())
