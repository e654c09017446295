"""The SQLite file of rooms, on a disk that may be full, and beside other programs that may have it open."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wizardprob.hosts.private_files import prepare_private_file
from wizardprob.support.language import InputError, _

FORMAT = 3
SECONDS_TO_WAIT = 2  # for another program that is writing
_SECONDS_BETWEEN_TRIES, _SECONDS_BETWEEN_WIPES = 0.02, 1
# What leads from the format before to each. Rooms came with format 2.
_STEPS = {
    2: """
        CREATE TABLE rooms (
            code TEXT PRIMARY KEY, kind TEXT, secret TEXT UNIQUE, lang TEXT, changes INTEGER, expires REAL
        );
        CREATE TABLE documents (
            room TEXT REFERENCES rooms ON DELETE CASCADE, name TEXT, json TEXT, PRIMARY KEY (room, name)
        )""",
    3: """
        ALTER TABLE rooms RENAME COLUMN changes TO revision;
        ALTER TABLE rooms RENAME COLUMN expires TO age;
        ALTER TABLE rooms ADD COLUMN checksum INTEGER;
        ALTER TABLE rooms ADD COLUMN document_count INTEGER;
        ALTER TABLE documents ADD COLUMN checksum INTEGER;
        CREATE TABLE damaged (room TEXT REFERENCES rooms ON DELETE CASCADE, name TEXT, json TEXT);
        CREATE TABLE deleted (digest TEXT PRIMARY KEY, has_expired INTEGER)""",
}
_FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError)  # The last is SQLite quoting a damaged name.


class DamageError(InputError):
    """A part of the file cannot be read."""

    def __init__(self) -> None:
        super().__init__(_("The file of rooms is damaged at this place, so nothing was changed."))


class RoomFile:
    """Any thread may call it. Nothing waits for another program while it holds `lock`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._next_wipe: threading.Timer | None = None

    @property
    def exists(self) -> bool:
        """The file is made with the first room."""
        return bool(self._connection) or self.path.exists()

    @property
    def has_traces(self) -> bool:
        """Whether something that was deleted may still be on the disk."""
        return self._next_wipe is not None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The connection. A fault becomes an `InputError`, and takes back what is not committed."""
        with self.lock:
            try:
                self._connection = self._connection or self._connect()
                with self._connection:
                    yield self._connection
            except _FAULTS as error:
                raise _explained(error) from None

    @contextmanager
    def writing(self, seconds_to_wait: float = SECONDS_TO_WAIT) -> Iterator[sqlite3.Connection]:
        """A transaction. It is committed at its end, or earlier by its user."""
        deadline = time.monotonic() + seconds_to_wait
        while True:
            with self.reading() as sql:
                if _begin(sql, is_last_try=time.monotonic() >= deadline):
                    try:
                        yield sql
                        sql.commit()
                    except sqlite3.OperationalError:  # On a full disk, an empty log is room for the next try.
                        sql.rollback()
                        _empty_log(sql)
                        raise
                    return
            time.sleep(_SECONDS_BETWEEN_TRIES)

    def wipe(self) -> None:
        """Take what was deleted off the disk: now, or as soon as other readers and the free space allow."""
        with self.reading() as sql:
            if self._next_wipe:
                self._next_wipe.cancel()
            self._next_wipe = None
            if not _empty_log(sql):
                self._next_wipe = threading.Timer(_SECONDS_BETWEEN_WIPES, self.wipe)
                self._next_wipe.daemon = True
                self._next_wipe.start()

    def _connect(self) -> sqlite3.Connection:
        prepare_private_file(self.path)
        sql = sqlite3.connect(self.path, check_same_thread=False, timeout=SECONDS_TO_WAIT)
        sql.text_factory = lambda text: text.decode(errors="replace")
        found = _format_of(sql)
        if found > FORMAT:
            raise InputError(
                _("The rooms in {name} come from a newer version of wizardprob.", name=self.path)
            )
        if not found and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise InputError(_("{name} is another program's database.", name=self.path))
        for setting in (
            "journal_mode = WAL",
            "synchronous = NORMAL",
            "secure_delete = ON",
            "foreign_keys = ON",
        ):
            sql.execute(f"PRAGMA {setting}")
        if found < FORMAT:
            _upgrade(sql)
        sql.execute("PRAGMA busy_timeout = 10")  # Milliseconds: enough for another program to open or close.
        return sql


def _format_of(sql: sqlite3.Connection) -> int:
    return int(sql.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(sql: sqlite3.Connection) -> None:
    with sql:
        sql.execute("BEGIN IMMEDIATE")
        for step in [script for number, script in _STEPS.items() if number > _format_of(sql)]:
            for statement in step.split(";"):
                sql.execute(statement)
        sql.execute(f"PRAGMA user_version = {FORMAT}")


def _code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _begin(sql: sqlite3.Connection, *, is_last_try: bool) -> bool:
    try:
        sql.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if is_last_try or _code_of(error) != sqlite3.SQLITE_BUSY:
            raise
    return sql.in_transaction


def _empty_log(sql: sqlite3.Connection) -> bool:
    """Move the log of recent changes into the file. Until then, both still hold what was deleted."""
    try:
        is_held_up, _pages, _moved = sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except _FAULTS:
        return False
    return not is_held_up


def _explained(error: Exception) -> InputError:
    match _code_of(error):
        case sqlite3.SQLITE_FULL:
            return InputError(_("The server's disk is full, so nothing was changed."))
        case sqlite3.SQLITE_BUSY:
            return InputError(_("Another program has locked the file of rooms, so nothing was changed."))
        case sqlite3.SQLITE_CORRUPT:
            return DamageError()
    cause = getattr(error, "strerror", None) or str(error)
    return InputError(_("The file of rooms cannot be used ({cause}), so nothing was changed.", cause=cause))
