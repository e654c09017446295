"""What answers earn, and the short form of a work."""

from fractions import Fraction
from random import Random

import pytest

from tests.views.assignments import EXAM, HOMEWORK, WORDS, right_answer, work_on
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.assigned import assigned_lesson
from wizardprob.state.lesson import commands
from wizardprob.state.lesson.compact import as_much_as_fits, compact, expanded
from wizardprob.state.lesson.points import as_handed_in, earned, percentage
from wizardprob.support.language import InputError

LESSON, TEST = assigned_lesson(HOMEWORK), assigned_lesson(EXAM)


def all_but_one_field(lesson=LESSON):
    return right_answer(lesson, "2").rpartition("|")[0] + "| 0.999"


def test_the_best_attempt_counts_unless_the_first_is_asked_for():
    work = work_on(LESSON, [("1", "0.9"), ("1", True), ("1", "0.8")])
    commands.OpenHint("p", "1", 1).apply(work)
    assert (earned(work, "1").points, earned(work, "1", "first").points) == (5, 0)


def test_checking_some_fields_on_the_way_is_no_first_attempt():
    first_field = right_answer(LESSON, "2").partition("|")[0] + "|"
    assert earned(work_on(LESSON, [("2", first_field), ("2", True)]), "2", "first").points == 2


@pytest.mark.parametrize("seeing", [commands.LookUp("p", "2"), commands.SeeSolutions("p", ["2"])])
def test_a_solution_that_was_seen_keeps_what_came_before_and_earns_nothing_more(seeing):
    work = work_on(LESSON, [("2", all_but_one_field())])
    seeing.apply(work)
    for n in range(25):
        work.add_attempt("2", f"0.{n}1")
        work.add_attempt("2", right_answer(LESSON, "2"))
    assert earned(work, "2").points == Fraction(3, 2)


def test_words_and_what_cannot_be_read_have_no_points_and_no_answer_has_none_to_wait_for():
    work = work_on(LESSON, [("3", LESSON.task("3").answer_text)])
    commands.TypeAnswers("p", {"1": "one in (("}).apply(work)
    assert [earned(as_handed_in(work), task).points for task in "123"] == [None, 0, None]


def test_in_a_test_only_what_stands_in_the_field_counts():
    work = work_on(TEST, [("1", True), ("1", "0.9"), ("2", True)])
    commands.TypeAnswers("p", {"2": ""}).apply(work)
    assert [earned(as_handed_in(work), task).points for task in "12"] == [0, 0]


@pytest.mark.parametrize(
    "command", [commands.OpenHint("p", "1", 1), commands.LookUp("p", "1"), commands.SeeSolutions("p", ["1"])]
)
def test_a_test_refuses_hints_and_solutions(command):
    with pytest.raises(InputError, match="neither hints nor solutions"):
        command.apply(work_on(TEST, [("1", True)]))


def test_the_percentage_leaves_out_words_and_a_lessons_optional_exercises():
    assert percentage(work_on(LESSON, [("1", True), ("3", WORDS)])) == 71  # 5 of 7
    assert percentage(work_on(find_lesson(2), [("one_path", True), ("one_scores", True)])) == 18  # 2 of 11


def test_the_short_form_holds_the_work():
    work = work_on(LESSON, [("1", "0.9"), ("1", True), ("3", "Würfel haben kein Gedächtnis.")])
    assert compact(work).isascii() and expanded(LESSON, compact(work)) == work


def test_too_many_attempts_are_thinned_without_changing_the_points():
    luck = Random(1)
    wrong = [("1", f"0.9{luck.getrandbits(60)}") for _ in range(8)]
    work = work_on(LESSON, [*wrong, ("1", True), *wrong, ("2", all_but_one_field())])
    thinned = expanded(LESSON, compact(work, limit=len(compact(work)) - 1))
    assert len(thinned.attempts["1"]) == 3 and percentage(thinned) == percentage(work) == 92
    with pytest.raises(InputError, match="more than the learning platform keeps"):
        compact(work, limit=50)


def test_a_long_answer_in_words_does_not_cost_the_others_their_place():
    luck = Random(2)
    work = work_on(LESSON, [("1", True), ("3", " ".join(f"{luck.getrandbits(32):x}" for _ in range(200)))])
    assert as_much_as_fits(work) == (compact(work), [])
    code, left_out = as_much_as_fits(work, limit=500)
    assert left_out == ["3"] and list(expanded(LESSON, code).attempts) == ["1"]


def test_old_work_keeps_the_attempt_that_led_to_looking_up_and_no_copied_one():
    work = work_on(LESSON, [("1", True), ("2", all_but_one_field()), ("2", True)])
    work.looked_up = {"1", "2"}
    assert [earned(work, task).points for task in "12"] == [0, Fraction(3, 2)]
