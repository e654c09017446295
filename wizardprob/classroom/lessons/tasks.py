"""A task is an exercise with one set of numbers: 'one_path' as on the lesson's page, or 'one_path/7'."""

from collections.abc import Callable, Sequence

from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.base import VARIANTS

Numbered = Callable[[int], AnyExercise]  # an exercise, by the number of its variant


def task_id(exercise: str, variant: int) -> str:
    """The name under which a pupil's answers to a variant are kept."""
    return f"{exercise}/{variant}" if variant else exercise


def exercise_of(task: str) -> str:
    """The name of a task's exercise."""
    return task.partition("/")[0]


def variant_of(task: str) -> int:
    """The number of a task's variant."""
    return int(task.partition("/")[2] or 0)


def fresh_variant(numbered: Numbered, start: int, seen: Sequence[int]) -> int:
    """The first variant from `start` on whose answer is none of those `seen`.

    If all have been seen, it has the one seen longest ago. If there is only one, another question will do.
    """
    last_seen = {numbered(variant).answer_text: place for place, variant in enumerate(seen[-VARIANTS:])}
    ages = {}
    for variant in range(start, start + VARIANTS):
        exercise = numbered(variant)
        if exercise.answer_text not in last_seen:
            return variant
        ages[variant] = last_seen[exercise.answer_text], exercise == numbered(seen[-1])
    return min(ages, key=ages.__getitem__)
