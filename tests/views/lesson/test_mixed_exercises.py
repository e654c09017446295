"""Hints, earning a solution, the same exercise with other numbers, and practice across lessons."""

from dataclasses import replace

import pytest

from tests.classroom.marking.samples import lesson_of_all_kinds, samples
from tests.views.device import Device
from tests.views.lessons import LessonPage
from tests.views.screen import Screen
from wizardprob.classroom.course import LESSONS, find_lesson
from wizardprob.classroom.lessons.tasks import exercise_of
from wizardprob.classroom.lessons.whole_course import lesson_of, whole_course
from wizardprob.classroom.marking.base import Effort
from wizardprob.state.lesson.answers_file import answers_text, read_answers
from wizardprob.state.lesson.commands import Another, CheckAnswer, LookUp, OpenHint
from wizardprob.state.lesson.repetition import ChooseTopics, NextTask, standings
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.lesson.work import Work
from wizardprob.support.language import InputError
from wizardprob.views.lesson.mixed_exercises import MixedExercises

IDLE = ("0", "1", "0 %", "100 %", "0,0", "1-1", "1/2", "50 %", "-1", "999999", "x", "a b c")


def attempt(work, task, text):
    CheckAnswer(work.pupil, task, text).apply(work)


@pytest.mark.slow
@pytest.mark.parametrize("number", LESSONS)
def test_idle_answers_open_no_solution_even_with_all_hints(number):
    lesson = find_lesson(number)
    for name, exercise in lesson.exercises().items():
        texts = [text for text in IDLE if exercise.mark(text).verdict != "right"]
        work = Work(lesson, hints={name: 9})
        for text in texts:
            try:
                attempt(work, name, text)
            except InputError:
                continue
        assert not work.may_look_up(name), name
        with pytest.raises(InputError, match="serious"):
            LookUp("", name).apply(work)


@pytest.mark.parametrize(
    ("kind", "text", "shown"),
    [
        ("term", "p", Effort.IDLE),
        ("term", "1-p^3", Effort.PLAUSIBLE),
        ("region", "X >= 70", Effort.EARNEST),
        ("tree", "0|0|0|0|0|0|0", Effort.IDLE),
        ("tree", "1/6|1/6|5/6|1/6|0|0|0", Effort.EARNEST),
        ("error", "2 | 0", Effort.IDLE),
        ("error", "2 | 0.35", Effort.PLAUSIBLE),
        ("text", "a a b asdf asdf", Effort.IDLE),
        ("text", "It has no memory at all.", Effort.EARNEST),
    ],
)
def test_each_kind_tells_work_from_idleness(kind, text, shown):
    assert samples()[kind].effort(text) == shown


def test_a_pupil_who_is_stuck_gets_hints_one_by_one_and_then_the_solution(tmp_path):
    page = LessonPage(lesson_of_all_kinds(tmp_path))
    panel = page["Exercises"]
    page.check(0, "0.03333")
    page.check(0, "1/12")
    assert "Draw a" not in page.text and not page.work.may_look_up("number")
    for _double_tap in range(2):
        page.send(panel, "hint", "0 1")
    assert "Draw a <tree>." in page.text and "Follow one path." not in page.text
    page.send(panel, "hint", "0 2")
    assert "Multiply." in page.send(panel, "look_up", 0).text
    assert "Hints opened: 2 of 2." in page.download().decode("utf-8-sig")


def test_another_like_this_has_another_answer_and_is_kept_and_handed_in():
    page = LessonPage(2)
    panel = next(part for part in page.parts if "one_path" in getattr(part, "names", ()))
    page.send(panel, "check", 0, answer0="(5/6)^3/6")
    for _double_tap in range(2):
        page.send(panel, "another", 0)
    assert page.work.drawn == ["one_path/1"]
    page.send(panel, "_typed", answer0="late")
    page.send(panel, "check", "0-1", **{"answer0-1": "(5/6)^3/6"})
    assert page.work.is_solved("one_path") and not page.work.is_solved("one_path/1")
    again = LessonPage(2, device=page.device)
    assert again.work == page.work and again.work.solved == 1 and "on throw 5?" in again.text
    file = again.download()
    assert "1.2 You throw one die again and again" in file.decode("utf-8-sig")
    assert read_answers(find_lesson(2), file).work == page.work


def test_other_numbers_never_run_out_and_old_ones_are_dropped(monkeypatch):
    monkeypatch.setattr("wizardprob.state.lesson.work.MOST_DRAWN", 6)
    work = Work(find_lesson(2))
    for _turn in range(10):
        task = work.current("several_paths")
        Another("", task).apply(work)
        assert work.lesson.task(task).answer != work.lesson.task(work.current("several_paths")).answer
    assert len(set(work.drawn)) == 6


@pytest.mark.parametrize("drawn", [["one_path"], ["one_path/x"], ["one_path/-1"], [3], 7])
def test_damaged_tasks_are_refused(drawn):
    with pytest.raises(InputError, match="damaged"):
        read_work(find_lesson(2), write_work(Work(find_lesson(2))) | {"drawn": drawn})


def test_a_hint_cannot_be_skipped_to(tmp_path):
    work = Work(find_lesson(lesson_of_all_kinds(tmp_path)))
    OpenHint("", "number", 2).apply(work)
    assert not work.hints


def next_task(work):
    NextTask(work.pupil, "".join(work.tasks[-1:])).apply(work)
    return work.tasks[-1]


def test_what_went_wrong_returns_until_it_was_right_twice():
    work = Work(whole_course(), "mia")
    ChooseTopics("mia", [1, 2, 3], [1, 2, 3]).apply(work)
    first = next_task(work)
    attempt(work, first, work.lesson.task(first).typical_mistakes[0].working)
    for _turn in range(11):
        task = next_task(work)
        attempt(work, task, work.lesson.task(task).answer_text)
    places = [place for place, task in enumerate(work.tasks) if exercise_of(task) == exercise_of(first)]
    assert places == [0, 3, 9]
    assert not any(standing.owed for standing in standings(work).values())
    assert set(map(lesson_of, work.tasks)) == {1, 2, 3}
    assert read_answers(whole_course(), answers_text(work)).work == work
    with pytest.raises(InputError, match="page for practice"):
        read_answers(find_lesson(1), answers_text(work))


def test_two_pupils_practise_on_one_tablet():
    device, panel = Device(), MixedExercises("en")
    device.open(panel)
    panel.act("next")
    assert "Choose at least one lesson" in panel.html
    panel.act("topics", lesson2="on", level1="on")
    for _double_tap in range(2):
        panel.act("next")
    (task,) = panel.work.tasks
    key = panel.key(task)
    panel.receive({"do": "_typed", "fields": {"nickname": "Mia", f"answer{key}": "1/"}})
    mias = replace(panel.work)

    later = MixedExercises("de")
    device.open(later, same_tab=False)
    assert 'role="dialog"' in later.html and "1/" not in Screen(later).text
    later.act("resume", f"lesson/practice|{later.visit.entries()[0].id}")
    assert later.work == mias and later.work.field_text(task) == "1/"
    later.act("next_pupil")
    assert not later.work and "Übung starten" in later.html
