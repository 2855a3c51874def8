"""Running and marking a learner's code, whatever the exercise."""

import json
import sys
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core.checks import Check, read_checks
from bayes_core.errors import InputError
from bayes_core.runner import MOST_OUTPUT, respond, run
from bayes_core.runner.comparison import diagnosis, matches, show, show_both

CHECKS = "Half\n>>> share(1, 2)\n1 / 2\nDivide.\n\nNothing\n>>> share(0, 0)\nNone\n"
RIGHT = "def share(a, b):\n    return a / b if b else None\n"


def ran(code):
    return run(code, read_checks(CHECKS))


def test_checks_are_read():
    assert read_checks("\n A \n>>> f(1)\n2\nOne.\nTwo.\n \n\nB\n>>> g()\nNone") == [
        Check("A", "f(1)", "2", "One. Two."),
        Check("B", "g()", "None", ""),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "needs a line each"),
        (">>> f()\n1", "needs a line each"),
        ("A\n>>> f()", "“A” needs"),
        ("A\n>>> f()\n1\nB\n>>> g()\n2", "then a blank line"),
        ("A\n>>> f(\n1", "“f(” is not a Python expression"),
        ("A\n>>> f()\nIt should be 1.", "is not a Python expression"),
        ("A\n>>> f()\n1\n\nA\n>>> g()\n1", "Two checks are named “A”"),
        ("\n\n".join(f"{n}\n>>> f()\n1" for n in range(31)), "at most 30"),
    ],
)
def test_bad_checks_are_refused(text, said):
    with pytest.raises(InputError) as caught:
        read_checks(text)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (Fraction(2, 13), 90 / 585),
        (Decimal(2) / 13, Fraction(2, 13)),
        (0.1 + 0.2, 0.3),
        (-0.0, 0),
        ([90.0, Fraction(10)], (90, 10)),
        ({"a": 0.1 + 0.2}, {"a": 0.3}),
        (float("inf"), float("inf")),
    ],
)
def test_equal_values_match(actual, expected):
    assert matches(actual, expected)


@pytest.mark.parametrize(
    ("actual", "expected", "said"),
    [
        (0, None, "Undefined is not 0"),
        (float("nan"), None, "NaN"),
        (Decimal("NaN"), None, "NaN"),
        (0.5, None, "invented"),
        ("undefined", None, "This is text"),
        ("15%", 0.15, "This is text"),
        (None, 0, "no return"),
        (0.1538, 2 / 13, "rounding"),
        (15, 0.15, "not a percentage"),
        ((1, ...), (1, 2), "three dots"),
        ([(1, ...)], [(1, 2)], "three dots"),
        (1e-300, 0, ""),
        (False, 0, ""),
        (1, True, ""),
        (float("nan"), 1, ""),
        (10**400, 1, ""),
        ((1, 2, 3), (1, 2), ""),
        ({"b": 1}, {"a": 1}, ""),
    ],
)
def test_wrong_values_are_diagnosed(actual, expected, said):
    assert not matches(actual, expected)
    found = diagnosis(actual, expected)
    assert said in found if said else found == ""


@given(st.floats(1e-300, 1e300), st.floats(-1e-8, 1e-8))
def test_numbers_that_differ_never_look_alike(expected, error):
    actual = expected * (1 + error)
    assert matches(actual, expected) or len(set(show_both(actual, expected))) == 2


def test_values_are_shown_briefly():
    assert show(namedtuple("Cells", "a b")(495.00000000000006, Fraction(1, 4))) == "(495, 0.25)"
    assert show_both(Fraction(2, 13), 2 / 13) == ("0.153846", "0.153846")
    assert show({"a": (1234567,), "b": [None, ...]}) == "{'a': (1234567,), 'b': [None, ...]}"
    assert show(10**5000) == "a number of over 300 digits"
    assert len(show([["x" * 10**4] * 100] * 100)) <= 201


def test_a_run_gives_each_check_and_the_output():
    request = {"code": "print('<b>', 1)\ndef share(a, b):\n    return a / b", "checks": CHECKS}
    found = json.loads(respond(json.dumps(request)))
    half, nothing = found["outcomes"]
    assert half == ["Half", "share(1, 2)", True, "0.5", "0.5", "", 0]
    assert nothing[2:5] == [False, "None", "ZeroDivisionError: division by zero"]
    assert "undefined, so return None" in nothing[5]
    assert (nothing[6], found["output"], found["error"]) == (3, "<b> 1\n", "")


@pytest.mark.parametrize(
    ("code", "line", "said"),
    [
        ("x = 1\ndef f(:\n", 2, "SyntaxError"),
        ("def f():\nreturn 1", 2, "IndentationError"),
        ("x = 1\nreturn x", 2, "outside function"),
        ("x = 1\ny = “alarm”", 2, "curly quotation mark"),
        ("y = 'alarm’", 1, "curly quotation mark"),
        ("def f():\n\u00a0\u00a0return 1", 2, "no-break space"),
        ("x = 1 − 2", 1, "long dash"),
        ("x = 1 × 2", 1, "a star"),
        ("x = max(0,01, 0,9)", 1, "with a point"),
        ("x = 1,050", 1, "thousands with no mark"),
        ("x = \u200b1", 1, "zero width space"),
        ("import fractions\n\nfractions.Fraction(1, 0)", 3, "ZeroDivisionError"),
        ("\neval('1 +')", 2, "SyntaxError"),
        ("import no_such_module", 1, "Only the standard library"),
        ("faulty = 1\nfalty + 1", 2, "Check the spelling"),
        ("def f(): 1\nf() + 1", 2, "no return"),
        ("x = …", 1, "an ellipsis"),
        ("raise ValueError('x' * 10**6)", 1, "ValueError: xxx"),
        (
            "error = ValueError('first\\nsecond')\nerror.add_note('a note')\nraise error",
            3,
            "ValueError: first",
        ),
        ("\nname = input('Name? ')", 2, "input()"),
        ("import sys\nsys.exit(0)", 2, "exit()"),
        ("def share(a, b):\n    raise SystemExit", 2, "exit()"),
        ("def share(a, b):\n    return share(a, b)", 2, "calls itself"),
        ("x = [0] * 2**60", 1, "out of memory"),
        ("while True:\n    print('more')", 2, "printed more than 10,000"),
        (f"try:\n    input()\nexcept:\n    pass\n{RIGHT}", 2, "input()"),
    ],
)
def test_what_ends_a_run_is_named_with_its_line(code, line, said):
    streams = sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"]
    found = ran(code)
    assert said in found.error
    assert (found.line, found.outcomes, found.code) == (line, (), code)
    assert len(found.error) < 250
    assert len(found.output) <= MOST_OUTPUT
    assert (sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"]) == streams


def test_an_interrupt_ends_the_run_and_keeps_its_output():
    found = ran("def share(a, b):\n    print('in')\n    raise KeyboardInterrupt")
    assert "loop that never ends" in found.error
    assert (found.line, found.output, found.outcomes) == (3, "in\n", ())


@pytest.mark.parametrize(
    "code",
    [
        f"from dataclasses import dataclass\n@dataclass\nclass Cell:\n    n: 'int'\n{RIGHT}",
        f"{RIGHT}\nif __name__ == '__main__':\n    print(share(1, 4), flush=True)",
        f"# “Curly” marks\u00a0are fine in a comment.\n{RIGHT}",
        RIGHT.replace("    ", "\t"),
    ],
)
def test_ordinary_programs_pass(code):
    assert [outcome.passed for outcome in ran(code).outcomes] == [True, True]


def test_a_variable_does_not_break_a_check_that_calls_its_namesake():
    assert run("sum = 0", [Check("Sum", "sum([1, 2])", "3", "")]).outcomes[0].passed


def test_the_authors_reason_is_only_for_a_wrong_value():
    assert ran("def share(a, b): return b").outcomes[0].reason == "Divide."
    assert ran("def share(a, b): return a.b").outcomes[0].reason == ""


def test_a_missing_function_is_named():
    assert "define share" in ran("def shar(a, b): ...").outcomes[0].reason
