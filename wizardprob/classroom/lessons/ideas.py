"""An idea is what a class learns in one period. A lesson has a few, each with an example and its practice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wizardprob.classroom.lessons.pictures import Picture
from wizardprob.classroom.marking.exercises import Exercise, Kind
from wizardprob.support.language import _


class WorkedLine(NamedTuple):
    """A thought, and the calculation that goes with it. Its result is computed, and never typed."""

    text: str
    working: str = ""  # as in an `Exercise`
    kind: Kind = "chance"
    unit: str = ""

    @property
    def result(self) -> Exercise:
        """What computes and typesets the working."""
        return Exercise(self.text, "", self.working, kind=self.kind)


class WorkedExample(NamedTuple):
    """A question that is solved before the pupils' eyes, a line at a time."""

    question: str
    lines: tuple[WorkedLine, ...]
    picture: Picture | None = None  # part of the solution, so it comes with the first line


@dataclass(frozen=True)
class Idea:
    """In the language in which it was made. Exercises go by their names, and belong to one idea each."""

    title: str
    aim: str  # for the teacher
    opening: str  # the period's first five minutes, for the teacher
    activity: str  # what the class does before the example: which steps of the lesson, or with real dice
    rule: str  # what to remember, in Markdown with `$LaTeX$`, for the summary
    can: str  # "I can …", for the self-check
    example: WorkedExample
    way_in: str  # easier than all others, for whoever is stuck at the first
    practice: tuple[str, ...]  # at least three, each a small step beyond the one before it
    homework: tuple[str, ...]
    review: tuple[str, ...]  # kept for a later period of mixed practice, or for the test

    @property
    def parts(self) -> dict[str, Sequence[str]]:
        """Its exercises under the headings that pupils and teachers see."""
        parts = {
            _("An easier one first"): (self.way_in,),
            _("Practise"): self.practice,
            _("Homework"): self.homework,
            _("Extra"): self.review,
        }
        return {title: names for title, names in parts.items() if names}

    @property
    def exercises(self) -> tuple[str, ...]:
        """All that belong to it."""
        return self.way_in, *self.practice, *self.homework, *self.review
