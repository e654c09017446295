"""What must hold when the server is killed, a connection drops or the disk fails."""

import json
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.browser.harness import PATIENCE, Server, is_alive, wait_until
from tests.hosts.server.client import Device
from tests.hosts.server.rooms import Class, check, play_until, seated
from wizardprob.classroom.course import find_lesson
from wizardprob.hosts.server.database import Database
from wizardprob.state.room import members
from wizardprob.state.room.class_game import results_of
from wizardprob.state.room.lesson import RoomVisit
from wizardprob.state.room.settings import settings_of
from wizardprob.state.room.shared_table import SharedTable
from wizardprob.state.room.throws import pooled_throws
from wizardprob.state.store import DAY


@pytest.mark.slow
def test_after_kill_9_everybody_is_back_with_all_that_was_answered_and_nothing_twice(tmp_path):
    with Server("app", tmp_path) as server:
        lesson, throws, phones = (
            Class(server, "lesson2"),
            Class(server, "/throws"),
            seated(server, ["Ada", "Ben"], ["master"]),
        )
        ada, ben, old_token = lesson.pupil("Ada"), throws.pupil("Ben"), server.token
        check(ada, 0, "5/77")
        ada.act("_typed", place=ada.place_of("hint"), fields={"answer1": "not yet se"})
        play_until(phones, lambda: phones[0].phase == "ride")
        before = [tab.sync().text for tab in (ada, lesson.teacher, *phones)]
        ben.send(*(ben.envelope(1, "throw") for _throw in range(5)))
        ben.shows("5 throws of yours")
        for _throw in range(40):  # The server dies somewhere among these.
            ben.send(ben.envelope(1, "throw"))
        ben.hear()
        answered = ben.pictures[1]["answered"][ben.name] - 2
        workers = psutil.Process(server.process.pid).children()
        server.process.kill()
        server.process.wait()
        wait_until(lambda: not any(map(is_alive, workers)), "the workers to end")
        server.start()
        assert server.token != old_token
        for tab in (ada, ben, lesson.teacher, *phones):
            tab.reconnect()
        assert [tab.text for tab in (ada, lesson.teacher, *phones)] == before and "not yet se" in ada.html
        assert (
            5
            < answered
            <= pooled_throws(Database(server.data / "rooms.sqlite").find(throws.code)).throws
            <= 45
        )
        play_until(phones, lambda: "Round 2" in phones[0].text)


def test_a_dropped_connection_finds_its_panels_again_and_a_repeated_message_counts_once(app):
    pupil = Class(app, "lesson2").pupil("Ada")
    pupil.act("guess", fields={"tries": "50"})
    place = pupil.place_of("run")
    run = pupil.envelope(place, "run", "10")
    pupil.send(run)
    simulated = pupil.sync().pictures[place]["html"]
    pupil.socket.close(4000)
    pupil.reconnect()
    pupil.send(run)
    assert "There have been 10 trials" in simulated and pupil.sync().pictures[place]["html"] == simulated


@pytest.mark.slow
def test_slow_work_stalls_nobody_and_a_dead_worker_is_replaced(app):
    pupil, player = Class(app, "lesson2").pupil("Ada"), Device(app.base).open(app.url("en/play"))
    player.act("start", fields={"bot1": "master", "seed": "1"})
    workers = psutil.Process(app.process.pid).children()
    for worker in workers:
        worker.suspend()
    player.send(player.envelope(0, "predict", "red 3"))
    check(pupil, 0, "5/77")
    assert "Not yet" in pupil.text
    with pytest.raises(TimeoutError):
        player.hear(timeout=0.2)
    for worker in workers:
        worker.kill()
    player.sync().act("predict", "red 3", 0)
    assert player.phase == "joker"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_ctrl_c_ends_the_server_and_its_workers_quietly(tmp_path):
    with Server("app", tmp_path) as server:
        seated(server, ["Ada"], ["expert"])
        workers = psutil.Process(server.process.pid).children()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0 and workers and not any(map(is_alive, workers))
        assert "Traceback" not in server.log.read_text()


def test_a_deleted_room_is_gone_at_once_from_pages_and_from_the_disk(app):
    room = Class(app, "lesson2")
    pupil = room.pupil("Quetzalcoatl")
    assert any(b"Quetzalcoatl" in path.read_bytes() for path in app.data.glob("rooms.*"))
    room.teacher.act("delete_room")
    pupil.wait(lambda: pupil.is_outdated)
    told, own = pupil.device.get(pupil.path), room.device.get(room.teacher.path).html
    assert told.status == 404 and "has been deleted" in told.html and "rooms.html" not in told.html
    assert "has been deleted" in own and "Open another room" in own and "slip" not in own
    assert not any(b"Quetzalcoatl" in path.read_bytes() for path in app.data.glob("rooms.*"))


def test_the_command_lists_a_hosts_link_and_deletes_a_room_under_a_running_server(app, cli):
    room, file = Class(app, "lesson2"), app.data / "rooms.sqlite"
    pupil = room.pupil("Ada")
    link = next(line for line in cli("rooms", "--rooms", file).out.splitlines() if room.code in line).split()[
        -1
    ]
    assert "Lock the room" in Device(app.base).get(link).html
    assert cli("rooms", "--rooms", file, "--delete", room.code.lower()).status == 0
    check(pupil, 0, "5/77")
    assert "changed or deleted elsewhere" in pupil.text and pupil.device.get(pupil.path).status == 404


@pytest.mark.parametrize(
    ("sql", "why"),
    [
        ("PRAGMA user_version = 99", "newer version"),
        ("CREATE TABLE pupils (name)", "another program's"),
        ("", "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_named_and_left_alone(cli, tmp_path, sql, why):
    file = tmp_path / "rooms"
    with closing(sqlite3.connect(file)) as other:
        other.execute(sql)
    if not sql:
        file.write_text("A letter, which is no database at all.")
    before, run = file.read_bytes(), cli("play", "--rooms", file, "--no-browser")
    assert run.status == 2 and why in run.err and file.read_bytes() == before


def test_rooms_of_format_2_open(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms")) as connection:
        connection.executescript(Path(__file__).with_name("rooms-format-2.sql").read_text("utf-8"))
        written = {
            (room, name): json.loads(text)
            for room, name, text in connection.execute("SELECT * FROM documents")
        }
    database = Database(tmp_path / "rooms", clock=lambda: 4e9)
    database.sweep()
    rooms = {room.kind: room for room in map(database.find, database.codes())}
    assert {
        (room.code, name): data for room in rooms.values() for name, data in room.documents.items()
    } == written
    assert database.kept_until(rooms["class"]) == 4e9 + 400 * DAY
    members.join(rooms["class"], "token", "Ben")
    ada, _ben = members.members_of(rooms["class"])
    assert RoomVisit(rooms["class"], ada, find_lesson(2)).work.attempts == {"one_path": ["5/77"]}
    assert settings_of(rooms["class"]).held == {"lesson2": 9} and pooled_throws(rooms["class"]).throws == 1
    assert [name for name, _result in results_of(rooms["class"])] == ["Ada"]
    table = SharedTable(rooms["table"], members.members_of(rooms["table"])[1])
    assert (table.seat, table.table.round.phase, table.table.help.level(1)) == (1, "ride", "coach")


@pytest.mark.slow
def test_what_a_panel_works_out_in_quiet_moments_arrives_unasked(app):
    player = Device(app.base).open(app.url("en/play"))
    player.act("start", fields={"seed": "1", "help0": "hidden"})
    while player.phase != "over":
        player.press(player.main_button)
    assert "Your decisions are being rated" not in player.shows("Rating of this game").text
