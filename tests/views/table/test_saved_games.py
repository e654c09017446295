"""What a player has entered is still there: games in the browser's store, in files and as codes."""

import errno
import json
import os
from pathlib import Path

import pytest

from tests.views.device import Device
from tests.views.screen import Screen
from wizardprob.game.saving import from_code, load_game, saves_folder, to_code, to_json
from wizardprob.hosts.jupyter.game_files import write_game
from wizardprob.views.kit.panel import File
from wizardprob.views.odds.explorer import OddsPage
from wizardprob.views.table.game import GamePanel
from wizardprob.views.table.round import SingleRound

FORMAT_1 = json.loads((Path(__file__).parent / "format-1-storage.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("WIZARDPROB_DATA", str(tmp_path))
    return saves_folder()


def load(device, lang=None):
    return device.open(GamePanel(lang, write_file=write_game))


def start(screen, name, **fields):
    return screen.tap("start", **{"name0": name, "name1": "Ben", "bot1": "", "seed": "7b", **fields})


def resume(screen, name):
    (entry,) = [entry for entry in screen.panel.store.entries("game") if entry.name.startswith(name)]
    return screen.tap("resume", f"game|{entry.id}")


@pytest.mark.slow
def test_resuming_one_game_again_and_again_leaves_one_entry_and_file_for_each(saves):
    device = Device()
    screen = start(load(device), "Ada").tap("predict", "red 3")
    first = screen.panel.game
    start(screen.tap("leave"), "Bea")
    for _time in range(9):
        resume(load(device).tap("leave"), "Bea").go_on()
    device.wait(days=400)
    assert resume(load(device).tap("leave"), "Ada").panel.game == first
    assert len(device.entries) == len(list(saves.iterdir())) == 2


def test_a_game_that_begins_like_an_older_one_is_its_own_and_an_undone_move_stays_undone():
    device = Device()
    screen = start(load(device), "Ada").until("result").go_on().go_on()
    screen = start(screen.tap("leave"), "Ada").go_on().go_on()
    newer = screen.panel.game
    screen = load(device)
    assert screen.panel.game == newer
    undone = screen.tap("undo").panel.game
    assert load(device).panel.game == undone != newer
    offers = load(device).tap("leave").text
    assert "Ada, Ben Round 1" in offers and "Ada, Ben Round 2" in offers


def test_deleting_takes_one_game_and_can_be_undone():
    device = Device()
    screen = start(load(device), "Ada").tap("leave")
    device.wait(minutes=1)
    start(screen, "Bea").tap("leave").tap("delete_entry")
    screen = load(device)
    assert "Deleted: Bea, Ben" in screen.text and len(screen.panel.store.entries("game")) == 1
    assert resume(screen.tap("undelete_entry"), "Bea").phase == "predict"


def test_clearing_the_device_leaves_no_name():
    device = Device()
    screen = start(load(device), "Zoë").tap("leave").tap("clear_device")
    assert "Zoë" not in Screen(screen.panel).panel.html + load(device).panel.html


@pytest.mark.slow
def test_a_reload_at_any_tap_brings_the_same_screen_back():
    device = Device()
    screen = load(device, "de").tap("dice", "real").tap("edit_cell", "red 5").tap("write", "red 5 X")
    assert load(device, "de").panel.html == screen.panel.html
    screen = start(load(device, "de"), "Ada", cards="expert")
    for _tap in range(30):
        screen = screen.go_on()
        before, screen = screen, load(device, "de")
        assert screen.panel.html == before.panel.html


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "taps"),
    [
        (SingleRound, ["real_dice True", "choose role:rider", "choose green 4", "enter red", "enter fool"]),
        (SingleRound, ["choose card:turn-two", "throw ", "turning ", "die 1", "guide_next 1"]),
        (OddsPage, ["choose blue 2", "card double-round", "tab policies", "shade points", "language de"]),
    ],
)
def test_the_other_pages_come_back_as_they_were(make, taps):
    device = Device()
    panel = device.open(make()).panel
    for tap in taps:
        panel.act(*tap.split(" ", 1))
        assert not Screen(panel).failed
    assert device.open(make()).panel.html == panel.html != make().html


def test_the_releases_games_open_whole_and_become_one_entry_each():
    device = Device(FORMAT_1)
    screen = load(device)
    assert "Ada, Ben Round 1" in screen.text and "Zoë, Bot 2 Round 2" in screen.text
    for key, text in list(FORMAT_1.items())[:2]:
        old = json.loads(text)["data"]
        screen = screen.tap("resume", key.removeprefix("wizardprob|"))
        table = screen.panel.table
        assert (table.game, table.help.level(0)) == (from_code(old["code"]), old["help"])
        assert [[spot, *map(str, guess)] for spot, guess in table.help.guesses.items()] == [
            list(map(str, guess)) for guess in old["guesses"]
        ]
        screen = screen.tap("undo").go_on().tap("leave")
    assert [entry.format for entry in load(device).panel.store.entries("game")] == [2, 2]


def test_of_the_copies_that_the_release_wrote_at_each_resume_the_furthest_is_listed():
    def released(*games):
        data = [{"code": to_code(game), "help": "shown", "guesses": []} for game in games]
        return {f"wizardprob|game|{n}": json.dumps({"time": n, "data": each}) for n, each in enumerate(data)}

    def listed(*games):
        device = Device(released(*games))
        assert load(device).values("data-do").count("resume") == len(device.entries)
        return [from_code(entry["data"]["code"]) for entry in device.entries.values()]

    screen = start(load(Device()), "Ada")
    early, late = screen.tap("predict", "red 3").panel.game, Screen(screen.panel).until("result").panel.game
    other = start(load(Device()), "Ada").tap("predict", "blue 1").panel.game
    assert listed(early, other, early, late, late) == [other, late]
    assert listed(late, early) == [late, early]  # A game that was begun anew is no copy.


@pytest.mark.parametrize("data", [None, [], {"code": 3}, {"code": "abc", "help": "shown", "guesses": [[1]]}])
def test_a_damaged_entry_is_listed_and_says_so_when_opened(data):
    screen = load(Device({"wizardprob|game|a": json.dumps({"time": 0, "data": data})}))
    assert "A damaged game" in screen.text
    screen = screen.tap("resume")
    assert screen.failed and "no fault of yours" not in screen.text


def test_two_tabs_on_one_game_keep_both_versions():
    device = Device()
    one, other = start(load(device), "Ada"), load(device)
    games = {one.tap("predict", "red 3").panel.game, other.tap("predict", "blue 1").panel.game}
    assert {from_code(entry["data"]["code"]) for entry in device.entries.values()} == games


@pytest.mark.slow
def test_a_whole_game_with_cards_is_written_after_every_move(saves):
    screen = start(load(Device(), "de"), "Ada", bot1="greedy", cards="expert", help0="hidden")
    while screen.phase != "over":
        screen = screen.go_on()
        (file,) = saves.iterdir()
        assert file.read_text("utf-8") == to_json(screen.panel.game)
    assert load_game(file).over


def test_the_warning_stands_for_as_long_as_the_file_cannot_be_written(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    screen = start(load(Device()), "Ada")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for _tap in range(3):
            screen = screen.go_on()
            assert "No space left on device" in screen.text and "Saved after every move" not in screen.text
    assert "No space" not in screen.go_on().text


def test_a_files_name_stays_in_the_folder(saves):
    assert Path(write_game("../../x", start(load(Device()), "Ada").panel.game)).parent == saves


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-30], "damaged"),
        (lambda text: text.replace('"version": ', '"version": 9'), "newer"),
        (lambda text: text.replace("blue 1", "red 3"), "breaks the rules"),
        (lambda text: text + " " * 2_000_000, "too large"),
        (lambda text: text.replace('"bot": null', '"bot": "deep"'), "not a bot"),
    ],
)
def test_a_bad_file_leaves_the_game_alone(change, message):
    device = Device()
    screen = start(load(device), "Ada").tap("predict", "red 3", "blue 1")
    before = screen.panel.game
    screen.panel.act("upload", files=[File("game.json", change(to_json(before)).encode())])
    assert message in Screen(screen.panel).text
    assert screen.panel.game == load(device).panel.game == before


def test_a_resume_code_continues_a_game_once_and_the_one_it_replaces_is_not_lost():
    device = Device()
    theirs, mine = start(load(Device()), "Xia").until("result"), start(load(device), "Ada").go_on()
    before = mine.panel.game
    for _time in range(2):
        mine.panel.act("code", code=theirs.values("data-copy")[0])
    assert (mine.panel.game, Screen(mine.panel).phase) == (theirs.panel.game, "result")
    assert len(device.entries) == 2
    assert resume(Screen(mine.panel).tap("leave"), "Ada").panel.game == before
