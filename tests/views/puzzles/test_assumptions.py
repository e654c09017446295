"""A solution says what it takes the others to do."""

from tests.views.screen import Screen
from wizardprob.game import Game, Setup
from wizardprob.state.puzzles.position import PuzzlePosition
from wizardprob.state.puzzles.records import Puzzle
from wizardprob.views.puzzles.panel import PuzzlesPanel


def solution(game, unknown_table=0):
    panel = PuzzlesPanel()
    panel.kept.puzzles.save(Puzzle.of(PuzzlePosition(game, game.actor, unknown_table), 1, game="own"))
    panel.act("practise")
    assert "assumes" not in Screen(panel).text
    screen = Screen(panel).tap("solution")
    assert not screen.failed
    return screen.text


def seer_has_hit(seers_points):
    """Ada's hit would be her ninth X, and end the game."""
    sheets = [f"{seers_points} points, 8 x, 15 cells", "20 points, 6 x, 15 cells"]
    game = Game(Setup(["Ada", "B"], real_dice=True, sheets=sheets)).predict("red 2").predict("blue 3")
    return game.name_joker("red").throw("r r b b g y y")


def test_a_seer_whose_hit_would_lose_the_game_is_expected_to_give_it_up():
    text = solution(seer_has_hit(10))
    assert "everybody plays for the best chance to win. If you stay in" in text
    assert "Ada : gives up a hit" in text


def test_a_seer_whose_hit_wins_the_game_is_expected_to_score():
    assert "the coach expects: Ada : Score now" in solution(seer_has_hit(30))


def test_sheets_that_are_not_known_are_named_as_an_assumption_and_alone_there_is_none():
    game = Game(Setup(["Ada", "B"], real_dice=True)).predict("red 2")
    assert "the others' sheets look like yours" in solution(game, unknown_table=4)
    assert "assumes" not in solution(Game(Setup(["A"], real_dice=True)))
