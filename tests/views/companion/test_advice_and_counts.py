"""The companion's star is the review's best move, and a throw takes only the counts that decide."""

import subprocess
import sys
from random import Random

import pytest

import wizardprob as wp
from tests.depth import at_depth
from tests.views.companion.test_companion import (
    CARDS,
    SHEET,
    at_a_table,
    choose,
    done,
    enter,
    exact,
    highlighted,
    marked,
    marks,
    now,
    with_sheet,
)
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob import ui
from wizardprob.coach import advise
from wizardprob.coach.review import decision
from wizardprob.faces import FACES
from wizardprob.game.counting import dice_name
from wizardprob.state.companion import saving
from wizardprob.state.puzzles.companion import decisions
from wizardprob.state.puzzles.records import Puzzle
from wizardprob.views.companion.panel import Companion


def riding(players=2, seer="blue 4", mine="red 2", joker="blue", card="", panel=None):
    """Four taps from a first visit, and the card."""
    screen = Screen(panel or Companion())
    screen = choose(screen, "card", card) if card else screen
    return screen.tap("company", f"{players} rider").tap("predict", seer, mine).tap("joker", joker)


def count(screen, dice):
    """Answer what the screen asks about these dice. Returns the screen after that, and the taps made."""
    dice, taps = wp.Dice(dice), 0
    while not taps or screen.panel.table.moment.selection.counts:
        asked = screen.text.split("How many show ")[1].split("?")[0].replace(" or ", ", ").split(", ")
        screen, taps = screen.tap("count", sum(dice[face] for face in asked)), taps + 1
        assert not screen.failed, screen.text
    return screen, taps


def counted(screen, *throws):
    for dice in throws:
        screen, _taps = count(screen, dice)
    return screen


# The star


@pytest.mark.slow
def test_it_asks_once_how_many_play_and_stars_nothing_before():
    device = Device()
    screen = device.open(Companion())
    assert screen.phase == "players" and not marked(screen)
    screen = screen.tap("company", "4 rider").tap("predict", "blue 4")
    assert "Assumed: all 4 sheets are empty" in screen.text
    for later in (device.open(Companion(), same_tab=False), device.open(Companion()).tap("new_game")):
        assert "company" not in later.values("data-do") and later.panel.players == 4


def test_with_the_seer_on_blue_4_the_star_is_not_the_best_cell_of_the_round():
    screen = Screen(Companion()).tap("company", "2 rider").tap("predict", "blue 4")
    assert wp.table(seer="blue 4")[0].prediction.key == "blue 3" and "blue 3" not in marked(screen)
    assert sorted(marked(screen)) == sorted(str(c) for c in advise(seer="blue 4").choices if not c.cost)


@pytest.mark.slow
def test_a_sheet_that_is_entered_first_gets_no_star_for_playing_alone_until_that_is_said():
    screen = with_sheet(Screen(Companion()), SHEET)
    assert screen.phase == "predict" and not marked(screen) and "how many are playing?" in screen.text
    assert "for a game alone" in screen.tap("company", 1).text
    screen = done(Screen(screen.panel).tap("sheets").tap("players", 3))
    assert marked(screen) and "Assumed: all 3 sheets look like yours" in screen.text


@pytest.mark.slow
def test_a_program_may_say_how_many_play():
    assert ui.advisor(sheet=SHEET).advice.expected_score == advise(SHEET).expected_score
    widget = ui.check_odds(sheet=SHEET, players=2)
    assert widget.advice.win_chance == advise(SHEET, players=2).win_chance
    with pytest.raises(wp.InputError, match="2 to 5 players"):
        widget.players = 6


@pytest.mark.slow
def test_until_the_coach_has_loaded_there_are_exact_odds_and_no_star():
    code = """
import sys
from wizardprob.views.companion.panel import Companion
path, sys.path[:] = list(sys.path), [each for each in sys.path if "-packages" not in each]
panel = Companion()
for tap in "company 3 rider,predict blue 4,predict red 2,joker blue,count 1,count 3,count 1".split(","):
    panel.act(*tap.split(" ", 1))
    assert not any(mark in panel.html for mark in ("★", "data-advised", "wp-bad", 'wp-primary" type="b'))
assert "data-exact" in panel.html and "coach is loading" in panel.html and "numpy" not in sys.modules
sys.path[:] = path
panel.think_ahead()
assert "★" in panel.html and "coach is loading" not in panel.html
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def starred(screen):
    def is_starred(button):
        return "wp-primary" in button.get("class", "") or (
            button["data-do"] == "predict" and "data-advised" in button
        )

    return list(filter(is_starred, screen.buttons))


TABLES = [
    (1, {}),
    (2, None),
    (4, None),
    (3, {"score_1": "12", "crosses_1": "5", "score_2": "-2", "crosses_2": "1"}),
    (3, None),
    (5, None),
    (2, {}),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(at_depth(7, 14)))
def test_whoever_follows_the_star_makes_no_mistake_in_the_review_or_in_getting_better(seed):
    """None for the others' totals means that their sheets are not known. Odd seeds enter each die."""
    random, (players, totals) = Random(seed), TABLES[seed % len(TABLES)]
    screen = with_sheet(Screen(Companion()).tap("company", players), random.choice(["", SHEET]))
    screen = at_a_table(screen, players, **totals) if players > 1 and totals is not None else screen
    table, followed = screen.panel.table, 0
    table.takes_all_dice = bool(seed % 2)
    while followed < 12 and not table.game.over:
        offered = {button["data-do"] for button in screen.buttons}
        if totals is None and screen.phase == "predict" and not now(screen).picks:
            screen = screen.tap("seer", random.choice([0, players - 1]))
        if stars := starred(screen) if screen.panel.viewer.is_asked else []:
            before = table.game
            screen, followed = screen.press(random.choice(stars)), followed + 1
            graded = decision(before, table.game.events[len(before.events)])
            assert graded is None or graded.grade == "best"
        elif do := next((do for do in ("count", "enter", "predict", "joker") if do in offered), None):
            assert not screen.panel.viewer.is_asked
            keys = [button for button in screen.buttons if button["data-do"] == do]
            screen = screen.press(random.choice(keys[:3] if do == "count" else keys))
        else:
            screen = screen.go_on()
        assert not screen.failed, screen.text
    made = list(decisions(saving.stored(table)))
    assert len(made) >= followed
    for position, event in made:
        assert not position.advice().choice_for(event).cost
        assert not Puzzle.of(position, 1).position().advice().choice_for(event).cost


# Counts


@pytest.mark.parametrize(
    "players", [2, pytest.param(3, marks=pytest.mark.slow), pytest.param(5, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("mine", "joker", "taps"),
    [("red 2", "blue", 3), ("red 2", "red", 3), ("red 1", "green", 3), ("blue 2", "blue", 2)],
)
def test_a_rider_taps_seven_times_for_the_first_advice_and_three_for_each_later_one(
    players, mine, joker, taps
):
    screen = riding(players, mine=mine, joker=joker)
    for number, dice in enumerate(["r b b w f g y", "b b w f f r g", "b b w f y y g"], 1):
        screen, made = count(screen, dice)
        assert (made, now(screen).throw) == (taps, number)
        assert "★" in screen.text and highlighted(screen)


@pytest.mark.slow
@pytest.mark.parametrize("is_seer", [False, True])
@pytest.mark.parametrize("card", CARDS[:: at_depth(2, 1)])
def test_counts_show_the_figures_and_the_star_of_all_seven_dice(card, is_seer):
    random, rules = Random(card), wp.cards.find_card(card).rules if card else wp.rules.PLAIN
    joker = random.choice(["blue", "red", "green"])
    first = [random.choice(FACES).value for _die in range(rules.dice)]

    def at_throw(number):
        screen = choose(Screen(Companion()).tap("company", 3 if is_seer else "3 rider"), "card", card)
        screen = screen.tap("enter", *first) if rules.late_prediction else screen
        screen = screen.tap("predict", *["blue 4", "red 2"][: 2 - is_seer])
        screen = screen.tap("joker", joker) if screen.phase == "joker" else screen
        screen.panel.table.tell(screen.panel.table.game.apply(wp.game.events.Lay((), rules.throws - number)))
        screen.panel.refresh()
        return Screen(screen.panel)

    for number in range(1, rules.throws):
        dice = [random.choice(FACES).value for _die in range(rules.dice)]
        if rules.turn or rules.kept_stay:
            assert {"count", "all_dice"}.isdisjoint(at_throw(number).values("data-do"))
            continue
        by_counts, whole = (
            counted(at_throw(number), dice),
            at_throw(number).tap("all_dice").tap("enter", *dice),
        )
        assert exact(by_counts) == exact(whole) and highlighted(by_counts) == highlighted(whole) != []
        assert by_counts.panel.advice.win_chance == pytest.approx(whole.panel.advice.win_chance)


def test_the_seers_round_takes_seven_taps_and_its_moves_are_graded():
    screen = Screen(Companion()).tap("company", 1).tap("predict", "red 4").tap("joker", "red")
    screen = screen.tap("count", 3, 0)
    assert (
        "Keep: 3 × red or wizard" in screen.text and "yellow" not in screen.text.split("Cards and rules")[0]
    )
    screen = screen.tap("count", 4, 1).tap("score")
    assert str(screen.panel.sheet) == "red 4 X"
    made = decisions(saving.stored(screen.panel.table))
    assert [position.kind for position, _event in made] == ["predict", "joker", "keep", "keep"]


@pytest.mark.slow
def test_a_seer_whose_counts_show_another_move_than_the_ticked_one_is_not_graded_for_that():
    screen = Screen(Companion()).tap("company", 1).tap("predict", "red 4").tap("joker", "red")
    screen = screen.tap("count", 3, 0, 1, 0)
    assert (now(screen).throw, now(screen).bet(0).count(now(screen).dice)) == (2, 1)
    made = decisions(saving.stored(screen.panel.table))
    assert [position.kind for position, _event in made] == ["predict", "joker"]


@pytest.mark.slow
def test_each_die_can_be_entered_after_counts_and_counts_after_dice():
    screen = counted(riding(), "r b b w f g y").tap("count", 0).tap("recount").tap("stay")
    screen = enter(screen.tap("all_dice"), "b b w f f r g")
    assert (now(screen).throw, now(screen).dice) == (2, wp.Dice("b b w f f r g"))
    screen = counted(screen.tap("stay").tap("rethrow").tap("all_dice"), "b b w f r r g").tap("score")
    assert str(screen.panel.sheet) == "red 2 X"


@pytest.mark.slow
def test_counts_survive_undo_a_reload_and_a_link_and_a_stale_tap_does_nothing():
    device = Device()
    first = counted(riding(panel=device.open(Companion()).panel), "r b b w f g y")
    first.tap("count", 0, 4).tap("undo").tap("count", 3)
    screen = Screen(first.panel).tap("count", 2)
    stay = wp.odds("red 2", seer="blue 4", joker="blue", dice="b b b f f g g", throws_left=1).stay
    assert exact(screen) == list(stay) and first.tap("count", 1).failed and now(screen).throw == 2
    assert saving.opened(saving.stored(screen.panel.table)).round == now(screen)
    assert saving.from_link(saving.to_fragment(screen.panel.table)).round == now(screen)


@pytest.mark.parametrize(
    ("correct", "dice", "taps", "mine", "joker"),
    [
        (lambda s: s.tap("predict_again", 0).tap("predict", "red 3"), None, 0, "red 3", "blue"),
        (
            lambda s: s.tap("predict_again", 0).tap("predict", "green 2"),
            "b b w f f r g",
            1,
            "green 2",
            "blue",
        ),
        (lambda s: s.tap("joker_again").tap("joker", "red"), "b b w f f r g", 3, "red 2", "red"),
        (lambda s: s.tap("correct").tap("correct_joker", "red"), "b b w f f r g", 3, "red 2", "red"),
        (lambda s: s.tap("correct").tap("recount"), "b b w f f r g", 3, "red 2", "blue"),
        (lambda s: with_sheet(s, "blue 1 x"), None, 0, "red 2", "blue"),
    ],
)
@pytest.mark.slow
def test_a_correction_asks_only_for_the_counts_that_it_makes_unknown(correct, dice, taps, mine, joker):
    screen = correct(counted(riding(), "r b b w f g y", "b b w f f r g"))
    screen, made = count(screen, dice) if dice else (screen, 0)
    stay = wp.odds(mine, seer="blue 4", joker=joker, dice="b b w f f r g", throws_left=1).stay
    assert (made, now(screen).throw, exact(screen)) == (taps, 2, list(stay))


@pytest.mark.slow
def test_a_counted_round_is_fixed_after_its_end():
    screen = counted(riding(), "r r b w f g y").tap("score")
    assert str(screen.panel.sheet) == "red 2 X"
    screen = counted(screen.tap("correct").tap("recount"), "r b b w y g y").tap("score")
    assert str(screen.panel.sheet) == "red 2 -1"
    screen = counted(screen.tap("correct").tap("correct_joker", "red"), "r b b w y g y").tap("score")
    assert str(screen.panel.sheet) == "red 2 X"


@pytest.mark.slow
def test_the_others_are_counted_while_they_are_followed_and_in():
    screen = at_a_table(Screen(Companion())).tap("predict", "red 4", "blue 2", "green 3").tap("joker", "red")
    screen, first = count(screen, "r w b b g y f")
    screen, second = count(screen.tap("leaves", "", seat=1), "r w r r g f f")
    assert (first, second, marks(screen)) == (4, 3, {1: "X"})
    assert marks(screen.tap("predict_again", 0).tap("predict", "red 5")) == {1: "X"}


@pytest.mark.slow
@pytest.mark.parametrize("card", CARDS[:: at_depth(4, 3)])
def test_any_taps_among_the_counts_work_and_can_be_undone(card):
    random = Random(card)
    screen = choose(Screen(Companion()).tap("company", random.choice([2, "3 rider"])), "card", card)
    screen = at_a_table(screen, 2) if CARDS.index(card) % 3 == 0 else screen
    rounds = [screen.panel.table.game.round]
    for _tap in range(45):
        aside = ("language", "undo", "clear_device", "new_game", "follow_others", "sheets")
        buttons = [button for button in screen.buttons if button["data-do"] not in aside]
        onward = [b for b in buttons if b["data-do"] in ("count", "enter", "predict", "joker")]
        buttons = onward if onward and random.random() < 0.7 else buttons
        do = random.choice(sorted({button["data-do"] for button in buttons}))
        screen = screen.press(random.choice([button for button in buttons if button["data-do"] == do]))
        assert not screen.failed, (do, screen.text[:300])
        table = screen.panel.table
        assert saving.opened(saving.stored(table)).moment == table.moment
        assert saving.from_link(saving.to_fragment(table)).game.sheets == table.game.sheets
        rounds += [table.game.round] * (table.game.round != rounds[-1])
    for earlier in reversed(rounds):
        while screen.panel.table.game.round != earlier:
            screen = screen.tap("undo")


# From round to round


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "mine", "asked"),
    [
        (2, "red 2", "What do you predict?"),
        (2, "blue 2", "the Seer predict?"),
        (3, "red 2", "the Seer predict?"),
    ],
)
def test_the_roles_change_by_themselves_where_the_rules_leave_no_doubt(players, mine, asked):
    assert asked in counted(riding(players, mine=mine), "r r b w y g y").tap("score").text


@pytest.mark.slow
def test_a_seer_with_a_hit_is_asked_to_score_it_and_kept_dice_that_count_are_named_first():
    screen = Screen(Companion()).tap("company", 2).tap("predict", "blue 4").tap("joker", "blue")
    screen = screen.tap("count", 2, 1)
    assert "Assumed: both sheets are empty" in screen.text
    assert dice_name(wp.Dice("r b b f"), now(screen).kinds) == "2 × blue or wizard, 1 × fool, 1 × other"
    screen = screen.tap("count", 4, 0)
    assert "A hit! Score it?" in screen.text and "Tap the dice to keep" not in screen.text
