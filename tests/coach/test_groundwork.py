import pickle

import pytest

from wizardprob.coach import groundwork, review, review_game
from wizardprob.coach.bots import play_out
from wizardprob.coach.groundwork import Groundwork
from wizardprob.game import Game, Setup
from wizardprob.support.language import InputError


def played(players=2, bot="casual", start=None):
    setup = Setup(list("ABCD"[:players]), 3, sheets=["9 points, 6 x, 17 cells"] * players)
    return play_out(start or Game(setup), [bot] * players)


def figures(reviewed):
    accounts = [
        (reviewed.lines(each), each.throws, [(one.event, str(one.made), one.cost) for one in each.decisions])
        for each in reviewed.players
    ]
    return accounts, reviewed.graph


def finished(work, game):
    while work.advance(game):
        pass
    return work


@pytest.fixture
def findings(monkeypatch):
    """The events that the coach works on."""
    asked, finding = [], review.finding
    monkeypatch.setattr(review, "finding", lambda *step: asked.append(step[1]) or finding(*step))
    return asked


@pytest.mark.parametrize("players", [1, 2, pytest.param(4, marks=pytest.mark.slow)])
def test_working_ahead_gives_the_same_review_and_leaves_only_the_last_move(players, findings):
    game, work = played(players), Groundwork()
    for before, _event in game.history():
        finished(work, before)
    assert findings == list(game.events[:-1])
    reviewed = work.review(game)
    assert findings == list(game.events)
    assert figures(reviewed) == figures(review_game(game, goal="win"))


def test_a_slice_ends_when_its_time_is_up(findings, monkeypatch):
    monkeypatch.setattr(groundwork, "SLICE", -1)
    assert Groundwork().advance(played()) and len(findings) == 1


def test_after_an_undo_only_the_new_course_is_worked_on(findings):
    game = played()
    work, undone = finished(Groundwork(), game), game.at_start_of_round()
    while len(undone.rounds) > 2:
        undone = undone.undo()
    other = played(bot="novice", start=undone)
    findings.clear()
    finished(work, other)
    assert 0 < len(findings) <= len(other.events) - len(undone.events) + 1
    carried = pickle.loads(pickle.dumps(work))
    assert figures(carried.review(other)) == figures(review_game(other, goal="win"))


@pytest.mark.slow
def test_the_same_moves_from_a_corrected_sheet_are_judged_anew():
    game = played()
    corrected = Game(
        Setup(["A", "B"], 3, sheets=["12 points, 6 x, 17 cells", game.setup.sheets[1]]), game.events
    )
    reviewed = finished(finished(Groundwork(), game), corrected).review(corrected)
    assert (
        figures(reviewed)
        == figures(review_game(corrected, goal="win"))
        != figures(review_game(game, goal="win"))
    )


def test_a_game_that_cannot_be_reviewed_says_so_only_in_the_review():
    game = Game(Setup(["A", "B"], real_dice=True)).predict("blue 4").unseen().name_joker("blue")
    work = finished(Groundwork(), game)
    with pytest.raises(InputError, match="every player's score"):
        work.review(game)
