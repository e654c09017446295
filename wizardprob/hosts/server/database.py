"""The rooms of a server. A change is committed before anybody is told of it."""

import json
import re
import secrets
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from wizardprob.faces import MAX_TYPED, plain
from wizardprob.hosts.server.limits import MOST_ROOMS
from wizardprob.hosts.server.room_file import DamageError, RoomFile
from wizardprob.state.room.age import DAYS_KEPT, Age, Kind
from wizardprob.state.room.members import MEMBERS, legible_members
from wizardprob.state.room.room import ListedRoom, Room
from wizardprob.support.files import data_folder
from wizardprob.support.language import LANGUAGES, InputError, _, current_language

# No character can be taken for another. Eight of them are too many to try out, even without any delay.
CODE_LETTERS, CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 8
_DOCUMENTS = "SELECT name, json, checksum FROM documents WHERE room = ?"
_COUNT = "SELECT count(*) FROM documents WHERE room = ?"
_ONE_DOCUMENT = _DOCUMENTS + " AND name = ?"


def usual_file() -> Path:
    """Where the rooms are unless another file is named."""
    return data_folder() / "rooms.sqlite"


def parse_code(typed: str) -> str:
    """A code as people type it, or the one in a room's link.

    >>> parse_code(" abcd-2345 "), parse_code("http://192.168.1.5:8866/room/ABCD2345/de/start.html")
    ('ABCD2345', 'ABCD2345')
    """
    text = plain(typed[:MAX_TYPED])
    in_link = re.search(r"/room/(\w+)", text)
    return re.sub(r"[\W_]", "", in_link[1] if in_link else text).upper()


class _Head(NamedTuple):
    """A room's own row, with its age as of now."""

    kind: Kind
    secret: str
    lang: str
    revision: object
    age: Age


class Database:
    """Any thread may call it. Only the rooms that are in use are in memory.

    Each change is a new revision, so a second program on the same file is noticed, and never overwritten.
    """

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.file, self._clock = RoomFile(path), clock
        self.on_closing: Callable[[Room], object] = lambda room: None
        self._open: dict[str, Room] = {}
        self._heads: dict[str, _Head] = {}  # of the open rooms

    def check(self) -> None:
        """Refuse a file that cannot serve for rooms at all."""
        if self.file.exists:
            self.file.wipe()

    def create(self, kind: Kind, secret: str, lang: str) -> Room:
        """A new room, or the one that has this secret already."""
        with self.file.writing() as sql:
            if known := sql.execute("SELECT code FROM rooms WHERE secret = ?", [secret]).fetchone():
                code = known[0]
            elif sql.execute("SELECT count(*) FROM rooms").fetchone()[0] >= MOST_ROOMS:
                raise InputError(
                    _("This server holds {n} rooms, which is its limit. Delete one first.", n=MOST_ROOMS)
                )
            else:
                code = "".join(secrets.choice(CODE_LETTERS) for _place in range(CODE_LENGTH))
                row = [code, kind, secret, lang, *_age_columns(kind, Age(self._clock()))]
                sql.execute("INSERT INTO rooms VALUES (?, ?, ?, ?, 0, ?, ?, 0)", row)
        room = self.find(code)
        assert room
        return room

    def find(self, code: str) -> Room | None:
        """The room with a code. It does without those of its documents that are damaged."""
        if not self.file.exists:
            return None
        with self.file.reading() as sql:
            head = self._head(sql, code)
            if code in self._open and not (head and head.revision == self._heads[code].revision):
                self._close(code)
                self.file.wipe()  # The other program may have ended before it could.
            if head and code not in self._open:
                documents, damaged = _all_documents(sql, code)
                self._open[code] = Room(code, head.kind, head.secret, head.lang, documents, self, damaged)
                self._heads[code] = head
            return self._open.get(code)

    def codes(self) -> list[str]:
        """The codes of all rooms."""
        if not self.file.exists:
            return []
        with self.file.reading() as sql:
            return [str(code) for (code,) in sql.execute("SELECT code FROM rooms ORDER BY code")]

    def listing(self, code: str) -> ListedRoom | None:
        """What a list of rooms says of one, which is not opened for that."""
        if not self.file.exists:
            return None
        with self.file.reading() as sql:
            if not (head := self._head(sql, code)):
                return None
            documents, _damaged = _documents(sql.execute(_ONE_DOCUMENT, [code, MEMBERS]))
        return ListedRoom(
            code, head.kind, head.secret, len(documents.get(MEMBERS, ())), head.age.end(head.kind)
        )

    def fate_of(self, code: str) -> str | None:
        """For a room that is gone: whether it was 'deleted', or has 'expired'."""
        if not self.file.exists:
            return None
        with self.file.reading() as sql:
            found = sql.execute(
                "SELECT has_expired FROM deleted WHERE digest = ?", [_digest(code)]
            ).fetchone()
        return None if not found else "expired" if found[0] else "deleted"

    def kept_until(self, room: Room) -> float:
        """The time before which an open room does not expire."""
        head, now = self._heads.get(room.code), self._clock()
        return head.age.at(now, room.kind).end(room.kind) if head else now

    @property
    def has_traces(self) -> bool:
        """Whether something that was deleted may still be on the disk."""
        return self.file.has_traces

    def write(self, room: Room, texts: Mapping[str, str | None]) -> None:
        """Replace some of a room's documents, all or none. A damaged one that is replaced is put aside."""
        code, revision, age = room.code, secrets.randbits(62), Age(self._clock())
        with self.file.writing() as sql:
            renewing = "UPDATE rooms SET revision = ?, age = ?, checksum = ? WHERE code = ? AND revision IS ?"
            values = [revision, *_age_columns(room.kind, age), code]
            if room.is_closed or not sql.execute(renewing, [*values, self._heads[code].revision]).rowcount:
                sql.rollback()
                self.find(code)  # Its pages learn of it.
                raise InputError(_("This room was changed or deleted elsewhere. Reload the page."))
            for name, text in texts.items():
                _replace(sql, room, name, text)
            sql.execute(f"UPDATE rooms SET document_count = ({_COUNT}) WHERE code = ?", [code, code])
            sql.commit()
            self._heads[code] = self._heads[code]._replace(revision=revision, age=age)
        if None in texts.values():
            self.file.wipe()

    def delete(self, code: str) -> bool:
        """Remove a room with all that it holds, if there is one. Only the fact is remembered."""
        if not self.file.exists:
            return False
        with self.file.writing() as sql:
            was_there = _delete(sql, code, has_expired=False)
        self.file.wipe()
        self._close(code)
        return was_there

    def close_unused(self, in_use: Callable[[Room], bool]) -> None:
        """Free the memory of the rooms that are not in use."""
        for room in list(self._open.values()):
            if not in_use(room):
                self._close(room.code)

    def sweep(self) -> None:
        """Let all rooms age, and delete the expired. What a fault prevents is left to the next sweep."""
        with suppress(InputError):
            for code in self.codes():
                with suppress(DamageError):
                    self._let_age(code)
        with suppress(InputError):
            self.check()

    def _let_age(self, code: str) -> None:
        with self.file.writing(seconds_to_wait=0) as sql:
            if not (head := self._head(sql, code)):
                return
            if head.age.is_over(head.kind):
                _delete(sql, code, has_expired=True)
                sql.commit()
                self._close(code)
            else:
                values = [*_age_columns(head.kind, head.age), code]
                sql.execute("UPDATE rooms SET age = ?, checksum = ? WHERE code = ?", values)
                if code in self._heads:
                    self._heads[code] = self._heads[code]._replace(age=head.age)

    def _head(self, sql: sqlite3.Connection, code: str) -> _Head | None:
        """An age that is damaged, or from format 2, begins anew."""
        query = "SELECT kind, secret, lang, revision, age, checksum FROM rooms WHERE code = ?"
        if not (row := sql.execute(query, [code]).fetchone()):
            return None
        kind, secret, lang, revision, stored, checksum = row
        if kind not in DAYS_KEPT or not isinstance(secret, str) or not secret:
            raise DamageError
        now = self._clock()
        age = Age(*json.loads(stored)) if checksum == _checksum(kind, stored) else Age(now)
        return _Head(
            kind, secret, lang if lang in LANGUAGES else current_language(), revision, age.at(now, kind)
        )

    def _close(self, code: str) -> None:
        with self.file.lock:
            self._heads.pop(code, None)
            if room := self._open.pop(code, None):
                room.is_closed = True
                self.on_closing(room)


def _checksum(name: object, text: object) -> int:
    return zlib.crc32(f"{name} {text}".encode())


def _digest(code: str) -> str:
    return sha256(code.encode()).hexdigest()[:16]


def _age_columns(kind: Kind, age: Age) -> tuple[str, int]:
    text = json.dumps(age)
    return text, _checksum(kind, text)


def _documents(rows: Iterable[tuple[object, object, object]]) -> tuple[dict[str, Any], set[str]]:
    """The sound documents, and the names of the damaged. Those from format 2 have no checksum."""
    documents, damaged = {}, set()
    for name, text, checksum in rows:
        if checksum in (None, _checksum(name, text)) and isinstance(text, str) and text.isascii():
            with suppress(ValueError):
                documents[str(name)] = json.loads(text)
                continue
        damaged.add(str(name))
        if name == MEMBERS:
            documents[MEMBERS] = legible_members(str(text))
    return documents, damaged


def _all_documents(sql: sqlite3.Connection, code: str) -> tuple[dict[str, Any], set[str]]:
    """A damaged index would hide documents without a word, so they are counted."""
    (expected,) = sql.execute("SELECT document_count FROM rooms WHERE code = ?", [code]).fetchone()
    if expected not in (None, *sql.execute(_COUNT, [code]).fetchone()):
        sql.execute("REINDEX documents")
    documents, damaged = _documents(sql.execute(_DOCUMENTS, [code]))
    put_aside = sql.execute("SELECT name FROM damaged WHERE room = ?", [code])
    return documents, damaged | {str(name) for (name,) in put_aside}


def _replace(sql: sqlite3.Connection, room: Room, name: str, text: str | None) -> None:
    place = [room.code, name]
    if text is None:
        sql.execute("DELETE FROM documents WHERE room = ? AND name = ?", place)
        sql.execute("DELETE FROM damaged WHERE room = ? AND name = ?", place)
        return
    if name in room.damaged and _documents(sql.execute(_ONE_DOCUMENT, place))[1]:
        copying = "INSERT INTO damaged SELECT room, name, json FROM documents WHERE room = ? AND name = ?"
        sql.execute(copying, place)
    sql.execute("REPLACE INTO documents VALUES (?, ?, ?, ?)", [*place, text, _checksum(name, text)])


def _delete(sql: sqlite3.Connection, code: str, *, has_expired: bool) -> bool:
    was_there = bool(sql.execute("DELETE FROM rooms WHERE code = ?", [code]).rowcount)
    if was_there:
        sql.execute("REPLACE INTO deleted VALUES (?, ?)", [_digest(code), has_expired])
    return was_there
