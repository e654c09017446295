"""What a teacher decides in marking: the rules for a class, and her own marks for each pupil."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, NamedTuple

from wizardprob.classroom.assignments.grades import Scale
from wizardprob.classroom.lessons.tasks import exercise_of
from wizardprob.state.lesson.points import CountedAttempt
from wizardprob.state.lesson.work import Text
from wizardprob.support.records import Within

_MOST_POINTS = 1000
_ANSWERS_REMEMBERED = 3  # for each exercise


@dataclass(frozen=True)
class Marking:
    """How a class's work on one lesson is graded. What is None is as the lesson or assignment has it."""

    scale: Scale | None = None
    attempt: CountedAttempt = "best"
    counted: tuple[str, ...] | None = None  # the exercises


class GivenMark(NamedTuple):
    """The teacher's points for one answer. They hold for no other."""

    task: str
    answer: Text
    points: Annotated[Fraction, Within(0, _MOST_POINTS)]


@dataclass(frozen=True)
class PupilMarks:
    """All that she has given one pupil for one lesson."""

    given: tuple[GivenMark, ...] = ()  # the oldest first
    remark: Text = ""

    def of(self, exercise: str) -> list[GivenMark]:
        """The marks for any answers to an exercise."""
        return [mark for mark in self.given if exercise_of(mark.task) == exercise]

    def without(self, exercise: str) -> "PupilMarks":
        """With an exercise left to the program again."""
        return replace(self, given=tuple(mark for mark in self.given if exercise_of(mark.task) != exercise))

    def with_mark(self, mark: GivenMark) -> "PupilMarks":
        """With a mark in the place of any other for that answer."""
        exercise = exercise_of(mark.task)
        same = [*(old for old in self.of(exercise) if old[:2] != mark[:2]), mark]
        return replace(self, given=(*self.without(exercise).given, *same[-_ANSWERS_REMEMBERED:]))


def combined(several: Sequence[PupilMarks]) -> PupilMarks:
    """The marks that were given to several versions of one pupil's work."""
    remarks = dict.fromkeys(marks.remark for marks in several if marks.remark)
    return PupilMarks(tuple(mark for marks in several for mark in marks.given), "\n".join(remarks))
