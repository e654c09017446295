from collections import Counter
from random import Random
from statistics import fmean, pstdev

import pytest
from scipy.stats import binom

import wizardprob as wp
from tests.depth import at_depth
from wizardprob.classroom import course
from wizardprob.classroom.lessons.experiments import running_means

TRIALS = at_depth(150, 3000)


def chance(lesson, name):
    return course.guesses(lesson)[name].chance


def play(lesson, name, luck, setting=""):
    return course.find_lesson(lesson).experiments()[name].play(setting, luck)


@pytest.mark.parametrize(
    ("lesson", "name", "setting", "expected"),
    [
        (1, "one-die", "", 1 / 6),
        (1, "seven-dice", "", 7 / 6),
        (2, "tries", "", chance(2, "tries")),
        (2, "due", "", 1 / 6),
        (3, "joker", "with wizards", 7 / 3),
        (4, "table", "", 2 * (1 - (5 / 6) ** 7) + (5 / 6) ** 7),
        (5, "rounds", "", chance(5, "rounds")),
        (6, "points", "red 4", wp.odds("red 4", joker="red").points),
        (6, "points", "red 1 without wizards", wp.odds("red 1", joker="blue").points),
        (7, "last", "2 dice", 4 / 9),
        (7, "last", "5 dice", 80 / 243),
        (7, "rider", "", -2966 / 1296),
        (8, "fair", "", 70),
        (8, "alarm", "loaded dice", chance(8, "loaded")),
        (8, "near", "", chance(8, "near")),
        (8, "covers", "", 0.95),
        (8, "six-looks", "six single tests", chance(8, "six-looks")),
        (8, "six-looks", "one chi-square test", 0.05),
        (9, "luck", "", 70 / 6),
        (9, "knack", "α = 5 %", chance(9, "knack")),
        (10, "scatter", "180 dice", 0),
        (10, "area", "", chance(10, "area")),
        (10, "precise", "50 dice", 0.1510),  # Only 8 wizards are near enough.
    ],
)
def test_a_simulation_settles_at_the_exact_figure(lesson, name, setting, expected):
    luck = Random(1)
    results = [int(play(lesson, name, luck, setting).result) for _n in range(TRIALS)]
    assert fmean(results) == pytest.approx(float(expected), abs=4 * pstdev(results) / TRIALS**0.5)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", course.LESSONS)
def test_each_result_comes_as_often_as_the_exact_law_says(lesson):
    luck, trials = Random(3), 1500
    for name, experiment in course.find_lesson(lesson).experiments().items():
        for number, setting in enumerate(experiment.settings):
            if (law := experiment.law.chances(number)) is None:
                continue
            tally = Counter(experiment.play(setting, luck).result for _n in range(trials))
            assert float(sum(law.values())) == pytest.approx(1) and all(law[result] for result in tally)
            for result, exact in law.items():
                low, high = binom.interval(1 - 1e-5, trials, float(exact))
                assert low <= tally[result] <= high, (name, setting, result)


def test_the_dice_shown_are_those_that_were_judged():
    luck = Random(2)
    for _n in range(200):
        hit, throws = play(5, "rounds", luck)
        assert hit == (wp.Dice(throws[-1]).count("red", "red") == 3) and len(throws) <= 3
        red, (faces,) = play(2, "due", luck)
        assert [face == "red" for face in faces] == [False] * 5 + [red]


def test_running_means_are_thinned_out_but_end_at_the_last_trial():
    means = running_means([1, 0, 0] * 3001)
    assert (means[1], means[2], 3 * means[9003]) == (1, 0.5, 1) and len(means) < 250
