"""Records that have a key, kept in a browser's store."""

from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError
from wizardprob.support.records import read, write


class Keyed(Protocol):
    """A record that says which thing it is about."""

    @property
    def key(self) -> str: ...


Record = TypeVar("Record", bound=Keyed)


class Shelf(Generic[Record]):
    """The records of one kind, an entry for each. Where two tabs have written one, the later counts."""

    def __init__(self, store: Store, kind: str, record: type[Record]) -> None:
        self._store, self._kind = store, kind
        self._record: type[Record] = record

    def all(self) -> dict[str, Record]:
        """Every record that can be read, by its key."""
        records: dict[str, Record] = {}
        for entry in reversed(self._store.entries(self._kind)):
            with suppress(InputError):
                records[entry.name] = read(self._record, entry.data)
        return records

    def save(self, record: Record) -> None:
        """Keep a record in place of the one with its key. Its entry is new, so two tabs never clash."""
        earlier, data = self._entries(record.key), write(record)
        if [entry.data for entry in earlier] == [data]:
            return
        self._store.slot(self._kind).save(record.key, data)
        for entry in earlier:
            self._store.remove(entry)

    def remove(self, key: str) -> None:
        """Drop a record for good."""
        for entry in self._entries(key):
            self._store.remove(entry)

    def _entries(self, key: str) -> list[Entry]:
        return [entry for entry in self._store.entries(self._kind) if entry.name == key]
