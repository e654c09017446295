"""The longer tasks of a paper for the upper school: one context, and parts a to d."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from typing import NamedTuple

from wizardprob.classroom.marking import AnyExercise, Variant
from wizardprob.classroom.marking.base import VARIANTS
from wizardprob.support.language import _, current_language


class TaskVariant(NamedTuple):
    """A longer task with its numbers. A part can be answered from the context and the questions up to it.

    Each part names its operator in its question. Its `level` is its Anforderungsbereich, and neither that
    nor its `points` depend on the variant.
    """

    context: str
    parts: tuple[AnyExercise, ...]


@dataclass(frozen=True)
class LongTask:
    """A task of `content/upper_school`, for a class that has had all of `lessons`."""

    make: Callable[[Variant], TaskVariant]
    english_title: str
    lessons: tuple[int, ...]
    with_aids: bool  # whether it needs a calculator

    @property
    def id(self) -> str:
        """The name of its function, which never changes."""
        return self.make.__name__

    @property
    def title(self) -> str:
        """What it is about, in the current language."""
        return _(self.english_title)

    @property
    def points(self) -> int:
        """What all its parts count together."""
        return sum(part.points for part in self.variant(0).parts)

    def variant(self, number: int) -> TaskVariant:
        """The task with the numbers of a variant, in the current language."""
        return _made(self.make, number % VARIANTS, current_language())


@cache
def long_tasks() -> Mapping[str, LongTask]:
    """All of them by their ids, those without aids first."""
    return {task.id: task for task in import_module("wizardprob.content.upper_school.tasks").TASKS}


@lru_cache(maxsize=512)
def _made(make: Callable[[Variant], TaskVariant], variant: int, _language: str) -> TaskVariant:
    return make(Variant(variant))
