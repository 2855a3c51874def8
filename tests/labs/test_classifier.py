from fractions import Fraction

import pytest

from bayes_core.errors import InputError
from bayes_core.kinds.classifier import MOST_COPIES, MOST_COUNT, MOST_LETTERS, MOST_WORDS
from tests.support.labs import ask, make, text_of

FULL = "Word:a:b;" + ";".join(
    f"{chr(97 + n)}:{MOST_COUNT - 3 * n - 1}:{7 * n + 99_000}" for n in range(MOST_WORDS)
)


def plain(message, **options):
    return make("classifier", message=message, smoothing="no", **options)


def test_the_published_example_reaches_the_page():
    """Computed from Manning, Raghavan and Schütze, Introduction to Information Retrieval, example 13.1."""
    counts = "Term:China:other;Chinese:5:1;Beijing:1:0;Shanghai:1:0;Macao:1:0;Tokyo:0:1;Japan:0:1"
    lab = make("classifier", counts=counts, prior="3/4", message="Chinese Chinese Chinese Tokyo Japan")
    assert round(float(lab.values()["posterior"].exact), 8) == 0.68975861
    assert "68.98%" in lab.view()
    assert "Assumes that the words are independent, given" in lab.view()


@pytest.mark.parametrize(
    ("message", "odds", "posterior"),
    [
        ("", "1 : 4", "20.00%"),
        ("Free today", "1.5 : 1", "60.00%"),
        ("TODAY, only: free!", "1.5 : 1", "60.00%"),
        ("free free", "4 : 1", "80.00%"),
        ("free meeting", "1 : 5", "16.67%"),
        ("meeting meeting meeting prize", "1 : 0", "100%"),
        ("free agenda", "0 : 1", "0%"),
        ("prize agenda", "undefined", "undefined"),
    ],
)
def test_the_lessons_emails(message, odds, posterior):
    shown = plain(message).shown()
    assert (shown["odds"], shown["posterior"]) == (odds, posterior)


def test_each_pull():
    shown = plain("").shown()
    assert [shown[f"pull.{word}"] for word in ("free", "today", "meeting", "prize")] == [
        "×4",
        "×1.5",
        "÷5",
        "veto",
    ]
    assert make("classifier").values()["pull.prize"].exact == 21


@pytest.mark.parametrize(
    ("lab", "said"),
    [
        (plain("prize"), "“prize” was never seen in genuine emails"),
        (plain("agenda"), "“agenda” was never seen in spam emails"),
        (plain("prize agenda"), "Both scores are 0"),
        (plain("prize", prior="0"), "The prior rules out spam. “prize” was never seen in genuine"),
        (plain("a", counts="W:x:y;a:1:0;b:2:0"), "No words were counted in y emails"),
        (plain("free lunch, lunch"), "ignored: lunch."),
        (plain("today", copies="2"), "its copies change nothing"),
    ],
)
def test_special_cases_are_explained(lab, said):
    assert said in text_of(lab.view())


def test_copies_multiply_one_words_pull_and_no_other():
    lab = plain("free today", copies="3")
    assert lab.posterior == Fraction(24, 25)
    assert "Counted once, it gives 60.00%" in lab.view()


def test_the_copied_word_survives_the_removal_of_others_but_not_its_own():
    lab = plain("today", copied="3", copies="2")
    assert lab.step("remove 0").copied_word == lab.step("remove 4").copied_word == "today"
    assert lab.step("remove 2").copies == 1


def test_adding_a_word_takes_it_from_the_message():
    lab = plain("Free lunch").step("add").step("add")
    assert lab.counts.rows[-2:] == (("lunch", 1, 1), ("word7", 1, 1))


def test_the_table_keeps_within_its_limits():
    for counts, action in ((FULL, "add"), ("W:x:y;a:1:1;b:1:1", "remove 0"), (FULL, "remove 12")):
        assert plain("a", counts=counts).step(action).changes("link") == {}


@pytest.mark.parametrize(
    ("control", "text", "said"),
    [
        ("counts.0.0", "PRIZE", "Two rows are named"),
        ("counts.0.0", "free money", "one word"),
        ("counts.0.1", "100,001", "0 to 100,000"),
        ("counts.0.2", "2.5", "whole number"),
        ("message", "a" * 121, "at most 120"),
        ("copies", "6", "1 to 5"),
    ],
)
def test_bad_entries_are_refused_beside_their_box(control, text, said):
    reply = ask("classifier", event={"control": control, "text": text})
    assert reply["position"]["drafts"] == {control: text}
    assert said in reply["html"].split(f'id="lab--{control}-message"')[1].split("</p>")[0]


def test_options_that_do_not_fit_together():
    with pytest.raises(InputError, match="no row 6"):
        make("classifier", copied="6")
    with pytest.raises(InputError, match="Both classes"):
        make("classifier", counts="W:x:X;a:1:1;b:1:1")


def test_the_largest_case_can_still_be_printed_exactly():
    message = " ".join("a" * (MOST_LETTERS // 2))
    lab = make("classifier", counts=FULL, message=message, copies=str(MOST_COPIES), prior="1e-30")
    assert (
        2500 < max(len(str(value.exact.denominator)) for value in lab.values().values() if value.exact) < 4300
    )
    assert lab.shown()["posterior"] in lab.view()


def test_names_stay_text():
    assert "<i>" not in plain("<i>a", counts='<i>:<i>x:<i>"y;a:1:0;b:1:1', controls="counts").view()


def test_a_hidden_answer_is_nowhere():
    lab = plain("free today", copies="3", reveal="no")
    page = text_of(lab.view()) + lab.view().split("aria-label")[1] + lab.summary() + str(lab.shown())
    assert not [answer for answer in ("96.00%", "60.00%", "24 : 1") if answer in page]
