"""Exact results in pandas, numpy, plotly and sympy."""

import sys
from collections import Counter
from fractions import Fraction
from math import comb

import pandas as pd
import plotly.graph_objects as go
import pytest
import sympy
from scipy import stats

import wizardprob as wp
from wizardprob.exact.formulas import binomial
from wizardprob.support.language import language

RED_3 = wp.odds("red 3")
PAIRS = wp.Distribution({(True, 1): 1, (False, 2): 3})


def test_a_frame_has_each_outcome_with_a_float_and_a_fraction():
    frame = RED_3.count.to_frame()
    assert dict(zip(frame["outcome"], frame["fraction"], strict=True)) == dict(RED_3.count)
    assert frame["probability"].dtype == float
    assert (frame["outcome"] * frame["probability"]).sum() == pytest.approx(RED_3.count.mean())
    fools = RED_3.final.to_frame().groupby("fool")["fraction"].sum()
    assert fools.to_dict() == dict(RED_3.face("fool"))
    assert PAIRS.to_frame().to_numpy().tolist() == [[False, 2, 0.75, 0.75], [True, 1, 0.25, 0.25]]


@pytest.mark.parametrize("chances", [RED_3.count, RED_3.final, PAIRS, wp.Distribution({"ab": 1, "c": 2})])
def test_pandas_drops_no_chance(chances):
    frame = pd.DataFrame(chances, columns=["outcome", "chance"])
    assert list(frame["outcome"]) == list(chances)
    assert list(frame["chance"]) == [float(chance) for chance in chances.values()]
    assert list(pd.Series(chances)) == list(chances.values())


@pytest.mark.parametrize("seer", [None, "blue 1"])
def test_a_table_is_a_frame_and_still_a_sequence_of_rows(seer):
    table = wp.table(seer=seer)
    with language("de"):
        frame = table.to_frame()
    assert list(frame["prediction"]) == [row.prediction.key for row in table]
    assert list(frame["fraction"]) == list(pd.DataFrame(table)["hit"]) == [row.hit for row in table]
    assert list(frame["points"]) == list(table.figure().data[0].y) == [float(row.points) for row in table]
    assert list(pd.DataFrame(table[:3])["points"]) == [row.points for row in table[:3]]


def test_the_keeps_are_a_frame():
    keeps = wp.odds("red 2", dice="r r r w w f g", throws_left=1).keeps
    frame = pd.DataFrame(keeps)
    assert list(frame) == ["keep", "picked", "turn_to", "hit", "points", "cost"]
    assert list(frame["hit"]) == [option.hit for option in keeps]


def test_without_pandas_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        RED_3.count.to_frame()


def test_a_figure_shows_the_chances_and_text_stays_text():
    figure = RED_3.count.figure()
    assert isinstance(figure, go.Figure)
    assert dict(zip(figure.data[0].x, figure.data[0].y, strict=True)) == pytest.approx(dict(RED_3.count))
    assert wp.Distribution({"<b>$x$": 1}).figure().data[0].x == ("&lt;b&gt;&#36;x&#36;",)
    assert len(RED_3.final.figure().data[0].x) == len(RED_3.final)


def test_a_sample_follows_the_chances_and_its_seed():
    chances = wp.Distribution({"a": 1, "b": 2, "c": 7})
    drawn = Counter(chances.sample(20_000, seed=1))
    assert stats.chisquare([drawn[x] for x in "abc"], [2000, 4000, 14_000]).pvalue > 0.01
    assert chances.sample(50, seed=1) == wp.Distribution({"c": 70, "b": 20, "a": 10}).sample(50, seed=1)
    assert chances.sample(50, seed=1) != chances.sample(50, seed=2)
    assert set(RED_3.final.sample(100)) <= set(RED_3.final)


@pytest.mark.parametrize("size", [-1, 2.5, "3", 10**9])
def test_a_size_that_cannot_be_is_refused(size):
    with pytest.raises(wp.InputError, match="size of a sample"):
        RED_3.count.sample(size)


@pytest.mark.parametrize("relation", ["exactly", "at least", "at most"])
@pytest.mark.parametrize(("n", "k"), [(7, 3), (30, 14), (0, 0)])
@pytest.mark.parametrize("p", [Fraction(0), Fraction(2, 7), Fraction(1)])
def test_a_symbol_and_a_fraction_give_the_same_as_the_plain_sum(n, k, p, relation):
    counts = {"exactly": [k], "at least": range(k, n + 1), "at most": range(k + 1)}[relation]
    expected = sum(comb(n, i) * p**i * (1 - p) ** (n - i) for i in counts)
    q = sympy.Symbol("q")
    assert binomial(n, k, p, relation).value == binomial(n, k, p, relation).expression.doit() == expected
    assert binomial(n, k, q, relation).value.subs(q, p) == expected


def test_a_symbol_is_printed_as_at_school():
    p = sympy.Symbol("p")
    assert binomial(7, 3, p).lines[0].text == "C(7,3) · p^3 · (1 - p)^4"
    assert binomial(30, 20, p, "at most").lines[0].text == "Σ(k = 0 … 20) C(30,k) · p^k · (1 - p)^(30 - k)"
    assert "<math" in binomial(30, 20, p / 2, "at most").html


@pytest.mark.parametrize(("k", "p"), [(800, Fraction(1, 6)), (40, Fraction(1, 100)), (0, Fraction(1, 2))])
def test_five_thousand_trials_stay_exact_and_short(k, p):
    working = binomial(5000, k, p, "at most")
    assert float(working.value) == pytest.approx(stats.binom.cdf(k, 5000, float(p)), rel=1e-9)
    assert len(working.text) < 200 and "<math" in working.html and "≈ <" not in working.text
    with pytest.raises(wp.InputError, match="5000"):
        binomial(5001, k, p)
