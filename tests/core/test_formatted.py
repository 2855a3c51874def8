"""Numbers that know whether they were rounded, and the lines of working made from them."""

from fractions import Fraction as F

import pytest

from bayes_core.formatting import count, line, marked, number, percent, rate
from bayes_core.nouns import Word


@pytest.mark.parametrize(
    ("sides", "text"),
    [
        (([count(16), "/", count(20)], rate(F(4, 5))), "16/20 = 80%"),
        (([count(16), "/", count(65)], percent(F(16, 65))), "16/65 ≈ 24.62%"),
        (([count(1), "/", count(8)], percent(F(1, 8))), "1/8 = 12.50%"),
        (([rate(F(9, 10)), " / ", rate(F(1, 3))], number(F(27, 10))), "90% / 33.33% ≈ 2.7"),
        (([number(F("0.9999999")), " × 1"], number(F("0.9999999"))), "0.9999999 × 1 = 0.9999999"),
        (("299,999/300,000", percent(F(299_999, 300_000))), "299,999/300,000 > 99.99%"),
        (([number(F(1, 3)), "/0.3333"], percent(F(299_999, 300_000))), "0.3333/0.3333 ≈ 99.99967%"),
        (("P", [number(1 - F(1, 10**30)), " × 0.05"], "0.05"), "P ≈ 0.99999999 × 0.05 ≈ 0.05"),
    ],
)
def test_the_relation_comes_from_both_sides(sides, text):
    assert line(*sides).replace("\xa0", " ") == text


def test_only_what_is_rounded_is_marked():
    assert number(F(4_999_999)) == "4,999,999"
    assert [marked(percent(F(1, n))) for n in (3, 8)] == ["≈33.33%", "12.50%"]


def test_a_noun_agrees_with_its_count():
    amounts = (0, 1, F(1, 2), F("1.0001"), 2000)
    assert [Word("alarm", "alarms").counted(n) for n in amounts] == [
        "0 alarms",
        "1 alarm",
        "0.5 alarms",
        "≈1.00 alarms",
        "2,000 alarms",
    ]
    assert Word("person", "people").counted(2) == "2 people"
