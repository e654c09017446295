"""Assignments, tests and marks in a room."""

import re

import pytest

from tests.hosts.server.rooms import Class, check
from tests.views.assignments import EXAM, HOMEWORK, WORDS, right_answer
from wizardprob.classroom.assignments.saving import FORMAT, KIND
from wizardprob.classroom.lessons.assigned import assigned_lesson

pytestmark = pytest.mark.slow
TEST = assigned_lesson(EXAM)


def room_with(app, assignment):
    """The teacher chooses an assignment that her browser keeps."""
    room = Class(app)
    entry = {"kind": KIND, "id": "a", "data": FORMAT.write(assignment), "time": 1}
    room.teacher.act("_ping", place=0, entries=[entry])
    assert assigned_lesson(assignment).title in room.teacher.text
    room.teacher.act("activity", assigned_lesson(assignment).name)
    return room


def own_version(pupil):
    return TEST.in_version(re.search("Version (.) of test", pupil.text)[1])


def mark_button(teacher, exercise, points):
    values = (button["data-value"] for button in teacher.sync().buttons(1) if button["data-do"] == "mark")
    return next(value for value in values if re.fullmatch(rf"\w+ {exercise} \w+ {points}", value))


def test_homework_is_marked_at_once_and_her_marks_reach_a_second_tab_but_no_pupil(app):
    room = room_with(app, HOMEWORK)
    ada = room.pupil("Ada")
    check(ada, 0, right_answer(assigned_lesson(HOMEWORK), "1"))
    check(ada, 2, WORDS)
    assert "That is right." in ada.text and "Ada 5 + ? ?" in room.teacher.sync().text
    value = mark_button(room.teacher, 3, 4)
    room.teacher.act("mark", value)
    room.teacher.act("remark", place=1, fields={f"remark-{value.split()[0]}": "Splendid"})
    second_tab = room.device.open(f"room/{room.code}")
    second_tab.tap("open_sheet")
    assert "Ada 9 B" in second_tab.text and "Splendid" in second_tab.text
    assert "Splendid" not in "".join(ada.sync().device.heard)


def test_a_mark_for_an_answer_that_has_changed_under_her_finger_is_refused(app):
    room = room_with(app, HOMEWORK)
    ada = room.pupil("Ada")
    check(ada, 2, WORDS)
    value = mark_button(room.teacher, 3, 4)
    check(ada, 2, "I have no idea at all.")
    room.teacher.act("mark", value)
    assert "has changed meanwhile" in room.teacher.text and "Ada 0 + ? ?" in room.teacher.text


def test_of_a_test_no_verdict_hint_or_solution_reaches_the_pupil(app):
    room = room_with(app, EXAM)
    ada = room.pupil("Ada")
    paper = own_version(ada)
    room.teacher.act("solutions", "open", place=0)
    check(ada, 0, "0.987")
    when_wrong = ada.text
    check(ada, 0, right_answer(paper, "1"))
    assert ada.text.count("is saved") == when_wrong.count("is saved") == 1
    check(ada, 2, WORDS)
    for do, value, place in ("hint", "0 1", 1), ("look_up", "0", 1), ("download", "", 1), ("download", "", 2):
        ada.act(do, value, place)
    heard = "".join(ada.device.heard)
    secrets = [text for task in map(paper.task, "123") for text in (task.explanation, *task.hints) if text]
    secrets += [paper.task("3").model, "That is right", "Not yet", "solved", "wp-note wp-good"]
    assert [text for text in secrets if text[:40] in heard] == [] and ada.downloads == []
    assert "Ada 5 + ? ?" in room.teacher.sync().text


@pytest.mark.parametrize("assignment", [HOMEWORK, EXAM])
def test_only_outside_a_test_a_pupils_device_gets_the_glossary(app, assignment):
    room = room_with(app, assignment)
    device = room.pupil("Ada").device
    for page in ("start", "glossary"):
        html = device.get(f"room/{room.code}/en/{page}.html").html
        assert ("A number that says how likely something is." in html) is not assignment.is_exam


def test_each_pupil_is_marked_by_their_own_version(app):
    room = room_with(app, EXAM)
    assert right_answer(TEST, "1") != right_answer(TEST.in_version("B"), "1")
    versions = {}
    for number in range(40):  # All of them get the same version once in 500 billion runs.
        pupil = room.pupil(f"P{number}x")
        versions[own_version(pupil).version] = f"P{number}x"
        check(pupil, 0, right_answer(TEST, "1"))
        if len(versions) == 2:
            break
    text = room.teacher.sync().text
    assert f"{versions['A']} 5 D" in text and f"{versions['B']} 0 F" in text


def test_after_the_end_of_a_test_no_answer_is_taken(app):
    room = room_with(app, EXAM)
    ada = room.pupil("Ada")
    answer = right_answer(own_version(ada), "1")
    room.teacher.tap("activity")
    check(ada, 0, answer)
    assert "ended the test" in ada.text and "Ada 0 –" in room.teacher.sync().text


def test_who_has_written_a_test_is_told_that_it_is_over_and_saved(app):
    room = room_with(app, EXAM)
    ada = room.pupil("Ada")
    check(ada, 0, "1/2")
    room.teacher.tap("activity")
    assert "ended the test. The answers are saved." in ada.follow().text
    assert "when your teacher begins" in room.pupil("Ben").text
