"""The teacher's marks in a room. A pupil's are deleted with the pupil, and reach no pupil's page."""

from collections.abc import Callable

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.marks import Marking, PupilMarks
from wizardprob.state.room.members import members_of
from wizardprob.state.room.room import Room
from wizardprob.support.records import read, write


def marking_of(room: Room, lesson: LessonFolder) -> Marking:
    """How the work on a lesson is graded."""
    return read(Marking, room.documents.get(f"marking/{lesson.id}", {}))


def keep_marking(room: Room, lesson: LessonFolder, marking: Marking) -> None:
    """Change that."""
    room.write({f"marking/{lesson.id}": write(marking)})


def marks_of(room: Room, lesson: LessonFolder, member: str) -> PupilMarks:
    """What a member was given."""
    return read(PupilMarks, room.documents.get(f"{member}/marks/{lesson.id}", {}))


def change_marks(
    room: Room, lesson: LessonFolder, member: str, change: Callable[[PupilMarks], PupilMarks]
) -> None:
    """Change that, unless the member has left meanwhile."""
    with room.lock:
        if any(each.id == member for each in members_of(room)):
            room.write({f"{member}/marks/{lesson.id}": write(change(marks_of(room, lesson, member)))})
