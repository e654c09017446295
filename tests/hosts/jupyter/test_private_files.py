"""Players' names reach a disk only on one's own Jupyter, and no other user can read them there."""

import os
import random
import stat
import sys

import pytest

from tests.browser.harness import Server
from tests.browser.wire import Client
from tests.hosts.server.client import Device
from tests.views.device import Device as Browser
from wizardprob.game import Game, Player, Setup, load_game
from wizardprob.hosts.jupyter.game_files import write_game
from wizardprob.hosts.private_files import protect_data_folder
from wizardprob.ui import play_game

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
GAME = Game(Setup([Player("Ada"), Player("Ben")], seed="1"))


@pytest.fixture(autouse=True)
def careless_umask():
    before = os.umask(0)
    yield
    os.umask(before)


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("WIZARDPROB_DATA", str(tmp_path / "data" / "wizardprob"))
    return tmp_path / "data" / "wizardprob"


def readable_by_others(folder):
    paths = [folder, *folder.rglob("*")]
    return [path.name for path in paths if path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)]


def test_a_notebooks_game_is_private(data):
    Browser().open(play_game().panel).go_on().go_on()
    (path,) = (data / "games").iterdir()
    assert load_game(path).setup.players
    assert readable_by_others(data) == []


def test_earlier_games_become_private_with_the_next(data):
    (data / "games").mkdir(parents=True)
    for name in ("old", "same"):
        (data / "games" / f"{name}.json").write_text("{}")
    write_game("same", GAME)
    assert sorted(path.name for path in (data / "games").iterdir()) == ["old.json", "same.json"]
    assert readable_by_others(data) == []


def test_a_folder_that_holds_other_things_stays_open_to_others(data):
    (data / "games").mkdir(parents=True)
    (data / "timetable.txt").touch()
    protect_data_folder()
    assert readable_by_others(data) == ["wizardprob", "timetable.txt"]


def test_the_app_writes_no_game_and_makes_its_folder_private(data, tmp_path):
    (data / "games").mkdir(parents=True)
    (data / "games" / "old.json").write_text("{}")
    (data / "rooms.sqlite").touch()
    with Server("app", tmp_path) as server:
        assert readable_by_others(data) == []
        device = Device(server.base)
        tab = device.open(server.url("en/play"))
        for _tap in range(3):
            tab.press(tab.main_button)
        assert tab.phase and not tab.has_failed
        device.open_room(server.token)
        assert readable_by_others(data) == []
    assert [path.name for path in (data / "games").iterdir()] == ["old.json"]


@pytest.mark.slow
@pytest.mark.parametrize("exists", [False, True])
def test_a_file_of_rooms_elsewhere_is_private(exists, tmp_path):
    path = tmp_path / "school" / "ours.sqlite"
    if exists:
        path.parent.mkdir()
        path.touch()
    with Server("app", tmp_path, options=["--rooms", path]) as server:
        Device(server.base).open_room(server.token)
        assert readable_by_others(path.parent) == ["school"] * exists


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "games"), [("folder", 0), ("lab", 1)])
def test_only_ones_own_jupyter_writes_games(kind, games, data, tmp_path):
    with Server(kind, tmp_path) as server:
        client = Client(server, "en/play")
        next(client.play(random.Random(1)))
        assert "data-phase" in client.html()
        client.close()
    assert len(list(data.rglob("*.json"))) == games
