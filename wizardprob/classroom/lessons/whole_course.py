"""The exercises of all lessons as one, for the page that practises across them."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, cached_property

from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.stand_in import StandInLesson
from wizardprob.classroom.marking import AnyExercise, Variant
from wizardprob.support.language import _


class WholeCourse(StandInLesson):
    """Stands in for a lesson, so that practice is kept and handed in alike. An exercise is '2.one_path'."""

    def __init__(self) -> None:
        super().__init__("practice")

    @property
    def title(self) -> str:
        return _("Practice")

    @cached_property
    def on_page(self) -> list[str]:
        return []

    @cached_property
    def makers(self) -> Mapping[str, Callable[[Variant], AnyExercise]]:
        return {f"{n}.{name}": make for n in LESSONS for name, make in find_lesson(n).makers.items()}

    def to_practise(self, lessons: Collection[int], levels: Collection[int]) -> list[str]:
        """The exercises of some lessons and levels, but for those that only a person can mark."""
        tasks = {name: self.task(name) for name in self.makers if lesson_of(name) in lessons}
        return [name for name, task in tasks.items() if task.level in levels and not task.is_in_words]


def lesson_of(task: str) -> int:
    """The number of the lesson from which an exercise or task of the whole course comes."""
    return int(task.partition(".")[0])


def name_in_lesson(task: str) -> str:
    """What its own lesson calls an exercise or task of the whole course."""
    return task.partition(".")[2]


whole_course = cache(WholeCourse)
