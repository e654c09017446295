"""The companion, tapped as a player taps it."""

import json
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wizardprob as wp
from tests.depth import at_depth
from tests.fuzzing import VALUES
from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob import ui
from wizardprob.coach import advise, win_chances
from wizardprob.game import Game, Setup, Sheet
from wizardprob.game.saving import from_code
from wizardprob.state.companion import saving
from wizardprob.state.puzzles.companion import decisions
from wizardprob.support.figures import decimal, percent
from wizardprob.views.companion.panel import Companion
from wizardprob.views.table.game import GamePanel

SHEET = "red 5 X, blue 4 -1, green 2 fool 1"
RELEASED = json.loads(Path(__file__).with_name("format-1-advice.json").read_text())
FORMAT_2 = json.loads(Path(__file__).with_name("format-2.json").read_text("utf-8"))
AS_RIDER = {"data-do": "company", "data-value": "2 rider"}
CARDS = ["", *(card.name for card in wp.load_deck())]


def by_dice(lang=None):
    """The companion of a player who is alone, and enters each die."""
    panel = Companion(lang)
    panel.table.plays_alone = panel.table.takes_all_dice = True
    panel.refresh()
    return panel


def enter(screen, dice):
    return screen.tap("enter", *(face.value for word in dice.split() for face in wp.Dice(word)))


def choose(screen, do, value):
    """Pick from a list, or tick a box."""
    assert do in screen.values("data-change")
    return screen.press({"data-do": do, "data-value": value})


def value(button):
    return button.get("data-value", "").partition("@")[0]


def keep(screen, *positions):
    for button in screen.buttons:
        if button["data-do"] == "die" and (button["aria-pressed"] == "true") != (
            int(value(button)) in positions
        ):
            screen = screen.press(button)
    return screen


def now(screen):
    return screen.panel.table.round


def marks(screen):
    """What each player who has left has written."""
    return {seat: now(screen).sheets[seat].entries[-1].mark for seat, _dice in now(screen).scored}


def bars(screen):
    return [float(style.split(":")[1]) for style in screen.values("style") if style.startswith("--chance")]


def exact(screen):
    return [Fraction(text) for text in screen.values("data-exact")]


def marked(screen):
    return [value(button) for button in screen.buttons if "data-advised" in button]


def highlighted(screen):
    return [b["data-do"] for b in screen.buttons if "wp-primary" in b.get("class", "")]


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


def test_the_throw_advances_and_resets_and_only_rethrown_dice_are_entered():
    screen = enter(Screen(by_dice()).tap("predict", "green 4").tap("joker", "green"), "g g w f r b y")
    screen = enter(keep(screen, 0, 1, 2, 3).tap("rethrow"), "g w f")
    assert "2 of 3" in screen.text and "67 % to hit" in screen.text and "89 %" not in screen.text
    assert exact(screen)[0] == Fraction(2, 3)
    screen = enter(screen.tap("rethrow"), "b")
    assert highlighted(screen) == ["score"]
    screen = screen.tap("score", "")
    assert str(screen.panel.sheet) == "green 4 X" and "Round 2" in screen.text
    screen = enter(screen.tap("predict", "red 4").tap("joker", "red"), "r r w f b g y")
    assert "1 of 3" in screen.text


def test_a_round_can_be_joined_at_any_throw_and_one_die_can_be_changed():
    screen = Screen(by_dice()).tap("predict", "green 4").tap("joker", "green").tap("throw_number", 2)
    screen = enter(screen, "g g g w w f r").tap("correct", "", 6, "fool")
    best = wp.odds("green 4", dice="g g g w w f f", throws_left=1).keeps[0]
    assert exact(screen) == [best.hit, best.points] and best.hit == Fraction(2, 3)


def test_every_cell_shows_its_exact_odds():
    screen = Screen(by_dice()).press(AS_RIDER).tap("predict", "yellow 5")
    text = screen.text.replace("the coach's choice ", "")
    for odds in wp.table(seer="yellow 5"):
        assert f"{odds.prediction}: {percent(odds.hit, 0)} {decimal(odds.points, 1, signed=True)}" in text


@pytest.mark.parametrize("fools_count", [False, True])
@pytest.mark.parametrize("text", ["", SHEET])
def test_the_marked_prediction_is_the_coachs(text, fools_count):
    screen = choose(with_sheet(Screen(by_dice()), text), "fools_count", "on" * fools_count)
    best = [str(choice) for choice in advise(text, fools_count_as_x=fools_count).choices if not choice.cost]
    assert sorted(marked(screen)) == sorted(best)
    assert "to win" not in screen.text


@pytest.mark.slow
def test_following_the_highlights_plays_the_coachs_game_to_its_end():
    game, screen = Game(Setup(["A"], seed=3)), Screen(by_dice())
    while not game.over:
        if game.phase == "throw":
            air, game = game.round.in_the_air, game.throw()
            screen = screen.tap("enter", *(game.round.faces[position].value for position in air))
            continue
        screen = screen.tap("next") if screen.phase == "result" else screen
        if game.phase == "score" and not game.round.fool_cell(0):
            game = game.score()
            continue
        best = next(
            b
            for b in screen.buttons
            if "wp-primary" in b.get("class", "") or (b["data-do"], "data-advised" in b) == ("predict", True)
        )
        screen = screen.press(best)
        event = screen.panel.table.game.events[len(game.events)]
        assert advise(game).choice_for(event).cost == 0
        game = game.apply(event)
    assert screen.phase == "over" and screen.panel.sheet == game.sheets[0]


@pytest.mark.parametrize(
    "tap", [("players", 3), ("edit_cell", "yellow 2"), ("sheets", "")], ids=lambda tap: tap[0]
)
@pytest.mark.slow
def test_a_typed_sheet_is_read_by_whatever_is_tapped_next(tap):
    screen = Screen(by_dice()).tap("sheets").tap(*tap, **{"sheet 0": SHEET})
    assert str(screen.panel.sheet) == SHEET
    screen = done(screen) if screen.phase == "sheets" else screen
    assert str(advise(SHEET, players=len(now(screen).sheets)).best) in marked(screen)
    screen = screen.tap("predict", "red 1").tap("joker").tap("skip_dice").tap("record", "red 1 X")
    assert field(screen.tap("sheets"), "sheet 0") == f"{SHEET}, red 1 X"


def test_a_mistyped_sheet_stays_as_typed_and_gets_no_advice():
    device = Device()
    screen = done(with_sheet(device.open(by_dice()), SHEET).tap("sheets"), sheet_0="red 5 x, blu")
    for each in (screen, screen.tap("players", 3), screen.tap("language", "de"), device.open(by_dice())):
        assert (each.phase, field(each, "sheet 0"), marked(each)) == ("sheets", "red 5 x, blu", [])
    assert screen.failed and "'blu' is not an entry" in screen.text
    assert each.tap("undo").panel.sheet == Sheet.parse(SHEET)


def test_a_late_tap_does_not_bring_back_the_text_that_it_saw():
    before = Screen(by_dice()).tap("sheets").tap("edit_cell", "red 3")
    before.tap("write", "red 3 X")
    assert str(before.tap("players", 2).panel.sheet) == "red 3 X"


def test_a_named_joker_colour_stays():
    screen = Screen(by_dice()).tap("predict", "red 3").tap("joker", "blue")
    for cell in ("red 3", "green 2"):
        screen = screen.tap("predict_again", 0).tap("predict", cell)
        assert exact(screen)[0] == wp.odds(cell, joker="blue").hit
    screen = with_sheet(screen, "red 5 x").tap("sheets").tap("players", 4).tap("sheets")
    assert now(screen).joker == "blue"


def test_under_late_prediction_the_joker_colour_stays_on_the_second_throw():
    screen = enter(choose(Screen(by_dice()), "card", "late-prediction"), "r r w b g y y")
    screen = enter(
        keep(screen.tap("predict", "red 4").tap("joker", "red"), 0, 1, 2).tap("rethrow"), "r r b b"
    )
    assert now(screen).joker == "red" and now(screen).throw == 2
    assert highlighted(screen) == ["rethrow"] and "100 %" not in screen.text


@pytest.mark.slow
def test_no_single_tap_erases_an_entry():
    def opened(in_editor):
        screen = with_sheet(Screen(by_dice()), SHEET)
        return screen.tap("sheets") if in_editor else screen

    for in_editor in (True, False):
        for button in opened(in_editor).buttons:
            if button["data-do"] not in ("undo", "new_game", "clear_device"):
                assert len(opened(in_editor).press(button).panel.sheet.entries) == 3, button
    screen = with_sheet(Screen(by_dice()), SHEET).tap("edit_cell", "0:red 5").tap("erase")
    assert field(screen, "sheet 0") == "blue 4 -1, green 2 fool 1"
    assert field(screen.tap("undo"), "sheet 0") == SHEET


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("card", CARDS)
@pytest.mark.slow
def test_whatever_a_round_writes_is_read_back(card, lang):
    screen = choose(Screen(by_dice(lang)), "card", card).tap("sheets").tap("edit_cell", "blue 5")
    for key in [button for button in screen.buttons if button["data-do"] == "write"]:
        text = field(screen.press(key), "sheet 0")
        other = Screen(by_dice(lang)).tap("sheets").tap("players", 1, **{"sheet 0": text})
        assert not other.failed and other.panel.sheet == screen.panel.sheet


@pytest.mark.slow
def test_a_double_round_and_a_struck_entry_are_written_and_what_cannot_be_is_refused():
    screen = with_sheet(Screen(by_dice()), "blue 4 -3")
    for card, cell in (("double-round", "red 4"), ("strike-out", "red 3")):
        screen = choose(screen, "card", card).tap("predict", cell).tap("joker").tap("skip_dice").go_on()
    written = field(screen.tap("sheets"), "sheet 0")
    assert written == "blue 4 (-3), red 4 XX, red 3 X"
    assert with_sheet(Screen(by_dice()), written).panel.sheet.score == 11
    for text in ("red 3 xxx", "red 3 -9", "red 3 x, red 3 -1"):
        assert with_sheet(Screen(by_dice()), text).failed


@pytest.mark.slow
def test_a_cell_that_is_used_or_taken_is_never_advised():
    screen = with_sheet(at_a_table(Screen(by_dice())), "red 5 x, yellow 5 x").tap("seer", 1)
    screen = screen.tap("predict", "blue 4", "blue 3")
    offered = {value(button) for button in screen.buttons if button["data-do"] == "predict"}
    assert len(offered) == 16 and set() < set(marked(screen)) <= offered
    screen = screen.tap("predict_again", 2).tap("predict_again", 1).tap("seer", 0)
    assert {"blue 4", "blue 3"} < {value(b) for b in screen.buttons if b["data-do"] == "predict"}


@pytest.mark.slow
def test_a_rider_stays_follows_the_seer_and_scores_with_the_seer():
    screen = Screen(by_dice()).press(AS_RIDER).tap("predict", "green 4", "blue 2").tap("joker", "green")
    screen = enter(screen, "r b b g g y f")
    stay = wp.odds("blue 2", seer="green 4", joker="green", dice="r b b g g y f").stay
    assert exact(screen) == list(stay) and highlighted(screen) == ["score"]
    screen = enter(keep(screen.tap("stay"), 3, 4).tap("rethrow"), "g w f f r")
    assert "The Seer has a hit" in screen.text
    screen = screen.tap("stay").tap("score")
    assert highlighted(screen) == ["fool"]
    assert str(screen.go_on().panel.sheet) == "blue 2 fool 2"


def test_the_only_open_cell_taken_means_sitting_out():
    sheet = ", ".join(f"{cell} -1" for cell in Sheet().open_cells[1:])
    screen = with_sheet(Screen(by_dice()), sheet).press(AS_RIDER).tap("predict", "red 1")
    assert "you sit it out" in screen.text and screen.phase == "predict"


def position_with_a_rider_gone(panel):
    scores = {"score_1": "12", "crosses_1": "5", "name_1": "<b>Ada", "score_2": "−2", "crosses_2": "1"}
    screen = with_sheet(at_a_table(Screen(panel), **scores), SHEET).tap("seer", 1)
    screen = screen.tap("predict", "red 4", "blue 2", "green 1").tap("joker", "red").tap("throw_number", 2)
    return (
        enter(screen, "r r w b g y y")
        .tap("leaves", "", seat=2)
        .tap("edit_result", 2)
        .tap("result", "2:blue 2 X")
    )


@pytest.mark.slow
def test_any_position_gets_the_coachs_chances_and_can_hide_them():
    screen = position_with_a_rider_gone(by_dice())
    described = {
        "seer": "red 4",
        "left": "blue 2 x",
        "prediction": "green 1",
        "joker": "red",
        "throws_left": 1,
    }
    advice = advise(
        SHEET, others=["12 points, 5 x", "-2 points, 1 x"], dice="r r w b g y y", goal="win", **described
    )
    ada, third, mine = win_chances(advice.round)
    assert bars(screen) == pytest.approx([mine, ada, third], abs=0.001)
    assert highlighted(screen) == [{"score now": "score", "stay in": "stay"}[str(advice.best)]]
    assert "<b>Ada" in screen.text and "<b><b>" not in screen.panel.html
    assert "--chance" not in screen.tap("wins").panel.html


@pytest.mark.slow
def test_the_others_sheets_and_the_next_seer_follow_the_rules():
    screen = at_a_table(Screen(by_dice())).tap("predict", "red 4", "blue 2", "green 3").tap("joker", "red")
    screen = keep(enter(screen, "r w b b g y f").tap("leaves", "", seat=1), 0, 1).tap("rethrow")
    screen = enter(screen, "r r g f f").tap("score", "")
    assert "Player 3 Score, or take the fool scoring?" in screen.text and marks(screen) == {1: "X", 0: "X"}
    after = now(screen.tap("fool"))
    game = Game(Setup(["a", "b", "c"], real_dice=True))
    game = game.predict("red 4").predict("blue 2").predict("green 3").name_joker("red")
    game = game.throw(list("rwbbgyf")).score().stay().rethrow(range(2, 7)).throw("r r g f f")
    game = game.stay().score().score(fool=True)
    assert after.sheets == game.sheets and after.seer == game.round.seer == 2


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [({"score_1": "12"}, "Player 2: A score of 12 with 0 X"), ({"crosses_1": "1.5"}, "not a whole number")],
)
def test_totals_that_cannot_be_are_named_and_stay_typed(typed, complaint):
    screen = at_a_table(Screen(by_dice()), **typed)
    ((name, text),) = typed.items()
    assert complaint in screen.text and field(screen, name.replace("_", " ")) == text


def test_correcting_a_total_keeps_the_entries_that_fit():
    screen = done(with_sheet(at_a_table(Screen(by_dice())), SHEET).tap("sheets"), score_0="7", crosses_0="2")
    sheet = screen.panel.sheet
    assert (sheet.score, sheet.crosses, sheet.entries) == (7, 2, Sheet.parse(SHEET).entries)


@pytest.mark.slow
def test_a_link_opens_the_position_elsewhere_and_the_game_before_is_not_lost():
    shared = position_with_a_rider_gone(by_dice())
    (link,) = [text for text in hello(shared.panel, "#").values("data-copy") if "#position=" in text]
    assert link.startswith("https://a.test/x/en/check.html#") and len(link) < 700
    device = Device()
    mine = with_sheet(device.open(by_dice("de")), "Gelb 1 x").panel
    assert now(hello(mine, link)) == now(shared) == now(device.open(by_dice("de")))
    assert str(Screen(mine).tap("undo").panel.sheet) == "yellow 1 X"
    pasted = Screen(by_dice()).press({"data-do": "open_link"}, link=f"<{link[:80]}\n{link[80:]}>")
    assert now(pasted) == now(shared)
    broken = hello(mine, link[:-9])
    assert "unvollständig" in broken.text and str(mine.sheet) == "yellow 1 X"


@pytest.mark.slow
def test_a_position_is_played_on_against_bots():
    screen = hello(position_with_a_rider_gone(by_dice()).panel, "#")
    (link,) = screen.values("href")
    assert link.startswith("../en/play.") and "#game=" in link
    game = from_code(link.split("=")[1])
    assert (game.round.still_in, game.round.throw, game.round.dice) == ((1, 0), 2, wp.Dice("r r w b g y y"))
    assert [bool(player.bot) for player in game.setup.players] == [False, True, True]
    assert hello(GamePanel(), link).until("result").panel.table.game.sheets[0].cells_used == 4


@pytest.mark.slow
def test_each_game_keeps_one_entry_through_reloads_and_new_games():
    device = Device()
    with_sheet(device.open(by_dice()), SHEET)
    for cell in ("red 1", "red 2"):
        device.open(by_dice(), same_tab=False).tap("predict", cell).tap("joker").tap("skip_dice").go_on()
    screen = with_sheet(device.open(by_dice()).tap("new_game"), "blue 1 x")
    assert len(device.entries) == 2 and "Round 6 · 7 points · 3 X" in screen.text
    assert "Round 5" in device.open(by_dice()).tap("resume").tap("undo").text
    screen = device.open(by_dice()).tap("clear_device")
    assert not device.entries and not screen.panel.sheet.entries


def test_each_decision_is_recorded_for_the_puzzles_unless_it_is_undone():
    screen = enter(Screen(by_dice()).tap("predict", "red 4").tap("joker", "red"), "r r w b g y y")
    screen = enter(keep(screen, 0, 1, 2).tap("rethrow"), "r b b b").tap("score", "")
    for stages in (["predict", "joker", "keep", "keep"], ["predict", "joker", "keep"]):
        made = decisions(saving.stored(screen.panel.table))
        assert [position.kind for position, _event in made] == stages
        screen = screen.tap("undo")


def test_the_releases_sheets_open_whole_and_once_each():
    device = Device(RELEASED)
    for _time in range(2):
        screen = device.open(by_dice())
        assert (str(screen.panel.sheet), now(screen).card.name) == ("red 4 XX, blue 5 -10", "double-round")
    assert now(screen.tap("resume")).sheets == (Sheet.parse(SHEET, True), *[Sheet.unknown(True)] * 2)
    assert [(kind, entry["until"]) for (kind, _id), entry in device.entries.items()] == [
        ("companion", None)
    ] * 2


def on_a_device(stored):
    device = Device()
    device.entries = {
        (entry["kind"], entry["id"]): {**entry, "time": device.now} for entry in stored["entries"]
    }
    device.screens = dict(stored["screens"])
    return device


PHASES = {"dice": ["throw"], "decide": ["ride", "seer", "score"], "result": ["results"]}


@pytest.mark.slow
@pytest.mark.parametrize("stage", [stage for stage in FORMAT_2 if stage != "ended by a guess"])
def test_what_the_second_release_stored_or_linked_opens_as_it_was_shown(stage):
    stored, shown = FORMAT_2[stage], FORMAT_2[stage]["shown"]
    device = on_a_device(stored)
    for screen in (
        device.open(by_dice()),
        device.open(by_dice()),
        hello(by_dice(), f"#{stored['link']}"),
    ):
        panel, state = screen.panel, now(screen)
        assert not screen.failed and screen.phase in PHASES.get(shown["stage"], [shown["stage"]])
        sheets = [sheet for sheet in panel.setup.sheets if sheet.is_known]
        assert [(s.score, s.crosses, s.entries) for s in sheets] == [
            (s.score, s.crosses, s.entries) for s in map(Sheet.parse, shown["sheets"])
        ]
        assert [[seat, cell.key] for seat, cell in state.predictions.items()] == shown["predictions"]
        assert state.seer == shown["seer"]
        if stage == "prediction asked again":
            screen = screen.tap("predict", "green 1")
            state = now(screen)
        entering = iter(panel.table.moment.selection.entering)
        assert [face or next(entering, None) for face in state.faces] == shown["faces"]
        assert state.throw == shown["throw"] and (state.dice_skipped or state.joker == shown["joker"])
        if stage != "the Seer has scored":
            assert list(map(list, marks(screen).items())) == shown["results"]
        assert shown["hit"] is None or panel.odds.hit == Fraction(shown["hit"])


def test_the_second_releases_taps_can_be_undone_and_its_decisions_become_puzzles():
    stored = FORMAT_2["next round"]
    made = [
        (position.kind, type(event).__name__) for position, event in decisions(stored["entries"][0]["data"])
    ]
    assert made == [("predict", "Predict"), ("joker", "NameJoker"), ("keep", "Rethrow"), ("keep", "Score")]
    device = on_a_device(stored)
    device.open(by_dice()).tap("undo")
    screen = device.open(by_dice())
    assert (now(screen).throw, now(screen).dice, marks(screen)) == (2, wp.Dice("r w r r g f f"), {1: "X"})


def test_the_second_release_keeps_the_scores_that_are_not_followed():
    screen = choose(
        on_a_device(FORMAT_2["no longer followed"]).open(by_dice()).tap("sheets"), "follows", "on"
    )
    assert (field(screen, "name 1"), field(screen, "score 1")) == ("Ada", "4")


def test_a_game_that_the_second_release_ended_by_a_guess_goes_on():
    screen = on_a_device(FORMAT_2["ended by a guess"]).open(by_dice())
    assert FORMAT_2["ended by a guess"]["shown"]["stage"] == "over"
    assert screen.phase == "predict" and "Which round is this?" in screen.text
    assert [(sheet.score, len(sheet.entries)) for sheet in now(screen).sheets] == [(18, 4), (16, 4)]


@pytest.mark.slow
@pytest.mark.parametrize("card", CARDS[:: at_depth(4, 1)])
def test_any_taps_work_survive_a_reload_and_can_be_undone(card):
    """Taps at random, more often those that lead on. Every third card is played with the others' scores."""
    random, device = Random(card), Device()
    screen = choose(device.open(by_dice()), "card", card)
    screen = at_a_table(screen, 2) if CARDS.index(card) % 3 == 0 else screen
    rounds, phases = [screen.panel.table.game.round], set()  # Fix may show an earlier one, and changes none
    for _tap in range(45):
        aside = ("language", "undo", "clear_device", "new_game", "follow_others")
        buttons = [button for button in screen.buttons if button["data-do"] not in aside]
        onward = [b for b in buttons if "data-focus" in b or b["data-do"] == "enter"]
        buttons = onward if onward and random.random() < 0.75 else buttons
        do = random.choice(sorted({button["data-do"] for button in buttons}))
        screen = screen.press(random.choice([button for button in buttons if button["data-do"] == do]))
        assert not screen.failed, (do, screen.text[:300])
        table = screen.panel.table
        linked = saving.from_link(saving.to_fragment(table)).game
        assert (linked.sheets, linked.round.picks) == (table.game.sheets, table.game.round.picks)
        rounds += [table.game.round] * (table.game.round != rounds[-1])
        phases.add(screen.phase)
    assert {"predict", "throw"} <= phases
    screen = device.open(by_dice())
    for earlier in reversed(rounds):
        while screen.panel.table.game.round != earlier:
            screen = screen.tap("undo")


@given(st.data())
@pytest.mark.slow
def test_a_damaged_position_of_the_second_release_is_refused_or_can_be_shown(data):
    seats = [{"sheet": "", "cell": "red 3"}, {"cell": "blue 2"}, {}, {}, {}]
    position = {"seats": seats, "players": 2, "seer": 1, "joker": "red", "throw": 2, "faces": ["red"] * 7}
    part = data.draw(st.sampled_from([position, seats[0], seats[1]]))
    names = [*position, "lying", "kept", "card", "has_stayed", "seer_has_scored", "without_dice", "turn_used"]
    name = data.draw(st.sampled_from(names if part is position else ["name", "sheet", "cell", "result"]))
    part[name] = data.draw(st.sampled_from([*VALUES, "red 3 x", "blue 2", "?", 2, 3]))
    with suppress(wp.InputError):
        panel = by_dice()
        panel.change(lambda: panel.restore(panel.snapshot() | {"unsaved": {"game": position, "before": []}}))
        assert not Screen(panel).failed


@pytest.mark.slow
def test_a_reason_that_quotes_another_chance_than_the_button_says_why():
    screen = at_a_table(Screen(by_dice()), 2, score_1="12", crosses_1="5").tap("predict", "red 5", "blue 2")
    screen = enter(screen.tap("joker", "red"), "r w b b g g y")
    assert "44 % to hit" in screen.text and "reckons with play for the win" in screen.text
    assert "reckons with" not in screen.tap("undo").text


@pytest.mark.slow
def test_a_round_number_that_is_only_guessed_is_not_stated():
    screen = at_a_table(Screen(by_dice()), 2, score_1="12", crosses_1="4").tap("predict", "red 4")
    assert screen.panel.title() == "My game"
    assert (
        with_sheet(screen.tap("undo").tap("sheets").tap("players", 1).tap("sheets"), "red 5 x").panel.title()
        == "Round 2"
    )


@pytest.mark.slow
def test_the_keys_for_the_seer_can_be_told_apart_among_five():
    assert "Seer: You 2 Ada 4 5" in at_a_table(Screen(by_dice()), 5, name_2="Ada").text


def with_a_rival_gone():
    """Player 2 has left with two blue, one of them a wizard."""
    screen = at_a_table(Screen(by_dice())).tap("predict", "red 4", "blue 2", "green 3").tap("joker", "blue")
    screen = enter(screen, "r r w b g y y").tap("leaves", "", seat=1)
    assert marks(screen) == {1: "X"} and "Hit +2" in screen.text
    return screen


CORRECTIONS = {
    "joker": lambda screen: screen.tap("joker_again").tap("joker", "red"),
    "joker by Fix": lambda screen: screen.tap("correct").tap("correct_joker", "red"),
    "die": lambda screen: screen.tap("correct", "", 2, "red"),
    "prediction": lambda screen: screen.tap("predict_again", 1).tap("predict", "blue 3"),
}


@pytest.mark.slow
@pytest.mark.parametrize("correct", CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_rival_who_left_on_the_wrong_dice_decides_again(correct):
    screen = correct(with_a_rival_gone())
    assert marks(screen) == {} and "Hit +2" not in screen.text and "decide again" in screen.text
    assert marks(screen.tap("leaves", "", seat=1)) == {1: "-1"}


@pytest.mark.slow
@pytest.mark.parametrize("correct", CORRECTIONS.values(), ids=CORRECTIONS)
def test_after_a_later_throw_they_decide_on_the_earlier_dice_and_no_throw_is_lost(correct):
    screen = correct(enter(keep(with_a_rival_gone(), 0, 1, 2).tap("rethrow"), "b b b y"))
    assert (now(screen).throw, marks(screen)) == (1, {})
    screen = screen.tap("score", seat=1).tap("stay")
    assert (now(screen).throw, now(screen).faces[3:], marks(screen)) == (
        2,
        ("blue",) * 3 + ("yellow",),
        {1: "-1"},
    )


@pytest.mark.slow
@pytest.mark.parametrize("card", CARDS[1 :: at_depth(3, 1)])
def test_a_card_chosen_in_mid_round_keeps_the_dice_and_the_results(card):
    screen = enter(keep(with_a_rival_gone(), 0, 1, 2).tap("rethrow"), "r b y f")
    dice, rules = now(screen).dice, wp.cards.find_card(card).rules
    screen = choose(screen, "card", card)
    entry = now(screen).sheets[1].entries[-1]
    assert not screen.failed and entry.points == {"none": -1}.get(rules.wizards, 2 * rules.stakes)
    assert len(now(screen).picks) == 3 and now(screen).throw == 2
    assert len(now(screen).dice) == min(rules.dice, len(dice)) and now(screen).dice <= dice
    assert now(screen.tap("undo")).dice == dice


@pytest.mark.slow
def test_a_sheet_or_a_name_entered_in_mid_round_keeps_the_round():
    screen = enter(keep(with_a_rival_gone(), 0, 1, 2).tap("rethrow"), "r b")
    screen = enter(done(screen.tap("sheets"), name_2="Bo", score_2="3", crosses_2="1"), "y y")
    assert (now(screen).dice, marks(screen)) == (wp.Dice("r r w r b y y"), {1: "X"})
    screen = done(screen.tap("sheets").tap("players", 4)).tap("predict", "yellow 2")
    screen = screen.tap("stay", "all") if screen.phase == "ride" else screen
    assert (now(screen).dice, now(screen).throw, marks(screen)) == (wp.Dice("r r w r b y y"), 2, {1: "X"})


@pytest.mark.slow
def test_a_program_gives_the_prediction_before_the_seer_has_or_after_the_dice():
    widget = ui.check_odds()
    widget.act("company", "2 rider")
    widget.prediction = "red 2"
    assert (widget.prediction, widget.odds) == ("red 2", None)
    enter(Screen(widget.panel).tap("predict", "blue 4").tap("joker", "blue").tap("all_dice"), "r b b g g y f")
    widget.prediction = "green 1"
    assert widget.odds.stay == wp.odds("green 1", seer="blue 4", joker="blue", dice="r b b g g y f").stay
    widget.prediction = None
    assert Screen(widget.panel).phase == "predict" and widget.prediction is None


@pytest.mark.slow
def test_totals_ask_for_the_round_and_only_that_ends_the_game():
    def four_misses(screen):
        for n in range(1, 5):
            screen = screen.tap("predict", f"red {n}", f"red {n + 1}").tap("joker", "red").tap("skip_dice")
            screen = screen.tap("record", f"red {n} -1", f"red {n + 1} -1")
        return screen

    totals = {"score_0": "22", "crosses_0": "8", "score_1": "20", "crosses_1": "7"}
    screen = four_misses(at_a_table(Screen(by_dice()), 2, **totals))
    assert screen.phase == "predict" and "Which round is this?" in screen.text
    screen = screen.press({"data-do": "round"}, round="15")
    assert screen.panel.title() == "Round 15" and "Which round is this?" not in screen.text
    assert four_misses(at_a_table(Screen(by_dice()), 2, round="17", **totals)).phase == "over"


def test_no_cell_or_fool_cell_that_may_be_used_is_marked():
    screen = with_sheet(Screen(by_dice()), "22 points, 8 x")
    assert marked(screen) == [] and "if that cell is still open" in screen.text
    screen = enter(screen.tap("predict", "red 5").tap("joker", "red").tap("throw_number", 3), "b b g g y y f")
    assert highlighted(screen) == [] and "if fool cell 1 is still open" in screen.text


def test_cells_are_named_within_the_totals_and_totals_never_reopen_them():
    screen = with_sheet(Screen(by_dice()), "9 points, 2 x").tap("sheets")
    screen = screen.tap("edit_cell", "red 5").tap("write", "red 5 X")
    assert field(screen, "sheet 0") == "4 points, 1 X, red 5 X"
    screen = screen.tap("edit_cell", "red 4").tap("write", "red 4 X")
    assert field(screen, "sheet 0") == "red 5 X, red 4 X"
    screen = at_a_table(done(screen), 2, score_0="3", crosses_0="1")
    assert "do not fit the sheet's entries" in screen.text and len(screen.panel.sheet.entries) == 2


@pytest.mark.slow
def test_the_bars_know_that_a_rival_can_still_take_the_winning_hit():
    totals = {"score_0": "15", "crosses_0": "7", "score_1": "25", "crosses_1": "8", "round": "14"}
    screen = at_a_table(Screen(by_dice()), 2, **totals).tap("predict", "red 5", "blue 2").tap("joker", "red")
    screen = enter(screen, "r r w b b y g")
    assert bars(screen) == [0, 1] and "if nobody leaves now" in screen.text


@pytest.mark.slow
def test_a_rivals_plain_hit_needs_no_tap_but_one_that_would_end_the_game_is_asked():
    for crosses, phase in (("1", "predict"), ("8", "score")):
        screen = at_a_table(Screen(by_dice()), 2, score_1="3", crosses_1=crosses)
        screen = enter(screen.tap("predict", "red 3", "blue 2").tap("joker", "red"), "r r w b b y f")
        assert screen.tap("score", "").phase == phase


@pytest.mark.slow
def test_undo_goes_back_beyond_the_taps_that_are_kept_and_through_changed_sheets():
    screen = with_sheet(Screen(by_dice()), "blue 1 x")
    for cell in ("red 1", "red 2"):
        screen = screen.tap("predict", cell).tap("joker").tap("skip_dice").tap("record", f"{cell} X")
        screen = choose(screen, "card", "fools-stick")
    screen.panel.table.steps = []
    sizes = []
    while any(button["data-do"] == "undo" for button in screen.buttons):
        screen = screen.tap("undo")
        sizes.append(len(screen.panel.sheet.entries))
    assert sizes == [3, 2, 2, 2, 2, 2, 1, 1, 1, 1]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["joker", "joker by Fix"])
def test_a_result_whose_dice_are_not_known_does_not_outlast_the_joker_colour(how):
    screen = on_a_device(FORMAT_2["second throw half entered"]).open(by_dice())
    screen = enter(screen, "y y y")
    assert marks(screen) == {1: "X"}
    changed = (
        screen.tap("joker_again").tap("joker", "blue")
        if how == "joker"
        else screen.tap("correct").tap("correct_joker", "blue")
    )
    assert marks(changed) == {} and now(changed).dice == wp.Dice("r w r f y y y")


@pytest.mark.slow
def test_a_rider_may_enter_every_die_from_a_first_visit():
    taps = ["company 2 rider", "predict green 4", "predict blue 2", "joker green", "all_dice on"]
    taps += [f"enter {face.value}" for face in wp.Dice("r b y y g g w")]
    taps += ["stay", "rethrow", "enter green", "enter blue", "enter blue", "score"]
    screen = Screen(Companion())
    for tap in taps:
        screen = screen.tap(*tap.split(" ", 1))
    assert (screen.phase, now(screen).seer, str(screen.panel.sheet)) == ("predict", 0, "blue 2 X")


def after_leaving(sheet=""):
    """A rider who follows nobody has scored two blue, one of them a wizard."""
    screen = with_sheet(Screen(by_dice()), sheet).press(AS_RIDER).tap("predict", "red 4", "blue 2")
    return enter(screen.tap("joker", "blue"), "r r w b g y y").tap("score")


FIXES = {
    "die": lambda screen: screen.tap("correct", 3, "red"),
    "joker": lambda screen: screen.tap("correct_joker", "red"),
    "prediction": lambda screen: screen.tap("predict_again", 0).tap("predict", "blue 3"),
}


@pytest.mark.parametrize("fix", FIXES.values(), ids=FIXES)
@pytest.mark.parametrize("sheet", ["", pytest.param("22 points, 8 x", marks=pytest.mark.slow)])
def test_a_rider_who_has_scored_fixes_the_round_without_undo(fix, sheet):
    screen = fix(after_leaving(sheet).tap("correct"))
    assert screen.phase == "ride" and "decide again" in screen.text and not screen.panel.sheet.entries
    assert screen.tap("stay").phase == "seer"
    screen = Screen(screen.panel).tap("undo").tap("score")
    assert [entry.mark for entry in screen.panel.sheet.entries] == ["-1"]
    assert (screen.phase, now(screen).seer) == ("predict", 0)


@pytest.mark.slow
def test_looking_back_changes_nothing_and_ends_with_the_next_prediction():
    screen = after_leaving()
    before = screen.panel.table.game
    screen = screen.tap("correct").tap("correct", "").tap("next")
    assert (screen.phase, screen.panel.table.game) == ("predict", before)
    assert "correct" not in screen.tap("predict", "red 3").values("data-do")


@pytest.mark.slow
@pytest.mark.parametrize("how", ["joker", "joker by Fix", "prediction"])
def test_a_rethrow_that_has_not_landed_does_not_pass_over_those_who_decide_again(how):
    screen = CORRECTIONS[how](keep(with_a_rival_gone(), 0, 1, 2).tap("rethrow"))
    assert screen.phase == "seer" and "decide again" in screen.text
    assert marks(screen.tap("leaves", "", seat=1)) == {1: "-1"}


@pytest.mark.parametrize("how", ["joker", "prediction"])
def test_dice_that_are_half_entered_stay_when_a_question_is_asked_again(how):
    screen = enter(Screen(by_dice()).tap("predict", "red 3").tap("joker", "blue"), "r r w")
    if how == "joker":
        screen = screen.tap("joker_again").tap("joker", "red")
    else:
        screen = screen.tap("predict_again", 0).tap("predict", "red 4")
    assert now(enter(screen, "b b g y")).dice == wp.Dice("r r w b b g y")


@pytest.mark.parametrize("how", ["joker", "joker by Fix", "prediction", "die"])
@pytest.mark.slow
def test_so_do_those_of_a_later_throw(how):
    screen = enter(Screen(by_dice()).tap("predict", "red 3").tap("joker", "blue"), "r r w b b g y")
    screen = enter(keep(screen, 0, 1, 2).tap("rethrow"), "f g")
    corrections = CORRECTIONS | {
        "prediction": lambda screen: screen.tap("predict_again", 0).tap("predict", "red 4"),
    }
    screen = enter(corrections[how](screen), "y y")
    assert now(screen).throw == 2 and now(screen).faces[3:] == ("fool", "green", "yellow", "yellow")


@pytest.mark.parametrize("ending", ["by the dice", "by leaving"])
@pytest.mark.slow
def test_a_card_is_for_the_round_on_the_screen_even_after_its_end(ending):
    if ending == "by leaving":
        screen = after_leaving().tap("correct")
    else:
        screen = Screen(by_dice()).tap("predict", "blue 2").tap("joker", "blue").tap("throw_number", 3)
        screen = enter(screen, "r r w b g y y")
    before = screen.panel.table.game
    screen = choose(screen, "card", "double-round")
    assert str(screen.panel.sheet) == "blue 2 XX" and screen.panel.table.game.round.card is None
    assert not screen.panel.table.earlier and screen.tap("undo").panel.table.game == before
