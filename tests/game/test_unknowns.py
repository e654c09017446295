"""What is not known in a game: cells, sheets, predictions, results, and all of a throw but its counts."""

from collections import defaultdict
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

import wizardprob as wp
from tests.depth import at_depth
from wizardprob.coach import advise, bot_move, win_chances
from wizardprob.dice import outcomes
from wizardprob.game import Game, Setup, Sheet, load_game
from wizardprob.game.events import Lay
from wizardprob.game.saving import from_json, to_json

THROWS = [dice for dice, _ways in outcomes(7)]
CARDS = {card.name: card for card in wp.load_deck()}


def real(players=2, **more):
    return Game(Setup(list("ABCDE"[:players]), real_dice=True, **more))


def before_the_throw(seer="blue 4", mine="red 2", joker="blue", **more):
    game = real(**more).predict(seer).predict(mine)
    return game.name_joker(joker) if game.phase == "joker" else game


def figures(game):
    rider, seer = game.round.odds(1), game.round.odds(0)
    return rider.hit, rider.points, rider.stay, rider.score_now, dict(rider.count), seer.hit, seer.points


def counts_of(now, dice):
    """Both players' counts and the fools; and the wizards, where they count for both colours."""
    counts = {0: now.bet(0).count(dice), 1: now.bet(1).count(dice), "fool": dice["fool"]}
    return tuple((counts | {"wizard": dice["wizard"]} if now.rules.wizards == "all" else counts).items())


@pytest.mark.slow
@pytest.mark.parametrize("throws_left", [2, 1])
@pytest.mark.parametrize(
    ("mine", "joker", "card"),
    [
        *(("red 2", joker, None) for joker in ("blue", "red", "green")),
        ("blue 1", "blue", None),
        *(("red 2", "blue", name) for name, card in CARDS.items() if not card.rules.late_prediction),
    ],
)
def test_counts_give_the_figures_of_every_throw_that_fits_them(mine, joker, card, throws_left):
    start = before_the_throw("blue 4", mine, joker, first_card=CARDS.get(card))
    start = start.apply(Lay((), min(throws_left, start.round.position.throws_left)))
    alike = defaultdict(list)
    for dice, _ways in outcomes(start.round.rules.dice):
        alike[counts_of(start.round, dice)].append(dice)
    for counts in Random(0).sample(list(alike), at_depth(1, 3 if card else 25)):
        counted = start.count(dict(counts))
        assert counted.round.by_counts and counted.phase in ("ride", "score")
        for dice in alike[counts]:
            assert figures(start.throw(dice)) == figures(counted), dice


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["lead", "win"])
def test_counts_give_the_advice_of_every_throw_that_fits_them(goal):
    start = before_the_throw(sheets=["red 5 x, green 1 -1", "blue 2 x, green 3 fool 2"])
    counted = advise(start.count({1: 1, 0: 3, "fool": 1}), goal=goal)
    fitting = [d for d in THROWS if (d["red"], d["blue"] + d["wizard"], d["fool"]) == (1, 3, 1)]
    assert len(fitting) == 12
    for dice in fitting:
        whole = advise(start.throw(dice), goal=goal)
        assert [(str(c), c.why) for c in whole.choices] == [(str(c), c.why) for c in counted.choices]
        assert [c.cost for c in whole.choices] == pytest.approx([c.cost for c in counted.choices])


@pytest.mark.parametrize(
    "ask",
    [
        lambda now: now.dice,
        lambda now: now.odds(1).final,
        lambda now: now.odds(1).after(2),
        lambda now: now.odds(1).face("green"),
        lambda now: now.odds(1).joint(lambda dice: dice["green"]),
        lambda now: now.odds(0).keeps,
        lambda now: now.odds(0).keeping("b b b"),
        lambda now: now.odds(1, wp.rules.parse_prediction("green 1")),
        lambda now: now.odds(1, joker="red"),
        lambda now: now.odds(1, card="wild-wizards"),
    ],
)
def test_what_the_counts_do_not_tell_is_refused(ask):
    with pytest.raises(wp.InputError, match="only their counts"):
        ask(before_the_throw().count({1: 1, 0: 3, "fool": 1}).round)


def test_no_die_that_was_not_told_is_shown_or_kept():
    game = before_the_throw().count({1: 1, 0: 3, "fool": 1})
    shown = " ".join(map(repr, (game.round.odds(0), game.round.odds(1), game.round))).lower()
    assert "green" not in shown and "yellow" not in shown
    assert game.score(1).round.scored == ((1, wp.Dice(())),)


@pytest.mark.slow
def test_the_bars_and_a_bot_that_rides_need_only_the_counts():
    start = before_the_throw()
    counted, whole = start.count({1: 1, 0: 3, "fool": 1}), start.throw("r b w w f g y")
    assert win_chances(counted) == pytest.approx(win_chances(whole))
    assert bot_move(counted, "expert").events[-1] == bot_move(whole, "expert").events[-1]


@pytest.mark.parametrize("goal", ["lead", "win"])
def test_the_seer_is_advised_by_counts_and_picks_dice_up_by_their_kinds(goal):
    start = before_the_throw()
    counted = start.count({1: 1, 0: 3, "fool": 1}).stay()
    advice, whole = advise(counted, goal=goal), advise(start.throw("r b w w f g y").stay(), goal=goal)
    assert {round(c.cost, 9) for c in advice.choices} == {round(c.cost, 9) for c in whole.choices}
    assert "3 × blue or wizard" in str(advice.best) and "yellow" not in repr(advice)
    moved = counted.apply(next(c for c in advice.choices if str(c) == "keep 3 × blue or wizard").event)
    assert moved.round.faces == (None,) * 7 and min(moved.round.possible_counts(("blue", "wizard"))) == 3
    landed = moved.count({0: 4, 1: 1, "fool": 1})
    assert landed.round.throw == 2 and from_json(to_json(landed)) == landed


def test_counts_come_in_any_order_and_one_can_be_told_anew():
    start = before_the_throw()
    whole = start.count({1: 1, 0: 3, "fool": 1}).round
    for order in permutations([{1: 1}, {0: 3}, {"fool": 1}]):
        game = start
        for missing, count in zip((3, 2, 1), order, strict=True):
            assert (game.phase, len(game.round.counts_needed)) == ("throw", missing)
            game = game.count(count)
        assert game.round == whole and game.round.faces == (None,) * 7
    assert start.count({1: 5}).count({1: 1, 0: 3}).count({"fool": 1}).round == whole
    with pytest.raises(wp.InputError, match="No throw has these counts"):
        start.count({1: 5}).count({0: 3})


def test_a_count_that_the_others_imply_is_not_asked_and_one_that_overlaps_is():
    assert before_the_throw().count({0: 4, 1: 3}).phase == "ride"
    assert before_the_throw(mine="blue 1").count({0: 2, "fool": 0}).phase == "ride"
    shared = next(card for card in CARDS.values() if card.rules.wizards == "all")
    game = before_the_throw(first_card=shared).count({0: 3, 1: 2, "fool": 1})
    assert game.phase == "throw" and ("wizard",) in game.round.counts_needed
    assert game.count({"wizard": 1}).phase == "ride"


def test_a_third_players_count_is_needed_only_while_that_player_is_followed():
    counts = {0: 3, 1: 1, "fool": 1}
    seen = real(3).predict("blue 4").predict("red 2")
    assert seen.predict("green 1").name_joker("blue").count(counts).round.counts_needed == [("green",)]
    assert seen.unseen().name_joker("blue").count(counts).phase == "ride"


def test_a_round_is_played_by_counts_alone_and_saved():
    game = before_the_throw().count({0: 3, 1: 1, "fool": 1}).stay()
    with pytest.raises(wp.InputError, match="only their counts"):
        game.rethrow([0]).throw("r")
    with pytest.raises(wp.InputError, match="only their counts"):
        game.round.odds(1, policy=lambda dice, _left: dice)
    game = game.count({0: 3, 1: 0})
    assert from_json(to_json(game)) == game
    game = game.count({"fool": 2})
    whole = wp.odds("red 2", seer="blue 4", joker="blue", dice="b b w f f g y", throws_left=1)
    assert (game.round.throw, game.round.odds(1).stay) == (2, whole.stay)
    assert "Only counts are known" in game.round.odds(1).assumptions
    game = game.stay().count({0: 4, 1: 0, "fool": 2}).score().score(fool=True)
    assert list(map(str, game.sheets)) == ["blue 4 X", "red 2 fool 2"] and from_json(to_json(game)) == game


def test_counts_must_fit_the_dice_that_were_kept_and_all_dice_can_follow_them():
    game = before_the_throw().throw(list("bbwrfgy")).stay().rethrow([3, 4, 5, 6])
    with pytest.raises(wp.InputError, match="No throw"):
        game.count({0: 2})
    laid = game.count({0: 3, 1: 2, "fool": 0}).apply(Lay(tuple(wp.Dice("b b w r r g g")), 1))
    assert not laid.round.by_counts and laid.stay().rethrow([0]).phase == "throw"


@pytest.mark.parametrize("card", ["turn-two", "kept-stay-kept"])
def test_counts_are_refused_where_the_seers_move_matters(card):
    game = before_the_throw(first_card=CARDS[card]).count({0: 3, 1: 1, "fool": 1}).stay()
    with pytest.raises(wp.InputError, match="what the Seer did"):
        game.count({0: 3})


def test_an_unseen_prediction_or_result_makes_the_sheet_unknown_and_nothing_is_made_up():
    game = real(3, sheets=["9 points, 8 x, 9 cells"] * 3).predict("red 3").unseen().predict("blue 1")
    game = game.name_joker("red").throw("r r r b g y y").unseen(2).score()
    assert [str(sheet) for sheet in game.sheets[1:]] == ["?", "?"] and game.over and game.winners == ()
    assert from_json(to_json(game)) == game and "?" in repr(game)
    for needs_scores in (lambda: game.sheets[1].score, lambda: win_chances(game)):
        with pytest.raises(wp.InputError, match="not known"):
            needs_scores()


def test_the_seer_can_be_named_and_has_to_be_seen():
    game = real(sheets=["", "?"]).name_seer(1)
    with pytest.raises(wp.InputError, match="Seer's prediction is needed"):
        game.unseen()
    game = game.predict("red 3")
    with pytest.raises(wp.InputError, match="before the predictions"):
        game.name_seer(0)
    game = game.predict("red 1").name_joker("red").throw("r r r b g y y").stay().score().score()
    assert list(map(str, game.sheets)) == ["red 1 -2", "?"] and from_json(to_json(game)) == game


def test_a_game_that_throws_its_own_dice_has_no_unknowns():
    game = Game(Setup(["A", "B"], seed=1)).predict("red 3")
    for unknown in (game.unseen, lambda: game.predict("red 1").name_joker("red").count({0: 1})):
        with pytest.raises(wp.InputError, match="throws its own dice"):
            unknown()


def missing(game, rounds):
    for _round in range(rounds):
        game = game.skip_dice()
        while game.phase == "predict":
            game = game.predict(game.round.legal_cells(game.actor)[0])
        while game.phase == "results":
            game = game.record("-1")
    return game


@pytest.mark.parametrize(
    "sheets", [["22 points, 8 x"], ["22 points, 8 x", "3 points, 1 x"], ["22 p, 8 x", ""]]
)
def test_cells_that_nobody_has_counted_do_not_end_a_game(sheets):
    game = missing(real(len(sheets), sheets=sheets), 11)
    assert not game.over and not game.setup.knows_round and "Round ?" in repr(game)
    assert from_json(to_json(game)) == game and "cells" not in str(game.sheets[0])
    assert Sheet.parse(str(game.sheets[0])) == game.sheets[0]


@pytest.mark.parametrize(
    "other", ["5 points, 2 x, 16 cells", ", ".join(f"{c} -1" for c in wp.rules.CELLS[:16])]
)
def test_a_sheet_that_is_counted_tells_the_round_and_the_end(other):
    game = real(sheets=["22 points, 8 x", other])
    assert (game.setup.knows_round, game.round.number, game.sheets[0].cells_left) == (True, 17, 4)
    assert not missing(game, 3).over and missing(game, 4).over


def test_a_sheet_with_fewer_rounds_than_anothers_x_does_not_tell_the_round():
    assert not real(sheets=["22 points, 8 x", "red 1 x"]).setup.knows_round


@pytest.mark.slow
def test_the_coach_sees_no_end_in_cells_that_nobody_has_counted():
    game = missing(real(sheets=["22 points, 8 x", "20 points, 7 x"]), 6)
    assert 0.02 < win_chances(game)[1] < 0.98
    advice = advise(str(game.sheets[0]))
    assert advice.choices and not {choice.action.cell for choice in advice.choices} & set(
        game.sheets[0].cells
    )


@pytest.mark.slow
def test_advice_from_totals_says_that_a_cell_or_fool_cell_may_be_used():
    assert "if that cell is still open" in advise("22 points, 8 x").headline
    dice = {"prediction": "red 5", "dice": "b b g g y y f", "throws_left": 0}
    assert "fool scoring (if fool cell 1 is still open)" in advise("22 points, 8 x", **dice).headline
    assert "still open" not in repr(advise("red 4 x", **dice))
    assert [str(choice) for choice in advise("22 points, 7 x, red 1 fool 1", **dice).choices] == ["score now"]


@pytest.mark.slow
def test_the_coach_says_what_it_takes_an_unknown_sheet_for_and_names_no_dice_that_were_not_told():
    advice = advise(real(sheets=["red 5 x", "?"]))
    assert "taken to look like yours" in advice.note and advice.round.sheets[1] == Sheet.parse("red 5 x")
    told = repr(advise(before_the_throw().count({0: 3, 1: 1, "fool": 1}).stay()))
    assert "blue or wizard" in told and "green" not in told and "yellow" not in told


def test_a_released_game_that_began_with_totals_replays_to_the_same_end():
    game = load_game(Path(__file__).with_name("format-2-totals.json"))
    assert (game.over, game.round.number) == (True, 20)
    assert [(sheet.score, sheet.crosses) for sheet in game.sheets] == [(13, 8), (13, 8)]
