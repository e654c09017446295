"""The companion, tapped as a player taps it."""

import json
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wizardprob as wp
from tests.fuzzing import VALUES
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.coach import advise, win_chances
from wizardprob.game import Game, Setup, Sheet
from wizardprob.game.saving import from_code
from wizardprob.state.companion import saving
from wizardprob.support.figures import decimal, percent
from wizardprob.views.companion.panel import Advisor, Companion
from wizardprob.views.table.game import GamePanel

SHEET = "red 5 X, blue 4 -1, green 2 fool 1"
RELEASED = json.loads(Path(__file__).with_name("format-1-advice.json").read_text())
BOTH = pytest.mark.parametrize("make", [Companion, Advisor])
CARDS = ["", *(card.name for card in wp.load_deck())]


def enter(screen, dice):
    return screen.tap("enter", *(face.value for word in dice.split() for face in wp.Dice(word)))


def choose(screen, do, value):
    """Pick from a list, or tick a box."""
    assert do in screen.values("data-change")
    return screen.press({"data-do": do, "data-value": value})


def keep(screen, *positions):
    for button in screen.buttons:
        if button["data-do"] == "keep" and (button["aria-pressed"] == "true") != (
            int(button["data-value"]) in positions
        ):
            screen = screen.press(button)
    return screen


def exact(screen):
    return [Fraction(text) for text in screen.values("data-exact")]


def marked(screen):
    return [button["data-value"] for button in screen.buttons if "data-advised" in button]


def highlighted(screen):
    return [(b["data-do"], b["data-value"]) for b in screen.buttons if "wp-primary" in b.get("class", "")]


def field(screen, name):
    return next(element["value"] for element in screen.elements if element.get("name") == name)


def done(screen, **fields):
    return screen.press({"data-do": "done"}, **{name.replace("_", " "): v for name, v in fields.items()})


def with_sheet(screen, text):
    return done(screen.tap("sheets"), sheet_0=text)


def at_a_table(screen, players=3, **fields):
    screen = choose(screen.tap("sheets").tap("players", players), "follows", "on")
    return done(screen, **fields)


def hello(panel, link):
    panel.receive(
        {"do": "_hello", "address": "https://a.test/x/en/check.html", "fragment": link.split("#")[1]}
    )
    return Screen(panel)


@BOTH
def test_the_throw_advances_and_resets_and_only_rethrown_dice_are_entered(make):
    screen = enter(Screen(make()).tap("predict", "green 4").tap("joker", "green"), "g g w f r b y")
    screen = enter(keep(screen, 0, 1, 2, 3).tap("rethrow"), "g w f")
    assert "2 of 3" in screen.text and "hits 66.7 %" in screen.text and "88.9" not in screen.text
    assert exact(screen)[0] == Fraction(2, 3)
    screen = enter(screen.tap("rethrow"), "b")
    assert "No throw is left" in screen.text and highlighted(screen) == [("score", "")]
    screen = screen.tap("score", "")
    assert str(screen.panel.game.me.sheet) == "green 4 X" and "Round 2" in screen.text
    screen = enter(screen.tap("predict", "red 4").tap("joker", "red"), "r r w f b g y")
    assert "1 of 3" in screen.text and "No throw is left" not in screen.text


def test_a_round_can_be_joined_at_any_throw_and_one_die_can_be_changed():
    screen = Screen(Companion()).tap("predict", "green 4").tap("joker", "green").tap("throw_number", 2)
    screen = enter(enter(screen, "g g g w w f r").tap("correct").tap("take_back", 6), "f")
    best = wp.odds("green 4", dice="g g g w w f f", throws_left=1).keeps[0]
    assert exact(screen) == [best.hit, best.points] and best.hit == Fraction(2, 3)


def test_a_look_up_shows_every_cell_and_loads_no_numpy():
    code = """
import sys
from wizardprob.views.companion.panel import Advisor, Companion
Advisor().think_ahead()
for taps in ("predict red 4,joker red", "seer 1,predict blue 4,predict red 1,joker blue"):
    panel = Companion()
    for tap in [*taps.split(","), *["enter red", "enter blue"] * 3, "enter fool"]:
        panel.act(*tap.split(" ", 1))
    assert "wp-primary" in panel.html and 'data-phase="decide"' in panel.html
assert not {"numpy", "sympy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    screen = Screen(Companion()).tap("seer", 1).tap("predict", "yellow 5")
    for odds in wp.table(seer="yellow 5"):
        assert (
            f"{odds.prediction}: {percent(odds.hit, 0)} {decimal(odds.points, 1, signed=True)}" in screen.text
        )
    assert marked(screen) == [wp.table(seer="yellow 5")[0].prediction.key]


@pytest.mark.parametrize("fools_count", [False, True])
@pytest.mark.parametrize("text", ["", SHEET])
def test_the_marked_prediction_is_the_coachs(text, fools_count):
    screen = choose(with_sheet(Screen(Advisor()), text), "fools_count", "on" * fools_count)
    best = [str(choice) for choice in advise(text, fools_count_as_x=fools_count).choices if not choice.cost]
    assert sorted(marked(screen)) == sorted(best)
    assert "to win" not in screen.text


def test_following_the_highlights_plays_the_coachs_game_to_its_end():
    game, screen = Game(Setup(["A"], seed=3)), Screen(Advisor())
    while not game.over:
        if game.phase == "throw":
            air, game = game.round.in_the_air, game.throw()
            screen = screen.tap("enter", *(game.round.faces[position].value for position in air))
            continue
        advice, screen = advise(game), screen.go_on()
        own = screen.panel.game
        if game.phase == "predict":
            after = game.predict(own.me.cell)
        elif game.phase == "joker":
            after = game.name_joker(own.joker)
        elif own.me.cell:
            after = game.rethrow(i for i, face in enumerate(own.faces) if not face)
        else:
            after = game.score(fool=bool(own.me.last.fool))
        assert advice.choice_for(after.events[-1]).cost == 0
        game = after
    assert screen.phase == "over" and screen.panel.game.me.sheet == game.sheets[0]


@pytest.mark.parametrize(
    "tap", [("players", 3), ("edit_cell", "yellow 2"), ("sheets", "")], ids=lambda tap: tap[0]
)
def test_a_typed_sheet_is_read_by_whatever_is_tapped_next(tap):
    screen = Screen(Advisor()).tap("sheets").tap(*tap, **{"sheet 0": SHEET})
    assert str(screen.panel.game.me.sheet) == SHEET
    screen = done(screen) if screen.phase == "sheets" else screen
    assert str(advise(SHEET, players=screen.panel.game.players).best) in marked(screen)
    screen = screen.tap("predict", "red 1").tap("joker").tap("without_dice").tap("result", "0:red 1 X")
    assert field(screen.tap("sheets"), "sheet 0") == f"{SHEET}, red 1 X"


def test_a_mistyped_sheet_stays_as_typed_and_gets_no_advice():
    device = Device()
    screen = done(with_sheet(device.open(Advisor()), SHEET).tap("sheets"), sheet_0="red 5 x, blu")
    for each in (screen, screen.tap("players", 3), screen.tap("language", "de"), device.open(Advisor())):
        assert (each.phase, field(each, "sheet 0"), marked(each)) == ("sheets", "red 5 x, blu", [])
    assert screen.failed and "'blu' is not an entry" in screen.text
    assert each.tap("undo").panel.game.me.sheet == Sheet.parse(SHEET)


def test_a_late_tap_does_not_bring_back_the_text_that_it_saw():
    before = Screen(Advisor()).tap("sheets").tap("edit_cell", "red 3")
    before.tap("write", "red 3 X")
    assert str(before.tap("players", 2).panel.game.me.sheet) == "red 3 X"


@BOTH
def test_a_named_joker_colour_stays(make):
    screen = Screen(make()).tap("predict", "red 3").tap("joker", "blue")
    for cell in ("red 3", "green 2"):
        screen = screen.tap("predict_again", 0).tap("predict", cell)
        assert exact(screen)[0] == wp.odds(cell, joker="blue").hit
    screen = with_sheet(screen, "red 5 x").tap("sheets").tap("players", 4).tap("sheets")
    assert screen.panel.game.joker == "blue"


@BOTH
def test_under_late_prediction_the_joker_colour_stays_on_the_second_throw(make):
    screen = enter(choose(Screen(make()), "card", "late-prediction"), "r r w b g y y")
    screen = enter(
        keep(screen.tap("predict", "red 4").tap("joker", "red"), 0, 1, 2).tap("rethrow"), "r r b b"
    )
    assert screen.panel.game.joker == "red" and "You have 5." in screen.text
    assert highlighted(screen) == [("rethrow", "")] and "100 %" not in screen.text


def test_no_single_tap_erases_an_entry():
    opened = with_sheet(Screen(Advisor()), SHEET)
    for do in ("sheets", None):
        saved = opened.panel.history.data()
        for button in (opened.tap(do) if do else opened).buttons:
            if button["data-do"] not in ("undo", "new_game", "clear_device"):
                panel = Advisor()
                panel.change(
                    lambda panel=panel, saved=saved: panel.history.start(saving.from_data(saved["game"]))
                )
                screen = Screen(panel).tap(do) if do else Screen(panel)
                assert len(screen.press(button).panel.game.me.sheet.entries) == 3, button
    screen = with_sheet(Screen(Advisor()), SHEET).tap("edit_cell", "0:red 5").tap("erase")
    assert field(screen, "sheet 0") == "blue 4 -1, green 2 fool 1"
    assert field(screen.tap("undo"), "sheet 0") == SHEET


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("card", CARDS)
def test_whatever_a_round_writes_is_read_back(card, lang):
    screen = choose(Screen(Companion(lang)), "card", card).tap("sheets").tap("edit_cell", "blue 5")
    for key in [button for button in screen.buttons if button["data-do"] == "write"]:
        text = field(screen.press(key), "sheet 0")
        other = Screen(Companion(lang)).tap("sheets").tap("players", 1, **{"sheet 0": text})
        assert not other.failed and other.panel.game.me.sheet == screen.panel.game.me.sheet


def test_a_double_round_and_a_struck_entry_are_written_and_what_cannot_be_is_refused():
    screen = with_sheet(Screen(Advisor()), "blue 4 -3")
    for card, cell in (("double-round", "red 4"), ("strike-out", "red 3")):
        screen = choose(screen, "card", card).tap("predict", cell).tap("joker").tap("without_dice").go_on()
    written = field(screen.tap("sheets"), "sheet 0")
    assert written == "blue 4 (-3), red 4 XX, red 3 X"
    assert with_sheet(Screen(Advisor()), written).panel.game.me.sheet.score == 11
    for text in ("red 3 xxx", "red 3 -9", "red 3 x, red 3 -1"):
        assert with_sheet(Screen(Advisor()), text).failed


@BOTH
def test_a_cell_that_is_used_or_taken_is_never_advised(make):
    screen = with_sheet(at_a_table(Screen(make())), "red 5 x, yellow 5 x").tap("seer", 1)
    screen = screen.tap("predict", "blue 4", "blue 3")
    offered = {button["data-value"] for button in screen.buttons if button["data-do"] == "predict"}
    assert len(offered) == 16 and set() < set(marked(screen)) <= offered
    screen = screen.tap("predict_again", 2).tap("predict_again", 1).tap("seer", 0)
    assert {"blue 4", "blue 3"} < {b["data-value"] for b in screen.buttons if b["data-do"] == "predict"}


def test_a_rider_stays_follows_the_seer_and_scores_with_the_seer():
    screen = Screen(Companion()).tap("seer", 1).tap("predict", "green 4", "blue 2").tap("joker", "green")
    screen = enter(screen, "r b b g g y f")
    stay = wp.odds("blue 2", seer="green 4", joker="green", dice="r b b g g y f").stay
    assert exact(screen) == list(stay) and highlighted(screen) == [("score", "")]
    screen = enter(keep(screen.tap("stay"), 3, 4).tap("rethrow"), "g w f f r")
    assert "The Seer has hit" in screen.text
    screen = screen.tap("stay").tap("seer_scores")
    assert highlighted(screen) == [("score", "fool")]
    assert str(screen.go_on().panel.game.me.sheet) == "blue 2 fool 2"


def test_the_only_open_cell_taken_means_sitting_out():
    sheet = ", ".join(f"{cell} -1" for cell in Sheet().open_cells[1:])
    screen = with_sheet(Screen(Advisor()), sheet).tap("seer", 1).tap("predict", "red 1")
    assert "you sit it out" in screen.text and screen.phase == "predict"


def position_with_a_rider_gone(panel):
    scores = {"score_1": "12", "crosses_1": "5", "name_1": "<b>Ada", "score_2": "−2", "crosses_2": "1"}
    screen = with_sheet(at_a_table(Screen(panel), **scores), SHEET).tap("seer", 1)
    screen = screen.tap("predict", "red 4", "blue 2", "green 1").tap("joker", "red").tap("throw_number", 2)
    return enter(screen, "r r w b g y y").tap("leaves", 2).tap("edit_result", 2).tap("result", "2:blue 2 X")


def test_any_position_gets_the_coachs_chances_and_can_hide_them():
    screen = position_with_a_rider_gone(Companion())
    described = {
        "seer": "red 4",
        "left": "blue 2 x",
        "prediction": "green 1",
        "joker": "red",
        "throws_left": 1,
    }
    others = ["12 points, 5 x, 10 cells", "-2 points, 1 x, 10 cells"]
    assert [str(screen.panel.game.sheet(seat)) for seat in (1, 2)] == [
        text.replace("x", "X") for text in others
    ]
    advice = advise(SHEET, others=others, dice="r r w b g y y", goal="win", **described)
    ada, third, mine = win_chances(advice.round)
    bars = [float(style.split(":")[1]) for style in screen.values("style") if style.startswith("--chance")]
    assert bars == pytest.approx([mine, ada, third], abs=0.001)
    assert highlighted(screen) == [{"score now": ("score", ""), "stay in": ("stay", "")}[str(advice.best)]]
    assert "<b>Ada" in screen.text and "<b><b>" not in screen.panel.html
    assert "--chance" not in screen.tap("wins").panel.html


def test_the_others_sheets_and_the_next_seer_follow_the_rules():
    screen = at_a_table(Screen(Companion())).tap("predict", "red 4", "blue 2", "green 3").tap("joker", "red")
    screen = keep(enter(screen, "r w b b g y f").tap("leaves", 1), 0, 1).tap("rethrow")
    own = enter(screen, "r r g f f").tap("score", "").panel.game
    game = Game(Setup(["a", "b", "c"], real_dice=True))
    game = game.predict("red 4").predict("blue 2").predict("green 3").name_joker("red")
    game = game.throw(list("rwbbgyf")).score().stay().rethrow(range(2, 7)).throw("r r g f f")
    game = game.stay().score().score(fool=True)
    assert [own.sheet(seat) for seat in range(3)] == list(game.sheets) and own.seer == game.round.seer == 2


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [({"score_1": "12"}, "Player 2: A score of 12 with 0 X"), ({"crosses_1": "1.5"}, "not a whole number")],
)
def test_totals_that_cannot_be_are_named_and_stay_typed(typed, complaint):
    screen = at_a_table(Screen(Companion()), **typed)
    ((name, text),) = typed.items()
    assert complaint in screen.text and field(screen, name.replace("_", " ")) == text


def test_correcting_a_total_keeps_the_entries_that_fit():
    screen = done(
        with_sheet(at_a_table(Screen(Companion())), SHEET).tap("sheets"), score_0="7", crosses_0="2"
    )
    sheet = screen.panel.game.me.sheet
    assert (sheet.score, sheet.crosses, sheet.entries) == (7, 2, Sheet.parse(SHEET).entries)


def test_a_link_opens_the_position_elsewhere_and_the_game_before_is_not_lost():
    shared = position_with_a_rider_gone(Companion())
    (link,) = [text for text in hello(shared.panel, "#").values("data-copy") if "#position=" in text]
    assert link.startswith("https://a.test/x/en/check.html#") and len(link) < 400
    device = Device()
    mine = with_sheet(device.open(Advisor("de")), "Gelb 1 x").panel
    assert hello(mine, link).panel.game == shared.panel.game == device.open(Advisor("de")).panel.game
    assert str(Screen(mine).tap("undo").panel.game.me.sheet) == "yellow 1 X"
    pasted = Screen(Companion()).press({"data-do": "open_link"}, link=f"<{link[:80]}\n{link[80:]}>")
    assert pasted.panel.game == shared.panel.game
    broken = hello(mine, link[:-9])
    assert "unvollständig" in broken.text and str(mine.game.me.sheet) == "yellow 1 X"


def test_a_position_is_played_on_against_bots():
    screen = hello(position_with_a_rider_gone(Companion()).panel, "#")
    (link,) = screen.values("href")
    assert link.startswith("../en/play.") and "#game=" in link
    game = from_code(link.split("=")[1])
    assert (game.round.still_in, game.round.throw, game.round.dice) == ((1, 0), 2, wp.Dice("r r w b g y y"))
    assert [bool(player.bot) for player in game.setup.players] == [False, True, True]
    assert hello(GamePanel(), link).until("result").panel.table.game.sheets[0].cells_used == 4


def test_each_game_keeps_one_entry_through_reloads_and_new_games():
    device = Device()
    with_sheet(device.open(Companion()), SHEET)
    for cell in ("red 1", "red 2"):
        device.open(Advisor(), same_tab=False).tap("predict", cell).tap("joker").tap("without_dice").go_on()
    screen = with_sheet(device.open(Companion()).tap("new_game"), "blue 1 x")
    assert len(device.entries) == 2 and "Round 6 · 7 points · 3 X" in screen.text
    assert "Round 5" in device.open(Companion()).tap("resume").tap("undo").text
    screen = device.open(Companion()).tap("clear_device")
    assert not device.entries and not screen.panel.game.me.sheet.entries


def test_each_decision_is_recorded_for_the_puzzles_unless_it_is_undone():
    screen = enter(Screen(Companion()).tap("predict", "red 4").tap("joker", "red"), "r r w b g y y")
    screen = enter(keep(screen, 0, 1, 2).tap("rethrow"), "r b b b").tap("score", "")
    for stages in (["predict", "joker", "decide", "decide"], ["predict", "joker", "decide"]):
        choices = screen.panel.history.data()["choices"]
        assert [saving.from_data(before).stage for before, _after in choices] == stages
        screen = screen.tap("undo")


def test_the_releases_sheets_open_whole_and_once_each():
    device = Device(RELEASED)
    for _time in range(2):
        screen = device.open(Advisor())
        game = screen.panel.game
        assert (str(game.me.sheet), game.card.name) == ("red 4 XX, blue 5 -10", "double-round")
    game = screen.tap("resume").panel.game
    assert (game.me.sheet, game.players) == (Sheet.parse(SHEET, True), 3)
    assert [(kind, entry["until"]) for (kind, _id), entry in device.entries.items()] == [
        ("companion", None)
    ] * 2


@pytest.mark.parametrize("card", CARDS)
def test_any_taps_work_survive_a_reload_and_can_be_undone(card):
    """Taps at random, more often those that lead on. Every third card is played with the others' scores."""
    random, device = Random(card), Device()
    make = [Companion, Advisor][CARDS.index(card) % 2]
    screen = choose(device.open(make()), "card", card)
    screen = at_a_table(screen, 2) if CARDS.index(card) % 3 == 0 else screen
    games, stages = [screen.panel.game], set()
    for _tap in range(45):
        aside = ("language", "undo", "clear_device", "new_game", "follow_others")
        buttons = [button for button in screen.buttons if button["data-do"] not in aside]
        onward = [b for b in buttons if "data-focus" in b or b["data-do"] == "enter"]
        buttons = onward if onward and random.random() < 0.75 else buttons
        do = random.choice(sorted({button["data-do"] for button in buttons}))
        screen = screen.press(random.choice([button for button in buttons if button["data-do"] == do]))
        assert not screen.failed, (do, screen.text[:300])
        game = screen.panel.game
        assert saving.from_link(saving.to_fragment(game)) == game
        games += [game] * (game != games[-1])
        stages.add(screen.phase)
    assert {"predict", "dice"} <= stages
    panel = device.open(make()).panel
    for game in reversed(games):
        assert panel.game == game
        with suppress(wp.InputError):
            panel.history.undo()


@given(st.data())
def test_a_damaged_position_is_refused_or_can_be_shown(data):
    seats = [{"sheet": "", "cell": "red 3"}, {"cell": "blue 2"}, {}, {}, {}]
    position = {"seats": seats, "players": 2, "seer": 1, "joker": "red", "throw": 2, "faces": ["red"] * 7}
    part = data.draw(st.sampled_from([position, seats[0], seats[1]]))
    names = [*vars(Companion().game), "name", "sheet", "cell", "result", "last"]
    part[data.draw(st.sampled_from(names))] = data.draw(st.sampled_from([*VALUES, "red 3 x", "blue 2", 2, 3]))
    with suppress(wp.InputError):
        game, panel = saving.from_data(position), Companion()
        panel.change(lambda: panel.history.start(game))
        assert not Screen(panel).failed


def test_both_first_screens_say_why_they_mark_different_cells():
    look_up, planned = Screen(Companion()), Screen(Advisor())
    assert "in this round: 4 in any colour If you play a whole game alone, begin with a 5" in look_up.text
    assert "in a game alone: 5 in any colour Another cell brings more in this round" in planned.text


def test_advice_for_the_practice_game_says_so_and_asks_for_the_other_players():
    screen = with_sheet(Screen(Companion()), "red 4 -1")
    assert "in a game alone" in screen.text and "I play with others" in screen.text
    screen = done(screen.tap("sheets").tap("players", 3))
    assert "in the whole game" in screen.text and "I play with others" not in screen.text


def test_keeping_a_die_that_does_not_count_is_explained():
    screen = enter(Screen(Companion()).tap("predict", "red 4").tap("joker", "red"), "r r w b b g y")
    plain = wp.odds("red 4", dice="r r w b b g y", throws_left=2).keeping(wp.Dice("r r w"))
    assert "hits 74.1 %" in screen.text and f"hits less often: {percent(plain.hit)}" in screen.text
    screen = enter(Screen(Companion()).tap("predict", "red 5").tap("joker", "red"), "r w b b g g y")
    assert "hits less often" not in screen.text


def test_a_reason_that_quotes_another_chance_than_the_button_says_why():
    screen = at_a_table(Screen(Companion()), 2, score_1="12", crosses_1="5").tap("predict", "red 5", "blue 2")
    screen = enter(screen.tap("joker", "red"), "r w b b g g y")
    verdict = screen.text.partition("Best chance to win")[2].partition("Player 2")[0]
    assert "hits 43.6 %" in screen.text and "An exact hit" in verdict and "43.6" not in verdict
    assert "reckons with play for the win" in verdict
    assert "reckons with" not in screen.tap("undo").text


def test_a_round_number_that_is_only_guessed_is_not_stated():
    screen = at_a_table(Screen(Companion()), 2, score_1="12", crosses_1="4").tap("predict", "red 4")
    assert screen.panel.title() == "My game"
    assert (
        with_sheet(screen.tap("undo").tap("sheets").tap("players", 1).tap("sheets"), "red 5 x").panel.title()
        == "Round 2"
    )


def test_the_keys_for_the_seer_can_be_told_apart_among_five():
    assert "Seer: You 2 Ada 4 5" in at_a_table(Screen(Companion()), 5, name_2="Ada").text


def test_every_highlighted_button_is_named_in_the_advice():
    screen = enter(
        Screen(Companion()).tap("seer", 1).tap("predict", "red 3", "blue 1").tap("joker", "red"),
        "r r r g g y y",
    )
    assert len(highlighted(screen)) == 2 and "Score now Just as good: Stay in" in screen.text
