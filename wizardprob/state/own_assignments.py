"""The assignments that a teacher keeps on this device, as the lessons that they are for pupils."""

from contextlib import suppress

from wizardprob.classroom.assignments.saving import KIND
from wizardprob.classroom.lessons.assigned import AssignedLesson, stored_lesson
from wizardprob.state.store import Store
from wizardprob.support.language import InputError


def own_assignments(store: Store) -> dict[str, AssignedLesson]:
    """Those that have exercises, by their ids. Of two that ask the same, it is the one changed last."""
    found: dict[str, AssignedLesson] = {}
    for entry in store.entries(KIND):
        with suppress(InputError):
            lesson = stored_lesson(entry.data)
            if lesson.assignment.items:
                found.setdefault(lesson.id, lesson)
    return found
