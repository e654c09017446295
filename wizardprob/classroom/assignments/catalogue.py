"""All that a teacher can pick for an assignment, by topic, level and time."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from wizardprob.classroom.assignments.assignment import KLAUSUR_MINUTES_PER_POINT, MINUTES_PER_POINT
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.sources import LessonExercise, LongExercise, OwnExercise, Source
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.idea_text import idea_headings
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
    """Whether its lesson's text has it as optional."""
    is_aside = isinstance(source, LessonExercise) and source.folder.stretch_of(source.name) == "optional"
    return is_aside and not is_only_in_idea(source)


def is_only_in_idea(source: Source) -> bool:
    """Whether a class meets it only in the period of its idea."""
    return isinstance(source, LessonExercise) and source.name not in source.folder.in_text


def idea_of(source: Source) -> str:
    """The number and title of its idea, if it has one."""
    if not isinstance(source, LessonExercise):
        return ""
    ideas = source.folder.ideas()
    return next(
        (title for name, title in idea_headings(ideas).items() if source.name in ideas[name].exercises), ""
    )


def found(search: CatalogueSearch, own: Iterable[OwnExercise] = ()) -> list[Source]:
    """What fits. A lesson's exercises come idea by idea, in the order in which they are taught."""
    sources: list[Source] = []
    for number in LESSONS:
        if search.topic in (str(number), ALL):
            lesson = find_lesson(number)
            taught = [name for idea in lesson.ideas().values() for name in idea.exercises]
            sources += [LessonExercise(number, name) for name in dict.fromkeys([*taught, *lesson.makers])]
    if search.topic in (LONG, ALL):
        sources += map(LongExercise, long_tasks())
    if search.topic in (OWN, ALL):
        sources += dict.fromkeys(own)
    return [source for source in sources if _fits(source.problem(0), search)]


def _fits(problem: Problem, search: CatalogueSearch) -> bool:
    has_level = not search.level or any(part.level == search.level for part in problem.parts)
    return has_level and (not search.minutes or minutes_for(problem) <= search.minutes)
