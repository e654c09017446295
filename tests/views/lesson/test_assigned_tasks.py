"""What a pupil's screen shows of a test, and of a derivation while the solutions are shut."""

import pytest

from tests.depth import at_depth
from tests.views.screen import Screen
from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.sources import LessonExercise, LongExercise
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.classroom.lessons.long_tasks import long_tasks
from wizardprob.state.lesson.commands import CheckAnswer
from wizardprob.state.lesson.visit import Visit
from wizardprob.state.lesson.work import Work
from wizardprob.state.store import Store
from wizardprob.views.lesson.assigned_tasks import AssignedTasks
from wizardprob.views.lesson.derivation import DerivationPanel
from wizardprob.views.lesson.part import PartGroup


def group_of(lesson):
    visit = Visit(lesson, Store(), keeps=False)
    visit.solutions = "shut"
    return PartGroup(visit, "en", solutions=False)


@pytest.mark.parametrize("number", at_depth([2], LESSONS))
def test_no_kind_of_answer_in_a_test_is_drawn_with_a_verdict(number, monkeypatch):
    items = tuple(Item(LessonExercise(number, name)) for name in find_lesson(number).in_text)
    lesson = assigned_lesson(Assignment(items, "test"))
    group = group_of(lesson)
    for task in lesson.on_page:
        group.visit.apply(CheckAnswer("", task, lesson.task(task).answer_text))
    monkeypatch.setattr(Work, "marked", lambda *_args: pytest.fail("A test's page asked for a verdict."))
    screen = Screen(AssignedTasks(group))
    assert screen.text.count("The answer is saved") == len(items)
    assert not screen.values("data-right") and {"hint", "look_up"}.isdisjoint(screen.values("data-do"))


def test_a_longer_task_has_its_context_once_and_lettered_parts():
    item = Item(LongExercise(next(iter(long_tasks()))))
    text = Screen(AssignedTasks(group_of(assigned_lesson(Assignment((item,), "homework"))))).text
    assert text.count(" ".join(item.version("A").context.split())) == 1 and "1a)" in text and "1d)" in text


def test_a_pupil_who_is_stuck_skips_the_step_without_its_solution():
    lesson = find_lesson(4)
    name = lesson.derivations[0]
    steps, group = lesson.steps_of(name), group_of(lesson)
    panel = DerivationPanel(group, name)
    stuck = steps[0]
    assert "Skip this step" not in Screen(panel).text
    panel.change(lambda: panel.give(CheckAnswer("", stuck, "0.98765")))
    Screen(panel).tap("skip")
    assert panel.shown_tasks() == steps[:2]
    assert panel.has_form(stuck) and not panel.shows_solution(stuck)
