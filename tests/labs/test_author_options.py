"""A lab's question, a slider's range, and “1 in N”."""

from fractions import Fraction as F
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core.errors import InputError
from bayes_core.formatting import one_in
from bayes_core.labs.fields import Signed
from bayes_core.labs.sliders import stops
from bayes_core.markup.tree import elements, plain
from bayes_core.parsing import parse_probability
from tests.support.labs import make
from tests.support.reader import Reader

TRACE = {"prior": "1 in 5,000,000", "detection": "100%", "false_alarm": "1 in 1,000,000"}
ASKED = "Did <b>they</b> do it?"


def rates(reader, slider="prior"):
    return [parse_probability(stop, percent_box=True) for stop in reader.view.sliders[slider]]


def question(reader):
    return plain(next(elements(reader.reply["html"], "question")).children[0])


@pytest.mark.parametrize(
    "kind",
    [
        "sensor",
        "odds",
        "batch",
        "estimate",
        "classifier",
        "decision",
        "partition",
        "derivation",
        "calculator",
    ],
)
def test_an_author_sets_the_question(kind):
    reader = Reader(kind, question=ASKED)
    assert question(reader) == ASKED
    assert "<b>they" not in reader.reply["html"]
    slider, stops = next(iter(reader.view.sliders.items()))
    assert question(reader.slide(slider, stops[3]).send(action="hide")) == ASKED


@pytest.mark.parametrize(
    ("kind", "control", "text"),
    [("sensor", "reading", "quiet"), ("partition", "ask", "Brant"), ("decision", "view", "worth")],
)
def test_an_authors_question_never_stands_over_the_answer_to_another(kind, control, text):
    reader = Reader(kind, question=ASKED).enter(control, text)
    assert question(reader) == question(Reader(kind).enter(control, text))
    assert question(reader.press("reset")) == ASKED


def test_a_rare_prior_is_told_as_it_was_written_and_counted_in_whole_people():
    reader = Reader("sensor", **TRACE)
    shown = reader.lab.shown()
    assert reader.boxes["prior"] == shown["prior"] == "1 in 5,000,000"
    assert [shown[name] for name in ("cohort", "numerator", "others", "posterior")] == [
        "5,000,000",
        "1",
        "≈5.00",
        "16.67%",
    ]
    assert make("sensor", **TRACE, cohort="100").cohort == 100
    assert make("sensor", **TRACE, prior_form="percent").shown()["prior"] == "0.00002%"


@pytest.mark.parametrize("form", ["percent", "1 in N"])
def test_its_slider_moves_in_useful_steps_and_comes_back(form):
    reader = Reader("sensor", **TRACE, prior_form=form)
    stops, values = reader.view.sliders["prior"], rates(reader)
    assert len(stops) <= 40
    assert all(1 < later / earlier <= F(5, 2) for earlier, later in pairwise(values[1:]))
    home = values.index(F(1, 5_000_000))
    assert [reader.slide("prior", stops[home + step]).answer for step in (-1, 1, 0)] == [
        "9.09%",
        "33.33%",
        "16.67%",
    ]
    assert reader.position == {"link": {}, "work": {}, "drafts": {}}


def test_a_box_in_the_form_takes_any_other_form_too():
    reader = Reader("sensor", prior="0.125%", prior_form="1 in n")
    assert reader.view.boxes["prior"][::2] == ("1 in 800", "")
    for text, link, sign in (("1 in 40", "0.025", ""), ("5", "0.05", "%"), ("3/1000", "0.003", "")):
        assert reader.enter("prior", text).position["link"] == {"prior": link}
        assert reader.view.boxes["prior"][::2] == (text, sign)
    assert Reader("sensor", {"prior": "0.9"}, prior="1 in 800").boxes["prior"] == "90%"


def test_a_column_that_is_written_so_keeps_the_form():
    reader = Reader("partition", table="Who:Share:Match;Guilty:1 in 800:90%;Innocent:799/800:2%")
    assert (reader.boxes["table.0.1"], reader.boxes["table.1.2"]) == ("1 in 800", "2")


def test_a_table_can_have_them():
    table = "Who:Share:Match;Guilty:1/5000000:100%;Innocent:4999999/5000000:0.0001%"
    reader = Reader(
        "partition", table=table, shares_form="1 in N", likelihoods_form="1 in N", shares_range="0 to 1%"
    )
    assert (reader.boxes["table.0.1"], reader.boxes["table.1.2"]) == ("1 in 5,000,000", "1 in 1,000,000")
    assert reader.lab.shown()["prior.Guilty"] == "1 in 5,000,000"
    assert rates(reader, "share.0")[-1] == F(1, 100)
    assert F(4_999_999, 5_000_000) in rates(reader, "share.1")


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("0 to 10%", 0, F(1, 10)),
        ("1 to 10%", F(1, 100), F(1, 10)),
        ("0.5–2%", F(1, 200), F(1, 50)),
        ("1 in 10 to 1 in 1,000,000", F(1, 10**6), F(1, 10)),
    ],
)
def test_a_range_gives_the_ends_and_the_box_goes_past_them(text, low, high):
    reader = Reader("sensor", prior_range=text)
    values = rates(reader)
    assert (values[0], values[-1]) == (low, high)
    assert reader.enter("prior", "50").answer == "94.74%"


def test_ranges_of_counts_costs_and_specificity():
    assert Reader("batch", size="12", size_range="10 to 15").view.sliders["size"] == [
        "10",
        "11",
        "12",
        "13",
        "14",
        "15",
    ]
    assert Reader("decision", loss_range="0 to 1,000").view.sliders["loss"][:3] == ["0", "20", "40"]
    assert Reader("decision", loss="3,000,000").view.sliders["loss"][-3:] == ["2000000", "3000000", "5000000"]
    assert rates(Reader("sensor", terms="clinical", false_alarm_range="0 to 10%"), "specificity")[0] == F(
        9, 10
    )


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"prior_range": "5% to 10%"}, "lies outside this range"),
        ({"prior_range": "5%"}, "Give the two ends"),
        ({"prior_range": "1% to 1%"}, "must differ"),
        ({"prior_range": "0 to 20"}, "Did you mean 20%"),
        ({"prior_form": "odds"}, "not one of percent, 1 in N"),
    ],
)
def test_mistakes(options, why):
    with pytest.raises(InputError, match=why) as caught:
        make("sensor", **options)
    assert caught.value.field == next(iter(options)).replace("_", "-")


RATES = st.fractions(0, 1, max_denominator=10**12) | st.integers(1, 30).map(lambda n: F(1, 10**n))


@given(
    st.lists(RATES | RATES.map(lambda x: 1 - x), min_size=3, max_size=3, unique=True),
    st.booleans(),
    st.booleans(),
)
def test_every_stop_can_be_slid_to_and_the_authors_value_is_one(three, ranged, one_in_n):
    low, prior, high = sorted(three)
    options = {
        "prior": str(prior),
        "prior_range": f"{low} to {high}" * ranged,
        "prior_form": "1 in N" if one_in_n else "%",
    }
    if max(len(str(x)) for x in three) <= 40:
        values = rates(Reader("odds", controls="prior", **options))
        assert prior in values
        assert values == sorted(set(values))
        assert len(values) <= 60


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("1/800", "1 in 800"),
        ("3/1000", "3 in 1,000"),
        ("123/10000", "≈1 in 81.3"),
        ("0", "0%"),
        ("1e-20", "1 in 1×10²⁰"),
        ("0.987", "98.70%"),
    ],
)
def test_one_in(value, text):
    assert one_in(F(value)) == text


def test_a_signed_number():
    field = Signed("0", "", stops=("-1", "0", "1"))
    values = [field.parse(text) for text in ("−1.5", "- 1/3", "-1e-3", "2", "-1,500")]
    assert values == [F(-3, 2), F(-1, 3), F(-1, 1000), 2, -1500]
    assert [field.parse(field.dump(value)) for value in values] == values
    assert list(stops(field, F(1, 2), None).values()) == ["-1", "0", "0.5", "1"]
    assert list(stops(field, F(0), (-5, 5)).values())[:2] == ["-5", "-4.8"]
    with pytest.raises(InputError, match="negative"):
        field.parse("-5 + 2")


RARE = "Who:Share:Match;Source:1 in 50000:100%;Others:49999/50000:1 in 1000"


def test_a_calculators_prevalence_follows_its_table():
    assert Reader("calculator", table=RARE).boxes["prevalence"] == "1 in 50,000"


def test_a_calculator_of_three_rows_opens_on_rates():
    assert make("calculator", table="Way:Share:Late;A:50%:1%;B:25%:2%;C:25%:3%").form == "rates"


def test_a_column_too_thin_to_see_names_its_likelihood():
    assert "100% “Match” if Source" in Reader("partition", table=RARE).text
