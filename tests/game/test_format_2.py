import json
from pathlib import Path

import pytest

from wizardprob import InputError
from wizardprob.cards import find_card
from wizardprob.coach import advise, position
from wizardprob.faces import Face
from wizardprob.game import Game, Setup, Sheet, load_game
from wizardprob.game.events import Corrected, Lay
from wizardprob.game.saving import from_code, from_json, to_code, to_json
from wizardprob.support.language import language


def predicted(**setup):
    game = Game(Setup(["A", "B", "C"], real_dice=True, **setup))
    return game.predict("red 3").predict("blue 2").predict("green 4")


def everything_new():
    sheets = ["red 5 x, blue 4 -1, green 2 fool 1", "-2 points, 1 x", "4 Punkte, 2 X, 3 Felder"]
    game = predicted(seed=1, sheets=sheets, first_card=find_card("double-round"))
    game = game.record("x", 0).record("-2", 2).record("fool 2", 1)
    game = game.predict("red 1").predict("blue 1").predict("green 1").name_joker("red")
    game = game.apply(Lay(tuple(game.throw(list("bryygbf")).round.faces), 1))
    return game.score().apply(Corrected(0, Face.RED)).record("x").skip_dice()


def test_a_game_saved_in_format_2_opens_for_good():
    game = load_game(Path(__file__).with_name("format-2.json"))
    assert game == everything_new()
    assert [(sheet.score, sheet.crosses) for sheet in game.sheets] == [(9, 3), (-1, 2), (2, 2)]
    assert (game.round.number, game.phase, game.actor) == (5, "results", 2)


def test_a_game_is_written_in_the_newest_format_whatever_the_language():
    assert json.loads(to_json(predicted()))["version"] == 3
    game = everything_new()
    with language("de"):
        text = to_json(game)
    assert from_json(text) == from_code(to_code(everything_new())) == everything_new()


@pytest.mark.parametrize("text", ["12 points, 5 x", "5X 12 Punkte", "+12 p; 5 Kreuze", "12 Pkt. und 5 X"])
def test_a_sheet_by_score_and_x(text):
    assert Sheet.parse(text, cells_used=9) == Sheet.summary(12, 5, 9)


@pytest.mark.parametrize(
    ("text", "words"),
    [("12 points", "both"), ("26 points, 5 x", "cannot happen"), ("1 point, 1 x, 21 cells", "do not fit")],
)
def test_totals_that_cannot_be(text, words):
    with pytest.raises(InputError, match=words):
        Sheet.parse(text)


def test_a_sheet_known_in_sum_ends_the_game_when_it_is_full():
    game = predicted(sheets=["0 points, 2 x, 19 cells", "1 point, 3 x", "2 points, 3 x"])
    game = game.record("x").record("-1").record("-1")
    assert (game.over, game.round.number, game.winners) == (True, 20, (0,))


def test_results_alone_give_the_same_sheets_as_the_dice():
    thrown = predicted().name_joker("red").throw("r r w b g f f").score(1).score(2, fool=True).score()
    recorded = predicted().record("fool 2", 2).record("x", 0).record("-1")
    assert (recorded.sheets, recorded.round.seer) == (thrown.sheets, thrown.round.seer)
    for result in "-6", "fool 6", "hit":
        with pytest.raises(InputError):
            predicted().record(result)
    with pytest.raises(InputError, match="own dice"):
        Game(Setup(["A"], seed=1)).predict("red 1").name_joker("red").throw().record("x")


def test_results_alone_with_late_predictions():
    game = Game(Setup(["A", "B"], real_dice=True, deck=[find_card("late-prediction")]))
    game = game.skip_dice().predict("red 2").predict("blue 1").record("-1", 1).record("x")
    assert [sheet.score for sheet in game.sheets] == [2, -1]


POSITIONS = [
    {"others": ["3 points, 1 x"]},
    {"seer": "blue 4", "taken": "red 2", "players": 4},
    {"prediction": "red 3", "taken": "blue 1"},
    {"prediction": "red 3", "left": "blue 1 x", "taken": "green 2", "dice": "rrbgyyf", "throws_left": 1},
    {"seer": "blue 4", "prediction": "red 2", "later": "red 5", "joker": "blue", "dice": "rrbgyyf"},
    {"seer": "blue 4", "left": "red 5 -2", "prediction": "red 2", "joker": "blue", "dice": "rrbgyyf"},
    {"seer": "blue 4", "card": "late-prediction", "dice": "rrbgyyf"},
    {"prediction": "red 3", "card": "kept-stay-kept", "dice": "rrbgyyf", "throws_left": 1, "locked": "r r"},
]


@pytest.mark.parametrize("given", POSITIONS)
def test_a_position_becomes_a_game_with_the_same_advice(given):
    game = from_code(to_code(position("red 5 x, blue 4 x", **given)))
    if "left" in given or given.get("seer") != "blue 4":
        assert str(advise(game).best) == str(advise("red 5 x, blue 4 x", **given).best)
    assert game.setup.players[game.actor].name == "You"
    assert game.phase == advise("red 5 x, blue 4 x", **given).round.phase


def test_a_rider_has_left_if_told_so_or_if_the_entry_is_on_the_sheet():
    given = {"prediction": "red 3", "joker": "red", "dice": "rrbgyyf"}
    told = advise(others=["green 5 x"], left="blue 1 x", **given).round
    written = advise(others=["green 5 x, blue 1 x"], taken="blue 1", **given).round
    assert told == written
    assert (told.still_in, told.sheets[1].score) == ((0,), 6)
