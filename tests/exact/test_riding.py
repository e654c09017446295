"""A rider's figures share their work between colours that are alike. The distributions do not."""

import pytest

import wizardprob as wp
from wizardprob.faces import COLOURS
from wizardprob.rules import Rules

UNEVEN = {"red": 1, "yellow": 1, "green": 2, "blue": 3, "wizard": 1, "fool": 1}


def keeps_green(dice, _throws_left):
    return dice.only("green")


@pytest.mark.parametrize(
    "given",
    [{}, {"joker": "green"}, {"die": UNEVEN}, {"dice": "g g b", "throws_left": 2}, {"policy": keeps_green}],
)
@pytest.mark.parametrize("colour", COLOURS)
def test_whatever_tells_colours_apart_gives_each_its_own_figures(colour, given):
    three_dice = Rules(dice=3)
    odds = wp.odds((colour, 1), seer="red 2", fools_used=[1], card=three_dice, **{"joker": "red", **given})
    assert (odds.hit, odds.points) == (odds.count[1], odds.score.mean())
