"""A room is a set of named JSON documents. They are the truth; every open page only follows them."""

import json
import threading
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol

from wizardprob.state.room.age import Kind
from wizardprob.support.language import InputError, _

LARGEST_DOCUMENT = 200_000
_UNKNOWN = object()


class Storage(Protocol):
    """Where a host keeps its rooms. A method returns once its change is safe, or raises `InputError`."""

    def write(self, room: "Room", texts: Mapping[str, str | None]) -> None:
        """Replace some documents, all or none. None removes one."""

    def delete(self, code: str) -> object:
        """Remove a room with all that it holds."""

    def kept_until(self, room: "Room") -> float:
        """The time before which a room does not expire."""

    @property
    def has_traces(self) -> bool:
        """Whether something that was deleted may still be on the disk. It leaves as soon as it can."""


class ListedRoom(NamedTuple):
    """A room in a list of rooms."""

    code: str
    kind: Kind
    secret: str
    members: int
    kept_until: float


class Room:
    """`code` lets people join, and `secret` makes them its host.

    A document is never changed, only replaced, so any thread may read. Whoever changes one that others may
    change too holds `lock` from reading it to writing it.
    """

    def __init__(
        self,
        code: str,
        kind: Kind,
        secret: str,
        lang: str,
        documents: Mapping[str, Any],
        storage: Storage,
        damaged: Collection[str] = (),
    ) -> None:
        self.code, self.kind, self.secret, self.lang = code, kind, secret, lang
        self.documents = dict(documents)
        self.damaged = frozenset(damaged)  # the names of the documents that were found damaged
        self.version = 0  # counts the changes
        self.is_closed = False
        self.lock = threading.RLock()
        self.storage = storage

    def write(self, changes: Mapping[str, object]) -> None:
        """Replace some documents. None removes one."""
        texts = {name: None if data is None else json.dumps(data) for name, data in changes.items()}
        if any(len(text or "") > LARGEST_DOCUMENT for text in texts.values()):
            raise InputError(_("That is more than a room keeps for one person. Shorten your answers."))
        copies = {name: text and json.loads(text) for name, text in texts.items()}
        with self.lock:
            is_same = all(self.documents.get(name) == data for name, data in copies.items())
            if is_same and self.damaged.isdisjoint(changes):
                return
            self.storage.write(self, texts)
            self.documents = {
                name: data for name, data in (self.documents | copies).items() if data is not None
            }
            self.damaged = self.damaged.difference(name for name, text in texts.items() if text is None)
            self.version += 1

    def delete(self) -> None:
        """End the room for everybody, and forget all of it."""
        self.storage.delete(self.code)


class Followed:
    """One document, as a page has last read or written it."""

    def __init__(self, room: Room, name: str) -> None:
        self.room, self.name = room, name
        self._seen: object = _UNKNOWN

    @property
    def has_changed(self) -> bool:
        """Whether the room holds something else by now."""
        return self.room.documents.get(self.name) is not self._seen

    def read(self) -> Any:
        """The document, or None if there is none."""
        self._seen = self.room.documents.get(self.name)
        return self._seen

    def forget(self) -> None:
        """Count the document as changed, so that the page goes back to what is kept."""
        self._seen = _UNKNOWN

    def write(self, data: object, along: Mapping[str, object] | None = None) -> None:
        """Replace the document, and others `along` with it. If that fails, it counts as changed."""
        self.forget()
        with self.room.lock:
            self.room.write({self.name: data, **(along or {})})
            self.read()
