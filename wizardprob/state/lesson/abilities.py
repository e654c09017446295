"""What a pupil's own answers show: how each exercise went, and which ideas the pupil can do by now."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.ideas import Idea
from wizardprob.classroom.lessons.tasks import derivation_of, exercise_of
from wizardprob.state.lesson.work import Work, is_right_so_far
from wizardprob.support.language import N_

PROOFS = 3  # exercises of an idea that have to be right at the first attempt


class FirstTry(NamedTuple):
    """How a task went."""

    task: str
    is_clean: bool  # whether it was right at the first attempt
    is_solved: bool  # at any attempt, before its solution was known


class Ability(Enum):
    """Where a pupil stands with an idea. The value says it in words."""

    CAN = N_("Can do")
    NEARLY = N_("Nearly")
    NOT_YET = N_("Not yet")
    UNTRIED = N_("Not tried yet")


def first_try(work: Work, task: str) -> FirstTry | None:
    """Nothing is shown by an answer that only a person can mark, or by one beside the open solution."""
    read = (text for text in work.attempts.get(task, ()) if not work.is_for_the_teacher(task, text))
    first = next((text for text in read if not is_right_so_far(work.marked(task, text))), "")
    if task in work.looked_up:
        return FirstTry(task, is_clean=False, is_solved=False)
    if not first or (task in work.shown and work.is_right(task, first)):
        return None
    return FirstTry(task, work.is_right(task, first), work.is_solved(task) and task not in work.shown)


def last_tries(work: Work) -> dict[str, FirstTry]:
    """How each exercise went with the newest numbers that were tried."""
    on_page = [task for task in work.attempts if task == exercise_of(task) and not derivation_of(task)]
    known = (task for task in (*on_page, *work.drawn) if exercise_of(task) in work.lesson.makers)
    return {exercise_of(each.task): each for task in known if (each := first_try(work, task))}


def ability(lesson: LessonFolder, idea: Idea, tries: Mapping[str, FirstTry]) -> Ability:
    """A pupil can do it after three clean exercises, or all that can be marked, and fewer that went wrong."""
    tried = [tries[name] for name in idea.exercises if name in tries]
    if not tried:
        return Ability.UNTRIED
    clean = sum(each.is_clean for each in tried)
    is_enough = clean >= PROOFS or clean == len(_markable(lesson, idea.exercises))
    if is_enough and clean > len(tried) - clean:
        return Ability.CAN
    return Ability.NEARLY if any(each.is_solved for each in tried) else Ability.NOT_YET


def proving_exercise(lesson: LessonFolder, idea: Idea, tries: Mapping[str, FirstTry]) -> str:
    """The easiest that went wrong, or else a new one. The homework, and what can be guessed, come last."""
    for name in idea.exercises:
        if name in tries and not tries[name].is_clean and lesson.has_variants(name):
            return name
    in_turn = (*reversed(idea.practice), *idea.review, *idea.homework, idea.way_in)
    fitting = _markable(lesson, in_turn) or list(in_turn)
    fitting.sort(key=lambda name: not lesson.task(name).is_calculated)
    return next((name for name in fitting if name not in tries), fitting[0])


def _markable(lesson: LessonFolder, names: tuple[str, ...]) -> list[str]:
    return [name for name in names if not lesson.task(name).is_in_words]
