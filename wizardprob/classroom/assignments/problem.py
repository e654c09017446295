"""What stands under one number of a paper."""

from dataclasses import dataclass

from wizardprob.classroom.marking import AnyExercise


@dataclass(frozen=True)
class Problem:
    """One exercise, or several parts in one context. It is in one language, and has its numbers.

    with_aids  False for one that belongs in a Klausur's part without aids
    lessons    those of the package that a class must have had
    """

    parts: tuple[AnyExercise, ...]
    context: str = ""
    title: str = ""
    with_aids: bool = True
    lessons: tuple[int, ...] = ()

    @property
    def points(self) -> int:
        """What all its parts count."""
        return sum(part.points for part in self.parts)

    @property
    def level(self) -> int:
        """That of its hardest part."""
        return max(part.level for part in self.parts)

    @property
    def text(self) -> str:
        """All that it asks, in one line."""
        return " ".join([self.context, *(part.question for part in self.parts)]).strip()
