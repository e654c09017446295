"""Which lessons suit a school year, period by period."""

from collections.abc import Iterator
from typing import NamedTuple

from wizardprob.classroom.course import LESSONS, find_lesson, plan
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.support.language import InputError, _, quoted

_LESSONS_BETWEEN_PRACTICE = 3


class Period(NamedTuple):
    """45 minutes."""

    topic: str
    content: str
    homework: str = ""
    exercises: tuple[str, ...] = ()  # those of its lesson that are worked in class, as 'LESSON/ID'


def school_years() -> range:
    """The years for which there is a lesson."""
    years = [year for lesson in LESSONS for year in plan(lesson).years]
    return range(min(years), max(years) + 1)


def lessons_of_year(year: int, most: int | None = None) -> list[int]:
    """The lessons that suit a school year, as far as they fit into `most` periods with a test.

    >>> lessons_of_year(7)
    [1, 2]
    """
    years = school_years()
    if year not in years:
        raise InputError(
            _(
                "{given} is not a school year from {low} to {high}.",
                given=quoted(year),
                low=years[0],
                high=years[-1],
            )
        )
    lessons = [lesson for lesson in LESSONS if plan(lesson).years[0] <= year <= plan(lesson).years[1]]
    while most is not None and (needed := 1 + sum(map(_length, lessons))) > most:
        if len(lessons) == 1:
            raise InputError(_("A unit needs at least {n} periods.", n=needed))
        lessons.pop()
    return lessons


def _length(lesson: int) -> int:
    return 2 if plan(lesson).second_period else 1


def unit_plan(year: int, most: int | None = None) -> list[Period]:
    """The periods of a school year's unit: revision, the lessons with practice between them, and a test.

    To fit into `most` periods, it gives up revision and practice first, and then its last lessons.
    """
    *periods, test = _unit(year, lessons_of_year(year, most))
    surplus = 0 if most is None else max(len(periods) + 1 - most, 0)
    dropped = [period for period in periods if not period.exercises][:surplus]
    return [*(period for period in periods if period not in dropped), test]


def _unit(year: int, lessons: list[int]) -> list[Period]:
    periods = []
    if earlier := [lesson for lesson in LESSONS if plan(lesson).years[1] < year]:
        revision = _(
            "The page 'Practice' with lessons: {lessons}, on level I. Teach first whatever is new.",
            lessons=_listed(earlier),
        )
        periods.append(Period(_("Revision"), revision))
    for count, lesson in enumerate(lessons, 1):
        periods += _periods_of(find_lesson(lesson))
        is_last = count == len(lessons)
        if is_last or (count % _LESSONS_BETWEEN_PRACTICE == 0 and count + 1 < len(lessons)):
            practice = _(
                "The page 'Practice' with lessons: {lessons}. Discuss what went wrong most often.",
                lessons=_listed(lessons[:count]),
            )
            periods.append(Period(_("Practice"), practice, _("Practise until nothing is left to repeat.")))
    test = _("Versions A and B, from lessons: {lessons}.", lessons=_listed(lessons))
    return [*periods, Period(_("Class test"), test)]


def _periods_of(lesson: LessonFolder) -> Iterator[Period]:
    notes = lesson.plan()
    optional = [
        number
        for number, name in enumerate(lesson.makers, 1)
        if lesson.stretch_of(name) == "optional" and lesson.task(name).level < 3
    ]
    homework = _("Exercises: {numbers}", numbers=_listed(optional[:3])) if optional else _("Worksheet A")
    yield Period(lesson.title, notes.aim, "" if notes.second_period else homework, _worked(lesson, "main"))
    if notes.second_period:
        activities = " ".join(step.activity for step in notes.second_period)
        yield Period(
            f"{lesson.title} ({_('Second period')})", activities, homework, _worked(lesson, "second-period")
        )


def _worked(lesson: LessonFolder, stretch: str) -> tuple[str, ...]:
    return tuple(f"{lesson.id}/{name}" for name in lesson.makers if lesson.stretch_of(name) == stretch)


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))
