"""A class test in two versions, put together from the lessons' exercises."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil
from random import Random, SystemRandom
from typing import NamedTuple

from wizardprob.classroom.lessons.folder import VERSIONS, LessonFolder
from wizardprob.classroom.marking import AnyExercise
from wizardprob.classroom.marking.base import LEVELS, VARIANTS
from wizardprob.support.language import InputError, _, current_language

MINUTES = range(10, 181)
RANDOM_SETS = range(10**8, 10**9)
MINUTES_PER_POINT = Fraction(3, 2)
LEVEL_SHARES = {1: 30, 2: 45, 3: 25}  # of the points, in per cent
GRADE_SHARES = (85, 70, 55, 40, 20, 0)  # of the points that each grade needs, in per cent
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # of a label: they spell no word


class PaperQuestion(NamedTuple):
    """One exercise of a lesson, and the number of its variant in each version."""

    lesson: LessonFolder
    name: str
    variants: tuple[int, int]
    versions: tuple[AnyExercise, AnyExercise]

    def version(self, letter: str) -> AnyExercise:
        """The exercise of version A or B."""
        return self.versions[VERSIONS.index(letter)]

    @property
    def level(self) -> int:
        """Its level, which both versions share."""
        return self.versions[0].level

    @property
    def points(self) -> int:
        """What it counts in both versions."""
        return self.versions[0].points

    @property
    def staleness(self) -> tuple[bool, bool]:
        """Whether both versions are alike, and whether one of them is the lesson's own."""
        first, second = self.versions
        own = self.lesson.task(self.name)
        is_known = own.is_calculated and own.answer_text in (first.answer_text, second.answer_text)
        return first == second, is_known


class PaperChoices(NamedTuple):
    """What the teacher asked for, besides the lessons."""

    levels: Sequence[int]
    minutes: int
    only_main: bool


@dataclass(frozen=True)
class ClassTest:
    """The questions, the lowest level first. `seed` and `choices` make them again, and are the teacher's."""

    lessons: Sequence[LessonFolder]
    questions: Sequence[PaperQuestion]
    minutes: int
    seed: int
    choices: PaperChoices

    @property
    def label(self) -> str:
        """Four letters that tell which scheme belongs to a paper. They come from its questions alone."""
        asked = [(question.lesson.id, question.name, question.variants) for question in self.questions]
        luck = Random(repr(asked))
        return "".join(_LETTERS[int(luck.random() * len(_LETTERS))] for _place in range(4))

    @property
    def points(self) -> int:
        """The most that a pupil can get."""
        return sum(question.points for question in self.questions)

    def grades(self) -> dict[str, Fraction]:
        """A suggestion for the points that each grade needs, in halves."""
        needed = [Fraction(ceil(Fraction(2 * share * self.points, 100)), 2) for share in GRADE_SHARES]
        return dict(zip(_("A B C D E F").split(), needed, strict=True))


def class_test(
    lessons: Sequence[LessonFolder],
    levels: Collection[int] = tuple(LEVELS),
    *,
    minutes: int = 45,
    seed: int | None = None,
    only_main: bool = False,
) -> ClassTest:
    """A test that fills the time, or a shorter one if there are too few exercises.

    Without a `seed` the set is drawn at random. With `only_main` it takes only exercises of the 45-minute
    paths. No question is worded as on a lesson's page or standard worksheet.
    """
    if not lessons:
        raise InputError(_("Choose at least one lesson."))
    if minutes not in MINUTES:
        raise InputError(_("A test takes from {low} to {high} minutes.", low=MINUTES[0], high=MINUTES[-1]))
    seed = random_set() if seed is None else seed
    pool = sorted(_candidates(lessons, levels, seed, only_main), key=lambda question: question.staleness)
    if not pool:
        raise InputError(
            _(
                "On these levels, these lessons have no exercise with other numbers than on the page and the "
                "standard worksheet. Choose more."
            )
        )
    chosen: list[PaperQuestion] = []
    room = int(minutes / MINUTES_PER_POINT)
    while fitting := [question for question in pool if question.points <= room]:
        chosen.append(_most_needed(fitting, chosen))
        pool.remove(chosen[-1])
        room -= chosen[-1].points
    if not chosen:
        raise InputError(_("No exercise fits into so short a test."))
    chosen.sort(key=lambda question: (question.level, lessons.index(question.lesson)))
    needed = ceil(sum(question.points for question in chosen) * MINUTES_PER_POINT / 5) * 5
    return ClassTest(
        lessons, chosen, min(minutes, needed), seed, PaperChoices(sorted(set(levels)), minutes, only_main)
    )


def random_set(luck: Random | None = None) -> int:
    """A set that nobody can guess, unless they know the state of `luck`."""
    return (luck or SystemRandom()).choice(RANDOM_SETS)


def _candidates(
    lessons: Sequence[LessonFolder], levels: Collection[int], seed: int, only_main: bool
) -> Iterator[PaperQuestion]:
    """The exercises that may come, in an order and with numbers that the seed decides."""
    named = [(lesson, name) for lesson in lessons for name in lesson.makers]
    draws = {(lesson, name): Random(f"test {seed} {lesson.id} {name}").random() for lesson, name in named}
    known = {lesson: known_exercises(lesson) for lesson in lessons}
    for lesson, name in sorted(named, key=draws.__getitem__):
        if lesson.task(name).level in levels and not (only_main and lesson.stretch_of(name) != "main"):
            start = int(draws[lesson, name] * VARIANTS**2) % VARIANTS
            if question := new_question(lesson, name, start, known[lesson]):
                yield question


def known_exercises(lesson: LessonFolder) -> Sequence[AnyExercise]:
    """What a class has seen before the test: the lesson's page and its standard worksheets."""
    return _known(lesson, current_language())


@cache
def _known(lesson: LessonFolder, _lang: str) -> Sequence[AnyExercise]:
    on_sheets = [exercise for version in VERSIONS for exercise in lesson.worksheet(None, version)]
    return (*lesson.exercises().values(), *on_sheets)


def new_question(
    lesson: LessonFolder, name: str, start: int, known: Sequence[AnyExercise]
) -> PaperQuestion | None:
    """An exercise in two variants from `start` on that are worded like none of `known`, if it has any.

    As far as they can, the two differ from each other, and their answers from the page's.
    """
    numbered, asked = lesson.numbered(name), {exercise.question for exercise in known}

    def new_variant(*unlike: AnyExercise) -> int | None:
        """It differs above all from the first of these."""
        flaws, answers = {}, [other.answer_text for other in unlike]
        for variant in (*range(start, VARIANTS), *range(start)):
            exercise = numbered(variant)
            if exercise.question not in asked:
                answer = exercise.answer_text
                flaws[variant] = [exercise == unlike[0], *(answer == other for other in answers)]
                if not any(flaws[variant]):
                    break
        return min(flaws, key=flaws.__getitem__, default=None)

    first = new_variant(lesson.task(name))
    second = None if first is None else new_variant(numbered(first), lesson.task(name))
    if first is None or second is None:
        return None
    return PaperQuestion(lesson, name, (first, second), (numbered(first), numbered(second)))


def _most_needed(candidates: Sequence[PaperQuestion], chosen: Sequence[PaperQuestion]) -> PaperQuestion:
    """The first one of the level that is furthest behind its share, from the lesson with fewest points."""
    by_level: Counter[int] = Counter()
    by_lesson: Counter[LessonFolder] = Counter()
    for question in chosen:
        by_level[question.level] += question.points
        by_lesson[question.lesson] += question.points

    def rank(question: PaperQuestion) -> tuple[object, ...]:
        level_filled = Fraction(by_level[question.level] + 1, LEVEL_SHARES[question.level])
        is_alike, _is_known = question.staleness
        return by_lesson[question.lesson] > 0, level_filled, is_alike, by_lesson[question.lesson]

    return min(candidates, key=rank)
