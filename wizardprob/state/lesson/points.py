"""The points that a pupil's answers earn, as far as the program can tell.

Hints cost nothing. What was answered after the solution had been seen earns nothing.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.state.lesson.work import Work, is_right_so_far, on_one_line
from wizardprob.support.language import current_language

CountedAttempt = Literal["best", "first"]


class Earned(NamedTuple):
    """The answer to an exercise that counts. Its points are None if a person has to mark it."""

    task: str  # the exercise, with the numbers for which the answer was given
    answer: str
    points: Fraction | None
    knew_solution: bool = False  # whether the solution was seen before this answer, or instead of any


def as_handed_in(work: Work) -> Work:
    """The work with what stands in its fields as last attempts. In a test, nothing else is an attempt."""
    attempts = {} if work.lesson.is_test else dict(work.attempts)
    for task in work.tasks + work.steps:
        text = on_one_line(work.field_text(task))
        if text.strip("; ") and [text] != attempts.get(task, [])[-1:]:
            attempts[task] = [*attempts.get(task, []), text]
    return replace(work, attempts=attempts)


def earned(work: Work, exercise: str, attempt: CountedAttempt = "best") -> Earned:
    """What the checked answers to an exercise earn."""
    answers = list(_answers(work, exercise))
    if answers and work.is_in_words(exercise):
        return answers[-1]
    own = [answer for answer in answers if not answer.knew_solution]
    if not own:
        return answers[-1] if answers else Earned(exercise, "", Fraction(0), work.knew_solution(exercise))
    if attempt == "first":
        finished = (each for each in own if not is_right_so_far(work.marked(each.task, each.answer)))
        return next(finished, own[-1])
    best = max(own, key=lambda answer: answer.points or 0)
    if best.points == work.lesson.task(best.task).points:
        return best
    unread = [answer for answer in own if answer.points is None]
    return unread[-1] if unread else best if best.points else own[-1]


def percentage(work: Work) -> int:
    """The share of the points, rounded down, over the exercises that count and are not answered in words."""
    work = as_handed_in(work)
    exercises = [name for name in work.lesson.for_points if not work.is_in_words(name)]
    most = sum(work.lesson.task(name).points for name in exercises)
    points = sum(earned(work, name).points or 0 for name in exercises)
    return 100 * points // most if most else 0


def _answers(work: Work, exercise: str) -> Iterator[Earned]:
    for task in work.tasks_of(exercise):
        for place, text in enumerate(work.attempts.get(task, ())):
            is_late = work.knew_solution(task) and place >= _attempts_before_solution(work, task)
            yield Earned(task, text, _points(work, task, text, is_late), is_late)


def _attempts_before_solution(work: Work, task: str) -> int:
    """Formats 1 and 2 did not count them. There, a first attempt that is not right led to the looking up."""
    if task in work.seen_after or task in work.shown:
        return work.seen_after.get(task, 0)
    return 0 if work.is_right(task, work.attempts[task][0]) else 1


def _points(work: Work, task: str, text: str, is_late: bool) -> Fraction | None:
    if work.is_in_words(task):
        return None
    if is_late:
        return Fraction(0)
    feedback = work.marked(task, text)
    if feedback and feedback.verdict == "right":
        return Fraction(work.lesson.task(task).points)
    if feedback and feedback.verdict in ("wrong", "mistake") and not feedback.parts:
        return Fraction(0)  # Most attempts end here, and need not be read a second time.
    return _score(work.lesson, task, text, current_language())


@lru_cache(maxsize=8192)
def _score(lesson: LessonFolder, task: str, text: str, _language: str) -> Fraction | None:
    return lesson.task(task).score(text)
