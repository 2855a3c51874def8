"""What a reader types is read as meant, or asked about, and it stays."""

from fractions import Fraction as F

import pytest

from tests.support.labs import ask, make
from tests.support.lessons import problems, read
from tests.support.reader import Reader

EXAMPLE = "Possibility:Prior:Positive;Disease:0.5%:98%;No disease:99.5%:5%"
JOURNEYS = "Way:Share:Late;Bike:60%:5%;Bus:30%:20%;Car:10%:10%"
PAPER = {"prevalence": "0.05", "table.0.2": "0.85", "specificity.0": "0.89"}


def calculator(**link):
    return Reader("calculator", link, table=EXAMPLE)


def journeys(*shares):
    return Reader(table=JOURNEYS).type({f"table.{row}.1": text for row, text in enumerate(shares)})


@pytest.mark.parametrize(
    ("kind", "control", "text", "readings", "value"),
    [
        ("sensor", "cohort", "10,0000", ["100,000", "10,000", "10"], 100_000),
        ("sensor", "cohort", "10,00", ["1,000", "10,000", "10"], 1000),
        ("sensor", "cohort", "10.0000", ["100,000", "10,000", "10"], 100_000),
        ("sensor", "cohort", "2,50", ["250", "2,500"], 250),
        ("sensor", "cohort", "1000,000", ["1,000,000", "1,000"], 10**6),
        ("sensor", "cohort", "1,000,0000", ["10,000,000"], 10**7),
        ("sensor", "prior", "1 in 10,0000", ["100,000", "10,000", "10"], F(1, 100_000)),
        ("decision", "loss", "£5,0000", ["50,000", "5,000", "5"], 50_000),
        ("decision", "loss", "1.125", ["1,125", "1.1250"], 1125),
        ("sensor", "detection", "0.85", ["85%", "0.85%"], F(85, 100)),
        ("sensor", "detection", "1", ["100%", "1%"], 1),
        ("sensor", "false-alarm", "1-0.95", ["5%", "0.05%"], F(5, 100)),
        ("sensor", "detection", "85% (17/20)", ["85%", "85% × (17/20)"], F(85, 100)),
        ("decision", "loss", "500 (400-600)", ["500"], 500),
        ("decision", "loss", "5×10−3", ["10^-3", "10 − 3"], F(5, 1000)),
        ("classifier", "prior", "0,3", ["30%", "0.3%"], F(3, 10)),
        ("partition", "table.0.2", "0.8", ["80%", "0.8%"], F(4, 5)),
    ],
)
def test_a_doubtful_number_has_no_answer_until_one_tap(kind, control, text, readings, value):
    reader = Reader(kind).type({control: text})
    assert (reader.marked, reader.position["link"]) == ({control: text}, {})
    assert [
        x for action, x in reader.view.buttons.items() if action.startswith(("enter", "read"))
    ] == readings
    assert reader.tap(readings[0]).drafts == {}
    assert reader.lab.locate(control)[1] == value


def test_a_lessons_rare_prior_is_in_per_cent_as_its_sign_says():
    assert Reader("sensor").type({"prior": "0.5"}).position["link"] == {"prior": "0.005"}


def test_a_sliders_stop_is_never_asked_about():
    assert Reader("sensor").slide("detection", "0.5").position == {
        "link": {"detection": "0.005"},
        "work": {},
        "drafts": {},
    }


def test_rates_as_a_paper_prints_them():
    reader = calculator().type(PAPER)
    assert reader.marked == PAPER
    assert "85%, or 0.85%?" in reader.text
    assert reader.press("read proportions").answer == "28.91%"
    assert [reader.view.boxes[name] for name in PAPER] == [(text, False, "") for text in PAPER.values()]


def test_proportions_reread_what_was_taken_as_per_cent_and_hold_for_what_follows():
    reader = calculator().type({"table.0.2": "90", "prevalence": "0.05"})
    assert reader.lab.prevalence == F(5, 10_000)
    reader.type({"table.0.2": "0.85"}).press("read proportions").type({"specificity.0": "0.89"})
    assert reader.answer == "28.91%"


def test_per_cent_holds_for_small_rates_but_not_for_a_sensitivity():
    reader = calculator().type({"prevalence": "0.05"}).tap("0.05%")
    assert reader.boxes["prevalence"] == "0.05%"
    assert reader.type({"prevalence": "0.2"}).lab.prevalence == F(2, 1000)
    assert reader.type({"table.0.2": "0.85"}).marked == {"table.0.2": "0.85"}


def test_after_both_kinds_of_number_each_is_asked_about():
    reader = (
        calculator().type(PAPER).press("read proportions").type({"table.0.2": "99", "prevalence": "0.06"})
    )
    assert (reader.marked, reader.lab.specificity) == ({"prevalence": "0.06"}, F(89, 100))


def test_proportions_do_not_make_one_per_cent_a_certainty():
    reader = calculator().type({"prevalence": "1", "table.0.2": "0.9", "specificity.0": "0.95"})
    assert reader.press("read proportions").answer == "15.38%"
    reader = Reader("sensor").type({"false-alarm": "1", "detection": "0.9"}).tap("90%")
    assert reader.lab.false_alarm == F(1, 100)
    assert reader.type({"false-alarm": "1"}).tap("100%").lab.false_alarm == 1


def test_a_column_of_large_percentages_does_not_settle_a_decimal():
    reader = calculator(form="rates").type({"table.0.2": "80", "table.1.2": "10"})
    assert reader.type({"table.0.2": "0.9"}).marked == {"table.0.2": "0.9"}


def test_a_number_typed_in_one_form_mends_it_in_the_other():
    reader = calculator(form="rates").type({"table.0.1": "30", "form": "test", "prevalence": "10"})
    assert reader.answer == "68.53%"
    assert reader.type({"specificity.0": "x", "form": "rates", "table.1.2": "5"}).answer == "68.53%"


def test_a_refusal_quotes_no_number_that_is_in_no_box():
    reader = Reader("estimate").type({"faulty-alarms": "45", "faulty-tested": "5"})
    assert reader.reply["summary"].startswith("Alarms cannot outnumber the faulty parts tested. ")


@pytest.mark.parametrize("priors", [("1/2", "1/2"), ("50", "50"), ("0.5", "0.5")])
def test_a_decimal_among_fractions(priors):
    cells = dict(zip(("table.0.1", "table.1.1"), priors, strict=True))
    reader = calculator(form="rates").type(cells | {"table.0.2": "0.8", "table.1.2": "1/2"})
    assert "80%, or 0.8%?" in reader.text
    assert reader.press("read proportions").answer == "61.54%"


def test_urns_are_equally_likely_whatever_they_hold():
    reader = calculator(form="counts").press("add")
    for row, (size, red) in enumerate([("5", "3"), ("10", "2"), ("8", "6")]):
        reader.type({f"cohort.{row}.0": size, f"cohort.{row}.1": red})
    assert "How is a group picked?" in reader.text
    assert reader.answer == "27.27%"
    boxes = reader.column(0, "cohort"), reader.column(1, "cohort")
    assert reader.enter("sizes.pick", "equal").answer == "38.71%"
    assert reader.enter("form", "rates").column(1) == ["1/3"] * 3
    linked = calculator(**reader.enter("form", "counts").position["link"])
    assert (linked.answer, linked.column(0, "cohort"), linked.column(1, "cohort")) == ("38.71%", *boxes)
    assert linked.type({"cohort.0.0": "6"}).press("remove 1").answer == "40.00%"  # ½ / (½ + ¾).
    assert linked.enter("sizes.pick", "size").answer == "33.33%"


RESULTS = """\
| State | Share | Low | Mid | High |
|---|---|---|---|---|
| Ill | 10% | 10% | 33% | 56% |
| Well | 90% | 70% | 20% | 10% |
"""


def test_the_results_of_one_test_are_not_multiplied(tmp_path):
    lesson = "# A\n\n:::{lab} partition\n:id: s\n%s\n%s:::\n"
    [problem] = problems(tmp_path, {"a.md": lesson % ("", RESULTS)})
    assert problem.line == 6
    assert "look like the results of one test" in problem.message
    assert ":separate: yes" in problem.message
    assert read(tmp_path, {"a.md": lesson % (":separate: yes\n", RESULTS)})["a"].labs


def test_a_coin_tossed_twice_is_two_readings():
    assert not make(
        "partition", table="Coin:Share:Heads:Heads;A:0.5:0.5:0.5;B:0.5:0.5:0.5"
    ).looks_like_one_reading


@pytest.mark.parametrize(
    ("text", "sign"), [("1/19", ""), ("1 in 800", ""), ("½", ""), ("5%", ""), ("5", "%")]
)
def test_the_per_cent_sign_stands_only_beside_a_percentage(text, sign):
    assert Reader("sensor").type({"prior": text, "cohort": "50"}).view.boxes["prior"] == (text, False, sign)
    assert Reader("sensor", {"prior": "1/19"}).view.boxes["prior"] == ("1/19", False, "")


@pytest.mark.parametrize("text", ["£500", "$500", "500 €", "US$ 500.00", "EUR 500", "0.5k", "2 × £250"])
def test_a_cost_in_any_currency(text):
    assert Reader("decision", loss="1").type({"loss": text}).position["link"] == {"loss": "500"}


def test_a_new_row_takes_what_the_typed_shares_leave():
    reader = journeys("40", "30", "20").press("add")
    assert (reader.column(1), reader.drafts) == (["40", "30", "20", "10"], {})
    assert journeys("50", "30", "20").press("add").column(1) == ["50", "30", "20", "0"]


def test_typed_shares_outlast_a_removal():
    reader = journeys("70", "30").press("remove 2")
    assert (reader.column(1), reader.drafts) == (["70", "30"], {})
    reader = journeys("50", "30", "20").press("remove 0")
    assert reader.marked == {"table.0.1": "30", "table.1.1": "20"}
    assert "Adjust the others" not in reader.text
    assert reader.tap("Rescale to 100%").column(1) == ["60", "40"]


@pytest.mark.parametrize(
    ("entries", "shares"),
    [
        ({"table.0.1": "50", "table.1.1": "25"}, "50 25 25"),
        ({"table.1.1": "30", "table.0.1": "45"}, "45 30 25"),
    ],
)
def test_only_what_was_not_typed_is_adjusted(entries, shares):
    reader = journeys().type(entries).tap("Adjust the others")
    assert (reader.column(1), reader.drafts) == (shares.split(), {})


def test_refused_text_moves_with_its_row():
    reader = journeys().type({"table.1.2": "150"}).press("add")
    assert (reader.marked, reader.lab.likelihoods[1]) == ({"table.1.2": "150"}, F(1, 5))
    assert reader.press("remove 0").marked == {"table.0.2": "150"}
    assert reader.press("remove 0").drafts == {}


def test_a_name_is_accepted_once_its_twin_has_gone():
    reader = Reader("classifier").type({"counts.4.0": "today"})
    assert reader.marked == {"counts.4.0": "today"}
    assert reader.press("remove 2").lab.counts.rows[3] == ("today", 0, 20)


def test_two_names_can_be_swapped():
    reader = journeys().type({"table.0.0": "Bus", "table.1.0": "Bike"})
    assert (reader.lab.names, reader.drafts) == (["Bus", "Bike", "Car"], {})


def test_text_waits_in_a_form_that_was_left():
    sizes = {"cohort.0.0": "120", "cohort.1.0": "80"}
    reader = calculator(form="counts").type(sizes).enter("form", "rates")
    assert reader.reply["summary"].endswith("out of date.")
    assert reader.send(action="find cohort.0.0").marked == sizes


def test_refused_text_follows_its_test():
    reader = calculator().press("add-reading").type({"table.0.3": "985", "specificity.1": "x"})
    assert reader.press("remove-reading 0").marked == {"table.0.2": "985", "specificity.0": "x"}


def test_the_message_leads_to_another_reading():
    reader = Reader(table="S:Share:One:Two;A:60%:2%:10%;B:40%:5%:30%").type({"table.0.3": "150"})
    assert reader.enter("reading", "1").marked == {}
    assert reader.send(action="find table.0.3").marked == {"table.0.3": "150"}


def test_text_whose_box_has_gone_can_be_dismissed():
    reader = calculator().type({"prevalence": "x"}).enter("form", "rates").press("add")
    assert reader.send(action="find prevalence").answer == "8.97%"


@pytest.mark.parametrize(
    "name", ["Rapid antigen test", "Triple negative", "Gram-positive", "Positive", "PCR:"]
)
def test_a_test_keeps_its_name(name):
    reader = calculator(**calculator().type({"table.head.2": name}).position["link"])
    assert (reader.boxes["table.head.2"], reader.answer) == (name, "8.97%")
    assert reader.lab.outcome(0, False) in (f"{name} negative", f"{name}: negative")


def test_reset_goes_to_the_link_that_opened_the_page():
    event = {"action": "reset", "link": {"prior": "0.2", "colour": "red"}}
    reply = ask("sensor", event=event, link={"prior": "0.3", "cohort": "50"}, drafts={"detection": "x"})
    assert (reply["position"], reply["problems"]) == (
        {"link": {"prior": "0.2"}, "work": {}, "drafts": {}},
        [],
    )


def quiz(answer):
    return Reader("quiz", question="Q", solution="S", answer=answer)


@pytest.mark.parametrize(("label", "verdict"), [("0.62%", "Right."), ("62%", "Not yet.")])
def test_a_bare_answer_that_could_be_either_is_asked_about(label, verdict):
    reader = quiz("123/20000").type({"given": "0.62"}).press("check")
    assert "62%, or 0.62%?" in reader.text
    assert f"{verdict} Your answer: {label}." in reader.tap(label).text


def test_a_stored_attempt_that_is_now_asked_about_is_still_exported():
    journal = '[{"":[{"given":"0.62"},[{"given":"0.62"}],0,false,"check"]},0]'
    lab = quiz("123/20000").lab.linked({"journal": journal}, "learner")
    assert [(each["given"], each["correct"]) for each in lab.record()["attempts"]] == [("0.62", None)]


@pytest.mark.parametrize("control", ["given", "faulty-1"])
def test_a_verdict_is_out_of_date_after_an_edit(control):
    cells = {"faulty-1": "16", "faulty-2": "4", "healthy-1": "49", "healthy-2": "980-49", "given": "16/65"}
    reader = Reader("practice").type(cells).press("check")
    assert "Your table is right" in reader.text
    assert "Out of date" not in reader.text
    assert "Out of date" in reader.type({control: "7"}).text
    assert "Out of date" not in reader.type({control: cells[control]}).text
