"""Distributions that calculate, against plain enumeration and scipy."""

import operator
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import count, product
from math import comb, prod

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests.depth import at_depth
from wizardprob import Distribution, InputError, odds

D6 = Distribution(range(1, 7))
NUMBERS = st.integers(-6, 6) | st.fractions(-3, 3, max_denominator=4) | st.sampled_from([1000, 10**9])
LAWS = st.dictionaries(NUMBERS, st.integers(1, 9), min_size=1, max_size=4).map(Distribution)
quickly = settings(max_examples=at_depth(25, 300))


def enumerated(function, *laws):
    chances = Counter()
    for outcomes in product(*laws):
        chances[function(*outcomes)] += prod(law[x] for law, x in zip(laws, outcomes, strict=True))
    return dict(chances)


@quickly
@given(LAWS, LAWS, NUMBERS)
def test_operands_are_independent(first, second, number):
    for operation in operator.add, operator.sub, operator.mul:
        assert dict(operation(first, second)) == enumerated(operation, first, second)
        assert dict(operation(first, number)) == enumerated(operation, first, {number: 1})
        assert dict(operation(number, first)) == enumerated(operation, {number: 1}, first)
    assert dict(-first) == enumerated(operator.neg, first)
    assert dict(abs(first)) == enumerated(abs, first)
    if 0 not in second:
        assert dict(first / second) == enumerated(Fraction, first, second)
        assert dict(number / second) == enumerated(Fraction, {number: 1}, second)


@quickly
@given(LAWS, st.integers(0, 4))
def test_the_sum_of_n_is_that_of_all_ordered_outcomes(law, n):
    assert dict(law.sum_of(n)) == enumerated(lambda *terms: sum(terms), *[law] * n)
    assert law.sum_of(n + 1) == sum([law] * (n + 1))


def test_a_long_sum_is_the_binomial_law():
    sixes = Distribution({0: 5, 1: 1}).sum_of(600)
    assert sixes[100] == Fraction(comb(600, 100) * 5**500, 6**600)
    assert float(sixes.at_most(90)) == pytest.approx(stats.binom.cdf(90, 600, 1 / 6))
    assert sixes.std() == pytest.approx(stats.binom.std(600, 1 / 6))
    assert [sixes.quantile(q) for q in (0.025, 0.5, 0.975)] == list(
        stats.binom.ppf([0.025, 0.5, 0.975], 600, 1 / 6)
    )


@quickly
@given(LAWS, st.fractions(0, 1))
def test_a_quantile_is_the_first_outcome_that_reaches_the_share(law, share):
    assert law.quantile(share) == next(x for x in law if law.at_most(x) >= share)


@pytest.mark.parametrize("law", [D6, (D6 - 2 * D6) / 4, odds("red 3").count, D6.map(lambda pips: pips > 4)])
def test_scipy_gets_the_same_law(law):
    theirs = law.to_scipy()
    assert list(theirs.pmf([float(x) for x in law])) == pytest.approx(list(law.values()))
    assert (theirs.mean(), theirs.std(), theirs.ppf(0.51)) == pytest.approx(
        (law.mean(), law.std(), law.quantile(0.51))
    )
    assert set(theirs.rvs(size=50, random_state=1)) <= {float(x) for x in law}


@pytest.mark.parametrize(
    "weights",
    [
        (0.7, 0.3),
        (0.7, 1 - 0.7),
        (7 / 30, 1 / 10),
        (70.0, 30),
        (7e-30, 3e-30),
        (Decimal("0.7"), Fraction(3, 10)),
        *(np.array([0.7, 0.3], kind) for kind in (np.float64, np.float32, np.float16)),
        np.array([70, 30], np.int8),
    ],
)
def test_weights_are_read_as_written(weights):
    assert dict(Distribution(dict(enumerate(weights)))) == {0: Fraction(7, 10), 1: Fraction(3, 10)}


def test_a_long_decimal_keeps_all_its_digits():
    assert Distribution({0: 0.333333333333, 1: 0.666666666667})[0] == Fraction(333333333333, 10**12)


def test_decimals_as_outcomes_and_operands_are_read_as_written():
    prices = Distribution([0.1, 0.2])
    assert (prices + prices)[0.3] == (prices + prices)[Fraction(3, 10)] == Fraction(1, 2)
    assert (D6 * 0.1).at_least(0.1) == (D6 / 10).at_most(0.6) == 1
    assert (prices.mean(), 0.3 in D6 / 10, (D6 / 3)[1 / 3]) == (Fraction(3, 20), True, Fraction(1, 6))
    assert (D6 / 10)[np.float32(0.3)] == (D6 / 10)[Decimal("0.3")] == prices[Fraction(1, 10)] / 3


def test_numpys_numbers_calculate_and_never_overflow():
    assert np.int64(2) * D6 == D6 * np.float64(2) == 2 * Distribution(np.arange(1, 7))
    assert np.float32(0.5) + D6 == D6 + Fraction(1, 2)
    assert D6.sum_of(np.int64(2)) == D6 + D6
    assert list(Distribution([np.int8(100)]) * np.int8(100)) == [10_000]


def test_a_list_counts_its_repeats_and_a_series_must_say_what_it_is():
    assert Distribution("aab") == Distribution(Counter(a=2, b=1)) == Distribution(Distribution(iter("baa")))
    with pytest.raises(InputError, match="tolist"):
        Distribution(pd.Series([1, 1, 2]).value_counts())


def test_floats_stay_floats():
    rounded = Distribution.in_floats({0: 0.25, 2: 0.75})
    for law in (
        rounded,
        D6 + rounded,
        rounded.sum_of(2),
        rounded.map(abs),
        rounded.given(bool),
        Distribution(rounded),
    ):
        assert {type(x) for x in (law[2], law.mean(), law.variance(), law.at_least(1))} == {float}
        assert "/" not in repr(law)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: D6.sum_of(10**5), "too large"),
        (lambda: D6.sum_of(10**400), "too large"),
        (lambda: Distribution(10**n for n in range(30)).sum_of(30), "too large"),
        (lambda: Distribution(range(5000)) * Distribution(range(5000)), "too large"),
        (lambda: Distribution(count()), "too long"),
        (lambda: D6.sum_of(-1), "number of terms"),
        (lambda: D6.sum_of(2.5), "number of terms"),
        (lambda: D6 / 0, "divide by 0"),
        (lambda: 1 / (D6 - 1), "divide by 0"),
        (lambda: D6 + "1", "calculates with numbers"),
        (lambda: D6 * float("inf"), "calculates with numbers"),
        (lambda: D6.map(str) + 1, "no exact number"),
        (lambda: D6.quantile(90), "from 0 to 1"),
        (lambda: D6.at_least("3"), "number"),
        (lambda: Distribution({1: float("nan")}), "Weights"),
        (lambda: Distribution(6), "no mapping"),
        (lambda: Distribution([[1, 2]]), "no mapping"),
        (lambda: Distribution([]), "at least one"),
        (lambda: Distribution([1], ["a", "b"]), "label"),
        (lambda: D6.marginal(0), "joint law"),
        (lambda: Distribution([(1, 2)]).marginal(2), "from 0 to 1"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()


def test_the_median_is_the_lower_of_two_in_the_middle():
    assert (D6.median(), (D6 + D6).median()) == (stats.randint(1, 7).median(), 7)
