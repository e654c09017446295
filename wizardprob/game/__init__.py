"""The whole game as a state machine that knows nothing of widgets."""

from wizardprob.game.correction import catch_up, correct_die, correct_joker
from wizardprob.game.game import Game
from wizardprob.game.saving import load_game, save_game
from wizardprob.game.setup import Player, Setup
from wizardprob.game.sheet import Sheet

__all__ = [
    "Game",
    "Player",
    "Setup",
    "Sheet",
    "catch_up",
    "correct_die",
    "correct_joker",
    "load_game",
    "save_game",
]


def __dir__() -> list[str]:
    return __all__
