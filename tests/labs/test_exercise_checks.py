"""Each exercise's checks fail every wrong program near its model solution, and pass right ones of any shape.

A mutant is wrong if it differs from the model on some input from a grid that owes nothing to the checks.
"""

import inspect
import re
import textwrap
from itertools import product

import pytest

from bayes_core.checks import read_checks
from bayes_core.kinds.python import PythonLab
from bayes_core.runner import run
from bayes_core.runner.comparison import matches
from tests.support.exercise import LESSON, changed
from tests.support.mutants import mutants
from tests.support.sites import CONTENT, ROOT

# A mutant may slice a number, and Python says so as it compiles.
pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")

RATES = [
    *product((0, 1), repeat=3),
    *product((0.37,), (0, 0.83, 1), (0, 0.11, 1)),
    (0, 0.83, 0.11),
    (1, 0.83, 0.11),
    (0.123457, 2e-20, 7e-20),
]
READINGS = [list(each) for n in range(1, 5) for each in product(("alarm", "quiet"), repeat=n)]
READINGS += [["alarm"] * 11, ["quiet"] * 11, ["alarm"] * 10 + ["quiet"]]
GRID = {
    "four_cells": [(*rates, cohort) for rates in RATES for cohort in (1, 777)],
    "posterior": [
        (*rates, each, *copied) for rates in RATES for each in READINGS for copied in ((), (True,))
    ],
    "share": [(0, 0), (0, 7), (1, 1), (1, 2), (2, 2), (3, 7), (7, 7), (0.25, 0.75), (2e-20, 7e-20)],
}


def exercises():
    """Wherever one is shipped or shown: its name, checks and solution."""
    pages = [*CONTENT.glob("*.md"), *ROOT.glob("site_template/starter/*.md"), *ROOT.glob("docs/*.md")]
    texts = {path.stem: path.read_text(encoding="utf-8") for path in pages if path.name != "labs.md"}
    for name, text in (texts | {"reference": inspect.getdoc(PythonLab)}).items():
        for lab in re.findall(r"^ *:::\{lab\} python$.*?^ *:::$", text, re.DOTALL | re.MULTILINE):
            blocks = dict(re.findall(r"```\w+ (\w+)\n(.*?)```", textwrap.dedent(lab), re.DOTALL))
            yield name, (read_checks(blocks["checks"]), blocks["solution"])


EXERCISES = dict(exercises())
CHECKS, SOLUTION = EXERCISES[LESSON]


def passes(code, checks=CHECKS):
    outcomes = run(code, checks).outcomes
    return bool(outcomes) and all(outcome.passed for outcome in outcomes)


def difference(code, model):
    """A call on which the two programs disagree, if there is one."""
    theirs, ours = {}, {}
    exec(code, theirs)
    exec(model, ours)
    for name in GRID.keys() & ours.keys():
        for arguments in GRID[name]:
            try:
                same = matches(theirs[name](*arguments), ours[name](*arguments))
            except Exception:
                same = False
            if not same:
                return f"{name}{arguments}"
    return None


@pytest.mark.parametrize("name", EXERCISES)
def test_every_wrong_mutant_fails_a_check(name):
    checks, solution = EXERCISES[name]
    assert passes(solution, checks)
    assert set(re.findall(r"^def (\w+)", solution, re.MULTILINE)) <= GRID.keys()
    made = mutants(solution)
    survivors = [code for code in made if passes(code, checks)]
    assert len(survivors) < len(made) / 2
    assert {code: call for code in survivors if (call := difference(code, solution))} == {}


AGREE, ONCE, GUARD = "len(set(readings)) > 1", "readings = readings[:1]", "evidence == 0"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("in readings:", "in readings[:2]:"),
        (ONCE, 'readings = ["alarm"]'),
        (ONCE, "readings = readings[1:]"),
        (ONCE, "readings = readings[: len(readings) // 2]"),
        (AGREE, '"quiet" in readings'),
        (AGREE, "readings[0] != readings[1]"),
        (AGREE, "readings[0] != readings[-1]"),
        (AGREE, 'readings == ["alarm", "quiet"]'),
        (AGREE, 'readings[0] == "alarm" and "quiet" in readings'),
        ('reading == "alarm"', '"alarm" in readings'),
        ('reading == "alarm"', 'readings[0] == "alarm"'),
        (GUARD, "detection == false_alarm == 0"),
        (GUARD, "healthy == 0"),
    ],
)
def test_a_misunderstanding_fails_a_check(old, new):
    code = changed(SOLUTION, old, new)
    assert difference(code, SOLUTION)
    assert not passes(code)


BY_SUBTRACTING = """
def four_cells(prior, detection, false_alarm, cohort):
    found, false = prior * detection * cohort, (1 - prior) * false_alarm * cohort
    missed = prior * cohort - found
    return [found, missed, false, cohort - found - missed - false]
"""
RIGHT = {
    "powers": """
        alarms, quiets = readings.count("alarm"), readings.count("quiet")
        if copied and alarms and quiets:
            return None
        if copied:
            alarms, quiets = min(alarms, 1), min(quiets, 1)
        top = prior * detection**alarms * (1 - detection) ** quiets
        try:
            return top / (top + (1 - prior) * false_alarm**alarms * (1 - false_alarm) ** quiets)
        except ZeroDivisionError:
            return None
    """,
    "one reading at a time, by counting": """
        if copied and any(each != readings[0] for each in readings):
            return None
        for reading in readings[-1:] if copied else readings:
            faulty, healthy = four_cells(prior, detection, false_alarm, 10000)[reading == "quiet" :: 2]
            if not faulty + healthy:
                return None
            prior = faulty / (faulty + healthy)
        return prior
    """,
    "logarithms": """
        from math import exp, inf, log
        if copied and len(readings := set(readings)) > 1:
            return None
        def score(share, rate):
            factors = [share, *(rate if each == "alarm" else 1 - rate for each in readings)]
            return sum(map(log, factors)) if all(factors) else -inf
        faulty, healthy = score(prior, detection), score(1 - prior, false_alarm)
        return None if faulty == healthy == -inf else 1 / (1 + exp(healthy - faulty))
    """,
    "decimals": """
        from decimal import Decimal
        from math import prod
        if copied:
            agree = min(readings) == max(readings)
            return posterior(prior, detection, false_alarm, [readings[0]]) if agree else None
        share, *rates = (Decimal(str(each)) for each in (prior, detection, false_alarm))
        faulty, healthy = (prod({"alarm": r, "quiet": 1 - r}[each] for each in readings) for r in rates)
        evidence = share * faulty + (1 - share) * healthy
        return share * faulty / evidence if evidence else None
    """,
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solution_of_another_shape_passes(name):
    head = "def posterior(prior, detection, false_alarm, readings, copied=False):"
    assert passes(f"{BY_SUBTRACTING}\n{head}{RIGHT[name]}")
