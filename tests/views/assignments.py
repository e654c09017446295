"""Assignments for tests, and pupils' work on them."""

from dataclasses import replace

from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.saving import assignment_code
from wizardprob.classroom.assignments.sources import LessonExercise
from wizardprob.state.lesson.commands import CheckAnswer
from wizardprob.state.lesson.work import Work

# A number for 5 points, a tree for 2, and an answer in words for 4.
HOMEWORK = Assignment(
    (
        Item(LessonExercise(2, "one_path"), (3, 4), (5,)),
        Item(LessonExercise(2, "two_lights"), (1, 2)),
        Item(LessonExercise(2, "overdue_number"), (1, 2)),
    ),
    "homework",
    "Paths",
)
EXAM = replace(HOMEWORK, purpose="test")
WORDS = "The dice have no memory at all."


def fragment_of(assignment):
    return f"assignment={assignment_code(assignment)}"


def right_answer(lesson, task):
    return lesson.task(task).answer_text


def work_on(lesson, answers, pupil="p"):
    """`answers` are pairs of a task and a text. True stands for the right answer."""
    work = Work(lesson, pupil)
    for task, text in answers:
        CheckAnswer(pupil, task, right_answer(lesson, task) if text is True else text).apply(work)
    return work
