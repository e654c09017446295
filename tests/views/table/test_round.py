import json
import re
from collections import Counter
from fractions import Fraction

import pytest

import wizardprob as wp
from tests.hosts.jupyter.widgets import open_widgets
from tests.views.screen import Screen
from wizardprob import ui
from wizardprob.cards import load_deck, parse_deck
from wizardprob.coach.following import policy_move
from wizardprob.game.events import Rethrow, Score
from wizardprob.game.game import Game
from wizardprob.game.setup import Setup
from wizardprob.views.odds.choices import OddsChoices
from wizardprob.views.table.guide import before_the_throw
from wizardprob.views.table.round import SingleRound

THROW = ["red", "red", "wizard", "fool", "blue", "green", "yellow"]


def exact(screen):
    return [Fraction(value) for value in screen.values("data-exact")]


def thrown(dice=THROW, *choices):
    panel = SingleRound()
    for choice in choices:
        panel.act("choose", choice)
    return Screen(panel).tap("real_dice", True).tap("enter", *dice)


def test_the_first_screen_has_the_odds_of_red_3_and_dice_to_throw():
    panel = SingleRound()
    panel.act("choose", "policy:best-hit")
    assert exact(Screen(panel))[0] == Fraction(8399543696, 10460353203)
    assert Screen(panel).go_on().phase == "seer"


def test_the_guide_tells_the_game_a_sentence_at_a_time_for_one_round():
    def sentences(screen):
        told = [re.search('wp-guide"[^>]*><p[^>]*>(.*?)</p>', screen.panel.html)[1]]
        has_more = "guide_next" in screen.values("data-do")
        return told + (sentences(screen.tap("guide_next")) if has_more else [])

    screen = Screen(SingleRound()).tap("real_dice", True).tap("choose", "red 4")
    goal, seer, stakes, wizards, _go = sentences(screen)
    assert "The goal" in goal and "You are the Seer" in seer and "red 4" in stakes and "jokers" in wizards
    screen = screen.tap("enter", *THROW)
    count, fool = sentences(screen)
    assert (
        "3 dice count as red: 2 × red, 1 × wizard. You predicted exactly 4" in count
        and "With 1 fool showing" in fool
    )
    screen = screen.tap("score")
    assert "you write -1 into red 4" in sentences(screen)[0]
    screen = screen.tap("again")
    assert "The goal" not in screen.text and "best-points" not in screen.text
    assert "The goal" in screen.tap("guide").text


def test_the_figures_follow_the_selection_and_say_what_they_are_for():
    screen = thrown(THROW, "red 4").tap("die", 3, 4, 5).tap("rethrow").tap("enter", "blue")
    # Three matches lie, and one die has one throw to be red or a wizard; else the open fool scoring gives 0.
    assert exact(screen) == [Fraction(1, 3), Fraction(4, 3)]
    assert "33.3 % Chance of exactly 4 if you rethrow 1 die" in screen.text


def test_a_bad_keep_is_flagged_and_equally_good_keeps_pass():
    screen = thrown(["red"] * 3 + ["wizard"] + ["blue"] * 3, "policy:best-hit").tap("die", 0).tap("hint")
    assert "your selection has" in screen.text
    screen = screen.tap("select")
    assert "as good as any" in screen.text
    kept = screen.panel.table.moment.selection.kept
    picked, lying = min(set(range(4)) - kept), max(set(range(4)) & kept)
    assert "as good as any" in screen.tap("die", picked, lying).text


def test_a_rider_sees_score_now_against_stay_in():
    screen = thrown(THROW, "role:rider", "blue 4", "green 2")
    odds = wp.odds("green 2", seer="blue 4", joker="blue", dice=THROW)
    assert exact(screen) == [odds.stay.hit, odds.stay.points]
    assert "Score now -1" in screen.text


def test_a_rider_who_passes_up_a_hit_sees_the_chance_of_another_and_one_who_scores_the_result():
    dice = ["red", "blue", "blue", "green", "green", "yellow", "fool"]
    screen = thrown(dice, "role:rider", "green 4", "blue 2").tap("stay")
    assert exact(screen)[0] == wp.odds("blue 2", seer="green 4", joker="green", dice=dice).stay.hit
    assert "100" not in screen.text + "".join(screen.values("aria-label"))
    screen = screen.tap("undo").tap("score")
    assert screen.phase == "over" and "Hit +2" in screen.text


@pytest.mark.slow
@pytest.mark.parametrize("role", ["seer", "rider"])
@pytest.mark.parametrize("card", load_deck(), ids=lambda card: card.name)
def test_every_card_can_be_played_to_the_end_and_again(card, role):
    panel = SingleRound(seed=5)
    panel.act("choose", f"role:{role}")
    panel.act("choose", f"card:{card.name}")
    screen = Screen(panel)
    assert card.title in screen.text
    assert screen.until("over").go_on().phase == "throw"


def test_under_late_prediction_the_first_throw_stays_while_the_prediction_changes():
    screen = (
        thrown(THROW, "card:late-prediction").tap("choose", "role:rider", "green 4", "blue 1").tap("confirm")
    )
    assert (screen.phase, list(screen.panel.table.round.faces)) == ("ride", THROW)


def test_dice_are_turned_to_the_chosen_faces():
    screen = thrown(THROW, "card:turn-two", "red 5").tap("turning").tap("die", 4, 5, 6)
    screen = screen.tap("turn_to", "red", "wizard")
    assert exact(screen) == [1, 5]
    assert "a hit: +5" in screen.tap("turn").text


def test_a_selection_that_a_card_forbids_says_why_and_cannot_be_thrown():
    screen = thrown(THROW, "card:small-cup")
    assert "at most 3" in screen.text
    assert "rethrow" not in [button["data-do"] for button in screen.buttons]


def test_a_seed_gives_the_same_dice_and_the_next_round_others():
    def faces(screen):
        return screen.tap("throw").panel.table.round.faces

    one, other = Screen(SingleRound(seed=7)), Screen(SingleRound(seed=7))
    assert faces(one) == faces(other) != faces(Screen(one.panel).tap("again"))


@pytest.mark.slow
def test_as_many_widgets_live_after_200_rounds_as_after_2():
    def live_after(rounds):
        for _round in range(rounds):
            for do in ("throw", "score", "again"):
                widget.act(do)
        return open_widgets()

    widget = ui.play_round(seed=1)
    assert live_after(2) == live_after(198)
    assert (widget.panel.played, Screen(widget.panel).failed) == (200, False)


def test_the_simulated_seer_rethrows_each_surplus_die_equally_often():
    def move(seed, cell):
        game = Game(Setup(["A"], seed, real_dice=True)).predict(cell).name_joker("red").throw(THROW)
        return policy_move(game, "keep-matches")

    moves = Counter(move(seed, "red 2") for seed in range(300))
    assert set(moves) == {Rethrow((0,)), Rethrow((1,)), Rethrow((2,))}
    assert min(moves.values()) > 75
    assert (move(0, "red 3"), move(0, "red 4")) == (Score(0), Rethrow((3, 4, 5, 6)))


def keeps_blue(dice, throws_left):
    return dice.only("blue")


@pytest.mark.slow
def test_the_odds_and_the_selected_dice_follow_a_users_function():
    panel = SingleRound(policy=keeps_blue)
    panel.act("choose", "joker:red")
    screen = Screen(panel)
    assert exact(screen)[0] == wp.odds("red 3", joker="red", policy=keeps_blue).hit
    assert "follows your own policy (keeps_blue)" in screen.text
    screen = screen.tap("real_dice", True).tap("enter", *THROW)
    assert panel.table.moment.selection.kept == {4}
    assert (
        exact(screen)[0] == wp.odds("red 3", joker="red", policy=keeps_blue, dice=THROW).keeping("blue").hit
    )
    stored = json.dumps(panel.snapshot())
    panel.restore(json.loads(stored))
    assert "keeps_blue" not in stored and panel.table.help.policy is keeps_blue


@pytest.mark.slow
def test_the_simulated_seer_follows_a_users_function():
    panel = SingleRound(seed=3, policy=keeps_blue)
    panel.act("choose", "role:rider")
    screen = Screen(panel).tap("throw")
    first = panel.table.round.faces
    screen.tap("stay")
    assert panel.table.moment.last_move == Rethrow(tuple(i for i, face in enumerate(first) if face != "blue"))


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (lambda dice, left: 1 / 0, "ZeroDivisionError"),
        (lambda dice, left: ["red"], "must return the Dice"),
        (lambda dice: dice, "takes 1 positional"),
        ("best", "is not a policy"),
    ],
)
def test_a_faulty_function_is_told_at_once(policy, words):
    with pytest.raises(wp.InputError, match=words):
        SingleRound(policy=policy)


@pytest.mark.slow
def test_a_card_that_the_function_breaks_is_refused_and_the_round_goes_on():
    panel = SingleRound(policy=keeps_blue)
    panel.act("choose", "card:small-cup")
    assert "at most 3" in Screen(panel).text and panel.choices.card is None
    assert Screen(panel).tap("throw").phase == "seer"


def test_the_guide_has_words_for_too_many_and_for_a_single_throw():
    assert "That is 1 too many" in thrown(THROW, "red 2", "joker:red").tap("guide_next").text
    assert "too many" not in thrown(THROW, "red 4", "joker:red").tap("guide_next").text
    card = parse_deck('[[card]]\nname = "once"\nthrows = 1')[0]
    now = Game(Setup(["A"], first_card=card)).round
    assert "only once" in before_the_throw(now, OddsChoices())[1].text


def test_a_rider_who_has_left_is_not_said_to_have_the_dice_that_fell_later():
    panel = SingleRound(seed=5)
    panel.act("choose", "role:rider")
    screen = Screen(panel).tap("throw")
    assert " had " not in screen.text
    count = panel.table.round.bet(panel.me).count(panel.table.round.dice)
    assert f"red 3 had {count}" in screen.tap("score").text
