"""Reading a typed answer, and told it from a slip."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core.errors import Ambiguous, InputError
from bayes_core.formatting import fixed
from bayes_core.practice.marking import collide, mark
from tests.support.labs import is_right

TRUTH = F(16, 65)


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("16/65", "≈24.62%"),
        ("16 of 65", "≈24.62%"),
        ("16 out of 65", "≈24.62%"),
        ("16 in 65", "≈24.62%"),
        ("16 ÷ 65", "≈24.62%"),
        ("32/130", "≈24.62%"),
        ("0.016/0.065", "≈24.62%"),
        ("24.6%", "24.6%"),
        ("\xa024,6 % ", "24.6%"),
        ("24.62", "24.62%"),
        ("24.615", "24.615%"),
        ("0.246", "24.6%"),
        ("0,246", "24.6%"),
        (".246", "24.6%"),
        ("2.46e-1", "24.6%"),
        ("25", "25%"),
        ("0.25", "25%"),
        ("about 25 per cent", "25%"),
        ("≈ 24.62%", "24.62%"),
        ("P(F|A) = 16/65 = 0.2462.", "24.62%"),
        ("0.24615384615384617", "≈24.62%"),
        ("np.float64(0.24615384615384617)", "≈24.62%"),
        ("Fraction(16, 65)", "≈24.62%"),
        ("0.24615384", "24.615384%"),  # Cut short by a calculator's display.
        ("2.46 x 10^-1", "24.6%"),
        ("2.46*10^-1", "24.6%"),
        ("16/65 (25%)", "25%"),
        ("24.6% (16/65)", "≈24.62%"),
        ("16/65, or about 25%", "25%"),
        ("16/65 ≈ 1/4", "≈24.62%"),
        ("P(H1 | A) = 16/65 = 0.2", "≈24.62%"),
        ("0·246", "24.6%"),
        ("1.6%/6.5%", "≈24.62%"),
        ("16/(16+49)", "≈24.62%"),
        ("16/65 × 100", "≈24.62%"),
        ("16/65 * 100 = 24.6", "24.6%"),
        ("0.246…", "24.6%"),
        ("0.2461...", "24.61%"),
        ("24.61…%", "24.61%"),
        ("around 25%", "25%"),
        ("16/65(25%)", "25%"),
        ("25 out of 100", "25%"),
        ("24,615%", "24.615%"),
        ("25% of the alarms", "25%"),
        ("~25%", "25%"),
        ("a 25% chance", "25%"),
        ("0.246 (3 s.f.)", "24.6%"),
        ("“24.6%”", "24.6%"),
    ],
)
def test_right_in_any_usual_form(text, read_as):
    marked = mark(text, TRUTH, {})
    assert (marked.verdict, marked.read_as) == ("right", read_as)


@pytest.mark.parametrize(
    ("text", "truth", "verdict"),
    [
        ("0.2", TRUTH, "close"),  # One digit is too few.
        ("24%", TRUTH, "close"),
        ("24.61", TRUTH, "close"),
        ("24.60%", TRUTH, "close"),
        ("1/4", TRUTH, "close"),  # A fraction is exact.
        ("about 2 in 7", F(20, 69), "close"),
        ("1/3", TRUTH, "wrong"),
        ("25.0%", TRUTH, "close"),
        ("undefined (0/0)", None, "right"),
        ("17/65", TRUTH, "wrong"),
        ("16/65 = 24%", TRUTH, "close"),
        ("0.24615394615384617", TRUTH, "close"),
        ("0.247…", TRUTH, "close"),
        ("6/13 (46%)", F(6, 13), "right"),
        ("33 1/3%", F(1, 3), "right"),
        ("½", F(1, 2), "right"),
        ("1/200 = 0.5", F(1, 200), "right"),
        ("1/2 = 0.5", F(1, 200), "wrong"),
        ("“undefined”", None, "right"),
        ("0/(0+0) = undefined", None, "right"),
        ("0.246%", TRUTH, "wrong"),
        ("2.46", TRUTH, "wrong"),
        ("0.5", F(1, 2), "right"),
        ("13", F(1, 8), "right"),  # Half rounds up.
        ("12", F(1, 8), "close"),
        ("0.00106", F(10, 9415), "right"),
        ("100%", F(999, 1000), "close"),
        ("1", F(3, 5), "wrong"),
        ("0", F(1, 10**6), "wrong"),
        ("0", F(0), "right"),
        ("0", None, "wrong"),
        ("Undefined", None, "right"),
        ("0/0", None, "right"),
        ("0 out of 0", F(0), "wrong"),
    ],
)
def test_verdicts(text, truth, verdict):
    assert mark(text, truth, {}).verdict == verdict


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("5,465", F(5465)),
        ("1:199", F(1, 199)),
        ("19.6 times", F(98, 5)),
        ("£76.92", F(1000, 13)),
        ("150", F(1920, 13)),
        ("147.692", F(1920, 13)),
        ("148 dollars", F(1920, 13)),
        ("4400", F(4350)),
        ("$4,400", F(4350)),
    ],
)
def test_numbers_that_are_not_probabilities(text, truth):
    assert mark(text, truth, {}, probability=False).verdict == "right"
    assert mark(text, truth / 100, {}, probability=False).verdict == "wrong"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Type an answer"),
        ("abc", "not a number"),
        ("nan", "not a number"),
        ("-1%", "negative"),
        ("1/0", "0 below the line"),
        ("1e999999999", "exponent"),
        ("1e-999", "exponent"),
        ("9" * 10_000, "at most 40"),
        ("1,000%", "could mean"),
        ("16:49", "odds"),
        ("4/9 = 25%", "The two sides disagree"),
        ("4/9 (25%)", "The two sides disagree"),
        ("1/4 = 16/65", "The two sides disagree"),
        ("None", "undefined, as in Python, or 0"),
        ("2 thirds", "not a number"),
        ("25% or 80%", "The two sides disagree"),
        ("0 = undefined", "The two sides disagree"),
        ("20-30%", "range"),
    ],
    ids=lambda text: text[:12],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        mark(text, TRUTH, {})


@pytest.mark.parametrize(("text", "verdict"), [("100", "close"), ("4300", "wrong"), ("150.0", "close")])
def test_zeros_that_hold_places_are_no_licence(text, verdict):
    assert mark(text, F(1920, 13), {}, probability=False).verdict == verdict


@pytest.mark.parametrize(
    ("text", "truth", "cause"),
    [
        ("147,692", F(1920, 13), "147692, or 147.692"),
        ("5.465", F(5465), "5.4650, or 5465"),
        ("14769%", F(1920, 13), "no per cent"),
    ],
)
def test_a_number_that_is_right_only_if_read_another_way(text, truth, cause):
    with pytest.raises(InputError, match=cause):
        mark(text, truth, {}, probability=False)


@pytest.mark.parametrize(("text", "truth"), [("0.62", "0.00615"), ("0.5", "0.00615"), ("1", "0.01")])
def test_a_bare_number_beside_a_small_truth_is_asked_about(text, truth):
    with pytest.raises(Ambiguous, match=f"or {text}%"):
        mark(text, F(truth), {})


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(1, 9999))
def test_a_float_as_python_prints_it_is_right(hits, others, prior):
    truth = F(hits * prior, hits * prior + others * (10_000 - prior))
    share = prior / 10_000
    worked = hits * share / (hits * share + others * (1 - share))
    assert {mark(text, truth, {}).verdict for text in (repr(worked), f"{100 * worked}%")} == {"right"}
    assert mark(f"{99.99 * worked:.12e}%", truth, {}).verdict != "right"


def test_slips_are_matched_as_answers_are():
    slips = {"gap": F(3, 4), "other": F(49, 65), "odds": F(36, 11)}
    found = {text: mark(text, TRUTH, slips).slips for text in ("75", "0.754", "75.0%", "3/4", "3.27", "74")}
    assert found == {
        "75": ("gap", "other"),
        "0.754": ("other",),
        "75.0%": ("gap",),
        "3/4": ("gap",),
        "3.27": ("odds",),
        "74": (),
    }


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("0.246", "0.254", True),
        ("0.2449", "0.2451", True),  # Apart at two digits, alike at three.
        ("0.244", "0.246", False),
        ("0.096", "0.104", True),  # Both are 0.10.
        ("0.095", "0.0956", True),
        ("0.8", "0.008", True),  # A bare 0.80 is either.
        ("0.8", "0.08", False),
        ("0", "0.001", False),
    ],
)
def test_collisions(one, other, expected):
    assert collide(F(one), F(other)) == collide(F(other), F(one)) == expected


@given(st.integers(1, 9999), st.integers(-120, 120), st.sampled_from([1, 100]))
def test_no_rounding_of_a_slip_that_does_not_collide_is_marked_right(size, gap, scale):
    slip = F(size, 10_000)
    truth = slip * (1 + F(gap, 1000)) / scale
    typed = [fixed(slip * unit, places) for unit in (1, 100) for places in range(9)]
    both = [text for text in typed if is_right(text, slip) and is_right(text, truth)]
    assert not both or collide(slip, truth)


@pytest.mark.parametrize(("text", "truth"), [("1.234", F(1234)), ("1,234", F("1.234"))])
def test_each_offered_reading_ends_the_question(text, truth):
    with pytest.raises(Ambiguous) as asked:
        mark(text, truth, {}, probability=False)
    assert [mark(each, truth, {}, probability=False).verdict for each in asked.value.readings] == [
        "wrong",
        "right",
    ]
