"""The further exercises of lessons 1 to 7, each solved a second way from the numbers in its question."""

import re
from fractions import Fraction as F
from functools import cache
from importlib import import_module
from itertools import combinations, count, pairwise, product
from math import prod
from statistics import mean, pstdev

import numpy as np
import pytest
from scipy import stats

from tests.depth import at_depth
from wizardprob.classroom import course
from wizardprob.classroom.marking import (
    ChoiceExercise,
    ErrorExercise,
    Exercise,
    RegionExercise,
    TermExercise,
    TextExercise,
    Variant,
)
from wizardprob.classroom.marking.answers import worked_out
from wizardprob.classroom.marking.diagrams import Diagram
from wizardprob.support.figures import decimal, percent
from wizardprob.support.language import LANGUAGES, language

LESSONS = range(1, 8)
MAKERS = {
    make.__name__: make
    for n in LESSONS
    for make in import_module(f"wizardprob.content.lesson{n}.exercises").EXERCISES
}
P = F(2, 7)  # at which terms are compared


def successes(n, p):
    """The chance of each number of successes, trial by trial."""
    chances = [F(1)]
    for _trial in range(n):
        chances = [a * (1 - p) + b * p for a, b in zip([*chances, 0], [0, *chances], strict=True)]
    return chances


def paths(n, p, event):
    return sum(prod(p if hit else 1 - p for hit in path) for path in product((0, 1), repeat=n) if event(path))


def share(outcomes, event):
    outcomes = list(outcomes)
    return F(sum(map(bool, map(event, outcomes))), len(outcomes))


def cells(pairs):
    """The two-way table of (A, B) pairs with its sums, row by row."""
    pairs, sides = list(pairs), ({True}, {False}, {True, False})
    return [sum(a in row and b in column for a, b in pairs) for row in sides for column in sides]


def two_stages(pairs):
    """Each branch and path of the tree of equally likely (A, B) pairs."""
    table, entries = cells(pairs), []
    for yes, no, both in (table[:3], table[3:6]):
        entries += [F(both, table[-1]), F(yes, both), F(yes, table[-1]), F(no, both), F(no, table[-1])]
    return entries


def first(n, of):
    return [index < n for index in range(of)]


def average(*pairs):
    return F(sum(value * weight for value, weight in pairs), sum(weight for _value, weight in pairs))


def chain(leave, come):
    return np.array([[100 - leave, leave], [come, 100 - come]]) / 100


def from_on(holds):
    return next(n for n in count() if holds(n))


def spam_filter(total, spam, caught, false):
    bad = total * spam // 100
    good = total - bad
    pairs = [(True, b) for b in first(bad * caught / 100, bad)]
    return cells(pairs + [(False, b) for b in first(good * false / 100, good)])[:-1]


def positive_test(ill, found, false):
    positive_ill, positive_healthy = ill * found, (100 - ill) * false  # among 10,000 people
    return 1 - F(positive_healthy, positive_ill + positive_healthy)


def same_dice(n, fools):
    no_red = successes(n, F(1, 6))[0]
    both = no_red * successes(n, F(1, 5))[fools]  # Bayes' rule, from the other side
    return [percent(no_red), percent(both / successes(n, F(1, 6))[fools])]


def all_must_match(n, throws):
    missing = {n: F(1)}
    for _throw in range(throws):
        after = dict.fromkeys(range(n + 1), 0)
        for dice, chance in missing.items():
            for matches, step in enumerate(successes(dice, P)):
                after[dice - matches] += chance * step
        missing = after
    return missing[0]


def more_dice(missing, fewer, more):
    few, many = (successes(n, F(1, 3))[missing] for n in (fewer, more))
    assert few > many
    return [percent(few), percent(many)]


def turned_out_badly(number, hit, loss):
    worth = average((number, hit), (-loss, 100 - hit))
    assert worth > 1
    return [decimal(worth)]


def second_spin(lowest, fields):
    numbers = [F(n) for n in range(lowest, fields + 1)]
    return max(mean(n if n >= least else mean(numbers) for n in numbers) for least in numbers)


SECOND_WAY = {
    "raffle": lambda blanks, small, main: share([0] * blanks + [1] * small + [2] * main, bool),
    "drawing_pin": lambda throws, up, later: later * share(first(up, throws), bool),
    "two_wheels": lambda a, red_a, b, red_b: cells(product(first(red_a, a), first(red_b, b))),
    "sum_of_two": lambda one, sides, total: share(
        product(range(one, sides + 1), repeat=2), lambda pair: sum(pair) == total
    ),
    "sticker_packs": lambda kinds, packs: successes(packs, F(1, kinds))[0],
    "evening_out": lambda reds, _first, later: [f"about {reds + stats.binom.mean(later, 1 / 6):.0f}"],
    "whose_estimate": lambda a, up_a, b, up_b: [percent(share(first(up_a, a) + first(up_b, b), bool))],
    "two_lights": lambda a, b: two_stages(product(first(a // 5, 20), first(b // 5, 20)))[1:],
    "one_scores": lambda a, b: F(a + b, 100) - 2 * F(a * b, 100**2),
    "chances_summed": lambda one_in, n: sum(successes(n, F(1, one_in))[1:]),
    "any_chance": lambda a, b: sum((1 - P) ** failed * P for failed in range(a, a + b)),
    "tickets_needed": lambda p, sure: int(stats.geom.ppf(sure / 100, p / 100)),
    "overdue_number": lambda fields, _wait, n: [percent(sum(successes(n, F(1, fields))[1:]))],
    "two_cards": lambda cards, liked: two_stages(
        (a < liked, b < liked) for a, b in product(range(cards), repeat=2) if a != b
    ),
    "homework_check": lambda pupils, without: share(
        combinations(range(pupils), 3), lambda three: three[0] < without
    ),
    "seeds": lambda n, p, k: successes(n, F(p, 100))[k],
    "guessing_a_quiz": lambda n, options, k: successes(n, F(1, options))[k],
    "overbooked": lambda seats, sold, p: float(stats.binom.sf(seats, sold, p / 100)),
    "last_hit_decides": lambda k, n: paths(n, P, lambda path: sum(path) == k and path[-1]),
    "twice_the_faces": lambda n, k: [percent(successes(n, F(faces, 6))[k]) for faces in (1, 2)],
    "cards_not_dice": lambda cards, house, n, k: share(
        combinations(first(house, cards), n), lambda drawn: sum(drawn) == k
    ),
    "school_survey": lambda n, a, b, both: cells((i < a, a - both <= i < a - both + b) for i in range(n)),
    "late_by_bus": lambda n, bus, _late, both: F(both, n) / F(bus, n),
    "made_independent": lambda n, a, b: from_on(lambda both: F(both, n) >= F(a, n) * F(b, n)),
    "same_dice": same_dice,
    "spam_filter": spam_filter,
    "positive_test": positive_test,
    "knew_or_guessed": lambda options, n: 1 / (1 + (1 - P) / P * successes(n, F(1, options))[n]),
    "weather_matrix": lambda a, b: [F(a, 100), 1 - F(a, 100), F(b, 100), 1 - F(b, 100)],
    "hired_bikes": lambda station, park, leave, come: float(([station, park] @ chain(leave, come))[0]),
    "entries_squared": lambda stay, come: float(np.linalg.matrix_power(chain(100 - stay, come), 2)[0, 0]),
    "all_or_nothing": lambda n, k: paths(3, successes(n, F(1, 3))[k], any),
    "all_must_match": all_must_match,
    "steady_share": lambda leave, come: float(np.linalg.matrix_power(chain(leave, come), 500)[0, 0]),
    "won_a_few": lambda ben, mia, n: [
        percent(paths(n, F(ben, 100), all) * sum(successes(n, F(mia, 100))[:n]))
    ],
    "two_spins": lambda fields, gold: successes(2, F(gold, fields)),
    "phone_insurance": lambda fee, a, repair, b, new: average(
        (fee - repair, a), (fee - new, b), (fee, 100 - a - b)
    ),
    "never_scored": lambda n, hit: [f"score about {decimal(average((n, hit), (-1, 100 - hit)))} "],
    "safest_or_best": lambda low, a, high, b: max(
        average((n, p), (-1, 100 - p)) for n, p in ((low, a), (high, b))
    ),
    "spread_of_prizes": lambda top, a, small, b: pstdev([top] * a + [small] * b + [0] * (100 - a - b)),
    "fair_game": lambda both, one: average(*zip((0, one, both), successes(2, P), strict=True)),
    "turned_out_badly": turned_out_badly,
    "quiz_show": lambda sure, p, top, fallback: max(sure, average((top, p), (fallback, 100 - p))),
    "one_taker": lambda p, fewest: [successes(fewest + more, F(p, 100))[1] for more in range(3)],
    "moves_averaged": lambda p, a, b, other: (
        max(average((move, p), (other, 100 - p)) for move in (a, b)) / 100
    ),
    "second_spin": second_spin,
    "worth_of_staying": lambda number, n: sum(
        (number if k == 1 else -1) * p for k, p in enumerate(successes(n, P))
    ),
    "when_to_stop": lambda bust, gain: from_on(lambda n: n >= average((0, bust), (n + gain, 100 - bust))),
    "more_dice": more_dice,
}


@cache
def variants(name):
    with language("en"):
        return [MAKERS[name](Variant(number)) for number in range(course.VARIANTS)]


def distinct(name):
    return {repr(exercise): exercise for exercise in variants(name)}.values()


def given(text):
    return tuple(map(int, re.findall(r"\d+", text)))


def value(working):
    return worked_out(re.sub(r"\bp\b", f"({P})", working)).value


def result(exercise):
    if isinstance(exercise, Diagram):
        return [blank.exercise.answer for blank in exercise.blanks]
    return exercise.answer[0][0] if isinstance(exercise, RegionExercise) else value(exercise.working)


@pytest.mark.parametrize("name", sorted(MAKERS.keys() - {"bars_of_event"}))
def test_the_answer_follows_from_the_question(name):
    for exercise in list(distinct(name))[:: at_depth(5, 1)]:
        expected = SECOND_WAY[name](*given(exercise.question))
        if isinstance(exercise, TextExercise | ChoiceExercise):
            assert re.search(".*".join(map(re.escape, expected)), exercise.answer_text), exercise.question
        else:
            assert result(exercise) == (pytest.approx(expected) if isinstance(expected, float) else expected)


def test_the_words_of_an_event_give_its_bars():
    for exercise in variants("bars_of_event"):
        n, low, high = given(exercise.question)
        fits = (
            (lambda x, a, b: a < x <= b) if "more than" in exercise.question else lambda x, a, b: a <= x < b
        )
        ((lowest, highest),) = exercise.answer
        assert list(range(lowest, highest + 1)) == [x for x in range(n + 1) if fits(x, low, high)]


@pytest.mark.parametrize("name", MAKERS)
def test_there_are_many_answers_and_neighbours_differ(name):
    answers = [exercise.answer_text for exercise in variants(name)]
    assert len(set(answers)) >= 15
    assert [a for a, b in pairwise([*answers, answers[0]]) if a == b] == []


@pytest.mark.parametrize("name", MAKERS)
def test_no_typical_mistake_is_the_right_answer(name):
    for exercise in list(distinct(name))[:: at_depth(5, 1)]:
        if isinstance(exercise, Exercise | ErrorExercise | TermExercise):
            assert result(exercise) not in [value(m.working) for m in exercise.mistakes], exercise.question
        elif isinstance(exercise, RegionExercise | ChoiceExercise):
            assert {exercise.check(m.working).verdict for m in exercise.mistakes} == {"mistake"}


@pytest.mark.slow
@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_key_is_marked_as_it_says_in_each_language(name, lang):
    with language(lang):
        for number in range(3):
            exercise, english = MAKERS[name](Variant(number)), variants(name)[number]
            assert sorted(given(exercise.question)) == sorted(given(english.question))
            assert (exercise.question == english.question) == (lang == "en")
            assert exercise.check(exercise.answer_text).verdict == "right"
            for mistake in exercise.typical_mistakes:
                assert exercise.check(mistake.working).verdict == "mistake", (exercise.question, mistake)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_ten_exercises_on_three_levels_with_hints_in_steps(lesson):
    exercises = course.exercises(lesson)
    assert len(exercises) >= 10 and {exercise.level for exercise in exercises} == {1, 2, 3}
    assert min(len(exercise.hints) for exercise in exercises) >= 2
    assert len({type(exercise) for exercise in exercises}) >= 5
