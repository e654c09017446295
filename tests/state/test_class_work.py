"""The mark that a pupil's attempts earn."""

import json
from pathlib import Path

import pytest

from wizardprob.classroom.course import find_lesson
from wizardprob.state.class_work import ClassWork, Mark, row_of
from wizardprob.state.lesson.answers_file import Answers, answers_text
from wizardprob.state.lesson.commands import Another, CheckAnswer, LookUp, SeeSolutions
from wizardprob.state.lesson.repetition import standings
from wizardprob.state.lesson.saving import read_work, write_work
from wizardprob.state.lesson.work import MOST_ATTEMPTS, Work

LESSON = find_lesson(2)
TASK = "tries_with_joker"
RIGHT, WRONG, UNREAD = (CheckAnswer("a", TASK, "19/27"), CheckAnswer("a", TASK, "3/6"), "19/27 or 1/(")
SEE, LOOK_UP = SeeSolutions("a", [TASK]), LookUp("a", TASK)
MANY_WRONG = [CheckAnswer("a", TASK, f"{n}/100") for n in range(2, MOST_ATTEMPTS + 5)]


def after(*commands):
    work = Work(LESSON, "a")
    for command in commands:
        command.apply(work)
    return work


def row(work):
    return row_of(Answers(work, "Ada", "en"), is_final=True)


@pytest.mark.parametrize(
    ("commands", "mark"),
    [
        ([RIGHT, SEE, WRONG, SEE, RIGHT], Mark.RIGHT),
        ([RIGHT, WRONG, LOOK_UP], Mark.RIGHT),
        ([RIGHT, *MANY_WRONG], Mark.RIGHT),
        ([WRONG, RIGHT, *MANY_WRONG, SEE], Mark.RIGHT_LATER),
        ([SEE, RIGHT], Mark.LOOKED_UP),
        ([WRONG, SEE, RIGHT], Mark.LOOKED_UP),
        ([CheckAnswer("a", TASK, "8/27"), LOOK_UP, RIGHT], Mark.LOOKED_UP),
        ([WRONG, SEE], Mark.WRONG),
        ([SEE], Mark.UNTOUCHED),
    ],
)
def test_a_solution_spoils_only_what_was_not_solved_before_it(commands, mark):
    work = after(*commands)
    assert row(work).results[TASK].mark is mark
    assert work.is_solved(TASK) == (RIGHT in commands)


def test_other_numbers_after_a_solution_are_right_but_not_at_once():
    work = after(SEE, Another("a", TASK))
    task = work.current(TASK)
    CheckAnswer("a", task, LESSON.task(task).answer_text).apply(work)
    assert row(work).results[TASK].mark is Mark.RIGHT_LATER


@pytest.mark.parametrize(
    ("attempts", "result"),
    [
        ([UNREAD], (Mark.OPEN, 0, UNREAD)),
        (["0.1", "0.2", UNREAD, "0.3"], (Mark.OPEN, 3, UNREAD)),
        ([UNREAD, "19/27"], (Mark.RIGHT, 1, "19/27")),
    ],
)
def test_an_answer_that_cannot_be_read_is_no_attempt_gone_wrong(attempts, result):
    marked = row(Work(LESSON, "a", attempts={TASK: attempts}))
    assert marked.results[TASK] == result
    assert UNREAD not in [wrong.answer for wrong in marked.wrong] and not marked.texts


def test_an_answer_that_cannot_be_read_owes_no_practice():
    assert standings(Work(LESSON, "a", attempts={TASK: [UNREAD, "19/27"]}))[TASK].owed == 0
    assert standings(Work(LESSON, "a", attempts={TASK: [UNREAD, "3/6"]}))[TASK].owed == 2


def test_checking_field_by_field_owes_no_practice():
    task, lesson = "spread_table", find_lesson(10)
    whole = lesson.task(task).answer_text
    assert standings(Work(lesson, attempts={task: [whole.split("|")[0] + "|", whole]}))[task].owed == 0
    assert standings(Work(lesson, attempts={task: ["7 |", whole]}))[task].owed == 2


def test_an_open_answer_is_open_in_the_table_the_file_and_the_json(cli, tmp_path):
    work = Work(LESSON, "a", attempts={TASK: [UNREAD]})
    assert not work.is_done(TASK) and work.solved == 0
    table = ClassWork(LESSON, [row(work)])
    assert (table.done(TASK), table.stuck(), table.mistakes()) == (0, {}, [])
    assert table.table()[1][8:11] == ["open: the teacher decides", UNREAD, 0]
    (tmp_path / "a.txt").write_text(answers_text(work, "Ada"), "utf-8")
    assert f"{UNREAD} (open: the teacher decides)" in answers_text(work)
    (pupil,) = json.loads(cli("collect", tmp_path, "--json").out)["lessons"][0]["pupils"]
    assert pupil["exercises"][TASK] == {"mark": "open", "attempts": 0, "answer": UNREAD}
    assert f"Exercise 3, Ada: '{UNREAD}' The right answer: 19/27" in cli("collect", tmp_path).out


def of_format_2(lesson, task, text):
    data = {"format": 2, "attempts": {task: [text]}, "typed": {}, "looked_up": []}
    return read_work(lesson, data)


@pytest.mark.parametrize(
    ("lang", "text", "mark"),
    [
        ("en", "1,012.5 | 22.5 | 4,050 | 45 | 9,112.5 | 67.5", Mark.RIGHT),
        ("de", "1012,5 | 22,5 | 4.050 | 45 | 9112,5 | 67,5", Mark.RIGHT),
        ("de", "1012,5 | 22,5 | 4050 | 45.000 | 9112,5 | 67,5", Mark.RIGHT),
        ("en", "1012.5 | 22.5 | 4,500 | 45 | 9112.5 | 67.5", Mark.OPEN),
        ("en", "1012.5 | 22.5 | 4,050 | 54 | 9112.5 | 67.5", Mark.OPEN),
        ("de", "1012,5 | 22,5 | 4,050 | 45 | 9112,5 | 67,5", Mark.RIGHT),
        ("de", "1012,5 | 22,5 | 4,500 | 45 | 9112,5 | 67,5", Mark.WRONG),
    ],
)
def test_an_answer_of_format_2_with_two_readings_stays_right_if_one_is(lang, text, mark):
    lesson = find_lesson(10)
    work = read_work(lesson, write_work(of_format_2(lesson, "spread_table", text)))
    assert row_of(Answers(work, "Ada", lang), is_final=True).results["spread_table"][::2] == (mark, text)


def test_only_old_answers_are_spared_the_question_and_only_about_their_notation():
    lesson = find_lesson(1)
    assert of_format_2(lesson, "drawing_pin", "It is 596!").is_solved("drawing_pin")
    assert not of_format_2(lesson, "drawing_pin", "not 596").is_solved("drawing_pin")
    assert not Work(lesson, attempts={"drawing_pin": ["It is 596!"]}).is_solved("drawing_pin")


def test_an_answer_of_format_2_that_is_right_in_neither_reading_is_open(cli):
    code = Path(__file__).parent / "hand_ins/hand-ins-format-2/emil-code.txt"
    (pupil,) = json.loads(cli("collect", code, "--json").out)["lessons"][0]["pupils"]
    assert pupil["exercises"]["drawing_pin"] == {"mark": "open", "attempts": 0, "answer": "1,296"}
