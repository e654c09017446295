"""A school year's unit, period by period, in the length that a teacher asks for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, pairwise, zip_longest
from math import ceil
from typing import NamedTuple

from wizardprob.classroom.course import LESSONS, find_lesson, plan
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.idea_text import idea_headings
from wizardprob.support.language import InputError, _, quoted

FEWEST_EXERCISES = 3  # in a period, besides its homework
_MOST_REVISED_LESSONS = 2


class Period(NamedTuple):
    """45 minutes. An exercise is named as 'LESSON/ID', and is set once in a unit."""

    topic: str
    aim: str
    opening: str
    content: str
    exercises: tuple[str, ...]  # worked in class
    homework: str
    homework_exercises: tuple[str, ...]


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
    while most is not None and (needed := 1 + sum(_shortest(find_lesson(n)) for n in lessons)) > most:
        if len(lessons) == 1:
            raise InputError(_("A unit needs at least {n} periods.", n=needed))
        lessons.pop()
    return lessons


@cache
def unit_lengths(year: int) -> range:
    """The numbers of periods that a school year's unit can fill."""
    return range(1 + _shortest(find_lesson(lessons_of_year(year)[0])), 1 + len(unit_plan(year)))


def unit_plan(year: int, most: int | None = None) -> list[Period]:
    """Revision, a period for each idea with practice between the lessons, and last a test.

    To fit into `most` periods it gives up revision and practice, then joins ideas, down to each lesson's
    45-minute path, and at last drops lessons from the end.
    """
    lessons = list(map(find_lesson, lessons_of_year(year, most)))
    earlier = [find_lesson(n) for n in LESSONS if plan(n).years[1] < year][-_MOST_REVISED_LESSONS:]
    ideas = sum(len(lesson.ideas()) for lesson in lessons)
    practice = _most_practice(lessons)
    room = (ideas + practice + len(earlier)) if most is None else most - 1
    lengths = _lengths(lessons, min(room, ideas))
    spare = room - sum(lengths)
    # Revision gets half of the spare periods, and whatever practice cannot fill.
    revisions = min(len(earlier), max(spare // 2, spare - practice))
    revised = earlier[len(earlier) - revisions :]
    practice = min(practice, spare - revisions)
    practice_after = {ceil(len(lessons) * turn / practice) for turn in range(1, practice + 1)}

    unit = _Unit()
    # A lesson's last exercises for review are its hardest, and a test of those alone would be too hard.
    kept_for_test = unit.take(_of_ideas(lessons[::-1], "review"), _kept_for_test(lessons))
    for lesson in revised:
        unit.revise(lesson)
    for count, (lesson, length) in enumerate(zip(lessons, lengths, strict=True), 1):
        unit.teach(lesson, length)
        if count in practice_after:
            unit.practise(lessons[:count])
    return [*unit.periods, _test(kept_for_test)]


def lesson_and_name(exercise: str) -> tuple[LessonFolder, str]:
    """What 'LESSON/ID' stands for."""
    number, name = exercise.split("/")
    return find_lesson(int(number)), name


def numbers_of(exercises: Iterable[str]) -> str:
    """Exercises as pupils find them.

    >>> numbers_of(["2/several_paths", "1/one_die", "2/one_path"])
    'Lesson 2, no. 2, 1; Lesson 1, no. 1'
    """
    names: dict[LessonFolder, list[str]] = {}
    for lesson, name in map(lesson_and_name, exercises):
        names.setdefault(lesson, []).append(name)
    return "; ".join(
        _("Lesson {lesson}, no. {numbers}", lesson=lesson.id, numbers=lesson.numbers_of(listed))
        for lesson, listed in names.items()
    )


def _shortest(lesson: LessonFolder) -> int:
    return 2 if lesson.plan().second_period else 1


def _lengths(lessons: Sequence[LessonFolder], periods: int) -> list[int]:
    """The periods of each lesson. A further one goes where a period has the most ideas."""
    lengths = {lesson: _shortest(lesson) for lesson in lessons}
    while sum(lengths.values()) < periods:
        lengths[max(lessons, key=lambda lesson: len(lesson.ideas()) / lengths[lesson])] += 1
    return list(lengths.values())


def _most_practice(lessons: Sequence[LessonFolder]) -> int:
    """At most one period after each lesson, as far as the exercises for review last beside the test."""
    reviews = sum(len(idea.review) for lesson in lessons for idea in lesson.ideas().values())
    return min(len(lessons), (reviews - _kept_for_test(lessons)) // (FEWEST_EXERCISES + 1))


def _kept_for_test(lessons: Sequence[LessonFolder]) -> int:
    return max(FEWEST_EXERCISES, len(lessons))


def _named(lesson: LessonFolder, names: Iterable[str]) -> list[str]:
    return [f"{lesson.id}/{name}" for name in names]


def _in_turn(lists: Iterable[Sequence[str]]) -> Iterator[str]:
    """The first of each, then the second of each, and so on."""
    return filter(None, chain.from_iterable(zip_longest(*lists)))


def _of_ideas(lessons: Sequence[LessonFolder], *roles: str) -> Iterator[str]:
    """The exercises in these roles, such as 'review', mixed over the lessons and their ideas."""
    for role in roles:
        yield from _in_turn(
            _named(lesson, _in_turn(getattr(idea, role) for idea in lesson.ideas().values()))
            for lesson in lessons
        )


class _Unit:
    """The periods so far, and the exercises that they have set."""

    def __init__(self) -> None:
        self.periods: list[Period] = []
        self._set: set[str] = set()

    def take(self, exercises: Iterable[str], most: int | None = None) -> tuple[str, ...]:
        """The first of these that are not yet set."""
        taken = tuple(islice((each for each in dict.fromkeys(exercises) if each not in self._set), most))
        self._set.update(taken)
        return taken

    def _add(
        self, topic: str, aim: str, opening: str, content: str, work: tuple[str, ...], home: tuple[str, ...]
    ) -> None:
        self.periods.append(Period(topic, aim, opening, content, work, numbers_of(home), home))

    def revise(self, lesson: LessonFolder) -> None:
        self._add(
            _("Revision: {title}", title=lesson.plan().title),
            lesson.plan().aim,
            _("Pupils guess, and say what they remember: {question}", question=lesson.plan().question),
            _("Go through the summary of lesson {lesson}. Teach first whatever is new.", lesson=lesson.id),
            self.take(_of_ideas([lesson], "practice"), FEWEST_EXERCISES + 1),
            self.take(_of_ideas([lesson], "homework"), 2),
        )

    def teach(self, lesson: LessonFolder, length: int) -> None:
        ideas = list(lesson.ideas())
        if length == _shortest(lesson) < len(ideas):
            self._follow_path(lesson)
            return
        cuts = [len(ideas) * period // length for period in range(length + 1)]
        for start, end in pairwise(cuts):
            self._teach_ideas(lesson, ideas[start:end])

    def _teach_ideas(self, lesson: LessonFolder, names: Sequence[str]) -> None:
        """Ideas that share a period get only the first of their exercises."""
        ideas, headings = [lesson.ideas()[name] for name in names], idea_headings(lesson.ideas())
        if len(ideas) == 1:
            content = ideas[0].activity
            work, home = [ideas[0].way_in, *ideas[0].practice], list(ideas[0].homework)
        else:
            content = " ".join(
                [_("Time is short, so cut the experiments, or show them to the class.")]
                + [f"{headings[name]} – {idea.activity}" for name, idea in zip(names, ideas, strict=True)]
            )
            work = [name for idea in ideas for name in idea.practice[: ceil(FEWEST_EXERCISES / len(ideas))]]
            home = [idea.homework[0] for idea in ideas]
        self._add(
            " · ".join([_("Lesson {number}", number=lesson.number), *(headings[name] for name in names)]),
            " ".join(idea.aim for idea in ideas),
            ideas[0].opening,
            content,
            self.take(_named(lesson, work)),
            self.take(_named(lesson, home)),
        )

    def _follow_path(self, lesson: LessonFolder) -> None:
        """The lesson's 45-minute path, and its second period if it has one."""
        notes = lesson.plan()
        on_path = {
            stretch: self.take(_named(lesson, (n for n in lesson.makers if lesson.stretch_of(n) == stretch)))
            for stretch in ("main", "second-period")
        }
        periods = [(lesson.title, notes.warm_up, notes.steps, on_path["main"])]
        if notes.second_period:
            title = f"{lesson.title} ({_('Second period')})"
            opening = _("Discuss the homework, and let a pupil sum up the last period.")
            periods.append((title, opening, notes.second_period, on_path["second-period"]))
        for title, opening, steps, work in periods:
            work += self.take(_of_ideas([lesson], "practice"), max(FEWEST_EXERCISES - len(work), 0))
            home = self.take(_of_ideas([lesson], "homework", "practice"), 2)
            self._add(title, notes.aim, opening, " ".join(step.activity for step in steps), work, home)

    def practise(self, lessons: Sequence[LessonFolder]) -> None:
        reviews = list(_of_ideas(lessons, "review"))
        self._add(
            _("Practice"),
            _("Pupils choose the method themselves, and close their own gaps."),
            _("Everybody goes through the self-check, and notes one thing to work on."),
            _(
                "First the mixed exercises, which each idea has under 'Extra'. Then the page 'Practice' "
                "({lessons}). It brings back each pupil's own mistakes.",
                lessons=", ".join(_("Lesson {number}", number=lesson.number) for lesson in lessons),
            ),
            self.take(reviews, FEWEST_EXERCISES),
            self.take(reviews, 1),
        )


def _test(exercises: tuple[str, ...]) -> Period:
    return Period(
        _("Class test"),
        _("Pupils show alone what they can do."),
        _("Hand out versions A and B, name the aids, and let everybody read all the exercises."),
        _(
            "The test has the exercises that were kept for it, and is filled up from the unit. All have new "
            "numbers."
        ),
        tuple(sorted(exercises, key=lambda exercise: int(exercise.partition("/")[0]))),
        _("Go through the self-check again, and practise what was hard in the test."),
        (),
    )
