"""Two tabs of a notebook share a kernel, as two cells do. Each has its own panel for the same work."""

from tests.views.screen import Screen
from wizardprob.classroom.course import find_lesson
from wizardprob.views.lesson.panels import LessonPanels


def panels(number):
    return LessonPanels(find_lesson(number), "en")


def type_into(panel, **fields):
    panel.receive({"do": "_typed", "fields": fields})


def test_a_check_in_one_panel_keeps_what_was_entered_in_the_other():
    lesson = panels(1)
    first, second = lesson.exercises(), lesson.exercises("expected_count", "raffle")
    type_into(second, answer2="333")
    second.act("check", 4, answer4="0.55")
    Screen(first).press({"data-do": "check", "data-value": "0"}, answer0="1/2")
    texts = [first.work.field_text(task) for task in ("one_die", "expected_count", "raffle")]
    assert texts == ["1/2", "333", "0.55"]


def test_a_slider_that_was_moved_in_one_panel_is_guessed_in_the_other():
    lesson = panels(2)
    first, second = lesson.guess("tries"), lesson.guess("tries")
    type_into(second, tries="12")
    assert "Your guess: 12" in Screen(first).tap("guess").text.replace("\u00a0", " ")


def test_typing_leaves_a_panel_with_other_exercises_alone():
    lesson, replies = panels(1), []
    first, other = lesson.exercises("one_die"), lesson.exercises("raffle")
    other.listener = replies.append
    type_into(first, answer0="2/")
    assert first.work.field_text("one_die") == "2/" and not replies
