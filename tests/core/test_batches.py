from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import comb, factorial, sqrt
from statistics import fmean, variance

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_core.models.batches import binomial, draw
from bayes_core.models.sensor import Sensor

LINE = Sensor(Fraction("0.01"), Fraction("0.9"), Fraction("0.05"))
rates = st.sampled_from([Fraction(x) for x in ("0", "1e-30", "1/3", "0.9", "0.99999999999999999999", "1")])


def test_a_seeds_draws_never_change():
    """Links and lessons rely on this."""
    assert draw(LINE, 1000, 5, 1) == [(9, 54), (15, 48), (8, 54), (13, 50), (7, 55)]
    assert draw(LINE, 1_000_000, 1, 999_999) == [(8987, 49597)]


def test_more_batches_leave_the_earlier_ones_alone():
    assert draw(LINE, 1000, 100, 7)[:10] == draw(LINE, 1000, 10, 7) != draw(LINE, 1000, 10, 8)


@pytest.mark.parametrize(("trials", "chance"), [(1, "1/2"), (20, "9/10"), (300, "1/20"), (1000, "9/1000")])
def test_each_count_takes_its_exact_share_of_the_random_bits(trials, chance):
    p = Fraction(chance)
    edges = [0, *accumulate(comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(trials + 1))]
    margin = 2**24  # One part in 10¹² of the range.
    for k in range(trials + 1):
        low, high = int(edges[k] * 2**64) + margin, int(edges[k + 1] * 2**64) - margin
        if low < high:
            assert binomial(trials, float(p), low) == binomial(trials, float(p), high) == k


def test_the_two_cells_together_are_multinomial():
    sensor, size, batches = Sensor(Fraction(2, 5), Fraction(3, 4), Fraction(1, 2)), 4, 20_000
    seen, chi_squared = Counter(draw(sensor, size, batches, 1)), 0
    for true in range(size + 1):
        for false in range(size + 1 - true):
            quiet = size - true - false
            ways = factorial(size) / factorial(true) / factorial(false) / factorial(quiet)
            expected = batches * ways * 0.3**true * 0.3**false * 0.4**quiet
            chi_squared += (seen[true, false] - expected) ** 2 / expected
    assert 3.04 < chi_squared < 36.12  # The central 99.8% for 14 degrees of freedom.


def test_a_million_parts_have_the_right_mean_and_spread():
    counts = [binomial(10**6, 0.3, (2 * n + 1) * 2**64 // 20_000) for n in range(10_000)]
    assert fmean(counts) == pytest.approx(300_000, abs=0.1)
    assert sqrt(variance(counts)) == pytest.approx(sqrt(10**6 * 0.3 * 0.7), rel=0.001)


@given(rates, rates, rates, st.sampled_from([1, 2, 1000]), st.integers(0, 999_999))
def test_an_impossible_cell_stays_empty(prior, detection, false_alarm, size, seed):
    for batch in draw(Sensor(prior, detection, false_alarm), size, 3, seed):
        assert 0 <= batch.faulty <= batch.alarms <= size
        assert prior * detection or not batch.faulty
        assert (1 - prior) * false_alarm or not batch.healthy
        assert batch.alarms == size or (detection, false_alarm) != (1, 1)
        assert (batch.share is None) == (batch.alarms == 0)
