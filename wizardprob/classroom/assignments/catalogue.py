"""All that a teacher can pick for an assignment, by topic, level and time."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from wizardprob.classroom.assignments.assignment import KLAUSUR_MINUTES_PER_POINT, MINUTES_PER_POINT
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.sources import LessonExercise, LongExercise, OwnExercise, Source
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.long_tasks import long_tasks
from wizardprob.support.language import _

LONG, OWN, ALL = "long", "own", "all"  # the topics besides the lessons' numbers


class CatalogueSearch(NamedTuple):
    """A `level` or `minutes` of 0 lets any pass. The minutes are the most that an exercise may take."""

    topic: str = str(LESSONS[0])
    level: int = 0
    minutes: int = 0


def topics() -> dict[str, str]:
    """Their names, by what a search calls them."""
    lessons = {str(number): find_lesson(number).title for number in LESSONS}
    return lessons | {
        LONG: _("Longer tasks for the upper school"),
        OWN: _("Your own exercises"),
        ALL: _("All topics"),
    }


def topic_of(source: Source) -> str:
    """The topic under which it is found."""
    if isinstance(source, LessonExercise):
        return str(source.lesson)
    return LONG if isinstance(source, LongExercise) else OWN


def minutes_for(problem: Problem) -> int:
    """Our estimate of the time that it takes."""
    return ceil(problem.points * (KLAUSUR_MINUTES_PER_POINT if problem.context else MINUTES_PER_POINT))


def is_optional(source: Source) -> bool:
    """Whether a class may have had its lesson without meeting it."""
    return isinstance(source, LessonExercise) and source.folder.stretch_of(source.name) == "optional"


def found(search: CatalogueSearch, own: Iterable[OwnExercise] = ()) -> list[Source]:
    """What fits. Within a lesson, what is optional comes last, and before that the lowest level is first."""
    sources: list[Source] = []
    for number in LESSONS:
        if search.topic in (str(number), ALL):
            exercises = [LessonExercise(number, name) for name in find_lesson(number).makers]
            sources += sorted(exercises, key=lambda each: (is_optional(each), each.problem(0).level))
    if search.topic in (LONG, ALL):
        sources += map(LongExercise, long_tasks())
    if search.topic in (OWN, ALL):
        sources += dict.fromkeys(own)
    return [source for source in sources if _fits(source.problem(0), search)]


def _fits(problem: Problem, search: CatalogueSearch) -> bool:
    has_level = not search.level or any(part.level == search.level for part in problem.parts)
    return has_level and (not search.minutes or minutes_for(problem) <= search.minutes)
