"""The numbers in a page's prose and formulas follow its language; its Markdown keeps one form."""

import re

import pytest

from bayes_core import messages
from tests.support.labs import text_of
from tests.support.languages import LANGUAGES, po
from tests.support.lessons import html_of, problems, read

LAB = ":::{lab} sensor\n:id: a\n:cohort: 1,000\n:prior: 1.5%\n:::\n\n"


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    messages.use(b"")


def shown(folder, language, text):
    html = html_of(folder, LAB + text, site_toml=f'language = "{language}"')
    return re.sub("[\xa0\u2009\u202f]", "_", text_of(html))


def test_an_authors_sentence(tmp_path):
    text = "Von {value}`a.cohort` Frauen sind {live}`a.prior` krank, oder {value}`a.cohort × 1,001.5`."
    assert shown(tmp_path, "de", text) == "Von 1.000 Frauen sind 1,5_% krank, oder 1.001.500."


@pytest.mark.parametrize(
    ("language", "tex", "expected"),
    [
        ("de", r"0.9 \times \value{a.cohort} = 900", "0,9×1.000=900"),
        ("de", r"10{,}000 \times 2.5\% + 0{,}9", "10.000×2,5_%+0,9"),
        ("de", r"B(0.5, 2) + C(12, 2) + P(A, B)", "B(0,5;2)+C(12,2)+P(A,B)"),
        ("de", r"(\live{a.cohort}, 3)", "(1.000;3)"),
        ("de", r"\value{1665} + 1.6650", "1.665+1,6650"),
        ("fr", r"1.665 + 10{,}000", "1,665+10_000"),
        ("tr", r"2.5\% + \value{a.prior}", "%2,5+%1,5"),
        ("hi", r"(0.5, 1{,}000{,}000)", "(0.5,10,00,000)"),
        ("ar-EG", r"1 - 0.9", "١−٠٫٩"),
    ],
)
def test_a_formula(tmp_path, language, tex, expected):
    assert shown(tmp_path, language, f"${tex}$") == expected


@pytest.mark.parametrize("tex", ["10.000", "1{,}665"])
def test_a_formula_that_could_mean_two_things(tmp_path, tex):
    (problem,) = problems(tmp_path, {"site.toml": 'language = "de"', "a.md": f"${tex}$"})
    assert f"{tex} could mean two things" in problem.message


@pytest.mark.parametrize("language", LANGUAGES)
def test_claims_hold_in_every_language(tmp_path, language):
    labs = ":::{lab} odds\n:id: o\n:prior: 1 in 2,000\n:false-alarm: 0%\n:::\n\n"
    labs += ":::{lab} rate\n:id: r\n:successes: 3\n:trials: 10\n:::\n\n"
    claims = [
        *("a.cohort == 1,000", "a.posterior == 21.51%", "a.posterior == 0.215", "a.posterior < 1 in 4"),
        *(
            "a.posterior / 1,000 as 1 in N == 1 in 4,648",
            "o.prior-odds == 1 : 1,999",
            "o.ratio-alarm == infinite",
        ),
        *("r.low == 10.93%", "r.low < 11%", "r.high > 60.5%"),
    ]
    words = po(language) + '\nmsgid "infinite"\nmsgstr "∞"\n'
    files = {"site.toml": f'language = "{language}"', f"locale/{language}.po": words}
    assert read(tmp_path, files | {"a.md": LAB + labs + " ".join(f"{{pin}}`{x}`" for x in claims)})
    (problem,) = problems(tmp_path, files | {"a.md": LAB + "{pin}`a.posterior == 21.6%`"})
    assert "but it is 21.51% (≈0.215139)" in problem.message
