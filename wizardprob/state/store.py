"""What a browser keeps for its user: games, a class's data, a pupil's work.

The store is Python's copy of those entries. It does no I/O: it lists its changes, each reply carries them
to the browser, and they are repeated until the browser confirms them. web/store.js is the other half.
"""

import json
import secrets
import time
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import date, datetime, timedelta, timezone
from typing import Any, NamedTuple

from wizardprob.support.language import InputError
from wizardprob.support.records import read, write

FORMAT = 2
DAY = 24 * 60 * 60
DAYS_TO_UNDO = 1
DAYS_KEPT = 400  # a school year with its holidays


def _new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Entry:
    """One thing. Its data may be damaged or from a later release, so check it before use."""

    kind: str
    id: str
    name: str
    data: Any
    time: float  # of the last change, in seconds by the browser's clock
    format: int = FORMAT
    revision: str = ""
    until: float | None = None  # when the browser drops it, at the earliest
    deleted: float | None = None  # when the browser drops it, unless the deletion is undone
    is_copy: bool = False  # whether it began as one of two versions that two tabs saved at once

    @property
    def writer(self) -> str:
        """The slot that saved this revision."""
        return self.revision.partition(".")[0]


class News(NamedTuple):
    """The entries that other tabs have changed, each as it was known before."""

    overtaken: list[Entry]
    forked: list[Entry]  # This tab changed them too, and its version has become a copy.


def _read(found: Mapping[str, Any]) -> Entry:
    """The browser may add notes of its own to an entry."""
    known = {field.name: found[field.name] for field in fields(Entry) if field.name in found}
    return read(Entry, {"name": "", "data": None} | known)


class Store:
    """The entries that the browser has reported, with the changes made to them since."""

    def __init__(self) -> None:
        self.id = _new_id()
        self._entries: dict[tuple[str, str], Entry] = {}
        self._unconfirmed: dict[tuple[str, str, str], dict[str, Any]] = {}
        self.last_number = 0
        self._clock_offset = 0.0
        self._zone: timezone | None = None

    @property
    def now(self) -> float:
        """The time in seconds by the browser's clock, which may differ from this computer's."""
        return time.time() + self._clock_offset

    @property
    def today(self) -> date:
        """The date where the browser is."""
        return datetime.fromtimestamp(self.now, self._zone).date()

    def entries(self, kind: str) -> list[Entry]:
        """The things of a kind, newest first."""
        return [entry for entry in self._newest_first(kind) if not entry.deleted]

    def deleted(self, kind: str) -> list[Entry]:
        """The deleted things of a kind that can still be brought back."""
        return [entry for entry in self._newest_first(kind) if entry.deleted]

    def get(self, kind: str, id: str) -> Entry | None:
        """A thing, unless it is unknown or deleted."""
        entry = self._entries.get((kind, id))
        return None if entry is None or entry.deleted else entry

    def slot(self, kind: str, entry: Entry | None = None) -> "Slot":
        """The place for a new thing, or for carrying on with an entry."""
        return Slot(self, kind, entry)

    def delete(self, entry: Entry) -> None:
        """Delete a thing. For a day that can be undone."""
        self._mark(entry, self.now + DAYS_TO_UNDO * DAY)

    def undelete(self, entry: Entry) -> None:
        """Bring a deleted thing back."""
        self._mark(entry, None)

    def remove(self, entry: Entry) -> None:
        """Drop an entry for good. This is for one whose content another entry holds.

        If another tab has changed it meanwhile, the browser keeps it.
        """
        known = self._entries.pop((entry.kind, entry.id), entry)
        self._note("remove", entry.kind, entry.id, base=known.revision)

    def clear(self) -> None:
        """Forget everything, as the browser has."""
        self._entries.clear()
        self._unconfirmed.clear()

    @property
    def changes(self) -> list[dict[str, Any]]:
        """What the browser has yet to confirm, oldest first."""
        return list(self._unconfirmed.values())

    def hear(self, now: float | None, confirmed: int, zone_minutes: int | None = None) -> None:
        """Take the browser's clock and zone, and the number of the last change that it has stored."""
        if now is not None:
            self._clock_offset = now - time.time()
        if zone_minutes is not None:
            self._zone = timezone(timedelta(minutes=zone_minutes))
        self._unconfirmed = {
            key: change for key, change in self._unconfirmed.items() if change["number"] > confirmed
        }

    def load(self, kinds: Collection[str], found: Iterable[Mapping[str, Any]]) -> News:
        """Take what the browser holds of some kinds, except where a change is still on its way."""
        changed = {(kind, id) for _do, kind, id in self._unconfirmed}
        before = self._entries
        self._entries = {
            key: entry for key, entry in self._entries.items() if entry.kind not in kinds or key in changed
        }
        for item in found:
            with suppress(InputError, TypeError):
                entry = _read(item)
                if entry.kind in kinds and (entry.kind, entry.id) not in changed:
                    self._entries[entry.kind, entry.id] = entry
        return self._news_since(before)

    def _news_since(self, before: Mapping[tuple[str, str], Entry]) -> News:
        news = News([], [])
        for key, old in before.items():
            new = self._entries.get(key, old)
            if (new.revision, new.deleted) != (old.revision, old.deleted):
                copies = self._copies(old.kind, old.writer)
                has_forked = bool(copies) and copies[-1] != old.id
                (news.forked if has_forked else news.overtaken).append(old)
        return news

    def _copies(self, kind: str, writer: str) -> list[str]:
        """The ids that the browser has given to a slot's copies, oldest first: WRITER-1, WRITER-2 …"""
        ids = (id for of_kind, id in self._entries if of_kind == kind and id.startswith(f"{writer}-"))
        return sorted(ids, key=lambda id: (len(id), id))

    def _newest_first(self, kind: str) -> list[Entry]:
        found = [entry for entry in self._entries.values() if entry.kind == kind]
        return sorted(found, key=lambda entry: entry.time, reverse=True)

    def _mark(self, entry: Entry, deleted: float | None) -> None:
        key = entry.kind, entry.id
        self._entries[key] = replace(self._entries.get(key, entry), deleted=deleted)
        self._note("mark", entry.kind, entry.id, deleted=deleted)

    def _put(self, entry: Entry, writer: str, base: str) -> None:
        self._entries[entry.kind, entry.id] = entry
        self._note("put", entry.kind, entry.id, entry=write(entry), writer=writer, base=base)

    def _note(self, do: str, kind: str, id: str, **more: object) -> None:
        self.last_number += 1
        self._unconfirmed.pop((do, kind, id), None)
        change = {"number": self.last_number, "do": do, "kind": kind, "id": id, **more}
        self._unconfirmed[do, kind, id] = change


class Slot:
    """Where one tab saves one thing.

    If another tab has changed the thing meanwhile, the browser keeps both versions: this one then goes on
    as a copy, under a new id.
    """

    def __init__(self, store: Store, kind: str, entry: Entry | None) -> None:
        self._store, self.kind = store, kind
        self._writer = _new_id()
        self._saves = 0
        is_same_kind = entry is not None and entry.kind == kind
        self._first_id = entry.id if entry and is_same_kind else _new_id()
        self._base = entry.revision if entry else ""
        self._replaces = None if is_same_kind else entry
        self._saved = (entry.name, entry.data) if entry and is_same_kind and entry.format == FORMAT else None

    @property
    def id(self) -> str:
        """The id of the thing's entry."""
        return [self._first_id, *self._store._copies(self.kind, self._writer)][-1]

    def save(self, name: str, data: object, days: float | None = None) -> None:
        """Keep JSON data under a name that its owner recognises: for some days, or until it is deleted."""
        copy = json.loads(json.dumps(data))
        if (name, copy) == self._saved and self._store.get(self.kind, self.id):
            return
        self._saved = name, copy
        self._saves += 1
        now = self._store.now
        revision = f"{self._writer}.{self._saves}"
        until = None if days is None else now + days * DAY
        present = self._store.get(self.kind, self.id)
        is_copy = present is not None and present.is_copy
        entry = Entry(self.kind, self.id, name, copy, now, FORMAT, revision, until, is_copy=is_copy)
        self._store._put(entry, self._writer, self._base)
        if self._replaces:
            self._store.remove(self._replaces)
            self._replaces = None
