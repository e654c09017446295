import json
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from tests.depth import at_depth
from wizardprob import InputError
from wizardprob.cards import Card, load_deck
from wizardprob.coach import advise, bot_move, position, win_chances
from wizardprob.coach.goals.win import model
from wizardprob.coach.goals.win.tables import Tables
from wizardprob.coach.round.options import actions
from wizardprob.dice import outcomes
from wizardprob.game import Game, Setup, Sheet
from wizardprob.game.actions import event_for
from wizardprob.game.events import NameJoker, Predict, Score, Stay, Throw
from wizardprob.game.saving import from_json
from wizardprob.rules import CELLS, Rules
from wizardprob.support.language import language

ENDGAMES = json.loads(Path(__file__).with_name("endgames.json").read_text("utf-8"))


def name_of(choice):
    match action := choice.action:
        case Predict(cell=cell):
            return cell.key
        case NameJoker(colour):
            return colour.value
        case Stay():
            return "stay"
        case Score(fool=fool):
            return "fool" if fool else "score"
    return "keep " + "".join(map(str, (choice.advice.round.dice - action.picked).counts))


@pytest.mark.parametrize("number", range(len(ENDGAMES)))
def test_endgames_that_were_solved_independently(number):
    game = from_json(json.dumps(ENDGAMES[number]["saved"]))
    for decision in ENDGAMES[number]["decisions"]:
        before = Game(game.setup, game.events[: decision["events"]])
        advice = advise(before, goal="win")
        assert {name_of(choice): choice.win_chance for choice in advice.choices} == pytest.approx(
            decision["win"], abs=1e-8
        )
        assert win_chances(before)[before.actor] == pytest.approx(max(decision["win"].values()), abs=1e-8)
        assert not advice.is_estimate


def by_brute_force(start):
    """Each seat's chance after each action, by playing the real round in every way to its end."""

    @cache
    def worth(now):
        if now.phase == "over":
            return np.array(win_chances(now))
        if now.phase == "throw":
            falls = outcomes(len(now.in_the_air))
            landed = (ways * worth(in_order(now.apply(Throw(tuple(dice))))) for dice, ways in falls)
            return sum(landed) / 6 ** len(now.in_the_air)
        return max(after(now).values(), key=lambda chances: chances[now.waiting[0]])

    def after(now):
        return {action: worth(now.apply(event_for(now, action))) for action in actions(now, now.waiting[0])}

    def in_order(now):
        gone = sorted(seat for seat, _dice in now.scored)
        return replace(now, faces=tuple(now.dice), scored=tuple((seat, None) for seat in gone))

    return after(start)


@pytest.mark.slow
@pytest.mark.parametrize("fools_count", [False, True])
def test_three_players_against_brute_force(fools_count):
    card = Card("small", Rules(dice=2), True, ("", ""), ("", ""))
    sheets = ["15 points, 8 x, 13 cells", "17 points, 7 x, 13 cells", "16 points, 6 x, 13 cells"]
    game = Game(
        Setup(["A", "B", "C"], real_dice=True, fools_count_as_x=fools_count, sheets=sheets, first_card=card)
    )
    game = game.predict("red 2").predict("red 1").predict("blue 1").name_joker("blue").throw("f b")
    for decided in game, game.stay(), game.stay().stay():
        slow = by_brute_force(decided.round)
        for choice in advise(decided, goal="win").choices:
            assert choice.option.chances == pytest.approx(slow[choice.action], abs=1e-9)


def last_round(scores, *cells, **setup):
    sheets = [f"{score} points, 6 x, 19 cells" for score in scores]
    game = Game(Setup(list("ABCDE"[: len(scores)]), real_dice=True, sheets=sheets, **setup))
    for cell in cells:
        game = game.predict(cell)
    return game.name_joker("red")


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_certain_win_is_taken(players):
    riders = ["blue 4", "green 4", "yellow 4", "blue 5"][: players - 1]
    game = last_round([6] * players, "red 5", *riders).throw("r r r r y g b")
    while game.phase == "ride":
        game = game.stay()
    advice = advise(game, goal="win")
    assert (str(advice.best), advice.best.win_chance, advice.win_chances[1]) == ("score now", 1, 0)
    assert "certain" in advice.best.why and "certain" in advice.choices[-1].why
    assert bot_move(game, "master").events[-1] == Score(0)


def test_a_shared_win_is_split():
    game = last_round([3, 5, 5, 0], "red 3", "blue 1", "green 1", "yellow 1").throw("r r r b g y y")
    game = game.score().score().score().score()
    assert game.over and win_chances(game) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


def test_a_reason_says_what_is_needed():
    game = last_round([2, 7], "red 4", "blue 1").throw("r r r g g y y").score().rethrow([3]).throw("g")
    advice = advise(game, goal="win")
    # The rider has 6. A hit gives 6 too, and so half the win: one match among three dice, at best.
    assert advice.best.win_chance == pytest.approx(3 * (1 / 3) * (2 / 3) ** 2 / 2)
    assert advice.best.why.startswith("To win you need 4 points this round. This wins 22.2 %")
    assert (
        advice.choice_for(Score(0)).why
        == "To win you need 4 points this round. This wins 0 % of the time, and the best choice 22.2 %."
    )
    with language("de"):
        assert advice.best.why.startswith("Für den Sieg brauchst du in dieser Runde 4 Punkte.")


def test_the_facts_behind_a_reason_are_those_of_the_dice():
    advice = advise(
        "red 1 x",
        others=["blue 2 x"],
        prediction="red 3",
        left="blue 1 x",
        joker="red",
        dice="r w g g y b b",
        throws_left=1,
        goal="win",
    )
    keep = next(choice for choice in advice.choices if str(choice) == "keep 1 × red, 1 × wizard")
    facts = advice.reasons.facts(keep.option)
    assert facts.hit == pytest.approx(5 * (1 / 3) * (2 / 3) ** 4)
    assert facts.wins_now == facts.loses_now == 0


@pytest.mark.parametrize(
    ("players", "fools_count"), list(product(range(2, 6), [False, True]))[:: at_depth(5, 1)]
)
def test_the_chances_add_up_in_every_phase_and_agree_with_the_advice(players, fools_count):
    sheets = [f"{10 + seat} points, 5 x, 11 cells" for seat in range(players)]
    game = Game(Setup(list("ABCDE"[:players]), seed=players, fools_count_as_x=fools_count, sheets=sheets))
    while game.round.number == 12:
        chances = win_chances(game)
        assert sum(chances) == pytest.approx(1) and min(chances) > 0 and len(chances) == players
        if game.phase != "throw":
            advice = advise(game, goal="win")
            assert advice.best.win_chance == pytest.approx(chances[game.actor]) and advice.best.why
        game = bot_move(game, "ambitious")


@pytest.mark.parametrize("card", load_deck()[:: at_depth(4, 1)], ids=lambda card: card.name)
def test_under_each_card_the_chance_before_a_throw_is_the_mean_after_it(card):
    game = Game(
        Setup(["A", "B"], seed=2, sheets=["red 2 -2, red 3 x", "blue 2 x, blue 1 x"], first_card=card)
    )
    while game.phase != "seer":
        game = game.stay() if game.phase == "ride" else bot_move(game, "master")
    assert "cards" in advise(game, goal="win").note
    now = game.rethrow(game.round.movable[:1]).round
    landed = [win_chances(now.apply(Throw(tuple(dice)))) for dice, _ways in outcomes(1)]
    assert win_chances(now) == pytest.approx(np.mean(landed, axis=0), abs=1e-9)


@pytest.mark.parametrize("players", range(2, 6))
def test_points_x_and_the_role_all_help(players):
    def chance(own, seer=1):
        sheets = [Sheet.summary(*own, 10), *[Sheet.summary(10, 5, 10)] * (players - 1)]
        return model.before_round(model.learned(players), Tables.of(sheets), np.array([seer]))[0, 0]

    by_points = [chance((points, 5)) for points in range(-10, 26, 5)]
    assert by_points == sorted(by_points) and by_points[0] < 1 / players / 4 and by_points[-1] > 0.6
    assert chance((10, 7)) > chance((10, 5)) < chance((10, 5), seer=0)


def test_players_whose_predictions_are_not_told_still_play():
    given = {"prediction": "red 4", "joker": "red", "dice": "r r w g y b f", "goal": "win", "players": 3}
    untold, told = advise(**given), advise(**given, taken="blue 1, green 2")
    assert untold.win_chance == pytest.approx(told.win_chance, abs=0.05)


def test_a_round_entered_by_results_has_chances_too():
    game = position(others=["", ""], prediction="red 4", taken="blue 1, green 2")
    assert win_chances(game.record("x"))[0] > win_chances(game)[0] > win_chances(game.record("-2"))[0]


def test_alone_the_goal_is_the_score_and_other_goals_are_refused():
    advice = advise(goal="win")
    assert (advice.goal, advice.win_chance, str(advice.best)) == ("lead", None, str(advise().best))
    with pytest.raises(InputError, match="not a goal"):
        advise(goal="fun")


def test_the_last_predictions_of_three_players_are_searched():
    def all_but(open_cell, hits):
        used = [cell for cell in CELLS if cell.key != open_cell]
        return ", ".join(f"{cell.key} {'x' if place < hits else -1}" for place, cell in enumerate(used))

    sheets = [all_but("blue 3", 8), all_but("blue 2", 2), all_but("green 1", 1)]
    game = Game(Setup(list("ABC"), sheets=sheets))
    assert win_chances(game) == [1, 0, 0]
    assert advise(game, goal="win").best.joker == "blue"
