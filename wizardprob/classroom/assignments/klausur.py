"""The automatic paper for the upper school: longer tasks, first without aids and then with."""

from collections.abc import Iterator, Sequence
from random import Random

from wizardprob.classroom.assignments.assignment import (
    KLAUSUR_MINUTES_PER_POINT,
    MINUTES_PER_POINT,
    Assignment,
    DrawnTest,
    Item,
)
from wizardprob.classroom.assignments.automatic import random_set
from wizardprob.classroom.assignments.sources import LongExercise, key_of
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.long_tasks import LongTask, long_tasks
from wizardprob.classroom.marking.base import LEVELS, VARIANTS
from wizardprob.support.language import InputError, _, either

KLAUSUR_MINUTES = range(45, 301)
_SLOWEST_PACE = 3  # in minutes for each point


def klausur(lessons: Sequence[LessonFolder], minutes: int = 90, seed: int | None = None) -> Assignment:
    """A paper on some of the lessons that fills the time, or a shorter one if they have too few tasks.

    Without a `seed` the set is drawn at random.
    """
    if minutes not in KLAUSUR_MINUTES:
        low, high = KLAUSUR_MINUTES[0], KLAUSUR_MINUTES[-1]
        raise InputError(_("An upper-school exam takes from {low} to {high} minutes.", low=low, high=high))
    had = {lesson.number for lesson in lessons}
    pool = [task for task in long_tasks().values() if had.issuperset(task.lessons)]
    if not pool:
        examined = sorted({lesson for task in long_tasks().values() for lesson in task.lessons})
        raise InputError(
            _("An upper-school exam needs lesson {numbers}.", numbers=either(*map(str, examined)))
        )
    seed = random_set() if seed is None else seed
    possible = [tasks for tasks in _growing(pool, seed) if _points(tasks) * MINUTES_PER_POINT <= minutes]
    chosen = min(possible, key=lambda tasks: abs(_points(tasks) * KLAUSUR_MINUTES_PER_POINT - minutes))
    chosen.sort(key=lambda task: (task.with_aids, task.lessons))
    is_short = _points(chosen) * _SLOWEST_PACE < minutes
    return Assignment(
        tuple(Item(LongExercise(task.id), _variants(task, seed)) for task in chosen),
        "klausur",
        aids="formulas",
        minutes=0 if is_short else minutes,
        drawn=DrawnTest(seed, tuple(map(key_of, lessons)), tuple(LEVELS), minutes, "taught"),
    )


def _points(tasks: Sequence[LongTask]) -> int:
    return sum(task.points for task in tasks)


def _growing(pool: Sequence[LongTask], seed: int) -> Iterator[list[LongTask]]:
    """Ever longer choices. Tasks with and without aids take turns, and go to the least examined lesson."""
    left = sorted(pool, key=lambda task: Random(f"klausur {seed} {task.id}").random())
    chosen: list[LongTask] = []
    while left:
        examined = [task.lessons for task in chosen]
        with_aids = len(chosen) % 2 == 0
        chosen.append(min(left, key=lambda task: (task.with_aids != with_aids, examined.count(task.lessons))))
        left.remove(chosen[-1])
        if len(chosen) > 1:
            yield list(chosen)


def _variants(task: LongTask, seed: int) -> tuple[int, int]:
    """Two variants in which each calculated part has another answer."""
    first = int(Random(f"numbers {seed} {task.id}").random() * VARIANTS)

    def differs(second: int) -> bool:
        pairs = zip(task.variant(first).parts, task.variant(second).parts, strict=True)
        return all(one.answer_text != other.answer_text for one, other in pairs if one.is_calculated)

    return first, next(filter(differs, (*range(first + 1, VARIANTS), *range(first))))
