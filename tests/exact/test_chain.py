"""A policy's chain against the engine's walk, which knows no matrix, and against numpy and sympy."""

from fractions import Fraction

import numpy as np
import pytest
import sympy

from wizardprob import Dice, InputError, odds
from wizardprob.exact import formulas
from wizardprob.rules import Rules


def all_or_nothing(dice, throws_left):
    return dice if dice.count("red", "red") == 2 else Dice()


def scores_early_only(dice, throws_left):
    return dice if throws_left == 2 and dice.count("red", "red") == 1 else Dice()


def red_2(policy, **asked):
    return odds("red 2", joker="red", policy=policy, **asked)


@pytest.mark.parametrize("policy", ["stand", "keep-matches", "best-hit", all_or_nothing])
@pytest.mark.parametrize(
    "asked",
    [
        {"card": Rules(dice=5)},
        {"card": Rules(dice=4, throws=4)},
        {"card": Rules(dice=1)},
        {"card": Rules(dice=4), "die": {"red": 3, "wizard": 1, "blue": 2, "fool": 1}},
        {"card": Rules(dice=4), "die": ["blue", "fool"]},
        {"card": Rules(dice=4), "dice": "r w w f", "throws_left": 1},
        {"card": Rules(dice=4), "throws_left": 0},
    ],
)
def test_the_matrices_lead_to_the_seers_count(policy, asked):
    result = red_2(policy, **asked)
    chain, states = result.chain, range(asked["card"].dice + 1)
    row = sympy.Matrix([[chain.start[count] for count in states]])
    for left in range(asked.get("throws_left", asked["card"].throws - 1), 0, -1):
        row *= sympy.Matrix(list(chain.matrix(left)))
    assert list(row) == [result.count[count] for count in states]
    assert chain.hit == result.hit == chain.polynomial().subs("p", chain.p)
    assert chain._repr_html_()


def test_the_polynomial_holds_for_other_dice():
    polynomial = red_2("keep-matches").chain.polynomial()
    for red in 1, 4, 9:
        assert (
            polynomial.subs("p", Fraction(red, 10))
            == red_2("keep-matches", die={"red": red, "fool": 10 - red}).hit
        )


def test_powers_and_products():
    matrix = red_2("keep-matches").chain.matrix()
    assert np.array(matrix**5) == pytest.approx(np.linalg.matrix_power(np.array(matrix), 5))
    assert matrix @ matrix == matrix ** np.int64(2) != matrix
    assert (matrix**0)[3] == (0, 0, 0, 1, 0, 0, 0, 0)
    assert {sum(row) for row in matrix**100} == {1}
    assert "%" in repr(matrix**100)


def test_the_diagram_has_an_arrow_for_each_likely_step():
    chain = odds("red 1", joker="blue", policy="keep-matches", card=Rules(dice=2)).chain
    assert repr(chain.diagram()).splitlines()[1:] == [
        "0 → 0 (69 %), 1 (28 %), 2 (3 %)",
        "1 → 1 (100 %)",
        "2 → 1 (83 %), 2 (17 %)",
    ]
    assert chain.diagram()._repr_html_().count("polygon") == 6
    assert odds("red 3", policy="best-hit").chain.diagram()._repr_html_().count("<img") == 2


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: odds("red 3").chain, "differently, although they have as many matches"),
        (lambda: red_2(lambda dice, left: dice.only("red")).chain, "as many matches"),
        (lambda: red_2("keep-matches", card="fools-stick").chain, "as many matches"),
        (lambda: red_2("best-hit", card="turn-two").chain, "turns dice"),
        (lambda: red_2(scores_early_only).chain, "scores early"),
        (lambda: red_2("keep-matches", seer="blue 3").chain, "another prediction"),
        (lambda: odds("red 3", policy="best-hit").chain.matrix(), "throws_left=1"),
        (lambda: red_2("keep-matches").chain.matrix(3), "from 1 to 2"),
        (lambda: red_2("keep-matches").chain.matrix() ** -1, "from 0 to 100"),
        (lambda: red_2("keep-matches", throws_left=0).chain.diagram(), "No rethrow"),
    ],
)
def test_a_message_says_why_there_is_none(mistake, cause):
    with pytest.raises(InputError, match=cause):
        mistake()


@pytest.mark.parametrize("formula", [formulas.matrix_power, formulas.polynomial])
def test_the_formulas_take_the_chain_of_a_result(formula):
    o = odds("red 3", policy="keep-matches")
    assert formula(o.chain).expression.doit() == o.hit
    for other in {"die": ["red", "fool"]}, {"dice": "r r f f g g b"}, {"throws_left": 1}:
        with pytest.raises(InputError, match="Ask the chain itself"):
            formula(odds("red 3", policy="keep-matches", **other).chain)
