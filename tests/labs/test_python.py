"""The `python` lab, and the exercise that the course ships."""

import json
from fractions import Fraction
from itertools import product

import pytest

from bayes_core.checks import read_checks
from bayes_core.errors import InputError
from bayes_core.labs.boxes import Draft
from bayes_core.models.sensor import READINGS, Sensor
from bayes_core.runner import respond, run
from tests.support.exercise import changed, shipped_options
from tests.support.labs import ask, make, text_of

OPTIONS = {
    "starter": "def f():\n    return ...\n",
    "checks": "One\n>>> f()\n1\nCount again.",
    "solution": "def f():\n    return 1\n",
}
GUARD = "    if evidence == 0:\n        return None\n"
DIVIDE = "return faulty / evidence"


@pytest.fixture(scope="module")
def exercise(site):
    return shipped_options(site)


def failures(exercise, code):
    found = run(code, read_checks(exercise["checks"]))
    assert found.outcomes, found.error
    return {outcome.name: outcome.reason for outcome in found.outcomes if not outcome.passed}


def after_running(code):
    result = respond(json.dumps({"code": code, "checks": OPTIONS["checks"]}))
    return make("python", **OPTIONS).edit("code", code).edit("run", result)


def test_the_model_solution_passes(exercise):
    assert failures(exercise, exercise["solution"]) == {}


def test_the_model_solution_agrees_with_the_labs(exercise):
    names = {}
    exec(exercise["solution"], names)
    rates = [Fraction(0), Fraction(1, 20), Fraction(9, 10), Fraction(1)]
    for *given, first, second, copied in product(rates, rates, rates, READINGS, (None, *READINGS), (0, 1)):
        found = Sensor(*given).observe(first, second, Fraction(copied)).posterior
        readings = [first, second] if second else [first]
        assert names["posterior"](*given, readings, copied) == (found and found["faulty"])


def test_a_solution_in_fractions_passes(exercise):
    exact = "prior, detection, false_alarm = map(Fraction, (prior, detection, false_alarm))\n    "
    code = changed(exercise["solution"], "faulty = cohort", f"{exact}faulty = cohort")
    code = changed(code, "if copied:", f"{exact}if copied:")
    assert failures(exercise, f"from fractions import Fraction\n{code}") == {}


def test_a_solution_by_counting_passes(exercise):
    code = changed(exercise["solution"], "= prior, 1 - prior", "= four_cells(prior, 1, 1, 10000)[::2]")
    assert failures(exercise, code) == {}


def test_the_starter_passes_nothing_and_points_to_its_gaps(exercise):
    reasons = failures(exercise, exercise["starter"])
    assert len(reasons) == len(read_checks(exercise["checks"]))
    assert all("three dots" in reason for reason in reasons.values())


@pytest.mark.parametrize("epsilon", ["1e-6", "1e-12", "1e-300", "2.3e-308"])
def test_an_epsilon_fails_with_that_reason(exercise, epsilon):
    guarded = changed(exercise["solution"], DIVIDE, f"return faulty / (evidence + {epsilon})")
    assert "epsilon" in failures(exercise, guarded)["Tiny evidence is not zero"]
    assert "epsilon" in failures(exercise, changed(guarded, GUARD, ""))["Zero evidence"]


@pytest.mark.parametrize(
    ("old", "new", "check", "said"),
    [
        (GUARD, "", "Zero evidence", "Test the denominator"),
        (GUARD, GUARD.replace("None", "0"), "Zero evidence", "Undefined is not 0"),
        (GUARD, GUARD.replace("None", "float('nan')"), "Zero evidence", "NaN"),
        (GUARD, GUARD.replace("None", "prior"), "Zero evidence", "invented"),
        ("evidence == 0", "evidence < 1e-12", "Tiny evidence is not zero", "cut-off"),
        ("evidence == 0", "faulty == 0", "Zero is an answer too", "There is an answer"),
        (DIVIDE, "return detection", "The ordinary case: one alarm", "by all the alarms"),
        (DIVIDE, "return faulty", "The ordinary case: one alarm", "by all the alarms"),
        (DIVIDE, "return 100 * faulty / evidence", "The ordinary case: one alarm", "percentage"),
        (DIVIDE, "return round(faulty / evidence, 4)", "The ordinary case: one alarm", "rounding"),
        ("= prior, 1 - prior", "= 0.5, 0.5", "Equal likelihoods", "leaves the prior"),
        ("*= 1 - false_alarm", "*= false_alarm", "A quiet reading", "quiet parts"),
        ("in readings:", "in readings[:1]:", "Two independent readings", "every reading"),
        ("= readings[:1]", "= readings", "A copied reading", "not a second measurement"),
        ("len(set(readings)) > 1", "False", "A copy that disagrees", "cannot differ"),
        ("cohort - faulty", "cohort", "The cells add up to the cohort", "exactly one cell"),
        (
            "healthy * false_alarm",
            "int(healthy * false_alarm)",
            "Expected counts need not be whole",
            "unrounded",
        ),
    ],
)
def test_typical_wrong_solutions_fail(exercise, old, new, check, said):
    assert said in failures(exercise, changed(exercise["solution"], old, new))[check]


def test_bad_checks_are_the_authors_error():
    with pytest.raises(InputError) as caught:
        make("python", **OPTIONS | {"checks": "No call"})
    assert caught.value.field == "checks"


@pytest.mark.parametrize("name", ["code", "run", "tried", "starter", "checks", "solution"])
def test_code_never_comes_from_a_link(name):
    reply = ask("python", OPTIONS, link={name: "print(7)"})
    assert reply["html"] == ask("python", OPTIONS)["html"]
    assert len(reply["problems"]) == 1


@pytest.mark.parametrize("code", ["", "\n\n  x = 1 \n", "#" * 10_000])
def test_code_is_the_learners_work_exactly_as_typed(code):
    reply = ask("python", OPTIONS, {"control": "code", "text": code})
    assert reply["position"] == {"link": {}, "work": {"code": code}, "drafts": {}}
    assert f">\n{code}</textarea>" in reply["html"]


@pytest.mark.parametrize(("code", "size"), [("#" * 10_001, "10,001 characters"), ("#\n" * 400, "401 lines")])
def test_too_much_code_is_refused_and_not_cut(code, size):
    reply = ask("python", OPTIONS, {"control": "code", "text": code})
    assert reply["position"]["drafts"] == {"code": code}
    assert f"{code}</textarea>" in reply["html"]
    assert size in text_of(reply["html"])
    assert after_running("x = 1").with_drafts({"code": Draft(code, "")}).record()["code"] == code


def test_results_belong_to_the_code_that_was_run():
    assert make("python", **OPTIONS).record() is None
    lab = after_running("def f(): return 2")
    checks = [{"name": "One", "passed": False, "expected": "1", "actual": "2"}]
    assert lab.record() == {"code": "def f(): return 2", "checks": checks, "error": ""}
    assert "Count again." in lab.view()
    assert "Out of date" not in lab.view()

    edited = lab.edit("code", "def f(): return 1")
    assert edited.record()["checks"] == []
    assert "Out of date" in edited.view()
    assert "Checks passed" not in edited.view()
    assert edited.summary() == ""


def test_the_first_failure_is_spelt_out_and_spoken():
    lab = after_running("def f():\n    return 2")
    assert lab.summary() == "Checks passed: 0 of 1. First to mend: One. Count again."
    assert "Failed: One Expected 1, got 2" in text_of(lab.view())
    assert after_running("def f():\n    return 1").summary() == "Every check passes."
    assert after_running("\n1 / 0").summary() == "Stopped at line 2. ZeroDivisionError: division by zero"


def test_the_solution_is_offered_after_a_real_attempt():
    def offered(lab):
        return "fold unscripted" not in lab.view()

    assert not offered(make("python", **OPTIONS).edit("code", "x = 1"))
    assert not offered(after_running(OPTIONS["starter"] + "\n"))
    assert not offered(after_running(""))
    assert offered(after_running("x = 1").edit("code", OPTIONS["starter"]))


def test_code_and_output_stay_text():
    code = 'tag = "</textarea><img src=x>"\nprint(tag)\ndef f(): raise ValueError(tag)  # <img>'
    view = after_running(code).view()
    assert "<img" not in view
    assert view.count("</textarea>") == 1
    assert "ValueError: </textarea><img src=x>" in text_of(view)


@pytest.mark.parametrize("saved", ["{", "[]", '{"code":"","outcomes":[[1]]}', '{"code":"","line":"x"}'])
def test_an_unreadable_run_does_not_cost_the_code(saved):
    assert ask("python", OPTIONS, work={"code": "x = 1", "run": saved})["position"]["work"] == {
        "code": "x = 1"
    }
