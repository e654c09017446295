import json
import re
from html import unescape

import pytest

from wizardprob.coach import advise, review_game
from wizardprob.coach.bots import play_out
from wizardprob.game import Game, Player, Setup
from wizardprob.game.events import Rethrow
from wizardprob.views.round.advice import advice_piece
from wizardprob.views.table.review import review_piece, second_try


def test_the_piece_grades_the_selection():
    game = Game(Setup(["A"], real_dice=True)).predict("red 3").name_joker("red").throw("r r w f b g y")
    cost = advise(game).choice_for(Rethrow(tuple(range(7)))).cost
    assert f'Rethrow all</span><span class="wp-cost">costs {cost:.2f}' in advice_piece(
        game.round, 0, Rethrow(tuple(range(7)))
    )


@pytest.fixture(scope="module")
def game():
    return play_out(Game(Setup([Player("<b>Zoë</b>", "random"), Player("$x$", "expert")], 1)))


def test_the_review_charts_the_account_and_offers_three_decisions(game):
    account, html = review_game(game, goal="lead").players[0], review_piece(review_game(game, goal="lead"), 0)
    luck, skill = json.loads(unescape(re.search(r'data-figure="([^"]*)"', str(html))[1]))["data"]
    assert (luck["y"][-1], skill["y"][-1]) == pytest.approx((account.luck, account.skill), abs=0.005)
    assert re.findall(r'data-do="retry" data-value="(\d+)"', html) == [
        str(d.event) for d in account.costliest
    ]
    assert "<b>Zoë" not in html and "&lt;b&gt;Zoë" in html
    assert "No decision gave anything away." in review_piece(review_game(game, goal="lead"), 1)


@pytest.mark.slow
def test_a_second_try_is_graded_against_the_first(game):
    worst = review_game(game, goal="win").players[0].costliest[0]
    reopened = Game(game.setup, game.events[: worst.event])
    assert "Can you find something better?" in second_try(game, worst.event, reopened)
    better = second_try(game, worst.event, reopened.apply(worst.best.event))
    assert (
        "wp-good" in better
        and "as good as any" in better
        and f"costs {100 * worst.cost:.1f} percentage" in better
    )
    assert "wp-warn" in second_try(game, worst.event, game)
