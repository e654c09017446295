"""The generated exercises of lessons 8 to 10, each solved again by scipy from the numbers in its question."""

import re
from fractions import Fraction as F
from functools import cache
from itertools import count, pairwise
from math import inf

import pytest
from scipy import stats
from scipy.stats import binom, norm

from wizardprob.classroom import course
from wizardprob.classroom import marking as m
from wizardprob.classroom.lessons.text import PanelCall, Prose, for_reader
from wizardprob.support.language import LANGUAGES, language

LESSONS = (8, 9, 10)
MAKERS = {
    name: course.find_lesson(lesson).makers[name]
    for lesson in LESSONS
    for name in course.find_lesson(lesson).in_text[4 if lesson == 8 else 0 :]
}


@cache
def variants(name, lang="en"):
    with language(lang):
        return [MAKERS[name](m.Variant(number)) for number in range(course.VARIANTS + 1)]


def distinct(name, lang="en"):
    return list({(e.question, e.answer_text): e for e in variants(name, lang)}.values())


def numbers(text):
    return [float(x) if "." in x else int(x) for x in re.findall(r"\d+(?:\.\d+)?", text.replace("₀", ""))]


def right_region(n, p, level):
    return ((binom.isf(level, n, p) + 1, n),)


def from_on(is_enough):
    return ((next(filter(is_enough, count(1))), inf),)


def p_value(n, k, *table):
    assert table[1::2] == pytest.approx(binom.cdf(table[::2], n, 1 / 6), abs=5e-5)
    return pytest.approx(binom.cdf(n // 3 - k, n, 1 / 6) + binom.sf(k - 1, n, 1 / 6), abs=1e-4)


def region_from_table(n, _one, sides, level, *rest):
    table = rest[2:]
    assert table[1::2] == pytest.approx(binom.cdf(table[::2], n, 1 / sides), abs=5e-5)
    assert table[1] < 0.95 < table[-1] and 0.95 not in table
    return right_region(n, 1 / sides, level / 100)


def many_tests(dice, loaded, level, power):
    false, caught = F((dice - loaded) * level, 100), F(loaded * power, 100)
    assert false / (false + caught) > F(15, 100)  # "far more than 5 %"
    alarms = false + caught
    return [
        false,
        dice - loaded - false,
        dice - loaded,
        caught,
        loaded - caught,
        loaded,
        alarms,
        dice - alarms,
    ]


def alarm_tree(loaded, first, second):
    blanks = []
    for kind, alarm in ((100 - loaded, first), (loaded, 100 - second)):
        blanks += [kind, alarm, kind * alarm / 100, 100 - alarm, kind * (100 - alarm) / 100]
    return [blank / 100 for blank in blanks]


def usual_guests(n, share, sigmas):
    inside = [k for k in range(n + 1) if (100 * k - n * share) ** 2 <= sigmas**2 * n * share * (100 - share)]
    return ((inside[0], inside[-1]),)


def normal_at_most(_one, sides, k, n):
    mean, variance = binom.stats(n, 1 / sides)
    estimate = norm.cdf(k + 0.5, mean, variance**0.5)
    assert variance > 9 and estimate == pytest.approx(binom.cdf(k, n, 1 / sides), abs=0.01)
    return estimate


SECOND_WAY = {
    "p_value": p_value,
    "two_sided_region": lambda n, level: (
        (0, binom.ppf(level / 200, n, 0.5) - 1),
        *right_region(n, 0.5, level / 200),
    ),
    "poll_interval": lambda n, k, level, _factor: list(
        norm.interval(level / 100, k / n, binom.std(n, k / n) / n)
    ),
    "many_tests": many_tests,
    "chi_square_error": lambda *counts: stats.chisquare(counts).statistic,
    "narrower_interval": lambda n, wide, narrow: from_on(lambda more: wide**2 * n <= narrow**2 * more)[0][0],
    "region_from_table": region_from_table,
    "first_kind": lambda n, k: binom.sf(k - 1, n, 1 / 6),
    "second_kind": lambda n, k, share: binom.cdf(k - 1, n, share / 100),
    "left_region": lambda share, n, level: ((0, binom.ppf(level / 100, n, share / 100) - 1),),
    "quiz_region": lambda n, answers, level: right_region(n, 1 / answers, level / 100),
    "decision_table": lambda n, k, *shares: [
        side(k - 1, n, share / 100) for share in shares for side in (binom.cdf, binom.sf)
    ],
    "alarm_tree": alarm_tree,
    "limit_error": lambda n, level: right_region(n, 0.5, level / 100)[0][0],
    "all_in_a_row": lambda level, share: from_on(lambda n: F(share, 100) ** n <= F(level, 100)),
    "sigma_interval": lambda n, *_two: [binom.mean(n, 1 / 6) + z * binom.std(n, 1 / 6) for z in (-2, 2)],
    "normal_at_most": normal_at_most,
    "sample_size": lambda share, _sure, margin, z: from_on(
        lambda n: z * (share * (100 - share) / n) ** 0.5 <= margin + 1e-12
    ),
    "at_least_one": lambda one_in, sure: ((stats.geom.ppf(sure / 100, 1 / one_in), inf),),
    "sigmas_away": lambda n, k: (k - binom.mean(n, 0.5)) / binom.std(n, 0.5),
    "usual_guests": usual_guests,
    "filling_machine": lambda mean, sigma, limit: norm.cdf(limit, mean, sigma),
    "logarithm_error": lambda share, sure: stats.geom.ppf(sure / 100, share / 100),
}


def true_option(exercise, is_true):
    assert [option for option in exercise.options if is_true(option)] == [exercise.right]


def hypotheses(e):
    wanted = "≥ .* few" if "fewer" in e.question else "≤ .* many"
    true_option(e, lambda option: re.search(wanted, option) and numbers(option) == numbers(e.question))


def may_we_approximate(e):
    true_option(e, lambda option: binom.std(numbers(option)[0], numbers(option)[1] / numbers(option)[2]) > 3)


def not_significant(e):
    level, share = numbers(e.question)
    assert share > level
    true_option(e, lambda option: "fair or loaded" in option and numbers(option) == [share])


def value_at(term, p):
    return float(m.Mistake(term.replace("p", f"({p})"), "").value)


def sample_check(e):
    (n,) = numbers(e.question)
    assert [value_at(e.working, p) for p in (0.1, 0.37)] == pytest.approx(binom.cdf(1, n, [0.1, 0.37]))


def size_for_any_p(e):
    for p in (0.1, 0.37):
        n = value_at(e.working, p)
        assert 2 * (p * (1 - p) / n) ** 0.5 == pytest.approx(1 / numbers(e.question)[1])


def spread_table(e):
    p = numbers(e.question)[0] / 100
    assert values(e) == pytest.approx(
        [f(*numbers(row), p) for row in e.rows for f in (binom.mean, binom.std)]
    )


def picked_afterwards(e):
    tests, level = numbers(e.question)
    assert numbers(e.model) == [tests, round(100 * binom.sf(0, tests, level / 100), 1)]


def which_null(e):
    assert f"p ≤ {numbers(e.question)[0]} %" in e.model


def two_hospitals(e):
    *sizes, share = numbers(e.question)
    small, large = (binom.sf(n * share // 100, n, 0.5) for n in sizes)
    distances = [(n * share / 100 - n / 2) / binom.std(n, 0.5) for n in sizes]
    assert small > large and numbers(e.model)[1:] == pytest.approx(distances, abs=0.0501)


JUDGED = [
    hypotheses,
    may_we_approximate,
    not_significant,
    sample_check,
    size_for_any_p,
    spread_table,
    picked_afterwards,
    which_null,
    two_hospitals,
]
JUDGES = {judge.__name__: judge for judge in JUDGED}


def values(exercise):
    match exercise:
        case m.ErrorExercise():
            return float(exercise.correction.answer)
        case m.IntervalExercise():
            return [float(end.answer) for end in exercise.ends]
        case m.TableExercise() | m.TreeExercise():
            return [float(blank.exercise.answer) for blank in exercise.blanks]
    return float(exercise.answer)


@pytest.mark.slow
@pytest.mark.parametrize("name", MAKERS)
def test_the_answer_follows_from_the_question(name):
    for exercise in distinct(name):
        if name in JUDGES:
            JUDGES[name](exercise)
            continue
        expected = SECOND_WAY[name](*numbers(exercise.question))
        if isinstance(exercise, m.RegionExercise) or name == "p_value":
            assert exercise.answer == expected, exercise.question
        else:
            assert values(exercise) == pytest.approx(expected, rel=2e-3, abs=0) and values(
                exercise
            ) == pytest.approx(expected, abs=1e-5), exercise.question


@pytest.mark.parametrize("name", MAKERS)
def test_there_are_15_answers_and_neighbours_differ(name):
    answers = [exercise.answer_text for exercise in variants(name)]
    assert len(set(answers)) >= 15 and all(a != b for a, b in pairwise(answers))


@pytest.mark.slow
@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_key_passes_and_each_typical_mistake_is_recognised(name, lang):
    exercises = distinct(name, lang)
    with language(lang):
        for exercise in exercises[:: 1 if lang == "en" else 12]:
            assert exercise.check(exercise.answer_text).verdict == "right" and len(exercise.hints) >= 2
            for text, hint in exercise.typical_mistakes:
                verdict, message = exercise.check(text)[:2]
                hints = [other.hint for other in exercise.typical_mistakes if other.working == text]
                assert verdict == "mistake" and message in hints, (exercise.question, text, hint)


@pytest.mark.parametrize("name", MAKERS)
def test_both_languages_ask_about_the_same_numbers(name):
    for de, en in zip(variants(name, "de"), variants(name), strict=True):
        assert de.question != en.question
        assert sorted(re.findall(r"\d+", de.question)) == sorted(re.findall(r"\d+", en.question))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_ten_exercises_on_three_levels_and_of_many_kinds(lesson):
    exercises = course.exercises(lesson)
    assert len(exercises) >= 10 and {exercise.level for exercise in exercises} == {1, 2, 3}
    assert len(set(map(type, exercises))) >= 7


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_more_than_a_screen_of_text_stands_between_two_things_to_do(lesson, lang):
    """1,500 characters of Markdown, formulas included, are about 25 lines on a tablet."""
    with language(lang):
        blocks = for_reader(course.find_lesson(lesson).blocks(), solutions=False)
    stretches = [0]
    for block in blocks:
        if isinstance(block, PanelCall):
            stretches.append(len(block.prose))
        elif isinstance(block, Prose) and not {"lab", "paper", "summary"} & set(block.tags):
            stretches[-1] += len(block.markdown)
    assert max(stretches) <= 1500


def test_the_choices_and_claims_in_words():
    choices = [guess.answer_text for n in LESSONS for guess in course.guesses(n).values() if guess.options]
    assert choices == ["18", "it rises", "at most 34 hits", "twice as widely", "5,000"]
    assert 1 - binom.cdf(17, 70, 1 / 6) ** 30 == pytest.approx(2 / 3, abs=0.01)
    assert binom.pmf(833, 5000, 1 / 6) < 0.05 and 7 * 720 < 5336
