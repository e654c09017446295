import subprocess
import sys
from itertools import pairwise

import pytest

from wizardprob.cards import find_card
from wizardprob.coach import bot_move, play_match
from wizardprob.coach.roster import BOTS, LEVELS
from wizardprob.coach.rules_of_thumb import BY_THUMB
from wizardprob.dice import Dice
from wizardprob.game import Game, Setup
from wizardprob.game.events import Score, Stay


def thrown(dice, card=None):
    game = Game(Setup(["A", "B"], real_dice=True, first_card=card and find_card(card)))
    return game.predict("red 3").predict("blue 2").name_joker("red").throw(dice)


@pytest.mark.parametrize("bot", BY_THUMB)
@pytest.mark.parametrize(
    ("dice", "card", "kept"),
    [
        ("r w b g g y f", None, "r w"),
        ("r r r r r b f", None, "r r r b f"),
        ("r w b g g y f", "fools-stick", "r w f"),
    ],
)
def test_the_seer_keeps_the_dice_that_count(bot, dice, card, kept):
    assert bot_move(thrown(dice, card).stay(), bot).round.dice == Dice(kept)


@pytest.mark.parametrize("bot", BY_THUMB)
def test_a_hit_is_scored_at_once_and_a_miss_is_not(bot):
    assert bot_move(thrown("r r w b b y f"), bot).events[-1] == Score(1)
    assert bot_move(thrown("r r w b g y f"), bot).events[-1] == Stay(1)
    assert bot_move(thrown("r r w b g y f").stay(), bot).events[-1] == Score(0)


def test_the_novice_leaves_the_role_to_the_seer_and_the_casual_player_takes_it():
    game = Game(Setup(["A", "B"], 1)).predict("red 4")
    assert [bot_move(game, bot).round.next_seer() for bot in ("novice", "casual")] == [0, 1]


def test_they_play_without_numpy():
    program = (
        "import sys; from wizardprob.coach import bots, groundwork; from wizardprob.game import Game, Setup;"
        "bots.play_out(Game(Setup(['A', 'B'], 1)), ['novice', 'casual']); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.slow
def test_the_lower_levels_rise():
    assert list(BOTS) == ["random", *LEVELS]
    for lower, higher in pairwise(LEVELS[:4]):
        assert play_match([higher, lower], 40, "ladder")[0].win_rate > 0.5
