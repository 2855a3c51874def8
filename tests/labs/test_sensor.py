import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core.kinds.sensor import VIEWS
from tests.support.labs import ask, make, text_of


def sensor(settings=""):
    return make("sensor", **dict(setting.split("=") for setting in settings.split()))


@pytest.mark.parametrize(
    ("settings", "faulty", "healthy", "posterior"),
    [
        ("", "90", "495", "15.38%"),
        ("reading=quiet", "10", "9,405", "0.106%"),
        ("prior=20%", "1,800", "400", "81.82%"),
        ("detection=30% false-alarm=30%", "30", "2,970", "1.00%"),
        ("detection=10% false-alarm=50%", "10", "4,950", "0.202%"),
        ("detection=0 false-alarm=0", "0", "0", "undefined"),
        ("detection=1 false-alarm=1 reading=quiet", "0", "0", "undefined"),
        ("prior=0", "0", "500", "0%"),
        ("prior=1", "9,000", "0", "100%"),
        ("prior=0 false-alarm=0", "0", "0", "undefined"),
        ("prior=1 detection=0", "0", "0", "undefined"),
        ("second=alarm", "81", "24.75", "76.60%"),
        ("second=quiet", "9", "470.25", "1.88%"),
        ("reading=quiet second=alarm", "9", "470.25", "1.88%"),
        ("reading=quiet second=quiet", "1", "8,934.75", "0.0112%"),
        ("second=alarm model=copy", "90", "495", "15.38%"),
        ("second=quiet model=copy", "0", "0", "undefined"),
        ("reading=quiet second=alarm model=copy", "0", "0", "undefined"),
        ("second=alarm model=partial overlap=50%", "85.5", "259.875", "24.76%"),
        ("second=alarm model=partial overlap=0", "81", "24.75", "76.60%"),
        ("second=alarm model=partial overlap=1", "90", "495", "15.38%"),
        ("prior=0.5% detection=98% specificity=95% cohort=100,000", "490", "4,975", "8.97%"),
    ],
)
def test_the_lessons_table(settings, faulty, healthy, posterior):
    lab = sensor(settings)
    shown = lab.shown()
    assert (shown["numerator"], shown["others"], shown["posterior"]) == (faulty, healthy, posterior)
    assert re.search('data-value="posterior"[^>]*>([^<]*)', lab.view())[1] == posterior


def test_the_working():
    text = text_of(sensor().view())
    assert "0.01×0.9=0.009" in text
    assert "0.009+0.0495=0.0585" in text
    assert "0.0090.0585≈15.38%" in text
    shown = sensor("second=alarm").shown()
    assert (shown["evidence"], shown["evidence-product"]) == ("0.010575", "≈0.003422")


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ("detection=0 false-alarm=0", "no part of either kind gives alarms, and 0 out of 0 has no value"),
        ("prior=0 false-alarm=0", "There are only healthy parts, they never give alarms"),
        ("second=quiet model=copy", "An exact copy cannot disagree"),
        ("detection=30% false-alarm=30%", "Uninformative."),
        ("detection=10% false-alarm=50%", "Here alarms lower belief."),
        ("detection=10% false-alarm=50% reading=quiet", "Here quiet readings raise belief."),
        ("prior=0", "A prior of 0% cannot move."),
        ("prior=1", "A prior of 100% cannot move."),
        ("second=alarm", "independent given the part’s state"),
        ("cohort=1000", "need not be whole"),
        ("view=icons prior=0.01%", "Less than one square"),
        ("view=icons", "1 square = 10 of the 10,000 parts"),
    ],
)
def test_special_cases_get_a_sentence(settings, sentence):
    assert sentence in text_of(sensor(settings).view())


def test_an_ordinary_case_gets_none():
    assert 'class="special"' not in sensor().view()


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(("second", "answer"), [("none", "15.38"), ("alarm", "76.6")])
def test_a_hidden_answer_is_nowhere(view, second, answer):
    options = {"view": view, "second": second, "reveal": "no"}
    assert answer not in str(ask("sensor", options, live=["posterior"]))
    assert answer in str(ask("sensor", options, {"action": "reveal"}, live=["posterior"])["live"])


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "extra", ["", "detection=0 false-alarm=0", "second=quiet", "detection=1%", "prior=0"]
)
def test_every_label_follows_the_nouns(view, extra):
    nouns = "item=patient faulty=ill healthy=well alarm=positive quiet=negative"
    page = sensor(f"{nouns} view={view} {extra}").view()
    words = text_of(page.replace("<", " <")) + " ".join(re.findall('aria-label="([^"]*)', page))
    assert re.findall(r"\b(?:parts?|fault\w*|healthy|alarms?|quiet)\b", words, re.IGNORECASE) == []


@pytest.mark.parametrize("view", VIEWS)
def test_nouns_stay_text(view):
    nouns = dict.fromkeys(("item", "faulty", "healthy", "alarm", "quiet"), '"><x&</script>')
    page = make("sensor", view=view, second="alarm", **nouns).view()
    assert "<x" not in page
    assert "&quot;&gt;&lt;x&amp;&lt;/script&gt;" in page


RATES = (st.sampled_from([0, 1]) | st.fractions(0, 1, max_denominator=1000)).map(str)
STATES = st.fixed_dictionaries(
    {
        **dict.fromkeys(("prior", "detection", "false-alarm", "overlap"), RATES),
        "cohort": st.integers(1, 10**12).map(str),
        "reading": st.sampled_from(["alarm", "quiet"]),
        "second": st.sampled_from(["none", "alarm", "quiet"]),
        "model": st.sampled_from(["independent", "copy", "partial"]),
    }
)


@given(STATES)
def test_the_cells_of_all_readings_sum_to_the_cohort(state):
    seconds = ["none"] if state["second"] == "none" else ["alarm", "quiet"]
    labs = [
        make("sensor", **state | {"reading": a, "second": b}) for a in ("alarm", "quiet") for b in seconds
    ]
    assert sum(lab.values()["denominator"].exact for lab in labs) == int(state["cohort"])


@given(STATES)
def test_the_cohort_cancels(state):
    one, many = (make("sensor", **state | change).values() for change in ({"cohort": "1"}, {}))
    assert one["posterior"] == many["posterior"]


@given(STATES)
def test_icons_cover_each_cell_exactly(state):
    lab = make("sensor", **state, view="icons")
    worth = int(re.search(r"1 square = ([\d,]+)", lab.view())[1].replace(",", ""))
    cells = [cell for group in lab.counted.groups for cell in group.counts.values()]

    def squares(y):
        whole, inside = divmod(float(y), 12)
        return whole + max(inside - 1, 0) / 10

    for outline, cell in zip(re.findall(r'<path d="([^"]*)" class="area', lab.view()), cells, strict=True):
        boxes = re.findall(r"M\d+ ([\d.]+)h(\d+)V([\d.]+)", outline)
        drawn = sum(int(across) / 12 * (squares(end) - squares(top)) for top, across, end in boxes)
        assert drawn == pytest.approx(float(Fraction(cell) / worth), abs=0.02)


def test_a_reading_with_a_states_initial_leaves_the_states_their_letters():
    shown = "".join(text_of(sensor("faulty=icy healthy=mild alarm=ice quiet=clear").view()).split())
    assert "P(+|I)" in shown.replace("∣", "|")
