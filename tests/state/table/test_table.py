"""A table in play, without any view."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wizardprob.state.table.saving  # noqa: F401
from tests.depth import at_depth
from wizardprob.cards import find_card
from wizardprob.faces import FACES, parse_face
from wizardprob.game.game import Game
from wizardprob.game.setup import Player, Setup
from wizardprob.rules import CELLS
from wizardprob.state.table.commands import RULES, TableCommand
from wizardprob.state.table.table import GameTable, TooLateError
from wizardprob.support.language import InputError
from wizardprob.support.records import read, write


def give(table, name, *values, seat=None):
    for value in values or [""]:
        table.apply(TableCommand(table.game.actor if seat is None else seat, table.stamp, name, str(value)))
    return table


def undo(table, times=1):
    for _time in range(times):
        table.undo(TableCommand(table.steps[-1].seat if table.steps else 0, table.stamp, "undo"))
    return table


def thrown(dice="rwbggyf", cells=("red 4", "blue 2", "green 3"), players="ABC", **setup):
    table = GameTable(Game(Setup(list(players), 1, real_dice=True, **setup)))
    return give(give(give(table, "predict", *cells), "joker", "red"), "enter", *dice)


def stay_all(table):
    table.apply(*(TableCommand(seat, table.stamp, "stay") for seat in table.round.waiting))
    return table


def test_two_riders_who_tap_together_both_count():
    table = thrown()
    first, second = TableCommand(2, table.stamp, "score"), TableCommand(1, table.stamp, "stay")
    table.apply(first)
    table.apply(second)
    assert (table.round.phase, table.round.still_in) == ("seer", (0, 1))


def test_a_double_tap_spends_one_throw_and_a_late_tap_is_told_so():
    table = GameTable(Game(Setup(["A"], 1)).predict("red 5").name_joker("red").throw())
    rethrow, score = TableCommand(0, table.stamp, "rethrow"), TableCommand(0, table.stamp, "score")
    table.apply(rethrow)
    table.apply(rethrow)
    assert table.round.throw == 2
    with pytest.raises(TooLateError):
        table.apply(score)


def test_nobody_moves_for_a_player_who_is_not_asked():
    table = stay_all(thrown())
    for name in ("rethrow", "score", "die"):
        with pytest.raises(TooLateError):
            give(table, name, 1, seat=1)
    give(table, "die", 2)
    with pytest.raises(InputError, match="another player's"):
        table.undo(TableCommand(1, table.stamp, "undo"))


def test_a_tap_from_before_an_undo_is_not_taken_for_the_same_question_asked_again():
    table = thrown()
    old = TableCommand(2, table.stamp, "score")
    undo(give(table, "stay", seat=1))
    with pytest.raises(TooLateError):
        table.apply(old)


def test_undo_takes_back_all_stay_in_as_one_tap():
    table = thrown()
    assert undo(stay_all(table)).round.waiting == (1, 2)


def test_real_matches_are_kept_up_to_the_number():
    assert stay_all(thrown()).moment.selection.kept == {0, 1}
    assert stay_all(thrown("rbrwrrb", ("red 2", "blue 2", "green 3"))).moment.selection.kept == {0, 2}


def test_dice_that_were_turned_are_not_selected_for_the_rethrow():
    game = Game(Setup(["A"], 1, deck=[find_card("turn-two")])).predict("red 5").name_joker("red").throw()
    table = give(give(GameTable(game), "select", "0=blue 1=red"), "turn")
    assert table.moment.picked and not {0, 1} & set(table.moment.picked)


def test_those_who_decided_on_a_wrong_die_decide_again_and_the_later_throw_follows():
    table = give(give(stay_all(thrown()), "rethrow"), "enter", *"rbbgy")
    before = give(table, "score", seat=1).game
    give(table, "correct", 1, "blue")
    assert (table.round.faces, table.round.waiting) == (tuple(map(parse_face, "rbbggyf")), (1, 2))
    assert table.game.sheets[1].entries == ()
    give(give(table, "score", seat=1), "stay", seat=2)
    assert table.round.faces == tuple(map(parse_face, "rbrbbgy"))
    assert (table.game.sheets[1].score, table.round.waiting, table.game.throws_undone) == (2, (2,), 0)
    assert (undo(table).round.throw, table.game.throws_undone) == (1, 0)
    assert stay_all(table).round.throw == 2
    assert undo(table, 3).game == before


def test_a_bot_decides_again_on_the_right_dice():
    table = GameTable(Game(Setup(["A", Player("B", "greedy")], real_dice=True)), bot=scores_a_hit)
    give(give(give(table, "predict", "red 4"), "joker", "red"), "enter", *"rwbbgyf")
    assert table.game.sheets[1].score == 2
    assert give(table, "correct", 2, "red").round.still_in == (0, 1)
    assert give(table, "correct_joker", "blue").game.sheets[1].score == 2


def scores_a_hit(game):
    if game.phase == "predict":
        return game.predict("blue 2")
    return game.score() if game.round.bet(game.actor).hits(game.round.dice) else game.stay()


def test_dice_that_are_being_entered_stay_when_the_joker_colour_is_corrected():
    table = give(thrown("rwb"), "correct_joker", "blue")
    assert (table.round.joker, len(table.moment.selection.entering)) == ("blue", 3)


def test_a_correction_of_the_last_throw_can_open_the_fool_scoring():
    table = thrown("bbbbbbb", ["red 4"], "A")
    for _throw in range(2):
        give(give(table, "rethrow"), "enter", *"bbbbbbb")
    assert table.moment.paused
    give(give(table, "correct", 0, "fool"), "fool")
    assert (table.game.sheets[0].fools_used, table.moment.paused) == ({1}, True)


def test_retyping_a_die_is_no_throw_taken_back_but_changing_the_move_before_it_is():
    table = undo(thrown(), 2)
    assert len(table.moment.selection.entering) == 5
    assert give(table, "enter", *"rr").game.throws_undone == 0
    assert undo(table, 7).game.throws_undone == 0
    assert (undo(table).round.phase, table.game.throws_undone) == ("joker", 1)
    assert undo(table).game.throws_undone == 1


def test_a_throw_on_the_screen_that_is_undone_is_on_record():
    table = give(GameTable(Game(Setup(["A"], 1)).predict("red 5").name_joker("red")), "throw")
    assert undo(give(table, "rethrow"), 2).game.throws_undone == 2


def test_a_game_from_a_file_goes_back_by_moves():
    table = GameTable(Game(Setup(["A", "B"], 1)).predict("red 5").predict("blue 1"))
    assert list(undo(table).round.predictions) == [0]


def test_results_alone_need_real_dice_and_no_bots():
    for setup in (Setup(["A", "B"]), Setup(["A", Player("B", "greedy")], real_dice=True)):
        with pytest.raises(InputError, match="without bots"):
            GameTable(Game(setup)).take_results_only(True)


@pytest.mark.parametrize("card", ["late-prediction", "double-round"])
def test_a_round_under_a_card_is_entered_by_its_results(card):
    table = GameTable(Game(Setup(["A", "B"], real_dice=True, deck=[find_card(card)])))
    table.take_results_only(True)
    give(give(table, "predict", "red 3", "blue 1"), "record", "red 3 -2", "blue 1 fool 2")
    assert [sheet.score for sheet in table.game.sheets] == [-2, 0]
    assert give(table, "next").round.phase == "predict"


VALUES = ["", "x", "99", *"0123456", *(face.value for face in FACES), *(cell.key for cell in CELLS[::3])]


@settings(max_examples=at_depth(3, 15), deadline=None, derandomize=True)
@given(st.randoms(use_true_random=True), st.booleans(), st.sampled_from(["turn-two", "late-prediction"]))
def test_any_commands_are_refused_or_can_be_stored_and_undone_one_by_one(random, real_dice, card):
    def plain(moment):
        return moment.round, moment.paused, vars(moment.selection) | {"reopened": None}

    table, moments = GameTable(Game(Setup(["A", "B"], 1, real_dice, deck=[find_card(card)]))), []
    while len(moments) < 50:
        before, steps = table.moment, len(table.steps)
        try:
            give(table, random.choice(list(RULES)), random.choice(VALUES), seat=random.randrange(2))
        except InputError:
            assert table.moment is before
        moments += [before] * (len(table.steps) - steps)
        if table.round.phase == "results":
            break
    table = read(GameTable, json.loads(json.dumps(write(table))))
    for before in reversed(moments):
        assert plain(undo(table).moment) == plain(before)
