"""Generated puzzles have one clearly best move, and their level says what it takes to find it."""

import pytest

from tests.depth import at_depth
from wizardprob.coach import advise, bot_move
from wizardprob.coach.puzzles import find_puzzle, is_clear, level_of


@pytest.mark.parametrize("level", at_depth([1], [1, 2, 3]))
def test_a_seed_gives_one_position_with_one_clearly_best_move(level):
    game = find_puzzle("2026-03-14", level)
    best, second = sorted((choice.win_chance for choice in advise(game, goal="win").choices), reverse=True)[
        :2
    ]
    assert best - second > 0.005 and level_of(advise(game, goal="win")) == level
    greedy = advise(game, goal="win").choice_for(bot_move(game, "greedy").events[-1])
    if level == 3:
        assert greedy.cost > 0.005
    assert game == find_puzzle("2026-03-14", level) != find_puzzle("2026-03-15", level)


def test_the_levels():
    assert level_of(advise(prediction="red 4", joker="red", dice="r r w w b g y")) == 1
    # One more red is likelier with two or three dice (4/9) than with all five (80/243).
    assert level_of(advise(prediction="red 3", joker="red", dice="r r b b g g y", throws_left=1)) == 2


def test_four_equal_predictions_are_no_puzzle():
    assert not is_clear(advise())
