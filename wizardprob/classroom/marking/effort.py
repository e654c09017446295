"""Tell an answer that was worked for from one that was typed to get at the solution."""

import re
from enum import IntEnum
from fractions import Fraction

from wizardprob.classroom.marking.base import AnyExercise, Feedback
from wizardprob.classroom.marking.diagrams import Diagram
from wizardprob.classroom.marking.exercises import Exercise
from wizardprob.classroom.marking.fields import as_fields
from wizardprob.classroom.marking.reading import Unclear
from wizardprob.classroom.marking.reasoning import FEWEST_WORDS, ChoiceExercise, ErrorExercise, TextExercise
from wizardprob.classroom.marking.terms import TermExercise
from wizardprob.classroom.marking.vocabulary import folded, vocabulary
from wizardprob.support.language import InputError

_FARTHEST = 4  # the factor by which a bare figure may miss the answer
_STEM = 4  # letters by which two words count as the same


class Effort(IntEnum):
    """What an answer shows."""

    IDLE = 0
    PLAUSIBLE = 1  # it may have been worked for
    EARNEST = 2  # it is right, close, or a typical mistake


def effort(exercise: AnyExercise, text: str) -> Effort:
    """How much work an answer shows.

    >>> three_tries = Exercise("Red within three tries?", "", "1-(5/6)^3", [("(5/6)^3", "The opposite.")])
    >>> [effort(three_tries, text).name for text in ("0", "99", "0.35", "57.9 %")]
    ['IDLE', 'IDLE', 'PLAUSIBLE', 'EARNEST']
    """
    try:
        feedback = exercise.check(text)
    except InputError as error:
        return Effort.PLAUSIBLE if isinstance(error, Unclear) else Effort.IDLE
    if feedback.verdict == "right":
        return Effort.EARNEST
    match exercise:
        case Exercise() if feedback.answer:
            return _of_number(exercise, text, feedback.answer.value, feedback)
        case TextExercise():
            return _of_words(exercise, text)
        case ChoiceExercise():
            return Effort.PLAUSIBLE
        case ErrorExercise():
            correction = exercise.correction
            return effort(correction, as_fields(text, 2)[1]) if correction else Effort.PLAUSIBLE
        case Diagram():
            right = feedback.parts.count(True)
            if not right:
                return Effort.IDLE
            return Effort.EARNEST if 2 * right >= len(feedback.parts) else Effort.PLAUSIBLE
    return _of_expression(exercise, text, feedback)


def _of_expression(exercise: AnyExercise, text: str, feedback: Feedback) -> Effort:
    """A term needs a letter and more. A region or an interval needs more than one bare number, or 0 and 1."""
    if re.fullmatch(r"\W*(?:[0-9.,/]+|[a-z])[\s%]*", text) and not re.match(r"\s*[<>≤≥]", text):
        return Effort.IDLE
    if feedback.verdict != "wrong":
        return Effort.EARNEST
    substance = "[pqnk]" if isinstance(exercise, TermExercise) else "[2-9]|1[0-9]"
    return Effort.PLAUSIBLE if re.search(substance, text) else Effort.IDLE


def _of_number(exercise: Exercise, text: str, value: Fraction, feedback: Feedback) -> Effort:
    is_copied = text.strip() in re.findall(r"[0-9]+", exercise.question)
    is_calculation = len(re.findall(r"[0-9]+(?:[.,][0-9]+)?", text)) > 2
    if value in (0, 1) or is_copied or (value == Fraction(1, 2) and not is_calculation):
        return Effort.IDLE
    if feedback.verdict != "wrong":
        return Effort.EARNEST
    if exercise.kind == "chance" and not 0 < value < 1:
        return Effort.IDLE
    is_near = abs(exercise.answer) <= _FARTHEST * abs(value) <= _FARTHEST**2 * abs(exercise.answer)
    return Effort.PLAUSIBLE if is_calculation or is_near else Effort.IDLE


def _of_words(exercise: TextExercise, text: str) -> Effort:
    """An earnest explanation has a few words, and one of them is on the subject."""
    if len(set(re.findall(r"[^\W\d]{2,}", folded(text)))) < FEWEST_WORDS:
        return Effort.IDLE
    subject = _stems(" ".join([exercise.question, exercise.model, *exercise.criteria]))
    return Effort.EARNEST if _stems(text) & subject else Effort.PLAUSIBLE


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"[^\W\d]+", folded(text))) - vocabulary().changing
    return {word[:_STEM] for word in words if len(word) >= _STEM}
