"""A visit to the page for assignments, on which a link or a file decides what there is to do."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.lessons.assigned import AssignedLesson, assigned_lesson, stored_lesson
from wizardprob.state.lesson.saving import DAMAGED, read_work, write_work
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.lesson.work import Work
from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError, _
from wizardprob.support.records import read, write

KIND = "assigned-work"


@dataclass
class AssignedWork:
    """An entry's data. It holds the assignment too, so that the work opens without its link."""

    lesson: str
    assignment: Any
    work: Any


def check_is_for_pupils(lesson: AssignedLesson) -> None:
    """Refuse a test wherever the pupil's own device would mark it, since that has the keys."""
    if lesson.is_test:
        raise InputError(_("This is a test. It is written on paper or in a room, and does not open here."))


class AssignedVisit(Visit):
    """The work on all assignments is of one kind, since a page asks for its entries before it knows which."""

    def __init__(self, store: Store) -> None:
        super().__init__(assigned_lesson(Assignment()), store, kind=KIND)

    def turn_to(self, lesson: AssignedLesson) -> None:
        """Show another assignment, and ask whose work it is if the device holds any."""
        check_is_for_pupils(lesson)
        self.lesson = lesson
        if self.is_opened:
            self.next_pupil()
            self.pause()
        else:
            self._take_up(Work(lesson), None)

    def lessons(self) -> dict[str, AssignedLesson]:
        """The assignments on which the device holds work, the newest first, by their ids."""
        found: dict[str, AssignedLesson] = {}
        for entry in self.store.entries(KIND):
            with suppress(InputError):
                kept = read(AssignedWork, entry.data)
                if kept.lesson not in found:
                    found[kept.lesson] = stored_lesson(kept.assignment)
        return found

    def belongs_here(self, entry: Entry) -> bool:
        return isinstance(entry.data, dict) and entry.data.get("lesson") == self.lesson.id

    def _read(self, data: Any) -> Work:
        kept = read(AssignedWork, data, DAMAGED)
        if kept.lesson != self.lesson.id:
            raise InputError(_("These answers belong to another assignment."))
        return read_work(self.lesson, kept.work)

    def _written(self) -> object:
        return write(AssignedWork(self.lesson.id, self.lesson.definition, write_work(self.work)))
