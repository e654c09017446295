"""A task is what a pupil answers, and has a name under which the answers are kept.

It is an exercise as on the page ('one_path'), one with other numbers ('one_path/7'), or a step of a
derivation ('tree:grow').
"""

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


def step_id(derivation: str, step: str) -> str:
    """The name of the task that is a step of a derivation."""
    return f"{derivation}:{step}"


def derivation_of(task: str) -> str:
    """The derivation of which a task is a step, or nothing."""
    return task.rpartition(":")[0]


def step_of(task: str) -> str:
    """What its derivation calls a step."""
    return task.rpartition(":")[2]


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
