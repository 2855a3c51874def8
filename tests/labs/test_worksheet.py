"""The worksheet lab."""

import re

import pytest

from bayes_core.markup import Html
from bayes_core.markup.tree import plain
from tests.support.labs import make
from tests.support.learner import Learner


def papers(**options):
    return [
        plain(Html(f"<div {part}"))
        for part in make("worksheet", **options).view().split('<div class="paper out"')[1:]
    ]


def test_the_key_works_each_problem_and_lists_its_likely_slips():
    sheet, key = papers()
    assert "100 were spam and 1,900 were genuine. Of the spam emails, 80 got flagged" in sheet
    assert "80 + 285 = 365" in key
    assert "80/365 ≈ 21.92%" in key
    assert "Conditioned the wrong way: 80/100 = 80%. Of the spam emails, what share got flagged?" in key
    assert "0/0 given as 0" in key
    assert sheet.count("What is the probability") == key.count("Likely slips") == 8


def test_the_sheet_holds_no_answers_and_is_the_same_without_its_key():
    (alone,) = papers(reveal="no")
    assert alone == papers()[0]
    assert not re.search(r"\d\.\d\d%", alone + make("worksheet", reveal="no").summary())


def test_the_practice_lab_accepts_the_keys_answers_and_none_of_its_slips():
    lab = make("worksheet", problems="9", seed="77")
    for telling, item in zip(lab.told_problems, lab.view().split('class="key-answer">')[1:], strict=True):
        story, ask, _, *counts = telling.problem
        batch = dict(
            zip(("faulty", "faulty_alarm", "healthy", "healthy_alarm"), map(str, counts), strict=True)
        )
        practice = make("practice", story=story, ask=ask, **batch)
        typed = [item.partition("<")[0], *re.findall("<b>([^<]+)</b>", item)]
        verdicts = [practice.edit("given", text).step("check").feedback.verdict for text in typed]
        assert verdicts == ["right", "wrong", "wrong", "wrong", "wrong"]


def test_the_settings_choose_the_problems_and_are_printed_on_the_sheet():
    sheet, _ = papers(stories="clinic", problems="24", readings="one", seed="5")
    assert "Seed 5: 24 problems on one reading (clinic)" in sheet
    assert sheet.count("A clinic tested") == sheet.count("What is the probability") == 24
    assert not re.search("second|twice", sheet)
    assert (
        papers(stories="spam clinic")
        == papers(stories="clinic spam")
        != papers(stories="clinic spam", seed="2")
    )


def test_the_last_story_stays_and_the_link_follows():
    teacher = Learner("worksheet").press("toggle factory", "toggle spam", "toggle fraud", "toggle clinic")
    assert teacher.press("another").reply["position"]["link"] == {"stories": "clinic", "seed": "2"}


@pytest.mark.parametrize(("name", "text"), [("problems", "25"), ("problems", "0"), ("seed", "1,000,000")])
def test_a_number_past_its_limit_is_refused(name, text):
    assert "Enter a whole number from" in Learner("worksheet").type(**{name: text}).said
