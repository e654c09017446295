"""The throws of a room's pupils, which are pooled on the projector."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from wizardprob.classroom.classdata import ClassData
from wizardprob.classroom.data.grid import BLANK, MAX_DIGITS, call
from wizardprob.classroom.data.sources import Source, source_of, total_of
from wizardprob.dice import Dice
from wizardprob.faces import FACES, Face
from wizardprob.rules import PLAIN
from wizardprob.state.room.members import members_of
from wizardprob.state.room.room import Room
from wizardprob.support.language import InputError, _
from wizardprob.support.records import read

THROWN = "throws"
MOST_THROWS = 200  # for each pupil, one by one


@dataclass(frozen=True)
class Throws:
    """One pupil's throws: those entered one by one, the dice of the next, and totals counted on paper."""

    throws: tuple[tuple[Face, ...], ...] = ()
    entering: tuple[Face, ...] = ()
    totals: tuple[str, ...] = BLANK
    on_screen: tuple[int, ...] = ()  # the places of the throws that no real dice made

    def with_dice(self, faces: Sequence[Face]) -> "Throws":
        """With these dice of the next throw. The last one completes it."""
        if len(self.throws) >= MOST_THROWS:
            raise InputError(_("{n} throws are enough.", n=MOST_THROWS))
        if len(faces) < PLAIN.dice:
            return replace(self, entering=tuple(faces))
        return replace(self, throws=(*self.throws, tuple(faces)), entering=())

    def with_random_throw(self) -> "Throws":
        """With one more throw, for a pupil who has no dice."""
        thrown = self.with_dice([secrets.choice(FACES) for _die in range(PLAIN.dice)])
        return replace(thrown, entering=self.entering, on_screen=(*self.on_screen, len(self.throws)))

    def without_last(self) -> "Throws":
        """With the last throw taken back."""
        earlier = self.throws[:-1]
        return replace(self, throws=earlier, on_screen=tuple(n for n in self.on_screen if n < len(earlier)))

    def with_totals(self, cells: Sequence[str]) -> "Throws":
        """With what stands in the six fields."""
        return replace(self, totals=tuple(cell[: 2 * MAX_DIGITS] for cell in cells))

    def source(self, name: str) -> Source | None:
        """All of it as a part of the class's data, unless there is nothing."""
        single = source_of(name, [Dice(list(faces)).counts for faces in self.throws])
        counts = total_of([single.counts, call(self.totals).counts or (0,) * len(FACES)])
        return replace(single, counts=counts) if any(counts) else None


@lru_cache(maxsize=600)
def _source(document: str, name: str) -> Source | None:
    return read(Throws, json.loads(document) or {}).source(name)


def pooled_throws(room: Room) -> ClassData:
    """Everybody's throws, each pupil's as one source."""
    thrown = ((room.documents.get(f"{each.id}/{THROWN}"), each.name) for each in members_of(room))
    return ClassData(tuple(filter(None, (_source(json.dumps(document), name) for document, name in thrown))))


def thrown_on_screen(room: Room) -> int:
    """How many of those throws were not made with real dice."""
    documents = (room.documents.get(f"{each.id}/{THROWN}") for each in members_of(room))
    return sum(len(document["on_screen"]) for document in documents if document)


def clear_throws(room: Room) -> None:
    """Delete everybody's throws."""
    room.write({f"{member.id}/{THROWN}": None for member in members_of(room)})
