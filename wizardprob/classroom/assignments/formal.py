"""The formal address of the upper school: the lessons' "du" becomes "Sie", by `locale/CODE/formal.json`."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from typing import Any, NamedTuple

from wizardprob.classroom.assignments.assignment import Assignment
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.marking import AnyExercise, Mistake
from wizardprob.support.language import current_language
from wizardprob.support.locales import LOCALE_FOLDER

_WORDED = ("question", "explanation", "hints", "mistakes", "options", "right", "steps", "model", "criteria")
_SENTENCE = re.compile(r".+?(?:[.?!:]“? |$)", re.DOTALL)


class FormalAddress(NamedTuple):
    """Each table leads from familiar phrases, in lower case, to formal ones."""

    subject: str  # the familiar pronoun that a verb agrees with
    pronouns: Mapping[str, str]
    verbs: Mapping[str, str]
    orders: Mapping[str, str]
    before_an_order: str  # a pattern for what joins it to the clause before


def addressed(assignment: Assignment, problem: Problem) -> Problem:
    """A problem as that assignment words it. What a teacher has written from scratch stays as it is."""
    if assignment.purpose != "klausur" or not problem.lessons:
        return problem
    return replace(problem, parts=tuple(map(_formal_exercise, problem.parts)))


def formally(text: str) -> str:
    """A text in the formal address, if the current language has one."""
    address = _address(current_language())
    return _SENTENCE.sub(lambda found: _formal_sentence(found[0], address), text) if address else text


@cache
def _address(lang: str) -> FormalAddress | None:
    path = LOCALE_FOLDER / lang / "formal.json"
    return FormalAddress(**json.loads(path.read_bytes())) if path.exists() else None


def _formal_sentence(sentence: str, address: FormalAddress) -> str:
    """One with a verb that the tables lack stays familiar, rather than become wrong."""
    formal = _replaced(sentence, address.verbs, before=r"\b")
    if formal == sentence and address.subject in re.findall(r"\w+", sentence.lower())[:-1]:
        return sentence
    formal = _replaced(formal, address.orders, before=f"^|{address.before_an_order}")
    return _replaced(formal, address.pronouns, before=r"\b")


def _replaced(sentence: str, phrases: Mapping[str, str], before: str) -> str:
    """Within a sentence, a word with a capital is a noun, and stays."""
    known = "|".join(sorted(phrases, key=len, reverse=True))
    lowered = sentence[0].lower() + sentence[1:]
    formal = re.sub(rf"({before})({known})\b", lambda found: found[1] + phrases[found[2]], lowered)
    if formal == lowered:
        return sentence
    return (formal[0].upper() if sentence[0].isupper() else formal[0]) + formal[1:]


def _formal_exercise(exercise: AnyExercise) -> AnyExercise:
    names = [field.name for field in fields(exercise) if field.name in _WORDED]
    return replace(exercise, **{name: _formal(getattr(exercise, name)) for name in names})


def _formal(words: Any) -> Any:
    """A text, a mistake, or several of them. A choice's mistake names its option by its text."""
    if isinstance(words, str):
        return formally(words)
    if isinstance(words, Mistake):
        return type(words)(*map(formally, map(str, words)))
    return tuple(map(_formal, words))
