import operator
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from wizardprob import Dice, Distribution, InputError, odds, solve

DIE = Distribution(dict.fromkeys(range(1, 7), 1))


def test_a_die():
    assert (DIE.exactly(2), DIE.at_least(2), DIE.at_most(2)) == (
        Fraction(1, 6),
        Fraction(5, 6),
        Fraction(1, 3),
    )
    assert (DIE.mean(), DIE.variance()) == (Fraction(7, 2), Fraction(35, 12))
    assert (DIE[7], 7 in DIE) == (0, False)


def test_weights_may_be_fractions():
    assert dict(Distribution({"a": Fraction(1, 2), "b": Fraction(1, 3), "c": 0})) == {
        "a": Fraction(3, 5),
        "b": Fraction(2, 5),
    }


def test_with_no_fool_the_other_five_faces_share_the_dice():
    first = odds("red 3").after(1)
    assert first.given(lambda dice: not dice["fool"]).map(lambda dice: dice["red"]).mean() == Fraction(7, 5)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: DIE.given(lambda pips: pips > 6),
        lambda: DIE.map(str).mean(),
        lambda: odds("red 3").after(1).at_least(2),
        lambda: odds("red 3").after(4),
        lambda: Distribution({1: "0.5"}),
        lambda: Distribution({1: -1, 2: 2}),
        lambda: Distribution({}),
    ],
)
def test_mistakes_get_a_message(mistake):
    with pytest.raises(InputError):
        mistake()


def test_outcomes_stay_text_in_a_notebook():
    assert "&lt;b&gt;" in Distribution({"<b>": 1})._repr_html_()


@pytest.mark.parametrize("compare", [operator.eq, operator.ne, operator.lt, operator.ge, max])
def test_comparing_with_a_number_says_how_to_ask(compare):
    for pair in (DIE, 3), (0.5, DIE):
        with pytest.raises(TypeError, match="Ask for a chance"):
            compare(*pair)


def test_two_laws_are_equal_or_not_but_have_no_order():
    assert DIE == Distribution(range(1, 7)) != 2 * DIE
    with pytest.raises(TypeError, match="Ask for a chance"):
        max(DIE, DIE)


def test_a_mean_of_dice_meets_decimals_as_they_are_written():
    mean, total = DIE.sum_of(10) / 10, DIE.sum_of(10)
    for tenths in range(10, 61):
        x = tenths / 10
        assert mean.chance(lambda m, x=x: m <= x) == total.at_most(tenths)
        assert mean.chance(lambda m, x=x: x == m) == total[tenths]
    near = total.chance(lambda pips: 32 <= pips <= 38)
    assert mean.chance(lambda m: abs(m - 3.5) <= 0.3) == abs(mean - 3.5).chance(lambda d: d <= 0.3) == near
    assert mean.chance(lambda m: abs(m - 3.3) <= 0.3) == total.chance(lambda pips: 30 <= pips <= 36)
    assert max((DIE / 10).map(lambda x: x * 2**0.5)) == 0.6 * 2**0.5
    assert (DIE / 10).median() == 0.3
    assert repr(min(DIE / 10)) == "Fraction(1, 10)"


def test_the_joint_law_of_independent_ones():
    coin = Distribution({"H": 2, "T": 1}, "coin")
    assert DIE.joint(coin, DIE) == Distribution(product(range(1, 7), "HHT", range(1, 7)))
    assert coin.joint(coin).labels == ("coin", "coin")
    with pytest.raises(InputError, match="too large"):
        DIE.joint(*[DIE] * 20)


def test_a_function_that_returns_a_law_is_a_second_stage():
    heads = DIE.map(Distribution([0, 1]).sum_of)
    assert heads == {k: sum(Fraction(comb(n, k), 6 * 2**n) for n in range(1, 7)) for k in range(7)}
    again_on_a_six = DIE.map(lambda pips: 6 + DIE if pips == 6 else pips)
    assert (again_on_a_six[5], again_on_a_six[6], again_on_a_six[7]) == (Fraction(1, 6), 0, Fraction(1, 36))


def test_dice_and_faces_are_found_however_they_are_written():
    first = odds("red 3").after(1)
    assert first["r r r r r r w"] == first[["Zauberer", *["rot"] * 6]] == Fraction(7, 6**7)
    assert odds("red 3").die["Narr"] == Fraction(1, 6)
    pair = solve(sum, dice=2, throws=1, die=DIE).final
    assert (pair[6, 1], pair[[1, 6]], pair[1, 7]) == (Fraction(1, 18), Fraction(1, 18), 0)
    assert "Narr" in Dice("r f")
    assert "gelb" not in Dice("r f")


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: DIE.chance(6), "not a function"),
        (lambda: DIE.given({5, 6}), "not a function"),
        (lambda: DIE.map({1: 0}), "not a function"),
        (lambda: DIE.chance(lambda pips: None), "returned nothing"),
        (lambda: Distribution([1, float("nan")]), "missing values"),
        (lambda: Distribution("HT").sum_of(3), "outcome == 'H'"),
        (lambda: DIE.joint(DIE).mean(), r"map\(sum\)"),
    ],
)
def test_a_slip_is_named(slip, words):
    with pytest.raises(InputError, match=words):
        slip()
