"""The work in the lessons that a pupil's practice goes by. Only the pupil can say which it is."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.whole_course import lesson_of
from wizardprob.state.lesson.abilities import FirstTry, last_tries
from wizardprob.state.lesson.commands import LessonCommand
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.lesson.work import Work
from wizardprob.state.store import Entry, Store
from wizardprob.support.language import InputError

OwnWork = Mapping[int, Work]  # by the lesson's number


class LessonShelf:
    """Everybody's work on the package's lessons, as a device holds it. It is only read."""

    def __init__(self, store: Store) -> None:
        self.visits = {number: Visit(find_lesson(number), store) for number in LESSONS}
        self._read: dict[tuple[int, str], tuple[str, Work]] = {}

    def works(self, lesson: int) -> Iterator[tuple[Entry, Work]]:
        """A lesson's entries that can be opened, newest first."""
        visit = self.visits[lesson]
        for entry in visit.entries():
            key = lesson, entry.id
            with suppress(InputError):
                if key not in self._read or self._read[key][0] != entry.revision:
                    self._read[key] = entry.revision, visit.work_in(entry)
                yield entry, self._read[key][1]

    def own(self, practice: Work) -> OwnWork:
        """What the pupil has named as their own, as far as it is still there. Of two copies, the newer."""
        found: dict[int, Work] = {}
        for lesson in LESSONS:
            if pupil := practice.own_work.get(str(lesson)):
                for _entry, work in self.works(lesson):
                    if work.pupil == pupil:
                        found.setdefault(lesson, work)
        return found


def lesson_tries(own: OwnWork) -> dict[str, FirstTry]:
    """How the lessons' exercises went, under the names that they have in the whole course."""
    return {
        f"{lesson}.{exercise}": tried._replace(task=f"{lesson}.{tried.task}")
        for lesson, work in own.items()
        for exercise, tried in last_tries(work).items()
    }


def left_over(practice: Work, own: OwnWork) -> dict[str, FirstTry]:
    """What went wrong in the lessons, and has not been brought back yet."""
    tries = lesson_tries(own).items()
    return {name: tried for name, tried in tries if not tried.is_clean and tried.task not in practice.brought}


def all_tries(practice: Work, own: OwnWork) -> dict[str, FirstTry]:
    """Practice has the last word, but for a mistake in a lesson that it has not brought back yet."""
    return lesson_tries(own) | last_tries(practice) | left_over(practice, own)


@dataclass(frozen=True)
class ChooseOwnWork(LessonCommand):
    """Say for some lessons whose work is one's own: that of a `Work.pupil`, or with '' nobody's.

    The lesson is practised from then on. What came from work that was named by mistake is forgotten.
    """

    pupils: Mapping[int, str]

    def _change(self, work: Work) -> None:
        for lesson, pupil in self.pupils.items():
            if lesson not in LESSONS or work.own_work.get(str(lesson), "") == pupil:
                continue
            work.brought = {old: new for old, new in work.brought.items() if lesson_of(old) != lesson}
            work.own_work.pop(str(lesson), None)
            if pupil:
                work.own_work[str(lesson)] = pupil
                work.lessons = sorted({*work.lessons, lesson})
