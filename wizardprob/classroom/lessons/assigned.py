"""A teacher's assignment as a lesson, so that it is worked, kept, handed in and marked like one."""

import json
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from string import ascii_lowercase
from typing import Any, cast

from wizardprob.classroom.assignments.assignment import Assignment, Item
from wizardprob.classroom.assignments.formal import addressed
from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.assignments.saving import FORMAT, without_secrets
from wizardprob.classroom.lessons.folder import VERSIONS
from wizardprob.classroom.lessons.stand_in import StandInLesson
from wizardprob.classroom.marking import AnyExercise, Variant
from wizardprob.support.records import write


class AssignedLesson(StandInLesson):
    """Version A or B of an assignment. An exercise goes by its number: '1', or '2a' for a part.

    The id is a hash of all that is asked and of its points. So work on other exercises, keys or points is
    never taken for work on these, while the teacher may still change the title, the time and the scale.
    """

    draws_anew = False

    def __init__(self, assignment: Assignment, version: str) -> None:
        asked = [assignment.is_exam, *(_essence(write(item.trimmed)) for item in assignment.items)]
        digest = sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()
        super().__init__(f"assignment-{digest[:24]}")
        self.assignment, self.version, self.is_test = assignment, version, assignment.is_exam

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AssignedLesson) and (self.id, self.version) == (other.id, other.version)

    def __hash__(self) -> int:
        return hash((self.id, self.version))

    @cached_property
    def definition(self) -> object:
        return FORMAT.write(without_secrets(self.assignment))

    @property
    def title(self) -> str:
        return f"{self.assignment.heading} · {self.assignment.label}"

    @property
    def file_name(self) -> str:
        return without_secrets(self.assignment).file_name

    def in_version(self, version: str) -> "AssignedLesson":
        return self if version == self.version else self._other_version

    @cached_property
    def _other_version(self) -> "AssignedLesson":
        return assigned_lesson(self.assignment, next(each for each in VERSIONS if each != self.version))

    @cached_property
    def numbers(self) -> dict[str, str]:
        return {name: name for name in self.makers}

    @property
    def for_points(self) -> list[str]:
        return self.on_page

    def maker_of_derivation(self, name: str) -> None:
        return None

    @cached_property
    def makers(self) -> Mapping[str, Callable[[Variant], AnyExercise]]:
        return {
            name: partial(self._part, item, place)
            for number, item in enumerate(self.assignment.items, 1)
            for place, name in enumerate(_names(number, item.version(self.version)))
        }

    def problems(self) -> list[tuple[Problem, list[str]]]:
        """What stands under each number, with the names of its parts."""

        def listed() -> object:
            problems = map(self._problem, self.assignment.items)
            return [(problem, _names(number, problem)) for number, problem in enumerate(problems, 1)]

        return cast(list[tuple[Problem, list[str]]], self._once("problems", listed))

    def context_of(self, exercise: str) -> str:
        return next(problem.context for problem, names in self.problems() if exercise in names)

    def _part(self, item: Item, place: int, _variant: Variant) -> AnyExercise:
        return self._problem(item).parts[place]

    def _problem(self, item: Item) -> Problem:
        return addressed(self.assignment, item.version(self.version))


def assigned_lesson(assignment: Assignment, version: str = "A") -> AssignedLesson:
    """The lesson that an assignment is for pupils."""
    return stored_lesson(FORMAT.write(assignment), version)


def stored_lesson(data: object, version: str = "A") -> AssignedLesson:
    """The same from an assignment's JSON data. Raises `InputError` if that is damaged."""
    return _lesson(json.dumps(data), version)


@lru_cache(maxsize=64)
def _lesson(text: str, version: str) -> AssignedLesson:
    return AssignedLesson(FORMAT.read(json.loads(text)), version)


def _names(number: int, problem: Problem) -> list[str]:
    letters = ascii_lowercase[: len(problem.parts)] if problem.parts[1:] else [""]
    return [f"{number}{letter}" for letter in letters]


def _essence(data: Any) -> Any:
    """JSON data without its empty fields, so that a field which a later release adds changes no id."""
    if isinstance(data, dict):
        return {key: _essence(value) for key, value in data.items() if value not in (None, "", [], {})}
    return list(map(_essence, data)) if isinstance(data, list) else data
