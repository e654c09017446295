"""Rooms on a full disk, beside another program, and in a damaged file."""

import sqlite3
from contextlib import closing, contextmanager, suppress

import psutil
import pytest

from tests.browser.harness import Server, wait_until
from tests.depth import at_depth
from tests.hosts.server.client import Device
from tests.hosts.server.rooms import Class, check
from wizardprob import InputError
from wizardprob.hosts.server.database import Database
from wizardprob.state.room import members


def on_disk(folder, text):
    return any(text.encode() in path.read_bytes() for path in folder.glob("rooms*"))


def stored(server, code):
    return Database(server.data / "rooms.sqlite").find(code)


@contextmanager
def another_program(file, begin="BEGIN"):
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute(begin)
        other.execute("SELECT * FROM documents").fetchall()
        yield other


def damaged_copy(database, folder, old, new):
    """The path of a copy of the file in which some bytes are others."""
    database.file.wipe()
    content = database.file.path.read_bytes()
    assert old in content and len(old) == len(new)
    folder.mkdir(parents=True)
    (folder / "rooms.sqlite").write_bytes(content.replace(old, new))
    return folder / "rooms.sqlite"


def test_a_change_that_cannot_be_saved_is_refused_and_the_room_stays_as_it_was(tmp_path):
    database = Database(tmp_path / "rooms")
    room = database.create("class", "secret", "en")
    with database.file.reading() as sql:
        sql.execute("PRAGMA max_page_count = 1")
    with pytest.raises(InputError, match="disk is full"):
        room.write({"a": 1, "b": "x" * 100_000})
    room.write({"c": 2})
    assert room.documents == Database(tmp_path / "rooms").find(room.code).documents == {"c": 2}


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="The size of files cannot be limited here")
def test_however_little_space_is_left_what_is_said_of_a_removal_is_what_happened(tmp_path):
    with Server("app", tmp_path) as server:
        room, process, outcomes = Class(server, "lesson2"), psutil.Process(server.process.pid), set()
        other = Class(server, "lesson2").pupil("Ben")
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        for number in range(12):  # The file is larger than any of the limits below.
            other.device.join(other.path.split("/")[2], f"Filler {number}").act(
                "_typed", place=other.place_of("hint"), fields={f"answer{n}": "x" * 900 for n in range(9)}
            )
        for limit in (0, 10_000, 60_000):
            name = f"Quetzal {limit}"
            check(room.pupil(name), 0, "5/77")
            member, place = (
                members.members_of(stored(server, room.code))[-1],
                room.teacher.sync().place_of("remove"),
            )
            Database(server.data / "rooms.sqlite").check()
            process.rlimit(psutil.RLIMIT_FSIZE, (limit, unlimited[1]))
            room.teacher.act("remove", member.id, place)
            is_refused, has_copy = (
                "nothing was changed" in room.teacher.text,
                "A copy is still" in room.teacher.text,
            )
            assert is_refused == (name in room.teacher.text) and (is_refused or has_copy) == on_disk(
                server.data, name
            )
            process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
            assert is_refused == (f"{member.id}/lesson/2" in stored(server, room.code).documents)
            wait_until(
                lambda name=name, kept=is_refused: on_disk(server.data, name) == kept, "the copy to be erased"
            )
            outcomes.add((is_refused, has_copy))
        assert outcomes == {(True, False), (False, True)}


@pytest.mark.slow
def test_a_reader_holds_up_no_deletion_and_the_text_leaves_the_disk_when_it_is_done(app):
    room, file = Class(app, "lesson2"), app.data / "rooms.sqlite"
    ada, _other = room.pupil("Ada"), room.pupil("Xochiquetzal")
    member = members.members_of(stored(app, room.code))[1]
    with another_program(file) as reader:
        room.teacher.sync().act("remove", member.id)
        assert "A copy is still on the disk" in room.teacher.text and "Xochiquetzal" not in room.teacher.text
        check(ada, 0, "5/77")
        assert "Not yet" in ada.text
        reader.execute("COMMIT")
        wait_until(lambda: not on_disk(app.data, "Xochiquetzal"), "the copy to be erased")


def test_a_writer_is_named_and_nothing_waits_for_it_inside_sqlite(tmp_path):
    database = Database(tmp_path / "rooms")
    room = database.create("class", "secret", "en")
    with another_program(tmp_path / "rooms", "BEGIN IMMEDIATE"):
        database.sweep()
        with pytest.raises(InputError, match="Another program has locked"):
            room.write({"a": 1})
        assert database.find(room.code).documents == {}
    with database.file.reading() as sql:
        assert sql.execute("PRAGMA busy_timeout").fetchone()[0] <= 10
    room.write({"a": 1})


def test_a_damaged_answer_costs_one_pupil_one_lesson_and_is_kept(app, cli, tmp_path):
    room, other = Class(app, "lesson2"), Class(app)
    ada, ben = room.pupil("Ada"), room.pupil("Ben")
    check(ada, 0, "123/4567")
    check(ben, 0, "5/77")
    file = damaged_copy(
        Database(app.data / "rooms.sqlite"), tmp_path / "data/wizardprob", b"123/4567", b"123/4\xff67"
    )
    listed = cli("rooms", "--rooms", file)
    assert listed.status == 0 and room.code in listed.out and other.code in listed.out
    with Server("app", tmp_path) as server:
        for tab in (room.teacher, ada, ben):
            tab.device.base = server.base
        teacher, ada, ben = (tab.device.open(tab.path) for tab in (room.teacher, ada, ben))
        assert "It concerns the work of: Ada" in teacher.text and "5/77" in ben.html
        check(ada, 0, "6/77")
        assert "6/77" in ada.device.open(ada.path).html and stored(server, room.code).damaged
        teacher.act("remove", members.members_of(stored(server, room.code))[1].id)
        assert b"123/4\xff67" in file.read_bytes()
        teacher.act("remove", members.members_of(stored(server, room.code))[0].id)
        assert b"123/4\xff67" not in file.read_bytes()


def test_a_damaged_list_of_members_keeps_those_who_can_be_read(tmp_path):
    database = Database(tmp_path / "rooms")
    room = database.create("class", "secret", "en")
    for number, name in enumerate(['Zoë "Z"', "Ben", "Cem"]):
        members.join(room, f"abc{number}", name)
    found = Database(damaged_copy(database, tmp_path / "copy", b'"Ben",', b'"Ben\x00,')).find(room.code)
    assert [member.name for member in members.members_of(found)] == ['Zoë "Z"', "Cem"]
    assert found.damaged == {members.MEMBERS}


def test_a_room_that_cannot_be_read_is_named_and_the_others_are_served(cli, tmp_path):
    database = Database(tmp_path / "rooms")
    sound, broken = database.create("class", "one", "en"), database.create("table", "two", "en")
    file = damaged_copy(database, tmp_path / "data/wizardprob", b"tabletwo", b"tab\xfeetwo")
    listed = cli("rooms", "--rooms", file)
    assert listed.status == 0 and sound.code in listed.out and broken.code in listed.err
    with Server("app", tmp_path) as server:
        refused = Device(server.base).get(f"room/{broken.code}")
        assert refused.status == 503 and "damaged" in refused.html
        assert "Ada" in Device(server.base).join(sound.code, "Ada").text
    assert cli("rooms", "--rooms", file, "--delete", broken.code).status == 0


def test_a_damaged_index_hides_nothing(tmp_path):
    database = Database(tmp_path / "rooms")
    room = database.create("class", "secret", "en")
    room.write({"first": 1, "second": 2})
    database.file.wipe()
    before, entry, after = (tmp_path / "rooms").read_bytes().rpartition(f"{room.code}second".encode())
    (tmp_path / "copy").write_bytes(before + b"~" + entry[1:] + after)
    assert Database(tmp_path / "copy").find(room.code).documents == room.documents


def test_no_damaged_byte_crashes_changes_a_document_or_expires_a_room(tmp_path):
    database = Database(tmp_path / "rooms", clock=lambda: 1e9)
    rooms = {room.code: room for room in (database.create("class", secret, "en") for secret in "ab")}
    for room in rooms.values():
        room.write({"a/work": {"attempts": ["5/77"]}})
    database.file.wipe()
    content = (tmp_path / "rooms").read_bytes()
    is_damaged = set()
    for place in [place for place, byte in enumerate(content) if byte][:: at_depth(41, 11)]:
        file = tmp_path / f"damaged{place}"
        file.write_bytes(content[:place] + bytes([content[place] ^ 1 << place % 8]) + content[place + 1 :])
        damaged = Database(file, clock=lambda: 1e9)
        damaged.sweep()
        for code, room in rooms.items():
            with suppress(InputError):
                if found := damaged.find(code):
                    assert found.documents == ({} if found.damaged else room.documents)
                    is_damaged.add(bool(found.damaged))
        assert file.read_bytes().count(b"5/77") >= 1 and file.read_bytes().count(b"attempts") >= 1
        with suppress(InputError):
            assert not any(map(damaged.fate_of, rooms))
    assert is_damaged == {False, True}
