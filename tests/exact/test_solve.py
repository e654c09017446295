import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod, sqrt

import icepool
import numpy as np
import pytest

import wizardprob as wp
from tests.exact.brute_force import grouped, mean, mix

PIPS = range(1, 7)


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


def slow_courses(goal, dice, throws, sides):
    """The best value, and the chance of each sequence of sorted rolls, by trying every physical keep."""

    def rolls(keep):
        return [tuple(sorted(keep + more)) for more in product(sides, repeat=dice - len(keep))]

    @cache
    def worth(keep, left):
        if len(keep) == dice:
            return goal(keep)
        return mean(worth(best(roll, left - 1), left - 1) for roll in rolls(keep))

    @cache
    def best(roll, left):
        keeps = [keep for size in range(dice + 1) for keep in combinations(roll, size)] if left else [roll]
        return max(keeps, key=lambda keep: (worth(keep, left), len(keep), keep))

    @cache
    def courses(roll, left):
        if best(roll, left) == roll:
            return {(roll,): Fraction(1)}
        later = mix([courses(after, left - 1) for after in rolls(best(roll, left))])
        return {(roll, *course): chance for course, chance in later.items()}

    return worth((), throws), mix([courses(roll, throws - 1) for roll in rolls(())])


@pytest.mark.parametrize(
    ("goal", "dice", "throws", "sides"),
    [
        (sum, 3, 2, range(1, 5)),
        (sum, 2, 4, [1, 2, 3]),
        (lambda dice: len(set(dice)) == 1, 3, 3, [1, 1, 2, 3, 4]),
        (lambda dice: len(set(dice)) == 3, 3, 3, [1, 2, 3, 4, 4]),
        (lambda dice: -abs(sum(dice) - 9), 2, 3, range(1, 9)),
        (lambda dice: Fraction(1, prod(dice)), 2, 2, [5, 2, 2, -1]),
        (lambda dice: dice.count("heads") == 2, 4, 3, ["tails", "heads", "tails"]),
        (len, 2, 2, [7]),
        (max, 1, 1, PIPS),
    ],
)
def test_any_die_against_brute_force(goal, dice, throws, sides):
    value, courses = slow_courses(goal, dice, throws, sides)
    best = wp.solve(goal, dice, throws, die=sides)
    lying = grouped(courses, lambda course: (course + course[-1:] * throws)[:throws])
    assert best.value == value == best.score.mean()
    assert dict(best.throws) == grouped(courses, len)
    assert dict(best.joint(tuple)) == lying
    assert dict(best.final) == grouped(lying, lambda course: course[-1])
    assert dict(best.after(1)) == grouped(lying, lambda course: course[0])
    for roll, left in product(best.after(1), range(throws)):
        assert best.policy(roll, left) == best.keeps(roll, left)[0][0]


def test_icepool_gives_the_same_sum_when_low_pips_are_rethrown():
    """For the sum, each die is best played by itself: keep 5 and 6 at first, and then 4 too."""
    one = icepool.d6.map(lambda a: a if a > 4 else icepool.d6.map(lambda b: b if b > 3 else icepool.d6))
    theirs = 5 @ one
    assert dict(wp.solve(sum, dice=5, die=PIPS).score) == {n: theirs.probability(n) for n in theirs}


def test_a_kniffel_is_asked_in_pips():
    kniffel = wp.solve(lambda dice: max(dice.counts) == 5, dice=5, die=PIPS)
    assert kniffel.value == Fraction(347897, 7558272)
    for typed in [6, 2, 2, 1, 2], "6 2 2 1 2", "62212", np.array([6, 2, 2, 1, 2]):
        assert kniffel.keeps(typed, 1)[0] == ((2, 2, 2), Fraction(1, 36))
    assert pickle.loads(pickle.dumps(kniffel.policy("62212", 1))).counts == (0, 3, 0, 0, 0, 0)
    with pytest.raises(wp.InputError, match="never shows '7'"):
        kniffel.policy([1, 2, 3, 4, 7], 1)
    with pytest.raises(wp.InputError, match=r"dice.count\(face\)"):
        wp.solve(lambda dice: dice[6], dice=5, die=PIPS)
    with pytest.raises(wp.InputError, match="list of the faces"):
        kniffel.policy(62212, 1)


def test_the_laws_are_those_of_its_policy_in_the_engine():
    die = {"rot": 3, "gelb": 1, "blau": 1, "Zauberer": 2, "Narr": 1}
    best = wp.solve(lambda dice: dice["rot"] + dice["Zauberer"] == 2, die=die)
    o = wp.odds("red 2", joker="red", policy=best.policy, die=die)
    assert best.value == o.hit == wp.odds("red 2", joker="red", policy="best-hit", die=die).hit
    assert (best.final.map(wp.Dice), best.throws) == (o.final, o.throws)


@pytest.mark.parametrize("die", [["b", "w"], ["rot", "gelb"], ["red", "black"], [(0, 1), "a"], [0.5, 2]])
def test_faces_that_are_not_the_games_stay_as_they_were_written(die):
    best = wp.solve(lambda dice: Counter(dice)[die[0]], dice=2, throws=2, die=die)
    assert (best.value, best.policy(die, 1)) == (Fraction(3, 2), (die[0],))


@pytest.mark.parametrize(
    ("goal", "factor"),
    [
        (lambda dice: sum(dice) / 3, Fraction(1, 3)),
        (lambda dice: 0.1 * sum(dice), Fraction(1, 10)),
        (lambda dice: Decimal("0.1") * sum(dice), Fraction(1, 10)),
        (np.mean, Fraction(1, 3)),
        (np.sum, 1),
    ],
)
def test_a_float_that_is_a_plain_fraction_counts_as_it_and_breaks_no_tie(goal, factor):
    exact, best = (wp.solve(each, dice=3, throws=2, die=range(1, 6)) for each in (sum, goal))
    assert (best.value, best.final) == (exact.value * factor, exact.final)


def test_other_floats_give_floats():
    best = wp.solve(lambda dice: sqrt(dice[0]), dice=1, throws=2, die=[2, 3])
    assert isinstance(best.value, float)
    assert best.score.mean() == pytest.approx(best.value, rel=1e-15)
    assert best.value == pytest.approx((sqrt(2) + 3 * sqrt(3)) / 4, rel=1e-15)
    assert "≈ 1.65259" in repr(best)


@pytest.mark.parametrize(
    ("dice", "throws", "die", "cause"),
    [
        (12, 3, range(100), "can lie in 3,943,664,897,925,675 ways"),
        (12, 10, range(9), "too long"),
        (12, 10, {1: 1e-30, 2: 1}, "3,600 digits"),
        (1, 1, range(1001), "at most 1,000"),
    ],
)
def test_sizes_that_cannot_be_done_are_refused_before_any_work(dice, throws, die, cause):
    with pytest.raises(wp.InputError, match=cause):
        wp.solve(pytest.fail, dice, throws, die)


def test_endless_denominators_and_joint_laws_are_refused():
    with pytest.raises(wp.InputError, match="denominators"):
        wp.solve(lambda dice: Fraction(1, 10**9 + dice[0]), dice=1, die=range(1000))
    with pytest.raises(wp.InputError, match="too long"):
        wp.solve(lambda dice: 10**5000 * sum(dice), dice=1, die=PIPS)
    with pytest.raises(wp.InputError, match="too large"):
        wp.solve(sum, dice=5, throws=10, die=PIPS).joint(sum)


GERMAN = {"rot": 3, "gelb": 1, "grün": 1, "blau": 1, "Zauberer": 2, "Narr": 1}


@pytest.mark.parametrize(
    "reds",
    [
        lambda dice: sum(face == "rot" for face in dice),
        lambda dice: sum(face in {"rot"} for face in dice),
        lambda dice: Counter(dice)["rot"],
        lambda dice: dice["rot"],
        lambda dice: dice.count("rot"),
    ],
)
def test_a_goal_sees_german_faces_in_german(reds):
    best = wp.solve(reds, dice=2, throws=2, die=GERMAN)
    assert best.value == best.final.map(reds).mean() == 2 * (1 - Fraction(2, 3) ** 2)


@pytest.mark.parametrize(("die", "word"), [(GERMAN, "red"), (["H", "T"], "heads"), (PIPS, "6")])
def test_counting_a_word_that_is_not_on_the_die_is_a_slip(die, word):
    with pytest.raises(wp.InputError, match=f"never shows '{word}'"):
        wp.solve(lambda dice: dice.count(word), dice=2, die=die)


def test_a_face_of_weight_0_can_be_counted():
    best = wp.solve(lambda dice: dice["H"], dice=2, die={"H": 0, "T": 1})
    assert (best.value, [roll.counts for roll in best.final]) == (0, [(0, 2)])


def test_numpys_whole_numbers_do_as_sizes():
    one, two = np.arange(1, 3)
    best = wp.solve(sum, dice=one, throws=two, die=PIPS)
    assert (best.value, best.after(two), best.policy([5], one)) == (Fraction(17, 4), best.final, (5,))
    assert best.keeps([1], one)[0] == ((), Fraction(7, 2))
    o = wp.odds("red 3", dice="r r r w w f g", throws_left=one, joker="red")
    assert (o.hit, o.after(one + two)) == (Fraction(4, 9), o.final)
    assert wp.odds("red 3", fools_used=np.arange(1, 3)).points == wp.odds("red 3", fools_used=[1, 2]).points


def test_german_faces_are_drawn_but_letters_are_not():
    def pictures(die):
        return wp.solve(len, dice=2, die=die).policy(die, 0)._repr_html_().count("<img")

    assert (pictures(["grün", "Narr"]), pictures(["b", "w"])) == (2, 0)


def test_a_joint_law_of_too_many_rolls_is_refused_before_any_is_looked_at():
    seen = []
    with pytest.raises(wp.InputError, match="too many dice, faces or throws"):
        wp.solve(sum, dice=2, throws=10, die=range(142)).joint(seen.append)
    assert not seen
