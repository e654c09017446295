from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wizardprob.support.figures import decimal, one_in, percent
from wizardprob.support.language import language


@given(st.integers(1, 30), st.integers(0, 3))
def test_only_the_impossible_is_0_and_only_the_certain_100(power, digits):
    for chance in Fraction(1, 6**power), 1 - Fraction(1, 6**power):
        assert 0 < float(percent(chance, digits).strip("<> %")) < 100


@pytest.mark.parametrize(
    ("chance", "english", "german"),
    [
        (Fraction(1, 6), "16.7 %", "16,7 %"),
        (Fraction(1, 6**7), "0.0004 %", "0,0004 %"),
        (1 - Fraction(1, 6**21), "> 99.9999 %", "> 99,9999 %"),
        (0, "0 %", "0 %"),
    ],
)
def test_percent(chance, english, german):
    assert percent(chance) == english
    with language("de"):
        assert percent(chance) == german


def test_german_numbers():
    with language("de"):
        assert (decimal(-1234.5), one_in(Fraction(1, 6**7))) == ("-1.234,50", "1 von 279.936")
