"""What is worked, kept and handed in like a lesson, but has no folder."""

from functools import cached_property
from types import ModuleType

from wizardprob.classroom.lessons.folder import CONTENT, LessonFolder
from wizardprob.classroom.lessons.text import Block


class StandInLesson(LessonFolder):
    """It has neither code nor text, and so no guesses, derivations or ideas. A subclass gives `makers`."""

    def __init__(self, name: str) -> None:
        super().__init__(CONTENT / "course" / name)

    @property
    def id(self) -> str:
        return self.name

    def _text(self) -> list[Block]:
        return []

    @cached_property
    def _code(self) -> ModuleType:
        return ModuleType(self.name)
