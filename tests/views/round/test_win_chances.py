"""The bars count what lies on the table."""

import pytest

from wizardprob.cards import find_card, parse_deck
from wizardprob.game import Game, Setup
from wizardprob.state.table.table import GameTable
from wizardprob.views.round.viewer import Viewer

LARGE = parse_deck('[[card]]\nname = "turn-three"\nturn = 3')[0]
RIVALS = ["red 5", "green 4", "yellow 4", "green 5"]


def bars(game):
    return Viewer(GameTable(game)).win_chances()


def before_the_last_round(players, last_sheet, **setup):
    sheets = ["14 points, 6 x, 12 cells"] * (players - 1) + [last_sheet]
    return Game(Setup(list("ABCDE")[:players], real_dice=True, sheets=sheets, **setup))


def thrown(game, dice):
    for cell in [*RIVALS[: len(game.sheets) - 1], "blue 5"]:
        game = game.predict(cell)
    return game.name_joker("red").throw(dice)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "card"), [(2, None), (3, None), (5, None), (5, LARGE)])
def test_a_rival_who_has_yet_to_take_the_winning_hit_has_won(players, card):
    game = thrown(
        before_the_last_round(players, "13 points, 8 x, 12 cells", first_card=card), "b b b b b y y"
    )
    certain = pytest.approx(1, abs=0.001) if card else 1  # Under a large card some riders are estimated.
    assert bars(game)[-1] == certain
    if players > 2:
        assert bars(game.stay(1))[-1] == certain


@pytest.mark.slow
@pytest.mark.parametrize("card", [None, LARGE])
def test_so_has_one_whose_ninth_x_is_a_fool_scoring(card):
    game = before_the_last_round(5, "22 points, 8 x, 12 cells", fools_count_as_x=True, first_card=card)
    assert bars(thrown(game, "b f f f f g y")) == (0, 0, 0, 0, 1)


@pytest.mark.slow
def test_dice_that_lie_before_late_predictions_count():
    game = before_the_last_round(2, "22 points, 8 x, 12 cells", first_card=find_card("late-prediction"))
    assert bars(game)[0] > 0
    assert bars(game.throw("b b r r g y y")) == (0, 1)
