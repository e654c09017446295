"""The game's screens."""

import json
import re

import pytest

import wizardprob as wp
from tests.views.screen import Screen
from wizardprob.cards import find_card, load_deck, parse_deck
from wizardprob.coach import advise, final_scores, win_chances
from wizardprob.game.game import Game
from wizardprob.game.saving import from_code, to_code, to_json
from wizardprob.game.setup import Player, Setup
from wizardprob.state.room.class_game import SHEET
from wizardprob.state.table.help import Help
from wizardprob.state.table.table import GameTable
from wizardprob.support.figures import percent
from wizardprob.views.kit.panel import File
from wizardprob.views.round.advice import advice_for
from wizardprob.views.round.step import round_name
from wizardprob.views.round.viewer import Viewer
from wizardprob.views.table.game import GamePanel

THROW = ["red", "red", "wizard", "fool", "blue", "green", "yellow"]


def table(*players, lang=None, **setup):
    return Screen(GamePanel(lang, Game(Setup(players or ["A", "B"], **{"seed": 1, **setup}))))


def game(screen):
    return screen.panel.table.game


def helped(screen, *levels):
    screen.panel.act("help", **{f"level{seat}": level for seat, level in enumerate(levels)})
    return Screen(screen.panel)


def thrown(screen, *cells, dice=THROW):
    return screen.tap("predict", *cells).tap("joker", "red").tap("enter", *dice)


def highlighted(screen):
    return [
        b
        for b in screen.buttons
        if "wp-primary" in b.get("class", "") or (b["data-do"] == "predict" and "data-advised" in b)
    ]


def test_the_form_sets_the_game_up():
    screen = Screen(GamePanel()).tap("add_seat").tap("remove_seat", 0).tap("dice", "real")
    fields = {"name2": " Zoë ", "first_seer": "2", "seed": "7b", "fools_count_as_x": "on", "cards": "expert"}
    screen = screen.tap("start", help2="guess", **fields)
    assert game(screen).setup == Setup([Player("Mo", "novice"), "Zoë"], "7b", True, 1, True, load_deck())
    assert screen.panel.table.help.level(1) == "guess"


def test_a_seed_is_for_one_game_and_rules_that_stay_are_in_sight():
    def is_unfolded(screen):
        return "open" in next(each for each in screen.elements if each.get("data-key") == "rules")

    screen = Screen(GamePanel()).tap("start", seed="7b").tap("leave")
    assert not is_unfolded(screen)
    screen = screen.tap("start", fools_count_as_x="on")
    assert game(screen).setup.seed != "7b"
    assert is_unfolded(screen.tap("leave"))


@pytest.mark.parametrize("by_file", [False, True])
@pytest.mark.parametrize("is_switched_on_later", [False, True])
def test_a_game_of_results_only_stays_one_on_another_device(by_file, is_switched_on_later):
    screen = Screen(GamePanel()).tap("dice", "real" if is_switched_on_later else "results")
    here, there = screen.tap("start", bot1="").panel, GamePanel()
    if is_switched_on_later:
        here.act("results_only", "on")
    if by_file:
        there.act("upload", files=[File("game.json", to_json(here.game).encode())])
    else:
        there.act("code", code=to_code(here.game))
    assert Screen(there).tap("predict", "red 3", "blue 2").phase == "results"


@pytest.mark.slow
@pytest.mark.parametrize("players", [["A"], ["A", "B"]])
def test_the_reviews_axis_has_the_rounds_that_the_table_counted(players):
    screen, titles = table(*players, sheets=[SHEET] * len(players)), []
    while screen.phase != "over":
        titles.append(round_name(screen.panel.table))
        screen = screen.go_on()
    counted = [int(title.split()[1]) for title in dict.fromkeys([*titles, round_name(screen.panel.table)])]
    line = json.loads(screen.tap("reviewed").values("data-figure")[0])["data"][0]
    assert counted[0] == 15
    assert sorted({round(x) for x in line["x"]}) == counted


def test_the_review_says_you_to_a_guest_in_whichever_language_the_game_began():
    screen = table("Gast", "Ben", sheets=["22 points, 8 x", "20 points, 8 x"])
    while screen.phase != "over":
        screen = screen.go_on()
    review = screen.tap("reviewed").panel.html.partition("wp-review")[2].partition("wp-mistakes")[0]
    assert "Your costliest decisions" in review and "changed your chance" in review
    assert "Gast" not in review.partition("Your costliest")[0]


def test_a_round_that_the_sheets_do_not_tell_gets_no_number():
    screen = table(sheets=["22 points, 8 x", "3 points, 1 x"])
    assert "Round 1" not in screen.text + screen.tap("leave").text
    assert "Round 13" in table(sheets=["22 points, 8 x, 12 cells", "3 points, 1 x"]).text


def test_a_game_with_an_unknown_sheet_or_throw_is_refused_and_the_table_stays():
    begun, screen = Game(Setup(["A", "B"], real_dice=True)).predict("red 3"), table()
    for partial in begun.unseen(), begun.predict("blue 2").name_joker("red").count({0: 2, 1: 1, "fool": 0}):
        screen.panel.act("code", code=to_code(partial))
        assert "This game lacks some" in Screen(screen.panel).text and game(screen).events == ()


def finished(results, players="A", **setup):
    played = Game(Setup(list(players), real_dice=True, **setup))
    while not played.over:
        while played.phase != "results":
            cells = sorted(played.round.legal_cells(played.actor), key=lambda cell: -cell.number)
            played = played.predict(cells[0]) if played.round.dice_skipped else played.skip_dice()
        played = played.record(results.pop(0) if results else "x")
    return Screen(GamePanel(game=played))


@pytest.mark.slow
@pytest.mark.parametrize("fools_count_as_x", [False, True])
def test_a_practice_game_ends_with_its_place_among_the_scores_of_best_play(fools_count_as_x):
    law = final_scores(fools_count_as_x=fools_count_as_x)
    screen = finished(["-1"], fools_count_as_x=fools_count_as_x)  # Three 5s, four 4s, two 3s, and the bonus.
    fewer, more = (percent(law.chance(test), 0) for test in (lambda n: n < 39, lambda n: n > 39))
    assert "Score: 39" in screen.text
    assert f"{fewer} of practice games end with fewer points, and {more} with more" in screen.text
    assert "and 0 % with more" in finished([], fools_count_as_x=fools_count_as_x).text


@pytest.mark.parametrize(
    "setup", [{"players": "AB"}, {"sheets": ["red 1 x"]}, {"deck": [find_card("no-jokers")]}]
)
def test_no_other_game_is_set_against_those_scores(setup):
    screen = finished([], **setup)
    assert screen.phase == "over" and "best play" not in screen.text


def test_a_mistake_in_the_form_or_in_a_deck_is_named():
    screen = Screen(GamePanel())
    assert "same name" in screen.tap("start", name0="Al", name1="al").text
    assert "without bots" in screen.tap("dice", "results").tap("start").text
    assert "Upload your deck" in screen.tap("dice", "screen").tap("start", cards="own").text
    screen.panel.act("deck", files=[File("d.toml", b'[[card]]\nname = "big"\ndice = 99')])
    assert "Card 1 ('big')" in Screen(screen.panel).text
    screen.panel.act("deck", files=[File("d.toml", b'[[card]]\nname = "big"\ndice = 9')])
    assert game(screen.tap("start")).round.rules.dice == 9


@pytest.mark.parametrize("lang", ["de", "en"])
def test_a_game_starts_from_sheets_that_are_tapped_in(lang):
    screen = Screen(GamePanel(lang)).tap("edit_cell", "red 5").tap("write", "red 5 X")
    screen = (
        screen.tap("edit_cell", "blue 1").tap("write", "blue 1 -2").tap("edit_cell", "blue 1").tap("erase")
    )
    screen = (
        screen.tap("edit_sheet", 1).tap("edit_cell", "green 2").tap("write", "green 2 fool 3").tap("start")
    )
    first, second = game(screen).sheets
    assert (first.score, len(first.entries), second.fools_used, game(screen).round.number) == (5, 1, {3}, 2)


def test_a_riders_cells_show_the_odds_under_what_is_assumed_and_who_would_be_seer():
    screen = table().tap("predict", "blue 4")
    screen.panel.act("policy", "keep-matches")
    screen.panel.act("assume_joker", "green")
    screen = Screen(screen.panel)
    odds = wp.odds("green 2", seer="blue 4", joker="green", policy="keep-matches")
    assert f"green 2: {float(100 * odds.hit):.0f} % {float(odds.points):+.1f}" in screen.text
    assert "the Seer keeps the matches. Wizards count as green." in screen.text
    assert screen.values("aria-label").count("next Seer") == 15
    third = table("A", "B", "C").tap("predict", "blue 4", "red 3")
    assert third.values("aria-label").count("next Seer") == 6


def test_with_the_odds_hidden_no_figure_is_on_the_screen():
    screen = helped(table(), "hidden", "hidden")
    while game(screen).round.number < 4:
        assert "%" not in screen.text and "average" not in screen.text and not screen.values("data-figure")
        screen = screen.go_on()


def test_each_seat_has_its_own_help():
    screen = helped(table("A", "B", "C", real_dice=True), "hidden", "shown", "hidden")
    screen = thrown(screen, "red 4", "blue 2", "green 3")
    assert re.findall(r"Stay( \d+ %)?", screen.text.split("Score sheets")[0])[1:] == [""]
    assert re.search(r"blue 2 has 1 Fool 0 Score -1 Stay \d+ %", screen.text)


@pytest.mark.slow
def test_a_highlighted_move_is_the_coachs_or_there_is_none():
    plain, coached = table("A", "B", "C"), helped(table("A", "B", "C"), *["coach"] * 3)
    seen = set()
    while game(plain).round.number < 2:
        assert {button["data-do"] for button in highlighted(plain)} <= {"throw", "next"}
        plain = plain.go_on()
    while game(coached).round.number < 3:
        before = game(coached)
        selecting = [button for button in coached.buttons if button["data-do"] == "select"]
        button = (highlighted(coached) or selecting)[0]
        coached = coached.press(button)
        seen.add(button["data-do"])
        if button["data-do"] not in ("throw", "next", "select"):
            event = game(coached).events[len(before.events)]
            assert (
                advice_for(before.round, getattr(event, "seat", before.round.seer), "win")
                .choice_for(event)
                .cost
                == 0
            )
    assert seen >= {"predict", "joker", "stay", "select", "rethrow", "score"}


def test_the_coach_flags_a_bad_keep_and_its_advice_can_be_selected():
    screen = thrown(table(real_dice=True), "red 4", "blue 1").tap("stay").tap("die", 0, 1, 4, 5).tap("hint")
    assert "Your selection: Keep costs" in screen.text and not highlighted(screen)
    screen = screen.tap("select")
    assert "Your selection: Keep as good as any" in screen.text
    assert [button["data-do"] for button in highlighted(screen)] == ["rethrow"]


@pytest.mark.slow
def test_a_guess_comes_before_the_odds_and_stays_with_its_cell():
    screen = helped(table("A"), "guess").tap("cell", "red 3")
    assert "%" not in screen.text
    screen = screen.tap("guess", guess0="60")
    assert "You guessed 60 %. It was 80.0 %." in screen.text
    assert "It was" not in screen.tap("cell", "blue 5").text
    screen = screen.until("over")
    assert "You tend to guess too low. 20.0 percentage points off" in screen.text
    points = json.loads(screen.values("data-figure")[0])["data"][1]
    assert (points["x"], points["y"]) == ([0.6], [float(wp.odds("red 3").hit)])


def test_a_guess_on_a_throw_that_was_undone_does_not_reveal_the_next():
    screen = helped(table("A", real_dice=True), "guess").tap("cell", "red 4")
    screen = thrown(screen, "red 4").tap("guess").tap("undo")
    assert "%" not in screen.tap("enter", "blue").text


def test_the_fool_scoring_is_a_choice_after_the_last_throw():
    screen = table("A", real_dice=True).tap("predict", "green 5").tap("joker", "blue").tap("enter", *THROW)
    for _throw in range(2):
        screen = screen.tap("rethrow").tap("enter", "fool", *["red"] * 5)
    assert screen.phase == "score"
    assert game(screen.tap("fool")).sheets[0].fools_used == {1}
    assert game(Screen(screen.panel).tap("undo").tap("score")).sheets[0].score == -4


def test_an_illegal_move_says_why_and_changes_nothing():
    screen = table().tap("predict", "red 3")
    before = screen.panel.table.moment
    screen.panel.act("predict", "red 3")
    assert "red 3 is taken" in Screen(screen.panel).text
    assert screen.panel.table.moment == before


def test_riders_who_tap_on_the_same_picture_both_count_and_are_told_of_the_seers_hit():
    screen = thrown(table("A", "B", "C", real_dice=True), "red 3", "blue 1", "green 3")
    assert "Scoring it ends the round for everyone" in screen.text
    screen.tap("score", seat=1)
    after = screen.tap("stay", seat=2)
    assert (after.phase, after.failed, game(after).sheets[1].score) == ("seer", False, 1)
    assert "blue 1 has 1 ✓ Hit +1" in after.text


def test_a_view_for_one_seat_acts_and_gets_help_for_that_seat_only():
    screen = thrown(table("A", "B", "C", real_dice=True), "red 4", "blue 1", "green 3")
    for_another = next(button for button in screen.buttons if "@2@" in button.get("data-value", ""))
    screen.panel.viewer = Viewer(screen.panel.table, frozenset({1}))
    screen = screen.press(for_another)
    assert "does not play for that seat" in screen.text
    assert not any("@2@" in button.get("data-value", "") for button in screen.buttons)
    screen = screen.tap("stay")
    assert "Waiting for C" in screen.text and "if you" not in screen.text


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_mistyped_prediction_is_tapped_and_made_again_and_no_throw_is_lost(has_ended):
    def played(cell):
        screen = thrown(helped(table("A", "B", real_dice=True), "hidden", "hidden"), "red 4", cell)
        screen = screen.tap("score").tap("rethrow").tap("enter", "red", "blue", "blue", "green")
        return screen.tap("score") if has_ended else screen

    wrong = played("blue 1")
    before = game(wrong)
    screen = wrong.tap("predict_again", 1).tap("predict", "blue 2")
    assert "decide again" in screen.text and not any(sheet.entries for sheet in game(screen).sheets)
    assert game(screen.tap("undo").tap("undo")) == before
    screen = Screen(screen.panel).tap("predict_again", 1).tap("predict", "blue 2")
    screen = Screen(GamePanel("en", from_code(to_code(game(screen))))).tap("score")
    screen = screen.tap("score") if has_ended else screen
    assert game(screen).rounds == game(played("blue 2")).rounds and not game(screen).throws_undone


def test_another_prediction_keeps_the_others_results_in_a_game_of_results_only():
    screen = table("A", "B", real_dice=True, results_only=True).tap("predict", "red 4", "blue 1")
    screen = screen.tap("record", "red 4 X", "blue 1 X").tap("predict_again", 1).tap("predict", "blue 2")
    assert list(map(str, game(screen.tap("record", "blue 2 -1")).sheets)) == ["red 4 X", "blue 2 -1"]


@pytest.mark.parametrize(
    ("real_dice", "seats", "may"),
    [(True, None, True), (True, {0}, True), (True, {1}, False), (False, None, False)],
)
def test_a_prediction_is_reopened_only_by_who_enters_real_dice(real_dice, seats, may):
    screen = helped(table("A", "B", real_dice=real_dice), "hidden", "hidden")
    screen = screen.tap("predict", "red 4", "blue 1").tap("joker", "red")
    panel = (screen.tap("enter", *THROW) if real_dice else screen.tap("throw")).panel
    panel.viewer = Viewer(panel.table, seats and frozenset(seats))
    panel.refresh()
    assert ("predict_again" in Screen(panel).values("data-do")) == may
    screen = Screen(panel).press({"data-do": "predict_again", "data-value": f"1@{min(seats or {0})}@"})
    assert screen.phase == ("predict" if may else "ride")


def test_names_stay_text():
    screen = table("<b>Zoë</b>", '"><i x="')
    while screen.phase != "result":
        assert "<b>Zo" not in screen.panel.html and "<i " not in screen.panel.html
        screen = screen.go_on()
    assert "<b>Zoë</b>" in screen.text


@pytest.mark.slow
def test_a_rounds_card_and_no_name_of_a_policy_is_on_every_screen():
    card = find_card("fools-stick")
    screen = table(deck=[card])
    while game(screen).round.number < 3:
        assert card.effect in screen.text and "best-points" not in screen.text
        screen = screen.go_on()


def test_people_with_real_dice_are_told_which_a_bot_has_turned():
    screen = table(Player("B", "greedy"), "A", real_dice=True, deck=[find_card("turn-two")]).until("throw")
    seers = game(screen).round.predictions[0]
    one_short = [seers.colour.value] * (seers.number - 1) + ["fool"] * (8 - seers.number)
    assert "B turned dice to:" in screen.tap("enter", *one_short).tap("stay").text


@pytest.mark.slow
@pytest.mark.parametrize("players", [["A"], ["A", Player("B", "random")]], ids=["practice", "with a bot"])
def test_a_costly_decision_is_tried_again_and_the_finished_game_stays_saved(players):
    screen = helped(table(*players, sheets=["red 5 x, red 4 x, blue 5 x, blue 4 x"] * len(players)), "hidden")
    screen = helped(screen.until("over"), "shown").tap("reviewed")
    screen = screen.tap("reviewed", 1) if players[1:] else screen
    finished, stored = game(screen), screen.panel.store.entries("game")
    assert screen.text.count("Try again") == 3
    screen = screen.tap("retry")
    assert "Can you find something better?" in screen.text
    while "This time:" not in screen.text:
        screen = screen.go_on()
    assert (screen.panel.store.entries("game"), screen.panel.game) == (stored, finished)
    assert game(screen.tap("back")) == finished
    assert "Luck and skill" in Screen(screen.panel).text


ENDING = {"real_dice": True, "sheets": ["20 points, 8 x, 15 cells", "19 points, 7 x, 15 cells"]}


def bars(screen):
    return [
        label.split(": ")[1] for label in screen.values("aria-label") if label.startswith("Chance to win")
    ]


def test_the_bars_show_the_chance_to_win_and_can_be_hidden():
    screen = thrown(table(**ENDING), "red 4", "blue 1")
    assert bars(screen) == [percent(chance, 0) for chance in win_chances(game(screen))]
    assert bars(screen.tap("correct", "", 6, "red")) == ["100 %", "0 %"]
    assert bars(screen.tap("wins")) == bars(table("A")) == bars(helped(table(), "hidden", "hidden")) == []


def test_advice_goes_by_the_win_and_costs_are_percentage_points():
    screen = thrown(table(**ENDING), "red 3", "blue 1").tap("score").tap("die", 0).tap("hint")
    advice = advise(game(screen), goal="win")
    cost = advice.choice_for(screen.panel.table.moment.intended).cost
    assert (
        "Your chance to win: 100 %" in screen.text
        and f"Your selection: Keep costs {100 * cost:.1f}" in screen.text
    )
    assert [button["data-do"] for button in highlighted(screen)] == ["score"]


def test_the_graph_ends_with_the_winner_and_marks_luck_and_skill():
    screen = thrown(table(**ENDING), "red 3", "blue 1").tap("score").tap("die", 0, 1, 2).tap("rethrow")
    screen = screen.tap("enter", *["red"] * 3, *["blue"] * 4).tap("score").tap("reviewed")
    *lines, marks = json.loads(screen.values("data-figure")[0])["data"]
    assert [(line["name"], line["y"][-1]) for line in lines] == [("A", 100), ("B", 0)]
    assert marks["marker"]["symbol"][-2:] == ["diamond", "circle"]
    assert "Skill · Round 16, throw 1: “rethrow all” cost A" in screen.text


def test_the_master_takes_a_seat():
    screen = Screen(GamePanel())
    assert "master" in screen.values("value")
    assert len(game(screen.tap("start", bot1="master").go_on()).round.picks) == 2


def test_a_card_that_is_too_large_for_the_coach_is_played_without_it():
    deck = parse_deck('[[card]]\nname = "big"\ndice = 9\nthrows = 5\nturn = 3\nkept_stay = true')
    viewer = Viewer(GameTable(Game(Setup(["A", "B"], deck=deck)), Help({0: "coach"})))
    assert (viewer.win_chances(), viewer.is_advised(0)) == ((), False)


def test_the_bots_are_offered_in_the_players_language():
    text = Screen(GamePanel("de")).text
    assert "Mo · Stufe 1" in text and "seit gestern" in text and "novice" not in text
