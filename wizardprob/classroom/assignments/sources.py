"""Where an assignment's items come from. Each source gives a `Problem` for the number of a variant."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from wizardprob.classroom.assignments.problem import Problem
from wizardprob.classroom.course import find_lesson
from wizardprob.classroom.lessons.folder import LessonFolder
from wizardprob.classroom.lessons.long_tasks import long_tasks
from wizardprob.classroom.written.exercise import WrittenExercise
from wizardprob.classroom.written.rewording import Numbered, Rewording
from wizardprob.support.language import InputError, _, quoted
from wizardprob.support.records import StoredAs, tag


def _number_of(lesson: int | Path) -> int:
    if isinstance(lesson, Path):
        raise InputError(_("A lesson of your own is a program, so it cannot be part of a file or a link."))
    return lesson


# A lesson's number, or the folder of an own one. Only a number is ever stored, so no file can run code.
LessonKey = Annotated[int | Path, StoredAs(int, lambda number: find_lesson(number).number, _number_of)]


def key_of(lesson: LessonFolder) -> int | Path:
    """What `find_lesson` finds it by."""
    return lesson.number or lesson.path


def _unknown(name: str) -> InputError:
    return InputError(_("There is no exercise {name}. A newer wizardprob may have it.", name=quoted(name)))


@dataclass(frozen=True)
class LessonExercise:
    """An exercise of a lesson, perhaps in the teacher's words."""

    lesson: LessonKey
    name: str
    rewording: Rewording | None = None

    def __post_init__(self) -> None:
        if self.name not in self.folder.makers:
            raise _unknown(self.id)

    @property
    def folder(self) -> LessonFolder:
        """Its lesson."""
        return find_lesson(self.lesson)

    @property
    def id(self) -> str:
        """Such as '2/one_path'."""
        return f"{self.folder.id}/{self.name}"

    @property
    def topic(self) -> str:
        """What it is about, for the teacher."""
        return self.folder.title

    @property
    def numbered(self) -> Numbered:
        """What gives its variants in the lesson's own words."""
        return self.folder.with_spares(self.name)

    def problem(self, variant: int) -> Problem:
        """The exercise with a variant's numbers."""
        numbered = self.numbered
        exercise = self.rewording.applied(numbered, variant) if self.rewording else numbered(variant)
        lessons = (self.folder.number,) if self.folder.number else ()
        return Problem((exercise,), lessons=lessons)


@dataclass(frozen=True)
class LongExercise:
    """A task for the upper school, with several parts."""

    name: str

    def __post_init__(self) -> None:
        if self.name not in long_tasks():
            raise _unknown(self.id)

    @property
    def id(self) -> str:
        """Such as 'upper_school/airline'."""
        return f"upper_school/{self.name}"

    @property
    def topic(self) -> str:
        """What it is about, for the teacher."""
        return long_tasks()[self.name].title

    def problem(self, variant: int) -> Problem:
        """The task with a variant's numbers."""
        task = long_tasks()[self.name]
        context, parts = task.variant(variant)
        return Problem(parts, context, task.title, task.with_aids, task.lessons)


@dataclass(frozen=True)
class OwnExercise:
    """An exercise that the teacher has written in the form."""

    written: WrittenExercise

    @property
    def id(self) -> str:
        """All of them share it, since no catalogue lists them."""
        return "written"

    @property
    def topic(self) -> str:
        """What it is about, for the teacher."""
        return _("Your own exercise")

    def problem(self, variant: int) -> Problem:
        """The exercise with a variant's numbers."""
        return Problem((self.written.variant(variant),))


Source = LessonExercise | LongExercise | OwnExercise
tag({"lesson": LessonExercise, "long": LongExercise, "own": OwnExercise})


def original(source: Source) -> Source:
    """It as the catalogue has it, without a rewording."""
    return replace(source, rewording=None) if isinstance(source, LessonExercise) else source


def wording_of(source: Source) -> WrittenExercise | Rewording | None:
    """What the teacher has written of it, if anything."""
    if isinstance(source, OwnExercise):
        return source.written
    return source.rewording if isinstance(source, LessonExercise) else None
