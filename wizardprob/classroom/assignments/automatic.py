"""The assignments that nobody has to choose: a lesson's or a period's worksheet, and a test."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random, SystemRandom

from wizardprob.classroom.assignments.assignment import (
    LONGEST_TITLE,
    MINUTES_PER_POINT,
    MOST_ITEMS,
    Assignment,
    DrawnTest,
    Item,
    LessonSheet,
    Purpose,
    Reach,
)
from wizardprob.classroom.assignments.catalogue import idea_of, is_only_in_idea
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.sources import LessonExercise, Source, key_of, original
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.folder import VERSIONS, LessonFolder
from wizardprob.classroom.lessons.tasks import fresh_variant
from wizardprob.classroom.lessons.unit_plan import Period, lesson_and_name
from wizardprob.classroom.marking.base import ALL_VARIANTS, LEVELS, VARIANTS
from wizardprob.support.language import InputError, _, current_language

MINUTES = range(10, 181)
RANDOM_SETS = range(10**8, 10**9)
LEVEL_SHARES = {1: 30, 2: 45, 3: 25}  # of the points, in per cent
STRETCHES: dict[Reach, tuple[str, ...]] = {
    "main": ("main",),
    "taught": ("main", "second-period"),
    "all": ("main", "second-period", "optional"),
}


def lesson_worksheet(lesson: LessonFolder, seed: int | None = None) -> Assignment:
    """A lesson's one page. Without a seed it is the standard set, with no answer of the lesson's page."""
    key = key_of(lesson)
    if seed is None:
        pairs = {name: _unseen_pair(lesson, name) for name in _standard_set(lesson)}
    else:
        luck = Random(f"{seed} {lesson.number or lesson.name}")
        starts = {name: int(luck.random() * VARIANTS) for name in lesson.makers}
        pairs = {name: (starts[name], (starts[name] + 1) % VARIANTS) for name in lesson.on_worksheet}
    items = tuple(Item(LessonExercise(key, name), pair) for name, pair in pairs.items())
    return Assignment(items, opening=key, sheet=LessonSheet(key, seed))


def _standard_set(lesson: LessonFolder) -> list[str]:
    """An exercise with too few answers for the page, A and B gives way to a later one, if there is one."""

    def is_plain(name: str) -> bool:
        return lesson.task(name).is_one_number

    def has_three_answers(name: str) -> bool:
        exercises = map(lesson.numbered(name), (0, *_unseen_pair(lesson, name)))
        return len({exercise.answer_text for exercise in exercises}) == 3

    spare = [name for name in lesson.in_text if name not in lesson.on_worksheet and is_plain(name)]
    spare.sort(key=lambda name: (lesson.stretch_of(name) == "second-period", lesson.task(name).level))
    standing_in = filter(has_three_answers, spare)
    return [
        next(standing_in, name) if is_plain(name) and not has_three_answers(name) else name
        for name in lesson.on_worksheet
    ]


def _unseen_pair(lesson: LessonFolder, name: str) -> tuple[int, int]:
    """Variants whose answers differ from each other and from the page's, as far as they can."""
    first = fresh_variant(lesson.numbered(name), 1, [0])
    return first % VARIANTS, fresh_variant(lesson.numbered(name), first + 1, [0, first]) % VARIANTS


def lesson_homework(lesson: LessonFolder) -> Assignment:
    """The exercises of a lesson's 45-minute path once more, with other numbers."""
    names = [name for name in lesson.makers if lesson.stretch_of(name) == "main"]
    items = [Item(LessonExercise(key_of(lesson), name), _unseen_pair(lesson, name)) for name in names]
    return Assignment(tuple(items), "homework")


def period_sheet(period: Period, purpose: Purpose) -> Assignment:
    """A period's exercises or its homework. Version A has the numbers of the lesson's page."""
    items = []
    for exercise in period.homework_exercises if purpose == "homework" else period.exercises:
        lesson, name = lesson_and_name(exercise)
        other = fresh_variant(lesson.numbered(name), 1, [0]) % VARIANTS
        items.append(Item(LessonExercise(key_of(lesson), name), (0, other)))
    return Assignment(tuple(items), purpose, title=period.topic[:LONGEST_TITLE])


def unit_test(periods: Sequence[Period], minutes: int = 45) -> Assignment:
    """The exercises that a unit keeps for its test, and then any that it has worked, all with new numbers."""
    *taught, test = periods
    worked = {exercise for period in taught for exercise in period.exercises}
    lessons = list(dict.fromkeys(lesson_and_name(exercise)[0] for exercise in test.exercises))
    pool = sorted(_candidates(lessons, LEVELS, random_set(), "ideas"), key=_staleness)
    chosen = _filling([item for item in pool if item.source.id in test.exercises], minutes)
    chosen += _filling([item for item in pool if item.source.id in worked], minutes, chosen)
    return Assignment(tuple(sorted(chosen, key=lambda item: item.level)), "test", minutes=minutes)


def class_test(
    lessons: Sequence[LessonFolder],
    levels: Collection[int] = tuple(LEVELS),
    *,
    minutes: int = 45,
    seed: int | None = None,
    reach: Reach = "taught",
) -> Assignment:
    """A test that fills the time, or a shorter one if there are too few exercises. The lowest level is first.

    Without a `seed` the set is drawn at random. Its `reach` says how much of the lessons the class has had.
    No question is worded as on a lesson's page or standard worksheet.
    """
    if not lessons:
        raise InputError(_("Choose at least one lesson."))
    if minutes not in MINUTES:
        raise InputError(_("A test takes from {low} to {high} minutes.", low=MINUTES[0], high=MINUTES[-1]))
    seed = random_set() if seed is None else seed
    pool = sorted(_candidates(lessons, levels, seed, reach), key=_staleness)
    if not pool:
        raise InputError(
            _(
                "On these levels, these lessons have no exercise with other numbers than on the page and the "
                "standard worksheet. Choose more."
            )
        )
    if not (chosen := _filling(pool, minutes)):
        raise InputError(_("No exercise fits into so short a test."))
    topics = [lesson.title for lesson in lessons]
    chosen.sort(key=lambda item: (item.level, topics.index(item.source.topic)))
    drawn = DrawnTest(seed, tuple(map(key_of, lessons)), tuple(sorted(set(levels))), minutes, reach)
    test = Assignment(tuple(chosen), "test", drawn=drawn)
    return replace(test, minutes=minutes) if test.time > minutes else test


def filled_up(test: Assignment, seen: Collection[str]) -> Assignment:
    """With more of its lessons' exercises, optional ones too, to fill its time. They ask nothing `seen`."""
    lessons = list(map(find_lesson, test.lessons))
    levels = test.drawn.levels if test.drawn else LEVELS
    taken = [original(item.source) for item in test.items]
    reach: Reach = "ideas" if any(map(is_only_in_idea, taken)) else "all"
    pool = [
        item for item in _candidates(lessons, levels, random_set(), reach, seen) if item.source not in taken
    ]
    added = _filling(sorted(pool, key=_staleness), test.time, test.items)
    return test.with_items([*test.items, *sorted(added, key=lambda item: item.level)])


def _filling(pool: Sequence[Item], minutes: int, given: Sequence[Item] = ()) -> list[Item]:
    """What is added to the `given` items, so that they fill the time."""
    chosen = list(given)
    room = int(minutes / MINUTES_PER_POINT) - sum(item.points for item in given)
    while len(chosen) < MOST_ITEMS and (pool := [item for item in pool if item.points <= room]):
        chosen.append(_most_needed(pool, chosen))
        pool.remove(chosen[-1])
        room -= chosen[-1].points
    return chosen[len(given) :]


def random_set(luck: Random | None = None) -> int:
    """A set that nobody can guess, unless they know the state of `luck`."""
    return (luck or SystemRandom()).choice(RANDOM_SETS)


def _candidates(
    lessons: Sequence[LessonFolder],
    levels: Collection[int],
    seed: int,
    reach: Reach,
    seen: Collection[str] = (),
) -> Iterator[Item]:
    """The exercises that may come, in an order and with numbers that the seed decides.

    What the ideas keep for review comes first, if the test is on those.
    """
    named = [(lesson, name) for lesson in lessons for name in _within(lesson, reach)]
    kept = set()
    if reach == "ideas":
        kept = {(each, name) for each in lessons for idea in each.ideas().values() for name in idea.review}
    draws = {(lesson, name): Random(f"test {seed} {lesson.id} {name}").random() for lesson, name in named}
    for lesson, name in sorted(named, key=lambda each: (each not in kept, draws[each])):
        if lesson.task(name).level in levels:
            source = LessonExercise(key_of(lesson), name)
            if variants := new_variants(source, int(draws[lesson, name] * VARIANTS**2) % VARIANTS, seen):
                yield Item(source, variants)


def _within(lesson: LessonFolder, reach: Reach) -> list[str]:
    """An idea's way in is too easy for a test."""
    if reach != "ideas":
        return [name for name in lesson.in_text if lesson.stretch_of(name) in STRETCHES[reach]]
    ways_in = {idea.way_in for idea in lesson.ideas().values()}
    return [name for name in lesson.makers if name not in ways_in]


def known_questions(lesson: LessonFolder) -> frozenset[str]:
    """What a class has seen before any test: the lesson's page and its standard worksheets."""
    return _known(lesson, current_language())


@cache
def _known(lesson: LessonFolder, _lang: str) -> frozenset[str]:
    on_page = [exercise.question for exercise in lesson.exercises().values()]
    return frozenset([*on_page, *lesson_worksheet(lesson).questions])


def known_to_class(source: Source) -> frozenset[str]:
    """The `known_questions` of its lesson, if it has one."""
    return known_questions(source.folder) if isinstance(source, LessonExercise) else frozenset()


def new_variants(source: Source, start: int, seen: Collection[str] = ()) -> tuple[int, int] | None:
    """Two variants from `start` on that are neither `seen` nor known from a lesson, if there are any."""
    return variants_unlike(source, start, known_to_class(source).union(seen))


def variants_unlike(source: Source, start: int, seen: Collection[str]) -> tuple[int, int] | None:
    """Two variants from `start` on that ask nothing `seen`, if there are any.

    As far as they can, the two differ from each other, and their answers from those of variant 0.
    """
    turns = [*range(start, VARIANTS), *range(start), *range(VARIANTS, ALL_VARIANTS)]
    if isinstance(source, LessonExercise) and source.rewording:
        turns = [turn for turn in turns if turn in source.rewording.variants]
    source = original(source)

    def new_variant(*unlike: Problem) -> int | None:
        """It differs above all from the first of these."""
        flaws = {}
        for variant in turns:
            problem = source.problem(variant)
            if problem.text not in seen:
                flaws[variant] = [problem == unlike[0], *(_share_answers(problem, each) for each in unlike)]
                if not any(flaws[variant]):
                    break
        return min(flaws, key=flaws.__getitem__, default=None)

    first = new_variant(source.problem(0))
    second = None if first is None else new_variant(source.problem(first), source.problem(0))
    return None if first is None or second is None else (first, second)


def _share_answers(one: Problem, other: Problem) -> bool:
    return [part.answer_text for part in one.parts] == [part.answer_text for part in other.parts]


def _staleness(item: Item) -> tuple[bool, bool]:
    """Whether both versions are alike, and whether one of them has the answer of the lesson's page."""
    own = item.problem(0)
    is_known = any(_share_answers(own, item.version(letter)) for letter in VERSIONS)
    return item.is_alike, own.parts[0].is_calculated and is_known


def _most_needed(candidates: Sequence[Item], chosen: Sequence[Item]) -> Item:
    """The first one of the level that is furthest behind its share, from the lesson with fewest points.

    Where exercises of ideas are on offer, each idea comes once before any comes again.
    """
    by_idea = any(is_only_in_idea(item.source) for item in (*candidates, *chosen))

    def topic(item: Item) -> tuple[str, str]:
        return item.source.topic, idea_of(item.source) if by_idea else ""

    by_level: Counter[int] = Counter()
    by_topic: Counter[tuple[str, str]] = Counter()
    for item in chosen:
        by_level[item.level] += item.points
        by_topic[topic(item)] += item.points

    def rank(item: Item) -> tuple[object, ...]:
        level_filled = Fraction(by_level[item.level] + 1, LEVEL_SHARES[item.level])
        points = by_topic[topic(item)]
        return points > 0, level_filled, item.is_alike, points

    return min(candidates, key=rank)
