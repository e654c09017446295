"""A derivation's steps are tasks: the teacher gets their marks, and a lesson of one's own may have some."""

import json

import pytest
from click.testing import CliRunner

from tests.views.lesson.test_derivations import builder, opened
from tests.views.lessons import LessonPage
from tests.views.screen import Screen
from wizardprob.authoring.checking import problems_of
from wizardprob.classroom.course import exercises, find_lesson
from wizardprob.cli import collect
from wizardprob.state.class_work import ClassWork, Mark, row_of
from wizardprob.state.lesson.answers_file import read_answers
from wizardprob.support.language import _, language
from wizardprob.views.print.lesson_text import lesson_text
from wizardprob.views.print.worksheets import teacher_sheet

OWN = """
from wizardprob.authoring import Derivation, Exercise, Plan, TableExercise

def plan():
    return Plan("Coins", "How often?")

def two_coins():
    count = TableExercise("Count the outcomes.", "", ["outcomes"], ["no head", "one"], [[1, 2]], totals=False)
    chance = Exercise("So how likely is one head?", "Two of four fit.", "2/4")
    return Derivation("two coins", {"count": count, "chance": chance})

DERIVATIONS = [two_coins]
"""


def own_lesson(folder, code=OWN, text="::: explore two-coins\n"):
    (folder / "lesson.py").write_text(code, "utf-8")
    (folder / "en.md").write_text(text, "utf-8")
    return find_lesson(folder)


def answer(page, derivation, step, *texts):
    for text in texts:
        screen = page.send(builder(page, derivation), "check", step, **{f"{derivation}-{step}": text})
    return screen


def table_of(page):
    answers = read_answers(page.work.lesson, page.download("Ada"))
    return ClassWork(page.work.lesson, [row_of(answers, is_final=True)])


@pytest.fixture
def page():
    page = opened(3)
    answer(page, "formula", "count", "70", "35")
    answer(page, "formula", "plain", "0.5", "0.6", "0.7")
    return page


def test_the_marks_of_steps_reach_the_table_and_count_as_no_exercise(page):
    table = table_of(page)
    (row,) = table.rows
    marks = [row.results[f"formula:{step}"].mark for step in ("count", "plain", "helped")]
    assert marks == [Mark.RIGHT_LATER, Mark.STUCK, Mark.UNTOUCHED]
    assert table.stuck() == {"Ada": ["B2"]} and row.solved == page.work.solved == 0
    assert [(table.name_of(each.task), each.answers) for each in table.mistakes()] == [("Step B1", ("70",))]
    cells = dict(zip(*table.table(), strict=True))
    assert cells["Step B1 (red 3 in one throw)"] == "right after a mistake"
    assert (cells["Answer B1"], cells["Attempts B1"]) == ("35", 2)
    assert page.work.lesson.task("formula:count") not in exercises(3)


def test_collect_has_the_steps(page, tmp_path):
    (tmp_path / "ada.txt").write_bytes(page.download("Ada"))
    shown = CliRunner().invoke(collect.command, [str(tmp_path)]).output
    assert "B: red 3 in one throw" in shown and "Ada · · · (✓) ! ·" in " ".join(shown.split())
    (lesson,) = json.loads(CliRunner().invoke(collect.command, [str(tmp_path), "--json"]).output)["lessons"]
    steps = lesson["pupils"][0]["steps"]
    assert steps["formula:count"] == {"mark": "right_later", "attempts": 2, "answer": "35"}
    assert lesson["mistakes"] == [] and lesson["step_mistakes"][0]["step"] == "formula:count"


def test_a_late_keystroke_does_not_reopen_a_solved_step(page):
    screen = page.send(builder(page, "formula"), "_typed", **{"formula-count": "3"})
    assert "That is right" in screen.text and not page.work.typed


def test_solutions_that_the_teacher_opens_are_noted_and_can_be_shut_again(page):
    part = builder(page, "formula")
    part.visit.solutions = "open"
    part.refresh()
    assert part.html.count("wp-box") == 3 and page.work.shown == {"formula:plain", "formula:helped"}
    part.visit.solutions = "shut"
    screen = answer(page, "formula", "plain", "C(7,3)*(1/6)^3*(5/6)^4")
    assert part.html.count("wp-box") == 2 and "Show the solution" not in screen.text
    assert table_of(page).rows[0].results["formula:plain"].mark is Mark.LOOKED_UP


def test_a_table_that_is_checked_field_by_field_shows_no_mistake():
    page, fields = opened(2), {}
    for index, text in enumerate(["6", "5", "25"]):
        fields[f"players-arrivals.{index}"] = text
        page.send(builder(page, "players"), "check", "arrivals", **fields)
    table = table_of(page)
    assert table.rows[0].results["players:arrivals"] == (Mark.RIGHT, 1, "6 | 5 | 25")
    assert table.mistakes() == []


def test_a_table_that_is_half_done_and_right_is_not_called_wrong():
    page = opened(2)
    for text in ("1", "2", "3", "6"):
        page.send(builder(page, "players"), "check", "arrivals", **{"players-arrivals.0": text})
    table = table_of(page)
    assert table.rows[0].results["players:arrivals"] == (Mark.PARTLY, 3, "6 | |")
    assert not table.stuck() and not table.done("players:arrivals")
    assert "3 | | (not right)\n    6 | | (right so far)" in page.download("Ada").decode()


def test_a_tapped_tree_reaches_the_teacher_in_words():
    page, told = opened(2), "Throw again after: not red; not red → red"
    for tap in ("fork N", "fork NR"):
        page.send(builder(page, "tree"), "tap", f"grow {tap}")
    page.send(builder(page, "tree"), "check", "grow")
    table = table_of(page)
    assert table.rows[0].results["tree:grow"].answer == told and table.mistakes()[0].answers == (told,)
    assert told in page.download("Ada").decode()


def test_the_check_speaks_the_authors_language_about_the_other_text(tmp_path):
    (tmp_path / "de.md").write_text("::: explore two-coins\n", "utf-8")
    with language("de"):
        notes = [problem.message for problem in problems_of(own_lesson(tmp_path, text="Coins.\n"))]
        assert notes == [
            _("The languages do not place the same panels."),
            _("The text has no line '::: {words}'.", words="explore two-coins"),
        ]


def test_a_derivation_that_is_not_listed_is_pointed_out(tmp_path):
    (problem,) = problems_of(own_lesson(tmp_path, OWN.replace("DERIVATIONS = [two_coins]", "")))
    assert problem.message == "Add two_coins to DERIVATIONS in lesson.py."


def test_a_tree_that_has_not_grown_gets_an_answer_too():
    page = opened(2)
    assert "a try is left" in page.send(builder(page, "tree"), "check", "grow").text


def test_an_own_lesson_has_its_own_derivation_and_may_borrow_one(tmp_path):
    lesson = own_lesson(tmp_path, text="::: explore formula\n\n::: explore two-coins\n")
    assert problems_of(lesson) == []
    page = LessonPage(tmp_path)
    assert "So how likely" not in page.text
    page.send(
        builder(page, "two-coins"), "check", "count", **{"two-coins-count.0": "1", "two-coins-count.1": "2"}
    )
    answer(page, "two-coins", "chance", "50 %")
    answer(page, "formula", "count", "35")
    assert Screen(builder(LessonPage(tmp_path, device=page.device), "two-coins")).text.count("is right") == 2
    table = table_of(page)
    assert [label for step, label in table.steps.items() if table.done(step)] == ["A1", "B1", "B2"]


def test_steps_without_a_task_for_paper_are_printed_with_their_solutions_last(tmp_path):
    _name, text = lesson_text(own_lesson(tmp_path))
    task, solutions = text.split("Hints and solutions")
    assert task.count('class="wp-gap"') == 2 and "Two of four fit." not in task
    assert "Two of four fit." in solutions and "Two of four fit." in teacher_sheet(tmp_path)[1]


def test_the_hints_of_printed_steps_stand_with_the_other_hints(tmp_path):
    _name, text = lesson_text(own_lesson(tmp_path, OWN.replace('"2/4"', '"2/4", hints=["List.", "Count."]')))
    task, solutions = text.split("Hints and solutions")
    assert "Step 2 (two coins).</b> List. → Count." in solutions and "List." not in task


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"2/4"', '"4/2"', "is no chance"),
        ('"count": count', '"my count": count', "letters, digits and hyphens"),
        ('{"count": count, "chance": chance}', "[count, chance]", "dictionary of exercises"),
        ("    return Derivation", "    Derivation", "two_coins() must return Derivation"),
        ("[two_coins]", "[two_coins()]", "DERIVATIONS lists functions"),
        ("two_coins", "coins", "no line '::: explore coins'"),
    ],
)
def test_the_checker_names_what_is_wrong_with_a_derivation(tmp_path, old, new, said):
    problems = problems_of(own_lesson(tmp_path, OWN.replace(old, new)))
    assert any(said in problem.message for problem in problems), problems
