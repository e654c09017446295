"""One visit to a lesson's page on a device that pupils share: whose work is open, and where it is kept."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.lesson.commands import LessonCommand
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.lesson.versions import Arrival, arrive
from wizardprob.state.lesson.work import Work
from wizardprob.state.store import DAYS_KEPT, Entry, Store
from wizardprob.support.language import InputError, _
from wizardprob.support.records import read

SAME_PUPIL_MINUTES = 15  # after a longer pause, even the same tab may be in other hands
_ONLY_DRAFTS = {"only_drafts": True}  # the data of an entry that web/early-text.js has made

Solutions = Literal["shut", "earned", "open"]  # when a pupil sees one: never, after trying, or at once


class Visit:
    """Each pupil's work is one entry of the store. While `is_asking` whose it is, no command is taken."""

    solutions: Solutions = "earned"
    is_shared = True  # whether pupils take turns at the device, and hand in by themselves
    is_asking: bool
    _time: float  # of the last change

    def __init__(self, lesson: LessonFolder, store: Store, *, keeps: bool = True, kind: str = "") -> None:
        self.lesson, self.store, self.keeps = lesson, store, keeps
        self.kind = kind or f"lesson/{lesson.id}"
        self.is_opened = False
        self.work = Work(lesson)
        self.places: dict[str, str] = {}  # where the pupil is in some panels. Only the tab keeps that
        self._take_up(self.work, None)

    @property
    def entry(self) -> Entry | None:
        """The entry of the work that is open, once there is one."""
        return self.store.get(self.kind, self._slot.id)

    def apply(self, command: LessonCommand) -> None:
        """Carry out a command, and save the work."""
        if self.is_asking:
            raise InputError(_("Say first whose work this is."))
        command.apply(self.work, self.store.now)
        self._save()

    def bookmark(self) -> dict[str, object] | None:
        """What this tab needs to find its place again, as JSON data."""
        time = 0 if self.is_asking else self._time
        return {"pupil": self.work.pupil, "entry": self._slot.id, "time": time, "places": dict(self.places)}

    def open(self, bookmark: Mapping[str, Any] | None) -> None:
        """Begin, once the store has the browser's entries. Only this tab's recent work comes back unasked."""
        self.is_opened = True
        if self.work:  # A notebook's code has begun it.
            self.work.pupil = _new_pupil()
            return
        with suppress(LookupError, TypeError, ValueError):
            if bookmark and abs(self.store.now - bookmark["time"]) < 60 * SAME_PUPIL_MINUTES:
                entry = self.store.get(self.kind, bookmark["entry"])
                work = self.work_in(entry) if entry else Work(self.lesson, str(bookmark["pupil"]))
                self._take_up(work, entry)
                self.places = read(dict[str, str], bookmark.get("places", {}))
                return
        self.next_pupil()
        self.pause()

    def pause(self) -> None:
        """The device may have changed hands: ask whose work it is, if it holds any."""
        self.is_asking = bool(self.entries())

    def next_pupil(self) -> None:
        """Put the work aside, and begin with nothing."""
        self._take_up(Work(self.lesson, _new_pupil()), None)

    def carry_on(self, entry: Entry) -> None:
        """Open a pupil's work."""
        self._take_up(self.work_in(entry), entry)

    def catch_up(self) -> None:
        """Go on with the work as another tab has left it."""
        was_asking, time = self.is_asking, self._time
        if self.entry:
            self.carry_on(self.entry)
            self.is_asking, self._time = was_asking, time
        else:
            self.next_pupil()
            self.pause()

    def load(self, work: Work) -> Arrival:
        """Open work from a file. What the device holds of it is replaced only if the file has all of that."""
        held = {}
        for entry in self.entries():
            with suppress(InputError):
                held[entry.id] = self.work_in(entry)
        arrival, id, work = arrive(work, held)
        work.pupil = work.pupil or _new_pupil()
        self._take_up(work, self.store.get(self.kind, id))
        self._save()
        return arrival

    def delete(self, entry: Entry) -> None:
        """Delete one pupil's work; the store can undo that."""
        self.store.delete(entry)
        if self.is_current(entry):
            was_asking = self.is_asking
            self.next_pupil()
            self.is_asking = was_asking

    def entries(self) -> list[Entry]:
        """Everybody's work on this lesson, newest first."""
        return list(filter(self.belongs_here, self.store.entries(self.kind))) if self.keeps else []

    def belongs_here(self, entry: Entry) -> bool:
        """Whether an entry of the visit's kind holds work on this lesson."""
        return True

    def is_current(self, entry: Entry) -> bool:
        """Whether an entry holds the work that is open."""
        return entry.id == self._slot.id

    def work_in(self, entry: Entry) -> Work:
        """The work that an entry holds. Raises `InputError` if it is damaged."""
        work = Work(self.lesson) if entry.data == _ONLY_DRAFTS else self._read(entry.data)
        work.pupil = work.pupil or entry.id
        return work

    def _read(self, data: Any) -> Work:
        return read_work(self.lesson, data)

    def _written(self) -> object:
        return write_work(self.work)

    def _take_up(self, work: Work, entry: Entry | None) -> None:
        if work.pupil != self.work.pupil:
            self.places = {}
        self.work, self.is_asking = work, False
        self._slot = self.store.slot(self.kind, entry)
        self._time = self.store.now

    def _save(self) -> None:
        self._time = self.store.now
        if self.work and self.keeps:
            self._slot.save(self.work.nickname.strip(), self._written(), days=DAYS_KEPT)
        elif self.entry:
            self.store.remove(self.entry)


def _new_pupil() -> str:
    return secrets.token_hex(6)
