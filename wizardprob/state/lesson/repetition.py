"""Which exercise comes next in practice. One that went wrong returns until it was right twice in a row."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from wizardprob.classroom.course import LESSONS
from wizardprob.classroom.lessons.tasks import exercise_of
from wizardprob.classroom.lessons.whole_course import lesson_of, whole_course
from wizardprob.classroom.marking.base import LEVELS, VARIANTS
from wizardprob.state.lesson.commands import LessonCommand
from wizardprob.state.lesson.work import Work, is_right_so_far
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
    """The standing of each exercise that was answered. Skipping one changes only when it returns."""
    owed: dict[str, int] = {}
    last_place: dict[str, int] = {}
    for place, task in enumerate(work.tasks, 1):
        exercise = exercise_of(task)
        last_place[exercise] = place
        read = (text for text in work.attempts.get(task, ()) if not work.is_for_the_teacher(task, text))
        if first := next((text for text in read if not is_right_so_far(work.marked(task, text))), ""):
            is_clean = work.is_right(task, first)
            owed[exercise] = max(owed.get(exercise, 0) - 1, 0) if is_clean else len(GAPS)
    count = len(work.tasks)
    return {exercise: Mastery(times, count - last_place[exercise]) for exercise, times in owed.items()}


def next_exercise(work: Work, luck: Random) -> str:
    """What is due; or else, of those that came least often, one of the lowest level, from another lesson."""
    pool = whole_course().to_practise(work.lessons, work.levels)
    if not pool:
        raise InputError(_("These lessons have no exercise on these levels. Choose more."))
    standing = standings(work)
    if due := [exercise for exercise in pool if exercise in standing and standing[exercise].is_due]:
        return max(due, key=lambda exercise: standing[exercise].waited)
    history = [exercise_of(task) for task in work.tasks]
    times = Counter(history)

    def rank(exercise: str) -> tuple[object, ...]:
        is_repeat = exercise in history[-1:]
        is_same_lesson = lesson_of(exercise) in map(lesson_of, history[-1:])
        return is_repeat, times[exercise], work.lesson.task(exercise).level, is_same_lesson, luck.random()

    return min(pool, key=rank)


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

    def _change(self, work: Work) -> None:
        if not work.lessons:
            raise InputError(_("Choose at least one lesson."))
        if self.after == "".join(work.tasks[-1:]):
            luck = Random(f"{work.pupil} {self.after}")
            work.draw(next_exercise(work, luck), first_variant=luck.randrange(1, VARIANTS))
