from fractions import Fraction

import pytest

import wizardprob as wp


def test_the_published_chance_of_a_yahtzee():
    """OEIS A096256."""
    assert wp.solve(lambda dice: max(dice.counts) == 5, dice=5, throws=3).value == Fraction(347897, 7558272)


def test_it_agrees_with_the_engine_which_works_another_way():
    solution = wp.solve(lambda dice: dice.count("red", joker="red") == 3)
    assert solution.value == wp.odds("red 3", joker="red", policy="best-hit").hit
    assert solution.value == wp.odds("red 3", joker="red", policy=solution.policy).hit
    assert solution.keeps("r r r w w f g", 1)[0][1] == Fraction(4, 9)
    assert "80.3 %" in repr(solution)


def test_ten_dice_and_five_throws_with_a_fractional_goal():
    share_of_reds = wp.solve(lambda dice: Fraction(dice["red"], 10), dice=10, throws=5)
    assert share_of_reds.value == 1 - Fraction(5, 6) ** 5


def test_a_goal_may_be_negative():
    assert wp.solve(lambda dice: -dice["fool"], dice=4, throws=2).value == Fraction(-4, 36)


@pytest.mark.parametrize(("dice", "throws"), [(13, 3), (0, 3), (5, 11), (5, 0), (10**9, 10**9), (2.5, 3)])
def test_limits_are_refused_before_any_work(dice, throws):
    with pytest.raises(wp.InputError, match="whole number from 1 to"):
        wp.solve(pytest.fail, dice, throws)


@pytest.mark.parametrize("goal", [lambda dice: float("nan"), lambda dice: None, lambda dice: dice["pink"]])
def test_a_faulty_goal_gets_an_error_that_names_the_dice(goal):
    with pytest.raises(wp.InputError, match="given 2 × red"):
        wp.solve(goal, dice=2)
