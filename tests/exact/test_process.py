"""The round as a process, at full size. test_brute_force.py checks the laws on small games."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

import wizardprob as wp
from wizardprob.dice import outcomes
from wizardprob.exact.strategies import points_lumping, strategy_for
from wizardprob.exact.tree import UNLUMPED, lumping_for, telling_apart
from wizardprob.exact.walk import walk
from wizardprob.faces import COLOURS, Face
from wizardprob.rules import Bet, Prediction


def fools(dice):
    return dice["fool"]


def test_the_reference_values():
    o = wp.odds("red 3")
    law = o.joint(fools, fools, lambda dice: dice.count("red", "red"))
    assert law.given(lambda seen: seen[0] == 2).chance(lambda seen: seen[2] == 3) == Fraction(
        127255357, 164025000
    )
    assert o.throws[3] == Fraction(2008121, 4782969)
    assert law.labels == ("fools after throw 1", "fools after throw 2", "after throw 3")


def test_icepool_gives_the_same_joint_law_for_a_loaded_die():
    red = icepool.Die({1: 2, 0: 5})

    def again(seen):
        return ((7 - seen[-1]) @ red).map(lambda more: (*seen, seen[-1] + more))

    theirs = (7 @ red).map(lambda reds: (reds,)).map(again, star=False, repeat=2)
    o = wp.odds("blue 1", policy=lambda dice, left: dice.only("red"), die=wp.Dice("r r y g b w f"))
    assert dict(o.joint(lambda dice: dice["red"])) == {seen: theirs.probability(seen) for seen in theirs}


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"seer": "blue 1"},
        {"card": "fools-stick", "policy": "keep-matches"},
        {"dice": "r r w w f g g", "throws_left": 1, "seer": "green 1"},
        {"dice": "r r w w f g g", "throws_left": 0},
        {"throws_left": 1},
    ],
)
def test_each_place_of_a_joint_law_is_that_throws_own_law(given):
    o = wp.odds("red 3", **given)
    law, numbers = o.joint(fools), o.question.throw_numbers
    assert [law.marginal(place) for place in range(len(numbers))] == [o.face("fool", n) for n in numbers]
    assert set(o.throws) <= set(numbers)
    assert o.score.mean() == o.points


def test_mid_round_the_throws_already_made_count():
    o = wp.odds("red 3", joker="red", dice="r r w f b g y", throws_left=1)
    assert (dict(o.throws), dict(o.joint(fools))) == ({2: 1}, {(1, 1): 1})
    with pytest.raises(wp.InputError, match="throws 2 to 3, not 3"):
        o.joint(fools, fools, fools)


def test_a_function_may_fail_on_dice_that_it_is_never_given():
    o = wp.odds("red 3", joker="blue", dice="r r y f b g y", policy="keep-matches")
    law = o.joint(lambda dice: Fraction(dice["fool"], dice["red"]))
    assert law.marginal(2) == o.final.map(lambda dice: Fraction(dice["fool"], dice["red"]))


@pytest.mark.parametrize(
    ("functions", "cause"),
    [
        ([], "not 0"),
        ([fools, fools], "throws 1 to 3, not 2"),
        (["fool"], "not a function"),
        ([lambda dice: dice["pink"]], "was given .* and failed"),
        ([list], "cannot change"),
    ],
)
def test_faulty_functions_are_named(functions, cause):
    with pytest.raises(wp.InputError, match=cause):
        wp.odds("red 3").joint(*functions)


def test_whole_dice_over_three_throws_are_refused_unless_they_are_few():
    with pytest.raises(wp.InputError, match="too large"):
        wp.odds("red 3").joint(lambda dice: dice)
    assert len(wp.odds("red 3", policy="stand").joint(lambda dice: dice)) == 792


def test_faces_are_lumped_just_where_a_function_cannot_tell_them_apart():
    assert lumping_for(fools, 7) == telling_apart([Face.FOOL])
    assert lumping_for(lambda dice: dice.count("blue", "blue") == 3, 7) == telling_apart(["blue", "wizard"])
    assert lumping_for(lambda dice: max(dice.counts), 7) == UNLUMPED
    for rare, _ways in outcomes(2):
        assert lumping_for(rare.__eq__, 2) == telling_apart(*([face] for face in rare))


def test_the_chances_of_reaching_the_decisions_give_the_number_of_throws():
    bet = Bet(Prediction(Face.RED, 3), Face.RED)
    reached = walk(strategy_for("best-points", bet), points_lumping(bet), bet.rules.start).reached()
    assert sum(reached.values()) == 1 + wp.odds("red 3").throws.at_least(2)


def test_an_own_policy_is_asked_once_for_a_whole_table_and_anew_for_the_next():
    asked = []

    def keep_all(dice, throws_left):
        asked.append((dice, throws_left))
        return dice

    taken = [(colour, number) for colour, number in product(COLOURS, range(2, 6))]
    for tables in 1, 2:
        wp.table(policy=keep_all, taken=taken)
        assert len(asked) == 792 * tables
