"""Which exercise comes next in practice. What went wrong, here or in a lesson, returns until it sticks."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from wizardprob.classroom.course import LESSONS
from wizardprob.classroom.lessons.tasks import exercise_of, variant_of
from wizardprob.classroom.lessons.whole_course import lesson_of, name_in_lesson, whole_course
from wizardprob.classroom.marking.base import LEVELS, VARIANTS
from wizardprob.state.lesson.abilities import first_try
from wizardprob.state.lesson.commands import LessonCommand
from wizardprob.state.lesson.own_work import OwnWork, left_over
from wizardprob.state.lesson.work import Work
from wizardprob.support.language import InputError, _

GAPS = (2, 5)  # other tasks before an exercise returns: after it went wrong, and after it was right once


@dataclass(frozen=True)
class Mastery:
    """How a pupil is doing at an exercise."""

    owed: int  # how often it has yet to be right at the first attempt
    waited: int  # tasks since it came last

    @property
    def is_due(self) -> bool:
        """Whether it is time for it to return."""
        return self.owed > 0 and self.waited >= GAPS[-self.owed]


def standings(work: Work) -> dict[str, Mastery]:
    """Of each exercise that was answered or brought back. Skipping one changes only when it returns."""
    owed: dict[str, int] = {}
    last_place: dict[str, int] = {}
    brought = set(work.brought.values())
    for place, task in enumerate(work.tasks, 1):
        exercise = exercise_of(task)
        last_place[exercise] = place
        if task in brought:
            owed[exercise] = len(GAPS)
        if tried := first_try(work, task):
            owed[exercise] = max(owed.get(exercise, 0) - 1, 0) if tried.is_clean else len(GAPS)
    count = len(work.tasks)
    return {exercise: Mastery(times, count - last_place[exercise]) for exercise, times in owed.items()}


def next_exercise(work: Work, own: OwnWork, luck: Random) -> str:
    """What went wrong in a lesson, the easiest first; or what is due; or else one that came least often.

    That is of an idea that the pupil has met, of the lowest level, and from another lesson, as far as it can.
    """
    pool = whole_course().to_practise(work.lessons, work.levels)
    if not pool:
        raise InputError(_("These lessons have no exercise on these levels. Choose more."))
    mistakes = left_over(work, own)
    if from_lessons := [exercise for exercise in pool if exercise in mistakes]:
        return min(from_lessons, key=lambda exercise: work.lesson.task(exercise).level)
    standing = standings(work)
    if due := [exercise for exercise in pool if exercise in standing and standing[exercise].is_due]:
        return max(due, key=lambda exercise: standing[exercise].waited)
    history = [exercise_of(task) for task in work.tasks]
    times, ahead = Counter(history), _not_met(own)

    def rank(exercise: str) -> tuple[object, ...]:
        is_repeat = exercise in history[-1:]
        is_same_lesson = lesson_of(exercise) in map(lesson_of, history[-1:])
        level = work.lesson.task(exercise).level
        return is_repeat, times[exercise], exercise in ahead, level, is_same_lesson, luck.random()

    return min(pool, key=rank)


def _not_met(own: OwnWork) -> set[str]:
    """The exercises of those ideas that the pupil has not touched in their lessons."""
    return {
        f"{lesson}.{name}"
        for lesson, work in own.items()
        for idea in work.lesson.ideas().values()
        if work.begun_exercises.isdisjoint(idea.exercises)
        for name in idea.exercises
    }


@dataclass(frozen=True)
class ChooseTopics(LessonCommand):
    """Set the lessons and levels to practise."""

    lessons: Collection[int]
    levels: Collection[int]

    def _change(self, work: Work) -> None:
        work.lessons = [lesson for lesson in LESSONS if lesson in self.lessons]
        work.levels = [level for level in LEVELS if level in self.levels]


@dataclass(frozen=True)
class NextTask(LessonCommand):
    """Go on from the task `after`, which is empty at the start. Given twice, it goes on only once."""

    after: str
    own: OwnWork = field(default_factory=dict)

    def _change(self, work: Work) -> None:
        if not work.lessons:
            raise InputError(_("Choose at least one lesson."))
        if self.after == "".join(work.tasks[-1:]):
            luck = Random(f"{work.pupil} {self.after}")
            exercise = next_exercise(work, self.own, luck)
            in_lesson = self.own.get(lesson_of(exercise))
            met = in_lesson.tasks_of(name_in_lesson(exercise)) if in_lesson else []
            work.draw(exercise, luck.randrange(1, VARIANTS), map(variant_of, met))
            if mistake := left_over(work, self.own).get(exercise):
                work.brought[mistake.task] = work.drawn[-1]
