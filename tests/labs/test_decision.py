import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core.formatting.money import money
from bayes_core.kinds.decision import VIEWS
from bayes_core.models.decision import POLICIES, Costs
from bayes_core.models.sensor import READINGS, Sensor
from tests.support.labs import ask, make, text_of

RATES = st.sampled_from([Fraction(0), Fraction(1)]) | st.fractions(0, 1, max_denominator=1000)
SENSORS = st.builds(Sensor, RATES, RATES, RATES)
COSTS = st.builds(Costs, *[st.fractions(0, top, max_denominator=10) for top in (50, 1000)])


def leads(lab):
    return re.findall('class="special"><strong>(.*?)<', lab.view())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("threshold", "4%"),
        ("ship-none", "5"),
        ("ship-alarm", "≈76.92"),
        ("ship-quiet", "≈0.53"),
        ("action-none", "ship"),
        ("action-alarm", "inspect"),
        ("action-quiet", "ship"),
        ("ship-all", "50,000"),
        ("inspect-all", "200,000"),
        ("inspect-alarm", "16,700"),
        ("inspect-alarm-inspections", "11,700"),
        ("inspect-alarm-losses", "5,000"),
        ("policy", "inspect alarms"),
        ("least", "16,700"),
        ("worth", "3.33"),
        ("saving", "33,300"),
        ("lowest-prior", "0.231%"),  # 1/433
        ("highest-prior", "28.36%"),  # 19/67
    ],
)
def test_the_production_line(name, text):
    assert make("decision").shown()[name] == text


@given(COSTS, SENSORS)
def test_the_cheapest_policy_takes_the_cheaper_action_after_each_reading(costs, sensor):
    results = [result for result in map(sensor.observe, READINGS) if result.posterior]
    expected = sum(r.evidence * min(costs.inspection, costs.loss * r.posterior["faulty"]) for r in results)
    assert min(costs.bill(sensor, policy).total for policy in POLICIES) == expected


@given(COSTS, SENSORS)
def test_a_reading_is_worth_something_exactly_inside_the_band(costs, sensor):
    band = costs.band(sensor)
    assert costs.worth(sensor) >= 0
    assert (costs.worth(sensor) > 0) == (band is not None and band[0] < sensor.prior < band[1])
    for edge in band or ():
        assert costs.worth(sensor._replace(prior=edge)) == 0


@given(COSTS, SENSORS, st.sampled_from(list(VIEWS)))
def test_every_state_has_a_view_that_shows_its_value(costs, sensor, view):
    rates = dict(zip(("prior", "detection", "false_alarm"), sensor, strict=True))
    lab = make("decision").replace(**costs._asdict(), **rates, view=view)
    name, text = re.search('data-value="(.*?)"[^>]*>(.*?)<', lab.view()).groups()
    assert text_of(text).lower() == lab.shown()[name]
    assert not re.search('(width|height)="-', lab.view())


@pytest.mark.parametrize(
    ("options", "values", "said"),
    [
        ({"prior": "0.1%"}, {"policy": "ship all", "worth": "0"}, ["No reading could change the action."]),
        ({"prior": "50%"}, {"policy": "inspect all", "worth": "0"}, ["No reading could change the action."]),
        ({"loss": "130"}, {"action-alarm": "either", "policy": "ship all or inspect alarms"}, ["A tie."]),
        ({"detection": "5%"}, {"lowest-prior": "undefined", "worth": "0"}, ["Uninformative."]),
        (
            {"detection": "10%", "false_alarm": "95%"},
            {"policy": "inspect quiet readings", "least": "16,700"},
            ["Here alarms are good news."],
        ),
        (
            {"detection": "0", "false_alarm": "0"},
            {"ship-alarm": "undefined", "action-alarm": "undefined", "inspect-alarm": "50,000"},
            ["Undefined, not zero.", "Uninformative."],
        ),
        ({"inspection": "0"}, {"threshold": "0%", "least": "0"}, ["It is free to inspect."]),
        ({"loss": "0"}, {"threshold": "never"}, ["There is nothing to lose."]),
        ({"inspection": "0", "loss": "0"}, {"threshold": "undefined"}, ["Nothing is at stake."]),
        ({"inspection": "501"}, {"threshold": "never", "policy": "ship all"}, ["It never pays to inspect."]),
        ({"inspection": "500"}, {"threshold": "100%"}, ["The two costs are equal."]),
        ({}, {}, []),
    ],
)
def test_special_cases_are_explained(options, values, said):
    lab = make("decision", view="actions", **options)
    assert {name: lab.shown()[name] for name in values} == values
    assert leads(lab) == said


@pytest.mark.parametrize(
    ("amount", "text"),
    [("0", "0"), ("1/10000", "0.0001"), ("1e-30", "1×10⁻³⁰"), ("25/2", "12.50"), ("1e24", "1×10²⁴")],
)
def test_a_real_cost_never_shows_as_nothing(amount, text):
    assert money(Fraction(amount)) == text


@pytest.mark.parametrize(("text", "link"), [("1,500", "1500"), ("12,50", "12.5"), ("1e12", "1000000000000")])
def test_costs_as_people_type_them(text, link):
    assert ask("decision", event={"control": "loss", "text": text})["position"]["link"] == {"loss": link}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-5", "negative"),
        ("5%", "no per cent sign"),
        ("1e13", "0 to 1,000,000,000,000"),
        ("1.500", "could mean"),
    ],
)
def test_bad_costs_are_refused_beside_their_box(text, message):
    reply = ask("decision", event={"control": "loss", "text": text})
    assert reply["position"]["drafts"] == {"loss": text}
    assert message in re.search('id="lab--loss-message"[^>]*>(.*?)<', reply["html"])[1]


@pytest.mark.parametrize(
    ("view", "secret"), list(zip(VIEWS, ("4%", "≈76.92", "16,700", "3.33"), strict=True))
)
def test_a_hidden_answer_is_nowhere(view, secret):
    for reveal in ("yes", "no"):
        lab = make("decision", view=view, reveal=reveal)
        labels = re.findall('aria-label="(.*?)"', lab.view())
        everything = " ".join([text_of(lab.view()), *labels, lab.summary(), *lab.shown().values()])
        assert (secret in everything) == (reveal == "yes")


@pytest.mark.parametrize("view", VIEWS)
def test_the_authors_words_replace_ours_and_stay_text(view):
    words = {name: f"<x{n}>" for n, name in enumerate(("item", "faulty", "alarm", "inspect", "ship"))}
    lab = make("decision", view=view, **words)
    assert "<x" not in lab.view()
    assert not re.search(r"(?i)\b(part|faulty|alarm|inspect|ship)", text_of(lab.view()) + lab.summary())


@pytest.mark.parametrize(
    ("view", "result"), list(zip(VIEWS, ("4%", "≈76.92", "16,700", "3.33"), strict=True))
)
def test_a_capture_holds_the_inputs_and_the_answer_on_show(view, result):
    texts = {value.text for value in make("decision", view=view).captured().values()}
    assert {"20", "500", "1%", "90%", "5%", result} <= texts


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ({"view": "actions", "inspection": "76.92"}, "Inspect: 76.92 to inspect, ≈76.923 to ship."),
        ({"view": "actions", "inspection": "76.9231"}, "Ship: 76.9231 to inspect, ≈76.92308 to ship."),
        (
            {"view": "rule", "inspection": "20.0001", "loss": "20"},
            "never: 20.0001 to inspect, 20 lost if faulty.",
        ),
        (
            {"view": "policies", "cohort": "1", "inspection": "76.92"},
            "≈4.9998: Inspect alarms, next best: 5.",
        ),
        ({"view": "worth", "inspection": "76.92"}, "5 spent without it, ≈4.9998 spent with it."),
    ],
)
def test_costs_that_differ_never_look_equal(options, lines):
    assert make("decision", **options).summary().endswith(lines)


def test_the_bars_tell_close_costs_apart_too():
    view = make("decision", view="actions", inspection="76.92").view()
    assert "≈76.923 to ship, 76.92 to inspect, so inspect" in view
    assert ">≈76.923</text>" in view
