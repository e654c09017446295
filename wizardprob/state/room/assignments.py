"""The assignments that a teacher has brought into a room."""

from contextlib import suppress

from wizardprob.classroom.assignments.saving import FORMAT
from wizardprob.classroom.lessons.assigned import AssignedLesson, stored_lesson
from wizardprob.classroom.lessons.folder import VERSIONS
from wizardprob.state.room.room import Room
from wizardprob.support.language import InputError, _

MOST_ASSIGNMENTS = 40
_PREFIX = "assignment-"  # of such a lesson's id, which is its document's name too


def assignments_of(room: Room) -> dict[str, AssignedLesson]:
    """By their names. One that this release cannot read is left out, and stays in the room."""
    found = {}
    for name, data in room.documents.items():
        if name.startswith(_PREFIX):
            with suppress(InputError):
                found[name] = stored_lesson(data)
    return found


def bring_in(room: Room, lesson: AssignedLesson) -> None:
    """Keep an assignment in the room, in the place of one that asks the same."""
    if not all(lesson.in_version(version).on_page for version in VERSIONS):
        raise InputError(_("This assignment has no exercise yet."))
    with room.lock:
        if len(assignments_of(room).keys() | {lesson.name}) > MOST_ASSIGNMENTS:
            raise InputError(_("A room takes {n} assignments. Open another room.", n=MOST_ASSIGNMENTS))
        room.write({lesson.name: FORMAT.write(lesson.assignment)})
