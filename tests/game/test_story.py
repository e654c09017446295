import pytest

from wizardprob.cards import load_deck
from wizardprob.coach import bot_move
from wizardprob.game import Game, Setup
from wizardprob.game.story import story


@pytest.mark.parametrize("sheets", [None, ["red 5 x, blue 1 -1"] * 3])
def test_the_rounds_stories_are_the_games_history(sheets):
    game = Game(Setup(["A", "B", "C"], seed=2, deck=load_deck()[:3], sheets=sheets))
    for move in range(70):
        game = bot_move(game.undo() if move == 40 else game, "novice")
    told = [happening for played in game.rounds for happening in story(game, played.number)]
    assert len(game.rounds) > 3
    assert [each[:3] for each in told] == [(len(g.events), event, g.round) for g, event in game.history()]
