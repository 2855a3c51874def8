from fractions import Fraction

import pytest

from bayes_core.models.naive_bayes import classify, train, words

CHINA = dict(zip("abcdef", zip((5, 1, 1, 1, 0, 0), (1, 0, 0, 0, 1, 1), strict=True), strict=True))


def test_the_published_example():
    """Computed from Manning, Raghavan and Schütze, Introduction to Information Retrieval, example 13.1."""
    features = train(CHINA, smoothing=True)
    assert features["a"] == (Fraction(3, 7), Fraction(2, 9))
    assert features["e"] == (Fraction(1, 14), Fraction(2, 9))
    result = classify(Fraction(3, 4), features, {"a": 3, "e": 1, "f": 1})
    assert round(float(result.posterior["first"]), 8) == 0.68975861


def test_without_smoothing_one_zero_vetoes_and_two_opposite_ones_leave_no_answer():
    features = train(CHINA, smoothing=False)
    assert classify(Fraction(3, 4), features, {"a": 50, "e": 1}).posterior["first"] == 0
    assert classify(Fraction(3, 4), features, {"b": 1, "e": 1}).posterior is None


def test_a_class_with_no_counts_has_no_likelihoods_unless_smoothed():
    counts = {"a": (3, 0), "b": (1, 0)}
    assert classify(Fraction(1, 2), train(counts, smoothing=False), {"a": 1}) is None
    assert train(counts, smoothing=True)["a"] == (Fraction(2, 3), Fraction(1, 2))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("FREE!!! Risk-free,\u00a0today’s", ["free", "risk", "free", "today", "s"]),
        ("Cafe\u0301 CAFÉ", ["café", "café"]),
        ("मुफ़्त 100", ["मुफ़्त", "100"]),
        (" … ", []),
    ],
)
def test_words_as_people_type_them(text, found):
    assert words(text) == found
