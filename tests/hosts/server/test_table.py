"""One game over several phones."""

import re

import pytest

from tests.hosts.server.client import Device
from tests.hosts.server.rooms import play_until, seated
from wizardprob.game.saving import from_code


def offered(phone):
    return {button["data-do"] for button in phone.sync().buttons()}


@pytest.mark.slow
def test_a_whole_game_keeps_its_seed_and_code_on_the_server_until_the_end(app):
    phones = seated(app, ["Ada", "Ben"], ["greedy"])
    phones[1].act("download", place=0)
    assert phones[1].has_failed and not phones[1].downloads
    play_until(phones, lambda: phones[0].phase == "over")
    code = re.search(r'data-copy="([^"]{200,})"', phones[1].sync().html)[1]
    game = from_code(code)
    assert game.over and [player.name for player in game.setup.players] == ["Ada", "Ben", "Rocco"]
    before = [text for phone in phones for text in phone.device.heard if 'data-phase=\\"over' not in text]
    assert len(before) > 100 and not any(game.setup.seed in text or "resume code" in text for text in before)
    phones[0].tap("end")
    phones[1].shows("Whoever opened the table starts the game.")


def test_each_acts_for_their_own_seat_only_and_has_their_own_help(app):
    ada, ben = seated(app, ["Ada", "Ben"])
    assert "predict" in offered(ada) - offered(ben)
    for do, value in [
        ("predict", "red 3"),
        ("predict", ada.main_button["data-value"]),
        ("to_bot", "0"),
        ("delete_room", ""),
    ]:
        ben.act(do, value, 0)
        assert ben.has_failed
    ben.act("help", fields={"level0": "hidden", "level1": "hidden"})
    ada.act("help", fields={"level0": "coach"})
    assert "wp-advice" in ada.html and "expected points" in ada.text
    ada.press(ada.main_button)
    assert "predict" in offered(ben) and "%" not in ben.text.split("Score sheets")[0]


def test_riders_decide_at_the_same_time_and_no_throw_goes_back(app):
    ada, ben, cem = phones = seated(app, ["Ada", "Ben", "Cem"])
    play_until(phones, lambda: ada.phase == "ride")
    ada.act("undo", place=0)
    assert ada.has_failed and ada.phase == "ride"
    taps = [
        next(each for each in phone.sync().buttons() if each["data-do"] == "stay") for phone in (cem, ben)
    ]
    for phone, tap in zip((cem, ben), taps, strict=True):
        phone.send(phone.envelope(0, "stay", tap["data-value"]))
    ada.wait(lambda: ada.phase == "seer")
    assert not (ben.sync().has_failed or cem.sync().has_failed)


@pytest.mark.parametrize(("do", "values"), [("correct", ["2", "green"]), ("correct_joker", ["blue"])])
def test_a_rider_who_left_on_wrong_dice_decides_again_on_her_own_phone(app, do, values):
    ada, ben = seated(app, ["Ada", "Ben"], dice="real")
    ada.act("predict", "red 3")
    ben.sync().act("predict", "blue 2")
    ada.sync().act("joker", "red")
    for face in ["wizard", "blue", "blue", "green", "fool", "fool", "yellow"]:
        ada.act("enter", face)
    ben.sync().act("score")
    assert "Hit +2" in ada.sync().text
    ben.act(do, values[0], 0)
    assert ben.has_failed
    ada.act("correct")
    for value in values:
        ada.act(do, value)
    assert {"score", "stay"} <= offered(ben)
    assert "Corrected: decide again." in ben.text and "Hit +2" not in ben.text and "Missed" not in ben.text


def test_real_dice_are_entered_and_mended_by_the_seer_alone(app):
    ada, ben = phones = seated(app, ["Ada", "Ben"], dice="real")
    play_until(phones, lambda: ada.phase == "throw")
    ben.act("enter", "red", 0)
    assert ben.has_failed
    for face in ["red", "blue", "blue", "green", "fool", "fool", "yellow"]:
        ada.act("enter", face)
    assert "correct" in offered(ada) - offered(ben)
    assert re.findall(r'class="wp-die" data-face="(\w+)"', ben.html)[:3] == ["red", "blue", "blue"]


def test_the_host_gives_an_absent_players_seat_to_a_bot_and_they_take_it_back(app):
    ada, ben = seated(app, ["Ada", "Ben"])
    ada.press(ada.main_button)
    assert "Waiting for Ben" in ada.text
    ada.act("to_bot", "1")
    assert ada.phase == "joker"
    ada.act("to_bot", "0")
    assert "At least one person" in ada.text
    ben.shows("A bot is playing for you.").tap("to_person")
    play_until([ada], lambda: ada.phase == "ride")
    assert "stay" in offered(ben)


def test_a_table_takes_five_and_nobody_in_the_middle_of_a_game(app):
    host = Device(app.base)
    code = host.open_room(app.token, "table")
    lobby = host.join(code, "Rocco")
    lobby.tap("start")
    assert "needs two players" in lobby.text
    for _seat in range(4):
        lobby.act("add_bot", "greedy")
    assert "All 5 seats are taken" in Device(app.base).knock(code, name="Ben").html
    lobby.act("remove_bot", "0")
    lobby.tap("start")
    assert "The game has begun" in Device(app.base).knock(code, name="Ben").html
