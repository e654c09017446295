"""A pupil's work on a lesson, kept by the room in place of the browser."""

from collections.abc import Iterator
from typing import Any, NoReturn

from wizardprob.classroom.lessons.folder import VERSIONS, LessonFolder
from wizardprob.state.lesson.answers_file import Answers
from wizardprob.state.lesson.commands import LessonCommand, LookUp
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.lesson.work import Work
from wizardprob.state.room.members import Member, OwnDocument, members_of
from wizardprob.state.room.room import Room
from wizardprob.state.room.settings import activity_of
from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError, _, current_language


def _name(lesson: LessonFolder) -> str:
    return f"lesson/{lesson.id}"


def work_documents(room: Room, lesson: LessonFolder) -> Iterator[tuple[Member, Any]]:
    """Each member with the document of their work on a lesson, or with None."""
    documents = room.documents
    return ((member, documents.get(f"{member.id}/{_name(lesson)}")) for member in members_of(room))


def _version_for(member: Member, lesson: LessonFolder) -> LessonFolder:
    """A member's id is random, so about half the class gets each version of a test, and keeps it."""
    return lesson.in_version(VERSIONS[int(member.id, 16) % len(VERSIONS)]) if lesson.is_test else lesson


def answers_in(document: Any, lesson: LessonFolder, member: Member) -> Answers:
    """The work in such a document."""
    lesson = _version_for(member, lesson)
    if document is None:
        return Answers(Work(lesson, member.id), member.name, current_language())
    return Answers(read_work(lesson, document["work"]), member.name, document["lang"])


class RoomVisit(Visit):
    """The work is the member's for good: the device neither holds any, nor asks whose it is."""

    is_shared = False

    def __init__(self, room: Room, member: Member, lesson: LessonFolder) -> None:
        super().__init__(_version_for(member, lesson), Store(), keeps=False)
        self.kind, self.is_opened = f"room/{room.code}/{lesson.id}", True
        self.document = OwnDocument(room, member, _name(lesson))
        self.read()

    def read(self) -> None:
        """Take the work as the room has it."""
        self.work = answers_in(self.document.read(), self.lesson, self.document.member).work

    def apply(self, command: LessonCommand) -> None:
        if isinstance(command, LookUp) and self.solutions == "shut":
            raise InputError(_("Your teacher has not opened the solutions yet."))
        if self.lesson.is_test and activity_of(self.document.room) != self.lesson.name:
            raise InputError(_("Your teacher has ended the test."))
        super().apply(command)

    def bookmark(self) -> None:
        return None

    def next_pupil(self) -> None:
        """Another pupil comes in by the room's door."""

    def load(self, work: Work) -> NoReturn:
        raise InputError(_("In a room, no other work can be opened."))

    def carry_on(self, entry: Entry) -> None:
        self.load(self.work)

    def _save(self) -> None:
        self.document.write({"work": write_work(self.work), "lang": current_language()})
