"""After a correction, whoever decided on what was wrong decides again, and no throw is lost."""

import random

import pytest

from tests.depth import at_depth
from wizardprob import InputError
from wizardprob.cards import find_card
from wizardprob.faces import COLOURS, FACES
from wizardprob.game import Game, Setup
from wizardprob.game.correction import catch_up, correct_die, correct_joker, is_deciding_again, waiting_facts
from wizardprob.game.events import Corrected, Throw
from wizardprob.game.saving import from_code, to_code


def thrown(dice="rwbbgyf", joker="red", **setup):
    game = Game(Setup(["A", "B", "C"], 1, real_dice=True, **setup))
    game = game.predict("red 3").predict("blue 2").predict("green 4")
    return game.name_joker(joker).throw(list(dice))


CORRECTIONS = [lambda game: correct_die(game, 2, "green"), lambda game: correct_joker(game, "blue")]


@pytest.mark.parametrize("correct", CORRECTIONS)
@pytest.mark.parametrize("ends", [False, True])
def test_a_hit_that_was_none_is_not_turned_into_a_miss(correct, ends):
    game = thrown().score(1).score(2, fool=True)
    game = correct(game.score() if ends else game)
    assert (game.round.number, game.phase, game.round.waiting) == (1, "ride", (1, 2))
    assert not any(sheet.entries for sheet in game.sheets)


def test_a_fool_scoring_whose_fool_was_none_is_decided_again():
    assert correct_die(thrown().score(1, fool=True), 6, "red").round.waiting == (1, 2)


def test_who_left_before_the_wrong_die_fell_keeps_the_result():
    game = thrown().score(1).stay(2).rethrow([5, 6]).throw(["g", "g"]).score(2)
    game = correct_die(game, 6, "red")
    assert (game.sheets[1].score, game.round.throw, game.round.waiting) == (2, 2, (2,))


def test_the_seer_decides_again_on_a_rethrow_that_has_not_landed():
    game = correct_die(thrown().stay(1).stay(2).rethrow([5, 6]), 2, "red")
    assert catch_up(game.stay(1).stay(2)).phase == "seer"


def test_late_predictions_are_made_again_after_a_wrong_die_and_stand_after_a_wrong_joker():
    game = Game(Setup(["A", "B"], real_dice=True, first_card=find_card("late-prediction")))
    game = game.throw(list("rwbbgyf")).predict("red 2").predict("blue 2").name_joker("red").score(1)
    assert correct_die(game, 2, "red").round.picks == ()
    assert correct_joker(game, "blue").round.picks == game.round.picks


def test_a_result_that_was_written_down_stands():
    game = correct_die(thrown().record("-1", 1).stay(2), 2, "green")
    assert (game.sheets[1].score, game.round.waiting) == (-1, (2,))


def test_later_throws_outlast_a_second_correction_and_a_move_to_another_device():
    game = thrown().stay(1).stay(2).rethrow([5, 6]).throw(["g", "g"])
    game = from_code(to_code(correct_joker(correct_die(game, 2, "green").stay(1), "green")))
    right = thrown("rwgbgyf", "green").stay(1).stay(2).rethrow([5, 6]).throw(["g", "g"])
    assert catch_up(game.stay(1).stay(2)).rounds == right.rounds


def test_two_corrections_in_a_row_still_tell_the_rider_why_she_is_asked():
    assert not is_deciding_again(correct_die(thrown(), 2, "red"))
    game = correct_die(correct_die(thrown().score(1), 2, "red"), 3, "red")
    assert is_deciding_again(game)
    assert not is_deciding_again(game.stay(1).stay(2).rethrow([6]))


def test_later_throws_are_dropped_when_the_round_takes_another_course():
    game = correct_die(thrown().stay(1).stay(2).rethrow([5, 6]).throw(["g", "g"]), 2, "red")
    decided = game.stay(1).stay(2)
    assert len(waiting_facts(decided)) == 2
    assert waiting_facts(decided.rethrow([4])) == waiting_facts(decided.score().score().score()) == ()


def test_what_cannot_be_corrected_says_why():
    seeded = Game(Setup(["A"], 1)).predict("red 1").name_joker("red").throw()
    later = thrown().score(1).score(2).score().predict("red 1").predict("red 2").predict("red 4").record("x")
    for correct in CORRECTIONS:
        with pytest.raises(InputError, match="Only real dice"):
            correct(seeded)
        with pytest.raises(InputError, match="the next has begun"):
            correct(later)
        with pytest.raises(InputError, match=r"No die|No joker"):
            correct(Game(thrown().setup))


def test_a_game_that_a_release_corrected_keeps_its_decisions():
    game = thrown("rwgbgyf").score(1).apply(Corrected(2, FACES[3]))
    assert catch_up(from_code(to_code(game))).sheets[1].score == -1


@pytest.mark.parametrize("seed", range(at_depth(20, 300)))
def test_the_same_decisions_again_give_the_game_that_was_entered_rightly(seed):
    lots = random.Random(seed)
    right = thrown(lots.choices(FACES, k=7), lots.choice(COLOURS))
    first = len(right.events)
    while right.phase in ("ride", "seer"):
        if right.phase == "ride":
            right = right.score() if lots.random() < 0.3 else right.stay()
        else:
            picked = lots.sample(range(1, 7), lots.randint(1, 6))
            right = right.rethrow(picked).throw(lots.choices(FACES, k=len(picked)))
    true_face, *others = right.events[first - 1].faces
    slip = Throw((lots.choice([face for face in FACES if face != true_face]), *others))
    game = Game(right.setup, [*right.events[: first - 1], slip, *right.events[first:]])
    game = correct_die(game, 0, true_face)
    for decision in (event for event in right.events[first:] if hasattr(event, "seat")):
        game = catch_up(game.apply(decision))
    assert (game.rounds, game.throws_undone) == (right.rounds, 0)
