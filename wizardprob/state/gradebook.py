"""A class's points and grades: what the answers earn, overruled by the teacher's own marks.

What waits for her is unknown, and a pupil has no grade until nothing waits.
"""

from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

from wizardprob.classroom.assignments.grades import usual_scale
from wizardprob.classroom.export import Cell
from wizardprob.classroom.lessons.assigned import AssignedLesson
from wizardprob.classroom.marking import AnyExercise
from wizardprob.state.class_work import ClassWork, Row
from wizardprob.state.lesson.points import Earned
from wizardprob.state.marks import GivenMark, Marking
from wizardprob.support.figures import in_halves
from wizardprob.support.language import _


class Award(NamedTuple):
    """One pupil's points for one exercise."""

    exercise: AnyExercise  # as that pupil had it
    earned: Earned
    given: GivenMark | None  # for this very answer
    outdated: GivenMark | None  # for another answer, if this one has none

    @property
    def points(self) -> Fraction | None:
        """None while it waits for the teacher."""
        if self.given:
            return min(self.given.points, Fraction(self.exercise.points))
        return None if self.outdated else self.earned.points

    @property
    def possible_points(self) -> list[Fraction]:
        """All that it can be given."""
        return [Fraction(halves, 2) for halves in range(2 * self.exercise.points + 1)]

    @property
    def answer(self) -> str:
        """The answer that counts, as people read it."""
        return self.earned.answer and self.exercise.for_people(self.earned.answer)


class Total(NamedTuple):
    """One pupil's sum."""

    points: Fraction  # so far
    waiting: int  # answers
    grade: str  # none while any waits, or if there is nothing to grade

    @property
    def points_text(self) -> str:
        """Such as '7.5', or '7.5 + ?'."""
        return in_halves(self.points) + (" + ?" if self.waiting else "")

    @property
    def grade_text(self) -> str:
        """The grade, or a sign for why there is none."""
        return self.grade or ("?" if self.waiting else "–")


class Gradebook:
    """The points of a class's work, by some rules."""

    def __init__(self, work: ClassWork, marking: Marking) -> None:
        self.work, self.marking, lesson = work, marking, work.lesson
        own_scale = lesson.assignment.grading if isinstance(lesson, AssignedLesson) else usual_scale()
        self.scale = marking.scale or own_scale
        chosen = lesson.for_points if marking.counted is None else marking.counted
        self.counted = [exercise for exercise in lesson.on_page if exercise in chosen]
        self.most = sum(lesson.task(exercise).points for exercise in self.counted)

    def award(self, row: Row, exercise: str) -> Award:
        """What a pupil gets for an exercise."""
        earned, marks = row.earned[self.marking.attempt][exercise], row.marks.of(exercise)
        given = next((mark for mark in reversed(marks) if mark[:2] == earned[:2]), None)
        asked = self.work.lesson.in_version(row.paper).task(earned.task)
        return Award(asked, earned, given, marks[-1] if marks and not given else None)

    def seal(self, award: Award) -> str:
        """A word that changes with the answer, by which a tap says which one it was meant for."""
        return sha256(repr((self.work.lesson.id, *award.earned[:2])).encode()).hexdigest()[:12]

    def total(self, row: Row) -> Total:
        """A pupil's sum. Who has answered nothing may have been absent, and gets no grade unasked."""
        awards = [self.award(row, exercise) for exercise in self.counted]
        points = Fraction(sum(award.points or 0 for award in awards))
        waiting = sum(award.points is None for award in awards)
        has_grade = not waiting and any(award.earned.answer or award.given for award in awards)
        return Total(points, waiting, self.scale.grade(points, self.most) if has_grade else "")

    def rules(self) -> str:
        """How attempts, hints and solutions count."""
        if self.work.lesson.is_test:
            return _("The answer that stands in the field counts. There were neither hints nor solutions.")
        attempt = (
            _("The best attempt counts.")
            if self.marking.attempt == "best"
            else _("The first attempt counts.")
        )
        rest = _("Hints cost nothing, and an answer given after its solution was seen earns nothing.")
        return f"{attempt} {rest}"

    def table(self) -> list[list[Cell]]:
        """The class's work for a spreadsheet, with the points after the names. No unknown is a number."""
        unknown = _("not marked yet")
        head: list[Cell] = [_("Marks (of {points})", points=self.most), self.scale.word]
        head += [_("Marks {n}", n=self.work.labels[exercise]) for exercise in self.counted]
        lines = [[*head, _("Remark")]]
        for row in self.work.rows:
            total = self.total(row)
            grade = int(total.grade) if total.grade.isdecimal() else total.grade
            sums: list[Cell] = [unknown, unknown] if total.waiting else [total.points, grade]
            each = [self.award(row, exercise).points for exercise in self.counted]
            lines.append([*sums, *(unknown if n is None else n for n in each), row.marks.remark])
        return [[*old[:2], *new, *old[2:]] for old, new in zip(self.work.table(), lines, strict=True)]
