"""The exercises and worked examples of the ideas of lessons 3 to 10, each solved a second way."""

import re
from statistics import mean, pstdev, pvariance

import pytest
from scipy.optimize import brentq

from tests.content.test_further_exercises import from_on
from tests.content.test_inference_exercises import numbers, values
from tests.depth import at_depth
from wizardprob.classroom import marking as m
from wizardprob.classroom.course import VARIANTS, find_lesson
from wizardprob.classroom.lessons.text import Prose
from wizardprob.support.language import LANGUAGES, language

LESSONS = [find_lesson(number) for number in range(3, 11)]
ADDED = {name: lesson for lesson in LESSONS for name in lesson.makers if name not in lesson.in_text}
IDEAS = {name: idea for lesson in LESSONS for name, idea in lesson.ideas().items()}


def urn(*pairs):
    """Each value as often as its weight says."""
    return [value for value, weight in pairs for _ball in range(weight)]


def root(function, low=0, high=1):
    return brentq(function, low, high, xtol=1e-12)


def two_routes(short, long, usual, often, jam):
    bike, bus = [short, long], urn((usual, often), (jam, 100 - often))
    assert mean(bike) == mean(bus)
    return [mean(bike), pstdev(bike), pstdev(bus)]


def variance_of_three(low, high, each, middle):
    results = urn((low, each), (high, each), (middle, 100 - 2 * each))
    assert mean(results) == middle
    return pvariance(results)


def expected_value(fields, top, small, loss):
    wheel = urn((top, 1), (small, 3), (-loss, fields - 4))
    return [wheel.count(-loss) / fields, mean(wheel), sum(10 * wheel)]


def standard_deviation(*pairs):
    results = urn(*zip(pairs[::2], pairs[1::2], strict=True))
    return [mean(results), pvariance(results), pstdev(results)]


def deciding_by_expectation(stake, wizard, fool):
    def gain(top):
        return mean([top, fool, 0, 0, 0, 0]) - stake

    return [gain(wizard) + stake, gain(wizard), root(gain, 0, 100)]


# From the numbers of the English question to the answer, the numbers of a model answer, or the right option.
SECOND_WAY = {
    "wheel_average": lambda spins, high, often, low: mean(urn((high, often), (low, spins - often))),
    "club_raffle": lambda tickets, price, main, n, small: mean(
        prize - price for prize in urn((main, 1), (small, n), (0, tickets - n - 1))
    ),
    "coin_prizes": lambda *prizes: pstdev(prizes),
    "variance_of_three": variance_of_three,
    "goals_spread": lambda none, one: pstdev(urn((0, none), (1, one), (2, 100 - none - one))),
    "two_routes": two_routes,
    "fair_stake": lambda prize, p: mean(urn((prize, p), (0, 100 - p))),
    "fair_prize": lambda fields, stake, n, small: from_on(
        lambda main: mean(urn((main, 1), (small, n), (0, fields - n - 1))) >= stake
    ),
    "parcel_insurance": lambda worth, refund, fee: root(lambda p: (p * worth - fee) - p * refund),
}
# From the numbers of an example's question to the results of its lines.
EXAMPLES = {
    "expected_value": expected_value,
    "standard_deviation": standard_deviation,
    "deciding_by_expectation": deciding_by_expectation,
}


@pytest.mark.parametrize("name", ADDED)
def test_the_answer_follows_from_the_question(name):
    for exercise in map(ADDED[name].numbered(name), range(0, VARIANTS, at_depth(23, 1))):
        expected = SECOND_WAY[name](*numbers(exercise.question))
        if isinstance(exercise, m.ChoiceExercise):
            assert [option for option in exercise.options if re.search(expected, option)] == [exercise.right]
        elif isinstance(exercise, m.TextExercise):
            assert numbers(exercise.model) == pytest.approx(expected, abs=0.051), exercise.question
        elif isinstance(exercise, m.RegionExercise):
            assert exercise.answer == expected, exercise.question
        else:
            assert values(exercise) == pytest.approx(expected), exercise.question


@pytest.mark.parametrize("name", IDEAS)
def test_the_lines_of_a_worked_example_follow_from_its_question(name):
    example = IDEAS[name].example
    results = [float(m.Exercise("", "", line.working).answer) for line in example.lines if line.working]
    assert results == pytest.approx(EXAMPLES[name](*numbers(example.question)))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_activity_names_steps_that_its_lesson_has(lang):
    with language(lang):
        for lesson in LESSONS:
            text = "\n".join(block.markdown for block in lesson.blocks() if isinstance(block, Prose))
            headings = set(re.findall(r"(?m)^## (.+)$", text))
            for name, idea in lesson.ideas().items():
                named = re.findall(r"(?<= )['„](.+?)['“](?!\w)", idea.activity)
                assert named and set(named) <= headings, name
