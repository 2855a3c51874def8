"""The predict and quiz labs."""

import pytest

from bayes_core.errors import InputError
from bayes_core.markup import Html
from bayes_core.markup.tree import paragraphs, plain
from tests.support.labs import make
from tests.support.learner import Learner

WORDS = {"question": "<p>How likely?</p>", "explanation": "<p>Most are false.</p>"}
SLIDER = WORDS | {"answer": "2/13"}
CHOICE = WORDS | {"choices": "Up | Down | <The same>", "right": "Down"}
QUIZ = {
    "question": "<p>How likely?</p>",
    "hints": "<p>Count.</p><p>Divide.</p>",
    "solution": "<p>It is 16 of 65.</p>",
    "answer": "16/65",
    "slip-1": "3/4",
    "feedback-1": "<p>This matches the gap.</p>",
    "slip-2": "49/65",
    "feedback-2": "<p>This matches the others.</p>",
}


@pytest.mark.parametrize(
    ("options", "other"), [(SLIDER, {"answer": "9/10"}), (CHOICE, {"right": "Up"})], ids=["slider", "choice"]
)
def test_before_a_prediction_nothing_depends_on_the_answer(options, other):
    one, two = (
        Learner("predict", each, reveal="yes").type(guess="80")
        for each in (options, options | other | {"explanation": "<p>Not so.</p>"})
    )
    assert (one.html, one.said, one.record) == (two.html, two.said, None)


def test_a_link_cannot_make_the_prediction():
    learner = Learner("predict", SLIDER, done="yes", guess="15")
    assert learner.html == Learner("predict", SLIDER).html


def test_a_guess_stands_beside_the_truth_and_is_then_fixed():
    learner = Learner("predict", SLIDER).type(guess="80").press("commit")
    assert learner.said == "Your guess: 80%. The answer: 15.38%. Most are false."
    assert "Your guess 80%" in learner.seen
    assert learner.reply["position"]["link"] == {}
    assert learner.type(guess="15").press("skip").record == {
        "question": "How likely?",
        "attempts": [
            {
                "given": "80%",
                "read_as": "80%",
                "correct": None,
                "feedback": "Your guess: 80%. The answer: 15.38%.",
            }
        ],
        "answer": "15.38%",
        "skipped": False,
    }
    assert learner.press("again").html == Learner("predict", SLIDER).html


def test_an_untouched_slider_is_no_guess_but_zero_is():
    learner = Learner("predict", SLIDER).press("commit")
    assert "15.38" not in learner.seen
    assert "Move the slider" in learner.said
    assert "Your guess: 0%" in learner.type(guess="0").press("commit").said


@pytest.mark.parametrize("options", [SLIDER, CHOICE], ids=["slider", "choice"])
def test_skipping_shows_the_answer_and_records_no_guess(options):
    learner = Learner("predict", options).type(guess="80").press("skip")
    assert "Most are false." in learner.seen
    assert (learner.record["attempts"], learner.record["skipped"]) == ([], True)


def test_a_choice_is_marked_in_words():
    assert "Down Your choice is right" in Learner("predict", CHOICE).press("choose 1").seen
    learner = Learner("predict", CHOICE).press("choose 2")
    assert "Down The answer<The same> Your choice" in learner.seen
    assert learner.record["attempts"][0]["correct"] is False


def test_an_undefined_truth_has_no_place_on_the_scale():
    learner = Learner("predict", SLIDER | {"answer": "undefined"}).type(guess="0").press("commit")
    assert "The answer: undefined" in learner.said
    assert "nowhere on the scale" in learner.seen


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0,246", "Right. “0,246” was read as 24.6%. The answer is 24.62%."),
        ("75.4%", "Not yet. Your answer: 75.4%. This matches the others."),
        ("75", "more than one slip. This matches the gap. This matches the others."),
        ("24", "Close."),
        ("41", "Or take a hint."),
        ("65/16", "upside down"),
        ("undefined", "only when its denominator is 0"),
    ],
)
def test_a_quiz_marks_an_answer(text, said):
    assert said in Learner("quiz", QUIZ).answer(text)


def test_a_quiz_gives_hints_in_turn_and_records_them():
    learner = Learner("quiz", QUIZ)
    assert learner.record is None
    learner.answer("75.4%")
    assert [learner.press("help").said for _ in range(2)] == ["Hint 1 Count.", "Hint 2 Divide."]
    assert "24.62" not in learner.seen
    assert learner.press("help").said == "Solution It is 16 of 65. The answer: 24.62%"
    assert learner.record == {
        "question": "How likely?",
        "attempts": [
            {
                "given": "75.4%",
                "read_as": "75.4%",
                "correct": False,
                "feedback": "Not yet. This matches the others.",
            }
        ],
        "hints": 2,
        "solution_shown": True,
        "unchecked": None,
        "attempts_dropped": 0,
    }


def test_after_a_right_answer_the_solution_needs_no_hints_first():
    learner = Learner("quiz", QUIZ)
    learner.answer("16/65")
    assert learner.press("help").said.startswith("Solution")


def test_a_quiz_about_a_count_or_an_undefined_answer():
    counted = Learner("quiz", QUIZ | {"answer": "5465", "form": "number"})
    assert counted.answer("5,465") == "Right. Your answer: 5,465. The answer is 5,465."
    undefined = Learner("quiz", QUIZ | {"answer": "undefined"})
    assert "Zero would mean" in undefined.answer("0")
    assert undefined.answer("0/0").startswith("Right.")


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("predict", WORDS, "Give either"),
        ("predict", SLIDER | CHOICE, "Give either"),
        ("predict", CHOICE | {"right": "Sideways"}, "one of the choices"),
        ("predict", CHOICE | {"choices": "Down | Down"}, "different choices"),
        ("predict", SLIDER | {"answer": "585"}, "must be a probability"),
        ("quiz", QUIZ | {"answer": "585"}, ":form: number"),
        ("quiz", QUIZ | {"slip-3": "1/2"}, "needs its feedback"),
        ("quiz", QUIZ | {"feedback-3": "<p>No.</p>"}, "has no slip"),
        ("quiz", QUIZ | {"slip-1": "1/4"}, "marked right"),
        ("quiz", QUIZ | {"slip-1": "1/400"}, "marked right"),
    ],
)
def test_an_authors_mistakes(kind, options, words):
    with pytest.raises(InputError, match=words):
        make(kind, **options)


def test_prose_divides_into_paragraphs_and_reads_as_plain_text():
    sum_ = "<mrow><mn>16</mn><mo>+</mo><mn>49</mn></mrow>"
    first = f"<p>A &amp;lt; B</p><div><math><mfrac><mn>16</mn>{sum_}</mfrac></math></div>"
    second = "<p>Next</p><ul><li><p>one</p></li></ul><div data-picture><b>again</b></div>"
    assert paragraphs(Html(first + second)) == [first, second]
    assert plain(Html(first + second)) == "A &lt; B 16/(16 + 49) Next one"
