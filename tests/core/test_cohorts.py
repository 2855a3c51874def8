from fractions import Fraction as F

import pytest

from bayes_core.models.cohorts import round_cohort, whole_cohort


@pytest.mark.parametrize(
    ("shares", "preferred", "size"),
    [
        ([F(3, 5), F(3, 20)], 200, 200),
        ([F(3, 5), F(3, 20)], 30, 100),
        ([F(49, 10_000), F(199, 4000)], 0, 100_000),
        ([F(1, 3), F(1, 7), F(0)], 100, 21),
        ([F(1, 10**13)], 0, None),
    ],
)
def test_whole_cohort(shares, preferred, size):
    assert whole_cohort(shares, preferred) == size


@pytest.mark.parametrize(
    ("shares", "size"),
    [
        ([F(1, 2), F(0)], 100),
        ([F(9, 1000), F(495, 10_000)], 10_000),
        ([F(1, 3)], 100_000),
        ([F(1, 3), F(1, 70_000)], 1_000_000),
        ([F(1, 10**30)], 10**12),
    ],
)
def test_round_cohort(shares, size):
    assert round_cohort(shares) == size
