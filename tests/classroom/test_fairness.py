from math import comb, erfc, exp, pi, sqrt

import numpy as np
import pytest
from scipy import stats

from tests.depth import at_depth
from wizardprob.classroom.fairness import fairness
from wizardprob.faces import FACES
from wizardprob.support.language import InputError, language


def of(*counts):
    return fairness(dict(zip(FACES, counts, strict=True)))


def binomial(n, k, p):
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def test_chi_square_agrees_with_the_closed_form_for_five_degrees():
    result = of(20, 8, 12, 14, 16, 14)
    x = (36 + 36 + 4 + 0 + 4 + 0) / 14
    assert result.chi_square == pytest.approx(x)
    assert result.p_value == pytest.approx(erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3))


def test_the_binomial_test_and_interval_agree_with_sums_of_terms():
    red = of(20, 8, 12, 14, 16, 14).faces["red"]
    terms = [binomial(84, k, 1 / 6) for k in range(85)]
    assert red.p_value == pytest.approx(sum(term for term in terms if term <= terms[20]))
    low, high = red.interval
    assert sum(binomial(84, k, low) for k in range(20, 85)) == pytest.approx(0.025)
    assert sum(binomial(84, k, high) for k in range(21)) == pytest.approx(0.025)


@pytest.mark.parametrize(("first", "dice"), [(1 / 6, 35), (1 / 6, 700), (1 / 5, 700), (1 / 5, 2100)])
def test_both_kinds_of_error_are_as_frequent_as_the_verdict_says(first, dice):
    classes = np.random.default_rng(1).multinomial(dice, [first] + [(1 - first) / 5] * 5, size=20_000)
    rejected = (((classes - dice / 6) ** 2).sum(axis=1) / (dice / 6) > 11.0705).mean()
    if first == 1 / 6:
        assert rejected == pytest.approx(0.05, abs=0.01)
    else:
        assert rejected == pytest.approx(of(dice, 0, 0, 0, 0, 0).power, abs=0.025)


def test_even_counts_are_not_called_proof():
    result = of(12, 11, 12, 12, 11, 12)
    assert not result.rejected
    assert "does not prove" in result.verdict
    assert "too small to show a slight fault" in result.cautions[0]
    assert of(*[700] * 6).cautions == []


def test_uneven_counts_are_rejected_but_never_impossible():
    result = of(7000, 0, 0, 0, 0, 0)
    assert result.rejected
    assert "< 0.0001 %" in result.verdict
    assert "no proof" in result.verdict


def test_there_is_no_verdict_below_five_expected_per_face():
    assert (of(29, 0, 0, 0, 0, 0).too_small, of(30, 0, 0, 0, 0, 0).too_small) == (True, False)
    assert not of(28, 0, 0, 0, 0, 0).rejected
    assert "at least 30 dice, that is 5 throws" in of(28, 0, 0, 0, 0, 0).verdict


def test_one_odd_face_among_six_gets_a_caution():
    result = of(23, 12, 12, 12, 12, 13)
    assert not result.rejected
    assert "Tested alone, red would stand out" in result.cautions[-1]


def test_german_has_decimal_commas():
    with language("de"):
        assert "χ² = 5,71" in repr(of(20, 8, 12, 14, 16, 14))


@pytest.mark.parametrize("counts", [(0,) * 6, (8, -1, 0, 0, 0, 0)])
def test_impossible_counts_are_refused(counts):
    with pytest.raises(InputError, match="at least one die"):
        of(*counts)


@pytest.mark.parametrize("dice", [1, 5, 7, 11, 42, 210, 2100, 35_000, 1_400_000][:: at_depth(3, 1)])
def test_every_figure_agrees_with_scipy(dice):
    luck = np.random.default_rng(dice)
    samples = [luck.multinomial(dice, chances) for chances in ([1 / 6] * 6, [0.2, 0.1] + [0.175] * 4)]
    for counts in [*(sample.tolist() for sample in samples), [dice, 0, 0, 0, 0, 0]]:
        result = of(*counts)
        assert (result.chi_square, result.p_value) == pytest.approx(
            stats.chisquare(counts), rel=1e-9, abs=1e-300
        )
        assert result.power == pytest.approx(stats.ncx2.sf(stats.chi2.isf(0.05, 5), 5, dice / 125), rel=1e-9)
        for face in result.faces.values():
            test = stats.binomtest(face.count, dice, 1 / 6)
            assert face.p_value == pytest.approx(test.pvalue, rel=1e-7, abs=1e-300)
            assert face.interval == pytest.approx(test.proportion_ci(), abs=1e-9)
