"""A simulation's reply: the finished pictures, the trials that are to fall, and the law that waits."""

import json
from collections import Counter

import pytest

from tests.views.lessons import LessonPage
from tests.views.screen import Screen
from wizardprob.classroom import course
from wizardprob.faces import FACES, Face
from wizardprob.state.lesson.commands import MakeGuesses, OpenAnswers
from wizardprob.views.lesson.experiments import Simulation


def simulation(lesson, name):
    page = LessonPage(lesson)
    panel = next(part for part in page.parts if isinstance(part, Simulation) and part.experiment_name == name)
    page.first.give(MakeGuesses(page.work.pupil, dict.fromkeys(course.guesses(lesson), 1)))
    return panel


def news(screen):
    return json.loads(screen.values("data-trials")[0])


def test_the_trials_that_fall_are_those_that_were_counted_with_their_own_dice():
    panel = simulation(1, "seven-dice")
    first = news(Screen(panel).tap("run", 10))
    screen = Screen(panel).tap("run", 100)
    second = news(screen)
    assert first["results"] + second["results"] == panel.results[""] and second["total"] == 110
    reds = [dice.count(str(FACES.index(Face.RED))) for dice in second["dice"]]
    assert reds == second["results"][:6]
    piles = dict(zip(screen.values("data-outcome"), map(int, screen.values("data-count")), strict=True))
    assert piles == Counter(map(str, panel.results[""]))
    assert news(screen.tap("clear"))["results"] == [] and len(screen.panel.html) < 20_000


def test_the_reply_stays_small_however_many_trials_there_are():
    panel = simulation(1, "one-die")
    assert max(len(Screen(panel).tap("run", count).panel.html) for count in (100, 100, 1000, 1000)) < 22_000


@pytest.mark.slow
def test_the_law_waits_for_every_answer_that_it_would_give_away():
    panel = simulation(6, "points")
    Screen(panel).tap("run", 1)
    for name in ("number", "wizards"):
        assert "wp-law" not in panel.html and "Exact chance" not in panel.html and "dotted" not in panel.html
        panel.give(OpenAnswers(panel.work.pupil, [name]))
        panel.refresh()
    assert "wp-law" in panel.html and "Exact chance" in panel.html and "dotted" in panel.html


@pytest.mark.parametrize("lesson", course.LESSONS)
def test_each_law_names_guesses_of_its_lesson_and_all_its_settings(lesson):
    for experiment in course.find_lesson(lesson).experiments().values():
        assert set(experiment.law.gives_away) <= set(course.guesses(lesson))
        assert len(experiment.law.by_setting) == len(experiment.settings)
